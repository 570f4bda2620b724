//! Requests a second under wrk, beside a bare axum JSON echo. Needs `wrk` on the PATH.
//!
//! `cargo bench --bench throughput`. With `BASELINE` set to another build's binary, it times that one
//! too, in turns.

#[path = "../tests/api/process.rs"]
mod process;

use std::process::Command;

use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use self::process::{Process, WAYFARE, clean_command};

const ROUNDS: usize = 7;
/// Enough that no flight ends during a round.
const SESSIONS: usize = 10_000;

/// Posts `bodies` in turn for five seconds, and fails on any error.
fn requests_a_second(url: &str, bodies: &[Value]) -> f64 {
    let bodies: String = bodies
        .iter()
        .map(|body| format!("[==[{body}]==],"))
        .collect();
    let script = tempfile::NamedTempFile::new().unwrap();
    let lua = format!(
        r#"local bodies, requests, sent = {{{bodies}}}, {{}}, 0
        function init()
            for i, body in ipairs(bodies) do requests[i] = wrk.format("POST", nil, {{["Content-Type"] = "application/json"}}, body) end
        end
        function request() sent = sent + 1 return requests[sent % #requests + 1] end"#
    );
    std::fs::write(&script, lua).unwrap();
    let output = Command::new("wrk")
        .args(["-t1", "-c32", "-d5s", "-s"])
        .arg(script.path())
        .arg(url)
        .output()
        .expect("wrk");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        !report.contains("Non-2xx") && !report.contains("Socket errors"),
        "{report}"
    );
    report
        .lines()
        .find_map(|line| line.strip_prefix("Requests/sec:")?.trim().parse().ok())
        .expect("a rate")
}

/// Posts `body` so many times, and returns the answers.
fn create(url: &str, body: &Value, count: usize) -> Vec<Value> {
    let client = reqwest::blocking::Client::builder()
        .no_proxy()
        .build()
        .unwrap();
    let send = |_| client.post(url).json(body).send().unwrap().json().unwrap();
    (0..count).map(send).collect()
}

fn small_dungeon() -> Vec<Value> {
    vec![json!({"grid": ["@#.d#$", "$...##", "e.....", "..$...", "##..$b", ".#..g$"]})]
}

fn steps_of_new_sessions(url: &str) -> Vec<Value> {
    let setup = json!({"scenario": "episode-1", "state": {"y": 1500, "v_speed": -20, "fuel": 10_000, "power": 4}});
    create(&format!("{url}/lander/sessions"), &setup, SESSIONS)
        .into_iter()
        .map(|session| json!({"session_id": session["session_id"], "power": 4}))
        .collect()
}

/// Each crosses 12 rows and 20 columns of a stored map with ditches and pillars.
fn near_routes_on_a_new_map(url: &str) -> Vec<Value> {
    let row = |index| {
        if index % 8 == 4 {
            ".~~~#~~."
        } else {
            "........"
        }
        .repeat(64)
    };
    let grid: Vec<String> = (0..512).map(row).collect();
    let world = json!({"grid": grid, "legend": {"costs": [{"symbols": "~", "cost": 4}]}});
    let map = &create(&format!("{url}/maze/maps"), &world, 1)[0];
    let route = |index: usize| {
        let (row, col) = (index % 60 * 8 + 1, index / 60 * 24 + 1);
        let (start, goal) = (
            json!({"row": row, "col": col}),
            json!({"row": row + 12, "col": col + 20}),
        );
        json!({"map_id": map["map_id"], "start": start, "goal": goal, "moves": "octile", "path_format": "corners"})
    };
    (0..1200).map(route).collect()
}

/// A name, a path, and what makes the bodies for a server at some address.
type Workload = (&'static str, &'static str, fn(&str) -> Vec<Value>);

const WORKLOADS: [Workload; 3] = [
    ("small dungeon", "/roguelike/gold", |_| small_dungeon()),
    ("durable lander step", "/lander/step", steps_of_new_sessions),
    (
        "near route on a stored map",
        "/maze/path",
        near_routes_on_a_new_map,
    ),
];

/// The median rate of each of the `runs`, which take turns.
fn medians(runs: &[Box<dyn Fn() -> f64 + '_>]) -> Vec<f64> {
    let rounds: [Vec<f64>; ROUNDS] =
        std::array::from_fn(|_| runs.iter().map(|run| run()).collect());
    let median = |index: usize| {
        let mut rates = rounds.each_ref().map(|round| round[index]);
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    };
    (0..runs.len()).map(median).collect()
}

fn main() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime
        .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let echo = format!("http://{}/", listener.local_addr().unwrap());
    runtime.spawn(
        axum::serve(
            listener,
            Router::new().route("/", post(async |body: Json<Value>| body)),
        )
        .into_future(),
    );
    let binaries = [Some(WAYFARE.to_owned()), std::env::var("BASELINE").ok()];
    let start = |binary: &String| Process::start(clean_command(binary));
    let servers: Vec<Process> = binaries.iter().flatten().map(start).collect();

    let mut names = vec!["bare axum JSON echo".to_owned()];
    let mut runs: Vec<Box<dyn Fn() -> f64>> =
        vec![Box::new(|| requests_a_second(&echo, &small_dungeon()))];
    for (name, path, bodies) in WORKLOADS {
        for (Process { url, .. }, suffix) in servers.iter().zip(["", ", baseline"]) {
            names.push(format!("{name}{suffix}"));
            runs.push(Box::new(move || {
                requests_a_second(&format!("{url}{path}"), &bodies(url))
            }));
        }
    }
    let rates = medians(&runs);
    println!("| request | a second | share of the echo |\n|---|---|---|");
    for (name, rate) in names.iter().zip(&rates) {
        println!("| {name} | {rate:.0} | {:.2} |", rate / rates[0]);
    }
}
