//! A line that gives the size of the grid below it.

use super::ruler::Ruler;
use crate::input::grid::text::Line;

/// A size whose `rows` are as many as the lines below it.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    pub rows: usize,
    pub cols: usize,
    /// Whether one of those lines is a ruler of `cols` names, and no row.
    pub is_above_ruler: bool,
}

pub(super) fn size_in(line: &str, below: &[Line]) -> Option<SizeLine> {
    let [first, second] = parse_size(line)?;
    let filled = || below.iter().filter(|line| line.has_content());
    // A line of blanks may be a row, or not.
    let counts = filled().count()..=below.iter().filter(|line| !line.is_empty()).count();
    let ruler_cols = Ruler::find(*filled().next()?).map(|ruler| ruler.cols);
    let orders = [(first, second), (second, first)];
    let above_rows = orders.into_iter().find(|(rows, _)| counts.contains(rows));
    let above_ruler = orders
        .into_iter()
        .find(|&(rows, cols)| Some(cols) == ruler_cols && counts.contains(&rows.saturating_add(1)));
    let (rows, cols) = above_rows.or(above_ruler)?;
    Some(SizeLine {
        rows,
        cols,
        is_above_ruler: above_rows.is_none(),
    })
}

/// Reads `3 4`, `3,4`, `3x4`, or the `5` of a square.
pub(super) fn parse_size(line: &str) -> Option<[usize; 2]> {
    let mut words = line
        .split([' ', '\t', ',', ';', 'x', '×'])
        .filter(|word| !word.is_empty());
    let first = words.next()?.parse().ok()?;
    let second = words.next().map_or(Ok(first), str::parse).ok()?;
    words.next().is_none().then_some([first, second])
}
