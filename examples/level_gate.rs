//! Checks the levels in the given files, and exits with a failure if any has a problem.
//!
//! Run it with `cargo run --no-default-features --example level_gate -- examples/levels/*.txt`.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use wayfare::{Cancel, Dungeon, LevelCheck, LevelRule};

fn main() -> ExitCode {
    let mut exit_code = ExitCode::SUCCESS;
    for path in env::args().skip(1) {
        let is_ok = check(&path).unwrap_or_else(|error| {
            eprintln!("{path}: {error}");
            false
        });
        if !is_ok {
            exit_code = ExitCode::FAILURE;
        }
    }
    exit_code
}

/// Prints what is wrong with one level, and returns whether it is ok.
fn check(path: &str) -> Result<bool, Box<dyn Error>> {
    let level: Dungeon = fs::read_to_string(path)?.parse()?;
    let check = LevelCheck::new()
        .require(LevelRule::Exit)
        .with_walk()
        .with_repair();
    let report = level.check(check, &Cancel::default())?;

    for fault in &report.faults {
        println!("{path}: {} at {}: {}", fault.kind, fault.cell, fault.cause);
    }
    for rule in &report.unmet {
        println!("{path}: breaks the rule `{rule}`");
    }
    for fix in report.repair.iter().flatten() {
        println!("{path}: to repair it, {} at {}", fix.action, fix.cell);
    }
    if let Some(walk) = report.walk.as_ref().filter(|_| report.is_ok()) {
        println!("{path}: ok, in {} steps", walk.route.steps());
    }
    Ok(report.is_ok())
}
