//! A maze and a kind of move, as the graph that Dijkstra's search runs on.
//!
//! A step costs its length times the cost of the cell that it enters. Its weight is that cost,
//! scaled to a whole number so that sums are exact.

use super::data::Moves;
use super::data::{Crossing, Crossings, Links, Maze};
use super::search::{EqualSteps, Graph, LinkStep, WeightRange};
use super::steps::{PlainGround, Steps};
use super::weights::{CellWeights, Scaling};
use crate::solver::grid::{Around, Leg, Route, Size};
use crate::solver::{Cell, Direction, Directions};

/// All that says which steps there are.
#[derive(Clone, Copy)]
pub(super) struct Network<'a> {
    pub maze: &'a Maze,
    pub moves: Moves,
    pub links: Option<&'a Links>,
}

impl<'a> Network<'a> {
    pub fn steps(self) -> Steps<'a> {
        Steps::new(self.maze, self.moves)
    }

    /// Whether each open neighbour is one step away, and every step costs the same.
    pub fn has_equal_steps(self) -> bool {
        let is_even =
            self.maze.terrain.is_uniform() && self.maze.edges.is_empty() && self.links.is_none();
        is_even && matches!(self.moves, Moves::Cardinal | Moves::King)
    }

    pub fn is_four_way_and_even(self) -> bool {
        self.has_equal_steps() && self.moves == Moves::Cardinal
    }

    pub fn plain_ground(self) -> Option<PlainGround<'a>> {
        PlainGround::of(self.maze, self.moves).filter(|_| self.links.is_none())
    }
}

#[derive(Clone)]
pub(super) struct MazeGraph<'a> {
    pub maze: &'a Maze,
    pub moves: Moves,
    pub links: Option<&'a Links>,
    /// Whether every step is taken backwards, which gives the cost from each cell to the sources.
    pub is_reversed: bool,
    pub steps: Steps<'a>,
    /// How many units of weight make a cost of 1.
    pub scale: f64,
    /// The weight of a straight step into each cell, and of a diagonal one.
    weights: CellWeights<'a>,
    pub cheapest: [u64; 2],
    costliest: [u64; 2],
}

impl<'a> MazeGraph<'a> {
    pub fn new(Network { maze, moves, links }: Network<'a>) -> Self {
        let terrain = &maze.terrain;
        let scale = scale_for(maze, links);
        let scaling = Scaling {
            scale,
            factors: [1.0, moves.diagonal_length()],
            rounding: 0.5,
        };
        // Without diagonals, two straight steps take the place of one.
        let on_open_ground = |cost| match scaling.weights(cost) {
            [straight, _] if moves == Moves::Cardinal => [straight, 2 * straight],
            weights => weights,
        };
        Self {
            maze,
            moves,
            links,
            is_reversed: false,
            steps: Steps::new(maze, moves),
            scale,
            weights: CellWeights::new(terrain, scaling),
            cheapest: on_open_ground(terrain.cheapest()),
            costliest: on_open_ground(terrain.costliest()),
        }
    }

    /// `None` unless its steps are equal, and a search of about so many `cells` repays a pass over the maze's bits.
    pub fn equal_steps(&self, cells: usize) -> Option<EqualSteps<'a>> {
        let Self {
            maze, moves, links, ..
        } = *self;
        let pays =
            Network { maze, moves, links }.has_equal_steps() && cells >= maze.size().words() / 8;
        pays.then_some(EqualSteps {
            open: &maze.open,
            has_diagonals: moves == Moves::King,
            weight: self.cheapest[0],
        })
    }

    /// The same steps taken backwards, without the links.
    pub fn walking_backwards(&self) -> Self {
        Self {
            links: None,
            is_reversed: true,
            ..self.clone()
        }
    }

    pub fn cost_of(&self, weight: u64) -> f64 {
        weight as f64 / self.scale
    }

    /// The highest weight that counts as within `cost`, allowing for the rounding of each step.
    pub fn weight_within(&self, cost: f64) -> u64 {
        let rounding = (0.5 / self.cheapest[0] as f64).max(5e-7);
        (cost * self.scale * (1.0 + rounding)) as u64
    }

    /// What a straight step into a cell pays, and what a diagonal one does.
    #[inline]
    pub fn entry_weights(&self, index: usize) -> [u64; 2] {
        self.weights.at(index)
    }

    /// The same for any cell of this cost.
    pub fn weights_of(&self, cost: f64) -> [u64; 2] {
        self.weights.scaling.weights(cost)
    }

    pub fn weight_of(&self, route: &Route) -> u64 {
        let (size, terrain) = (self.size(), &self.maze.terrain);
        let of_leg = |(from, leg): (Cell, Leg)| {
            let kind = usize::from(leg.direction.is_diagonal());
            if terrain.is_uniform() {
                return self.cheapest[kind] * u64::from(leg.steps);
            }
            leg.cells_from(from)
                .map(|cell| self.entry_weights(size.index(cell))[kind])
                .sum()
        };
        let of_link =
            |(length, entered)| self.link_weight(length, terrain.cost_at(size.index(entered)));
        route
            .placed_legs()
            .map(of_leg)
            .chain(route.link_steps().map(of_link))
            .sum()
    }

    pub fn link_weight(&self, length: f64, cost: f64) -> u64 {
        (cost * self.scale * length + 0.5) as u64
    }

    /// The links between a cell and others: those that lead `outward`, or else inward.
    #[inline(always)]
    fn links_at(&self, index: usize, outward: bool) -> impl Iterator<Item = LinkStep> {
        let side = |links: &'a Links| -> &'a Crossings {
            if outward {
                &links.forward
            } else {
                &links.backward
            }
        };
        let crossings = self
            .links
            .map_or(&[][..], |links| side(links).leaving(index));
        crossings.iter().filter_map(move |crossing| {
            let far_cost = self.maze.cost_at(crossing.to)?;
            let entered_cost = if outward {
                far_cost
            } else {
                self.maze.terrain.cost_at(index)
            };
            Some(LinkStep {
                far_end: crossing.to,
                length: crossing.length,
                weight: self.link_weight(crossing.length, entered_cost),
            })
        })
    }

    /// The weights of the steps between a cell and its neighbours: `outward`, or else inward.
    #[inline(always)]
    fn weights_at(&self, index: usize, outward: bool) -> Around<u64> {
        if outward {
            let pick = |side: usize, weights: [u64; 2]| weights[side / 4];
            return self.weights.around(index, self.maze.cols(), pick);
        }
        let own = self.weights.at(index);
        std::array::from_fn(|side| own[side / 4])
    }
}

/// As fine as it can be while a route through every cell still fits in a label. It is a multiple of 100, so
/// that costs with two decimals are exact.
fn scale_for(maze: &Maze, links: Option<&Links>) -> f64 {
    const FINEST: f64 = 4e8;
    const LARGEST_TOTAL: f64 = 4e18;
    let on_foot = maze.size().cells() as f64 * maze.terrain.costliest();
    let mut by_link = links.map_or(0.0, |links| links.total_length * maze.terrain.costliest());
    // That quick bound will do, unless it costs precision.
    if let Some(links) = links.filter(|_| (on_foot + by_link) * FINEST > LARGEST_TOTAL) {
        by_link = by_link.min(most_paid_for(links, maze));
    }
    ((LARGEST_TOTAL / (on_foot + by_link)).min(FINEST) / 100.0).floor() * 100.0
}

/// A cheapest route enters each cell once, so it takes only one of the links into that cell.
fn most_paid_for(links: &Links, maze: &Maze) -> f64 {
    let by_cell = links
        .backward
        .all()
        .chunk_by(|one, other| one.from == other.from);
    let costliest_entry = |entries: &[Crossing]| {
        let longest = entries.iter().map(|entry| entry.length).fold(0.0, f64::max);
        longest * maze.cost_at(entries[0].from).unwrap_or(0.0)
    };
    by_cell.map(costliest_entry).sum()
}

impl Graph for MazeGraph<'_> {
    #[inline]
    fn size(&self) -> Size {
        self.maze.size()
    }

    #[inline]
    fn has_diagonals(&self) -> bool {
        self.moves != Moves::Cardinal
    }

    #[inline(always)]
    fn successors(&self, from: Cell) -> Directions {
        self.steps.at(from, self.is_reversed)
    }

    #[inline(always)]
    fn has_step_into(&self, cell: Cell, from_side: Direction) -> bool {
        self.steps.at(cell, !self.is_reversed).contains(from_side)
    }

    #[inline(always)]
    fn weights_from(&self, from: usize) -> Around<u64> {
        self.weights_at(from, !self.is_reversed)
    }

    #[inline(always)]
    fn weights_into(&self, to: usize) -> Around<u64> {
        self.weights_at(to, self.is_reversed)
    }

    #[inline(always)]
    fn links_from(&self, from: usize) -> impl Iterator<Item = LinkStep> {
        self.links_at(from, !self.is_reversed)
    }

    fn links_into(&self, to: usize) -> impl Iterator<Item = LinkStep> {
        self.links_at(to, self.is_reversed)
    }

    fn weight_range(&self) -> WeightRange {
        // No cell can make a way cheaper for another that is within a step's weight of it.
        WeightRange {
            slack: self.cheapest[0],
            widest_step: self.costliest[1],
        }
    }
}
