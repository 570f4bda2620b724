//! `wayfare referee` and `wayfare bot`.

use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::cli::refusal;
use crate::process::{WAYFARE, clean_command};

pub fn referee(options: &[&str], bot: &[&str]) -> Output {
    clean_command(WAYFARE)
        .arg("referee")
        .args(options)
        .arg("--")
        .args(bot)
        .output()
        .unwrap()
}

/// Runs the referee from a shell that has first run `setup`.
#[cfg(unix)]
fn referee_after(setup: &str, options: &[&str], bot: &[&str]) -> Output {
    clean_command("sh")
        .args([
            "-c",
            &format!(r#"{setup}; exec "$0" referee "$@""#),
            WAYFARE,
        ])
        .args(options)
        .arg("--")
        .args(bot)
        .output()
        .unwrap()
}

fn verdicts(output: &Output) -> Vec<Value> {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_descent_bot_lands_episode_1_with_302_litres() {
    let output = referee(
        &["--scenario", "episode-1"],
        &[WAYFARE, "bot", "--pilot", "descent"],
    );
    let table = "scenario   status     turns   fuel\nepisode-1  landed        64    302\n";
    assert_eq!(
        (
            output.status.code(),
            str::from_utf8(&output.stdout),
            output.stderr.len()
        ),
        (Some(0), Ok(table), 0)
    );
}

#[test]
#[ignore = "needs Python"]
fn a_plain_python_bot_lands_and_its_stderr_is_passed_on() {
    let output = referee(
        &["--scenario", "episode-1", "--json"],
        &["python3", "tests/api/bots/descent.py"],
    );
    assert!(output.status.success());
    assert_eq!(
        (
            &verdicts(&output)[0]["fuel"],
            str::from_utf8(&output.stderr)
        ),
        (&json!(302), Ok("the pad is at 100\n"))
    );
}

#[test]
fn the_planner_bot_lands_all_eight_maps_and_each_is_drawn() {
    let folder = tempfile::TempDir::new().unwrap();
    let options = [
        "--json",
        "--turn-timeout-ms",
        "60000",
        "--svg",
        folder.path().to_str().unwrap(),
    ];
    let output = referee(&options, &[WAYFARE, "bot", "--effort", "quick"]);
    assert_eq!(
        (output.status.code(), verdicts(&output).len()),
        (Some(0), 8)
    );
    for verdict in verdicts(&output) {
        assert_eq!(
            json!(verdict["frames"].as_array().unwrap().len()),
            verdict["turns"]
        );
        let drawing = std::fs::read_to_string(
            folder
                .path()
                .join(format!("{}.svg", verdict["scenario"].as_str().unwrap())),
        );
        assert!(drawing.unwrap().contains("Landed"));
    }
}

#[test]
fn the_bot_plans_again_when_the_printed_state_departs_from_its_own() {
    let commands = |states: &str| {
        let mut bot = clean_command(WAYFARE)
            .args(["bot", "--effort", "quick"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        write!(bot.stdin.take().unwrap(), "2\n0 100\n6999 100\n{states}").unwrap();
        let output = bot.wait_with_output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let high = "2500 2500 0 0 500 0 0\n";
    let low = "2500 1000 0 -47 500 0 4\n";
    let surprised = commands(&format!("{high}{low}"));
    assert_eq!(surprised, [commands(high), commands(low)].concat());
    assert_ne!(surprised[0], surprised[1]);
}

#[test]
fn an_input_file_may_be_the_games_text_or_json() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("flat.txt");
    let options = ["--input", path.to_str().unwrap(), "--json"];
    for (content, status, code) in [
        (
            "\u{feff}2\r\n0 100\r\n999 100\r\n500 300 0 0 500 0 0",
            "landed",
            0,
        ),
        (r#"{"state": {"fuel": 0}}"#, "crashed", 1),
    ] {
        std::fs::write(&path, content).unwrap();
        let output = referee(&options, &[WAYFARE, "bot", "--pilot", "descent"]);
        let [verdict] = &verdicts(&output)[..] else {
            panic!("one flight")
        };
        assert_eq!(
            (
                &verdict["scenario"],
                &verdict["status"],
                output.status.code()
            ),
            (&json!("flat"), &json!(status), Some(code))
        );
    }
    assert!(refusal(&["referee", "--input", "nowhere.txt", "--", "true"]).contains("--input"));
    assert!(refusal(&["referee", "--scenario", "episode-9", "--", "true"]).contains("episode-2-1"));
}

#[test]
#[cfg(unix)]
fn a_failing_bot_gets_its_verdict_and_leaves_no_process() {
    for (script, error) in [
        (
            "sleep 600 & echo 0 0; sleep 600",
            "turn 2: The bot was silent for 2000 ms",
        ),
        (
            "sleep 600 >/dev/null & echo 0 0; echo 0 1; exit 3",
            "turn 3: The bot exited before giving a command (exit status: 3)",
        ),
        (
            "sleep 600 & echo land now",
            "turn 1: Expected a command, `rotate power`, but found \"land now\"",
        ),
        (
            "echo 0 5; sleep 600",
            "turn 1: The command \"0 5\" is out of range",
        ),
        (
            "echo 0.0 4; sleep 600",
            "turn 1: The command \"0.0 4\" is not two whole numbers",
        ),
        ("yes | tr -d '\\n'", "turn 1: Expected a command"),
    ] {
        // Every process of the bot inherits descriptor 3, so this would not return while one of
        // them lived.
        let output = referee_after(
            "exec 3>&2",
            &[
                "--scenario",
                "episode-1",
                "--json",
                "--turn-timeout-ms",
                "2000",
            ],
            &["sh", "-c", script],
        );
        let verdict = &verdicts(&output)[0];
        assert_eq!(
            (output.status.code(), &verdict["status"]),
            (Some(1), &json!("bot_error"))
        );
        assert!(
            verdict["error"].as_str().unwrap().starts_with(error),
            "{}",
            verdict["error"]
        );
    }
}

#[test]
#[cfg(unix)]
fn the_referees_own_failure_is_an_error_with_exit_code_2_and_no_verdict() {
    let short_of_files = referee_after(
        "ulimit -n 40",
        &["--scenario", "hills-0..29", "--jobs", "30"],
        &["sleep", "600"],
    );
    for (output, cause) in [
        (short_of_files, "lower --jobs"),
        (
            referee(&[], &["./no-such-bot"]),
            "cannot start ./no-such-bot",
        ),
        (referee(&["--input", "nowhere.txt"], &DESCENT), "--input"),
    ] {
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(
            complaints(&output).contains(cause),
            "{}",
            complaints(&output)
        );
    }
}

pub const DESCENT: [&str; 4] = [WAYFARE, "bot", "--pilot", "descent"];

fn complaints(output: &Output) -> String {
    String::from_utf8(output.stderr.clone()).unwrap()
}

#[test]
fn a_range_is_flown_in_order_and_each_failure_is_explained() {
    let output = referee(
        &[
            "--scenario",
            "hills-8..19",
            "--scenario",
            "episode-2-2",
            "--jobs",
            "4",
        ],
        &DESCENT,
    );
    let table = str::from_utf8(&output.stdout).unwrap();
    let names: Vec<_> = table
        .lines()
        .skip(1)
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    let expected: Vec<_> = (8..=19)
        .map(|number| format!("hills-{number}"))
        .chain(["episode-2-2".to_owned()])
        .collect();
    assert_eq!(names, expected);
    assert!(
        table.contains("694  h_speed 41 (limit 20) at (3844, 548)\n"),
        "{table}"
    );
    assert!(
        table.ends_with("left by the left edge at (-100, 312)\n"),
        "{table}"
    );
    assert!(complaints(&output).contains(" of 13; not_flat "));

    for wrong in ["hills-9..3", "hills-0..4000000000", "dunes-0..3"] {
        assert!(refusal(&["referee", "--scenario", wrong, "--", "true"]).contains("--scenario"));
    }
    assert!(refusal(&["referee", "python3", "bot.py"]).contains("put `--` before"));
}

#[test]
fn a_baseline_shows_what_was_fixed_and_broken_and_a_setup_flies_again() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let mut earlier = verdicts(&referee(&["--json"], &DESCENT));
    std::fs::create_dir(path("maps")).unwrap();
    for verdict in &earlier[..2] {
        let name = verdict["scenario"].as_str().unwrap();
        std::fs::write(
            path(&format!("maps/{name}.json")),
            verdict["setup"].to_string(),
        )
        .unwrap();
    }
    std::fs::write(path("extra.txt"), "2 0 100 999 100 500 300 0 0 500 0 0").unwrap();
    let compare = |earlier: &[Value]| {
        std::fs::write(path("old.json"), json!(earlier).to_string()).unwrap();
        let options = [
            "--input",
            &path("maps"),
            "--input",
            &path("extra.txt"),
            "--baseline",
            &path("old.json"),
        ];
        complaints(&referee(&options, &DESCENT))
    };

    earlier[0]["fuel"] = json!(300);
    assert!(compare(&earlier).contains("fixed 0\nbroke 0\nfuel +2 litres over the 1 "));
    earlier[0]["status"] = json!("crashed");
    earlier[1]["status"] = json!("landed");
    let changes = compare(&earlier);
    assert!(
        changes.contains("fixed 1: episode-1\nbroke 1: episode-2-1\n"),
        "{changes}"
    );
    assert!(changes.contains("not in the baseline: 1"));
}

/// A bot for episode 1 that runs `each_turn` with the turn's line in `$state`.
#[cfg(unix)]
pub fn shell_bot(each_turn: &str) -> String {
    format!(
        "for line in 1 2 3 4 5 6 7; do read -r _; done; while read -r state; do {each_turn}; done"
    )
}

#[test]
#[cfg(unix)]
fn a_turn_over_the_games_limit_fails_unless_the_limit_is_lifted() {
    let bot = shell_bot("case $state in *' -4 '*) sleep 0.3;; esac; echo 0 0");
    let fly = |flags: &[&str]| {
        let options = [&["--scenario", "episode-1", "--json"], flags].concat();
        verdicts(&referee(&options, &["sh", "-c", &bot])).remove(0)
    };
    let strict = fly(&[]);
    assert_eq!(strict["status"], "bot_error");
    let error = strict["error"].as_str().unwrap();
    assert!(
        error.starts_with("turn 2") && error.contains("--turn-timeout-ms"),
        "{error}"
    );
    let lenient = fly(&["--turn-timeout-ms", "60000"]);
    assert_eq!(lenient["status"], "crashed");
    assert!(lenient["slowest_ms"].as_f64() >= Some(300.0));
    let warning = lenient["warnings"][0].as_str().unwrap();
    assert!(warning.contains("the game allows 100 ms"), "{warning}");
}

#[test]
#[cfg(unix)]
fn a_bot_that_is_late_only_once_gets_a_second_flight() {
    let folder = tempfile::TempDir::new().unwrap();
    let bot =
        shell_bot(r#"case $state in *' -4 '*) mkdir "$0/late" && sleep 600;; esac; echo 0 0"#);
    let output = referee(
        &[
            "--scenario",
            "episode-1",
            "--json",
            "--turn-timeout-ms=1000",
        ],
        &["sh", "-c", &bot, folder.path().to_str().unwrap()],
    );
    assert!(folder.path().join("late").exists());
    assert_eq!(verdicts(&output)[0]["status"], "crashed");
}

#[test]
#[cfg(unix)]
fn a_silent_bot_gets_the_advice_that_fits() {
    let error = |first_turn_ms, script| {
        let limits = [
            "--first-turn-timeout-ms",
            first_turn_ms,
            "--turn-timeout-ms",
            "50",
        ];
        let output = referee(
            &[&["--scenario", "episode-1", "--json"], &limits[..]].concat(),
            &["sh", "-c", script],
        );
        verdicts(&output)[0]["error"].as_str().unwrap().to_owned()
    };
    assert!(error("50", "sleep 600").contains("stdbuf -oL"));
    let slow = error("60000", "sleep 0.3; echo 0 0; sleep 600");
    assert!(
        slow.starts_with("turn 2") && !slow.contains("flush"),
        "{slow}"
    );
}

#[test]
#[ignore = "needs Node.js"]
fn a_javascript_bot_runs_with_the_games_readline() {
    let bot = [
        "node",
        "--require",
        "./examples/readline.cjs",
        "tests/api/bots/descent.js",
    ];
    let output = referee(&["--scenario", "episode-1", "--json"], &bot);
    assert_eq!(verdicts(&output)[0]["status"], "landed");
}

#[test]
#[cfg(unix)]
fn a_failing_bots_last_lines_are_shown_with_its_own_verdict() {
    // Each map has its own number of points. The bot writes more than a pipe holds.
    let chatter = r#"read -r points; seq 20000 >&2; printf 'saw %s\033 points' "$points" >&2"#;
    let folder = tempfile::TempDir::new().unwrap();
    let suite = "--scenario episode-1 --scenario episode-2-1 --jobs 2 --first-turn-timeout-ms 3000";
    let suite: Vec<_> = suite.split(' ').collect();
    for ending in ["exit 3", "sleep 600", "echo land now; sleep 600"] {
        let bot = ["sh", "-c", &format!("{chatter}; {ending}")];
        let output = referee(&suite, &bot);
        let table = str::from_utf8(&output.stdout).unwrap();
        assert!(
            table.contains("    | 20000\n    | saw 6\u{fffd} points\nepisode-2-1  bot_error"),
            "{table}"
        );
        assert!(
            table.ends_with("    | saw 7\u{fffd} points\n") && table.lines().count() == 43,
            "{table}"
        );
        assert!(complaints(&output).contains("\nepisode-2-1: 19999\n"));

        let logs = ["--json", "--logs", folder.path().to_str().unwrap()];
        let output = referee(&[&suite[..], &logs].concat(), &bot);
        assert_eq!(verdicts(&output)[1]["stderr"][19], "saw 7\u{1b} points");
        assert!(!complaints(&output).contains("19999"));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_python_bots_traceback_is_shown_with_its_verdict() {
    let output = referee(
        &["--scenario", "episode-1"],
        &["python3", "-c", "input(); print(0, 0); 1 / 0"],
    );
    let table = str::from_utf8(&output.stdout).unwrap();
    assert!(
        table.contains("(exit status: 1).\n    | Traceback"),
        "{table}"
    );
    assert!(
        table.ends_with("| ZeroDivisionError: division by zero\n"),
        "{table}"
    );
}

#[test]
#[cfg(unix)]
fn an_extra_line_is_flown_as_the_next_command_with_a_warning_that_names_its_turn() {
    let fly = |third_reply: &str| {
        let script = format!(
            "for line in 1 2 3 4 5 6 7; do read -r _; done; turn=0; while read -r _; do \
             turn=$((turn + 1)); if [ $turn = 3 ]; then {third_reply}; else echo 0 0; fi; done"
        );
        referee(
            &[
                "--scenario",
                "episode-1",
                "--json",
                "--turn-timeout-ms=60000",
            ],
            &["sh", "-c", &script],
        )
    };
    for two_lines in [
        r"printf '0 0\n5 1\n'",
        "echo 0 0; sleep 0.2; echo 5 1; sleep 1",
    ] {
        let output = fly(two_lines);
        assert_eq!(verdicts(&output)[0]["frames"][3]["state"]["rotate"], 5);
        let warnings = complaints(&output);
        assert_eq!(warnings.matches("extra line").count(), 1, "{warnings}");
        assert!(
            warnings.contains(r#"extra line on turn 3, "5 1""#),
            "{warnings}"
        );
    }
    assert!(complaints(&fly(r"printf '0 0\nthinking\n'")).contains("extra line on turn 3"));
    assert!(!complaints(&fly("echo 0 0")).contains("extra line"));
}

#[test]
fn a_suites_summary_adds_up_the_fuel_of_its_landings() {
    let maps = ["episode-1", "episode-2-2", "episode-1"].map(|name| ["--scenario", name]);
    let summary = complaints(&referee(maps.as_flattened(), &DESCENT));
    assert!(
        summary.contains("landed 2 of 3; lost 1\ntotal fuel 604 litres"),
        "{summary}"
    );
}
