//! Replicas on one Valkey, and what happens when it goes away.

use serde_json::json;

use crate::cli::{refusal, signal};
use crate::client::{Server, long_flight};
use crate::process::eventually;
use crate::valkey::{PASSWORD, Valkey, free_port};

#[test]
#[ignore = "needs Valkey or Redis"]
fn two_replicas_share_a_flight_turn_by_turn() {
    let valkey = Valkey::start();
    let replicas = [(); 2].map(|()| Server::start(&["--store", &valkey.url()]));
    let id = replicas[0].create(json!({}));
    for turn in 0..64 {
        replicas[turn % 2]
            .step(&id, json!({"pilot": "descent", "expected_turn": turn}))
            .has(json!({"turn": turn + 1}));
    }
    assert_eq!(
        replicas[0]
            .session(&id)
            .has(json!({"status": "landed"}))
            .ok()["state"]["fuel"],
        302
    );
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn an_outage_affects_only_what_needs_the_store_and_mends_itself() {
    let mut valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    let id = server.create(long_flight());
    let map_id = server.store_map(json!({"grid": ".."}));
    let check_outage = || {
        server
            .post("/maze/path", json!({"map_id": map_id}))
            .has(json!({"steps": 1}));
        server
            .post("/maze/maps", json!({"grid": ".."}))
            .problem(503, "store_unavailable", "store");
        for answer in [
            server.step(&id, json!({"power": 4})),
            server.session(&id),
            server.post("/lander/sessions", json!({})),
        ] {
            assert!(
                !answer
                    .problem(503, "store_unavailable", "store")
                    .text
                    .contains(PASSWORD)
            );
        }
        server
            .post_raw("/roguelike/gold", "@$")
            .has(json!({"gold": 1}));
        server
            .post("/lander/plan", json!({"pilot": "descent"}))
            .has(json!({"status": "landed"}));
        assert_eq!(server.get("/readyz").ok()["store"], "unavailable");
    };

    valkey.stop();
    check_outage();
    valkey.restart();
    server
        .step(&id, json!({"power": 4}))
        .has(json!({"turn": 1}));

    // A restart that no request saw leaves dead connections in the pool.
    valkey.restart();
    server.create(json!({}));

    signal(&valkey.child, "STOP");
    check_outage();
    signal(&valkey.child, "CONT");
    eventually(|| (server.get("/readyz").json["store"] == "ok").then_some(()));
    server
        .step(&id, json!({"power": 4}))
        .has(json!({"turn": 2}));
    assert!(!server.process.log().contains(PASSWORD));
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_wrong_password_stops_start_up_without_being_shown() {
    let valkey = Valkey::start();
    let line = refusal(&["--store", &valkey.url().replace(PASSWORD, "not-the-one")]);
    assert!(
        line.contains("--store") && line.contains("WRONGPASS") && !line.contains("not-the-one"),
        "{line}"
    );
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn a_server_that_refuses_writes_is_unavailable_and_keeps_its_connections() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url().replace("redis:", "valkey:")]);
    server.await_log(r#"store="valkey""#);
    let id = server.create(json!({}));
    let connections_so_far = || valkey.statistic("total_connections_received");
    let demote = format!("REPLICAOF 127.0.0.1 {}", free_port());
    for (trouble, remedy) in [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        (&demote, "REPLICAOF NO ONE"),
    ] {
        valkey.run::<()>(trouble);
        server.await_metric("wayfare_store_up", |up| up == 0.0);
        let before = connections_so_far();
        for _ in 0..50 {
            server
                .step(&id, json!({"power": 4}))
                .problem(503, "store_unavailable", "store");
        }
        assert!(connections_so_far() - before < 10);
        server.session(&id).has(json!({"turn": 0}));

        valkey.run::<()>(remedy);
        server.await_metric("wayfare_store_up", |up| up == 1.0);
    }
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn cluster_mode_stops_start_up() {
    let bus_port = free_port().to_string();
    let valkey = Valkey::with_flags(&["--cluster-enabled", "yes", "--cluster-port", &bus_port]);
    let line = refusal(&["--store", &valkey.url()]);
    assert!(line.contains("cluster mode"), "{line}");
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn small_maps_take_no_more_of_valkeys_memory_than_their_limit() {
    for side in [1, 30] {
        let valkey = Valkey::with_flags(&["--appendonly", "no"]);
        let server = Server::start(&["--store", &valkey.url(), "--max-maps-mb", "1"]);
        let grid = vec![".".repeat(side); side].join("\n");
        let store = || server.post_raw("/maze/maps", grid.clone()).status;
        assert_eq!(store(), 201);
        let before = valkey.statistic("used_memory");
        while store() == 201 {}
        let taken = valkey.statistic("used_memory") - before;
        assert!((250_000..=1 << 20).contains(&taken), "{side}: {taken}");
    }
}
