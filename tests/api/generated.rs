//! Generated maps, and what learners ask of the simulator.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::client::Server;

/// These are promises. If this fails, mend the generator and not the test.
#[test]
fn a_name_means_the_same_map_for_good() {
    let server = Server::start(&[]);
    let map = |name: &str| server.get(&format!("/lander/scenarios/{name}")).ok();
    let pinned: Vec<Value> =
        serde_json::from_str(include_str!("cases/generated-maps.json")).unwrap();
    assert_eq!(pinned.len(), 4);
    for expected in pinned {
        assert_eq!(map(expected["name"].as_str().unwrap()), expected);
    }
    let mut digest = Sha256::new();
    for name in (0..200).flat_map(|number| [format!("hills-{number}"), format!("cave-{number}")]) {
        let map = map(&name);
        digest.update(json!([map["surface"], map["state"]]).to_string());
    }
    assert_eq!(
        digest.finalize()[..8],
        [252, 254, 53, 162, 29, 213, 222, 87]
    );
}

#[test]
fn a_scenario_is_read_with_its_pads_or_drawn() {
    let server = Server::start(&[]);
    server
        .get("/lander/scenarios/episode-1")
        .has(json!({"pads": [{"left": 1500, "right": 3000, "y": 100}]}));
    roxmltree::Document::parse(&server.get("/lander/scenarios/cave-1?format=svg").text).unwrap();
    for name in ["hills-4294967296", "hills-07", "hills--1", "dunes-1", "%ff"] {
        server
            .get(&format!("/lander/scenarios/{name}"))
            .problem(404, "not_found", "hills-N");
    }
    assert_eq!(
        server.get("/lander/scenarios").ok()["scenarios"]
            .as_array()
            .unwrap()
            .len(),
        8
    );
}

#[test]
fn the_planner_lands_generated_maps_and_falling_seldom_does() {
    let server = Server::start(&[]);
    let lands = |kind, number, pilot| {
        let plan =
            json!({"scenario": format!("{kind}-{number}"), "pilot": pilot, "effort": "quick"});
        server.post("/lander/plan", plan).ok()["status"] == "landed"
    };
    for kind in ["hills", "cave"] {
        assert!(
            (0..3).all(|number| lands(kind, number, "planner")),
            "{kind}"
        );
        assert!(
            (0..300)
                .filter(|&number| lands(kind, number, "descent"))
                .count()
                < 30,
            "{kind}"
        );
    }
}

#[test]
fn the_planner_lands_through_a_tunnel_that_no_sketch_fits() {
    let surface = [
        [0, 2000],
        [3000, 1200],
        [3020, 460],
        [2200, 700],
        [1400, 470],
        [1000, 480],
        [990, 400],
        [1400, 400],
        [2200, 630],
        [3100, 380],
        [6999, 450],
    ];
    let setup = json!({"surface": surface, "state": {"x": 5000, "y": 1500, "fuel": 3000}});
    let server = Server::start(&["--timeout-secs", "600"]);
    server
        .post("/lander/plan", setup)
        .has(json!({"status": "landed"}));
}

#[test]
fn flights_start_from_the_set_up_beside_them() {
    let server = Server::start(&[]);
    let commands = json!([{"power": 4}, {"power": 4}]);
    let together = json!({"scenario": "hills-3", "state": {"fuel": 70}, "history": true, "flights": [
        {"commands": commands},
        {"state": {"y": 2900}, "commands": commands},
        {"scenario": "episode-1", "commands": commands},
    ]});
    let apart = json!({"flights": [
        {"scenario": "hills-3", "state": {"fuel": 70}, "commands": commands},
        {"scenario": "hills-3", "state": {"fuel": 70, "y": 2900}, "commands": commands},
        {"commands": commands},
    ]});
    let mut answer = server.post("/lander/simulate", together).ok();
    for result in answer["results"].as_array_mut().unwrap() {
        let frames = result.as_object_mut().unwrap().remove("frames").unwrap();
        assert_eq!(
            (&frames[0]["turn"], &frames[2]["state"]),
            (&json!(0), &result["state"])
        );
    }
    assert_eq!(answer, server.post("/lander/simulate", apart).ok());
}

#[test]
fn any_moment_of_a_flight_is_a_set_up_and_a_pad_is_met_only_from_above() {
    let server = Server::start(&[]);
    let fly = |flight: Value| server.post("/lander/simulate", json!({"flights": [flight]}));
    let ledge = json!([[3000, 1000], [4000, 1000]]);
    for (state, command) in [
        (
            json!({"x": 10, "y": 2000, "h_speed": 500, "rotate": -90, "power": 4, "fuel": 99}),
            json!({"rotate": -90, "power": 4}),
        ),
        (
            json!({"x": 2990, "y": 990, "h_speed": 15, "v_speed": 6, "power": 4, "fuel": 99}),
            json!({"power": 4}),
        ),
    ] {
        let whole =
            fly(json!({"surface": ledge, "state": state, "commands": [command, command]})).ok();
        let half = fly(json!({"surface": ledge, "state": state, "commands": [command]})).ok();
        let half = &half["results"][0];
        let resumed = json!({"surface": ledge, "state": half["state"], "exact": half["exact"], "commands": [command]});
        let resumed = fly(resumed).ok();
        assert_eq!(resumed["results"][0]["exact"], whole["results"][0]["exact"]);
        let reasons = if state["y"] == 990 {
            json!(["not_flat"])
        } else {
            json!([])
        };
        assert_eq!(resumed["results"][0]["reasons"], reasons);
    }

    let crashed = fly(json!({"commands": vec![json!({"power": 0}); 99]})).ok();
    let crashed = &crashed["results"][0];
    fly(json!({"state": crashed["state"], "exact": crashed["exact"], "commands": []})).problem(
        422,
        "invalid_scenario",
        "may have ended",
    );
}

#[test]
fn a_plan_takes_the_games_numbers_between_any_white_space() {
    let server = Server::start(&[]);
    let plan = |text: &'static str| server.post_raw("/lander/plan?pilot=descent", text);
    let lined = plan("2\n0 100\n6999 100\n2500 2500 0 0 500 0 0").ok();
    assert_eq!(plan("2 0 100\t6999 100 2500\n2500 0 0 500 0 0").ok(), lined);
    plan("2 0 100 6999 100 2500 2500").problem(422, "invalid_scenario", "state line");
    plan("4 0 100 3000 900 3000 100 0 900 5000 2000 0 0 500 0 0").problem(
        422,
        "invalid_scenario",
        "crosses itself",
    );
}

/// Only a flight that cuts its engine just before the pad is thrifty enough.
#[test]
fn the_planner_lands_a_long_climb_with_five_litres_to_spare() {
    let surface = [
        [0, 100],
        [3000, 150],
        [4000, 2700],
        [5000, 2700],
        [6999, 200],
    ];
    let state = json!({"x": 759, "y": 381, "h_speed": -9, "fuel": 608});
    Server::start(&["--timeout-secs", "600"])
        .post("/lander/plan", json!({"surface": surface, "state": state}))
        .has(json!({"status": "landed"}));
}
