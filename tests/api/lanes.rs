//! Which work goes to which lane.

use std::net::TcpStream;

use serde_json::{Value, json};

use crate::client::{Server, cell, endless_queries, gzip, hover, hovering_flight};
use crate::maps::swamp;
use crate::process::eventually;
use crate::random_orders::merged;

/// A server whose heavy worker is busy for good, so that whatever joins its queue stays there.
struct Blocked {
    server: Server,
    _blocker: TcpStream,
}

impl Blocked {
    fn start() -> Self {
        let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
        Self::block(server)
    }

    fn block(server: Server) -> Self {
        let blocker = occupy_heavy_worker(&server, "/maze/paths", &endless_queries());
        Self {
            server,
            _blocker: blocker,
        }
    }

    /// Sends a request, and sees whether it is answered or joins the heavy queue.
    fn is_heavy(&self, method: &str, path: &str, body: &str) -> bool {
        self.server
            .await_metric(&waiting("heavy"), |jobs| jobs == 0.0);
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
            (self.server.metric(&waiting("heavy")) == Some(1.0)).then_some(true)
        })
    }
}

/// Sends a request of minutes' work, and returns once the server's one heavy worker is solving it.
pub fn occupy_heavy_worker(server: &Server, path: &str, body: &str) -> TcpStream {
    let blocker = server.start_posting(path, body);
    // Its parsing and loading are heavy too, and other work may slip in between them.
    eventually(|| {
        let queued = server.start_posting("/maze/climb", &square(300, "1"));
        queued
            .set_read_timeout(Some(std::time::Duration::from_secs(1)))
            .unwrap();
        let is_stuck = queued.peek(&mut [0]).is_err();
        (is_stuck && server.metric(&waiting("heavy")) == Some(1.0)).then_some(())
    });
    server.await_metric(&waiting("heavy"), |jobs| jobs == 0.0);
    blocker
}

fn waiting(lane: &str) -> String {
    format!(r#"wayfare_queue_depth{{lane="{lane}"}}"#)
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
        ("/maze/reachable", square(1024, "."), false),
        ("/maze/reachable", square(3000, "."), true),
        ("/maze/path", square(100, "."), false),
        ("/maze/path", square(1000, "."), true),
        ("/maze/paths", batch(50, 10), false),
        ("/maze/paths", batch(50, 2000), true),
        ("/maze/climb", square(100, "1"), false),
        ("/maze/climb", square(500, "1"), true),
        ("/maze/path?format=svg", square(20, "."), false),
        ("/maze/path?format=svg", square(300, "."), true),
        ("/roguelike/gold", dungeon(1000), false),
        ("/roguelike/gold?path_format=corners", dungeon(3), false),
        ("/roguelike/gold?path_format=corners", dungeon(200), true),
    ] {
        let size = body.len();
        let found = blocked.is_heavy("POST", path, &body);
        assert_eq!(found, is_heavy, "{path} with {size} bytes");
    }
}

#[test]
fn gzip_is_heavy_only_when_there_is_much_of_it() {
    let server = Blocked::start();
    let small = gzip(square(1000, ".").as_bytes());
    server.server.post_gzip("/maze/reachable", small).ok();

    let large = gzip(square(3000, ".").as_bytes());
    let head = "POST /maze/reachable HTTP/1.1\r\ncontent-encoding: gzip\r\ncontent-length";
    let head = format!("{head}: {}\r\n\r\n", large.len());
    let _stream = server.server.connect([head.into_bytes(), large].concat());
    server
        .server
        .await_metric(&waiting("heavy"), |jobs| jobs == 1.0);
}

#[test]
fn lander_work_is_heavy_only_when_it_is_long() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let hovering: Vec<Value> = (0..2000).map(hover).collect();
    let short = server.create(hovering_flight());
    let long = server.create(hovering_flight());
    server
        .step(&long, json!({"commands": hovering}))
        .has(json!({"turn": 2000}));
    let blocked = Blocked::block(server);

    let surface: Vec<_> = (0..1000).map(|x| [x * 7, 100]).collect();
    let start = json!({"x": 50, "y": 900, "fuel": 0});
    let big_flight = json!({"surface": surface, "state": start, "commands": []});
    for (path, body, is_heavy) in [
        ("/lander/sessions", json!({}), false),
        (
            "/lander/step",
            json!({"session_id": long, "power": 4}),
            false,
        ),
        (
            "/lander/step",
            json!({"session_id": short, "pilot": "descent"}),
            false,
        ),
        (
            "/lander/step",
            json!({"session_id": short, "commands": hovering}),
            true,
        ),
        ("/lander/plan", json!({"pilot": "descent"}), false),
        ("/lander/plan", json!({"effort": "quick"}), false),
        (
            "/lander/simulate",
            json!({"flights": [{"commands": []}]}),
            false,
        ),
        (
            "/lander/simulate",
            json!({"flights": vec![big_flight; 5]}),
            true,
        ),
    ] {
        let found = blocked.is_heavy("POST", path, &body.to_string());
        assert_eq!(found, is_heavy, "{path} with {:.200}", body.to_string());
    }
    for (id, query, is_heavy) in [
        (&short, "?history=true", false),
        (&long, "", false),
        (&long, "?history=true", true),
        (&long, "?format=svg", true),
    ] {
        let found = blocked.is_heavy("GET", &format!("/lander/sessions/{id}{query}"), "");
        assert_eq!(found, is_heavy, "{query}");
    }
}

#[test]
fn idle_workers_help_with_a_batch_or_a_table_and_give_way_to_other_requests() {
    const RUNNING: &str = r#"wayfare_running_jobs{lane="heavy"}"#;
    let server = Server::start(&["--workers", "3", "--timeout-secs", "600"]);
    let id = server.store_map(swamp(1000));
    let cells: Vec<_> = (0..1000).map(|at| cell(at, at * 7 % 1000)).collect();
    let table = json!({"map_id": id, "sources": cells}).to_string();
    for (path, body) in [("/maze/table", table), ("/maze/paths", endless_queries())] {
        let large = server.start_posting(path, &body);
        server.await_metric(RUNNING, |jobs| jobs == 3.0);
        server
            .post_raw("/maze/climb", square(500, "1"))
            .has(json!({"cost": 0}));
        server.await_metric(RUNNING, |jobs| jobs == 3.0);
        drop(large);
        server.await_metric(RUNNING, |jobs| jobs == 0.0);
    }
}

#[test]
fn shared_work_gives_the_answer_of_one_worker() {
    let servers = ["1", "4"].map(|workers| Server::start(&["--workers", workers]));
    let cells: Vec<_> = (0..150).map(|at| cell(at, at * 37 % 150)).collect();
    let queries: Vec<_> = cells
        .windows(2)
        .map(|ends| json!({"start": ends[0], "goal": ends[1]}))
        .collect();
    for (path, mut body) in [
        (
            "/maze/table",
            json!({"sources": cells[..30], "targets": cells}),
        ),
        (
            "/maze/table",
            json!({"sources": cells, "targets": cells[..30]}),
        ),
        ("/maze/table", json!({"sources": cells, "nearest": 60})),
        ("/maze/paths", json!({"queries": queries})),
    ] {
        body = merged(body, &swamp(150));
        body["edits"] = json!([{"row": 70, "col": 0, "cols": 140, "tile": "wall"}]);
        let [alone, shared] = servers
            .each_ref()
            .map(|server| server.post(path, body.clone()).ok());
        assert_eq!(alone, shared, "{path}");
    }
}

#[test]
fn searches_have_a_lane_of_their_own() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let plans = [(); 3].map(|()| server.start_posting("/lander/plan", r#"{"effort": "thorough"}"#));
    server.await_metric(&waiting("plan"), |jobs| jobs == 2.0);
    let step = json!({"session_id": server.create(json!({})), "pilot": "planner"});
    let _step = server.start_posting("/lander/step", &step.to_string());
    server.await_metric(&waiting("plan"), |jobs| jobs == 3.0);

    server
        .post_raw("/maze/path", square(1024, "."))
        .has(json!({"steps": 2046}));
    assert!(server.metric(&waiting("plan")) >= Some(2.0));
    drop(plans);
}

#[test]
fn a_query_on_a_stored_map_is_heavy_only_if_it_turns_out_long() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let legend = json!({"costs": [{"symbols": "~", "cost": 3}]});
    // Some plain rows keep a search from knowing that every step costs 3, and from jumping.
    let grids = ["~", "."].map(|floor| square(3000, floor).replacen('~', ".", 200 * 3000));
    let maps = grids.map(|grid| server.store_map(json!({"grid": grid, "legend": legend})));
    let blocked = Blocked::block(server);

    let doors: Vec<_> = (0..300)
        .map(|col| json!({"row": 1010, "col": 2 * col + 800, "tile": "wall"}))
        .collect();
    let start = cell(1000, 1000);
    let near = cell(1040, 1020);
    for id in &maps {
        for (route, mut body) in [
            ("/maze/path", json!({"start": start, "goal": near})),
            (
                "/maze/path",
                json!({"start": start, "goal": near, "edits": doors, "moves": "octile"}),
            ),
            (
                "/maze/path",
                json!({"start": start, "goals": [near, cell(0, 0)]}),
            ),
            (
                "/maze/reachable",
                json!({"start": start, "goal": near, "edits": doors}),
            ),
            (
                "/maze/paths",
                json!({"queries": [{"start": start, "goal": near}]}),
            ),
            ("/maze/distances", json!({"start": start, "max_cost": 40})),
            (
                "/maze/distances",
                json!({"sources": [start, near], "max_cost": 20}),
            ),
        ] {
            body["map_id"] = json!(id);
            assert!(
                !blocked.is_heavy("POST", route, &body.to_string()),
                "{route} {:.300}",
                body.to_string()
            );
        }
    }
    assert!(blocked.is_heavy(
        "POST",
        "/maze/path",
        &json!({"map_id": maps[0]}).to_string()
    ));
}

#[test]
fn a_search_that_outgrows_the_quick_lane_is_answered_from_the_heavy_one() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let mut maze = swamp(700);
    maze["edits"] = json!([{"row": 350, "col": 0, "cols": 699, "tile": "wall"}]);
    let across =
        json!({"map_id": server.store_map(maze), "start": cell(349, 0), "goal": cell(351, 0)});
    let blocker = occupy_heavy_worker(&server, "/maze/paths", &endless_queries());
    std::thread::scope(|threads| {
        let route = threads.spawn(|| server.post("/maze/path", across));
        server.await_metric(&waiting("heavy"), |jobs| jobs == 1.0);
        drop(blocker);
        route.join().unwrap().has(json!({"cost": 2800}));
    });
}

#[test]
fn a_whole_field_and_many_edits_go_to_the_heavy_lane_by_their_size() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    // Its start is shut in, so no search could run out of work.
    let id = server.store_map(json!({"grid": square(1000, "#").replacen('#', ".", 1)}));
    let blocked = Blocked::block(server);
    let edits = vec![json!({"row": 0, "col": 1, "rows": 999, "cols": 999, "tile": "wall"}); 5];
    for (path, body, is_heavy) in [
        ("/maze/distances", json!({"map_id": id}), true),
        (
            "/maze/distances",
            json!({"map_id": id, "max_cost": 5000}),
            false,
        ),
        (
            "/maze/reachable",
            json!({"map_id": id, "edits": edits}),
            true,
        ),
        (
            "/maze/reachable",
            json!({"grid": square(1000, "."), "edits": edits}),
            true,
        ),
    ] {
        assert_eq!(
            blocked.is_heavy("POST", path, &body.to_string()),
            is_heavy,
            "{path}"
        );
    }
}

#[test]
fn reading_and_setting_up_count_towards_the_quick_lanes_limit() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let id = server.store_map(json!({"grid": square(3000, ".")}));
    let blocked = Blocked::block(server);

    let sources: Vec<_> = (0..10_000).map(|at| cell(at / 4, at % 4 * 900)).collect();
    let field = json!({"map_id": id, "sources": sources, "max_cost": 0, "include": "none"});
    let query = json!({"start": cell(0, 0), "goals": [cell(0, 0), cell(2999, 2999)]});
    let batch = json!({"map_id": id, "queries": vec![query; 2000]});
    for (path, body) in [
        ("/maze/distances", field.to_string()),
        ("/maze/paths", batch.to_string()),
        ("/maze/reachable", square(500, ". ")),
        ("/roguelike/gold", "@".to_owned() + &"\n.".repeat(200_000)),
    ] {
        assert!(blocked.is_heavy("POST", path, &body), "{path}");
    }
}

#[test]
fn only_the_first_edit_of_a_large_stored_map_pays_for_a_copy() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let legend = json!({"costs": [{"symbols": "~", "cost": 3}]});
    let maps =
        [(); 2].map(|()| server.store_map(json!({"grid": square(5000, "~"), "legend": legend})));
    let route = |id: &String, col| {
        let edits = json!([{"row": 0, "col": col, "tile": "wall"}]);
        json!({"map_id": id, "edits": edits, "goal": cell(0, 9)})
    };
    server
        .post("/maze/path", route(&maps[0], 1))
        .has(json!({"cost": 33}));

    let blocked = Blocked::block(server);
    let is_heavy = |id| blocked.is_heavy("POST", "/maze/path", &route(id, 2).to_string());
    assert_eq!((is_heavy(&maps[0]), is_heavy(&maps[1])), (false, true));
}
