//! Text to lines, without the empty ones before and after the grid.

use std::ops::Deref;

use memchr::memchr2_iter;

use super::positions::Position;
use super::separators::Separator;
use crate::input::text::BYTE_ORDER_MARK;
use crate::solver::Result;
use crate::solver::grid::{MAX_SIDE, too_long_a_side};

/// The most lines, or cells in a line, that are held before trimming. Headers and margins fit in
/// the extra.
pub(in crate::input::grid) const MAX_UNTRIMMED: usize = MAX_SIDE + 1000;

/// What is left of a line once its start has been dropped, and where that stands.
#[derive(Clone, Copy)]
pub(in crate::input::grid) struct Line<'a> {
    pub text: &'a str,
    pub position: Position,
}

impl<'a> Line<'a> {
    /// The rest of it, without its first `bytes`.
    pub fn after(self, bytes: usize) -> Self {
        Self {
            text: &self.text[bytes..],
            position: self.position.after(bytes),
        }
    }

    pub fn after_characters(self, count: usize) -> Self {
        let start = self.text.char_indices().nth(count);
        self.after(start.map_or(self.text.len(), |(start, _)| start))
    }

    /// The rest of it, without its first `count` fields.
    pub fn after_fields(self, separator: Separator, count: usize) -> Self {
        self.after(self.text.len() - separator.skip(self.text, count).len())
    }
}

impl Deref for Line<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

/// Collects lines, and refuses too many before they take up room.
#[derive(Default)]
pub(in crate::input::grid) struct Lines<T> {
    kept: Vec<T>,
    /// How many empty lines came before the first that is kept.
    pub empty_before: usize,
    empty_since_last: usize,
}

impl<T: AsRef<str> + Clone + Default> Lines<T> {
    pub fn push(&mut self, line: T) -> Result<()> {
        if line.as_ref().is_empty() {
            if self.kept.is_empty() {
                self.empty_before += 1;
            } else {
                self.empty_since_last += 1;
            }
            return Ok(());
        }
        let row = self.kept.len() + self.empty_since_last;
        self.empty_since_last = 0;
        if row >= MAX_UNTRIMMED {
            return Err(too_long_a_side("rows"));
        }
        self.kept.resize(row, T::default());
        self.kept.push(line);
        Ok(())
    }

    pub fn kept_count(&self) -> usize {
        self.kept.len()
    }

    /// The lines from the first that is not empty to the last, each with its position.
    pub fn numbered(&self) -> Vec<Line<'_>> {
        let lines = self.kept.iter().zip(self.empty_before..);
        lines
            .map(|(text, number)| Line {
                text: text.as_ref(),
                position: Position::start_of_line(number),
            })
            .collect()
    }
}

pub(in crate::input::grid) fn after_empty_lines<'a, 'l>(lines: &'a [Line<'l>]) -> &'a [Line<'l>] {
    let empty = lines.iter().take_while(|line| line.is_empty()).count();
    &lines[empty..]
}

/// Splits at LF, CRLF and CR.
pub(in crate::input::grid) fn split(text: &str) -> Result<Lines<&str>> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let bytes = text.as_bytes();
    let mut lines = Lines::default();
    let mut start = 0;
    for end in memchr2_iter(b'\n', b'\r', bytes) {
        if !bytes[..=end].ends_with(b"\r\n") {
            lines.push(&text[start..end])?;
        }
        start = end + 1;
    }
    lines.push(&text[start..])?;
    Ok(lines)
}
