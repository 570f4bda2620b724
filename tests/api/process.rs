//! Starts the real program on a free port. The throughput benchmark uses this too.

use std::fs::File;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const WAYFARE: &str = env!("CARGO_BIN_EXE_wayfare");

/// A command that none of the caller's own settings reach.
pub fn clean_command(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("WAYFARE_"))
    {
        command.env_remove(name);
    }
    command.env_remove("RUST_LOG");
    command
}

/// Polls until there is a value. The deadline is only there to end a test that hangs.
#[track_caller]
pub fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A server in a folder of its own. Dropping it is `kill -9`.
pub struct Process {
    pub child: Child,
    pub url: String,
    folder: TempDir,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let folder = TempDir::new().unwrap();
        let log = File::create(folder.path().join("log")).unwrap();
        let child = command
            .env("WAYFARE_LISTEN", "127.0.0.1:0")
            .current_dir(&folder)
            .stderr(log)
            .spawn()
            .unwrap();
        let mut process = Self {
            child,
            url: String::new(),
            folder,
        };
        process.url = eventually(|| {
            let log = process.log();
            assert!(
                process.child.try_wait().unwrap().is_none(),
                "the server stopped: {log}"
            );
            log.split_once("listening on ")?
                .1
                .split_once([' ', '"', '\n'])
                .map(|(url, _)| url.to_owned())
        });
        process
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
