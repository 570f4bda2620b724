//! The gold that a rogue can collect.

use serde::Serialize;
use utoipa::ToSchema;

use super::listing::{Allowance, ListedPath, PathFormat, STEPS_FOR_A_CELL};
use super::summary::GridSummary;
use crate::solver::dungeon::{Dungeon, Ending, PieceStatus, Reach};
use crate::solver::grid::Route;
use crate::solver::{Cell, Result, WorkLimit};

/// What to list beside the count.
#[derive(Clone, Copy)]
pub(crate) struct GoldQuestion {
    pub explain: bool,
    pub path_format: PathFormat,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct GoldAnswer {
    /// The most pieces that the rogue can collect.
    gold: usize,
    total_gold: usize,
    /// With `explain`: every piece, in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<Vec<Piece>>,
    /// With `path_format`: the moves of a short legal walk over every collected piece. It need not be the shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    #[serde(flatten)]
    path: ListedPath,
    #[serde(flatten)]
    grid: GridSummary,
}

#[derive(Serialize, ToSchema)]
struct Piece {
    row: usize,
    col: usize,
    /// `collected`; `guarded` if every way there wakes a monster; or `walled_off`.
    status: PieceStatus,
}

impl GoldAnswer {
    pub fn solve(
        dungeon: &Dungeon,
        question: GoldQuestion,
        grid: GridSummary,
        work: &WorkLimit,
    ) -> Result<Self> {
        let total_gold = dungeon.total_gold();
        let mut allowance = grid.allowance();
        if question.explain {
            allowance.take(total_gold, "explain")?;
        }
        let reach = dungeon.explore(work)?;
        let mut answer = Self {
            gold: reach.gold(),
            total_gold,
            pieces: None,
            steps: None,
            path: ListedPath::default(),
            grid,
        };
        if question.path_format != PathFormat::None {
            let walk = listable_walk(&reach, question.path_format, &allowance, work)?;
            answer.steps = Some(walk.steps());
            answer.path = allowance.list(&walk, question.path_format)?;
        }
        if question.explain {
            let piece = |(Cell { row, col }, status)| Piece { row, col, status };
            answer.pieces = Some(reach.pieces(work)?.into_iter().map(piece).collect());
        }
        Ok(answer)
    }
}

/// Gives up as soon as the walk is sure to be too long to list.
fn listable_walk(
    reach: &Reach,
    format: PathFormat,
    allowance: &Allowance,
    work: &WorkLimit,
) -> Result<Route> {
    let too_long = || Allowance::exceeded("path_format");
    if format == PathFormat::Cells && reach.gold() >= allowance.left() {
        return Err(too_long());
    }
    let most_turns = allowance.left()
        * if format == PathFormat::Directions {
            STEPS_FOR_A_CELL
        } else {
            1
        };
    let tour = reach.tour(Ending::LastPiece, most_turns, work)?;
    Ok(tour.ok_or_else(too_long)?.route)
}
