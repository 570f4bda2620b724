//! Where a text's lines end, and what only wraps the grid in them.
//!
//! `fence` takes off a code fence, `header` reads that of a known format, and `one_line` cuts a single
//! line into rows.

mod fence;
mod header;
mod one_line;

use std::borrow::Cow;

use memchr::memchr2;

use self::header::Header;
use super::cells::detect_spacing;
use super::reading::Note;
use super::text::{Context, Line, MAX_UNTRIMMED, Separator, Spacing, trim_lines};
use crate::input::text::BYTE_ORDER_MARK;
use crate::solver::Result;
use crate::solver::grid::too_long_a_side;

/// Splits at LF and at CR. Any number of CRs before an LF belong to it, as in the CR CR LF that
/// Python's `csv` writes on Windows. Empty lines before and after the text are left out.
pub(super) fn split(text: &str) -> Result<Vec<Line<'_>>> {
    let mut rest = text
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(['\r', '\n']);
    let mut lines = Vec::new();
    let mut number = 0;
    while !rest.is_empty() {
        let end = memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let after_returns = rest[end..].trim_start_matches('\r');
        let (next, line_ends) = match after_returns.strip_prefix('\n') {
            Some(next) => (next, 1),
            None => (after_returns, rest.len() - end - after_returns.len()),
        };
        if end > 0 || !lines.is_empty() {
            if lines.len() + line_ends > MAX_UNTRIMMED {
                return Err(too_long_a_side("rows"));
            }
            lines.push(Line::new(&rest[..end], number));
            lines.extend((1..line_ends).map(|later| Line::new("", number + later)));
        }
        (rest, number) = (next, number + line_ends);
    }
    Ok(lines)
}

/// As `split`, for the strings of a list.
pub(super) fn of_list<'t>(rows: &'t [Cow<str>]) -> Vec<Line<'t>> {
    let mut lines = Vec::from_iter(
        rows.iter()
            .zip(0..)
            .map(|(row, number)| Line::new(row, number)),
    );
    trim_lines(&mut lines, |line| !line.is_empty());
    lines
}

/// Lines without their wrapping, and what that told of them.
pub(super) struct Text<'t, 'a, 'o> {
    pub lines: Vec<Line<'t>>,
    pub context: Context<'a, 'o>,
    /// If this is known, so is that every line is a row.
    pub spacing: Option<Spacing>,
    pub header: Option<Header>,
}

/// `joined` is room for a raster whose rows have to be put together again.
pub(super) fn unwrap<'t, 'a, 'o>(
    mut lines: Vec<Line<'t>>,
    mut context: Context<'a, 'o>,
    joined: &'t mut String,
    notes: &mut Vec<Note>,
) -> Result<Text<'t, 'a, 'o>> {
    if context.is_list && lines.first().is_some_and(|line| line.number > 0) {
        notes.push(Note::new(
            "blank_lines",
            "Empty rows at the start of the list were dropped.",
        ));
    }
    fence::drop(&mut lines, context, notes);
    let header = Header::take(&mut lines, &mut context)?;
    let spacing = match (&header, &lines[..]) {
        (Some(Header::MovingAi(_)), _) => Some(Spacing::Adjacent),
        (Some(Header::Esri(size)), _) => {
            // The format lets a row go on over several lines.
            if lines.len() != size.rows {
                joined.extend(lines.iter().flat_map(|line| [line.text, " "]));
                let number = lines.first().map_or(0, |line| line.number as usize);
                let spacing = Spacing::Separated(Separator::SPACES);
                lines = one_line::cut(Line::new(joined, number), spacing, size.cols)?;
            }
            Some(Spacing::Separated(Separator::SPACES))
        }
        (None, &[only]) if !context.is_list => {
            one_line::refuse_lost_line_ends(only, context)?;
            let spacing = detect_spacing(&lines, context);
            one_line::rows(only, spacing, context)?.map(|rows| {
                lines = rows;
                context.is_list = true;
                spacing
            })
        }
        (None, _) => None,
    };
    Ok(Text {
        lines,
        context,
        spacing,
        header,
    })
}
