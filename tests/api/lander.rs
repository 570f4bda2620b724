//! Set-ups, steps, simulation and plans.

use serde_json::{Value, json};

use crate::client::Server;

fn state([x, y, h_speed, v_speed, fuel, rotate, power]: [i32; 7]) -> Value {
    json!({"x": x, "y": y, "h_speed": h_speed, "v_speed": v_speed, "fuel": fuel, "rotate": rotate, "power": power})
}

#[test]
fn every_kind_of_set_up_starts_a_session() {
    let server = Server::start(&[]);
    let scenarios = server.get("/lander/scenarios").ok()["scenarios"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(scenarios.len(), 8);
    for scenario in &scenarios {
        let expected = json!({"turn": 0, "status": "flying", "reasons": [], "state": scenario["state"], "surface": scenario["surface"]});
        server
            .post("/lander/sessions", json!({"scenario": scenario["name"]}))
            .has(expected)
            .created();
    }
    for (body, start) in [
        ("", [2500, 2500, 0, 0, 500, 0, 0]),
        (
            r#"{"scenario": "episode-2-2", "state": {"fuel": 5.0, "x": null}}"#,
            [6500, 2800, -100, 0, 5, 90, 0],
        ),
        (
            r#"{"surface": [[0, 9], [99, 9]], "state": {"x": 1, "y": 20, "fuel": 3}}"#,
            [1, 20, 0, 0, 3, 0, 0],
        ),
        (
            "2\r\n0 9\r\n99 9\r\n1 20 -2 3 4 5 1\r\n",
            [1, 20, -2, 3, 4, 5, 1],
        ),
    ] {
        server
            .post_raw("/lander/sessions", body)
            .has(json!({"state": state(start)}))
            .created();
    }
    server
        .post_raw("/lander/sessions?scenario=episode-3-2", "")
        .has(json!({"state": scenarios[7]["state"]}));
}

#[test]
fn a_bad_set_up_is_refused_with_its_field() {
    let server = Server::start(&[]);
    let on = |surface: Value| json!({"surface": surface, "state": {"x": 5, "y": 2000, "fuel": 1}});
    for (setup, field, cause) in [
        (json!({"scenario": "episode-9"}), "scenario", "episode-3-2"),
        (on(json!([[0, 9]])), "surface", "2 to 1000"),
        (on(json!(vec![[0, 9]; 1001])), "surface", "not 1001"),
        (on(json!([[0, 9], [99, 10]])), "surface", "no pad"),
        (on(json!([[0, 9], [7001, 9]])), "surface[1]", "outside"),
        (json!({"surface": [[0, 9], [99, 9]]}), "state.x", "missing"),
        (json!({"state": {"y": 50}}), "state", "inside the rock"),
        (json!({"state": {"y": 3000}}), "state", "outside"),
        (
            json!({"state": {"fuel": 10_001}}),
            "state.fuel",
            "0 to 10000",
        ),
        (
            json!({"state": {"v_speed": -501}}),
            "state.v_speed",
            "-500 to 500",
        ),
        (
            json!({"exact": {"x": 2500.5, "y": 2500, "h_speed": 0, "v_speed": 0}}),
            "exact",
            "round",
        ),
    ] {
        server
            .post("/lander/sessions", setup)
            .problem(422, "invalid_scenario", cause)
            .has(json!({"field": field}));
    }
    server
        .post_raw("/lander/sessions", "2\n0 9\n99 nine")
        .problem(422, "invalid_scenario", "surface point 2 of 2");
    server
        .post("/lander/sessions", on(json!([[0, 9, 1]])))
        .problem(422, "invalid_request", "[x, y]");
    server
        .post(
            "/lander/sessions",
            json!({"scenario": "episode-1", "surface": [[0, 9], [99, 9]]}),
        )
        .problem(422, "invalid_request", "not both");
}

#[test]
fn a_step_reports_what_was_asked_and_what_happened() {
    let server = Server::start(&[]);
    let id = server.create(json!({"scenario": "episode-2-2"}));
    let answer = server.step(&id, json!({"rotate": -45, "power": 4}));
    let after = state([6400, 2798, -101, -3, 599, 75, 1]);
    let exact = answer.json["exact"].clone();
    let frame =
        json!({"turn": 1, "command": {"rotate": -45, "power": 4}, "state": after, "exact": exact});
    answer.has(
        json!({"session_id": id, "turn": 1, "status": "flying", "state": after, "frames": [frame]}),
    );

    let fall = server.step(&id, json!({"commands": vec![json!({"power": 0}); 100]}));
    let fall =
        fall.has(json!({"status": "crashed", "reasons": ["too_fast_vertically", "too_fast_horizontally"], "turn": 39}));
    assert_eq!(fall.json["frames"].as_array().unwrap().len(), 38);
}

#[test]
fn descent_lands_episode_1_in_64_turns_with_302_litres() {
    let server = Server::start(&[]);
    let stepped = server.step(
        &server.create(json!({})),
        json!({"pilot": "descent", "turns": 1000}),
    );
    let stepped = stepped.has(json!({"status": "landed", "turn": 64})).ok();
    assert_eq!(stepped["state"]["fuel"], 302);
    server
        .post("/lander/plan", json!({"pilot": "descent"}))
        .has(json!({"turns": 64, "frames": stepped["frames"]}));
}

#[test]
fn simulation_and_resuming_from_exact_match_a_session_bit_for_bit() {
    let server = Server::start(&[]);
    let commands: Vec<_> = (0..20)
        .map(|turn| json!({"rotate": turn * 7 - 60, "power": turn % 5}))
        .collect();
    let flown = server
        .step(&server.create(json!({})), json!({"commands": commands}))
        .ok();
    let midway =
        json!({"state": flown["frames"][9]["state"], "exact": flown["frames"][9]["exact"]});
    server
        .step(
            &server.create(midway.clone()),
            json!({"commands": commands[10..]}),
        )
        .has(json!({"exact": flown["exact"]}));

    let flights = json!([{"commands": commands}, {"state": midway["state"], "exact": midway["exact"], "commands": commands[10..]}]);
    let result = |turns| json!({"turns": turns, "status": "flying", "reasons": [], "state": flown["state"], "exact": flown["exact"]});
    server
        .post("/lander/simulate", json!({"flights": flights}))
        .has(json!({"results": [result(20), result(10)]}));
    let bad = json!({"flights": [{"commands": []}, {"state": {"y": 0}, "commands": []}]});
    server
        .post("/lander/simulate", bad)
        .problem(422, "invalid_scenario", "rock")
        .has(json!({"field": "flights[1].state"}));
}

#[test]
fn a_plan_is_repeatable_and_is_what_flying_it_gives() {
    let server = Server::start(&[]);
    let plan = server
        .post(
            "/lander/plan",
            json!({"scenario": "episode-3-2", "effort": "quick", "seed": 3}),
        )
        .ok();
    let id = server.create(json!({"scenario": "episode-3-2"}));
    assert_eq!(
        server
            .post(
                "/lander/plan",
                json!({"session_id": id, "effort": "quick", "seed": 3})
            )
            .ok(),
        plan
    );
    let expected = json!({"status": "landed", "turn": plan["turns"], "state": plan["state"], "frames": plan["frames"]});
    server
        .step(&id, json!({"commands": plan["commands"]}))
        .has(expected);

    server
        .post("/lander/plan", json!({"session_id": id}))
        .problem(409, "flight_over", "landed");
    server
        .post(
            "/lander/plan",
            json!({"session_id": id, "scenario": "episode-1"}),
        )
        .problem(422, "invalid_request", "not both");
    server
        .post(
            "/lander/plan",
            json!({"state": {"fuel": 20}, "effort": "quick"}),
        )
        .has(json!({"status": "crashed"}));
}

#[test]
fn the_planner_steps_through_its_plan_and_recovers_from_a_manual_command() {
    let server = Server::start(&["--timeout-secs", "100"]);
    let setup = json!({"scenario": "episode-2-1"});
    let plan = server.post("/lander/plan", setup.clone()).ok();
    let id = server.create(setup);
    for frame in plan["frames"].as_array().unwrap() {
        server
            .step(&id, json!({"pilot": "planner"}))
            .has(json!({"frames": [frame]}));
    }
    let id = server.create(json!({"scenario": "episode-2-1"}));
    server
        .step(&id, json!({"pilot": "planner", "turns": 3}))
        .ok();
    server
        .step(
            &id,
            json!({"commands": vec![json!({"rotate": 20, "power": 4}); 5]}),
        )
        .ok();
    server
        .step(&id, json!({"pilot": "planner", "turns": 1000}))
        .has(json!({"status": "landed"}));
}

/// A seed gives one plan on every machine. A change to the search may change these on purpose.
#[test]
fn a_seeded_plan_is_the_golden_one() {
    let request = json!({"scenario": "episode-2-2", "effort": "quick", "seed": 5});
    // Every command of the plan bears on these last digits.
    let exact = json!({
        "x": 2461.6191098746085,
        "y": 95.20663270877807,
        "h_speed": -20.01899285585075,
        "v_speed": -40.386369323928804,
    });
    Server::start(&[]).post("/lander/plan", request).has(json!({
        "turns": 68,
        "state": state([2464, 100, -20, -40, 371, 0, 4]),
        "exact": exact,
    }));
}

#[test]
fn a_surface_may_end_on_the_zones_right_edge() {
    let server = Server::start(&[]);
    for (surface, x) in [
        (json!([[0, 100], [7000, 100]]), 2500),
        (
            json!([[0, 900], [5500, 100], [7000, 100], [7000, 2999]]),
            6500,
        ),
    ] {
        let setup = json!({"surface": surface, "state": {"x": x, "y": 2500, "fuel": 900}});
        for pilot in ["pilot=descent", "pilot=planner&effort=quick"] {
            server
                .post(&format!("/lander/plan?{pilot}"), setup.clone())
                .has(json!({"status": "landed"}));
        }
    }
}

#[test]
fn a_simulation_starts_where_a_session_stands_and_leaves_it_there() {
    let server = Server::start(&[]);
    let id = server.create(json!({"scenario": "cave-3"}));
    server
        .step(
            &id,
            json!({"commands": [{"rotate": 15, "power": 1}, {"power": 2}]}),
        )
        .ok();
    let flights = json!([{"commands": [{"power": 3}]}]);
    let simulate = |mut request: serde_json::Value| {
        request["flights"] = flights.clone();
        server.post("/lander/simulate", request)
    };
    let tried = simulate(json!({"session_id": id})).ok()["results"][0].take();
    assert_eq!(tried["turns"], 1);
    server
        .step(&id, json!({"power": 3}))
        .has(json!({"turn": 3, "state": tried["state"], "exact": tried["exact"]}));

    simulate(json!({"session_id": id, "scenario": "cave-3"})).problem(
        422,
        "invalid_request",
        "not both",
    );
    simulate(json!({"session_id": "gone"})).problem(404, "session_not_found", "");
    server
        .step(&id, json!({"commands": vec![json!({"power": 0}); 500]}))
        .ok();
    simulate(json!({"session_id": id})).problem(409, "flight_over", "");
}
