//! An ambiguous grid gets the right answer, or a refusal whose remedy works.

use serde_json::{Value, json};

use crate::advice::with_choice;
use crate::client::{Server, cell};

#[test]
fn every_case_gets_its_answer_or_a_refusal_that_names_the_cause() {
    let server = Server::start(&[]);
    let files = [
        include_str!("cases/right-or-refused.json"),
        include_str!("cases/advice.json"),
    ];
    let cases = files
        .map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap())
        .concat();
    assert_eq!(cases.len(), 45 + 9);
    for case in cases {
        let (route, body) = (case["route"].as_str().unwrap(), &case["body"]);
        let answer = match (body.as_str(), case.get("type")) {
            (Some(text), Some(_)) => server.post_as_form(route, text.to_owned()),
            (Some(text), None) => server.post_raw(route, text.to_owned()),
            (None, _) => server.post(route, body.clone()),
        };
        let mut request = if body.is_object() {
            body.clone()
        } else {
            json!({"grid": body})
        };
        if answer.status == 200 {
            assert!(case["answer"].is_object(), "{case}: {}", answer.text);
            answer.has(case["answer"].clone());
        } else if let Some(cause) = case["cause"].as_str() {
            answer.refused(cause).has(json!({"settled_by": null}));
        } else {
            let detail = answer.json["detail"].as_str().unwrap();
            let mut words = case["or_names"].as_array().into_iter().flatten();
            let is_named = words.any(|word| detail.contains(word.as_str().unwrap()));
            assert!(answer.status == 422 && is_named, "{case}: {detail}");
            if case["first_choice_settles"] == true {
                let settled = with_choice(&request, &answer.json["settled_by"][0]);
                server.post(route, settled).has(case["answer"].clone());
            }
        }
        if let Some(options) = case["settled_by"].as_object() {
            request.as_object_mut().unwrap().extend(options.clone());
            server.post(route, request).has(case["answer"].clone()).ok();
        }
    }
}

#[test]
fn an_ambiguity_that_cannot_change_the_answer_is_no_reason_to_refuse() {
    let server = Server::start(&[]);
    let rounded = " ###\n#S E#\n ###";
    for (route, body, answer) in [
        ("/maze/path", json!({"grid": rounded}), json!({"steps": 2})),
        (
            "/maze/path",
            json!({"grid": "#####\n#S.E###\n#####.#\n  # ###"}),
            json!({"steps": 2}),
        ),
        (
            "/maze/path",
            json!({"grid": [[0, 2], [1, 0]], "legend": {"floor": [2]}}),
            json!({"steps": 2}),
        ),
        (
            "/maze/path",
            json!({"grid": [".W", ".."], "legend": {"floor": "w"}}),
            json!({"steps": 2}),
        ),
        (
            "/maze/path",
            json!({"grid": "S.S\n...", "start": cell(1, 0)}),
            json!({"steps": 2}),
        ),
        (
            "/maze/distances",
            json!({"grid": "S.\n.."}),
            json!({"reached": 4}),
        ),
        (
            "/roguelike/gold",
            json!({"grid": ["@", "#", "  $"]}),
            json!({"gold": 1}),
        ),
        (
            "/roguelike/gold",
            json!({"grid": "WWWWW\nW@.$W\nWWWWW"}),
            json!({"total_gold": 1}),
        ),
        (
            "/roguelike/gold",
            json!({"grid": "#######\n#@.$# #\n#######"}),
            json!({"gold": 1}),
        ),
        (
            "/roguelike/check",
            json!({"grid": "######\n#@ +$#\n######", "legend": {"floor": "+"}}),
            json!({"ok": true}),
        ),
        (
            "/roguelike/check",
            json!({"grid": " ### \n#@ $#\n ### ", "moves": "cardinal"}),
            json!({"cut_off": []}),
        ),
        (
            "/roguelike/check",
            json!({"grid": "Crypt\n\n@...$\n#####"}),
            json!({"ok": true, "rows": 2}),
        ),
        (
            "/roguelike/check",
            json!({"grid": "Level one\n#####\n#@ $#\n#####"}),
            json!({"ok": true, "rows": 3}),
        ),
        (
            "/maze/climb",
            json!({"grid": "3,3\n1,2,3\n2,2,3\n3,3,3"}),
            json!({"cost": 2}),
        ),
        (
            "/maze/climb",
            json!({"grid": "1.000 2.000\n3.000 4.000"}),
            json!({"cost": 3}),
        ),
        (
            "/maze/climb",
            json!({"grid": "1500;2.000\n3;4"}),
            json!({"cols": 2}),
        ),
    ] {
        server.post(route, body).has(answer).ok();
    }
    server
        .post("/maze/path?moves=king", json!({"grid": rounded}))
        .refused("blank_margin");
}

#[test]
fn each_refusal_has_its_cause_its_place_and_its_choices() {
    let server = Server::start(&[]);
    let space = json!([{"legend": {"floor": [" "]}}, {"legend": {"wall": [" "]}}]);
    for (route, grid, cause, [line, column], choices) in [
        (
            "/roguelike/check",
            "\nCrypt\n@...$",
            "title",
            [2, 1],
            json!([{"skip_rows": 2}, {"skip_rows": 0}]),
        ),
        (
            "/roguelike/check?skip_rows=1",
            "\nCrypt\n@...$",
            "title",
            [2, 1],
            json!([{"skip_rows": 2}, {"skip_rows": 0}]),
        ),
        (
            "/maze/climb?skip_cols=0",
            "0,1,2\n5,5,5",
            "title",
            [1, 1],
            json!([{"skip_rows": 1}, {"skip_rows": 0}]),
        ),
        (
            "/maze/climb?skip_rows=1",
            ",0,1\n0,5,5\n1,5,5",
            "row_labels",
            [2, 1],
            json!([{"skip_cols": 1}, {"skip_cols": 0}]),
        ),
        (
            "/maze/climb",
            "'010',\n'010'",
            "number_or_row",
            [1, 1],
            json!([{"cols": 3}, {"cols": 1}]),
        ),
        (
            "/maze/climb",
            "950\t2.000\n3\t4",
            "number_format",
            [1, 5],
            json!(null),
        ),
        (
            "/maze/climb",
            "9,9\n9,\"1,200\"",
            "number_format",
            [2, 3],
            json!(null),
        ),
        (
            "/maze/path",
            "S.#\n..E\n\nS = start\nE = end",
            "footer",
            [4, 1],
            json!(null),
        ),
        (
            "/maze/path",
            "S.#\n..E\n2 3 4",
            "footer",
            [3, 1],
            json!(null),
        ),
        (
            "/maze/path",
            "S\n# E",
            "blank_margin",
            [1, 2],
            json!([{"cols": 3}, space[0], space[1]]),
        ),
        (
            "/maze/path",
            "S   #\n# # #\n    E",
            "separator",
            [1, 1],
            space.clone(),
        ),
        (
            "/maze/path",
            "S.\n.S",
            "ends",
            [2, 2],
            json!([{"start": null}]),
        ),
        (
            "/roguelike/check",
            "#######\n#@.$# #\n#######",
            "doubtful_symbol",
            [2, 6],
            json!([space[1], space[0]]),
        ),
        (
            "/roguelike/check",
            "@.E\n$.g",
            "doubtful_symbol",
            [1, 3],
            json!([{"legend": {"exit": ["E"]}}, {"legend": {"monster": ["E", "g"]}}]),
        ),
    ] {
        let expected = json!({"line": line, "column": column, "settled_by": choices});
        server
            .post(route, json!({"grid": grid}))
            .refused(cause)
            .has(expected);
    }
}

#[test]
fn a_margin_is_refused_if_it_would_move_the_cells_that_a_request_names() {
    let server = Server::start(&[]);
    let grid = "  #####\n  #S E#\n  #####";
    let mut body = json!({"grid": grid, "goal": cell(1, 2)});
    server
        .post("/maze/path", body.clone())
        .refused("blank_margin");
    body["cols"] = json!(5);
    server.post("/maze/path", body).has(json!({"steps": 1}));
}

#[test]
fn the_rules_on_ends_wait_until_a_stored_map_is_asked() {
    // With no cache, each request reads the map back from the store.
    let server = Server::start(&["--map-cache-mb", "0"]);
    for (map, says) in [
        (json!({"grid": "S.S\n..."}), "second start"),
        (json!({"grid": "S..\n..."}), "no goal"),
        (json!({"grid": "#..\n..#"}), "both corners"),
        (
            json!({"grid": "...\n...", "legend": {"goal": "G"}}),
            "has none",
        ),
        (
            json!({"grid": "..S\n...", "legend": {"other": "floor"}}),
            "would hide",
        ),
    ] {
        let id = server.store_map(map);
        server
            .post("/maze/path", json!({"map_id": id}))
            .problem(422, "invalid_grid", says);
        let given = json!({"map_id": id, "start": cell(0, 1), "goal": cell(1, 1)});
        server.post("/maze/path", given).has(json!({"steps": 1}));
    }
    let turned_over = server.post("/maze/path", json!([[1, 0], [1, 1]]));
    turned_over.problem(422, "invalid_grid", "other way round");
}

#[test]
fn a_single_line_is_cut_by_cols_unless_its_numbers_ran_together() {
    let server = Server::start(&[]);
    for line in [
        ".W..W....",
        "0,1,0,0,1,0,0,0,0",
        "0,1,0,0,1,0,0,0,0,",
        "0 1 0 0 1 0 0 0 0",
    ] {
        server
            .post_as_form("/maze/path", line)
            .problem(422, "invalid_grid", "`cols`");
        server
            .post_as_form("/maze/path?cols=3", line)
            .has(json!({"steps": 4, "rows": 3}));
        server
            .post_as_form("/maze/path?cols=4", line)
            .refused("uneven_rows");
    }
    server
        .post_as_form("/maze/climb?cols=3", "1,2,34,5,67,8,91,2,3")
        .refused("lost_line_ends");
    server
        .post_as_form("/maze/path", "...\n")
        .has(json!({"steps": 2}));
}

#[test]
fn an_esri_raster_has_its_own_size_and_no_data() {
    let server = Server::start(&[]);
    let raster = |cells: &str| {
        format!(
            "NCOLS 3\nNROWS 2\nXLLCORNER 0\nYLLCORNER 0\nCELLSIZE 1\nNODATA_VALUE 255\n{cells}\n"
        )
    };
    let [climb, path] = [
        "/maze/climb?skip_rows=6",
        "/maze/path?numbers=costs&skip_rows=6",
    ];
    server
        .post_raw(climb, raster("1 2\n3 4\n5 6"))
        .has(json!({"cols": 3, "cost": 5}));
    server
        .post_raw(climb, raster("1 2 3\n4 255 6"))
        .problem(422, "invalid_grid", "NODATA");
    server.post_raw(climb, raster("1 2\n3 4")).refused("header");
    server
        .post_raw(path, raster("1 255 3\n4 255 6"))
        .has(json!({"reason": "no_route"}));
}
