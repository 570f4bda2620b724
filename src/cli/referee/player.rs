//! A bot's process: asking it for a line, and making sure that it ends.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

/// A bot that prints without end must not fill the referee's memory.
const LONGEST_LINE: u64 = 4096;

/// Why a bot gave no line.
pub(super) enum Silence {
    Exited(ExitStatus),
    Closed,
    TimedOut,
}

pub(super) struct Player {
    group: ProcessGroup,
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Player {
    /// Its stderr goes to `log`, or else to the referee's own.
    pub fn start(words: &[OsString], log: Option<&File>) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        // The game runs Python unbuffered, so bots do not flush.
        command
            .args(&words[1..])
            .env("PYTHONUNBUFFERED", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        if let Some(log) = log {
            command.stderr(log.try_clone()?);
        }
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn()?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both were piped");
        Ok(Self {
            group: ProcessGroup(child.id()),
            child,
            input,
            output: BufReader::new(output),
        })
    }

    pub async fn ask(&mut self, prompt: &str, turn_timeout: Duration) -> Result<String, Silence> {
        let mut line = Vec::new();
        let exchange = async {
            // A bot that has stopped reading may still have printed its answer.
            _ = self.input.write_all(prompt.as_bytes()).await;
            (&mut self.output)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .await
        };
        let silence = match timeout(turn_timeout, exchange).await {
            Ok(Ok(1..)) => return Ok(String::from_utf8_lossy(&line).into_owned()),
            Ok(_) => Silence::Closed,
            Err(_) => Silence::TimedOut,
        };
        match timeout(Duration::from_millis(200), self.child.wait()).await {
            Ok(Ok(status)) => Err(Silence::Exited(status)),
            _ => Err(silence),
        }
    }

    /// Kills the bot before its input closes, or it would print a complaint about that.
    pub async fn end(mut self) {
        drop(self.group);
        _ = self.child.kill().await;
    }
}

/// Kills the bot and all that it started, when dropped.
struct ProcessGroup(Option<u32>);

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(leader) = self
            .0
            .and_then(|id| rustix::process::Pid::from_raw(id.cast_signed()))
        {
            _ = rustix::process::kill_process_group(leader, rustix::process::Signal::KILL);
        }
    }
}
