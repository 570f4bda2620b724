//! Real games' maps, whose walls are also worked out in a naive way.

use serde_json::{Value, json};

use crate::commands::{convert, wayfare};
use crate::published_data::shared;

fn read_json(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(shared("editors").join(path)).unwrap()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn drawn(rows: i64, cols: i64, is_wall: impl Fn(i64, i64) -> bool) -> Vec<String> {
    let rows: Vec<String> = (0..rows)
        .map(|y| {
            (0..cols)
                .map(|x| if is_wall(x, y) { '#' } else { '.' })
                .collect()
        })
        .collect();
    assert!(rows.concat().contains('#'));
    rows
}

#[test]
#[ignore = "needs the published data"]
fn walls_that_are_a_property_across_layers() {
    for file in [
        "grid-engine/cloud_city_large.json",
        "grid-engine/jungle-small.json",
    ] {
        let map = read_json(file);
        let collides = |tile: &&Value| {
            list(&tile["properties"])
                .iter()
                .any(|property| property["name"] == "ge_collide" && property["value"] == true)
        };
        let solid: Vec<_> = list(&map["tilesets"][0]["tiles"])
            .iter()
            .filter(collides)
            .map(|tile| tile["id"].as_i64().unwrap() + 1)
            .collect();
        let side = map["width"].as_i64().unwrap();
        let is_wall = |x, y| {
            let mut tiles = list(&map["layers"])
                .iter()
                .map(|layer| layer["data"][(y * side + x) as usize].as_i64().unwrap());
            tiles.any(|tile| solid.contains(&(tile % (1 << 28))))
        };
        assert_eq!(
            convert(shared("editors"), file, &json!({"wall": ["ge_collide"]})).rows(),
            drawn(side, side, is_wall)
        );
    }
}

#[test]
#[ignore = "needs the published data"]
fn ldtks_samples_with_their_doors_as_walls() {
    for (file, walls) in [
        (
            "ldtk/Typical_TopDown_example.ldtk",
            json!({"wall": ["walls", "Door"], "ignore": ["Entities"]}),
        ),
        ("ldtk/SeparateLevelFiles.ldtk", json!({"wall": ["walls"]})),
    ] {
        for listed in list(&read_json(file)["levels"]) {
            let own_file = listed["externalRelPath"]
                .as_str()
                .map(|path| format!("ldtk/{path}"));
            let level = own_file.as_deref().map_or(listed.clone(), read_json);
            let layers = list(&level["layerInstances"]);
            let values = layers
                .iter()
                .find(|layer| layer["__type"] == "IntGrid")
                .unwrap();
            let number = |value: &Value| value.as_i64().unwrap();
            let is_wall = |x: i64, y: i64| {
                let covers = |door: &Value, axis: usize, side, at: i64| {
                    (0..number(&door[side])).contains(&(16 * at + 8 - number(&door["px"][axis])))
                };
                let mut doors = list(&layers[0]["entityInstances"])
                    .iter()
                    .filter(|entity| entity["__identifier"] == "Door");
                values["intGridCsv"][(y * number(&values["__cWid"]) + x) as usize] == 1
                    || doors.any(|door| covers(door, 0, "width", x) && covers(door, 1, "height", y))
            };
            let expected = drawn(
                number(&values["__cHei"]),
                number(&values["__cWid"]),
                is_wall,
            );
            let name = level["identifier"].as_str().unwrap();
            for file in own_file.as_deref().into_iter().chain([file]) {
                let outcome = wayfare(
                    shared("editors"),
                    &[
                        "convert",
                        file,
                        "--level",
                        name,
                        "--legend",
                        &walls.to_string(),
                    ],
                );
                assert_eq!(outcome.rows(), expected, "{file} {name}");
            }
        }
    }
}

fn tile_layers<'a>(layers: impl Iterator<Item = tiled::Layer<'a>>) -> Vec<tiled::Layer<'a>> {
    let flattened = |layer: tiled::Layer<'a>| match layer.as_group_layer() {
        Some(group) => tile_layers(group.layers()),
        None => Vec::from_iter(layer.as_tile_layer().map(|_| layer)),
    };
    layers.flat_map(flattened).collect()
}

#[test]
#[ignore = "needs the published data"]
fn each_tmx_layer_has_the_tiles_that_the_tiled_crate_finds() {
    let folder = shared("editors/tiled-formats");
    for name in [
        "csv",
        "base64_external",
        "base64_gzip",
        "base64_zlib",
        "base64_zstandard",
        "base64_zlib_infinite",
        "flipped",
        "group_layers",
        "object_template",
    ] {
        // The crate is built without zstd, and that file holds the same map.
        let clone = folder.join(format!(
            "tiled_{}.tmx",
            name.replace("base64_zstandard", "csv")
        ));
        let map = tiled::Loader::new().load_tmx_map(clone).unwrap();
        let ignored: Vec<_> = map
            .layers()
            .filter(|layer| layer.as_object_layer().is_some())
            .map(|layer| layer.name.clone())
            .collect();
        for layer in tile_layers(map.layers()) {
            let outcome = convert(
                &folder,
                &format!("tiled_{name}.tmx"),
                &json!({"wall": [layer.name], "ignore": ignored}),
            );
            let rows = outcome.rows();
            let origin = outcome
                .stderr
                .split(|char: char| char != '-' && !char.is_ascii_digit())
                .filter_map(|word| word.parse().ok());
            let [.., left, top] = [0, 0].into_iter().chain(origin).collect::<Vec<i32>>()[..] else {
                unreachable!()
            };
            let tiles = layer.as_tile_layer().unwrap();
            for (x, y) in (-100..200).flat_map(|x| (-100..200).map(move |y| (x, y))) {
                let symbol = rows
                    .get((y - top) as usize)
                    .and_then(|row| row.as_bytes().get((x - left) as usize));
                assert_eq!(
                    symbol == Some(&b'#'),
                    tiles.get_tile(x, y).is_some(),
                    "{name} {x} {y}"
                );
            }
        }
    }
    let objects = convert(
        &folder,
        "tiled_object_template.tmx",
        &json!({"wall": ["Object Layer 1"]}),
    );
    assert_eq!(objects.rows(), ["###", "###", "..."]);
}
