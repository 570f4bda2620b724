//! The log, which never holds a request up.

use std::io::{self, BufWriter, IsTerminal, Stderr, Write, stderr};
use std::sync::mpsc;
use std::time::Duration;

use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use crate::api::LogFormat;

/// Lines beyond these are dropped, and counted, while stderr takes nothing.
const WAITING_LINES: usize = 8192;

pub(super) struct Log {
    pub dropped_lines: ErrorCounter,
    writer: WorkerGuard,
}

impl Log {
    pub fn start(format: LogFormat) -> Self {
        let (lines, writer) = NonBlockingBuilder::default()
            .lossy(true)
            .buffered_lines_limit(WAITING_LINES)
            .finish(Batches::new());
        let dropped_lines = lines.error_counter();
        let filter = EnvFilter::builder()
            .with_default_directive(LevelFilter::INFO.into())
            .from_env_lossy();
        let logs = tracing_subscriber::fmt()
            .with_writer(lines)
            .log_internal_errors(false)
            .with_env_filter(filter)
            .with_target(false);
        match format {
            LogFormat::Text => logs.with_ansi(stderr().is_terminal()).init(),
            LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
        }
        std::panic::set_hook(Box::new(|panic| {
            tracing::error!(panic = panic.to_string(), "hit a bug")
        }));
        Self {
            dropped_lines,
            writer,
        }
    }

    /// Writes out the waiting lines, unless nobody takes them.
    pub fn finish(self) {
        let (done, finished) = mpsc::channel();
        // A guard that gives up says so on stdout, which may be just as stuck.
        std::thread::spawn(move || {
            drop(self.writer);
            _ = done.send(());
        });
        _ = finished.recv_timeout(Duration::from_secs(1));
    }
}

/// Stderr, written a batch of lines at a time.
struct Batches {
    buffer: BufWriter<Stderr>,
    lines: usize,
}

impl Batches {
    fn new() -> Self {
        Self {
            buffer: BufWriter::new(stderr()),
            lines: 0,
        }
    }
}

impl Write for Batches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.lines += 1;
        self.buffer.write(line)
    }

    /// It is called whenever no more lines are waiting.
    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.buffer.flush();
        // Under load, waking this thread for each line would cost a third of the throughput.
        if self.lines > 1 {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.lines = 0;
        outcome
    }
}
