//! Files from map editors and other programs, which hold a grid but are not one.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::client::Server;

const TILED: &str = r#"{"tiledversion": "1.10", "layers": [
    {"name": "sky", "type": "tilelayer", "width": 3, "data": [0, 0, 0, 0, 0, 0]},
    {"name": "walls", "type": "tilelayer", "width": 3, "data": [0, 2147483655, 0, 0, 0, 0]}]}"#;
const LDTK: &str = r#"{"jsonVersion": "1.5.3", "levels": [{"layerInstances": [
    {"__identifier": "Collisions", "__cWid": 3, "intGridCsv": [0, 1, 0, 0, 0, 0]}]}]}"#;

#[test]
fn an_editors_whole_file_or_an_image_is_refused_by_name() {
    let server = Server::start(&[]);
    for route in [
        "/maze/path",
        "/maze/paths",
        "/maze/climb",
        "/roguelike/gold",
    ] {
        for (file, name) in [
            (TILED.as_bytes(), "Tiled"),
            (b"<map version=\"1.10\">\n</map>", "Tiled"),
            (LDTK.as_bytes(), "LDtk"),
            (br#"{"jsonVersion": "1.5.3", "levels": []}"#, "LDtk"),
            (br#"{"levels": [{"layerInstances": null}]}"#, ".ldtkl"),
            (b"\x89PNG\r\n\x1a\n\0\0", "image"),
            (b"\xff\xd8\xff\xe0\0", "image"),
            (b"P5\n# made by hand\n2 1\n255\n\0\xff", "image"),
        ] {
            server
                .post_raw(route, file)
                .problem(422, "invalid_grid", name);
        }
    }
    for grid in [json!(TILED), serde_json::from_str(TILED).unwrap()] {
        server
            .post("/maze/path", json!({"grid": grid}))
            .problem(422, "invalid_grid", "Tiled");
    }
}

#[test]
fn an_esri_header_is_refused_with_the_rows_to_skip() {
    let server = Server::start(&[]);
    let raster = "\nNCOLS 2\nNROWS 2\nXLLCENTER 0\nYLLCENTER 0\nCELLSIZE 5\n4 2\n7 6\n";
    for route in ["/maze/climb?", "/maze/path?numbers=costs"] {
        server.post_raw(route, raster).problem(
            422,
            "invalid_grid",
            "ESRI ASCII raster. To read all the cells below its header, give `skip_rows` as 6",
        );
        server
            .post_raw(&format!("{route}&skip_rows=6"), raster)
            .has(json!({"rows": 2, "steps": 2}));
    }
}

/// Runs the manual's first or second recipe.
fn run_recipe(index: usize, file: &Value) -> Output {
    let mut recipes = include_str!("../../docs/editors.md").split("jq '").skip(1);
    let filter = recipes.nth(index).unwrap().split('\'').next().unwrap();
    let mut jq = Command::new("jq")
        .arg(filter)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    write!(jq.stdin.take().unwrap(), "{file}").unwrap();
    jq.wait_with_output().unwrap()
}

#[test]
#[ignore = "needs jq"]
fn the_manuals_recipes_get_a_layer_out_of_tiled_and_ldtk() {
    let server = Server::start(&[]);
    let [tiled, ldtk]: [Value; 2] = [TILED, LDTK].map(|file| file.parse().unwrap());
    let group = |layers: &Value| json!([{"type": "group", "name": "walls", "layers": layers}]);
    for (recipe, file) in [
        (0, &tiled),
        (0, &json!({"layers": group(&group(&tiled["layers"]))})),
        (1, &ldtk),
        (1, &json!({"levels": [], "worlds": [ldtk]})),
        (1, &ldtk["levels"][0]),
    ] {
        server
            .post_raw("/maze/path?goal=0,2", run_recipe(recipe, file).stdout)
            .has(json!({"steps": 4}));
    }
}

#[test]
#[ignore = "needs jq"]
fn the_manuals_recipes_stop_at_a_file_that_they_cannot_read() {
    let layer = |key: &str, value: Value| json!({"type": "tilelayer", "name": "walls", "width": 1, key: value});
    let walls = layer("data", json!([0]));
    let external = json!({"layerInstances": null, "externalRelPath": "world/One.ldtkl"});
    let entities = json!({"__identifier": "Collisions", "intGridCsv": []});
    for (recipe, file, says) in [
        (
            0,
            json!({"layers": [layer("chunks", json!([]))]}),
            "Infinite",
        ),
        (0, json!({"layers": [layer("data", json!("AAAA"))]}), "CSV"),
        (0, json!({"layers": []}), "0 tile layers"),
        (0, json!({"layers": [walls, walls]}), "2 tile layers"),
        (
            0,
            json!({"orientation": "hexagonal", "layers": [walls]}),
            "square",
        ),
        (1, json!({"levels": [external]}), "world/One.ldtkl"),
        (1, json!({"levels": []}), "no level"),
        (1, json!({"layerInstances": [entities]}), "IntGrid"),
    ] {
        let output = run_recipe(recipe, &file);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && output.stdout.is_empty(),
            "{file}"
        );
        assert!(message.contains(says), "{message}");
    }
}
