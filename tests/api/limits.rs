//! Every limit refuses with its value, and the flag that raises it if one does.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::client::{Server, cell, gzip, post_head, read_until_closed, wall};

const MIB: usize = 1 << 20;

#[test]
fn the_body_limit_holds_however_the_body_comes() {
    let server = Server::start(&["--max-body-mb", "1"]);
    let grid = (".".repeat(1023) + "\n").repeat(1024);
    server.post_raw("/maze/reachable", grid.clone()).ok();
    server
        .post_gzip("/maze/reachable", gzip(grid.as_bytes()))
        .ok();

    let chunked = reqwest::blocking::Body::new(std::io::Cursor::new(grid.clone() + "\n"));
    let bomb = gzip(&vec![b'.'; MIB]).repeat(100);
    for answer in [
        server.post_raw("/maze/reachable", grid + "\n"),
        server.post_raw("/maze/reachable", chunked),
        server.post_gzip("/maze/reachable", bomb),
    ] {
        assert!(
            answer
                .problem(413, "body_too_large", "1 MiB")
                .text
                .contains("--max-body-mb")
        );
    }
    assert!(
        read_until_closed(server.connect(post_head("/maze/path", 1 << 40)))
            .starts_with("HTTP/1.1 413")
    );
}

#[test]
fn the_cell_limit_holds_for_every_shape() {
    let server = Server::start(&["--max-cells", "6"]);
    for rows in [2, 3] {
        let lines = vec!["000"; rows];
        let shapes = [
            json!(lines.join("\n")),
            json!(lines),
            json!(vec![[0; 3]; rows]),
            json!(vec![0; 3 * rows]),
            json!("0,0,0\n".repeat(rows)),
        ];
        for (grid, route) in shapes
            .iter()
            .flat_map(|grid| [(grid, "/maze/path"), (grid, "/maze/climb")])
        {
            let answer = server.post(route, json!({"grid": grid, "cols": 3}));
            match rows {
                2 => answer.has(json!({"steps": 3})),
                _ => answer.problem(
                    422,
                    "limit_exceeded",
                    "limit of 6 cells. Send a smaller one, or raise --max-cells",
                ),
            };
        }
    }
}

#[test]
fn deep_nesting_is_refused_wherever_it_stands() {
    let server = Server::start(&[]);
    let nested = "[".repeat(MIB) + &"]".repeat(MIB);
    server
        .post_raw("/maze/path", format!(r#"{{"grid": {nested}}}"#))
        .problem(422, "invalid_grid", "two lists deep");
    server.post_raw("/lander/step", "[".repeat(MIB)).problem(
        400,
        "malformed_body",
        "not valid JSON",
    );
    let nested = "[".repeat(4000) + &"]".repeat(4000);
    for (path, field, value) in [
        ("/maze/path", "legend", format!(r#"{{"wall": {nested}}}"#)),
        ("/maze/path", "edits", nested.clone()),
        ("/lander/sessions", "surface", nested),
    ] {
        server
            .post_raw(path, format!(r#"{{"{field}": {value}}}"#))
            .problem(422, "invalid_request", field);
    }
}

#[test]
fn costly_grids_are_refused_before_the_memory_is_spent() {
    let server = Server::start(&[]);
    for (route, body, limit) in [
        (
            "/maze/path",
            "#".repeat(100_000) + &"\n#".repeat(100_000),
            "25000000 cells",
        ),
        (
            "/maze/path",
            ".\n".repeat(20_000_000),
            "rows than the limit of 1000000",
        ),
        (
            "/maze/path",
            format!("[{}[0]]", "[0],".repeat(1_000_000)),
            "rows than the limit of 1000000",
        ),
        (
            "/maze/path",
            format!("[{}\".\"]", "\".\",".repeat(2_000_000)),
            "rows than the limit of 1000000",
        ),
        (
            "/maze/path",
            ".".repeat(1_000_001),
            "columns than the limit of 1000000",
        ),
        (
            "/maze/climb",
            "1,".repeat(2_000_000),
            "columns than the limit of 1000000",
        ),
        (
            "/maze/path",
            "type octile\nheight 900000\nwidth 900000\nmap\n.".to_owned(),
            "25000000 cells",
        ),
        (
            "/maze/path",
            format!("type octile\nheight {}\nwidth 1\nmap\n.", "9".repeat(30)),
            "limit of 1000000",
        ),
        (
            "/roguelike/gold?explain=true",
            ("$".repeat(2001) + "\n").repeat(2000).replacen('$', "@", 1),
            "limit of 1000000",
        ),
        (
            "/roguelike/gold?path_format=cells",
            ("$".repeat(1001) + "\n").repeat(1000).replacen('$', "@", 1),
            "limit of 1000000",
        ),
        (
            "/maze/path?format=svg",
            (".".repeat(1001) + "\n").repeat(1000),
            "1000000",
        ),
    ] {
        server
            .post_raw(route, body)
            .problem(422, "limit_exceeded", limit);
    }
    server
        .post_raw("/maze/reachable", ".\n".repeat(1_000_000))
        .has(json!({"reachable": true}));
}

#[test]
fn lists_have_limits() {
    let server = Server::start(&[]);
    let queries = |count| json!({"grid": ".".repeat(51), "queries": vec![json!({"start": cell(0, 0), "goal": cell(0, 50)}); count]});
    assert_eq!(
        server.post("/maze/paths", queries(20_000)).ok()["results"][19_999]["steps"],
        50
    );
    server
        .post("/maze/paths", queries(20_001))
        .problem(422, "limit_exceeded", "20000")
        .has(json!({"field": "queries"}));
    server
        .post("/maze/paths?path_format=cells", queries(20_000))
        .problem(422, "limit_exceeded", "1000000");

    let id = server.create(json!({}));
    let commands = vec![json!({"power": 0}); 10_001];
    server
        .step(&id, json!({"commands": commands}))
        .problem(422, "limit_exceeded", "10000");
    server
        .step(&id, json!({"commands": commands[1..]}))
        .has(json!({"turn": 36}));
    let simulate = |flights| {
        server
            .post("/lander/simulate", json!({"flights": flights}))
            .problem(422, "limit_exceeded", "10000")
    };
    simulate(json!(vec![json!({"commands": []}); 10_001])).has(json!({"field": "flights"}));
    simulate(json!([{"commands": commands}])).has(json!({"field": "flights[0].commands"}));
}

#[test]
fn the_limit_on_headers_holds_when_they_come_in_one_write() {
    let server = Server::start(&[]);
    for (bytes, status) in [(65_536, " 200 "), (65_537, " 431 "), (110_000, " 431 ")] {
        let start = "GET /healthz HTTP/1.0\r\nx: ";
        let head = format!("{start}{}\r\n\r\n", "x".repeat(bytes - start.len() - 4));
        let mut line = String::new();
        BufReader::new(server.connect(head))
            .read_line(&mut line)
            .unwrap();
        assert!(line.contains(status), "{bytes}: {line}");
    }
}

#[test]
fn an_idle_server_tells_no_request_to_try_again() {
    let server = Server::start(&["--max-buffered-mb", "1"]);
    // It takes 1 MB once it is read, and more to store or to grow.
    let costs: Vec<_> = (0..500).map(|col| (1 + col % 300).to_string()).collect();
    let table = (costs.join(",") + "\n").repeat(250);
    let id = server
        .post_raw(
            "/maze/maps?numbers=costs&skip_rows=0&skip_cols=0",
            table.clone(),
        )
        .has(json!({"rows": 250}))
        .json["map_id"]
        .clone();
    server
        .post_raw(
            "/maze/path?numbers=costs&skip_rows=0&skip_cols=0&size=2",
            table,
        )
        .ok();
    server
        .post(
            "/maze/path",
            json!({"map_id": id, "size": 2, "edits": [wall(9, 9)]}),
        )
        .ok();

    let grid = (".".repeat(1023) + "\n").repeat(2000);
    for answer in [
        server.post_gzip("/maze/path", gzip(grid.as_bytes())),
        server.post_raw("/maze/path", grid),
    ] {
        answer.problem(413, "body_too_large", "--max-buffered-mb");
    }
}
