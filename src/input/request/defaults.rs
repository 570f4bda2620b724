//! What a stored map gives to requests that leave it out: its moves, and its markers.

use serde::Deserialize;
use utoipa::ToSchema;

use super::cell::GivenCell;
use super::fields::{Fields, named_values};
use super::lists::Capped;
use super::object::object_only;
use crate::solver::grid::Size;
use crate::solver::maze::{MAX_GOALS, MarkerAmbiguity, Markers, Maze, Moves};
use crate::solver::{Cell, Error, Result};

pub(crate) struct MapDefaults {
    moves: Option<Moves>,
    markers: Option<GivenMarkers>,
}

/// A map's start and goals, in place of any that its grid marks.
#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schema(as = Markers)]
struct GivenMarkers {
    #[schema(value_type = Option<Cell>)]
    start: Option<GivenCell>,
    /// Of several, the cheapest to reach is the goal.
    #[schema(value_type = Option<Vec<Cell>>, max_items = 100_000)]
    goals: Option<Capped<GivenCell, MAX_GOALS>>,
    /// With no `start`: refuses a request that gives none, where the top left would stand in.
    needs_start: Option<bool>,
    /// With no `goals`: refuses a request that gives none, where the bottom right would stand in.
    needs_goal: Option<bool>,
}

object_only!(GivenMarkers, "markers with `start` and `goals`");
named_values!(GivenMarkers);

impl MapDefaults {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            moves: fields.option(
                "moves",
                "The moves of a request that names none. Default: `cardinal`, `octile` for a Moving AI map, or \
                 those of `map_id`.",
            ),
            markers: fields.in_body("markers", "For markers that a grid's symbols cannot show, as on a wall."),
        }
    }

    pub fn apply_to(self, maze: &mut Maze) -> Result<()> {
        maze.moves = self.moves.unwrap_or(maze.moves);
        if maze.moves == Moves::AnyAngle {
            let message = "A map's default `moves` are also those of its fields and tables, so they cannot be `any_angle`. \
                           Store it with `octile`, and give `any_angle` with each route.";
            return Err(Error::request("moves", message));
        }
        maze.moves.check_edges(!maze.edges.is_empty())?;
        if let Some(markers) = self.markers {
            maze.markers = markers.within(maze.size())?;
        }
        Ok(())
    }
}

impl GivenMarkers {
    fn within(self, size: Size) -> Result<Markers> {
        let inside = |cell: GivenCell, field: String| {
            let cell = cell.within(size, "marker");
            cell.map_err(|error| error.in_field(field))
        };
        let goals = self.goals.unwrap_or_default().items("markers.goals")?;
        let goal = |(index, cell)| inside(cell, format!("markers.goals[{index}]"));
        let missing = |is_needed| (is_needed == Some(true)).then_some(MarkerAmbiguity::Missing);
        Ok(Markers {
            start: self
                .start
                .map(|cell| inside(cell, "markers.start".to_owned()))
                .transpose()?,
            goals: goals
                .into_iter()
                .enumerate()
                .map(goal)
                .collect::<Result<_>>()?,
            start_ambiguity: missing(self.needs_start),
            goal_ambiguity: missing(self.needs_goal),
        })
    }
}
