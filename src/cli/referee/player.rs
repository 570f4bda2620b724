//! A bot's process: asking it for a line, and making sure that it ends.

use std::ffi::OsString;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::bot_stderr::{BotStderr, Destination};
use super::pipes::unread_bytes;

/// A bot that prints without end must not fill the referee's memory.
const LONGEST_LINE: u64 = 4096;

/// Why a bot gave no line.
pub(super) enum Silence {
    Exited(ExitStatus),
    Closed,
    TimedOut,
}

pub(super) struct Reply {
    pub line: String,
    /// Whether the bot printed it before it had read the prompt.
    pub is_early: bool,
}

pub(super) struct Player {
    group: ProcessGroup,
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    stderr: BotStderr,
}

impl Player {
    pub fn start(words: &[OsString], stderr_to: Destination) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        // The game runs Python unbuffered, so bots do not flush.
        command
            .args(&words[1..])
            .env("PYTHONUNBUFFERED", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn()?;
        let (Some(input), Some(output), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped");
        };
        Ok(Self {
            group: ProcessGroup(child.id()),
            child,
            input,
            output: BufReader::new(output),
            stderr: BotStderr::new(stderr, stderr_to),
        })
    }

    pub async fn ask(&mut self, prompt: &str, turn_timeout: Duration) -> Result<Reply, Silence> {
        let was_waiting =
            !self.output.buffer().is_empty() || unread_bytes(self.output.get_ref()) > 0;
        let mut line = Vec::new();
        let exchange = async {
            // A bot that has stopped reading may still have printed its answer.
            _ = self.input.write_all(prompt.as_bytes()).await;
            (&mut self.output)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .await
        };
        let silence = match self
            .stderr
            .relay_during(timeout(turn_timeout, exchange))
            .await
        {
            Ok(Ok(1..)) => {
                return Ok(Reply {
                    line: String::from_utf8_lossy(&line).into_owned(),
                    is_early: was_waiting || unread_bytes(&self.input) >= prompt.len(),
                });
            }
            Ok(_) => Silence::Closed,
            Err(_) => Silence::TimedOut,
        };
        let exit = timeout(Duration::from_millis(200), self.child.wait());
        match self.stderr.relay_during(exit).await {
            Ok(Ok(status)) => Err(Silence::Exited(status)),
            _ => Err(silence),
        }
    }

    /// Returns the last lines of its stderr. It kills the bot before its input closes, or the bot
    /// would print a complaint about that.
    pub async fn end(mut self) -> Vec<String> {
        drop(self.group);
        _ = self.stderr.relay_during(self.child.kill()).await;
        self.stderr.into_last_lines()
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
