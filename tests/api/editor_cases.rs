//! Small maps, most of them after a real game's, and what each must give.

use serde::Deserialize;
use serde_json::Value;

use crate::commands::wayfare;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/api/cases/editors");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    what: String,
    args: Vec<String>,
    legend: Value,
    grid: Option<Vec<String>>,
    #[serde(default)]
    exit: i32,
    #[serde(default)]
    says: String,
}

#[test]
fn each_map_is_read_as_its_game_reads_it() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("cases/editors/cases.json")).unwrap();
    assert_eq!(cases.len(), 22);
    for case in cases {
        let legend = case.legend.to_string();
        let mut arguments: Vec<_> = case.args.iter().map(String::as_str).collect();
        arguments.extend(["--legend", &legend]);
        let outcome = wayfare(FOLDER, &arguments);
        let output = format!("{}{}", outcome.stdout, outcome.stderr);
        assert_eq!(outcome.code, case.exit, "{}: {output}", case.what);
        assert!(output.contains(&case.says), "{}: {output}", case.what);
        if let Some(grid) = case.grid {
            assert_eq!(outcome.rows(), grid, "{}", case.what);
        }
    }
}
