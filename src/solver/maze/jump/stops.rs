//! Jump point search on a maze that is only nearly plain, and to any number of goals.
//!
//! Its pruning looks no further than a cell's neighbours. So it holds wherever those are all plain ground, and every other
//! cell is a stop: a jump ends there, and the search takes each step from it, as Dijkstra's would. The goals
//! and the ends of links are stops too.

use super::course::{Course, StopsAt, with_tie_break};
use crate::solver::grid::{BitGrid, Window};
use crate::solver::maze::data::{Maze, Moves};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::{MazeGraph, Network};
use crate::solver::maze::heuristic::Heuristic;
use crate::solver::maze::search::{Graph, LinkStep};
use crate::solver::{Cell, Direction, Result, Work, WorkLimit};

/// A label has three bits fewer than Dijkstra's search leaves for a weight.
const MOST_COST: f64 = 1e9;

/// Those of a maze and its links. A search adds its goals for as long as it runs.
pub(in crate::solver::maze) struct Stops {
    /// What the plain ground costs.
    usual_cost: f64,
    rows: BitGrid,
    columns: BitGrid,
    /// How many there are in each row, and in each column.
    in_lines: [Vec<u32>; 2],
}

impl Stops {
    /// About what `find` takes.
    pub fn work(maze: &Maze) -> Work {
        maze.work_for_uneven_cells()
            + maze.work_for_columns()
            + Work::copying(2 * maze.open.byte_count())
    }

    /// `None` unless the maze is nearly plain, and has square cells.
    pub fn find(Network { maze, moves, links }: Network, work: &WorkLimit) -> Result<Option<Self>> {
        if moves.hexagons().is_some() {
            return Ok(None);
        }
        work.spend(maze.work_for_uneven_cells())?;
        let usual_cost = maze.usual_cost();
        let Some(uneven) = maze.uneven_cells(usual_cost) else {
            return Ok(None);
        };
        let off_the_ground = uneven.len() as f64 + links.map_or(0.0, |links| links.total_length);
        if maze.size().cells() as f64 * usual_cost + off_the_ground * maze.terrain.costliest()
            > MOST_COST
        {
            return Ok(None);
        }
        work.spend(Self::work(maze) - maze.work_for_uneven_cells() + Work(80) * uneven.len())?;
        let mut stops = Self {
            usual_cost,
            rows: BitGrid::empty(maze.size()),
            columns: BitGrid::empty(maze.columns().size()),
            in_lines: [maze.rows(), maze.cols()].map(|count| vec![0; count]),
        };
        let around = |cell| Window::of(cell).with_border(maze.size()).cells();
        let ends = links
            .iter()
            .flat_map(|links| &links.given)
            .flat_map(|link| [link.from, link.to]);
        for cell in uneven.into_iter().flat_map(around).chain(ends) {
            stops.put(cell, true);
        }
        Ok(Some(stops))
    }

    /// Returns whether that changes it.
    fn put(&mut self, cell: Cell, is_stop: bool) -> bool {
        if self.rows.get(cell) == is_stop {
            return false;
        }
        self.rows.put(cell, is_stop);
        self.columns.put(cell.transposed(), is_stop);
        for (counts, line) in self.in_lines.iter_mut().zip([cell.row, cell.col]) {
            counts[line] = if is_stop {
                counts[line] + 1
            } else {
                counts[line] - 1
            };
        }
        true
    }
}

/// Dropping it takes its goals out of the stops again.
pub(in crate::solver::maze) struct AmongStops<'a> {
    graph: &'a MazeGraph<'a>,
    weights: [u64; 2],
    heuristic: &'a Heuristic<'a>,
    goals: &'a GoalSet,
    stops: &'a mut Stops,
    added: Vec<Cell>,
}

impl<'a> AmongStops<'a> {
    /// The search must not start at a goal.
    pub fn new(
        graph: &'a MazeGraph,
        stops: &'a mut Stops,
        goals: &'a GoalSet,
        heuristic: &'a Heuristic,
    ) -> Self {
        let added = goals
            .rim(graph.maze)
            .filter(|&goal| stops.put(goal, true))
            .collect();
        Self {
            graph,
            weights: with_tie_break(graph.weights_of(stops.usual_cost), graph.moves),
            heuristic,
            goals,
            stops,
            added,
        }
    }
}

impl Drop for AmongStops<'_> {
    fn drop(&mut self) {
        for &goal in &self.added {
            self.stops.put(goal, false);
        }
    }
}

impl<'a> Course<'a> for AmongStops<'a> {
    #[inline(always)]
    fn maze(&self) -> &'a Maze {
        self.graph.maze
    }

    #[inline(always)]
    fn moves(&self) -> Moves {
        self.graph.moves
    }

    fn scale(&self) -> f64 {
        self.graph.scale
    }

    #[inline(always)]
    fn weights(&self) -> [u64; 2] {
        self.weights
    }

    #[inline(always)]
    fn stops(&self) -> StopsAt<'_> {
        StopsAt::AnyOf([&self.stops.rows, &self.stops.columns])
    }

    #[inline]
    fn steps_to_line_of_stop(&self, from: Cell, direction: Direction, most: usize) -> usize {
        let [rows, cols] = &self.stops.in_lines;
        let is_clear = |steps: &usize| {
            let Cell { row, col } = from.advance(direction, *steps);
            (rows.get(row), cols.get(col)) == (Some(&0), Some(&0))
        };
        1 + (1..most).take_while(is_clear).count()
    }

    #[inline(always)]
    fn is_goal(&self, cell: Cell) -> bool {
        self.goals.contains(cell)
    }

    #[inline]
    fn remainder(&self, cell: Cell) -> u64 {
        self.heuristic.at(cell)
    }

    #[inline]
    fn weight_into(&self, cell: Cell, direction: Direction) -> u64 {
        let weights = self.graph.entry_weights(self.graph.size().index(cell));
        with_tie_break(weights, self.graph.moves)[usize::from(direction.is_diagonal())]
    }

    fn steps_from(&self, stop: Cell) -> impl Iterator<Item = Direction> {
        self.graph.successors(stop)
    }

    fn links_from(&self, stop: Cell) -> impl Iterator<Item = LinkStep> {
        self.graph.links_from(self.graph.size().index(stop))
    }

    fn links_into(&self, stop: Cell) -> impl Iterator<Item = LinkStep> {
        self.graph.links_into(self.graph.size().index(stop))
    }
}
