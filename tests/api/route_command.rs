//! `wayfare route` and `wayfare convert`, beside the service.

use std::fs::File;

use serde_json::json;

use crate::client::{Server, cell, wall};
use crate::commands::{folder_of, wayfare};
use crate::process::{WAYFARE, clean_command};

const MAP: &str = r#"{"width": 3, "height": 2, "tilewidth": 1, "tileheight": 1, "layers": [
    {"type": "tilelayer", "name": "mud", "data": [0, 1, 0, 0, 1, 0]},
    {"type": "objectgroup", "name": "ends", "objects": [{"name": "in", "x": 0, "y": 0},
        {"name": "out", "x": 2, "y": 0, "height": 2}]}]}"#;

fn npy() -> Vec<u8> {
    let header = b"{'descr': '<f4', 'fortran_order': True, 'shape': (2, 2), }";
    let data = [1.0, 0.1, f32::INFINITY, 2.0]
        .map(f32::to_le_bytes)
        .concat();
    [
        &b"\x93NUMPY\x01\0"[..],
        &[header.len() as u8, 0],
        header,
        &data,
    ]
    .concat()
}

#[test]
fn a_converted_file_gets_the_answer_that_route_gives() {
    let server = Server::start(&[]);
    let names =
        r#"{"start": ["in"], "goal": ["out"], "costs": [{"symbols": ["mud"], "cost": 2.5}]}"#;
    let files: [(&[u8], &[&str], f64); 8] = [
        (MAP.as_bytes(), &["--legend", names], 3.5),
        (b"\xef\xbb\xbfS,#,E\r\n.,.,.\r\n", &[], 4.0),
        (
            b"x\n[+\n++",
            &[
                "--legend",
                r#"{"floor": "[+"}"#,
                "--skip-rows",
                "1",
                "--moves",
                "king",
            ],
            1.0,
        ),
        (
            b"[+\n++",
            &["--legend", r#"{"floor": "[+"}"#, "--start", "1,0"],
            1.0,
        ),
        (b"[0, 1, 0, 0]", &["--cols", "2"], 2.0),
        (br#"{"grid": ["S.E"], "within": 1}"#, &[], 1.0),
        (b"type octile\nheight 1\nwidth 3\nmap\n...\n", &[], 2.0),
        (&npy(), &["--numbers", "costs"], 2.0 + f64::from(0.1_f32)),
    ];
    for (file, flags, cost) in files {
        let folder = folder_of(&[("file", file)]);
        let [route, body] = ["route", "convert"]
            .map(|command| wayfare(&folder, &[&[command, "file"], flags].concat()));
        assert_eq!(
            (route.code, route.json()["cost"].as_f64()),
            (0, Some(cost)),
            "{route:?}"
        );
        assert_eq!(server.post("/maze/path", body.json()).ok(), route.json());
    }
    let dungeon = wayfare(folder_of(&[("file", b"@.$")]), &["convert", "file"]);
    server
        .post("/roguelike/gold", dungeon.json())
        .has(json!({"gold": 1}));
}

#[test]
fn each_option_of_the_route_is_a_flag() {
    let server = Server::start(&[]);
    let grid = ["S.....", "..#...", ".....E"];
    let folder = folder_of(&[("maze", grid.join("\n").as_bytes())]);
    let links = json!([{"from": cell(0, 0), "to": cell(2, 4)}]);
    for (flags, mut request) in [
        (
            "--goal 1,2 --allow-partial".to_owned(),
            json!({"goal": cell(1, 2), "allow_partial": true}),
        ),
        (
            "--goals 0,5 --goals 2,0".to_owned(),
            json!({"goals": [cell(0, 5), cell(2, 0)]}),
        ),
        (
            "--size 2 --within 1".to_owned(),
            json!({"size": 2, "within": 1}),
        ),
        (
            "--max-cost 3 --echo".to_owned(),
            json!({"max_cost": 3, "echo": true}),
        ),
        (
            "--start 1,2 --leave-start --path-format corners".to_owned(),
            json!({"start": cell(1, 2), "leave_start": true, "path_format": "corners"}),
        ),
        (
            format!("--edits [{}] --links {links}", wall(2, 3)),
            json!({"edits": [wall(2, 3)], "links": links}),
        ),
    ] {
        request["grid"] = json!(grid);
        let expected = server.post("/maze/path", request).ok();
        let outcome = wayfare(
            &folder,
            &format!("route maze {flags}").split(' ').collect::<Vec<_>>(),
        );
        assert_eq!(
            (outcome.code == 0, outcome.json()),
            (expected["reachable"] == true, expected)
        );
    }
}

#[test]
fn it_reads_stdin_and_draws_over_nothing_but_its_own_drawing() {
    let folder = folder_of(&[("maze", b"S#E"), ("mine.svg", b"<svg/>")]);
    for _ in 0..2 {
        let mut command = clean_command(WAYFARE);
        command
            .args(["route", "-", "--svg", "route.svg"])
            .current_dir(&folder);
        let output = command
            .stdin(File::open(folder.path().join("maze")).unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        roxmltree::Document::parse(
            &std::fs::read_to_string(folder.path().join("route.svg")).unwrap(),
        )
        .unwrap();
    }
    wayfare(&folder, &["route", "maze", "--svg", "mine.svg"]).refused("another file has that name");
    assert_eq!(
        std::fs::read(folder.path().join("mine.svg")).unwrap(),
        b"<svg/>"
    );
}

#[test]
fn a_mistake_names_its_file_or_flag_and_counts_in_one_way() {
    let folder = folder_of(&[
        ("maze", b"S.\n.E"),
        ("typo", b"..\n.?"),
        ("stray", br#"{"gird": []}"#),
    ]);
    for (arguments, cause) in [
        (
            "route maze --goal 9,9",
            "maze: error: The goal at row 9, column 9",
        ),
        ("route typo", "typo:2:2: error: Unknown symbol"),
        ("convert typo", "typo:2:2: error: Unknown symbol"),
        ("route stray", "unknown key `gird`"),
        ("route maze --size 0", "--size: invalid value"),
        ("route maze --edits [{\"x\":1}]", "--edits"),
        ("route maze --goals 1", "--goals"),
        ("route maze --level One", "--level"),
        (
            r#"route maze --legend {"wall":["rock"]}"#,
            "no such map was found",
        ),
        (
            r#"route absent --legend {"wall":["rock"]}"#,
            "absent: error",
        ),
    ] {
        wayfare(&folder, &arguments.split(' ').collect::<Vec<_>>()).refused(cause);
    }
}
