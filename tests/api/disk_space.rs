//! A disk that fills, a database that gives space back, and backups.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::cli::signal;
use crate::client::{Server, long_flight};
use crate::formats::{FORMAT_2, database, records};
use crate::maps::swamp;
use crate::process::{WAYFARE, clean_command, eventually};

/// A limit on file size makes writes fail as a full disk does, and needs no privileges.
fn with_file_size_limit(kib: usize, path: &str) -> Server {
    let script = format!(r#"ulimit -f {}; exec "$0" --store "$1""#, 2 * kib);
    let mut command = clean_command("sh");
    command.args(["-c", &script, WAYFARE, path]);
    Server::run(command)
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_store_unavailable_and_loses_no_answered_step() {
    let (_folder, path) = database("");
    let server = with_file_size_limit(100, &path);
    let id = server.create(long_flight());
    for _ in 0..50 {
        server.step(&id, json!({"power": 4})).ok();
    }
    let mut forks = (0..1000).map(|_| server.fork(&id, json!({})));
    let refused = forks
        .find(|answer| answer.status != 201)
        .expect("the disk fills");
    refused.problem(503, "store_unavailable", "disk");
    server.session(&id).has(json!({"turn": 50}));
    server.post_raw("/roguelike/gold", "@$").ok();

    drop(server);
    Server::start(&["--store", &path])
        .step(&id, json!({"power": 4, "expected_turn": 50}))
        .ok();
}

/// Stores large maps and then small ones, until not even those fit.
fn fill(server: &Server) -> Vec<String> {
    let mut ids = Vec::new();
    for side in [700, 100] {
        let refused = loop {
            let answer = server.post("/maze/maps", swamp(side));
            match answer.json["map_id"].as_str() {
                Some(id) => ids.push(id.to_owned()),
                None => break answer,
            }
        };
        refused.problem(503, "store_unavailable", "disk");
    }
    ids
}

/// `meanwhile` runs whenever the store is full.
fn assert_recovers(start: impl Fn() -> Server, meanwhile: impl Fn()) {
    let ids = fill(&start());
    assert!(ids.len() > 10);
    meanwhile();
    let server = start();
    for id in &ids {
        server.get(&format!("/maze/maps/{id}")).ok();
        assert_eq!(server.delete_map(id).status, 204);
    }
    assert!(fill(&server).len() > 10);
}

#[test]
#[cfg(unix)]
fn a_store_at_its_size_limit_restarts_and_deleting_makes_room() {
    let (_folder, path) = database("");
    assert_recovers(|| with_file_size_limit(8 << 10, &path), || {});
}

/// A file system of 16 MiB, in a mount namespace that lasts as long as its process.
struct SmallDisk {
    holder: Child,
    _folder: TempDir,
    /// As other processes reach it.
    path: PathBuf,
}

impl SmallDisk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let script =
            r#"mount -t tmpfs -o size=16m small "$0" && cd "$0" && touch mounted && exec cat"#;
        let holder = clean_command("unshare")
            .args(["-rm", "sh", "-c", script])
            .arg(folder.path())
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        let path = PathBuf::from(format!("/proc/{}/cwd", holder.id()));
        eventually(|| path.join("mounted").exists().then_some(()));
        Self {
            holder,
            _folder: folder,
            path,
        }
    }

    fn serve(&self) -> Server {
        let mut command = clean_command("nsenter");
        let holder = self.holder.id().to_string();
        command.args([
            "-t",
            &holder,
            "-U",
            "-m",
            "-w",
            "--preserve-credentials",
            WAYFARE,
        ]);
        Server::run(command)
    }

    /// As another program might.
    fn take_the_rest(&self) {
        let mut file = File::options()
            .append(true)
            .create(true)
            .open(self.path.join("rest"))
            .unwrap();
        while file.write_all(&[1; 4096]).is_ok() {}
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        _ = self.holder.kill();
        _ = self.holder.wait();
    }
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_store_on_a_full_disk_restarts_and_deleting_makes_room() {
    let disk = SmallDisk::new();
    assert_recovers(|| disk.serve(), || disk.take_the_rest());
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_disk_that_another_program_filled_gets_the_space_of_deleted_maps() {
    let disk = SmallDisk::new();
    let ids: Vec<_> = {
        let mut server = disk.serve();
        let ids = (0..20).map(|_| server.store_map(swamp(700))).collect();
        signal(&server.process.child, "TERM");
        server.process.child.wait().unwrap();
        ids
    };
    let server = disk.serve();
    disk.take_the_rest();
    for id in &ids[..15] {
        assert_eq!(server.delete_map(id).status, 204);
    }
    let bytes = || disk.path.join("wayfare.db").metadata().unwrap().len();
    eventually(|| (bytes() < 4 << 20).then_some(()));
}

#[test]
#[ignore = "needs sqlite3"]
fn the_manuals_backup_of_a_running_server_restores_after_a_kill() {
    let (folder, _) = database("");
    let path = folder.path().join("wayfare.db");
    let start = || Server::start(&["--store", path.to_str().unwrap()]);
    let run_the_manuals = |start_of_command: &str| {
        let mut lines = include_str!("../../docs/operations.md").lines();
        let command = lines
            .find(|line| line.starts_with(start_of_command))
            .unwrap();
        let shell = clean_command("sh")
            .args(["-c", command])
            .current_dir(&folder)
            .status();
        assert!(shell.unwrap().success());
    };
    let server = start();
    let ids: Vec<_> = (0..20).map(|_| server.store_map(swamp(20))).collect();
    run_the_manuals("(umask");
    for id in &ids {
        assert_eq!(server.delete_map(id).status, 204);
    }
    drop(server);

    run_the_manuals("rm -f");
    let server = start();
    for id in ids {
        server.get(&format!("/maze/maps/{id}")).ok();
    }
}

/// Stores 24 MB of maps, deletes all but `kept` of them, and waits for the file to shrink.
fn assert_shrinks(path: &str, kept: usize) {
    let megabytes = || std::fs::metadata(path).unwrap().len() >> 20;
    let server = Server::start(&["--store", path]);
    let first = server.store_map(swamp(950));
    let mut ids: Vec<_> = (1..24)
        .map(|_| server.store_map(json!({"map_id": first})))
        .collect();
    ids.insert(0, first);
    assert!(megabytes() > 15);
    for id in ids.drain(..24 - kept) {
        assert_eq!(server.delete_map(&id).status, 204);
    }
    eventually(|| (megabytes() <= kept as u64 + 1).then_some(()));

    drop(server);
    let server = Server::start(&["--store", path]);
    for id in ids {
        server
            .get(&format!("/maze/maps/{id}"))
            .has(json!({"rows": 950}));
    }
}

#[test]
fn a_new_database_gives_back_the_space_of_deleted_maps() {
    let (_folder, path) = database("");
    assert_shrinks(&path, 10);
}

#[test]
fn an_older_database_does_so_once_it_holds_little_and_from_then_on() {
    let (_folder, path) = database(FORMAT_2);
    let before = records(&path);
    assert_shrinks(&path, 1);
    assert_shrinks(&path, 10);
    assert_eq!(records(&path), before);
}

#[test]
fn an_older_database_does_so_after_the_upgrade_step() {
    let changelog = include_str!("../../CHANGELOG.md");
    let (_, command) = changelog.rsplit_once("sqlite3 wayfare.db '").unwrap();
    let (sql, _) = command.split_once('\'').unwrap();
    let (_folder, path) = database(&format!("{FORMAT_2} {sql}"));
    assert_shrinks(&path, 10);
}
