//! `Idempotency-Key`, and the other headers of a write.

use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::client::{Answer, Server, send, wall};
use crate::map_sources::source_of;
use crate::stores::{Start, on_every_store, race};

on_every_store!(
    every_write_is_made_once_on_any_replica,
    a_repeat_does_not_undo_another_clients_change,
    duplicates_that_race_are_one_write,
    a_key_is_for_one_request_unless_that_was_refused,
    past_the_cap_only_deleting_takes_a_key,
);

pub fn with_key(server: &Server, key: Uuid, method: Method, path: &str, body: &Value) -> Answer {
    let request = server.request(method, path).json(body);
    send(request.header("idempotency-key", key.to_string()))
}

pub fn is_replayed(answer: &Answer) -> bool {
    answer.header("idempotent-replayed") == "true"
}

fn every_write_is_made_once_on_any_replica(start: Start) {
    let server = start(&[]);
    let twice = |method: Method, path: &str, body: Value, status| {
        let key = Uuid::new_v4();
        let first = with_key(&server, key, method.clone(), path, &body);
        let repeat = with_key(&start(&[]), key, method, path, &body);
        assert_eq!(
            (first.status, is_replayed(&first)),
            (status, false),
            "{}",
            first.text
        );
        assert_eq!(
            (repeat.status, is_replayed(&repeat)),
            (status, true),
            "{}",
            repeat.text
        );
        assert_eq!(
            (repeat.header("location"), &repeat.json),
            (first.header("location"), &first.json)
        );
        first
    };
    let session = twice(Method::POST, "/lander/sessions", json!({}), 201);
    let session = session.header("location");
    twice(Method::POST, &format!("{session}/fork"), json!({}), 201);
    twice(Method::DELETE, session, json!({}), 204);
    server.await_metric("wayfare_live_sessions", |sessions| sessions == 1.0);

    let (grid, world) = (json!({"grid": ".."}), "/maze/maps/world");
    let snapshot = twice(Method::POST, "/maze/maps", grid.clone(), 201);
    let version = twice(Method::PUT, world, grid, 201).version();
    let version = twice(
        Method::PUT,
        world,
        json!({"grid": "...", "if_version": version}),
        200,
    )
    .version();
    twice(
        Method::PATCH,
        world,
        json!({"edits": [wall(0, 0)], "if_version": version}),
        200,
    );
    for path in [world, snapshot.header("location")] {
        twice(Method::DELETE, path, json!({}), 204);
    }
    server.get("/maze/maps").has(json!({"maps": []}));
}

fn a_repeat_does_not_undo_another_clients_change(start: Start) {
    let server = start(&[]);
    server.put_map("world", json!({"grid": ".."})).version();
    let (key, body) = (Uuid::new_v4(), json!({"edits": [wall(0, 0)]}));
    let build = || with_key(&server, key, Method::PATCH, "/maze/maps/world", &body).version();
    let version = build();
    server
        .patch_map(
            "world",
            json!({"edits": [{"row": 0, "col": 0, "tile": "floor"}]}),
        )
        .ok();
    assert_eq!(build(), version);
    assert_eq!(source_of(&server, "world")["grid"], json!([".."]));
}

fn duplicates_that_race_are_one_write(start: Start) {
    let servers = [start(&[]), start(&[])];
    let version = servers[0].put_map("world", json!({"grid": ".."})).version();
    for (method, path, body) in [
        (
            Method::PATCH,
            "/maze/maps/world",
            json!({"if_version": version}),
        ),
        (Method::PATCH, "/maze/maps/world", json!({})),
        (Method::POST, "/maze/maps", json!({"grid": "."})),
        (Method::POST, "/lander/sessions", json!({})),
        (Method::DELETE, "/maze/maps/world", json!({})),
    ] {
        let key = Uuid::new_v4();
        let answers = race(&servers, 16, |server, _| {
            with_key(server, key, method.clone(), path, &body)
        });
        assert!(
            answers
                .iter()
                .all(|answer| answer.status < 300 && answer.json == answers[0].json),
            "{answers:?}"
        );
        assert_eq!(
            answers.iter().filter(|answer| !is_replayed(answer)).count(),
            1
        );
    }
    assert_eq!(
        servers[0].get("/maze/maps").ok()["maps"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

fn a_key_is_for_one_request_unless_that_was_refused(start: Start) {
    let (server, key, grid) = (start(&[]), Uuid::new_v4(), json!({"grid": "."}));
    with_key(
        &server,
        key,
        Method::PUT,
        "/maze/maps/a",
        &json!({"grid": "?"}),
    )
    .refused("unknown_symbol");
    assert_eq!(
        with_key(&server, key, Method::DELETE, "/maze/maps/a", &json!({})).status,
        404
    );
    assert_eq!(
        with_key(&server, key, Method::PUT, "/maze/maps/a", &grid).status,
        201
    );
    for (method, path, body) in [
        (Method::PUT, "/maze/maps/a", json!({"grid": "#"})),
        (Method::PUT, "/maze/maps/a?moves=king", grid.clone()),
        (Method::PUT, "/maze/maps/b", grid.clone()),
        (Method::PATCH, "/maze/maps/a", grid),
        (Method::POST, "/lander/sessions", json!({})),
    ] {
        with_key(&server, key, method, path, &body).problem(
            422,
            "idempotency_key_reused",
            "byte for byte",
        );
    }
}

fn past_the_cap_only_deleting_takes_a_key(start: Start) {
    let server = start(&["--max-idempotency-keys", "1"]);
    let (first, grid) = (Uuid::new_v4(), json!({"grid": "."}));
    let put = |key, path| with_key(&server, key, Method::PUT, path, &grid);
    let version = put(first, "/maze/maps/a").version();
    put(Uuid::new_v4(), "/maze/maps/b").problem(503, "too_many_keys", "--max-idempotency-keys");
    with_key(&server, Uuid::new_v4(), Method::POST, "/maze/maps", &grid).problem(
        503,
        "too_many_keys",
        "",
    );
    assert_eq!(put(first, "/maze/maps/a").version(), version);
    assert_eq!(
        with_key(
            &server,
            Uuid::new_v4(),
            Method::DELETE,
            "/maze/maps/a",
            &json!({})
        )
        .status,
        204
    );
    server.get("/maze/maps").has(json!({"maps": []}));
    server.put_map("b", grid.clone()).version();
}

#[test]
fn a_key_is_a_uuid_and_a_step_needs_its_turn_with_one() {
    let server = Server::start(&[]);
    let create = |key: &str| {
        send(
            server
                .request(Method::POST, "/lander/sessions")
                .header("idempotency-key", key),
        )
    };
    create("1").problem(422, "invalid_request", "UUID");
    let id = create(&format!("\"{}\"", Uuid::new_v4())).created();
    let step = |body| with_key(&server, Uuid::new_v4(), Method::POST, "/lander/step", &body);
    step(json!({"session_id": id, "power": 1})).problem(422, "invalid_request", "`expected_turn`");
    step(json!({"session_id": id, "power": 1, "expected_turn": 0})).has(json!({"turn": 1}));
}

#[test]
fn if_match_is_refused_and_a_named_map_is_never_cached() {
    let server = Server::start(&[]);
    let version = server.put_map("world", json!({"grid": "."})).version();
    let write = |method, tag| {
        send(
            server
                .request(method, "/maze/maps/world")
                .header("if-match", tag),
        )
    };
    for method in [Method::PUT, Method::PATCH, Method::DELETE] {
        write(method, format!("\"{version}\"")).problem(412, "precondition_failed", "`if_version`");
    }
    for answer in [
        server
            .get("/maze/maps/world")
            .has(json!({"version": version})),
        server.get("/maze/maps/world/changes?after=1"),
        write(Method::PATCH, "*".to_owned()).has(json!({"rows": 1})),
    ] {
        assert_eq!(answer.header("cache-control"), "no-store");
    }
}
