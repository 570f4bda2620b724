//! Labels before the rows, where no header shows that that is what they are.

use super::ruler::count_up;
use crate::input::grid::text::{Context, Line, Spacing, parse_cell};
use crate::solver::{Cell, Error, Refusal, Result, Setting};

/// What the lines above a grid tell of its first column.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FirstColumn {
    Cells,
    Unknown,
    /// The header's names count up only from the second column.
    Suspect,
}

/// Refuses separated text whose first column counts up.
pub(crate) fn refuse_row_labels(
    lines: &[Line],
    spacing: Spacing,
    first_column: FirstColumn,
    context: Context,
) -> Result<()> {
    let Context {
        alphabet,
        options,
        is_list,
    } = context;
    let is_settled = is_list || options.skip_cols.is_some() || first_column == FirstColumn::Cells;
    let mut rows = lines.iter().filter(|line| line.has_content());
    let (Some(separator), Some(&first), false) =
        (spacing.separator(), rows.clone().next(), is_settled)
    else {
        return Ok(());
    };
    let is_empty = |field: &&str| field.trim_ascii().is_empty();
    let margin = separator.fields(first.text).take_while(is_empty).count();
    let labels = || {
        rows.clone()
            .map(|row| separator.fields(row.text).nth(margin).unwrap_or_default())
    };
    let fewest = if first_column == FirstColumn::Suspect {
        2
    } else {
        3
    };
    let is_label =
        |field| parse_cell(field, alphabet).is_none_or(|cell| alphabet.may_be_a_label(cell));
    let is_suspect = count_up(labels()) >= Some(fewest) && labels().any(is_label);
    if !is_suspect || !rows.all(|&row| spacing.skip(row, margin + 1).has_content()) {
        return Ok(());
    }
    Err(Error::refused(
        Refusal::RowLabels,
        "The first column counts up, so it may be labels and not cells.",
    )
    .at(Cell::new(0, 0))
    .at_position(spacing.at(first, margin).position())
    .remedy("To drop it", Setting::SkipCols(margin + 1))
    .remedy("To keep it", Setting::SkipCols(0)))
}
