//! What the command prints of a level, as `file:line:col: message`.

use super::level::Level;
use crate::render::counted;
use crate::solver::Cell;
use crate::solver::dungeon::{Cause, FaultKind, LevelReport, LevelRule, RepairAction};

const TOP_LEFT: Cell = Cell::new(0, 0);

/// A line for each note, problem, unmet rule and edit.
pub(super) fn lines(file: &str, level: &Level, report: &LevelReport) -> Vec<String> {
    let findings = [
        notes(level),
        problems(report),
        unmet_rules(report),
        edits(report),
    ]
    .concat();
    if findings.is_empty() {
        return Vec::new();
    }
    let locator = level.locator();
    let line = |(cell, message): (Cell, String)| {
        let positions = level.reading.positions.as_ref();
        match positions.and_then(|positions| locator.find_cell(positions, cell)) {
            Some((line, column)) => format!("{file}:{line}:{column}: {message}"),
            // A matrix has no lines of its own, so the cell is given as the grid counts it.
            None => format!("{file}: {cell}: {message}"),
        }
    };
    findings.into_iter().map(line).collect()
}

fn notes(level: &Level) -> Vec<(Cell, String)> {
    let mut findings = Vec::new();
    for note in &level.reading.notes {
        let cell = match note.code {
            "starts_watched" => level.reading.world.rogue(),
            _ => TOP_LEFT,
        };
        findings.push((cell, format!("note: {} [{}]", note.message, note.code)));
    }
    findings
}

fn problems(report: &LevelReport) -> Vec<(Cell, String)> {
    let mut findings = Vec::new();
    for fault in &report.faults {
        let why = match fault.cause {
            Cause::Guarded => "every way to it wakes a monster",
            Cause::BlockedByMonster => "a monster stands in the way",
            Cause::BehindWalls => "it is behind walls",
        };
        findings.push((
            fault.cell,
            format!("{} cannot be reached: {why} [{}]", fault.kind, fault.cause),
        ));
    }
    findings
}

fn unmet_rules(report: &LevelReport) -> Vec<(Cell, String)> {
    let mut findings = Vec::new();
    for rule in &report.unmet {
        let mut add = |cell, message: &str| findings.push((cell, format!("{message} [{rule}]")));
        match rule {
            LevelRule::Exit => add(TOP_LEFT, "the level has no exit"),
            LevelRule::Gold => add(TOP_LEFT, "the level has no gold"),
            LevelRule::GoldOrExit => add(TOP_LEFT, "the level has no gold and no exit"),
            LevelRule::AllExits => {
                let first = report
                    .faults
                    .iter()
                    .find(|fault| fault.kind == FaultKind::Exit);
                add(
                    first.map_or(TOP_LEFT, |fault| fault.cell),
                    "not every exit can be reached",
                );
            }
            LevelRule::Connected => {
                for &(first, cells) in &report.cut_off {
                    add(
                        first,
                        &format!("walls cut off an area of {}", counted(cells, "cell")),
                    );
                }
            }
        }
    }
    findings
}

fn edits(report: &LevelReport) -> Vec<(Cell, String)> {
    let mut findings = Vec::new();
    for fix in report.repair.iter().flatten() {
        let advice = match fix.action {
            RepairAction::Dig => "repair: dig this wall [dig]",
            RepairAction::RemoveMonster => "repair: remove this monster [remove_monster]",
        };
        findings.push((fix.cell, advice.to_owned()));
    }
    findings
}
