//! A flight's two files under `--logs`: what happened on each turn, and the bot's exact input.
//!
//! The input can carry no mark of ours, so the log vouches for it with its digest.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::cli::output::Output;

const INPUT_EXTENSION: &str = "in";

pub(super) struct Log {
    pub file: File,
    input_path: PathBuf,
    input: String,
}

impl Log {
    pub fn create(path: PathBuf) -> Result<Self, String> {
        let input_path = path.with_extension(INPUT_EXTENSION);
        // Nothing will vouch for an earlier one.
        _ = fs::remove_file(&input_path);
        Ok(Self {
            file: File::create(&path)
                .map_err(|error| Output::FlightLog.cannot_write(&path, &error))?,
            input_path,
            input: String::new(),
        })
    }

    pub fn begin_turn(&mut self, turn: u32, prompt: &str) -> io::Result<()> {
        self.input += prompt;
        self.file
            .write_all(format!("--- turn {turn}\n{prompt}").as_bytes())
    }

    pub fn note_command(&mut self, line: &str) -> io::Result<()> {
        self.file
            .write_all(format!("command: {}\n", line.trim_end()).as_bytes())
    }

    pub fn end(&mut self, outcome: &str) -> io::Result<()> {
        fs::write(&self.input_path, &self.input)?;
        writeln!(
            self.file,
            "{}\n--- {}",
            voucher_for(self.input.as_bytes()),
            outcome.trim_end()
        )
    }

    /// Whether a file is an input that the referee wrote.
    pub fn is_input(path: &Path) -> bool {
        let read = |path: &Path| path.is_file().then(|| fs::read(path).ok()).flatten();
        path.extension()
            .is_some_and(|extension| extension == INPUT_EXTENSION)
            && read(path)
                .zip(read(&path.with_extension("log")))
                .is_some_and(|(input, log)| {
                    String::from_utf8_lossy(&log).contains(&voucher_for(&input))
                })
    }

    /// `in_use` are the files that this run was told to read.
    pub fn may_write_input_beside(log: &Path, in_use: &[PathBuf]) -> bool {
        let path = log.with_extension(INPUT_EXTENSION);
        let is_in_use = || {
            in_use
                .iter()
                .any(|used| used.canonicalize().ok() == path.canonicalize().ok())
        };
        path.symlink_metadata().is_err() || Self::is_input(&path) && !is_in_use()
    }
}

fn voucher_for(input: &[u8]) -> String {
    let digest: String = Sha256::digest(input)[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!("--- the .{INPUT_EXTENSION} file replays this flight; its SHA-256 begins {digest}")
}
