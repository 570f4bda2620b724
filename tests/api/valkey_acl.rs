//! A Valkey user who has only the permissions that the manual lists.

use serde_json::json;

use crate::cli::refusal;
use crate::client::Server;
use crate::process::eventually;
use crate::valkey::Valkey;

fn documented_acl() -> &'static str {
    let mut lines = include_str!("../../docs/operations.md").lines();
    lines.find(|line| line.starts_with("ACL SETUSER")).unwrap()
}

fn url_of_user(valkey: &Valkey) -> String {
    format!("valkey://wayfare:PASSWORD@127.0.0.1:{}", valkey.port)
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn the_documented_permissions_serve_records_from_their_making_to_their_purge() {
    let valkey = Valkey::start();
    valkey.run::<()>(documented_acl());
    let url = url_of_user(&valkey);
    let flags = [
        "--store",
        &url,
        "--session-ttl-secs",
        "3",
        "--map-ttl-secs",
        "3",
    ];
    let (server, other) = (Server::start(&flags), Server::start(&flags));

    let [stepped, deleted] = [(); 2].map(|()| server.create(json!({})));
    other.step(&stepped, json!({"power": 4})).ok();
    assert_eq!(other.delete(&deleted).status, 204);
    let [used, deleted] = [(); 2].map(|()| server.store_map(json!({"grid": ".."})));
    other.post("/maze/path", json!({"map_id": used})).ok();
    assert_eq!(other.delete_map(&deleted).status, 204);
    server.put_map("world", json!({"grid": ".."})).version();
    for replica in [&server, &other].repeat(10) {
        replica.patch_map("world", json!({})).ok();
    }
    other.get("/maze/maps").ok();
    assert_eq!(other.delete_map("world").status, 204);
    other.await_metric("wayfare_store_up", |up| up == 1.0);

    eventually(|| (valkey.run::<Vec<String>>("KEYS *") == ["wayfare:last-version"]).then_some(()));
    assert!(!(server.process.log() + &other.process.log()).contains("WARN"));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn each_missing_permission_is_named_at_start_up() {
    let valkey = Valkey::start();
    // Another user has already loaded the scripts.
    Server::start(&["--store", &valkey.url()]);
    let rules = documented_acl().split(' ');
    let permissions: Vec<_> = rules.filter(|rule| rule.starts_with(['+', '~'])).collect();
    assert!(permissions.len() > 10);
    for missing in permissions {
        valkey.run::<()>("ACL DELUSER wayfare");
        let rules = documented_acl().split(' ').filter(|&rule| rule != missing);
        valkey.run::<()>(&rules.collect::<Vec<_>>().join(" "));
        let line = refusal(&["--store", &url_of_user(&valkey)]);
        assert!(
            line.contains(&missing[1..]) && line.contains("permission"),
            "{missing}: {line}"
        );
    }
}
