//! What each kind of cell costs one unit.

use std::collections::BTreeMap;

use super::kinds::{KindName, check_cost_of_kind};
use super::maze::Maze;
use crate::solver::grid::Window;
use crate::solver::{Cell, Error, Result, Stop};

/// Other costs for some kinds of cell. `wall` is a kind, and `floor` is that of every other cell that has none.
///
/// ```
/// use wayfare::{Cancel, Cell, Legend, Maze, ParseOptions, Profile};
///
/// let legend = Legend::new().with_kind("~", "water", 0.0)?;
/// let coast = Maze::parse_with(".~", &ParseOptions::new().legend(legend))?;
/// let boat = Profile::new().with_cost("floor", 0.0)?.with_cost("water", 2.0)?;
/// let sea = coast.with_profile(&boat, &Cancel::default())?;
/// assert_eq!([0, 1].map(|col| sea.cost(Cell::new(0, col))), [None, Some(2.0)]);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile(BTreeMap<KindName, f64>);

impl Profile {
    /// One that changes no cost.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a kind another cost: 0 for impassable, or from 0.01 to 10,000.
    ///
    /// # Errors
    ///
    /// If that is no cost, or `kind` is no name that a kind can have.
    pub fn with_cost(mut self, kind: &str, cost: f64) -> Result<Self> {
        check_cost_of_kind(cost)?;
        self.0.insert(KindName::new(kind)?, cost);
        Ok(self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn digs(&self) -> bool {
        self.cost_of(KindName::WALL).is_some_and(|cost| cost > 0.0)
    }

    pub(super) fn cost_of(&self, kind: KindName) -> Option<f64> {
        self.0.get(&kind).copied()
    }

    pub(crate) fn check(&self, maze: &Maze) -> Result<()> {
        let mut kinds = self.0.keys();
        kinds.try_for_each(|&kind| {
            maze.kinds
                .check_known(kind)
                .map_err(|error| error.in_field("profile"))
        })
    }
}

impl Maze {
    /// The maze as a unit with this profile pays for it. Later edits say what a cell is, and the profile prices that.
    ///
    /// # Errors
    ///
    /// If the profile names a kind that the maze does not have, the maze has a profile already, or the call is stopped.
    pub fn with_profile(mut self, profile: &Profile, stop: &impl Stop) -> Result<Self> {
        if profile.is_empty() {
            return Ok(self);
        }
        if !self.kinds.profile.is_empty() {
            return Err(Error::request(
                "profile",
                "The maze has a profile already. Start from one that has none.",
            ));
        }
        profile.check(&self)?;
        let of_kinds: Vec<_> = self
            .kinds
            .declared
            .iter()
            .map(|kind| profile.cost_of(kind.name))
            .collect();
        let [of_walls, of_floor] =
            [KindName::WALL, KindName::FLOOR].map(|kind| profile.cost_of(kind));
        self.columns.0.take();
        self.kinds.clear.get_or_insert_with(|| self.open.clone());
        let mut new_costs = Vec::new();
        for row in 0..self.rows() {
            stop.check()?;
            new_costs.clear();
            new_costs.extend((0..self.cols()).map(|col| Cell::new(row, col)).map(|cell| {
                match self.kinds.place_at(self.size().index(cell)) {
                    Some(place) => of_kinds[place],
                    None if self.open.get(cell) => of_floor,
                    None => of_walls,
                }
            }));
            let mut window = Window::of(Cell::new(row, 0));
            for run in new_costs.chunk_by(PartialEq::eq) {
                window.cols = run.len();
                if let Some(cost) = run[0] {
                    self.fill(window, (cost > 0.0).then_some(cost));
                }
                window.col += run.len();
            }
        }
        self.kinds.forget_cells();
        self.kinds.profile = profile.clone();
        self.compact();
        Ok(self)
    }
}
