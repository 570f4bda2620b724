//! What helps to improve a bot: a gate on regressions, the cause of a crash, and an input to replay.
#![cfg(unix)]

use std::fs::{self, File};

use crate::commands::{folder_of, wayfare};
use crate::process::{WAYFARE, clean_command};

const DESCENT: [&str; 4] = [WAYFARE, "bot", "--pilot", "descent"];
const BURNING: [&str; 3] = ["sh", "-c", "while :; do echo 0 4; done"];

#[test]
fn a_gate_fails_only_on_what_got_worse() {
    let baseline = |fuel, second| {
        format!(r#"[{{"scenario": "episode-1", "status": "landed", "fuel": {fuel}}}, {second}]"#)
    };
    let crashed = r#"{"scenario": "episode-3-1", "status": "crashed", "fuel": 0}"#;
    for (earlier, gate, code) in [
        (baseline(302, crashed), "", 1),
        (baseline(302, crashed), " --fail-on fuel", 0),
        (baseline(303, crashed), " --fail-on broke", 0),
        (baseline(303, crashed), " --fail-on fuel", 1),
        (
            baseline(302, &crashed.replace("crashed", "landed")),
            " --fail-on broke",
            1,
        ),
        (
            baseline(302, &crashed.replace("3-1", "3-2")),
            " --fail-on broke",
            1,
        ),
    ] {
        let flags = format!(
            "referee --scenario episode-1 --scenario episode-3-1 --baseline before{gate} --"
        );
        let arguments: Vec<_> = flags.split(' ').chain(DESCENT).collect();
        let outcome = wayfare(folder_of(&[("before", earlier.as_bytes())]), &arguments);
        assert_eq!(outcome.code, code, "{earlier}{gate}: {outcome:?}");
        if gate.ends_with("broke") {
            assert!(
                outcome.stderr.contains(&format!("broke {code}")),
                "{outcome:?}"
            );
        }
    }
}

#[test]
fn a_crash_off_the_pad_says_how_far_the_pad_was() {
    let slope = br#"{"surface": [[0, 100], [1000, 100], [1000, 500], [6999, 501]], "state": {"x": 1300, "y": 900, "fuel": 0}}"#;
    let falling = ["sh", "-c", "while :; do echo 0 0; done"];
    let arguments = [&["referee", "--input", "slope", "--"][..], &falling].concat();
    let outcome = wayfare(folder_of(&[("slope", slope)]), &arguments);
    assert!(
        outcome
            .stdout
            .contains("not_flat (500 m from the nearest pad)"),
        "{outcome:?}"
    );
}

#[test]
fn a_flight_that_ran_dry_says_when() {
    let folder = folder_of(&[("thirsty", br#"{"state": {"fuel": 10}}"#)]);
    let table = wayfare(
        &folder,
        &[&["referee", "--input", "thirsty", "--"][..], &BURNING].concat(),
    )
    .stdout;
    assert!(table.contains("out of fuel at turn 4; v_speed"), "{table}");
}

#[test]
fn a_logged_input_replays_its_flight_and_overwrites_only_its_like() {
    let folder = folder_of(&[("episode-1.in", b"mine")]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for _ in 0..2 {
        wayfare(
            &folder,
            &[
                &["referee", "--scenario", "episode-1", "--logs", ".", "--"][..],
                &DESCENT,
            ]
            .concat(),
        );
    }
    assert_eq!(
        (
            read("episode-1.in").as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("mine", 3)
    );

    let input = File::open(folder.path().join("episode-1.2.in")).unwrap();
    let replay = clean_command(WAYFARE)
        .args(&DESCENT[1..])
        .stdin(input)
        .output()
        .unwrap()
        .stdout;
    let log = read("episode-1.2.log");
    let commands: Vec<_> = log
        .lines()
        .filter_map(|line| line.strip_prefix("command: "))
        .collect();
    assert_eq!(
        (commands.len(), String::from_utf8(replay).unwrap()),
        (64, commands.join("\n") + "\n")
    );
}
