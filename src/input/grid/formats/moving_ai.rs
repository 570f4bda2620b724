//! A Moving AI benchmark map: four lines of header, then text in its own symbols.

use super::text::TextReader;
use crate::input::grid::canvas::{Canvas, Vocabulary};
use crate::input::grid::layout::lines::Line;
use crate::input::grid::layout::painting::Painting;
use crate::solver::grid::Size;
use crate::solver::{Error, Result, excerpt};

const HEADER_LINES: usize = 4;

pub(super) fn has_header(lines: &[Line]) -> bool {
    lines
        .first()
        .is_some_and(|line| first_words(line) == ["type", "octile"])
}

pub(super) fn read<V: Vocabulary>(
    lines: &[Line],
    reader: &TextReader<V>,
) -> Result<Painting<V::Canvas>> {
    if let Some(skip) = reader.options.skip {
        let field = if skip.rows == 0 && skip.cols > 0 {
            "skip_cols"
        } else {
            "skip_rows"
        };
        let message = "A Moving AI map takes neither `skip_rows` nor `skip_cols`. Its header is read, \
                       and says where the cells are.";
        return Err(Error::request(field, message));
    }
    let claimed = claimed_size(lines).ok_or_else(|| broken_header(lines))?;
    reader.options.limit.check(claimed)?;
    let painting = reader.read_rows(&lines[HEADER_LINES..])?;
    let found = painting.canvas.size();
    if found != claimed {
        return Err(Error::grid(format!(
            "The header gives height {} and width {}, but the map has {} rows and {} columns.",
            claimed.rows, claimed.cols, found.rows, found.cols
        )));
    }
    Ok(painting)
}

fn claimed_size(lines: &[Line]) -> Option<Size> {
    let [_, first, second, last, ..] = lines else {
        return None;
    };
    let side = |name| number_after(name, first).or_else(|| number_after(name, second));
    let size = Size {
        rows: side("height")?,
        cols: side("width")?,
    };
    (first_words(last) == ["map"]).then_some(size)
}

fn number_after(name: &str, line: &str) -> Option<usize> {
    let [key, digits] = first_words(line)[..] else {
        return None;
    };
    let is_match = key == name && digits.bytes().all(|byte| byte.is_ascii_digit());
    // A number too long to hold is over every limit.
    is_match.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Enough words to tell a header's line from any other.
fn first_words(line: &str) -> Vec<&str> {
    line.split_whitespace().take(3).collect()
}

fn broken_header(lines: &[Line]) -> Error {
    let found: Vec<_> = lines
        .iter()
        .take(HEADER_LINES)
        .map(|line| excerpt(line))
        .collect();
    Error::grid(format!(
        "A Moving AI header is the lines `type octile`, `height N`, `width N` and `map`, but this \
         one is {}.",
        found.join(", ")
    ))
}
