//! Scanning text 64 bytes at a time.

mod pack;
mod splitter;

pub(crate) use pack::{ByteSet, pack};
pub(crate) use splitter::Splitter;
