//! The drawings and logs that `wayfare referee` writes.

use std::fs;

use crate::referee::{DESCENT, referee};

#[test]
fn a_drawing_names_its_map_and_has_axes_and_a_mark_every_ten_turns() {
    let folder = tempfile::TempDir::new().unwrap();
    let input = folder.path().join("R&D.json");
    fs::write(&input, r#"{"scenario": "episode-1"}"#).unwrap();
    let options = [
        "--input",
        input.to_str().unwrap(),
        "--svg",
        folder.path().to_str().unwrap(),
    ];
    assert!(referee(&options, &DESCENT).status.success());

    let svg = fs::read_to_string(folder.path().join("R&D.svg")).unwrap();
    let drawing = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = drawing
        .descendants()
        .filter_map(|node| Some(node.text()?.trim()))
        .collect();
    for text in [
        "R&D: Landed at turn 64 with 302 litres",
        "3000 m",
        "7000 m",
        "30",
        "60",
    ] {
        assert!(texts.contains(&text), "{text} in {texts:?}");
    }
    let marks = drawing
        .descendants()
        .filter(|node| node.attribute("cx") == Some("2500"));
    assert_eq!(marks.count(), 6);
}

#[test]
#[cfg(unix)]
fn a_log_has_each_turns_input_stderr_and_command() {
    let folder = tempfile::TempDir::new().unwrap();
    let bot = crate::referee::shell_bot(r#"echo "saw $state" >&2; echo 0 0"#);
    let logs = folder.path().to_str().unwrap();
    referee(
        &["--scenario", "episode-1", "--logs", logs],
        &["sh", "-c", &bot],
    );
    let log = fs::read_to_string(folder.path().join("episode-1.log")).unwrap();
    let second_turn =
        "--- turn 2\n2500 2498 0 -4 500 0 0\nsaw 2500 2498 0 -4 500 0 0\ncommand: 0 0\n";
    assert!(
        log.contains(second_turn) && log.contains("--- crashed v_speed -134 (limit 40)"),
        "{log}"
    );
}

#[test]
fn it_overwrites_its_own_files_and_never_a_users_or_an_input() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let theirs = [
        ("episode-1.svg", "<svg>a sketch</svg>"),
        ("episode-1.log", "my notes"),
        ("flat.log", "2 0 100 999 100 500 300 0 0 500 0 0"),
    ];
    for (name, text) in theirs {
        fs::write(path(name), text).unwrap();
    }
    let (input, here) = (path("flat.log"), path(""));
    let options = [
        "--scenario=episode-1",
        "--input",
        &input,
        "--svg",
        &here,
        "--logs",
        &here,
    ];
    for _ in 0..2 {
        assert!(referee(&options, &DESCENT).status.success());
    }
    for (name, text) in theirs {
        assert_eq!(fs::read_to_string(path(name)).unwrap(), text);
    }
    let own = [
        "episode-1.2.svg",
        "episode-1.2.log",
        "flat.svg",
        "flat.2.log",
    ];
    assert!(own.iter().all(|name| fs::exists(path(name)).unwrap()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 9);
}

#[test]
fn its_own_files_in_a_folder_of_set_ups_are_not_flown() {
    let folder = tempfile::TempDir::new().unwrap();
    fs::write(folder.path().join("first.json"), "{}").unwrap();
    let here = folder.path().to_str().unwrap();
    let fly = || referee(&["--input", here, "--svg", here, "--logs", here], &DESCENT);
    let (first, second) = (fly(), fly());
    assert!(second.status.success());
    assert_eq!(first.stdout, second.stdout);
}
