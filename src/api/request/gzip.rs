//! Undoing gzip, a part at a time, since only doing it shows how much there is.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::upload::Upload;
use crate::api::problem::{Code, Result};
use crate::api::work::{Estimate, Task, estimate};
use crate::solver::{Cancel, Work, WorkLimit};

const PART_BYTES: usize = 64 * 1024;

pub(super) struct Decompression {
    decoder: MultiGzDecoder<Cancellable>,
    output: Option<Upload>,
}

impl Decompression {
    pub fn new(mut upload: Upload, cancel: Cancel) -> Self {
        let compressed = std::mem::take(&mut upload.bytes);
        upload.other_bytes = compressed.len();
        Self {
            decoder: MultiGzDecoder::new(Cancellable(Cursor::new(compressed), cancel)),
            output: Some(upload),
        }
    }
}

impl Task for Decompression {
    type Output = Upload;

    fn estimate(&self) -> Estimate {
        Estimate::About(estimate::json(self.decoder.get_ref().0.get_ref().len()))
    }

    /// After running out of work, it carries on from where it stopped.
    fn run(&mut self, work: &WorkLimit) -> Result<Upload> {
        let mut buffer = vec![0; PART_BYTES];
        loop {
            work.spend(Work(1) * PART_BYTES)?;
            let length = self.decoder.read(&mut buffer).map_err(|error| {
                Code::MALFORMED_BODY.because(format!("The body is not valid gzip: {error}."))
            })?;
            let output = self.output.as_mut().expect("it is taken only at the end");
            output.append(&buffer[..length])?;
            if let Some(output) = self.output.take_if(|_| length == 0) {
                return Ok(output);
            }
        }
    }
}

/// Polls on the input side, since a long run of empty gzip members gives no output at all.
struct Cancellable(Cursor<Vec<u8>>, Cancel);

impl Read for Cancellable {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.1.check().map_err(std::io::Error::other)?;
        self.0.read(buffer)
    }
}
