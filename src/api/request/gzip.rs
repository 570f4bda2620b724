//! Undoing gzip, a part at a time, since only doing it shows how much there is.

use std::io::{Cursor, Read};

use bytes::Bytes;
use flate2::read::MultiGzDecoder;

use super::upload::Upload;
use crate::api::problem::{Code, Result};
use crate::solver::Cancel;

pub(super) struct Inflation {
    decoder: MultiGzDecoder<Cancellable>,
    pub output: Upload,
    pub is_done: bool,
}

impl Inflation {
    pub fn new(compressed: Bytes, output: Upload, cancel: Cancel) -> Self {
        let input = Cancellable(Cursor::new(compressed), cancel);
        Self {
            decoder: MultiGzDecoder::new(input),
            output,
            is_done: false,
        }
    }

    /// Goes on to the end, or until there are `enough` bytes.
    pub fn advance(mut self, enough: usize) -> Result<Self> {
        let mut buffer = vec![0; 64 * 1024];
        while !self.is_done && self.output.bytes.len() < enough {
            let length = self.decoder.read(&mut buffer).map_err(|error| {
                Code::MALFORMED_BODY.because(format!("The body is not valid gzip: {error}."))
            })?;
            self.output.append(&buffer[..length])?;
            self.is_done = length == 0;
        }
        Ok(self)
    }
}

/// Polls on the input side, since a long run of empty gzip members gives no output at all.
struct Cancellable(Cursor<Bytes>, Cancel);

impl Read for Cancellable {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.1.check().map_err(std::io::Error::other)?;
        self.0.read(buffer)
    }
}
