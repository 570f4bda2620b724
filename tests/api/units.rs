//! The defaults, limits and drawings of sizes, ranges, links and tables.

use serde_json::json;

use crate::client::{Server, cell};
use crate::lanes::occupy_heavy_worker;
use crate::random_orders::merged;

#[test]
fn a_large_units_default_goal_is_the_corner_that_it_fits_into() {
    let server = Server::start(&[]);
    let ask = |size| {
        server.post(
            "/maze/path?path_format=corners",
            json!({"grid": ["....", "...."], "size": size}),
        )
    };
    ask(2).has(
        json!({"path": [cell(0, 0), cell(0, 2)], "notes": [], "end": null, "links_taken": []}),
    );
    ask(3).has(json!({"reason": "start_blocked"}));
}

#[test]
fn a_corner_that_is_only_to_be_in_range_is_not_called_a_wall() {
    let body = json!({"grid": ["...", "...", "..."], "size": 2, "within": 0});
    Server::start(&[])
        .post("/maze/path", body)
        .has(json!({"steps": 2, "notes": []}));
}

#[test]
fn corners_have_both_ends_of_each_link() {
    let links =
        [(1, 3), (3, 5)].map(|(from, to)| json!({"from": cell(0, from), "to": cell(0, to)}));
    let body = json!({"grid": ["..#.#..."], "links": links});
    let server = Server::start(&[]);
    let corners = [0, 1, 3, 5, 7].map(|col| cell(0, col));
    server
        .post("/maze/path?path_format=corners", body.clone())
        .has(json!({"steps": 5, "path": corners, "links_taken": links}));
    server
        .post("/maze/path?path_format=none", body)
        .has(json!({"steps": 5, "links_taken": null}));
}

#[test]
fn each_new_limit_is_refused_by_name() {
    let server = Server::start(&[]);
    let link = json!({"from": cell(0, 0), "to": cell(0, 1)});
    let many = |count| json!(vec![cell(0, 0); count]);
    let id = server.store_map(json!({"grid": "..", "links": vec![&link; 10_000]}));
    for (route, body, field, cause) in [
        ("path", json!({"size": 17}), "size", "1 to 16"),
        ("path", json!({"within": 65}), "within", "0 to 64"),
        (
            "path",
            json!({"links": vec![&link; 10_001]}),
            "links",
            "10000",
        ),
        (
            "path",
            json!({"links": [merged(link.clone(), &json!({"length": 0.5}))]}),
            "links[0].length",
            "1 to 10000",
        ),
        (
            "path",
            json!({"links": [link, {"from": cell(0, 0), "to": cell(9, 0)}]}),
            "links[1].to",
            "outside",
        ),
        (
            "path",
            json!({"grid": null, "map_id": id, "links": [link]}),
            "links",
            "10001",
        ),
        (
            "maps",
            json!({"grid": null, "map_id": id, "links": [link]}),
            "links",
            "10001",
        ),
        ("distances", json!({"within": 1}), "within", "max_cost"),
        (
            "distances",
            json!({"sources": many(2), "leave_start": true}),
            "leave_start",
            "single start",
        ),
        ("table", json!({}), "sources", "missing"),
        ("table", json!({"sources": []}), "sources", "empty"),
        (
            "table",
            json!({"sources": many(10_001)}),
            "sources",
            "10000",
        ),
        (
            "table",
            json!({"sources": many(1001)}),
            "targets",
            "1000000",
        ),
        (
            "table",
            json!({"sources": many(1), "targets": [cell(0, 2)]}),
            "targets[0]",
            "outside",
        ),
    ] {
        let answer = server.post(
            &format!("/maze/{route}"),
            merged(json!({"grid": ".."}), &body),
        );
        let is_limit = answer.json["code"] == "limit_exceeded";
        let code = if is_limit {
            "limit_exceeded"
        } else {
            "invalid_request"
        };
        answer
            .problem(422, code, cause)
            .has(json!({"field": field}));
    }
}

#[test]
fn a_stored_map_grows_once_for_each_size_and_the_cache_counts_that() {
    let server = Server::start(&[]);
    let id = server.store_map(json!({"grid": vec![".".repeat(1000); 1000]}));
    let cached = || server.metric("wayfare_cached_map_bytes").unwrap();
    let alone = cached();
    for size in [2, 2, 3, 2] {
        server
            .post("/maze/reachable", json!({"map_id": id, "size": size}))
            .ok();
    }
    assert!((2.9..3.0).contains(&(cached() / alone)), "{}", cached());
}

#[test]
fn a_table_stops_when_its_client_hangs_up() {
    let server = Server::start(&["--timeout-secs", "600", "--workers", "1"]);
    let sources: Vec<_> = (0..1000).map(|at| cell(3 * at, 3 * at)).collect();
    let grid = vec![".".repeat(3000); 3000];
    let body = json!({"grid": grid, "sources": sources, "size": 2, "moves": "octile"});
    let client = occupy_heavy_worker(&server, "/maze/table", &body.to_string());
    drop(client);
    server.await_metric(r#"wayfare_running_jobs{lane="heavy"}"#, |jobs| jobs == 0.0);
}

#[test]
fn drawings_show_the_links_the_unit_and_its_range() {
    let server = Server::start(&[]);
    let id = server.store_map(
        json!({"grid": ["..#....", "..#...."], "links": [{"from": cell(0, 0), "to": cell(0, 3)}]}),
    );
    let body = json!({"map_id": id, "size": 2});
    for (drawing, labels) in [
        (
            server.post("/maze/path?format=svg&within=1", body.clone()),
            &["link", "link taken", "unit, 2 by 2", "within 1"][..],
        ),
        (
            server.post("/maze/distances?format=svg", body),
            &["link", "unit, 2 by 2"],
        ),
        (
            server.get(&format!("/maze/maps/{id}?format=svg")),
            &["link"],
        ),
    ] {
        roxmltree::Document::parse(&drawing.text).unwrap();
        assert!(
            labels
                .iter()
                .all(|label| drawing.text.lines().any(|line| line == *label)),
            "{}",
            drawing.text
        );
    }
}

#[test]
fn many_long_links_elsewhere_do_not_blur_a_cheap_route() {
    let server = Server::start(&[]);
    let link =
        |from, to, length: f64| json!({"from": cell(0, from), "to": cell(0, to), "length": length});
    // The long links join one pair of costly cells, or many pairs of cheap ones.
    for (far_cost, pairs) in [(10_000.0, 1), (0.01, 9998)] {
        let row = [
            vec![1.0, 0.0, 0.01, 0.0, 10_000.0],
            vec![far_cost; pairs + 1],
        ]
        .concat();
        let mut links = vec![link(0, 2, 1.00001), link(0, 2, 1.0)];
        links.extend((0..9998).map(|index| link(5 + index % pairs, 6 + index % pairs, 10_000.0)));
        let request =
            json!({"grid": [row], "numbers": "costs", "goal": cell(0, 2), "links": links});
        server
            .post("/maze/path", request)
            .has(json!({"cost": 0.01}));
    }
}
