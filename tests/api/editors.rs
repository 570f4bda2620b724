//! Files from map editors and other programs, which hold a grid but are not one.

use serde_json::json;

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
            (
                br#"{"levels": [{"layerInstances": null}]}"#,
                "wayfare convert",
            ),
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
