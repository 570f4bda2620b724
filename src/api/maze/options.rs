//! The options that several maze routes share.

use crate::answers::{GridSummary, PathFormat};
use crate::input::grid::default_end_note;
use crate::input::request::{Fields, Place};
use crate::solver::Result;
use crate::solver::maze::{Maze, Moves, Trip};

/// A start and a goal, as far as the request gives them.
pub(super) struct Ends {
    start: Option<Place>,
    goal: Option<Place>,
}

impl Ends {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            start: fields.option("start", "Default: the `S` marker, or else the top left."),
            goal: fields.option("goal", "Default: the `E` marker, or else the bottom right."),
        }
    }

    /// Settles both ends, and says in `summary` what was assumed.
    pub fn trip(
        &self,
        maze: &Maze,
        allow_partial: bool,
        summary: &mut GridSummary,
    ) -> Result<Trip> {
        let start = Place::or_default(self.start, maze.start(), maze.size(), "start")?;
        let goal = Place::or_default(self.goal, maze.goal(), maze.size(), "goal")?;
        summary.echo_ends(start, Some(goal));
        summary.notes.extend(default_end_note(
            maze,
            self.start.is_none(),
            self.goal.is_none(),
        ));
        Ok(Trip {
            start,
            goal,
            allow_partial,
        })
    }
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
