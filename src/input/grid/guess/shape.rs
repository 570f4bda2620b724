//! Grids of one row or one column, which are seldom what was meant.

use crate::input::grid::note::Note;
use crate::input::grid::options::{ReadOptions, Source};
use crate::solver::grid::Size;

/// A bare text of one line has probably lost its line ends on the way.
pub(in crate::input::grid) fn single_row_note(size: Size, source: Source) -> Option<Note> {
    let is_one_line =
        |text: &[u8]| !text.trim_ascii().contains(&b'\n') && !text.trim_ascii().contains(&b'\r');
    let message = "The grid is a single row. `curl -d @file` strips line ends: \
                   use `--data-binary @file`.";
    (size.rows == 1 && matches!(source, Source::Text(text) if is_one_line(text)))
        .then(|| Note::new("single_row", message))
}

/// A row such as `"204",` is one number, but was probably meant as three digits.
pub(in crate::input::grid) fn single_column_note(
    size: Size,
    options: &ReadOptions,
    noun: &str,
) -> Option<Note> {
    let message = format!(
        "Each row was read as one {noun}. If it is a row of digits, take off its \
                   quotes and commas. If not, give `cols` as 1."
    );
    (size.cols == 1 && options.cols != Some(1)).then(|| Note::new("single_column", message))
}
