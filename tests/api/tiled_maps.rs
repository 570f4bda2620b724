//! Tiled's maps on the command line.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::ZlibEncoder;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::check_command::check;
use crate::client::gzip;
use crate::commands::{Outcome, convert, folder_of};

const TILESET: &str = r#"<tileset name="t" tilewidth="10" tileheight="10" tilecount="9" columns="3">
 <image source="absent.png" width="30" height="30"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="2" type="water"/>
 <tile id="3" class="coin"/>
</tileset>"#;
const TEMPLATE: &str = r#"<template><tileset firstgid="11" source="tiles.tsx"/><object gid="14" width="10" height="10"/></template>"#;
/// The first and the last collide, and the last is flipped.
const TILES: [u32; 12] = [1, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0xa000_0001];

/// 4 by 3 cells of 10 pixels.
fn tmx(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">
        <tileset firstgid="1" source="art/tiles.tsx"/>{layers}</map>"#
    )
}

fn tmj(layers: Value) -> String {
    let tilesets = json!([{"firstgid": 1, "source": "art/tiles.tsx"}]);
    json!({"width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "tilesets": tilesets, "layers": layers}).to_string()
}

fn layer(attributes: &str, data: &str) -> String {
    format!(
        r#"<layer name="Rock &amp; roll" width="4" height="3"><data {attributes}>{data}</data></layer>"#
    )
}

fn csv_layer() -> String {
    layer(
        r#"encoding="csv""#,
        &TILES.map(|tile| tile.to_string()).join(",\n"),
    )
}

fn objects(objects: &str) -> String {
    tmx(&format!(
        r#"<objectgroup name="Things">{objects}</objectgroup>"#
    ))
}

fn folder_with(map: &[u8]) -> tempfile::TempDir {
    folder_of(&[
        ("map.tmx", map),
        ("art/tiles.tsx", TILESET.as_bytes()),
        ("art/coin.tx", TEMPLATE.as_bytes()),
    ])
}

fn converted(map: impl AsRef<[u8]>, legend: Value) -> Outcome {
    convert(folder_with(map.as_ref()), "map.tmx", &legend)
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_encoding_in_xml_and_in_json_gives_the_same_grid() {
    let raw = TILES.map(u32::to_le_bytes).concat();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let mut maps = vec![
        tmx(&csv_layer()),
        format!("\u{feff}{}", tmx(&csv_layer()).replace('\n', "\r\n")),
        tmx(&format!(
            r#"<group name="a"><group name="b" visible="0">{}</group></group>"#,
            csv_layer()
        )),
        tmx(&layer(
            "",
            &TILES
                .map(|gid| format!(r#"<tile gid="{gid}"/>"#))
                .join("\n")
                .replace(r#" gid="0""#, ""),
        )),
        tmj(
            json!([{"type": "group", "layers": [{"type": "tilelayer", "name": "Rock & roll", "data": TILES}]}]),
        ),
    ];
    for (compression, bytes) in [
        ("", raw.clone()),
        ("zlib", zlib(&raw)),
        ("gzip", gzip(&raw)),
        ("zstd", zstd),
    ] {
        let data = BASE64_STANDARD.encode(bytes);
        maps.push(tmx(&layer(
            &format!(r#"encoding="base64" compression="{compression}""#),
            &format!("\n  {data}\n"),
        )));
        maps.push(tmj(json!([{"type": "tilelayer", "name": "Rock & roll", "encoding": "base64", "compression": compression, "data": data}])));
    }
    for map in maps {
        let legend = json!({"wall": ["collides"], "costs": [{"symbols": ["water"], "cost": 3}]});
        assert_eq!(
            converted(&map, legend).rows(),
            ["#...", ".a..", "...#"],
            "{map}"
        );
        let legend = json!({"floor": ["Rock & roll"], "wall": ["collides"], "other": "wall"});
        assert_eq!(
            converted(&map, legend).rows(),
            ["#.##", "#.##", "####"],
            "{map}"
        );
    }
}

#[test]
fn a_wall_closes_the_cells_that_it_overlaps_by_more_than_a_quarter() {
    for (object, rows) in [
        (
            r#"<object x="10" y="10" width="20" height="10"/>"#,
            ["....", ".##.", "...."],
        ),
        (
            r#"<object x="7" y="7" width="6" height="6"/>"#,
            ["##..", "##..", "...."],
        ),
        (
            r#"<object x="8" y="8" width="14" height="14"/>"#,
            ["....", ".#..", "...."],
        ),
        (
            r#"<object x="9" y="9" width="2" height="2"/>"#,
            ["....", ".#..", "...."],
        ),
        (
            r#"<object x="35" y="-5" width="99" height="9"/>"#,
            ["...#", "....", "...."],
        ),
        (
            r#"<object x="20" y="20"><point/></object>"#,
            ["....", "....", "..#."],
        ),
        (
            r#"<object gid="2" x="10" y="10" width="10" height="10"/>"#,
            [".#..", "....", "...."],
        ),
        (
            r#"<object template="art/coin.tx" x="0" y="30" width="20"/>"#,
            ["....", "....", "##.."],
        ),
        (
            r#"<object x="7" y="7" width="16" height="16"><ellipse/></object>"#,
            [".#..", "###.", ".#.."],
        ),
        (
            r#"<object x="0" y="0"><polygon points="0,0 30,0 0,30"/></object>"#,
            ["###.", "##..", "#..."],
        ),
        (
            r#"<object x="5" y="5"><polyline points="0,0 30,0 30,20"/></object>"#,
            ["####", "...#", "...#"],
        ),
    ] {
        assert_eq!(
            converted(objects(object), json!({"wall": ["Things"]})).rows(),
            rows,
            "{object}"
        );
    }
}

#[test]
fn a_triangle_closes_each_cell_that_it_enters_deeply_and_none_that_it_misses() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..60 {
        let corners = [(); 3].map(|()| [(); 2].map(|()| random.random_range(-5.0..45.0_f64)));
        let points = corners.map(|[x, y]| format!("{x},{y}")).join(" ");
        let map = objects(&format!(
            r#"<object x="0" y="0"><polygon points="{points}"/></object>"#
        ));
        let rows = converted(map, json!({"wall": ["Things"]})).rows();
        // Points all over the triangle, under 0.3 pixels apart.
        let weights = (0..=300).flat_map(|a| (0..=300 - a).map(move |b| [a, b, 300 - a - b]));
        let at = |weights: [i32; 3], axis: usize| {
            (0..3)
                .map(|corner| f64::from(weights[corner]) * corners[corner][axis] / 300.0)
                .sum::<f64>()
        };
        let samples: Vec<_> = weights
            .map(|weights| [at(weights, 0), at(weights, 1)])
            .collect();
        for (row, col) in (0..3).flat_map(|row| (0..4).map(move |col| (row, col))) {
            let middle = [col, row].map(|at| 10.0 * at as f64 + 5.0);
            let distance = |[x, y]: &[f64; 2]| (x - middle[0]).abs().max((y - middle[1]).abs());
            let nearest = samples.iter().map(distance).fold(f64::MAX, f64::min);
            let is_wall = rows[row].as_bytes()[col] == b'#';
            assert!(
                if is_wall {
                    nearest < 5.3
                } else {
                    nearest > 2.49
                },
                "{points}: {rows:?}"
            );
        }
    }
}

#[test]
fn markers_come_from_classes_names_templates_and_tiles() {
    let things = r#"<objectgroup name="Things" offsetx="10">
        <object name="Hero" x="2" y="2" width="10" height="24"/>
        <object template="art/coin.tx" x="10" y="10"/>
        <object gid="4" x="10" y="30" width="10" height="10"/>
        <object class="Door" x="20" y="20" width="10" height="10"/>
        <object type="Note" x="0" y="0" rotation="30" width="9" height="9"/></objectgroup>"#;
    let legend = json!({"wall": ["collides"], "rogue": ["Hero"], "gold": ["coin"], "exit": ["Door"], "ignore": ["Things"]});
    assert_eq!(
        converted(tmx(&(csv_layer() + things)), legend).rows(),
        ["#.$.", ".@..", "..$>"]
    );
}

#[test]
fn a_marker_replaces_a_wall_that_it_stands_on_but_not_one_that_it_only_overhangs() {
    let things = r#"<objectgroup name="Things"><object type="Gem" x="8" y="0" width="14" height="10"/>
        <object type="Door" x="30" y="10" width="10" height="20"/></objectgroup>"#;
    let legend = json!({"wall": ["collides"], "gold": ["Gem"], "exit": ["Door"]});
    assert_eq!(
        converted(tmx(&(csv_layer() + things)), legend).rows(),
        ["#$..", "...>", "...>"]
    );
}

#[test]
fn an_infinite_map_says_where_its_grid_begins_and_a_problem_has_the_editors_cell() {
    let chunks = r#"<chunk x="-4" y="-2" width="4" height="1">0,0,3,1</chunk><chunk x="0" y="-2" width="2" height="1">4,0</chunk>"#;
    let map = tmx(&layer(r#"encoding="csv""#, chunks)).replace("<map ", r#"<map infinite="1" "#);
    let legend = json!({"wall": ["collides"], "rogue": ["water"], "gold": ["coin"]});
    let outcome = converted(&map, legend.clone());
    assert_eq!(outcome.rows(), ["@#$"]);
    assert!(
        outcome
            .stderr
            .contains("Row 0, column 0 is its cell x -2, y -2")
    );

    let (code, lines) = check(
        folder_with(map.as_bytes()),
        &[".", "--legend", &legend.to_string()],
    );
    assert!(
        code == 1 && lines.contains("map.tmx: x 0, y -2: gold cannot be reached"),
        "{lines}"
    );
    assert!(
        lines.ends_with("0 passed, 1 failed, 0 could not be read\n"),
        "{lines}"
    );
}

#[test]
fn it_never_guesses_what_a_name_means() {
    let map = objects(r#"<object type="Crate" x="0" y="0"/><object x="10" y="0"/>"#);
    let no_legend = crate::commands::wayfare(folder_with(map.as_bytes()), &["convert", "map.tmx"]);
    no_legend.refused(r#""Crate", "Things", "coin", "collides", "water""#);
    let suggested = no_legend.stderr.rsplit('\'').nth(1).unwrap();
    assert_eq!(
        converted(&map, suggested.parse().unwrap()).rows(),
        ["...."; 3]
    );

    for (legend, cause) in [
        (json!({"wall": ["Crate"]}), r#"no role for "Things""#),
        (
            json!({"wall": ["colides"], "ignore": ["Things"]}),
            r#"names "colides", which no map"#,
        ),
        (json!({"wall": ["Crate"], "floor": ["Crate"]}), "two roles"),
        (json!({"wall": [1]}), "list of names"),
        (json!({"walls": ["Things"]}), r#"no "walls""#),
        (
            json!({"costs": [{"symbols": ["water"], "cost": 0}]}),
            "0.01",
        ),
    ] {
        converted(&map, legend).refused(cause);
    }
}

#[test]
fn what_is_not_on_the_grid_or_would_vanish_is_refused_by_name() {
    let legend = json!({"wall": ["Things"]});
    for (map, cause) in [
        (objects("").replace("orthogonal", "staggered"), "staggered"),
        (
            objects(r#"<object name="Fence" x="0" y="0" width="9" height="9" rotation="45"/>"#),
            r#""Fence" at x 0, y 0 is rotated"#,
        ),
        (
            objects(r#"<object x="10" y="0"><polyline points="0,0 0,30"/></object>"#),
            "between cells",
        ),
        (
            tmx(&csv_layer().replace(r#"Rock &amp; roll""#, r#"Things" offsetx="4""#)),
            "part of a cell",
        ),
    ] {
        converted(map, legend.clone()).refused(cause);
    }
    for (x, cause) in [(0, "hidden by another marker"), (40, "outside the map")] {
        let map = objects(&format!(
            r#"<object name="Orc" x="0" y="0"/><object name="Gem" x="{x}" y="0"/>"#
        ));
        converted(map, json!({"monster": ["Orc"], "gold": ["Gem"]})).refused(cause);
    }
}

#[test]
fn a_broken_or_oversized_map_gets_one_line() {
    let base64 = |compression, data: &str| {
        tmx(&layer(
            &format!(r#"encoding="base64" compression="{compression}""#),
            data,
        ))
    };
    let good = tmx(&csv_layer());
    let infinite = |chunks: &str| {
        tmx(&layer(r#"encoding="csv""#, chunks)).replace("<map ", r#"<map infinite="1" "#)
    };
    for (map, cause) in [
        (good.replace("tiles.tsx", "lost.tsx"), "lost.tsx"),
        (good.replace("art/tiles.tsx", "art"), "not a regular file"),
        (objects(r#"<object template="lost.tx"/>"#), "lost.tx"),
        (good.replace("</map>", ""), "ends too soon"),
        (good.replace("</layer>", "</lair>"), "XML is broken at line"),
        (tmx(&"<group>".repeat(100_000)), "nests too deeply"),
        (String::new(), "editor"),
        (
            good.replace(r#"tilewidth="10""#, r#"tilewidth="0""#),
            "0 by 10",
        ),
        (good.replace(r#" tilewidth="10""#, ""), "tilewidth"),
        (base64("", "!!!!"), "base64"),
        (base64("zlib", "AAAA"), "zlib"),
        (base64("zstd", "AAAA"), "zstd"),
        (
            base64("gzip", &BASE64_STANDARD.encode(gzip(&vec![0; 50 << 20]))),
            "needs 12 tiles for its size, and has more",
        ),
        (
            tmx(&layer(r#"encoding="csv""#, "1,2,3")),
            "needs 12 tiles for its size, and has 3",
        ),
        (
            good.replace(
                r#"roll" width="4" height="3""#,
                r#"roll" width="3" height="4""#,
            ),
            "3 by 4",
        ),
        (
            good.replace(r#""4" height="3""#, r#""90000" height="90000""#),
            "25000000",
        ),
        (
            infinite(r#"<chunk x="0" y="0" width="90000" height="90000">1</chunk>"#),
            "25000000",
        ),
        (
            infinite(
                r#"<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="90000" y="90000" width="1" height="1">1</chunk>"#,
            ),
            "25000000",
        ),
        (
            objects(r#"<object x="-1e300" y="1e300" width="1e308"/>"#)
                .replace("<map ", r#"<map infinite="1" "#),
            "map.tmx",
        ),
    ] {
        let legend = json!({"wall": ["collides"], "ignore": if map.contains("Things") { vec!["Things"] } else { vec![] }});
        converted(map, legend).refused(cause);
    }
}

#[test]
fn a_hexagonal_map_is_read_with_its_own_stagger() {
    let legend = json!({"wall": ["collides"], "start": ["Hero"]});
    // Lines of hexagons lie 7 pixels apart, and each point is the centre of row 1, column 1.
    for (axis, index, [x, y], moves) in [
        ("y", "odd", [20, 12], "hex_odd_r"),
        ("y", "even", [15, 12], "hex_even_r"),
        ("x", "odd", [12, 20], "hex_odd_q"),
        ("x", "even", [12, 15], "hex_even_q"),
    ] {
        let hero = format!(r#"<objectgroup><object type="Hero" x="{x}" y="{y}"/></objectgroup>"#);
        let hexagonal =
            format!(r#"hexagonal" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="4"#);
        let map = tmx(&(csv_layer() + &hero)).replace("orthogonal", &hexagonal);
        let outcome = converted(&map, legend.clone());
        assert_eq!(outcome.rows(), ["#...", ".S..", "...#"]);
        assert_eq!(outcome.json()["moves"], moves);
        converted(&map, json!({"rogue": ["Hero"]})).refused("hexagonal");
    }
}
