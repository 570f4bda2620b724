//! A log, a store or a client that misbehaves, and what the server says of it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use reqwest::Method;
use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use crate::cli::signal;
use crate::client::{Server, endless_queries, hover, hovering_flight, read_until_closed, send};
use crate::process::{WAYFARE, clean_command, eventually};

#[test]
fn a_log_that_nobody_reads_is_dropped_and_counted() {
    let mut child = clean_command(WAYFARE)
        .args(["--listen", "127.0.0.1:0", "--store", "memory"])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap());
    let mut first_line = String::new();
    log.read_line(&mut first_line).unwrap();
    assert!(first_line.contains(r#"store="memory""#), "{first_line}");
    let url = first_line
        .split(' ')
        .find(|word| word.starts_with("http:"))
        .unwrap();

    let client = reqwest::blocking::Client::builder()
        .no_proxy()
        .build()
        .unwrap();
    let get = |path| send(client.get(format!("{url}{path}"))).text;
    for _ in 0..10_000 {
        get("/nothing");
    }
    let metrics = get("/metrics");
    let dropped = metrics
        .lines()
        .find_map(|line| line.strip_prefix("wayfare_dropped_log_lines_total "));
    let dropped: u32 = dropped.unwrap().parse().unwrap();
    signal(&child, "TERM");
    assert!(eventually(|| child.try_wait().unwrap()).success());
    assert!(dropped > 0);
}

fn file_store() -> (TempDir, Server, Connection) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("store.db");
    let server = Server::start(&["--store", path.to_str().unwrap(), "--timeout-secs", "600"]);
    let outsider = Connection::open(path).unwrap();
    (folder, server, outsider)
}

#[test]
fn probes_plans_and_cached_maps_do_not_wait_for_a_locked_database() {
    const WAITING: &str = r#"wayfare_queue_depth{lane="store"}"#;
    let (_folder, server, outsider) = file_store();
    let map_id = server.store_map(json!({"grid": ".."}));
    outsider.execute_batch("BEGIN IMMEDIATE").unwrap();
    let queued: Vec<_> = (0..130)
        .map(|_| server.start_posting("/lander/sessions", "{}"))
        .collect();
    server.await_metric(WAITING, |jobs| jobs > 90.0);

    eventually(|| (server.get("/readyz").ok()["store"] == "unavailable").then_some(()));
    server
        .post("/lander/plan", json!({"pilot": "descent"}))
        .has(json!({"status": "landed"}));
    server
        .post("/maze/path", json!({"map_id": map_id}))
        .has(json!({"steps": 1}));
    assert!(server.metric(WAITING) > Some(50.0));

    drop(queued);
    outsider.execute_batch("ROLLBACK").unwrap();
    server.await_metric("wayfare_store_up", |up| up == 1.0);
}

#[test]
fn a_session_is_read_while_its_renewal_cannot_be_written() {
    let (_folder, server, outsider) = file_store();
    let id = server.create(json!({}));
    let expiry = || {
        let sql = "SELECT expires_at FROM sessions";
        outsider
            .query_row(sql, [], |row| row.get::<_, i64>(0))
            .unwrap()
    };
    let first = expiry();
    outsider.execute_batch("BEGIN IMMEDIATE").unwrap();
    eventually(|| {
        server.session(&id).ok();
        server.process.log().find("cannot renew sessions")
    });
    outsider.execute_batch("ROLLBACK").unwrap();
    eventually(|| (expiry() > first).then_some(()));
}

#[test]
fn the_write_ahead_log_shrinks_once_an_outside_reader_leaves() {
    let (folder, server, outsider) = file_store();
    let log_size = || folder.path().join("store.db-wal").metadata().unwrap().len();
    outsider
        .execute_batch("BEGIN; SELECT count(*) FROM sessions")
        .unwrap();
    let id = server.create(hovering_flight());
    server
        .step(
            &id,
            json!({"commands": (0..2000).map(hover).collect::<Vec<_>>()}),
        )
        .ok();
    while log_size() < 12 << 20 {
        server.fork(&id, json!({})).created();
    }
    outsider.execute_batch("ROLLBACK").unwrap();
    eventually(|| {
        server.create(json!({}));
        (log_size() <= 8 << 20).then_some(())
    });
}

#[test]
fn a_file_named_like_an_address_is_used_if_it_exists() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("cache:6379");
    std::fs::write(&path, "").unwrap();
    Server::start(&["--store", path.to_str().unwrap()]).create(json!({}));
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_written_is_named_with_the_user_and_the_remedy() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let folder = TempDir::new().unwrap();
    let program = folder.path().join("wayfare");
    assert!(
        clean_command("cp")
            .arg(WAYFARE)
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let allow = |mode| std::fs::set_permissions(&folder, PermissionsExt::from_mode(mode)).unwrap();
    allow(0o555);
    // Root may write anywhere.
    let owner = folder.path().metadata().unwrap().uid();
    let user = if owner == 0 { 65532 } else { owner };
    let mut command = clean_command(program.to_str().unwrap());
    let output = command
        .args(["--listen", "127.0.0.1:0"])
        .current_dir(&folder)
        .uid(user)
        .output()
        .unwrap();
    allow(0o755);

    let line = String::from_utf8(output.stderr).unwrap();
    let name = folder.path().file_name().unwrap().to_str().unwrap();
    assert!(
        line.contains(&format!("chown {user}")) && line.contains(name),
        "{line}"
    );
}

#[test]
fn a_hang_up_is_logged_and_counted() {
    let server = Server::start(&[]);
    let stream = server.start_posting("/lander/plan", r#"{"effort": "thorough"}"#);
    server.await_metric(r#"wayfare_running_jobs{lane="plan"}"#, |jobs| jobs == 1.0);
    drop(stream);
    server.await_log("status=499");
    let series = r#"wayfare_requests_total{method="POST",route="/lander/plan",status="499"}"#;
    assert_eq!(server.metric(series), Some(1.0));
}

#[test]
fn the_request_log_is_turned_off_by_its_documented_target() {
    let mut command = clean_command(WAYFARE);
    command.env("RUST_LOG", "info,wayfare::api::observe=off");
    let mut server = Server::run(command);
    read_until_closed(server.connect("GET /nothing HTTP/1.0\r\n\r\n"));
    signal(&server.process.child, "TERM");
    server.process.child.wait().unwrap();
    assert!(!server.await_log("finishing").contains("answered"));
}

#[test]
fn a_browser_may_read_a_timeout_and_origins_are_normalised() {
    let origins = "https://a.example:443,http://b.example:80/,https://*.c.example";
    let server = Server::start(&["--cors-origin", origins, "--timeout-secs", "1"]);
    server.await_log("wildcard");
    for origin in ["https://a.example", "http://b.example"] {
        let request = server
            .request(Method::POST, "/maze/paths")
            .header("origin", origin);
        let answer = send(request.body(endless_queries())).problem(503, "timeout", "1 s");
        assert_eq!(answer.header("access-control-allow-origin"), origin);
    }
}

#[test]
fn a_refusal_keeps_the_connection_or_says_that_it_closes() {
    let server = Server::start(&[]);
    let body = ".".repeat(1_000_000);
    for (path, connection) in [
        ("/maze/path?colour=red", ""),
        ("/lander/sessions/none/fork", "close"),
    ] {
        assert_eq!(
            server.post_raw(path, body.clone()).header("connection"),
            connection,
            "{path}"
        );
        server.post_raw("/maze/path", "..").ok();
    }
}
