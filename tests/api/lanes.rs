//! Which work goes to which lane.

use serde_json::{Value, json};

use crate::client::{Server, cell, endless_queries};
use crate::process::eventually;

/// A server whose one heavy worker is busy for good, so that whatever joins its queue stays there.
struct Blocked {
    server: Server,
    _blocker: std::net::TcpStream,
}

impl Blocked {
    fn start() -> Self {
        let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
        let blocker = server.start_posting("/maze/paths", &endless_queries());
        server.await_metric(r#"wayfare_running_jobs{lane="heavy"}"#, |jobs| jobs == 1.0);
        Self {
            server,
            _blocker: blocker,
        }
    }

    /// Sends a request, and sees whether it is answered or joins the heavy queue.
    fn is_heavy(&self, method: &str, path: &str, body: &str) -> bool {
        const WAITING: &str = r#"wayfare_queue_depth{lane="heavy"}"#;
        self.server.await_metric(WAITING, |jobs| jobs == 0.0);
        let length = body.len();
        let head = format!("{method} {path} HTTP/1.1\r\nhost: test\r\ncontent-length: {length}");
        let stream = self.server.connect(format!("{head}\r\n\r\n{body}"));
        stream.set_nonblocking(true).unwrap();
        eventually(|| {
            let mut status_line = [0; 10];
            if stream.peek(&mut status_line).is_ok() {
                assert_eq!(&status_line, b"HTTP/1.1 2", "{path}");
                return Some(false);
            }
            (self.server.metric(WAITING) == Some(1.0)).then_some(true)
        })
    }
}

fn square(side: usize, symbol: &str) -> String {
    (symbol.repeat(side) + "\n").repeat(side)
}

fn dungeon(side: usize) -> String {
    square(side, "$").replacen('$', "@", 1)
}

fn batch(side: usize, queries: usize) -> String {
    let query = json!({"start": cell(0, 0), "goal": cell(side - 1, side - 1)});
    json!({"grid": square(side, "."), "queries": vec![query; queries]}).to_string()
}

#[test]
fn grid_work_is_heavy_only_when_it_is_large() {
    let blocked = Blocked::start();
    for (path, body, is_heavy) in [
        ("/maze/reachable", square(100, "."), false),
        ("/maze/reachable", square(3000, "."), true),
        ("/maze/path", square(100, "."), false),
        ("/maze/path", square(1000, "."), true),
        ("/maze/paths", batch(50, 10), false),
        ("/maze/paths", batch(50, 2000), true),
        ("/maze/climb", square(100, "1"), false),
        ("/maze/climb", square(500, "1"), true),
        ("/roguelike/gold", dungeon(100), false),
        ("/roguelike/gold?path_format=corners", dungeon(500), true),
    ] {
        let size = body.len();
        let found = blocked.is_heavy("POST", path, &body);
        assert_eq!(found, is_heavy, "{path} with {size} bytes");
    }
}

#[test]
fn lander_work_is_heavy_only_when_it_searches() {
    let blocked = Blocked::start();
    let id = blocked.server.create(json!({}));
    let step = |mut fields: Value| {
        fields["session_id"] = json!(id);
        fields
    };
    for (path, body, is_heavy) in [
        ("/lander/sessions", json!({}), false),
        ("/lander/step", step(json!({"power": 4})), false),
        ("/lander/step", step(json!({"pilot": "descent"})), false),
        ("/lander/step", step(json!({"pilot": "planner"})), true),
        ("/lander/plan", json!({"pilot": "descent"}), false),
        ("/lander/plan", json!({"effort": "quick"}), true),
        (
            "/lander/simulate",
            json!({"flights": [{"commands": []}]}),
            false,
        ),
    ] {
        let found = blocked.is_heavy("POST", path, &body.to_string());
        assert_eq!(found, is_heavy, "{path} with {body}");
    }
}
