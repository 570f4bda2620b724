//! What a legend selects in an editor's map, and where it counts.

use serde_json::{Value, json};

use crate::check_command::check;
use crate::commands::{Outcome, convert, folder_of, wayfare};

/// One row of three cells.
fn tmx(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

fn tileset(first: u32, name: &str, content: &str) -> String {
    format!(
        r#"<tileset firstgid="{first}" name="{name}" tilewidth="16" tileheight="16" tilecount="4" columns="4">{content}</tileset>"#
    )
}

fn layer(attributes: &str, content: &str, tiles: &str) -> String {
    format!(
        r#"<layer {attributes} width="3" height="1">{content}<data encoding="csv">{tiles}</data></layer>"#
    )
}

fn solid(attributes: &str) -> String {
    format!(r#"<properties><property name="solid" {attributes}/></properties>"#)
}

fn first_tile(content: &str) -> String {
    format!(r#"<tile id="0">{content}</tile>"#)
}

fn converted(content: &str, walls: Value) -> Outcome {
    let folder = folder_of(&[("map.tmx", tmx(content).as_bytes())]);
    convert(folder, "map.tmx", &json!({"wall": walls}))
}

#[test]
fn a_property_is_true_false_or_refused() {
    let ground = layer(r#"name="Ground""#, "", "2,1,2");
    let map = |value: &str| tileset(1, "t", &first_tile(&solid(value))) + &ground;
    for (value, row) in [
        (r#"type="bool" value="true""#, ".#."),
        (r#"value="true""#, ".#."),
        (r#"type="int" value="1""#, ".#."),
        (r#"value="1""#, ".#."),
        (r#"value="false""#, "..."),
        (r#"type="int" value="0""#, "..."),
    ] {
        assert_eq!(
            converted(&map(value), json!(["solid"])).rows(),
            [row],
            "{value}"
        );
    }
    let half = map(r#"value="half""#);
    converted(&half, json!(["solid"])).refused(r#"{"property":"solid","value":"half"}"#);
    let by_value = json!([{"property": "solid", "value": "half"}]);
    assert_eq!(converted(&half, by_value).rows(), [".#."]);
}

#[test]
fn a_tile_has_the_properties_of_its_tileset_and_its_shapes_unless_they_disagree() {
    let [yes, no] =
        ["true", "false"].map(|value| solid(&format!(r#"type="bool" value="{value}""#)));
    let ground = layer(r#"name="Ground""#, "", "5,1,0");
    let map = |content: &str| tileset(1, "t", content) + &tileset(5, "u", "") + &ground;
    let shape =
        format!(r#"<objectgroup><object width="8" height="8">{yes}</object></objectgroup>"#);
    for content in [yes.clone(), first_tile(&shape)] {
        assert_eq!(converted(&map(&content), json!(["solid"])).rows(), [".#."]);
    }
    let disagreeing = map(&(yes + &first_tile(&no)));
    converted(&disagreeing, json!(["solid"])).refused(r#"{"property":"solid","value":true}"#);
    let own_only = json!([{"property": "solid", "value": true}]);
    assert_eq!(converted(&disagreeing, own_only).rows(), ["..."]);
}

#[test]
fn tiles_are_numbered_as_in_their_tileset_or_as_in_the_layer() {
    let map = tileset(1, "t", "") + &tileset(5, "u", "") + &layer(r#"name="Ground""#, "", "2,6,1");
    for (selector, row) in [
        (json!({"tileset": "u", "tiles": [1]}), ".#."),
        (json!({"tiles": [1]}), "..#"),
        (json!({"tileset": "t"}), "#.#"),
        (json!({"layer": "Ground", "tiles": [2, 6]}), "##."),
    ] {
        assert_eq!(
            converted(&map, json!([selector])).rows(),
            [row],
            "{selector}"
        );
    }
    converted(&map, json!([{"tileset": "v"}])).refused(r#""v""#);
    converted(&map, json!([{"tile": [1]}])).refused("tile");
}

#[test]
fn a_layer_that_is_drawn_elsewhere_counts_where_the_option_says() {
    let map = tmx(&(tileset(1, "t", "") + &layer(r#"name="Rock" offsetx="16""#, "", "1,0,0")));
    let folder = folder_of(&[("map.tmx", map.as_bytes())]);
    let command = ["convert", "map.tmx", "--legend", r#"{"wall": ["Rock"]}"#];
    wayfare(&folder, &command).refused("--tiles");
    for (option, row) in [("--tiles=placed", "#.."), ("--tiles=drawn", ".#.")] {
        assert_eq!(
            wayfare(&folder, &[&command[..], &[option]].concat()).rows(),
            [row]
        );
    }
}

#[test]
fn tileds_own_tileset_is_no_missing_file() {
    let built_in = r#"<tileset firstgid="5" source=":/automap-tiles.tsx"/>"#;
    let map = tileset(1, "t", "") + built_in + &layer(r#"name="Rock""#, "", "1,5,0");
    assert_eq!(converted(&map, json!([{"tileset": "t"}])).rows(), ["#.."]);
}

#[test]
fn with_no_legend_the_offer_is_short_and_ignores_no_walls() {
    let shape = r#"<objectgroup><object width="8" height="8"/></objectgroup>"#;
    let objects: String = (0..5000)
        .map(|number| format!(r#"<object name="thing {number}" width="9" height="9"/>"#))
        .collect();
    let map = tmx(&format!(
        r#"{}{}<objectgroup name="Walls">{objects}</objectgroup>"#,
        tileset(1, "t", &first_tile(&(solid(r#"value="half""#) + shape))),
        layer(r#"name="Ground""#, "", "1,0,0"),
    ));
    let (code, offer) = check(folder_of(&[("map.tmx", map.as_bytes())]), &["map.tmx"]);
    assert!(code == 2 && offer.len() < 5000, "{offer}");
    for offered in [
        r#"{"shape":true}"#,
        r#""value":"half""#,
        r#""wall":["Walls"]"#,
    ] {
        assert!(offer.contains(offered), "{offered}: {offer}");
    }
}

#[test]
fn a_world_and_an_archive_of_arrays_are_refused_by_name() {
    let world =
        json!({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}], "type": "world"}).to_string();
    let archive = b"PK\x03\x04\x14\0\0\0\0\0\0\0!\0\0\0\0\0\x80\0\0\0\x80\0\0\0\x09\0\x14\0arr_0.npy\x01\0\x10\0";
    let folder = folder_of(&[("all.world", world.as_bytes()), ("all.npz", archive)]);
    wayfare(&folder, &["convert", "all.world"]).refused("world");
    wayfare(&folder, &["convert", "all.npz"]).refused(".npz");
}
