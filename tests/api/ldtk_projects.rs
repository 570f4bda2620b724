//! LDtk's projects on the command line.

use serde_json::{Value, json};

use crate::check_command::check;
use crate::commands::{convert, folder_of, wayfare};

/// A level of 4 by 1 cells, with the hero at its left and a gem at its right.
fn level(name: &str, values: [u32; 4]) -> Value {
    let entity = |name, x| json!({"__identifier": name, "px": [x, 16], "__pivot": [0.5, 1], "width": 16, "height": 16});
    json!({"identifier": name, "pxWid": 64, "pxHei": 16, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [entity("Hero", 8), entity("Gem", 56)]},
        {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 16, "__cWid": 4, "__cHei": 1, "intGridCsv": values,
         "__tilesetDefUid": 7, "autoLayerTiles": [{"px": [32, 0], "t": 0}]},
    ]})
}

fn project(key: &str, levels: Value) -> Vec<u8> {
    let values = json!([{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": null}]);
    let definitions = json!({
        "layers": [{"identifier": "Ground", "intGridValues": values}],
        "entities": [{"identifier": "Unused"}],
        "tilesets": [{"uid": 7, "enumTags": [{"enumValueId": "Spikes", "tileIds": [0]}]}],
    });
    json!({"defs": definitions, key: levels}).to_string().into()
}

fn legend() -> Value {
    json!({"wall": ["rock"], "floor": ["ladder"], "rogue": ["Hero"], "gold": ["Gem"], "ignore": ["Unused"]})
}

#[test]
fn every_level_is_checked_once_wherever_the_project_keeps_it() {
    let levels = [level("Open", [0, 2, 0, 0]), level("Shut", [0, 1, 0, 0])];
    let apart = |name| json!({"identifier": name, "pxWid": 64, "pxHei": 16, "layerInstances": null, "externalRelPath": format!("game/{name}.ldtkl")});
    let [open, shut] = levels.clone().map(|level| level.to_string().into_bytes());
    for folder in [
        folder_of(&[("game.ldtk", &project("levels", json!(levels)))]),
        folder_of(&[(
            "game.ldtk",
            &project("worlds", json!([{"identifier": "W", "levels": levels}])),
        )]),
        folder_of(&[
            (
                "game.ldtk",
                &project("levels", json!([apart("Open"), apart("Shut")])),
            ),
            ("game/Open.ldtkl", &open),
            ("game/Shut.ldtkl", &shut),
        ]),
    ] {
        let legend = legend().to_string();
        let (code, lines) = check(&folder, &[".", "--legend", &legend]);
        assert!(
            code == 1 && lines.contains(": level Shut: x 3, y 0: gold cannot be reached"),
            "{lines}"
        );
        assert!(
            lines.ends_with("1 passed, 1 failed, 0 could not be read\n"),
            "{lines}"
        );

        let with = |more: &[&str]| {
            wayfare(
                &folder,
                &[more, &["game.ldtk", "--legend", &legend]].concat(),
            )
        };
        assert_eq!(with(&["check", "--level", "Open"]).code, 0);
        assert_eq!(with(&["check", "--json"]).json()[1]["level"], "Shut");
        assert_eq!(with(&["convert", "--level", "Shut"]).rows(), ["@#.$"]);
        with(&["convert"]).refused("--level: Open, Shut");
        with(&["convert", "--level", "Ajar"]).refused("Open, Shut");
        with(&["check", "--svg", "out"]);
        assert!(folder.path().join("out/game-Shut.svg").exists());
    }
}

#[test]
fn each_value_needs_a_role_and_one_with_no_identifier_goes_by_its_number() {
    let folder = folder_of(&[(
        "game.ldtk",
        &project("levels", json!([level("One", [0, 3, 0, 0])])),
    )]);
    convert(&folder, "game.ldtk", &legend()).refused(r#"no role for "Ground:3""#);
    for (wall, row) in [
        (json!(["Ground:3"]), ".#.."),
        (json!(["Ground"]), ".#.."),
        (json!(["Ground", "Spikes"]), ".##."),
    ] {
        assert_eq!(
            convert(
                &folder,
                "game.ldtk",
                &json!({"wall": wall, "ignore": ["Things"]})
            )
            .rows(),
            [row]
        );
    }
}

#[test]
fn a_broken_project_gets_one_line() {
    let changed = |pointer, value| {
        let mut level = level("One", [0; 4]);
        *level.pointer_mut(pointer).unwrap() = value;
        project("levels", json!([level]))
    };
    for (file, cause) in [
        (
            project(
                "levels",
                json!([{"identifier": "A", "pxWid": 1, "pxHei": 1, "externalRelPath": "lost.ldtkl"}]),
            ),
            "lost.ldtkl",
        ),
        (project("levels", json!([])), "no level"),
        (
            changed("/layerInstances/1/intGridCsv", json!([0])),
            "needs 4 values",
        ),
        (changed("/layerInstances/1/__gridSize", json!(0)), "0 by 0"),
        (changed("/pxWid", json!(1e12)), "limit"),
        (b"{\"levels\": [".to_vec(), "EOF"),
    ] {
        convert(folder_of(&[("game.ldtk", &file)]), "game.ldtk", &legend()).refused(cause);
    }
}
