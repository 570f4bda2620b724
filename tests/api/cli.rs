//! Settings, start-up and shutdown.

use std::io::Write;
use std::process::{Child, Command};

use serde_json::json;

use crate::client::{Server, post_head, read_until_closed};
use crate::process::{WAYFARE, clean_command, eventually};
use crate::valkey::free_port;

/// The one line that the program stops with.
pub fn refusal(flags: &[&str]) -> String {
    let folder = tempfile::TempDir::new().unwrap();
    let output = clean_command(WAYFARE)
        .args(flags)
        .env("WAYFARE_LISTEN", "127.0.0.1:0")
        .current_dir(&folder)
        .output()
        .unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && complaint.lines().count() == 1,
        "{complaint}"
    );
    complaint
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_bad_setting_stops_start_up_with_one_line_that_names_its_flag() {
    let server = Server::start(&[]);
    // Nothing can listen on the port that a connection comes from.
    let connection = server.connect("");
    let closed_valkey = format!("redis://user:secret@{}", connection.local_addr().unwrap());
    for (flag, value, cause) in [
        ("--workers", "0", "1..=1024"),
        ("--max-cells", "many", "invalid digit"),
        ("--log-format", "xml", "json"),
        ("--api-key", "secret,", "empty"),
        ("--cors-origin", "example.com", "https://"),
        ("--listen", "8080", "invalid"),
        (
            "--listen",
            server.process.url.trim_start_matches("http://"),
            "in use",
        ),
        ("--store", "no/such/folder.db", "no/such does not exist"),
        ("--store", "cache:6379", "valkey://"),
        ("--store", "user:secret@cache:6379", "valkey://"),
        ("--store", "user:secret@cache", "valkey://"),
        ("--store", ":memory:", "`memory`"),
        ("--store", "file:maps?mode=memory", "`memory`"),
        ("--allowed-host", "*.example.com", "host name"),
        ("--drain-secs", "soon", "invalid digit"),
        ("--store", "postgres://user:secret@127.0.0.1", "redis://"),
        ("--store", "redis://user:secret@127.0.0.1:port", "redis://"),
        ("--store", &closed_valkey, "refused"),
    ] {
        let line = refusal(&[flag, value]);
        assert!(
            line.contains(flag) && line.contains(cause) && !line.contains("secret"),
            "{line}"
        );
    }
}

#[test]
fn variables_are_settings_and_empty_ones_are_unset() {
    for subcommand in [None, Some("serve")] {
        let mut command = clean_command(WAYFARE);
        command.args(subcommand).envs([
            ("WAYFARE_MAX_CELLS", "2"),
            ("WAYFARE_API_KEY", ""),
            ("WAYFARE_WORKERS", ""),
            ("WAYFARE_STORE", "memory"),
        ]);
        let server = Server::run(command);
        server
            .post_raw("/maze/path", "...")
            .problem(422, "limit_exceeded", "2 cells");
        server.create(json!({}));
    }
}

#[test]
fn healthcheck_succeeds_only_while_the_server_is_up() {
    let server = Server::start(&[]);
    let everywhere = server.process.url.replace("http://127.0.0.1", "0.0.0.0");
    assert!(
        clean_command(WAYFARE)
            .arg("healthcheck")
            .env("WAYFARE_LISTEN", &everywhere)
            .status()
            .unwrap()
            .success()
    );
    assert!(
        refusal(&[
            "healthcheck",
            "--listen",
            &format!("127.0.0.1:{}", free_port())
        ])
        .contains("no server answers")
    );
}

#[test]
#[cfg(unix)]
fn a_signal_finishes_the_request_in_flight_and_exits_0() {
    for name in ["TERM", "INT"] {
        let mut server = Server::start(&[]);
        let grid = (".".repeat(999) + "\n").repeat(100);
        let mut in_flight =
            server.connect(post_head("/maze/reachable", grid.len()) + &grid[..90_000]);
        eventually(|| {
            server
                .metric("wayfare_buffered_bytes")
                .filter(|&bytes| bytes > 0.0)
        });
        signal(&server.process.child, name);
        eventually(|| server.process.log().contains("finishing").then_some(()));

        in_flight.write_all(&grid.as_bytes()[90_000..]).unwrap();
        assert!(read_until_closed(in_flight).contains(r#""reachable":true"#));
        assert!(eventually(|| server.process.child.try_wait().unwrap()).success());
    }
}
