//! `wayfare check` for a whole project: `wayfare.toml`, GitHub's format, and the rule `enclosed`.

use serde_json::json;

use crate::check_command::check;
use crate::client::Server;
use crate::commands::{folder_of, wayfare};
use crate::process::{WAYFARE, clean_command};

#[test]
fn the_projects_file_gives_levels_and_flags_and_a_flag_overrides_it() {
    let config = b"\xef\xbb\xbflevels = ['levels/**/*.txt']\r\nrequire = ['exit', 'gold']\r\nskip-rows = 1\r\nsvg = 'out'\r\n[legend]\r\nwall = '+'\r\n";
    let folder = folder_of(&[
        ("game [1]/wayfare.toml", config),
        ("game [1]/levels/a/one.txt", b"One\n@$+"),
        ("game [1]/levels/notes.md", b"?"),
    ]);
    let project = folder.path().join("game [1]");
    let (code, lines) = check(&project, &[]);
    assert!(
        code == 1 && lines.starts_with("levels/a/one.txt:2:1: the level has no exit [exit]\n"),
        "{lines}"
    );
    assert_eq!(check(&project, &["--require", "gold"]).0, 0);
    assert_eq!(
        check(&project, &["levels/a", "--legend", r#"{"exit": "+"}"#]).0,
        0
    );

    std::fs::remove_dir_all(project.join("out")).unwrap();
    assert_eq!(check(&folder, &["--config", "game [1]/wayfare.toml"]).0, 1);
    assert!(project.join("out/one.svg").exists());
}

#[test]
fn a_projects_file_that_is_wrong_or_checks_nothing_is_an_error() {
    for (config, cause) in [
        (
            "levels = ['*.txt']\nrequires = ['exit']",
            r#"unknown key "requires""#,
        ),
        ("levels = ['*.txt']\nrequire = ['exits']", "exits"),
        ("levels = ['*.txt']\n[legend]\nwalls = '#'", r#"no "walls""#),
        ("levels = ['*.txt', '*.tmx']", "matches no file"),
        ("levels = 1", "must be a list"),
        ("\nlevels = [", "line 2"),
        ("", "wayfare.toml"),
    ] {
        wayfare(
            folder_of(&[("wayfare.toml", config.as_bytes()), ("one.txt", b"@$")]),
            &["check"],
        )
        .refused(cause);
    }
    wayfare(folder_of(&[]), &["check", "--config", "absent.toml"]).refused("absent.toml");
}

#[test]
fn one_legend_serves_maps_that_each_have_some_of_its_names() {
    let map = |thing: &str| {
        let objects = json!([{"name": "Hero", "x": 0, "y": 0}, {"name": thing, "x": 1, "y": 0}]);
        let layers = json!([{"type": "objectgroup", "name": "Things", "objects": objects}]);
        json!({"width": 2, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": layers})
            .to_string()
            .into_bytes()
    };
    let folder = folder_of(&[
        (
            "wayfare.toml",
            b"levels = ['maps']\nlegend = {rogue = ['Hero'], gold = ['Gem'], exit = ['Door']}",
        ),
        ("maps/a.json", &map("Gem")),
        ("maps/b.tmj", &map("Door")),
        ("maps/c.txt", b"@$"),
        ("maps/tiles.png", b"\x89PNG"),
        ("maps/tiles.json", br#"{"type": "tileset"}"#),
    ]);
    assert!(
        check(&folder, &[])
            .1
            .ends_with("3 passed, 0 failed, 0 could not be read\n")
    );
    assert_eq!(check(&folder, &["maps/a.json"]).0, 0);
    assert_eq!(wayfare(&folder, &["convert", "maps/b.tmj"]).rows(), ["@>"]);
}

#[test]
#[cfg(unix)]
fn github_gets_an_annotation_for_each_finding_with_the_name_escaped() {
    let folder = folder_of(&[("a,b::c%\n.txt", b"@.\n##\n$#"), ("typo.txt", b"@?")]);
    let (code, lines) = check(
        &folder,
        &[".", "--format", "github", "--require", "exit", "--repair"],
    );
    let file = "file=./a%2Cb%3A%3Ac%25%0A.txt";
    let starts = [
        format!("::error {file},line=3,col=1::gold cannot be reached"),
        format!("::error {file},line=1,col=1::the level has no exit"),
        format!("::notice {file},line=2,"),
        "::error file=./typo.txt,line=1,col=2::error: Unknown symbol".to_owned(),
    ];
    assert_eq!((code, lines.lines().count()), (2, 6), "{lines}");
    assert!(
        lines
            .lines()
            .zip(starts)
            .all(|(line, start)| line.starts_with(&start)),
        "{lines}"
    );
}

#[test]
fn a_level_is_enclosed_by_walls_and_not_by_monsters() {
    let server = Server::start(&[]);
    for (top, moves, unmet) in [
        ("####", "king", json!([])),
        ("#m##", "king", json!(["enclosed"])),
        (".###", "king", json!(["enclosed"])),
        (".###", "cardinal", json!([])),
    ] {
        let level = json!({"grid": [top, "#@$#", "####"], "moves": moves, "require": ["enclosed"]});
        server
            .post("/roguelike/check", level)
            .has(json!({"unmet": unmet}));
    }
    let (_, lines) = check(
        folder_of(&[("a", b"####\n#@$.\n####")]),
        &["a", "--require", "enclosed"],
    );
    assert!(lines.starts_with("a:2:4: no wall keeps"), "{lines}");
}

#[test]
fn a_repair_does_not_open_an_enclosed_level_to_the_outside() {
    let server = Server::start(&[]);
    let grid = [
        ".........",
        "#########",
        "#@#####$#",
        "#########",
        "#########",
        "#########",
    ];
    let repair = |require| {
        let level =
            json!({"grid": grid, "moves": "cardinal", "repair": true, "require": [require]});
        server.post("/roguelike/check", level).ok()["repair"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!((repair("gold"), repair("enclosed")), (2, 5));
}

#[test]
fn an_editors_names_do_not_fail_a_check_that_has_no_map() {
    let project = "[legend]\nwall = [\"collides\"]\nrogue = [\"Player\"]\n";
    let folder = folder_of(&[
        ("wayfare.toml", project.as_bytes()),
        ("a.txt", b"#@$#\n####\n"),
    ]);
    let (code, output) = check(folder, &["a.txt"]);
    assert!(code == 0 && output.contains("1 passed"), "{output}");
}

#[test]
fn github_gets_ten_annotations_with_paths_from_the_workspace_and_the_rest_as_text() {
    let level = format!("@#{}\n", "$#".repeat(12));
    let folder = folder_of(&[("game/levels/a.txt", level.as_bytes())]);
    let output = clean_command(WAYFARE)
        .args(["check", "levels", "--format", "github"])
        .current_dir(folder.path().join("game"))
        .env("GITHUB_WORKSPACE", folder.path())
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let counts = ["::error file=game/levels/a.txt,", "gold cannot be reached"]
        .map(|part| text.matches(part).count());
    assert_eq!(counts, [10, 12], "{text}");
}

#[test]
fn the_walks_length_is_given_on_request() {
    let folder = folder_of(&[("a.txt", b"$.@.>\n#####\n")]);
    let (code, output) = check(folder, &["a.txt", "--walk"]);
    assert!(
        code == 0 && output.contains("the shortest walk takes 6 steps"),
        "{output}"
    );
}
