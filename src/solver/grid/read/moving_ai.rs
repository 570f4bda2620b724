//! The header of a Moving AI benchmark map.

use crate::solver::grid::Size;
use crate::solver::{Error, Result, excerpt};

const HEADER_LINES: usize = 4;

/// If the lines start with a header, returns the size that it claims and the rows below it.
pub(super) fn take_header<'a>(
    lines: &'a [&'a str],
    max_cells: usize,
) -> Result<Option<(Size, &'a [&'a str])>> {
    let words = |index: usize| {
        lines
            .get(index)
            .map_or(Vec::new(), |line| line.split_whitespace().take(3).collect())
    };
    if words(0) != ["type", "octile"] {
        return Ok(None);
    }
    let side = |name: &str| {
        let digits = [1, 2]
            .into_iter()
            .find_map(|index| match words(index)[..] {
                [key, digits]
                    if key == name && digits.bytes().all(|byte| byte.is_ascii_digit()) =>
                {
                    Some(digits)
                }
                _ => None,
            })?;
        Some(digits.parse().unwrap_or(usize::MAX))
    };
    let (Some(rows), Some(cols), ["map"]) = (side("height"), side("width"), &words(3)[..]) else {
        let found: Vec<_> = lines
            .iter()
            .take(HEADER_LINES)
            .map(|line| excerpt(line))
            .collect();
        return Err(Error::grid(format!(
            "A Moving AI header is the lines `type octile`, `height N`, `width N` and `map`, but this one is {}.",
            found.join(", ")
        )));
    };
    let claimed = Size { rows, cols };
    claimed.check_limits(max_cells)?;
    Ok(Some((claimed, &lines[HEADER_LINES..])))
}

pub(super) fn check_size(claimed: Size, found: Size) -> Result<()> {
    if claimed == found {
        return Ok(());
    }
    Err(Error::grid(format!(
        "The header gives height {} and width {}, but the map has {} rows and {} columns.",
        claimed.rows, claimed.cols, found.rows, found.cols
    )))
}
