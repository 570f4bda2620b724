//! A disk that fills, and a database that gives space back.

use serde_json::json;

use crate::client::{Server, long_flight};
use crate::formats::{FORMAT_2, database, records};
use crate::maps::swamp;
use crate::process::{WAYFARE, clean_command, eventually};

#[test]
#[cfg(unix)]
fn a_full_disk_is_store_unavailable_and_loses_no_answered_step() {
    let (_folder, path) = database("");
    // A limit on file size makes writes fail as a full disk does, and needs no privileges.
    let mut command = clean_command("sh");
    command.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 200; exec "$0" --store "$1""#,
        WAYFARE,
        &path,
    ]);
    let server = Server::run(command);
    let id = server.create(long_flight());
    let mut steps = (0..100).map(|turn| (turn, server.step(&id, json!({"power": 4}))));
    let (answered, refused) = steps
        .find(|(_, answer)| answer.status != 200)
        .expect("the disk fills");
    refused.problem(503, "store_unavailable", "disk");
    assert!(answered > 0);
    server.session(&id).has(json!({"turn": answered}));
    server.post_raw("/roguelike/gold", "@$").ok();

    drop(server);
    Server::start(&["--store", &path])
        .step(&id, json!({"power": 4, "expected_turn": answered}))
        .ok();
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
fn an_older_database_does_so_after_the_manuals_command() {
    let manual = include_str!("../../docs/reference/storage.md");
    let (_, command) = manual.split_once("sqlite3 wayfare.db '").unwrap();
    let (sql, _) = command.split_once('\'').unwrap();
    let (_folder, path) = database(&format!("{FORMAT_2} {sql}"));
    assert_shrinks(&path, 10);
}
