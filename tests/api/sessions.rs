//! Sessions, on every store.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{scope, sleep};
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use crate::cli::signal;
use crate::client::{Answer, Server, hover, hovering_flight, long_flight};
use crate::process::eventually;
use crate::stores::{Start, on_every_store, race};

on_every_store!(
    a_session_is_read_and_deleted,
    racing_steps_are_each_applied_exactly_once,
    racing_retries_fly_once_and_get_one_answer,
    only_the_latest_step_may_be_repeated,
    a_refused_step_changes_nothing,
    a_fork_matches_its_parent_bit_for_bit,
    the_cap_holds_under_a_race,
    expired_sessions_free_their_room,
    a_session_lives_while_it_is_read,
    every_answered_step_survives_kill_9,
);

fn without_expiry(mut session: Value) -> Value {
    session["expires_at"].take();
    session
}

fn a_session_is_read_and_deleted(start: Start) {
    let server = start(&[]);
    let created = server.post("/lander/sessions", json!({}));
    let body = created.json.clone();
    let id = created.created();
    let read = server.get(&format!("/lander/sessions/{id}")).ok();
    assert_eq!(without_expiry(read), without_expiry(body.clone()));
    assert!(
        body["expires_at"]
            .as_str()
            .unwrap()
            .parse::<jiff::Timestamp>()
            .unwrap()
            > jiff::Timestamp::now()
    );
    let stepped = server.step(&id, json!({"power": 1})).ok();
    let first = json!({"turn": 0, "state": body["state"], "exact": body["exact"]});
    server
        .session(&id)
        .has(json!({"frames": [first, stepped["frames"][0]]}));

    assert_eq!(server.delete(&id).status, 204);
    for answer in [
        server.session(&id),
        server.delete(&id),
        server.fork(&id, json!({})),
        server.step(&id, json!({"power": 0})),
    ] {
        answer.problem(404, "session_not_found", "no such session");
    }
    server.await_metric("wayfare_live_sessions", |sessions| sessions == 0.0);
}

fn racing_steps_are_each_applied_exactly_once(start: Start) {
    let servers = [start(&[]), start(&[])];
    let id = servers[0].create(long_flight());
    let answers = race(&servers, 40, |server, racer| {
        server.step(
            &id,
            json!({"commands": vec![json!({"rotate": racer as i32 - 20, "power": 4}); 2]}),
        )
    });
    let mut frames: Vec<_> = answers
        .into_iter()
        .flat_map(|answer| answer.ok()["frames"].as_array().unwrap().clone())
        .collect();
    frames.sort_by_key(|frame| frame["turn"].as_u64());
    assert_eq!(frames.len(), 80);
    assert_eq!(
        servers[1].session(&id).ok()["frames"].as_array().unwrap()[1..],
        frames
    );
    assert!(
        frames
            .chunks(2)
            .all(|step| step[0]["command"] == step[1]["command"])
    );
}

fn racing_retries_fly_once_and_get_one_answer(start: Start) {
    let servers = [start(&[]), start(&[])];
    let id = servers[0].create(long_flight());
    for turn in 0..5 {
        let answers = race(&servers, 16, |server, _| {
            server.step(&id, json!({"power": 4, "expected_turn": turn}))
        });
        let texts: BTreeSet<_> = answers
            .into_iter()
            .map(|answer| answer.has(json!({"turn": turn + 1})).text)
            .collect();
        assert_eq!(texts.len(), 1);
    }
    let rivals = race(&servers, 16, |server, racer| {
        server.step(
            &id,
            json!({"rotate": racer, "power": 4, "expected_turn": 5}),
        )
    });
    let statuses = |wanted| {
        rivals
            .iter()
            .filter(|answer| answer.status == wanted)
            .count()
    };
    assert_eq!((statuses(200), statuses(409)), (1, 15));
}

fn only_the_latest_step_may_be_repeated(start: Start) {
    let server = start(&[]);
    let id = server.create(json!({}));
    let first = server
        .step(&id, json!({"power": 2, "expected_turn": 0}))
        .ok();
    assert_eq!(
        server
            .step(
                &id,
                json!({"rotate": 0, "power": 2.0, "pilot": null, "expected_turn": 0})
            )
            .ok(),
        first
    );
    for step in [
        json!({"power": 3, "expected_turn": 0}),
        json!({"power": 2, "expected_turn": 2}),
    ] {
        server
            .step(&id, step)
            .problem(409, "turn_conflict", "at turn 1")
            .has(json!({"turn": 1}));
    }

    let last_step = json!({"pilot": "descent", "turns": 500, "expected_turn": 1});
    let last = server
        .step(&id, last_step.clone())
        .has(json!({"status": "landed"}))
        .ok();
    assert_eq!(server.step(&id, last_step).ok(), last);
    server
        .step(&id, json!({"power": 2, "expected_turn": 0}))
        .problem(409, "turn_conflict", "not 0");
    for step in [
        json!({"power": 0}),
        json!({"power": 0, "expected_turn": last["turn"]}),
    ] {
        server
            .step(&id, step)
            .problem(409, "flight_over", "landed")
            .has(json!({"turn": last["turn"]}));
    }
}

fn a_refused_step_changes_nothing(start: Start) {
    let server = start(&[]);
    let id = server.create(json!({}));
    let before = without_expiry(server.session(&id).ok());
    for (step, field, cause) in [
        (json!({"power": 5}), json!("power"), "from 0 to 4"),
        (
            json!({"power": 1, "rotate": 91}),
            json!("rotate"),
            "from -90 to 90",
        ),
        (
            json!({"commands": [{"power": 1}, {"power": 1}, {"power": 5}]}),
            json!("commands[2].power"),
            "from 0 to 4",
        ),
        (json!({"commands": []}), json!("commands"), "empty"),
        (json!({"rotate": 10}), json!("rotate"), "`power`"),
        (json!({"power": 1, "turns": 2}), json!("turns"), "`pilot`"),
        (
            json!({"pilot": "descent", "turns": 0}),
            json!("turns"),
            "from 1",
        ),
        (
            json!({"power": 1, "pilot": "descent"}),
            json!(null),
            "exactly one",
        ),
        (json!({}), json!(null), "exactly one"),
    ] {
        server
            .step(&id, step)
            .problem(422, "invalid_request", cause)
            .has(json!({"field": field}));
    }
    server
        .step(&id, json!({"power": 1, "expected_turn": 3}))
        .problem(409, "turn_conflict", "not 3");
    assert_eq!(without_expiry(server.session(&id).ok()), before);
}

fn a_fork_matches_its_parent_bit_for_bit(start: Start) {
    let server = start(&[]);
    let commands: Vec<_> = (0..90)
        .map(|turn| json!({"rotate": turn * 13 % 70 - 35, "power": turn % 5}))
        .collect();
    let parent = server.create(json!({}));
    server
        .step(&parent, json!({"commands": commands[..10]}))
        .ok();
    let at_ten = server
        .fork(&parent, json!({}))
        .has(json!({"turn": 10}))
        .created();
    server
        .step(&parent, json!({"commands": commands[10..]}))
        .has(json!({"status": "crashed"}));
    let at_four = server
        .fork(&parent, json!({"turn": 4}))
        .has(json!({"turn": 4, "status": "flying"}))
        .created();
    server
        .fork(&parent, json!({"turn": 91}))
        .problem(422, "invalid_request", "turn 91");

    let frames = server.session(&parent).ok()["frames"].take();
    server.delete(&parent);
    for (fork, turn) in [(at_ten, 10), (at_four, 4)] {
        server
            .step(
                &fork,
                json!({"commands": commands[turn..], "expected_turn": turn}),
            )
            .ok();
        server.session(&fork).has(json!({"frames": frames}));
    }
}

fn the_cap_holds_under_a_race(start: Start) {
    let servers = [
        start(&["--max-sessions", "5"]),
        start(&["--max-sessions", "5"]),
    ];
    let answers = race(&servers, 20, |server, _| {
        server.post("/lander/sessions", json!({}))
    });
    let ids: Vec<_> = answers
        .into_iter()
        .filter(|answer| answer.status == 201)
        .map(Answer::created)
        .collect();
    assert_eq!(ids.len(), 5);
    servers[0]
        .fork(&ids[0], json!({}))
        .problem(503, "too_many_sessions", "limit of 5 sessions");
    servers[0].delete(&ids[1]);
    servers[1].fork(&ids[0], json!({})).created();
}

fn expired_sessions_free_their_room(start: Start) {
    let brief = start(&["--max-sessions", "3", "--session-ttl-secs", "3"]);
    let lasting = start(&[]);
    // Each step gives the session the lifetime of the server that took it.
    let shortened = lasting.create(json!({}));
    let prolonged = brief.create(json!({}));
    let idle = brief.create(json!({}));
    lasting.step(&prolonged, json!({"power": 0})).ok();
    brief.step(&shortened, json!({"power": 0})).ok();
    brief
        .post("/lander/sessions", json!({}))
        .problem(503, "too_many_sessions", "--max-sessions");

    brief.await_metric("wayfare_live_sessions", |sessions| sessions == 3.0);
    brief.await_metric("wayfare_live_sessions", |sessions| sessions == 1.0);
    for id in [idle, shortened] {
        brief
            .step(&id, json!({"power": 0}))
            .problem(404, "session_not_found", "expired");
    }
    assert_ne!(brief.create(json!({})), brief.create(json!({})));
    brief.session(&prolonged).has(json!({"turn": 1}));
}

fn a_session_lives_while_it_is_read(start: Start) {
    let server = start(&["--session-ttl-secs", "3"]);
    let watched = server.create(json!({}));
    let idle = server.create(json!({}));
    server.await_metric("wayfare_live_sessions", |sessions| sessions == 2.0);
    eventually(|| {
        server.session(&watched).ok();
        (server.metric("wayfare_live_sessions") == Some(1.0)).then_some(())
    });
    server
        .session(&idle)
        .problem(404, "session_not_found", "expired");
    server.step(&watched, json!({"power": 0})).ok();
}

fn every_answered_step_survives_kill_9(start: Start) {
    const PILOTS: usize = 8;
    for steps_before_the_kill in [10, 45, 120] {
        let server = start(&[]);
        let ids = [(); PILOTS].map(|()| server.create(hovering_flight()));
        let steps = AtomicUsize::new(0);
        let answered = scope(|scope| {
            let pilots = ids
                .each_ref()
                .map(|id| scope.spawn(|| step_until_the_server_dies(&server, id, &steps)));
            while steps.load(Ordering::SeqCst) < steps_before_the_kill {
                assert!(!pilots.iter().any(|pilot| pilot.is_finished()));
                sleep(Duration::from_millis(1));
            }
            signal(&server.process.child, "KILL");
            pilots.map(|pilot| pilot.join().unwrap())
        });

        let restarted = start(&[]);
        for (id, answered) in ids.iter().zip(answered) {
            let history = restarted.session(id).ok();
            let stored = &history["frames"].as_array().unwrap()[1..];
            assert!(stored.starts_with(&answered));
            // The step that was cut short is there whole or not at all.
            assert!([0, 2].contains(&(stored.len() - answered.len())));
        }
    }
}

/// Flies two turns a step, and returns the frames that were answered.
fn step_until_the_server_dies(server: &Server, id: &str, steps: &AtomicUsize) -> Vec<Value> {
    let mut frames = Vec::new();
    loop {
        let commands = [frames.len(), frames.len() + 1].map(hover);
        let step = json!({"session_id": id, "commands": commands});
        let response = server
            .request(Method::POST, "/lander/step")
            .json(&step)
            .send();
        let Ok(answer) = response.and_then(|response| response.json::<Value>()) else {
            return frames;
        };
        let flown = answer["frames"].as_array().expect("a step that flew");
        frames.extend_from_slice(flown);
        steps.fetch_add(1, Ordering::SeqCst);
    }
}
