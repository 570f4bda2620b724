//! Passing a bot's stderr on, and keeping its last lines for the verdict.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Write, stderr};

use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;

use super::pipes::unread_bytes;
use crate::cli::terminal::print_line;

/// Enough for a usual traceback.
const KEPT_LINES: usize = 20;
/// A longer line is broken here, so that a bot cannot fill the referee's memory.
const LONGEST_LINE: usize = 64 * 1024;
const LONGEST_KEPT_LINE: usize = 500;

/// Where a bot's stderr goes.
pub(super) enum Destination {
    Log(File),
    /// The referee's own stderr, with this before each line.
    Stderr {
        label: String,
    },
}

pub(super) struct BotStderr {
    pipe: ChildStderr,
    destination: Destination,
    unfinished_line: Vec<u8>,
    last_lines: VecDeque<String>,
}

impl BotStderr {
    pub fn new(pipe: ChildStderr, destination: Destination) -> Self {
        Self {
            pipe,
            destination,
            unfinished_line: Vec::new(),
            last_lines: VecDeque::new(),
        }
    }

    /// Passes on all that the bot writes until `task` is done. A bot whose pipe filled would hang.
    pub async fn relay_during<T>(&mut self, task: impl Future<Output = T>) -> T {
        let relay = async {
            while self.relay_some().await > 0 {}
            std::future::pending().await
        };
        let outcome = tokio::select! {
            outcome = task => outcome,
            never = relay => never,
        };
        // What it wrote before its command belongs to this turn.
        let mut unread = unread_bytes(&self.pipe);
        while unread > 0
            && let read @ 1.. = self.relay_some().await
        {
            unread = unread.saturating_sub(read);
        }
        outcome
    }

    pub fn into_last_lines(mut self) -> Vec<String> {
        if !self.unfinished_line.is_empty() {
            self.end_line();
        }
        self.last_lines.into()
    }

    /// Returns how many bytes it read, which is 0 once the pipe has closed.
    async fn relay_some(&mut self) -> usize {
        let mut buffer = [0; 8192];
        let length = self.pipe.read(&mut buffer).await.unwrap_or(0);
        if let Destination::Log(log) = &mut self.destination {
            // A log that cannot be written is reported at the referee's own next write.
            _ = log.write_all(&buffer[..length]);
        }
        for piece in buffer[..length].split_inclusive(|&byte| byte == b'\n') {
            self.unfinished_line.extend_from_slice(piece);
            if piece.ends_with(b"\n") || self.unfinished_line.len() >= LONGEST_LINE {
                self.end_line();
            }
        }
        length
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.unfinished_line);
        let text = String::from_utf8_lossy(line.trim_ascii_end());
        if let Destination::Stderr { label } = &self.destination {
            _ = print_line(stderr(), &format!("{label}{text}"));
        }
        if self.last_lines.len() == KEPT_LINES {
            self.last_lines.pop_front();
        }
        self.last_lines
            .push_back(text.chars().take(LONGEST_KEPT_LINE).collect());
    }
}
