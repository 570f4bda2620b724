//! What the check of a level found, in words.

use std::collections::HashSet;

use crate::cli::grids::{Placed, Severity};
use crate::input::grid::Reading;
use crate::render::counted;
use crate::solver::dungeon::{
    Cause, Dungeon, Fault, FaultKind, Fix, LevelCheck, LevelReport, LevelRule, RepairAction, Tour,
};
use crate::solver::{self, Cancel, Cell};

/// Each note, problem, unmet rule and edit.
pub(super) fn of(
    reading: &Reading<Dungeon>,
    report: &LevelReport,
    partly_blocked: &HashSet<Cell>,
) -> Vec<Placed> {
    let notes = reading.notes.iter().map(|note| {
        let cell = (note.code == "starts_watched").then(|| reading.world.rogue());
        (
            cell,
            Severity::Note,
            format!("{} [{}]", note.message, note.code),
        )
    });
    let problems = report
        .faults
        .iter()
        .map(|fault| problem(fault, partly_blocked.contains(&fault.cell)));
    let edits = report.repair.iter().flatten().map(edit);
    notes
        .chain(problems)
        .chain(unmet_rules(report))
        .chain(edits)
        .chain(report.walk.as_ref().map(walk))
        .collect()
}

/// The cells of those faults that would be gone if the `partly_covered` walls were floor.
pub(super) fn partly_blocked(
    level: &Dungeon,
    report: &LevelReport,
    partly_covered: &[Cell],
) -> solver::Result<HashSet<Cell>> {
    if partly_covered.is_empty() || report.faults.is_empty() {
        return Ok(HashSet::new());
    }
    let mut opened = level.clone();
    partly_covered
        .iter()
        .for_each(|&cell| opened.open.set(cell));
    let left = opened
        .check(LevelCheck::default(), &Cancel::default())?
        .faults;
    let cells_of = |faults: &[Fault]| {
        faults
            .iter()
            .map(|fault| fault.cell)
            .collect::<HashSet<_>>()
    };
    Ok(&cells_of(&report.faults) - &cells_of(&left))
}

pub(super) const PARTLY_BLOCKED: &str = "only cells that are partly covered by walls block the way";

fn walk(tour: &Tour) -> Placed {
    let kind = if tour.is_optimal {
        "the shortest"
    } else {
        "a short"
    };
    (
        None,
        Severity::Note,
        format!(
            "{kind} walk takes {} [walk]",
            counted(tour.route.steps(), "step")
        ),
    )
}

fn problem(&Fault { kind, cell, cause }: &Fault, is_partly_blocked: bool) -> Placed {
    let why = match cause {
        _ if is_partly_blocked => PARTLY_BLOCKED,
        Cause::Guarded => "every way to it wakes a monster",
        Cause::BlockedByMonster => "a monster stands in the way",
        Cause::BehindWalls => "it is behind walls",
    };
    (
        Some(cell),
        Severity::Problem,
        format!("{kind} cannot be reached: {why} [{cause}]"),
    )
}

fn unmet_rules(report: &LevelReport) -> Vec<Placed> {
    let mut findings = Vec::new();
    for rule in &report.unmet {
        let mut add = |cell, message: &str| {
            findings.push((cell, Severity::Problem, format!("{message} [{rule}]")))
        };
        match rule {
            LevelRule::Exit => add(None, "the level has no exit"),
            LevelRule::Gold => add(None, "the level has no gold"),
            LevelRule::GoldOrExit => add(None, "the level has no gold and no exit"),
            LevelRule::AllExits => {
                let first = report
                    .faults
                    .iter()
                    .find(|fault| fault.kind == FaultKind::Exit);
                add(
                    first.map(|fault| fault.cell),
                    "not every exit can be reached",
                );
            }
            LevelRule::Connected => {
                for &(first, cells) in &report.cut_off {
                    add(
                        Some(first),
                        &format!("walls cut off an area of {}", counted(cells, "cell")),
                    );
                }
            }
            LevelRule::Enclosed => add(report.leak, "no wall keeps the rogue from the edge here"),
        }
    }
    findings
}

fn edit(fix: &Fix) -> Placed {
    let advice = match fix.action {
        RepairAction::Dig => "dig this wall",
        RepairAction::RemoveMonster => "remove this monster",
    };
    (
        Some(fix.cell),
        Severity::Repair,
        format!("{advice} [{}]", fix.action),
    )
}
