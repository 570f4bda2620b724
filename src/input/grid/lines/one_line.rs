//! A grid of a single line: one row, many rows that `cols` cuts apart, or a file that lost its line ends.

use crate::input::grid::text::{Context, Line, Spacing};
use crate::solver::grid::{MAX_SIDE, too_long_a_side};
use crate::solver::{Error, Refusal, Result, Setting};

pub(super) fn refuse_lost_line_ends(line: Line, context: Context) -> Result<()> {
    if line.contains(r"\n") && !context.alphabet.names('\\') {
        let message = "The grid is one line with a literal backslash-n (\\n) in it. Its line breaks \
                       were escaped twice: use real ones.";
        return Err(Error::refused(Refusal::LostLineEnds, message));
    }
    if context.options.may_lack_line_ends && context.options.cols.is_none() {
        return Err(lost_line_ends().remedy("If it is meant as one line", Setting::Cols(None)));
    }
    Ok(())
}

fn lost_line_ends() -> Error {
    Error::refused(Refusal::LostLineEnds, "The grid has no line end at all.")
}

/// The line's rows, if it is longer than `cols`.
pub(super) fn rows<'t>(
    line: Line<'t>,
    spacing: Spacing,
    context: Context,
) -> Result<Option<Vec<Line<'t>>>> {
    let options = context.options;
    let Some(cols) = options.cols else {
        return Ok(None);
    };
    if spacing.skip(line, cols + options.skipped_cols()).is_blank() {
        return Ok(None);
    }
    // Without line ends, the last number of each row has run into the first of the next.
    if let Some(separator) = spacing
        .separator()
        .filter(|_| options.may_lack_line_ends && cols > 1)
    {
        let count = separator.fields(&line).count();
        let seams = separator
            .fields(&line)
            .take(count - 1)
            .step_by(cols - 1)
            .skip(1);
        if (count - 1) % (cols - 1) == 0 && seams.map(str::trim).all(|field| field.len() > 1) {
            return Err(lost_line_ends());
        }
    }
    let mut rows = cut(line, spacing, cols)?;
    if rows
        .last()
        .is_some_and(|&last| spacing.skip(last, cols - 1).is_empty())
    {
        let message = format!("The line's cells do not fill rows of {cols}.");
        return Err(Error::refused(Refusal::UnevenRows, message)
            .in_field("cols")
            .at_row(rows.len() - 1));
    }
    rows.drain(..options.skip_rows.unwrap_or(0).min(rows.len()));
    Ok(Some(rows))
}

pub(super) fn cut(mut line: Line, spacing: Spacing, cols: usize) -> Result<Vec<Line>> {
    let mut rows = Vec::new();
    while !line.is_empty() {
        if rows.len() >= MAX_SIDE {
            return Err(too_long_a_side("rows"));
        }
        let rest = spacing.skip(line, cols);
        let mut row = &line.text[..line.len() - rest.len()];
        if let Some(mark) = spacing.separator().and_then(|separator| separator.mark) {
            row = row
                .strip_suffix(mark)
                .filter(|_| !rest.is_empty())
                .unwrap_or(row);
        }
        rows.push(line.part(row));
        line = rest;
        // Blanks at the end make no row, unless they are just enough for one.
        if line.is_blank() && (spacing != Spacing::Adjacent || !line.len().is_multiple_of(cols)) {
            break;
        }
    }
    Ok(rows)
}
