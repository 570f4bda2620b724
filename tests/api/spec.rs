//! The OpenAPI spec and Swagger UI.

use serde_json::{Value, json};

use crate::client::{Answer, Server, send, wall};
use crate::process::{WAYFARE, clean_command};

#[test]
fn the_committed_spec_is_the_printed_and_the_served_one() {
    let parse = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    let printed = parse(
        &clean_command(WAYFARE)
            .arg("openapi")
            .output()
            .unwrap()
            .stdout,
    );
    assert!(
        parse(include_bytes!("../../openapi/openapi.json")) == printed,
        "stale: run `cargo run -- openapi > openapi/openapi.json`"
    );
    assert!(Server::start(&[]).get("/openapi.json").ok() == printed);
    assert_eq!(printed["info"]["title"], "Wayfare");
    assert!(
        !printed.to_string().contains(r#""default":"#),
        "client generators would send a schema's default"
    );
}

#[test]
fn every_reference_leads_somewhere() {
    let text = include_str!("../../openapi/openapi.json");
    let spec: Value = text.parse().unwrap();
    let references: Vec<_> = text
        .split('"')
        .filter_map(|word| word.strip_prefix("#/"))
        .collect();
    assert!(references.len() > 100);
    for reference in references {
        assert!(
            spec.pointer(&format!("/{reference}")).is_some(),
            "{reference}"
        );
    }
}

/// Holds an operation's example answer to the real one, and keeps its request clear of parameters.
fn check_examples(operation: &Value, request: &Value, answer: &Answer) {
    let id = &operation["operationId"];
    for parameter in operation["parameters"].as_array().into_iter().flatten() {
        let name = parameter["name"].as_str().unwrap();
        assert!(parameter["description"].is_string(), "{id} {name}");
        assert!(request.get(name).is_none(), "{id}: {name} would clash");
    }
    let content = &operation["responses"][answer.status.to_string()]["content"];
    if let Some(json) = content.get("application/json") {
        let mut real: Value = serde_json::from_str(&answer.text).unwrap();
        for varying in ["session_id", "map_id", "expires_at", "version"] {
            if let Some(value) = real.get_mut(varying) {
                *value = json["example"][varying].clone();
            }
        }
        if let Some(version) = real.pointer_mut("/changes/0/version") {
            *version = json["example"]["version"].clone();
        }
        if let Some(maps) = real["maps"].as_array() {
            let fields = |map: &Value| Vec::from_iter(map.as_object().unwrap().keys().cloned());
            return assert_eq!(fields(&maps[0]), fields(&json["example"]["maps"][0]));
        }
        assert!(
            json["example"] == real,
            "examples.json needs {id}: {}",
            answer.text
        );
    }
}

#[test]
fn every_operation_is_described_and_its_examples_succeed() {
    let server = Server::start(&[]);
    server.put_map("first", json!({"grid": "."})).version();
    let mut calls = 0;
    for (path, operations) in server.get("/openapi.json").ok()["paths"]
        .as_object()
        .unwrap()
    {
        for (method, operation) in operations.as_object().unwrap() {
            assert!(operation["description"].is_string(), "{method} {path}");
            let is_guarded = operation["security"].is_array();
            assert_eq!(
                is_guarded,
                operation["responses"]["422"].is_object(),
                "{method} {path}"
            );
            let bodies = operation["requestBody"]["content"]
                .as_object()
                .map(|kinds| {
                    kinds.values().map(|kind| {
                        kind.get("example")
                            .unwrap_or(&kind["examples"]["grid"]["value"])
                            .clone()
                    })
                });
            for mut example in bodies.map_or(vec![json!("")], Vec::from_iter) {
                let mut path = path.clone();
                let id = if path.ends_with("/changes") {
                    let version = server
                        .put_map("logged", json!({"grid": ["S...", ".#..", "...E"]}))
                        .version();
                    server
                        .patch_map("logged", json!({"edits": [wall(1, 2)]}))
                        .ok();
                    path += &format!("?after={version}");
                    "logged".to_owned()
                } else if ["put", "patch"].contains(&method.as_str()) {
                    let name = format!("world-{calls}");
                    if method == "patch" {
                        server.put_map(&name, json!({"grid": ["S...", ".#..", "...E"]}));
                    }
                    name
                } else if path.starts_with("/maze") {
                    server.store_map(json!({"grid": "."}))
                } else {
                    server.create(json!({}))
                };
                if let Some(placeholder) = example.get_mut("session_id") {
                    *placeholder = json!(id);
                }
                let request = server.request(
                    method.to_uppercase().parse().unwrap(),
                    &path.replace("{id}", &id).replace("{name}", "cave-7"),
                );
                let answer =
                    send(request.body(example.as_str().map_or(example.to_string(), str::to_owned)));
                assert!(answer.status < 300, "{method} {path}: {}", answer.text);
                assert!(
                    operation["responses"][answer.status.to_string()].is_object(),
                    "{method} {path}"
                );
                let solve_ms = answer
                    .header("server-timing")
                    .strip_prefix("solve;dur=")
                    .map(|ms| ms.parse::<f64>().unwrap());
                assert_eq!(
                    solve_ms.is_some(),
                    is_guarded && path != "/lander/scenarios",
                    "{method} {path}"
                );
                if !example.is_string() || operation["requestBody"].is_null() {
                    check_examples(operation, &example, &answer);
                }
                calls += 1;
            }
        }
    }
    assert_eq!(calls, 39);
}

#[test]
fn each_route_that_takes_a_map_has_an_example_for_it_and_each_choice_is_explained() {
    let server = Server::start(&[]);
    let map_id = server.store_map(json!({"grid": ["S...", ".#..", "...E"]}));
    let spec = server.get("/openapi.json").ok();
    let mut on_stored_maps = 0;
    for (path, operations) in spec["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                if parameter["name"] == "map_id" {
                    let examples =
                        &operation["requestBody"]["content"]["application/json"]["examples"];
                    let url = format!("{}?map_id={map_id}", path.replace("{id}", "copy"));
                    let request = server.request(method.to_uppercase().parse().unwrap(), &url);
                    send(request.json(&examples["stored_map"]["value"])).has(json!({"rows": 3}));
                    on_stored_maps += 1;
                }
                if ["moves", "path_format", "direction", "pilot", "effort"]
                    .iter()
                    .any(|&name| parameter["name"] == name)
                {
                    let named = spec
                        .pointer(&parameter["schema"]["$ref"].as_str().unwrap()[1..])
                        .unwrap();
                    for value in named["enum"].as_array().unwrap() {
                        let quoted = format!("`{}`", value.as_str().unwrap());
                        assert!(
                            parameter["description"].as_str().unwrap().contains(&quoted),
                            "{parameter}"
                        );
                    }
                }
            }
        }
    }
    assert_eq!(on_stored_maps, 9);
}

#[test]
fn swagger_ui_is_served_whole_and_calls_no_validator() {
    let server = Server::start(&[]);
    for path in ["/docs", "/swagger-ui", "/swagger-ui/"] {
        assert!(
            server.get(path).text.contains("swagger-ui-bundle.js"),
            "{path}"
        );
    }
    assert!(server.get("/swagger-ui/swagger-ui-bundle.js").text.len() > 100_000);
    assert!(
        server
            .get("/swagger-ui/swagger-initializer.js")
            .text
            .contains(r#""validatorUrl": "none""#)
    );
}

#[test]
fn the_spec_refuses_empty_lists_of_cells_and_allows_a_null_grid_beside_a_map() {
    let server = Server::start(&[]);
    let schemas = &server.get("/openapi.json").json["components"]["schemas"];
    for (schema, list) in [
        ("PathRequest", "goals"),
        ("RouteQuery", "goals"),
        ("DistancesRequest", "sources"),
    ] {
        assert_eq!(
            schemas[schema]["properties"][list]["minItems"], 1,
            "{schema}"
        );
    }
    let grid = &schemas["PathRequest"]["properties"]["grid"];
    assert_eq!(grid["oneOf"][1]["type"], "null");
    let id = server.store_map(json!({"grid": ".."}));
    server
        .post("/maze/path", json!({"map_id": id, "grid": null}))
        .ok();
}

#[test]
fn every_errors_example_has_its_own_status_and_a_code() {
    let spec = Server::start(&[]).get("/openapi.json").ok();
    let each = |map: &Value| map.as_object().unwrap().clone().into_iter();
    let operations = each(&spec["paths"]).flat_map(|(_, path)| each(&path));
    let mut errors = 0;
    for (status, response) in operations.flat_map(|(_, operation)| each(&operation["responses"])) {
        if let Some(problem) = response["content"].get("application/problem+json") {
            assert_eq!(problem["example"]["status"].to_string(), status);
            assert!(problem["example"]["code"].is_string());
            errors += 1;
        }
    }
    assert!(errors > 100);
}

#[test]
fn the_main_operations_come_first_and_each_id_and_response_is_described() {
    let text = Server::start(&[]).get("/openapi.json").text;
    let paths = text
        .split(r#"":{""#)
        .filter_map(|before| before.rsplit('"').next());
    let first: Vec<_> = paths.filter(|key| key.starts_with('/')).take(4).collect();
    assert_eq!(
        first,
        [
            "/maze/reachable",
            "/roguelike/gold",
            "/lander/sessions",
            "/lander/step"
        ]
    );

    let spec: Value = text.parse().unwrap();
    let each = |map: &Value| map.as_object().unwrap().clone().into_values();
    for operation in each(&spec["paths"]).flat_map(|path| each(&path)) {
        for response in each(&operation["responses"]) {
            assert!(
                response["headers"]["x-request-id"].is_object(),
                "{response}"
            );
        }
        for parameter in operation["parameters"].as_array().into_iter().flatten() {
            assert!(
                parameter["in"] != "path" || parameter["example"].is_string(),
                "{parameter}"
            );
        }
    }
}

#[test]
fn closed_sets_are_enums_and_open_ones_list_what_the_manual_does() {
    let spec = Server::start(&[]).get("/openapi.json").ok();
    let schemas = &spec["components"]["schemas"];
    assert_eq!(
        schemas["FlightStatus"]["enum"],
        json!(["flying", "landed", "crashed", "lost"])
    );
    assert_eq!(
        schemas["RepairAction"]["enum"],
        json!(["dig", "remove_monster"])
    );

    let quoted_in = |text: &str| -> Vec<String> {
        text.split('`')
            .skip(1)
            .step_by(2)
            .map(str::to_owned)
            .collect()
    };
    let listed = |schema: &str, field: &str| {
        quoted_in(
            schemas[schema]["properties"][field]["description"]
                .as_str()
                .unwrap(),
        )
    };
    let (_, table) = include_str!("../../docs/reference/errors.md")
        .split_once("| status | codes |")
        .unwrap();
    let mut codes = quoted_in(table);
    codes.retain(|word| word != "Retry-After");
    assert_eq!(listed("Problem", "code"), codes);
    assert_eq!(
        json!(listed("CheckRequest", "require")),
        schemas["LevelRule"]["enum"]
    );
}

#[test]
fn a_session_id_beside_the_example_of_a_simulation_takes_effect() {
    let server = Server::start(&[]);
    let operation = &server.get("/openapi.json").json["paths"]["/lander/simulate"]["post"];
    let mut example = operation["requestBody"]["content"]["application/json"]["example"].clone();
    example["session_id"] = json!(server.create(json!({"state": {"x": 1234}})));
    let results = &server.post("/lander/simulate", example).ok()["results"];
    assert_eq!(
        [&results[0]["state"]["x"], &results[1]["state"]["x"]],
        [1234, 1234]
    );
}
