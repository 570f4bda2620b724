//! The options that several maze endpoints share.

use super::listing::PathFormat;
use super::summary::GridSummary;
use crate::input::grid::Purpose;
use crate::input::request::{Fields, GivenCell, MaxCost, Whole};
use crate::solver::maze::{
    DefaultEnds, Goals, MAX_GOALS, MAX_UNIT_SIZE, MAX_WITHIN, Maze, Moves, Query, Unit,
    most_work_to_route,
};
use crate::solver::{Cell, Error, Result, Work};

/// How the unit moves, and what it needs of the maze at the ends of its routes.
#[derive(Clone, Copy)]
pub(crate) struct UnitOptions {
    moves: Option<Moves>,
    size: usize,
    pub within: Option<usize>,
    pub needs_sight: bool,
    pub leaves_start: bool,
    pub max_cost: Option<f64>,
}

impl UnitOptions {
    /// Only `moves`.
    pub fn declare_moves(fields: &mut impl Fields) -> Self {
        let about =
            "Default: a stored map's own, `octile` for a Moving AI map, or else `cardinal`.";
        Self {
            moves: fields.option("moves", about),
            size: 1,
            within: None,
            needs_sight: false,
            leaves_start: false,
            max_cost: None,
        }
    }

    /// `moves` and `size`.
    pub fn declare(fields: &mut impl Fields) -> Self {
        let options = Self::declare_moves(fields);
        let size = fields.option::<Whole<usize, 1, { MAX_UNIT_SIZE as i128 }>>(
            "size",
            "The unit is a square of this side, and a cell names its top left. It can stand where \
             every cell under it is floor, and pays the highest cost among them. Default: 1.",
        );
        Self {
            size: size.map_or(1, |size| size.0),
            ..options
        }
    }

    /// Those, and `leave_start`.
    pub fn declare_with_start(fields: &mut impl Fields) -> Self {
        let options = Self::declare(fields);
        let about = "Treats any wall under the unit at its start as floor of cost 1, for that query \
                     only. Use it when every unit is sent as a wall, so that units block each other. Default: false.";
        Self {
            leaves_start: fields.option("leave_start", about).unwrap_or(false),
            ..options
        }
    }

    /// Those, `within` and `max_cost`.
    pub fn declare_with_ends(fields: &mut impl Fields) -> Self {
        let options = Self::declare_with_start(fields);
        let within = within(fields);
        let about = "The search goes no further. With no route of at most this cost, the `reason` is `too_far`.";
        Self {
            within,
            needs_sight: line_of_sight(fields),
            max_cost: fields.option("max_cost", about).map(|MaxCost(cost)| cost),
            ..options
        }
    }

    /// Refuses a format that cannot list this unit's routes.
    pub fn check_format(self, format: PathFormat) -> Result<()> {
        match self.moves {
            Some(moves) if format == PathFormat::Directions => {
                moves.check_on_grid("A list of `directions`")
            }
            _ => Ok(()),
        }
    }

    pub fn on(self, maze: &Maze) -> Unit {
        Unit {
            moves: self.moves.unwrap_or(maze.moves),
            size: self.size,
        }
    }

    /// What the reader must know of a request that gives these `cells`, and leaves `default_ends` to the maze.
    pub fn purpose(
        self,
        cells: impl IntoIterator<Item = GivenCell>,
        default_ends: DefaultEnds,
    ) -> Purpose {
        Purpose {
            cells: cells.into_iter().map(GivenCell::coordinates).collect(),
            default_ends,
            // No sent grid's default moves pass corners.
            avoids_corners: !self.moves.is_some_and(Moves::passes_corners),
            digs: false,
        }
    }

    /// The `E` marker, or else the bottom right corner, which the whole unit must fit into.
    fn default_goal(self, maze: &Maze) -> Cell {
        if self.within.is_some() || !maze.markers.goals.is_empty() {
            return maze.goal();
        }
        Cell::new(
            maze.rows().saturating_sub(self.size),
            maze.cols().saturating_sub(self.size),
        )
    }
}

/// A start and its goals, as far as the request gives them.
pub(crate) struct StartAndGoals {
    pub start: Option<GivenCell>,
    pub goal: Option<GivenCell>,
    pub goals: Option<Vec<GivenCell>>,
}

impl StartAndGoals {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            start: start(fields),
            goal: fields.option(
                "goal",
                "Where to go. Default: the `E` marker, or else the bottom right.",
            ),
            goals: fields.list::<_, MAX_GOALS>(
                "goals",
                "In place of `goal`: the cheapest of these to reach.",
            ),
        }
    }

    pub fn given(&self) -> impl Iterator<Item = GivenCell> {
        let goals = self.goals.iter().flatten().copied();
        self.start.into_iter().chain(self.goal).chain(goals)
    }

    pub fn purpose(&self, unit: UnitOptions) -> Purpose {
        let left_out = DefaultEnds {
            start: self.start.is_none(),
            goal: self.goal.is_none() && self.goals.is_none(),
        };
        unit.purpose(self.given(), left_out)
    }

    /// How many goals its query will have.
    pub fn goal_count(&self, maze: &Maze) -> usize {
        match (self.goal, &self.goals) {
            (Some(_), _) => 1,
            (None, Some(goals)) => goals.len(),
            (None, None) => maze.markers.goals.len().max(1),
        }
    }

    pub fn most_work(&self, maze: &Maze, unit: UnitOptions) -> Work {
        most_work_to_route(
            maze,
            unit.on(maze).moves.on_grid(),
            self.goal_count(maze) == 1 && unit.within.is_none(),
        )
    }

    /// A search covers about a square whose side is the way to its first goal.
    pub fn likely_work(&self, maze: &Maze) -> Work {
        let place = |given: Option<GivenCell>, default: Cell| {
            given.map_or(
                [default.row as i64, default.col as i64],
                GivenCell::coordinates,
            )
        };
        let start = place(self.start, maze.start());
        let goal = place(
            self.goal.or_else(|| self.goals.as_ref()?.first().copied()),
            maze.goal(),
        );
        let side = start[0].abs_diff(goal[0]).max(start[1].abs_diff(goal[1])) as usize;
        Work::CELL * side * side
    }

    pub fn query(&self, maze: &Maze, unit: UnitOptions, allow_partial: bool) -> Result<Query> {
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
                goal: GivenCell::or_default(goal, unit.default_goal(maze), size, "goal")?,
                allow_partial,
            },
        };
        if allow_partial && matches!(goals, Goals::AnyOf(_)) {
            return Err(Error::request(
                "allow_partial",
                "`allow_partial` goes with one `goal`, not with several `goals`.",
            ));
        }
        Ok(Query {
            start,
            goals,
            within: unit.within,
            needs_sight: unit.needs_sight,
            leaves_start: unit.leaves_start,
            max_cost: unit.max_cost,
        })
    }

    /// As `query`, and adds the start and the goal to any echo in `summary`.
    pub fn echoed_query(
        &self,
        maze: &Maze,
        unit: UnitOptions,
        allow_partial: bool,
        summary: &mut GridSummary,
    ) -> Result<Query> {
        let query = self.query(maze, unit, allow_partial)?;
        let only_goal = match query.goals {
            Goals::One { goal, .. } => Some(goal),
            Goals::AnyOf(_) => None,
        };
        summary.echo_ends(Some(query.start), only_goal);
        Ok(query)
    }
}

pub(crate) fn start(fields: &mut impl Fields) -> Option<GivenCell> {
    fields.option(
        "start",
        "Where to start. Default: the `S` marker, or else the top left.",
    )
}

pub(crate) fn within(fields: &mut impl Fields) -> Option<usize> {
    let within = fields.option::<Whole<usize, 0, { MAX_WITHIN as i128 }>>(
        "within",
        "Stop at the cheapest place from which a goal is at most this far from some cell under \
             the unit. That is rows plus columns under `cardinal`, steps on hexagons, and else the larger of the two. \
             Without `line_of_sight`, walls do not block the range, and the goal may be a wall.",
    );
    within.map(|within| within.0)
}

pub(crate) fn line_of_sight(fields: &mut impl Fields) -> bool {
    let about = "With `within`, on square cells: the cell that is in range must also see the goal. Walls, `opaque` kinds and \
                 thin walls block the line between their centres. Default: false.";
    fields.option("line_of_sight", about).unwrap_or(false)
}

pub(crate) fn max_cost(fields: &mut impl Fields) -> Option<f64> {
    let max_cost = fields.option(
        "max_cost",
        "Only cells within this cost are reached, or searched.",
    );
    max_cost.map(|MaxCost(cost)| cost)
}

pub(crate) fn path_format(fields: &mut impl Fields) -> PathFormat {
    fields
        .option("path_format", "Default: `cells`.")
        .unwrap_or(PathFormat::Cells)
}

pub(crate) fn allow_partial(fields: &mut impl Fields) -> bool {
    let about = "If the goal cannot be reached, give the route to the reachable cell that is \
                 closest to it. Default: false.";
    fields.option("allow_partial", about).unwrap_or(false)
}
