//! `?format=svg`

use reqwest::Method;
use serde_json::json;

use crate::client::{Answer, Server, send};

/// Checks that the answer is a well-formed drawing that has each of `words`.
#[track_caller]
fn drawing(answer: Answer, words: &[&str]) -> String {
    assert_eq!(answer.status, 200, "{}", answer.text);
    assert_eq!(answer.header("content-type"), "image/svg+xml");
    assert!(answer.headers.contains_key("server-timing"));
    let document = roxmltree::Document::parse(&answer.text).unwrap();
    let root = document.root_element();
    assert!(root.has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    for word in words {
        assert!(answer.text.contains(word), "no {word:?} in {}", answer.text);
    }
    answer.text
}

#[test]
fn accepting_only_drawings_asks_for_one() {
    let server = Server::start(&[]);
    let ask = |method, path: &str, accepted: &str| {
        let request = server.request(method, path).header("accept", accepted);
        send(request.body("..."))
    };
    for accepted in ["image/svg+xml", "Image/SVG+XML; q=0.9"] {
        let route = ask(Method::POST, "/maze/path", accepted);
        assert!(
            route
                .headers
                .get_all("vary")
                .iter()
                .any(|on| on == "accept")
        );
        drawing(route, &["Reachable in 2 steps"]);
        drawing(ask(Method::GET, "/lander/scenarios/cave-7", accepted), &[]);
    }
    for (path, accepted) in [
        ("/maze/path", "*/*"),
        ("/maze/path", "image/svg+xml, application/json"),
        ("/maze/path?format=json", "image/svg+xml"),
        ("/maze/reachable", "image/svg+xml"),
    ] {
        ask(Method::POST, path, accepted).has(json!({"reachable": true}));
    }
}

#[test]
fn a_flow_is_drawn_as_arrows_towards_the_source() {
    let server = Server::start(&[]);
    let (westward, northward) = ("M1.75 0.5L1.25 0.5", "M0.5 1.75L0.5 1.25");
    let flow = server.post_raw("/maze/distances?format=svg&include=flow", "S.\n.#");
    drawing(flow, &[westward, northward]);
    let costs = drawing(server.post_raw("/maze/distances?format=svg", "S.\n.#"), &[]);
    assert!(!costs.contains(westward));
}

#[test]
fn grids_are_drawn_with_their_answers() {
    let server = Server::start(&[]);
    drawing(
        server.post_raw("/maze/path?format=svg", "...\nWW.\n"),
        &[
            "Reachable in 3 steps",
            "M0 1h2v1h-2z",
            "M0.5 0.5L2.5 0.5L2.5 1.5",
        ],
    );
    drawing(
        server.post_raw("/maze/path?format=svg&allow_partial=true", "..W."),
        &["No route", "1 step away"],
    );
    drawing(
        server.post_raw("/maze/climb?format=svg", "15\n23"),
        &["A climb of 2", "height 5"],
    );
    let words = [
        "1 of 3 gold pieces",
        "watched",
        "walk",
        "collected",
        "guarded",
        "walled off",
    ];
    drawing(
        server.post_raw("/roguelike/gold?format=svg", "@.$..#$\n....g##\n.....$#\n"),
        &words,
    );
    server
        .post_raw("/maze/path?format=json", "..")
        .has(json!({"steps": 1}));
}

#[test]
fn a_million_cells_are_drawn_in_runs() {
    let grid = format!("{}\n{}.\n", ".".repeat(1000), "#".repeat(999)).repeat(500);
    assert!(
        drawing(
            Server::start(&[]).post_raw("/maze/path?format=svg", grid),
            &["Reachable"]
        )
        .len()
            < 20_000
    );
}

#[test]
fn a_users_symbols_never_reach_a_drawing() {
    let server = Server::start(&[]);
    let draw = |path, body| drawing(server.post(path, body), &["wall"]);

    let markup = json!({"grid": ["<b>&\"", "....."], "legend": {"wall": "<>&\"", "floor": "b"}});
    let plain = json!({"grid": ["#.###", "....."]});
    let path = "/maze/path?format=svg&start=0,1";
    assert_eq!(draw(path, markup), draw(path, plain));

    let legend = json!({"rogue": "<", "gold": ">", "monster": "&", "wall": "'"});
    let markup = json!({"grid": ["<.>'&"], "legend": legend});
    let plain = json!({"grid": ["@.$#g"]});
    let path = "/roguelike/gold?format=svg";
    assert_eq!(draw(path, markup), draw(path, plain));
}

#[test]
fn flights_are_drawn_with_their_outcome() {
    let server = Server::start(&[]);
    drawing(
        server.post("/lander/plan?format=svg", json!({"pilot": "descent"})),
        &["Landed at turn 64 with 302 litres", "pad", "power 4"],
    );
    let id = server.create(json!({}));
    let path = format!("/lander/sessions/{id}?format=svg");
    drawing(server.get(&path), &["Flying at turn 0"]);
    server
        .step(&id, json!({"commands": vec![json!({"power": 0}); 50]}))
        .ok();
    drawing(
        server.get(&path),
        &["Crashed at turn 36: too fast vertically"],
    );
}

#[test]
fn a_field_shows_the_terrain_under_its_costs() {
    let request = json!({"grid": ["S~."], "legend": {"costs": [{"symbols": "~", "cost": 4}]}});
    let drawing = Server::start(&[])
        .post("/maze/distances?format=svg", request)
        .text;
    assert!(
        ["cost 4", "total 5", "stroke-dasharray"]
            .iter()
            .all(|part| drawing.contains(part)),
        "{drawing}"
    );
}

#[test]
fn a_flight_is_drawn_at_the_width_that_is_asked_for() {
    let server = Server::start(&[]);
    let id = server.create(json!({}));
    let width = |query| {
        let drawing = server
            .get(&format!("/lander/sessions/{id}?format=svg{query}"))
            .text;
        let document = roxmltree::Document::parse(&drawing).unwrap();
        document
            .root_element()
            .attribute("width")
            .unwrap()
            .parse::<i32>()
            .unwrap()
    };
    assert!((559..=561).contains(&(width("") - width("&width=340"))));
}

#[test]
fn a_route_along_a_row_of_hexagons_zigzags_through_their_centres() {
    let body = json!({"grid": ["S.E"], "moves": "hex_odd_q"});
    let drawing = Server::start(&[]).post("/maze/path?format=svg", body).text;
    assert!(
        drawing.contains("M0.577 0.5L1.443 1L2.309 0.5"),
        "{drawing}"
    );
}
