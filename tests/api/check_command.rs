//! `wayfare check`, as a gate in CI.

use std::path::Path;

use serde_json::{Value, json};

use crate::client::Server;
use crate::commands::{folder_of, wayfare};
use crate::grid_inputs::joined;
use crate::levels::BROKEN;

const GOOD: &str = "#####\n#@$>#\n#####\n";

/// The exit code, and all that was printed.
pub fn check(folder: impl AsRef<Path>, arguments: &[&str]) -> (i32, String) {
    let outcome = wayfare(folder, &[&["check"], arguments].concat());
    (outcome.code, outcome.stdout + &outcome.stderr)
}

#[test]
fn lines_and_columns_count_in_the_file_itself() {
    let plain = BROKEN.join("\n");
    let labelled: Vec<_> = BROKEN
        .iter()
        .zip('a'..)
        .map(|(row, label)| format!("{label} {row}"))
        .collect();
    for text in [
        plain.clone(),
        format!("\r\n\r\nThe first cave\r\n\r\n{}\r\n", BROKEN.join("\r\n")),
        format!("\n    {}\n    ", BROKEN.join("\n    ")),
        format!("\t{}", BROKEN.join("\r\t")),
        format!("Höhle zwei\n  123456789\n{}", labelled.join("\n")),
        format!(",,\n,{}", joined(&BROKEN, ", ").join("\n,")),
        joined(&BROKEN, "\t").join("\n"),
        format!("  {}", joined(&BROKEN, "   ").join("\n  ")),
        format!(" {}", joined(&BROKEN, " ").join("\n ").replace('.', " ")),
        format!("{:#}", json!({"grid": BROKEN})),
    ] {
        let utf16: Vec<u8> = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            text.as_bytes(),
            format!("\u{feff}{text}").as_bytes(),
            &utf16,
        ] {
            let (code, output) = check(
                folder_of(&[("level.txt", bytes)]),
                &["level.txt", "--repair"],
            );
            let lines: Vec<String> = text
                .replace("\r\n", "\n")
                .split(['\r', '\n'])
                .map(str::to_owned)
                .collect();
            let pointed_at = |finding: &str| {
                let mut numbers = finding
                    .split(':')
                    .skip(1)
                    .map(|number| number.parse::<usize>().unwrap() - 1);
                lines[numbers.next().unwrap()]
                    .chars()
                    .nth(numbers.next().unwrap())
                    .unwrap()
            };
            let findings = output
                .lines()
                .filter(|line| line.starts_with("level.txt") && !line.contains("note:"));
            assert_eq!(
                (code, findings.map(pointed_at).collect::<String>()),
                (1, "$$>g#".to_owned()),
                "{text:?}\n{output}"
            );
        }
    }
}

#[test]
fn a_folder_is_a_gate_and_an_unreadable_file_stops_nothing() {
    let broken = BROKEN.join("\n");
    let folder = folder_of(&[
        ("levels/a/good.txt", GOOD.as_bytes()),
        ("levels/a/good.map", GOOD.as_bytes()),
        ("levels/a/.hidden", b"?"),
        ("levels/a/.git/config", b"?"),
        ("levels/b.png", b"\x89PNG"),
        ("levels/c.txt", broken.as_bytes()),
        ("empty/.keep", b""),
    ]);
    assert_eq!(
        check(&folder, &["levels/a"]),
        (0, "checked 2 gold pieces and 2 exits; 0 levels had neither\n2 passed, 0 failed, 0 could not be read\n".to_owned())
    );
    assert_eq!(check(&folder, &["levels/a", "levels/c.txt"]).0, 1);
    for unusable in [
        &["empty"][..],
        &["missing"],
        &["levels/a", "--legend", "{oops"],
    ] {
        assert_eq!(check(&folder, unusable).0, 2, "{unusable:?}");
    }
    // The second run must not take the first one's drawings for levels.
    for _ in 0..2 {
        let (code, output) = check(&folder, &["levels", "--svg", "levels/drawn"]);
        assert_eq!(code, 2);
        assert!(
            output.starts_with("levels/b.png: error: This is an image"),
            "{output}"
        );
        assert!(
            output.ends_with("2 passed, 1 failed, 1 could not be read\n"),
            "{output}"
        );
    }
    for drawing in ["a/good.svg", "a/good.2.svg", "c.svg"] {
        assert!(
            folder.path().join("levels/drawn").join(drawing).is_file(),
            "{drawing}"
        );
    }
}

#[test]
fn the_commands_json_is_the_routes_answer() {
    let level = BROKEN.join("\n").replace('>', "%");
    let folder = folder_of(&[("a.txt", level.as_bytes()), ("b.txt", b"..\n..")]);
    let (code, output) = check(
        &folder,
        &[
            "a.txt",
            "b.txt",
            "--json",
            "--repair",
            "--legend",
            r#"{"exit": "%"}"#,
        ],
    );
    let answers: Value = serde_json::from_str(&output).unwrap();

    let request = json!({"grid": level, "repair": true, "legend": {"exit": "%"}});
    let mut expected = Server::start(&[]).post("/roguelike/check", request).ok();
    expected["file"] = json!("a.txt");
    assert_eq!(
        (code, &answers[0], &answers[1]["file"]),
        (2, &expected, &json!("b.txt"))
    );
    assert!(answers[1]["error"].as_str().unwrap().contains("no rogue"));
}

#[test]
fn an_error_in_reading_has_its_line_and_column() {
    for (text, place) in [
        ("\n  ###\n  @.?\n", "3:5"),
        ("Cave one\n#, #, #\n@, ., ??\n", "3:7"),
        ("###\n@.\n###", "2:1"),
        ("...\n...", "1:1"),
        ("{\n \"grid\": [\"@.\",\n  \".?\"]}", "3:5"),
        ("[[\"@\", \",\"],\n [\".\", \".\"]]", "1:8"),
        ("{\"cols\": 2, \"grid\": [\"@\", \".\",\n \".\", 7]}", "2:7"),
        ("{\"grid\":\n [\"@.\"] x}", "2:9"),
    ] {
        let (code, output) = check(folder_of(&[("a", text.as_bytes())]), &["a"]);
        assert!(
            code == 2 && output.starts_with(&format!("a:{place}: error: ")),
            "{text:?}\n{output}"
        );
    }
}

#[test]
fn each_remedy_is_a_flag_that_works() {
    for (text, flag, value) in [
        ("#\n@.$\n...", "--skip-rows", "1"),
        ("ab,@,.\ncd,.,$", "--skip-cols", "1"),
        ("[0, 1, 1, 0]", "--cols", "2"),
        ("..\n.$", "--start", "0,0"),
        ("@+\n.$", "--legend", r#"{"floor": "+"}"#),
    ] {
        let folder = folder_of(&[("a", text.as_bytes())]);
        let (code, output) = check(&folder, &["a"]);
        assert!(
            code == 2 && output.contains(flag) && !output.contains('`'),
            "{output}"
        );
        let mut arguments = vec!["a", flag, value];
        if flag == "--cols" {
            arguments.extend([
                "--legend",
                r#"{"floor": [0], "gold": [1]}"#,
                "--start",
                "0,0",
            ]);
        }
        assert_eq!(check(&folder, &arguments).0, 0, "{flag}");
    }
    let (code, output) = check(
        folder_of(&[("a", GOOD.as_bytes())]),
        &["a", "--skip-rows", "x"],
    );
    assert!(code == 2 && output.contains("--skip-rows"), "{output}");
}

#[test]
fn rules_and_moves_fail_a_level_that_would_pass() {
    let folder = folder_of(&[("a", b"@#>\n#$#\n###\n>##"), ("empty", b"#@#G#")]);
    assert_eq!(check(&folder, &["a"]).0, 0);
    assert_eq!(check(&folder, &["a", "--moves", "cardinal"]).0, 1);
    let (code, output) = check(
        &folder,
        &["a", "--require", "gold,all_exits", "--require", "connected"],
    );
    assert_eq!(code, 1);
    assert!(
        output.contains("a:4:1: not every exit can be reached [all_exits]"),
        "{output}"
    );
    assert!(
        output.contains("a:4:1: walls cut off an area of 1 cell [connected]"),
        "{output}"
    );

    let (code, output) = check(&folder, &["empty"]);
    assert_eq!(code, 1);
    for part in ["[gold_or_exit]", "0 exits; 1 level had neither\n0 passed"] {
        assert!(output.contains(part), "{output}");
    }
}

#[test]
fn a_drawing_overwrites_no_level_and_is_never_checked() {
    let large = (".".repeat(1001) + "\n")
        .repeat(1000)
        .replacen("..", "@$", 1);
    let folder = folder_of(&[
        ("a.svg", GOOD.as_bytes()),
        ("a.txt", GOOD.as_bytes()),
        ("large", large.as_bytes()),
    ]);
    for arguments in [&[".", "--svg", "."][..], &[".", "--svg", "."], &["."]] {
        let (_, output) = check(&folder, arguments);
        assert!(
            output.ends_with("3 passed, 0 failed, 0 could not be read\n"),
            "{output}"
        );
        assert_eq!(
            output.contains("large:1:1: note: The level was not drawn"),
            arguments.len() > 1
        );
    }
    assert_eq!(
        std::fs::read_to_string(folder.path().join("a.svg")).unwrap(),
        GOOD
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);
    assert_eq!(check(&folder, &["a.2.svg"]).0, 2);
}

#[test]
fn a_bracket_that_the_legend_names_does_not_start_json() {
    for bracket in ["{", "["] {
        let level = format!("{bracket}@.\n..$");
        let legend = json!({"floor": bracket}).to_string();
        let folder = folder_of(&[("a", level.as_bytes())]);
        assert_eq!(check(&folder, &["a"]).0, 2);
        assert_eq!(check(&folder, &["a", "--legend", &legend]).0, 0);
    }
}

#[test]
fn the_manuals_gate_fails_a_level_with_no_exit() {
    let manual = include_str!("../../docs/levels.md");
    let recipe = manual
        .lines()
        .find_map(|line| line.strip_prefix("wayfare check "))
        .unwrap();
    let arguments: Vec<_> = recipe.split(' ').collect();
    assert_eq!(
        check(folder_of(&[("levels/1.txt", GOOD.as_bytes())]), &arguments).0,
        0
    );
    let (code, output) = check(folder_of(&[("levels/1.txt", b"#@$#G#")]), &arguments);
    assert!(
        code == 1 && output.contains("the level has no exit [exit]"),
        "{output}"
    );
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_checked_and_a_loop_ends() {
    use std::os::unix::fs::symlink;

    let folder = folder_of(&[
        ("levels/good.txt", GOOD.as_bytes()),
        ("more/bad.txt", b"@#$"),
    ]);
    symlink("../more", folder.path().join("levels/linked")).unwrap();
    symlink("../levels", folder.path().join("more/back")).unwrap();
    let (code, output) = check(&folder, &["levels"]);
    assert_eq!(code, 1);
    assert!(output.starts_with("levels/linked/bad.txt:1:3:"), "{output}");
    assert!(output.ends_with("1 passed, 1 failed, 0 could not be read\n"));
}
