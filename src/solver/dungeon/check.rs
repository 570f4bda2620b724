//! What is wrong with a level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::repair::{Fix, repair};
use super::rules::{LevelRule, Rules, in_force};
use super::tour::{Ending, Tour};
use super::world::Dungeon;
use crate::solver::grid::{BitGrid, Regions};
use crate::solver::{Cell, Error, Result, Stop, WorkLimit};

const MOST_CUT_OFF: usize = 1000;

/// What to check in a level. By default, that it has gold or an exit, that all of its gold can be
/// collected, and that an exit can be reached if it has any.
///
/// ```
/// use wayfare::{Cancel, Cause, Dungeon, LevelCheck, LevelRule};
///
/// let level: Dungeon = "@.#$".parse()?;
/// let check = LevelCheck::new().require(LevelRule::Exit).with_repair();
/// let report = level.check(check, &Cancel::default())?;
/// assert!(!report.is_ok());
/// assert_eq!(report.faults[0].cause, Cause::BehindWalls);
/// assert_eq!(report.unmet, [LevelRule::Exit]);
/// assert_eq!(report.repair.map(|fixes| fixes.len()), Some(1));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LevelCheck {
    pub(crate) required: Rules,
    pub(crate) walk: bool,
    pub(crate) repair: bool,
    /// The most faults, and the most turns of a walk, that the caller can use.
    pub(crate) most_listed: usize,
}

impl LevelCheck {
    /// The default check.
    pub fn new() -> Self {
        Self {
            required: Rules::default(),
            walk: false,
            repair: false,
            most_listed: 1_000_000,
        }
    }

    /// Holds the level to one more rule.
    #[must_use]
    pub fn require(self, rule: LevelRule) -> Self {
        Self {
            required: self.required | rule,
            ..self
        }
    }

    /// Also asks for [`LevelReport::walk`].
    #[must_use]
    pub fn with_walk(self) -> Self {
        Self { walk: true, ..self }
    }

    /// Also asks for [`LevelReport::repair`].
    #[must_use]
    pub fn with_repair(self) -> Self {
        Self {
            repair: true,
            ..self
        }
    }

    pub(crate) fn only_the_rules(self) -> Self {
        Self {
            required: self.required,
            ..Self::new()
        }
    }
}

impl Default for LevelCheck {
    fn default() -> Self {
        Self::new()
    }
}

/// What [`Dungeon::check`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelReport {
    /// Where the rogue can safely go.
    pub(crate) safe: BitGrid,
    /// How many pieces of gold can be collected.
    pub gold: usize,
    /// In reading order. A good level has none.
    pub faults: Vec<Fault>,
    /// The first cell and the size of each area that walls alone part from the rogue. These are the
    /// 1,000 largest, largest first.
    pub cut_off: Vec<(Cell, usize)>,
    /// The first cell on the grid's edge that no wall parts from the rogue.
    pub leak: Option<Cell>,
    /// The rules that the level breaks.
    pub unmet: Vec<LevelRule>,
    /// If it was asked for, a safe walk over all the gold that can be reached, and on to an exit.
    pub walk: Option<Tour>,
    /// If they were asked for, edits after which the level is ok, unless it lacks an exit or gold
    /// that it needs, or cannot be enclosed. None of them can be left out.
    pub repair: Option<Vec<Fix>>,
}

impl LevelReport {
    /// Whether the level has no faults, and breaks no rule.
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty() && self.unmet.is_empty()
    }

    /// Whether all that is still wrong needs something added, which no repair can do.
    pub(crate) fn needs_no_repair(&self) -> bool {
        self.faults.is_empty() && !self.unmet.contains(&LevelRule::Connected)
    }
}

/// Something that the rogue needs and cannot reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What it is.
    pub kind: FaultKind,
    /// Where it is.
    pub cell: Cell,
    /// Why it cannot be reached.
    pub cause: Cause,
}

/// What the rogue cannot reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = ProblemKind, rename_all = "snake_case"))]
#[non_exhaustive]
pub enum FaultKind {
    /// A piece of gold.
    Gold,
    /// An exit.
    Exit,
}

/// Why the rogue cannot reach something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = ProblemCause, rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Cause {
    /// It could be reached if monsters never woke.
    Guarded,
    /// It could be reached if they were gone.
    BlockedByMonster,
    /// Walls alone part it from the rogue.
    BehindWalls,
}

impl Dungeon {
    /// Says what is wrong with it as a level.
    ///
    /// # Errors
    ///
    /// If its text may have been misread as a level, as when it has an `E` and no exit. Also if it
    /// has over 1,000,000 faults, its walk would turn more often than that, or the call is stopped.
    pub fn check(&self, question: LevelCheck, stop: &impl Stop) -> Result<LevelReport> {
        if let Some(ambiguity) = &self.level_ambiguity {
            return Err(Error::clone(ambiguity));
        }
        let work = &*stop.to_work_limit();
        let mut report = self.report_without_repair(question, work)?;
        // By now the other steps have freed their memory.
        if question.repair {
            report.repair = Some(repair(self, question.required, work)?);
        }
        Ok(report)
    }

    fn report_without_repair(&self, question: LevelCheck, work: &WorkLimit) -> Result<LevelReport> {
        let reach = self.explore(work)?;
        let rules = in_force(question.required);
        let missed = reach.missed(rules);
        if missed.count() > question.most_listed {
            return Err(Error::limit(format!(
                "The level has {} problems, over the limit of {} that can be listed.",
                missed.count(),
                question.most_listed
            )));
        }
        let max_turns = question.most_listed;
        let tour = || {
            reach
                .tour(Ending::Exit, max_turns, work)?
                .ok_or_else(|| too_winding(max_turns))
        };
        let walk = question.walk.then(tour);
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
        let leak = self
            .size()
            .edge()
            .filter(|&cell| not_wall.get(cell) && is_with_rogue(cell))
            .min();
        let is_broken = |rule: &LevelRule| match rule {
            LevelRule::Exit => self.exits.count() == 0,
            LevelRule::Gold => self.total_gold() == 0,
            LevelRule::AllExits => missed.count_shared(&self.exits) > 0,
            LevelRule::Connected => !cut_off.is_empty(),
            LevelRule::Enclosed => leak.is_some(),
            LevelRule::GoldOrExit => self.total_gold() + self.exits.count() == 0,
        };
        Ok(LevelReport {
            gold,
            faults: missed.cells().map(fault).collect(),
            unmet: rules.iter().filter(is_broken).collect(),
            cut_off,
            leak,
            walk: walk.transpose()?,
            repair: None,
            safe,
        })
    }
}

fn too_winding(max_turns: usize) -> Error {
    let message =
        format!("The walk would turn more than the limit of {max_turns} times. Leave out `walk`.");
    Error::limit(message).in_field("walk")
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
