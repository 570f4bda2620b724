//! Text to lines, without the empty ones before and after the grid.

use memchr::{memchr, memchr2_iter};

use crate::solver::grid::geometry::{MAX_SIDE, too_long_a_side};
use crate::solver::{Error, Result};

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';
/// The most lines, or cells in a line, that are held before trimming. Headers and margins fit in the extra.
pub(super) const MAX_UNTRIMMED: usize = MAX_SIDE + 1000;

/// Collects lines, and refuses too many before they take up room.
#[derive(Default)]
pub(super) struct Lines<T> {
    pub kept: Vec<T>,
    empty_since_last: usize,
}

impl<T: AsRef<str> + Clone + Default> Lines<T> {
    pub fn push(&mut self, line: T) -> Result<()> {
        if line.as_ref().is_empty() {
            self.empty_since_last += usize::from(!self.kept.is_empty());
            return Ok(());
        }
        let row = self.kept.len() + std::mem::take(&mut self.empty_since_last);
        if row >= MAX_UNTRIMMED {
            return Err(too_long_a_side("rows"));
        }
        self.kept.resize(row, T::default());
        self.kept.push(line);
        Ok(())
    }
}

/// Splits at LF, CRLF and CR.
pub(super) fn split(text: &str) -> Result<Vec<&str>> {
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
    Ok(lines.kept)
}

/// Checks that `bytes` are text, and says what they look like if they are not.
pub(crate) fn as_text(bytes: &[u8]) -> Result<&str> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(Error::malformed(
            "The body is gzip data. Send it with `Content-Encoding: gzip`.",
        ));
    }
    if memchr(0, bytes).is_some() {
        return Err(Error::malformed(
            "The text has NUL bytes, as binary files, UTF-32 and UTF-16 without a byte order mark do. Save it as UTF-8.",
        ));
    }
    str::from_utf8(bytes).map_err(|error| {
        Error::malformed(format!(
            "The text is not UTF-8 from byte {} on. Save it as UTF-8.",
            error.valid_up_to()
        ))
    })
}
