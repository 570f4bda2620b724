//! What is wrong with a level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::Serialize;

use super::repair::{Fix, repair};
use super::rules::{LevelRule, Rules};
use super::tour::{Tour, tour};
use super::world::Dungeon;
use crate::solver::grid::{BitGrid, Regions};
use crate::solver::{Cell, Error, Result, WorkLimit};

const MOST_CUT_OFF: usize = 1000;

#[derive(Clone, Copy)]
pub(crate) struct CheckQuestion {
    /// `None` is no rules, and also leaves `unmet` out of the report.
    pub required: Option<Rules>,
    pub walk: bool,
    pub repair: bool,
    /// The most faults, and the most turns of a walk, that the caller can use.
    pub most_listed: usize,
}

pub(crate) struct Report {
    /// Where the rogue can safely go.
    pub safe: BitGrid,
    pub gold: usize,
    /// In reading order. A good level has none.
    pub faults: Vec<Fault>,
    /// The first cell and the size of each area that walls alone part from the rogue, largest
    /// first.
    pub cut_off: Vec<(Cell, usize)>,
    /// The required rules that it breaks.
    pub unmet: Option<Vec<LevelRule>>,
    pub walk: Option<Tour>,
    pub repair: Option<Vec<Fix>>,
}

impl Report {
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty() && self.unmet.as_ref().is_none_or(Vec::is_empty)
    }
}

/// Something that the rogue needs and cannot reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub cell: Cell,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum FaultKind {
    Gold,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Cause {
    /// It could be reached if monsters never woke.
    Guarded,
    /// It could be reached if they were gone.
    BlockedByMonster,
    BehindWalls,
}

impl Dungeon {
    pub(crate) fn check(&self, question: CheckQuestion, work: &WorkLimit) -> Result<Report> {
        let mut report = self.report_without_repair(question, work)?;
        // By now the other steps have freed their memory.
        if question.repair {
            report.repair = Some(repair(self, question.required.unwrap_or_default(), work)?);
        }
        Ok(report)
    }

    fn report_without_repair(&self, question: CheckQuestion, work: &WorkLimit) -> Result<Report> {
        let reach = self.explore(work)?;
        let missed = reach.missed(question.required.unwrap_or_default());
        if missed.count() > question.most_listed {
            return Err(Error::limit(format!(
                "The level has {} problems, over the limit of {} that can be listed.",
                missed.count(),
                question.most_listed
            )));
        }
        let walk = question
            .walk
            .then(|| tour(&reach, question.most_listed, work));
        let (gold, safe) = (reach.gold(), reach.into_cells());
        let if_none_woke = self.reach_if_none_woke(work)?;
        let not_wall = self.not_wall();
        let areas = Regions::label(&not_wall, self.has_diagonals(), work)?;
        let is_with_rogue = |cell: Cell| areas.of(cell) == areas.of(self.rogue);

        let fault = |cell: Cell| Fault {
            kind: if self.gold.get(cell) {
                FaultKind::Gold
            } else {
                FaultKind::Exit
            },
            cell,
            cause: match cell {
                _ if if_none_woke.get(cell) => Cause::Guarded,
                _ if is_with_rogue(cell) => Cause::BlockedByMonster,
                _ => Cause::BehindWalls,
            },
        };
        let sizes = areas.sizes(&not_wall);
        let cut_off = largest(sizes.filter(|&(first, _)| !is_with_rogue(first)));
        let is_broken = |rule: &LevelRule| match rule {
            LevelRule::Exit => self.exits.count() == 0,
            LevelRule::Gold => self.total_gold() == 0,
            LevelRule::AllExits => missed.count_shared(&self.exits) > 0,
            LevelRule::Connected => !cut_off.is_empty(),
        };
        Ok(Report {
            gold,
            faults: missed.cells().map(fault).collect(),
            unmet: question
                .required
                .map(|rules| rules.iter().filter(is_broken).collect()),
            cut_off,
            walk: walk.transpose()?,
            repair: None,
            safe,
        })
    }
}

/// Of equal sizes, the earlier in reading order comes first.
fn largest(areas: impl Iterator<Item = (Cell, usize)>) -> Vec<(Cell, usize)> {
    let mut kept = BinaryHeap::new();
    for (first, size) in areas {
        kept.push((Reverse(size), first));
        if kept.len() > MOST_CUT_OFF {
            kept.pop();
        }
    }
    kept.into_sorted_vec()
        .into_iter()
        .map(|(Reverse(size), first)| (first, size))
        .collect()
}
