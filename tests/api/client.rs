//! A running server, and short ways to call it and check its answers.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use reqwest::Method;
use reqwest::blocking::{Body, Client, RequestBuilder};
use reqwest::header::HeaderMap;
use serde_json::{Value, json};

use crate::process::{Process, WAYFARE, clean_command, eventually};

pub struct Server {
    pub process: Process,
    client: Client,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = clean_command(WAYFARE);
        command.args(flags);
        Self::run(command)
    }

    pub fn run(command: Command) -> Self {
        let client = Client::builder()
            .no_proxy()
            .timeout(Duration::from_secs(120))
            .build()
            .unwrap();
        Self {
            process: Process::start(command),
            client,
        }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client
            .request(method, format!("{}{path}", self.process.url))
    }

    pub fn get(&self, path: &str) -> Answer {
        send(self.request(Method::GET, path))
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        send(self.request(Method::POST, path).json(&body))
    }

    /// Sends the bytes with no Content-Type.
    pub fn post_raw(&self, path: &str, body: impl Into<Body>) -> Answer {
        send(self.request(Method::POST, path).body(body))
    }

    /// Sends the bytes as curl does.
    pub fn post_as_form(&self, path: &str, body: impl Into<Body>) -> Answer {
        send(
            self.request(Method::POST, path)
                .header("content-type", "application/x-www-form-urlencoded")
                .body(body),
        )
    }

    pub fn post_gzip(&self, path: &str, body: impl Into<Body>) -> Answer {
        send(
            self.request(Method::POST, path)
                .header("content-encoding", "gzip")
                .body(body),
        )
    }

    /// Creates a session and returns its id.
    pub fn create(&self, setup: Value) -> String {
        self.post("/lander/sessions", setup).created()
    }

    /// Stores a map and returns its id.
    #[track_caller]
    pub fn store_map(&self, body: Value) -> String {
        let answer = self.post("/maze/maps", body);
        assert_eq!(answer.status, 201, "{}", answer.text);
        let id = answer.json["map_id"].as_str().unwrap();
        assert_eq!(answer.header("location"), format!("/maze/maps/{id}"));
        id.to_owned()
    }

    pub fn put_map(&self, name: &str, body: Value) -> Answer {
        send(
            self.request(Method::PUT, &format!("/maze/maps/{name}"))
                .json(&body),
        )
    }

    pub fn patch_map(&self, name: &str, body: Value) -> Answer {
        send(
            self.request(Method::PATCH, &format!("/maze/maps/{name}"))
                .json(&body),
        )
    }

    pub fn delete_map(&self, id: &str) -> Answer {
        send(self.request(Method::DELETE, &format!("/maze/maps/{id}")))
    }

    pub fn step(&self, id: &str, mut step: Value) -> Answer {
        step["session_id"] = json!(id);
        self.post("/lander/step", step)
    }

    /// The session with its history.
    pub fn session(&self, id: &str) -> Answer {
        self.get(&format!("/lander/sessions/{id}?history=true"))
    }

    pub fn fork(&self, id: &str, body: Value) -> Answer {
        self.post(&format!("/lander/sessions/{id}/fork"), body)
    }

    pub fn delete(&self, id: &str) -> Answer {
        send(self.request(Method::DELETE, &format!("/lander/sessions/{id}")))
    }

    /// The value of the metric whose line starts with `series`. The gauges of the store and of the
    /// workers can lag behind a request, so use `await_metric` for those.
    pub fn metric(&self, series: &str) -> Option<f64> {
        self.get("/metrics")
            .text
            .lines()
            .find_map(|line| line.strip_prefix(series)?.trim().parse().ok())
    }

    #[track_caller]
    pub fn await_metric(&self, series: &str, wanted: impl Fn(f64) -> bool) {
        eventually(|| self.metric(series).filter(|&value| wanted(value)));
    }

    /// The whole lines of the log, once they have `text`.
    #[track_caller]
    pub fn await_log(&self, text: &str) -> String {
        eventually(|| {
            Some(self.process.log()).filter(|log| log.contains(text) && log.ends_with('\n'))
        })
    }

    /// Sends a whole request, and leaves its answer unread.
    pub fn start_posting(&self, path: &str, body: &str) -> TcpStream {
        self.connect(post_head(path, body.len()) + body)
    }

    /// Opens a plain connection and writes `bytes`, for what a well-behaved client would not do.
    pub fn connect(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut stream =
            TcpStream::connect(self.process.url.trim_start_matches("http://")).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream.write_all(bytes.as_ref()).unwrap();
        stream
    }
}

pub fn post_head(path: &str, length: usize) -> String {
    format!("POST {path} HTTP/1.1\r\nhost: test\r\ncontent-length: {length}\r\n\r\n")
}

pub fn read_until_closed(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn cell(row: usize, col: usize) -> Value {
    json!({"row": row, "col": col})
}

pub fn wall(row: usize, col: usize) -> Value {
    json!({"row": row, "col": col, "tile": "wall"})
}

/// A start from which full power climbs for over a hundred turns.
pub fn long_flight() -> Value {
    json!({"scenario": "episode-1", "state": {"y": 500, "fuel": 10_000, "power": 4}})
}

/// A start from which `hover` keeps the craft flying for 2,000 turns.
pub fn hovering_flight() -> Value {
    json!({"scenario": "episode-1", "state": {"y": 1500, "fuel": 10_000, "power": 4}})
}

/// The command for this turn. Powers 3 and 4 are mixed to match gravity, 3.711.
pub fn hover(turn: usize) -> Value {
    let extra_litres = |turns: usize| (turns * 711 + 500) / 1000;
    json!({"power": 3 + extra_litres(turn + 1) - extra_litres(turn)})
}

/// 20,000 queries that each wind through four million cells: far more than a minute of work.
pub fn endless_queries() -> String {
    let floor = ".".repeat(20);
    let walls = "#".repeat(19);
    let grid = format!("{floor}\n{walls}.\n{floor}\n.{walls}\n").repeat(50_000);
    let query = json!({"start": cell(0, 0), "goal": cell(199_999, 0)});
    json!({"grid": grid, "queries": vec![query; 20_000]}).to_string()
}

pub fn send(request: RequestBuilder) -> Answer {
    let response = request.send().unwrap();
    let status = response.status().as_u16();
    let headers = response.headers().clone();
    let text = response.text().unwrap();
    assert!(headers.contains_key("x-request-id"));
    Answer {
        status,
        headers,
        json: serde_json::from_str(&text).unwrap_or_default(),
        text,
        is_expected_problem: false,
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub json: Value,
    is_expected_problem: bool,
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        self.json
    }

    #[track_caller]
    pub fn created(self) -> String {
        assert_eq!(self.status, 201, "{}", self.text);
        let id = self.json["session_id"].as_str().unwrap();
        assert_eq!(self.header("location"), format!("/lander/sessions/{id}"));
        id.to_owned()
    }

    /// Checks the listed fields. `null` stands for a field that is absent. An error passes only if
    /// they have its `status`, or `problem` has checked it.
    #[track_caller]
    pub fn has(mut self, fields: Value) -> Self {
        self.is_expected_problem |= fields["status"] == self.status;
        assert!(
            self.status < 300 || self.is_expected_problem,
            "{:.600}",
            self.text
        );
        for (name, expected) in fields.as_object().unwrap() {
            let expected = Some(expected).filter(|value| !value.is_null());
            assert_eq!(
                self.json.get(name),
                expected,
                "`{name}` in {:.600}",
                self.text
            );
        }
        self
    }

    /// Checks that it is a whole problem whose detail mentions `cause`.
    #[track_caller]
    pub fn problem(self, status: u16, code: &str, cause: &str) -> Self {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{:.600}",
            self.text
        );
        assert!(
            self.json["title"].is_string() && self.text.len() < 1000,
            "{:.600}",
            self.text
        );
        assert!(
            self.json["detail"].as_str().unwrap().contains(cause),
            "{}",
            self.text
        );
        let waiting_can_help = match code {
            "timeout" => false,
            "too_many_maps" => self.text.contains("wait for them to expire"),
            _ => status == 503,
        };
        assert_eq!(self.headers.contains_key("retry-after"), waiting_can_help);
        self.has(json!({"status": status, "code": code}))
    }

    /// Checks that a grid was refused for this `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) -> Self {
        self.problem(422, "invalid_grid", "")
            .has(json!({"cause": cause}))
    }

    /// That of a named map, in a success.
    #[track_caller]
    pub fn version(self) -> u64 {
        self.has(json!({})).json["version"].as_u64().unwrap()
    }

    pub fn note_codes(&self) -> Vec<&str> {
        self.json["notes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|note| note["code"].as_str().unwrap())
            .collect()
    }
}
