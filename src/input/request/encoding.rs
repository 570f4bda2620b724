//! Bodies and files that may be in UTF-16.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::solver::{Error, Result};

/// Follows a byte order mark. Bytes without one are left as they are, to be checked as they are
/// read.
pub(crate) fn to_utf8(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let content = &bytes[mark_length..];
    if encoding == UTF_8 {
        return Ok(Cow::Borrowed(content));
    }
    match encoding.decode_without_bom_handling_and_without_replacement(content) {
        Some(text) => Ok(Cow::Owned(text.into_owned().into_bytes())),
        None => Err(Error::malformed("The text is not valid UTF-16.")),
    }
}
