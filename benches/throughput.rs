//! Requests a second under wrk, beside a bare axum JSON echo. Needs `wrk` on the PATH.
//!
//! `cargo bench --bench throughput`

#[path = "../tests/api/process.rs"]
mod process;

use std::process::Command;

use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use self::process::{Process, WAYFARE, clean_command};

const ROUNDS: usize = 3;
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

fn steps_of_new_sessions(url: &str) -> Vec<Value> {
    let client = reqwest::blocking::Client::builder()
        .no_proxy()
        .build()
        .unwrap();
    let setup = json!({"scenario": "episode-1", "state": {"y": 1500, "v_speed": -20, "fuel": 10_000, "power": 4}});
    let create = |_| {
        client
            .post(format!("{url}/lander/sessions"))
            .json(&setup)
            .send()
            .unwrap()
            .json::<Value>()
            .unwrap()
    };
    (0..SESSIONS)
        .map(create)
        .map(|session| json!({"session_id": session["session_id"], "power": 4}))
        .collect()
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
    let wayfare = Process::start(clean_command(WAYFARE));
    let url = &wayfare.url;

    let dungeon = [json!({"grid": ["@#.d#$", "$...##", "e.....", "..$...", "##..$b", ".#..g$"]})];
    let round = |_| {
        [
            requests_a_second(&echo, &dungeon),
            requests_a_second(&format!("{url}/roguelike/gold"), &dungeon),
            requests_a_second(&format!("{url}/lander/step"), &steps_of_new_sessions(url)),
        ]
    };
    let rounds: [_; ROUNDS] = std::array::from_fn(round);
    let median = |column: usize| {
        let mut rates = rounds.map(|round| round[column]);
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    };
    println!("| request | a second | share of the echo |\n|---|---|---|");
    for (column, name) in [
        "bare axum JSON echo",
        "small dungeon",
        "durable lander step",
    ]
    .into_iter()
    .enumerate()
    {
        println!(
            "| {name} | {:.0} | {:.2} |",
            median(column),
            median(column) / median(0)
        );
    }
}
