//! Undoing gzip, a part at a time, since only doing it shows how much there is.

use std::io::{Cursor, Read};

use bytes::Bytes;
use flate2::read::MultiGzDecoder;

use super::upload::Upload;
use crate::api::app::App;
use crate::api::problem::{Code, Result};
use crate::api::work::{Estimate, Task, estimate};
use crate::solver::{Cancel, Work, WorkLimit};

const PART_BYTES: usize = 64 * 1024;

pub(super) struct Inflation {
    app: App,
    compressed_bytes: usize,
    decoder: MultiGzDecoder<Cancellable>,
    output: Upload,
}

impl Inflation {
    pub fn new(compressed: Bytes, app: &App, cancel: Cancel) -> Self {
        Self {
            app: app.clone(),
            compressed_bytes: compressed.len(),
            decoder: MultiGzDecoder::new(Cancellable(Cursor::new(compressed), cancel)),
            output: Upload::empty(app),
        }
    }
}

impl Task for Inflation {
    type Output = Upload;

    fn estimate(&self) -> Estimate {
        Estimate::About(estimate::json(self.compressed_bytes))
    }

    /// After running out of work, it carries on from where it stopped.
    fn run(&mut self, work: &WorkLimit) -> Result<Upload> {
        let mut buffer = vec![0; PART_BYTES];
        loop {
            work.spend(Work(1) * PART_BYTES)?;
            let length = self.decoder.read(&mut buffer).map_err(|error| {
                Code::MALFORMED_BODY.because(format!("The body is not valid gzip: {error}."))
            })?;
            if length == 0 {
                let empty = Upload::empty(&self.app);
                return Ok(std::mem::replace(&mut self.output, empty));
            }
            self.output.append(&buffer[..length])?;
        }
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
