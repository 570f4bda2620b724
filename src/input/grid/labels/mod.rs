//! The lines above and below a grid that are not part of it, and labels before its rows.
//!
//! The `top_line` is a label if it looks like a `title`, a `size` or a `ruler`. It is dropped if a
//! `sample` of the rows shows that it cannot be one of them. If it can, the grid is refused, as it is
//! for any other `heading`, a `footer` or a `first_column` that counts up.

mod first_column;
mod footer;
mod heading;
mod ruler;
mod sample;
mod size;
mod title;
mod top_line;
mod words;

use self::first_column::FirstColumn;
pub(super) use self::first_column::refuse_row_labels;
pub(super) use self::heading::Top;
use self::top_line::label_in;
pub(super) use self::top_line::{may_be_ambiguous, refuse_title_of_puzzle};
use super::reading::Note;
use super::text::{Context, Line, trim_lines};
use crate::solver::{Result, excerpt};

/// Enough for a title of two lines, a size and a ruler.
const MOST_LABELS: usize = 4;

/// Leaves only the grid's rows, and any blank lines.
pub(super) fn drop(
    lines: &mut Vec<Line>,
    context: Context,
    notes: &mut Vec<Note>,
) -> Result<FirstColumn> {
    let skip = context.options.skip_rows;
    let skipped = lines.partition_point(|line| (line.number as usize) < skip.unwrap_or(0));
    let mut header = lines.drain(..skipped).rfind(Line::has_content);
    // Someone whose skip drops only blank lines has not counted those.
    let is_settled = skip == Some(0) || header.is_some();
    if skip > Some(0) && !is_settled {
        notes.push(Note::new(
            "blank_lines",
            "The lines that were skipped are all blank.",
        ));
    }
    let mut first_column = FirstColumn::Unknown;
    let mut dropped = Vec::new();
    while !is_settled
        && first_column == FirstColumn::Unknown
        && dropped.len() < MOST_LABELS
        && let Some(top) = lines.iter().position(Line::has_content)
        && let Some(label) = label_in(lines[top], &lines[top + 1..], skip_through(header), context)?
    {
        let line = lines[top];
        header = Some(line);
        lines.drain(..=top);
        dropped.push(format!("the {} {}", label.name, excerpt(line.trim_ascii())));
        if let Some(cells) = label.rows_without_labels {
            *lines = cells;
            dropped.push("the row labels".to_owned());
        }
        if label.gives_the_size {
            first_column = FirstColumn::Cells;
        }
    }
    trim_lines(lines, |line| !line.is_empty());
    if !dropped.is_empty() {
        notes.push(Note::new(
            "labels",
            format!("Dropped as not part of the grid: {}.", dropped.join(", ")),
        ));
    }
    // A list's rows are all meant, unless naming the space would pad a stray line into the grid.
    let may_have_labels = !is_settled && (!context.is_list || context.alphabet.names(' '));
    let skip_to_keep = may_have_labels.then(|| skip_through(header));
    let top = Top::of(lines);
    let heading = skip_to_keep.map_or(Ok(()), |skip| top.refuse_heading(skip, context));
    // Each makes the rows look like the other, so the end that is plainly cells decides.
    match heading {
        Err(refusal) if top.ends_in_cells(context)? => return Err(refusal),
        _ => footer::refuse(lines, skip_to_keep, context).and(heading)?,
    }
    if first_column == FirstColumn::Unknown
        && header.is_some_and(|header| ruler::has_corner(&header))
    {
        first_column = FirstColumn::Suspect;
    }
    Ok(first_column)
}

/// The skip that drops `label` and all above it.
fn skip_through(label: Option<Line>) -> usize {
    label.map_or(0, |label| label.number as usize + 1)
}
