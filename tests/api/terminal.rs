//! Files' names and bots' words stay text in a terminal and in a CI log.
#![cfg(unix)]

use serde_json::Value;

use crate::commands::folder_of;
use crate::process::{WAYFARE, clean_command};

const HOSTILE: [&str; 6] = [
    "::error::x",
    " ::warning::x",
    "a##[error]x",
    "a\u{202e}x",
    "a\u{1b}[2Jx",
    "a\n::error::x",
];

/// What it prints on stdout, once that and stderr have proved harmless.
fn run_beside(file: &str, content: &str, arguments: &[&str]) -> String {
    let folder = folder_of(&[(file, content.as_bytes())]);
    let output = clean_command(WAYFARE)
        .args(arguments)
        .current_dir(&folder)
        .output()
        .unwrap();
    let printed = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    assert!(
        printed.contains('x')
            && !printed.contains(['\u{202e}', '\u{1b}'])
            && !printed.contains("##["),
        "{printed:?}"
    );
    assert!(
        !printed
            .lines()
            .any(|line| line.trim_start().starts_with("::")),
        "{printed:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_files_name_stays_text() {
    for name in HOSTILE {
        run_beside(name, "@#$", &["check", name]);
        let json = run_beside(name, "@#$", &["check", name, "--json"]);
        assert_eq!(
            serde_json::from_str::<Value>(&json).unwrap()[0]["file"],
            name
        );
        for setup in ["{}", "nonsense"] {
            run_beside(name, setup, &["referee", "--input", name, "--", "true"]);
        }
    }
}

#[test]
fn a_bots_words_stay_text() {
    for words in HOSTILE {
        for bot in ["cat words >&2", "cat words"] {
            for flags in [&["referee"][..], &["referee", "--json"]] {
                run_beside(
                    "words",
                    words,
                    &[flags, &["--scenario", "episode-1", "--", "sh", "-c", bot]].concat(),
                );
            }
        }
    }
}
