//! What is wrong with a level, and how to mend it.

use serde::Serialize;
use utoipa::ToSchema;

use super::listing::{ListedPath, PathFormat};
use super::repaired::RepairedLevel;
use super::summary::GridSummary;
use crate::solver::dungeon::{Cause, Dungeon, Fault, FaultKind, Fix, LevelReport, RepairAction};
use crate::solver::{Cell, Result};

#[derive(Serialize, ToSchema)]
pub(crate) struct CheckAnswer {
    /// Whether `problems` and `unmet` are both empty.
    ok: bool,
    /// The pieces that can be collected.
    gold: usize,
    total_gold: usize,
    /// How many exits the level has. 0 may mean that its symbol for them was not recognised.
    exits: usize,
    /// In reading order: each piece of gold that cannot be reached, and each exit if none can be reached.
    /// Under `all_exits`, each exit that cannot be reached.
    problems: Vec<LevelProblem>,
    /// The 1,000 largest areas that walls cut off from the rogue, largest first.
    cut_off: Vec<CutOffArea>,
    /// The rules that the level breaks, in the order `exit`, `gold`, `all_exits`, `connected`,
    /// `enclosed`, `gold_or_exit`. The last applies unless `require` has `exit`, `gold` or `connected`.
    /// More may be added.
    #[schema(value_type = Vec<String>)]
    unmet: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walk: Option<LevelWalk>,
    /// With `repair`: edits after which the level is `ok`, unless it lacks an exit or gold that it needs.
    /// Every one of them is needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<Vec<RepairEdit>>,
    #[serde(flatten)]
    repaired: RepairedLevel,
    #[serde(flatten)]
    grid: GridSummary,
}

#[derive(Serialize, ToSchema)]
struct LevelProblem {
    /// `gold` or `exit`.
    #[schema(value_type = FaultKind)]
    kind: &'static str,
    row: usize,
    col: usize,
    /// `guarded` if every way there wakes a monster, `blocked_by_monster` if a monster stands in
    /// the way, or else `behind_walls`.
    #[schema(value_type = Cause)]
    cause: &'static str,
}

/// An area, by its first cell in reading order.
#[derive(Serialize, ToSchema)]
struct CutOffArea {
    row: usize,
    col: usize,
    cells: usize,
}

/// With `walk`: a legal walk over all the gold that can be reached, ending at an exit if one can be
/// reached.
#[derive(Serialize, ToSchema)]
struct LevelWalk {
    steps: usize,
    /// Whether it is known to be the shortest, which it is for up to 16 pieces.
    optimal: bool,
    #[serde(flatten)]
    path: ListedPath,
}

#[derive(Serialize, ToSchema)]
struct RepairEdit {
    /// `dig` or `remove_monster`. Either leaves floor.
    #[schema(value_type = RepairAction)]
    action: &'static str,
    row: usize,
    col: usize,
}

impl CheckAnswer {
    pub fn new(
        dungeon: &Dungeon,
        report: &LevelReport,
        repaired: RepairedLevel,
        format: PathFormat,
        grid: GridSummary,
    ) -> Result<Self> {
        let mut allowance = grid.allowance();
        // The check itself keeps to the limit, so only an echo can take the problems past it.
        allowance.take(report.faults.len(), "echo")?;
        let walk = match &report.walk {
            Some(tour) => Some(LevelWalk {
                steps: tour.route.steps(),
                optimal: tour.is_optimal,
                path: allowance.list(&tour.route, format)?,
            }),
            None => None,
        };
        let area = |&(Cell { row, col }, cells): &(Cell, usize)| CutOffArea { row, col, cells };
        Ok(Self {
            ok: report.is_ok(),
            gold: report.gold,
            total_gold: dungeon.total_gold(),
            exits: dungeon.exits.count(),
            problems: report.faults.iter().map(LevelProblem::from).collect(),
            cut_off: report.cut_off.iter().map(area).collect(),
            unmet: report.unmet.iter().map(Into::into).collect(),
            walk,
            repair: report
                .repair
                .as_ref()
                .map(|fixes| fixes.iter().map(RepairEdit::from).collect()),
            repaired,
            grid,
        })
    }
}

impl From<&Fault> for LevelProblem {
    fn from(fault: &Fault) -> Self {
        Self {
            kind: fault.kind.into(),
            row: fault.cell.row,
            col: fault.cell.col,
            cause: fault.cause.into(),
        }
    }
}

impl From<&Fix> for RepairEdit {
    fn from(fix: &Fix) -> Self {
        Self {
            action: fix.action.into(),
            row: fix.cell.row,
            col: fix.cell.col,
        }
    }
}
