//! Bytes to text.

use std::borrow::Cow;

use memchr::memchr;

use crate::solver::{Error, Refusal, Result};

pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

/// Checks that `bytes` are text, and says what they look like if they are not.
pub(crate) fn as_text(bytes: &[u8]) -> Result<&str> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(Error::malformed("This is gzip data. Unpack it.").because(Refusal::Compressed));
    }
    if memchr(0, bytes).is_some() {
        return Err(Error::malformed(
            "The text has NUL bytes, as binary files, UTF-32 and UTF-16 without a byte order \
             mark do. Save it as UTF-8.",
        ));
    }
    str::from_utf8(bytes).map_err(|error| {
        let place = error.valid_up_to();
        Error::malformed(format!(
            "The text is not UTF-8 from byte {place} on. Save it as UTF-8."
        ))
    })
}

/// These only choose how the character before them is drawn, as in an emoji.
pub(crate) fn is_variation_selector(char: char) -> bool {
    matches!(char, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

pub(crate) fn without_variation_selectors(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_variation_selector) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace(is_variation_selector, ""))
}
