//! Dungeons: their gold, and what is wrong with them.

use super::drawing::Drawing;
use super::sheet::{BLUE, GREEN, INK, Mark, ORANGE, PURPLE, ROCK, VERMILION, counted};
use crate::solver::dungeon::{
    Cause, Dungeon, Ending, LevelReport, LevelRule, PieceStatus, RepairAction,
};
use crate::solver::grid::Route;
use crate::solver::{Cell, Result, WorkLimit};

const WATCHED: &str = "#f8d9c4";
const OUT_OF_REACH: &str = "#c3cad3";
const MEND: &str = "#f0e442";

pub(crate) fn dungeon(dungeon: &Dungeon, work: &WorkLimit) -> Result<String> {
    let reach = dungeon.explore(work)?;
    let pieces = reach.pieces(work)?;
    let walk = reach
        .tour(Ending::LastPiece, usize::MAX, work)?
        .map_or(Route::starting_at(dungeon.rogue), |tour| tour.route);
    let mut drawing = rooms(dungeon);
    drawing.route("walk", &walk);
    inhabitants(&mut drawing, dungeon);
    let with_status = |wanted| -> Vec<Cell> {
        let chosen = pieces.iter().filter(|&&(_, status)| status == wanted);
        chosen.map(|&(cell, _)| cell).collect()
    };
    drawing.marks(
        "collected",
        Mark::Diamond,
        ORANGE,
        &with_status(PieceStatus::Collected),
    );
    drawing.marks(
        "guarded",
        Mark::Ring,
        PURPLE,
        &with_status(PieceStatus::Guarded),
    );
    drawing.marks(
        "walled off",
        Mark::Cross,
        INK,
        &with_status(PieceStatus::WalledOff),
    );
    drawing.beacon("rogue", Mark::Dot(GREEN), dungeon.rogue);
    Ok(drawing.finish(format!(
        "{} of {} in {}",
        reach.gold(),
        counted(pieces.len(), "gold piece"),
        counted(walk.steps(), "step")
    )))
}

/// A level with its problems, and any walk and repair.
pub(crate) fn level(dungeon: &Dungeon, report: &LevelReport) -> String {
    let mut drawing = rooms(dungeon).enlarged();
    drawing.area("out of reach", OUT_OF_REACH, |cell| {
        dungeon.open.get(cell) && !report.safe.get(cell) && !dungeon.is_watched(cell)
    });
    let fixes = report.repair.as_deref().unwrap_or_default();
    let fixed_by = |action| -> Vec<Cell> {
        fixes
            .iter()
            .filter(|fix| fix.action == action)
            .map(|fix| fix.cell)
            .collect()
    };
    drawing.marks("dig here", Mark::Tile, MEND, &fixed_by(RepairAction::Dig));
    if let Some(walk) = &report.walk {
        drawing.route("walk", &walk.route);
    }
    inhabitants(&mut drawing, dungeon);
    drawing.marks(
        "gold",
        Mark::Diamond,
        ORANGE,
        &dungeon.gold.cells().collect::<Vec<_>>(),
    );
    drawing.marks(
        "remove this monster",
        Mark::Cross,
        INK,
        &fixed_by(RepairAction::RemoveMonster),
    );
    for (label, colour, cause) in [
        ("guarded", PURPLE, Cause::Guarded),
        ("blocked by a monster", VERMILION, Cause::BlockedByMonster),
        ("behind walls", INK, Cause::BehindWalls),
    ] {
        let faults = report.faults.iter().filter(|fault| fault.cause == cause);
        drawing.marks(
            label,
            Mark::Halo,
            colour,
            &faults.map(|fault| fault.cell).collect::<Vec<_>>(),
        );
    }
    if report.unmet.contains(&LevelRule::Connected) {
        let firsts: Vec<Cell> = report.cut_off.iter().map(|&(first, _)| first).collect();
        drawing.marks("cut-off area", Mark::Ring, INK, &firsts);
    }
    if report.unmet.contains(&LevelRule::Enclosed) {
        drawing.marks(
            "way to the edge",
            Mark::Ring,
            VERMILION,
            report.leak.as_slice(),
        );
    }
    drawing.beacon("rogue", Mark::Dot(GREEN), dungeon.rogue);

    let problems = (!report.faults.is_empty()).then(|| counted(report.faults.len(), "problem"));
    let faults: Vec<_> = problems
        .into_iter()
        .chain(report.unmet.iter().map(|&rule| breach(rule).to_owned()))
        .collect();
    let mut caption = if report.is_ok() {
        "Passes".to_owned()
    } else {
        format!("Fails: {}", faults.join(", "))
    };
    if !fixes.is_empty() {
        caption += &format!(", mended by {}", counted(fixes.len(), "edit"));
    }
    drawing.finish(caption)
}

fn breach(rule: LevelRule) -> &'static str {
    match rule {
        LevelRule::Exit => "no exit",
        LevelRule::Gold => "no gold",
        LevelRule::AllExits => "an exit out of reach",
        LevelRule::Connected => "an area cut off",
        LevelRule::Enclosed => "open to the edge",
        LevelRule::GoldOrExit => "no gold and no exit",
    }
}

fn rooms(dungeon: &Dungeon) -> Drawing {
    let mut drawing = Drawing::new(dungeon.size());
    drawing.area("wall", ROCK, |cell| {
        !dungeon.open.get(cell) && !dungeon.monsters.get(cell)
    });
    drawing.area("watched", WATCHED, |cell| {
        dungeon.monsters.get(cell) || dungeon.open.get(cell) && dungeon.is_watched(cell)
    });
    drawing
}

fn inhabitants(drawing: &mut Drawing, dungeon: &Dungeon) {
    drawing.marks(
        "monster",
        Mark::Triangle,
        VERMILION,
        &dungeon.monsters.cells().collect::<Vec<_>>(),
    );
    drawing.marks(
        "exit",
        Mark::Area,
        BLUE,
        &dungeon.exits.cells().collect::<Vec<_>>(),
    );
}
