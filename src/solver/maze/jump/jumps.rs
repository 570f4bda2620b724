//! A* with block-based jump point search (Harabor and Grastien, ICAPS 2014), for every kind of
//! move.
//!
//! Of the many equally cheap routes, only those are searched that make a *diagonal scan* as early as they can and
//! then *jump*. A jump runs straight, 64 cells at a time, to where a wall's corner offers a new
//! way. A diagonal scan goes cell by cell and jumps sideways from each. Such a scan is vertical
//! under cardinal moves.
//!
//! ```text
//! . . . / - - - - #     The diagonal scan from S jumps east from each of its cells. Two jumps meet a wall
//! . . / - - J . . .     and come to nothing. One passes the end of a wall, so J is queued.
//! . / - # # . . . .
//! S . . . . . . . .
//! ```
//!
//! Once there has been enough work, diagonal scans also skip the cells that are [`Skippable`].

use std::sync::Arc;

use super::frontier::{Candidate, Frontier};
use super::scan::scan;
use super::skippable::Skippable;
use crate::solver::grid::{BitGrid, Route};
use crate::solver::maze::data::Moves;
use crate::solver::maze::heuristic::{GoalBounds, Landmarks, open_ground_weight};
use crate::solver::maze::pruning::Pruning;
use crate::solver::maze::search::Labels;
use crate::solver::maze::steps::PlainGround;
use crate::solver::maze::weights::OCTILE_WEIGHTS;
use crate::solver::{Cell, Direction, Directions, Result, Work, WorkLimit};

/// A diagonal scan with more stops waits its turn in the queue, so that a short query does not scan a whole
/// open map.
const LONGEST_DIAGONAL_SCAN: usize = 64;
/// So does one that heads away from the goal and has queued this many cells. Cheaper ways to them
/// may yet be found.
const MOST_QUEUED_IN_PASSING: usize = 3;
/// So does a corridor, after this many bends.
const MOST_BENDS: usize = 16;
const WORK_FOR_A_JUMP: Work = Work(40);
/// Taking a cell from the queue.
const WORK_FOR_A_POP: Work = Work(100);
const WORK_FOR_A_SKIPPABLE_CELL: Work = Work(3);
/// The start's cost. It is not 0, which marks a cell that has no label.
const START_COST: u64 = 1;

/// Whole-number weights of a straight and a diagonal step, which order routes exactly.
fn weights(moves: Moves) -> [u64; 2] {
    // A power of ten, like the landmarks' units, so that their bounds tie where routes do.
    const UNIT: u64 = 1_000_000_000;
    match moves {
        Moves::Cardinal => [UNIT, 2 * UNIT],
        Moves::Octile | Moves::OctileCutCorners => OCTILE_WEIGHTS,
        // The extra never adds up to a step. It only breaks ties against needless diagonals.
        _ => [UNIT, UNIT + 1],
    }
}

pub(in crate::solver::maze) struct JumpSearch<'a> {
    rows: &'a BitGrid,
    /// The transposed maze, for vertical jumps.
    columns: &'a BitGrid,
    moves: Moves,
    pruning: &'static Pruning,
    weights: [u64; 2],
    goal: Cell,
    /// The goal's, if there are landmarks.
    bounds: Option<GoalBounds>,
    /// For each cell, the least cost found times 8, plus the direction of arrival.
    pub labels: Labels,
    /// How many more bends may be taken before the next pop.
    bends_left: usize,
    /// The work since the last pop, which is counted at the next.
    recent_work: Work,
    /// Unless they are given, they are found once searches have taken as much work as that does.
    pub skippable: Option<Arc<Skippable>>,
    work_until_skippable: Work,
    queue: Frontier,
    /// It gives up once every route is sure to cost more.
    pub max_cost: f64,
}

impl<'a> JumpSearch<'a> {
    /// `earlier_work` is that of the searches before this one, on the same maze.
    pub fn new(
        ground: PlainGround<'a>,
        labels: Labels,
        skippable: Option<Arc<Skippable>>,
        earlier_work: Work,
    ) -> Self {
        let (maze, moves) = (ground.maze(), ground.moves());
        Self {
            rows: &maze.open,
            columns: maze.columns(),
            moves,
            pruning: Pruning::of(moves),
            weights: weights(moves),
            goal: Cell::new(0, 0),
            bounds: None,
            labels,
            bends_left: 0,
            recent_work: Work::NONE,
            skippable,
            work_until_skippable: Skippable::work(&maze.open) - earlier_work,
            queue: Frontier::default(),
            max_cost: f64::INFINITY,
        }
    }

    /// `start` and `goal` must be open.
    pub fn cheapest(
        &mut self,
        start: Cell,
        goal: Cell,
        landmarks: Option<&Landmarks>,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        self.reset(goal, landmarks);
        self.improve(start, START_COST, Direction::EAST);
        self.enqueue(start, START_COST);
        // It errs on the high side, and the caller checks the route's exact cost.
        let max_total = ((self.max_cost * 1.000_001 + 0.001) * self.weights[0] as f64) as u64;
        while let Some(candidate) = self.queue.pop()
            && candidate.total() <= max_total
        {
            self.count_work(work)?;
            let cell = candidate.cell();
            let (cost, arrival) = self.label(cell);
            if candidate.is_stale(cost) {
                continue;
            }
            if cell == goal {
                return Ok(Some(self.trace_back(start)));
            }
            self.bends_left = MOST_BENDS;
            let ways = if cell == start {
                self.pruning.legal[self.rows.neighbourhood(cell)]
            } else {
                self.onward(cell, arrival)
            };
            self.jump_each_way(cell, cost, ways);
            for direction in ways.and(self.pruning.diagonal_scans) {
                self.diagonal_scan(cell, cost, direction, candidate.total());
            }
        }
        Ok(None)
    }

    #[inline]
    fn count_work(&mut self, work: &WorkLimit) -> Result<()> {
        let recent = WORK_FOR_A_POP + std::mem::take(&mut self.recent_work);
        if self.skippable.is_none() {
            self.work_until_skippable = self.work_until_skippable - recent;
            if self.work_until_skippable == Work::NONE {
                self.skippable =
                    Some(Skippable::find(self.rows, self.columns, self.moves, work)?.into());
            }
        }
        work.spend(recent)
    }

    fn reset(&mut self, goal: Cell, landmarks: Option<&Landmarks>) {
        self.labels.wipe();
        self.goal = goal;
        self.bounds = landmarks
            .map(|landmarks| landmarks.towards([(goal, 0)], self.weights[0] / landmarks.units));
    }

    #[inline]
    fn onward(&self, cell: Cell, arrival: Direction) -> Directions {
        self.pruning.onward[usize::from(arrival.eighths())][self.rows.neighbourhood(cell)]
    }

    /// `total` is the estimate for a whole route through `at`.
    fn diagonal_scan(&mut self, mut at: Cell, mut cost: u64, direction: Direction, total: u64) {
        let crowded = self.queue.len() + MOST_QUEUED_IN_PASSING;
        for stops in 1.. {
            let steps = self.steps_to_next_stop(at, direction);
            at = at.advance(direction, steps);
            cost += steps as u64 * self.weight(direction);
            if !self.improve(at, cost, direction) {
                return;
            }
            let ways = self.onward(at, direction);
            let is_crowding = self.queue.len() >= crowded && cost + self.remainder(at) > total;
            let can_turn = !ways
                .and(self.pruning.diagonal_scans)
                .without(direction)
                .is_empty();
            if at == self.goal || stops == LONGEST_DIAGONAL_SCAN || is_crowding || can_turn {
                return self.enqueue(at, cost);
            }
            self.jump_each_way(at, cost, ways);
            if !ways.contains(direction) {
                return;
            }
        }
    }

    /// A diagonal scan passes skippable cells, unless a jump from one could meet the goal.
    #[inline]
    fn steps_to_next_stop(&mut self, from: Cell, direction: Direction) -> usize {
        let Some(skippable) = self
            .skippable
            .as_ref()
            .and_then(|skippable| skippable.along(direction))
        else {
            return 1;
        };
        let stride = skippable.bit_stride(direction);
        let mut bit = skippable.bit_index(from).wrapping_add_signed(stride);
        if !skippable.bit(bit) {
            return 1;
        }
        let to_goal_line = steps_to_line_of(self.goal, from, direction);
        let mut steps = 1;
        while steps < to_goal_line && skippable.bit(bit) {
            steps += 1;
            bit = bit.wrapping_add_signed(stride);
        }
        self.recent_work += WORK_FOR_A_SKIPPABLE_CELL * steps;
        steps
    }

    /// It is written out, so that each way gets code of its own.
    fn jump_each_way(&mut self, from: Cell, cost: u64, ways: Directions) {
        let ways = ways.and(self.pruning.jumps);
        if ways.contains(Direction::EAST) {
            self.jump(from, cost, Direction::EAST);
        }
        if ways.contains(Direction::SOUTH) {
            self.jump(from, cost, Direction::SOUTH);
        }
        if ways.contains(Direction::WEST) {
            self.jump(from, cost, Direction::WEST);
        }
        if ways.contains(Direction::NORTH) {
            self.jump(from, cost, Direction::NORTH);
        }
    }

    #[inline(always)]
    fn jump(&mut self, from: Cell, cost: u64, direction: Direction) {
        self.recent_work += WORK_FOR_A_JUMP;
        let passes_corners = self.moves.passes_corners();
        let steps = match direction {
            Direction::EAST => scan::<true>(self.rows, from, self.goal, passes_corners),
            Direction::WEST => scan::<false>(self.rows, from, self.goal, passes_corners),
            Direction::SOUTH => scan::<true>(
                self.columns,
                from.transposed(),
                self.goal.transposed(),
                passes_corners,
            ),
            _ => scan::<false>(
                self.columns,
                from.transposed(),
                self.goal.transposed(),
                passes_corners,
            ),
        };
        if let Some(steps) = steps {
            let to = from.advance(direction, steps);
            let cost = cost + steps as u64 * self.weight(direction);
            if self.improve(to, cost, direction) {
                self.land(to, cost, direction);
            }
        }
    }

    /// At a bend, only jumps to the side lead on. To make them at once is quicker than to queue it.
    #[inline(always)]
    fn land(&mut self, cell: Cell, cost: u64, arrival: Direction) {
        let ways = self.onward(cell, arrival);
        let is_bend = ways
            .and(self.pruning.diagonal_scans.with(arrival))
            .is_empty();
        if !is_bend || cell == self.goal || self.bends_left == 0 {
            return self.enqueue(cell, cost);
        }
        self.bends_left -= 1;
        self.recent_work += WORK_FOR_A_POP;
        self.jump_each_way(cell, cost, ways);
    }

    #[inline]
    fn weight(&self, direction: Direction) -> u64 {
        self.weights[usize::from(direction.is_diagonal())]
    }

    /// A lower bound on the cost from `cell` to the goal.
    #[inline]
    fn remainder(&self, cell: Cell) -> u64 {
        let down = cell.row.abs_diff(self.goal.row);
        let across = cell.col.abs_diff(self.goal.col);
        let on_open_ground = open_ground_weight((down, across), self.weights);
        let Some(bounds) = &self.bounds else {
            return on_open_ground;
        };
        on_open_ground.max(bounds.least_weight(self.rows.size().index(cell)))
    }

    #[inline]
    fn label(&self, cell: Cell) -> (u64, Direction) {
        let label = self.labels.get(self.rows.size().index(cell));
        (label / 8, Direction::from_eighths(label as u8))
    }

    /// Labels `cell` unless it has been reached as cheaply. Returns whether it did.
    #[inline]
    fn improve(&mut self, cell: Cell, cost: u64, arrival: Direction) -> bool {
        let index = self.rows.size().index(cell);
        let known = self.labels.get(index) / 8;
        if known != 0 && known <= cost {
            return false;
        }
        self.labels
            .set(index, cost * 8 + u64::from(arrival.eighths()));
        true
    }

    #[inline]
    fn enqueue(&mut self, cell: Cell, cost: u64) {
        self.queue
            .push(Candidate::new(cell, cost, self.remainder(cell)));
    }

    /// Walks back along each jump until a label accounts for the cost that is left.
    fn trace_back(&self, start: Cell) -> Route {
        let mut route = Route::starting_at(self.goal);
        let mut at = self.goal;
        while at != start {
            let (mut cost, arrival) = self.label(at);
            let back = arrival.reverse();
            let mut steps = 0;
            while steps == 0 || self.label(at).0 != cost {
                steps += 1;
                at = at.step(back);
                cost -= self.weight(back);
            }
            route.extend(back, steps);
        }
        route.reversed()
    }
}

/// The steps from `from` to the row or the column of `goal`, or `usize::MAX` if neither lies ahead.
#[inline]
fn steps_to_line_of(goal: Cell, from: Cell, direction: Direction) -> usize {
    let (down, right) = direction.offset();
    let rows_ahead = (goal.row as isize - from.row as isize) * down;
    let cols_ahead = (goal.col as isize - from.col as isize) * right;
    let if_ahead = |steps: isize| {
        if steps > 0 {
            steps as usize
        } else {
            usize::MAX
        }
    };
    if_ahead(rows_ahead).min(if_ahead(cols_ahead))
}
