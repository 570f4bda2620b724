//! A real Valkey or Redis server on loopback, with a password and an append-only file.

use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::process::eventually;

pub const PASSWORD: &str = "hush-7f3a";

pub struct Valkey {
    pub child: Child,
    pub port: u16,
    folder: TempDir,
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

fn spawn(port: u16, folder: &TempDir, more_flags: &[&str]) -> Child {
    let flags = format!(
        "--bind 127.0.0.1 --port {port} --requirepass {PASSWORD} --appendonly yes --appendfsync always"
    );
    let spawn = |program| {
        Command::new(program)
            .args(flags.split(' '))
            .args(more_flags)
            .current_dir(folder)
            .stdout(Stdio::null())
            .spawn()
    };
    spawn("valkey-server")
        .or_else(|_| spawn("redis-server"))
        .expect("valkey-server or redis-server on the PATH")
}

impl Valkey {
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        let port = free_port();
        let folder = TempDir::new().unwrap();
        let valkey = Self {
            child: spawn(port, &folder, flags),
            port,
            folder,
        };
        valkey.connection();
        valkey
    }

    pub fn url(&self) -> String {
        Self::url_at(self.port)
    }

    /// For a proxy on this port.
    pub fn url_at(port: u16) -> String {
        format!("redis://:{PASSWORD}@127.0.0.1:{port}")
    }

    /// Waits until the server answers.
    pub fn connection(&self) -> redis::Connection {
        eventually(|| {
            let mut connection = redis::Client::open(self.url())
                .unwrap()
                .get_connection()
                .ok()?;
            redis::cmd("DBSIZE")
                .exec(&mut connection)
                .ok()
                .map(|()| connection)
        })
    }

    pub fn run<T: redis::FromRedisValue>(&self, command: &str) -> T {
        let words: Vec<_> = command.split(' ').collect();
        redis::cmd(words[0])
            .arg(&words[1..])
            .query(&mut self.connection())
            .unwrap()
    }

    /// One of the numbers that `INFO` gives.
    pub fn statistic(&self, name: &str) -> u64 {
        self.run::<redis::InfoDict>("INFO").get(name).unwrap()
    }

    pub fn stop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    pub fn restart(&mut self) {
        self.stop();
        self.child = spawn(self.port, &self.folder, &[]);
        self.connection();
    }
}

impl Drop for Valkey {
    fn drop(&mut self) {
        self.stop();
    }
}
