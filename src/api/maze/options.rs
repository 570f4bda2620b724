//! The options that several maze routes share.

use crate::answers::{GridSummary, PathFormat};
use crate::input::grid::default_end_note;
use crate::input::request::{Fields, GivenCell};
use crate::solver::maze::{Goals, MAX_GOALS, Maze, Moves, Query};
use crate::solver::{Error, Result};

/// A start and its goals, as far as the request gives them.
pub(super) struct Ends {
    pub start: Option<GivenCell>,
    pub goal: Option<GivenCell>,
    pub goals: Option<Vec<GivenCell>>,
}

impl Ends {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            start: start(fields),
            goal: fields.option("goal", "Default: the `E` marker, or else the bottom right."),
            goals: fields.list::<_, MAX_GOALS>(
                "goals",
                "In place of `goal`: the cheapest of these to reach.",
            ),
        }
    }

    /// How many goals its query will have.
    pub fn goal_count(&self, maze: &Maze) -> usize {
        match (self.goal, &self.goals) {
            (Some(_), _) => 1,
            (None, Some(goals)) => goals.len(),
            (None, None) => maze.markers.goals.len().max(1),
        }
    }

    pub fn query(&self, maze: &Maze, allow_partial: bool) -> Result<Query> {
        let size = maze.size();
        let start = GivenCell::or_default(self.start, maze.start(), size, "start")?;
        let goals = match (self.goal, &self.goals) {
            (Some(_), Some(_)) => {
                return Err(Error::request(
                    "goals",
                    "Give either `goal` or `goals`, not both.",
                ));
            }
            (None, Some(goals)) => {
                Goals::AnyOf(GivenCell::all_within(goals, size, "goals", "goal")?)
            }
            (None, None) if maze.markers.goals.len() > 1 => {
                Goals::AnyOf(maze.markers.goals.clone())
            }
            (goal, None) => Goals::One {
                goal: GivenCell::or_default(goal, maze.goal(), size, "goal")?,
                allow_partial,
            },
        };
        if allow_partial && matches!(goals, Goals::AnyOf(_)) {
            return Err(Error::request(
                "allow_partial",
                "`allow_partial` goes with one `goal`, not with several `goals`.",
            ));
        }
        Ok(Query { start, goals })
    }

    /// As `query`, and says in `summary` what was assumed.
    pub fn noted_query(
        &self,
        maze: &Maze,
        allow_partial: bool,
        summary: &mut GridSummary,
    ) -> Result<Query> {
        let query = self.query(maze, allow_partial)?;
        let only_goal = match query.goals {
            Goals::One { goal, .. } => Some(goal),
            Goals::AnyOf(_) => None,
        };
        summary.echo_ends(Some(query.start), only_goal);
        let needs_goal = self.goal.is_none() && self.goals.is_none();
        summary.add_note(default_end_note(maze, self.start.is_none(), needs_goal));
        Ok(query)
    }
}

pub(super) fn start(fields: &mut impl Fields) -> Option<GivenCell> {
    fields.option("start", "Default: the `S` marker, or else the top left.")
}

pub(super) fn moves(fields: &mut impl Fields) -> Option<Moves> {
    fields.option(
        "moves",
        "Default: `cardinal`, or `octile` for a Moving AI map.",
    )
}

pub(super) fn path_format(fields: &mut impl Fields) -> PathFormat {
    fields
        .option("path_format", "Default: `cells`.")
        .unwrap_or(PathFormat::Cells)
}

pub(super) fn allow_partial(fields: &mut impl Fields) -> bool {
    let about = "If the goal cannot be reached, give the route to the reachable cell that is \
                 closest to it. Default: false.";
    fields.option("allow_partial", about).unwrap_or(false)
}
