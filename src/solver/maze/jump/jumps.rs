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

use super::course::{Course, StopsAt};
use super::frontier::{Candidate, Frontier};
use super::scan::scan;
use super::skippable::Skippable;
use crate::solver::grid::{BitGrid, Route};
use crate::solver::maze::pruning::Pruning;
use crate::solver::maze::search::{Labels, LinkStep};
use crate::solver::{Cell, Direction, Directions, Result, Work, WorkLimit};

/// A diagonal scan with more jumps waits its turn in the queue, so that a short query does not scan a whole
/// open map.
const LONGEST_DIAGONAL_SCAN: usize = 64;
/// So does one that heads away from the goal and has queued this many cells. Cheaper ways to them
/// may yet be found.
const MOST_QUEUED_IN_PASSING: usize = 3;
/// So does a corridor, after this many bends.
const MOST_BENDS: usize = 16;
const WORK_FOR_A_STEP: Work = Work(15);
const WORK_FOR_A_JUMP: Work = Work(40);
/// Taking a cell from the queue.
const WORK_FOR_A_POP: Work = Work(100);
const WORK_FOR_A_SKIPPABLE_CELL: Work = Work(3);
/// The start's cost. It is not 0, which marks a cell that has no label.
const START_COST: u64 = 1;

pub(in crate::solver::maze) struct JumpSearch<'a, C> {
    course: C,
    rows: &'a BitGrid,
    /// The transposed maze, for vertical jumps.
    columns: &'a BitGrid,
    pruning: &'static Pruning,
    /// For each cell, the least cost found times 8, plus the direction of arrival.
    pub labels: Labels,
    /// How many more bends may be taken before the next pop.
    bends_left: usize,
    /// The work since the last pop, which is counted at the next.
    recent_work: Work,
    /// Unless they are given, they are found once searches have taken as much work as that does.
    skippable: Option<Arc<Skippable>>,
    work_until_skippable: Work,
    queue: Frontier,
}

impl<'a, C: Course<'a>> JumpSearch<'a, C> {
    pub fn new(course: C, labels: Labels) -> Self {
        Self {
            rows: &course.maze().open,
            columns: course.maze().columns(),
            pruning: Pruning::of(course.moves()),
            course,
            labels,
            bends_left: 0,
            recent_work: Work::NONE,
            skippable: None,
            work_until_skippable: Work::NONE,
            queue: Frontier::default(),
        }
    }

    /// `start` must be open. It gives up once every route is sure to cost over `max_cost`. `skippable` is kept from
    /// search to search on one maze, and `earlier_work` is that of those before this one.
    pub fn cheapest(
        &mut self,
        start: Cell,
        max_cost: f64,
        skippable: &mut Option<Arc<Skippable>>,
        earlier_work: Work,
        work: &WorkLimit,
    ) -> Result<Option<Route>> {
        self.skippable = skippable.take();
        self.work_until_skippable = Skippable::work(self.rows) - earlier_work;
        let route = self.search(start, max_cost, work);
        *skippable = self.skippable.take();
        route
    }

    fn search(&mut self, start: Cell, max_cost: f64, work: &WorkLimit) -> Result<Option<Route>> {
        self.labels.wipe();
        self.improve(start, START_COST, Direction::EAST);
        self.enqueue(start, START_COST);
        // It errs on the high side, and the caller checks the route's exact cost.
        let max_total = ((max_cost * 1.000_001 + 0.001) * self.course.scale()) as u64;
        while let Some(candidate) = self.queue.pop()
            && candidate.total() <= max_total
        {
            self.count_work(work)?;
            let cell = candidate.cell();
            let (cost, arrival) = self.label(cell);
            if candidate.is_stale(cost) {
                continue;
            }
            if self.is_stop(cell) {
                if self.course.is_goal(cell) {
                    return Ok(Some(self.trace_back(start, cell)));
                }
                self.step_each_way(cell, cost);
                continue;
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
                self.skippable = Some(
                    Skippable::find(self.rows, self.columns, self.course.moves(), work)?.into(),
                );
            }
        }
        work.spend(recent)
    }

    #[inline(always)]
    fn is_stop(&self, cell: Cell) -> bool {
        match self.course.stops() {
            StopsAt::Only(goal) => cell == goal,
            StopsAt::AnyOf([stops, _]) => stops.get(cell),
        }
    }

    fn step_each_way(&mut self, stop: Cell, cost: u64) {
        let course = &self.course;
        let by_step = |way| (stop.step(way), course.weight_into(stop.step(way), way), way);
        // A link leads to a stop, from which the way of arrival makes no difference.
        let by_link = |link: LinkStep| (link.far_end, link.weight, Direction::EAST);
        let size = self.rows.size();
        for (next, weight, arrival) in
            (course.steps_from(stop).map(by_step)).chain(course.links_from(stop).map(by_link))
        {
            self.recent_work += WORK_FOR_A_STEP;
            if improve(&mut self.labels, size.index(next), cost + weight, arrival) {
                self.queue
                    .push(Candidate::new(next, cost + weight, course.remainder(next)));
            }
        }
    }

    #[inline]
    fn onward(&self, cell: Cell, arrival: Direction) -> Directions {
        self.pruning.onward[usize::from(arrival.eighths())][self.rows.neighbourhood(cell)]
    }

    /// `total` is the estimate for a whole route through `at`.
    fn diagonal_scan(&mut self, mut at: Cell, mut cost: u64, direction: Direction, total: u64) {
        let crowded = self.queue.len() + MOST_QUEUED_IN_PASSING;
        for pauses in 1.. {
            let steps = self.steps_to_next_pause(at, direction);
            at = at.advance(direction, steps);
            cost += steps as u64 * self.weight(direction);
            if !self.improve(at, cost, direction) {
                return;
            }
            let ways = self.onward(at, direction);
            let is_crowding =
                self.queue.len() >= crowded && cost + self.course.remainder(at) > total;
            let can_turn = !ways
                .and(self.pruning.diagonal_scans)
                .without(direction)
                .is_empty();
            if self.is_stop(at) || pauses == LONGEST_DIAGONAL_SCAN || is_crowding || can_turn {
                return self.enqueue(at, cost);
            }
            self.jump_each_way(at, cost, ways);
            if !ways.contains(direction) {
                return;
            }
        }
    }

    /// A diagonal scan passes skippable cells, unless a jump from one could meet a stop.
    #[inline]
    fn steps_to_next_pause(&mut self, from: Cell, direction: Direction) -> usize {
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
        let most = self
            .course
            .steps_to_line_of_stop(from, direction, LONGEST_DIAGONAL_SCAN);
        let mut steps = 1;
        while steps < most && skippable.bit(bit) {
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
        let (stops, passes_corners) = (self.course.stops(), self.course.moves().passes_corners());
        let steps = match direction {
            Direction::EAST => scan::<true>(self.rows, from, stops, false, passes_corners),
            Direction::WEST => scan::<false>(self.rows, from, stops, false, passes_corners),
            Direction::SOUTH => {
                scan::<true>(self.columns, from.transposed(), stops, true, passes_corners)
            }
            _ => scan::<false>(self.columns, from.transposed(), stops, true, passes_corners),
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
        if !is_bend || self.is_stop(cell) || self.bends_left == 0 {
            return self.enqueue(cell, cost);
        }
        self.bends_left -= 1;
        self.recent_work += WORK_FOR_A_POP;
        self.jump_each_way(cell, cost, ways);
    }

    #[inline]
    fn weight(&self, direction: Direction) -> u64 {
        self.course.weights()[usize::from(direction.is_diagonal())]
    }

    #[inline]
    fn label(&self, cell: Cell) -> (u64, Direction) {
        let label = self.labels.get(self.rows.size().index(cell));
        (label / 8, Direction::from_eighths(label as u8))
    }

    #[inline]
    fn improve(&mut self, cell: Cell, cost: u64, arrival: Direction) -> bool {
        improve(
            &mut self.labels,
            self.rows.size().index(cell),
            cost,
            arrival,
        )
    }

    #[inline]
    fn enqueue(&mut self, cell: Cell, cost: u64) {
        self.queue
            .push(Candidate::new(cell, cost, self.course.remainder(cell)));
    }

    /// Walks back along each jump until a label accounts for the cost that is left.
    fn trace_back(&self, start: Cell, goal: Cell) -> Route {
        let mut route = Route::starting_at(goal);
        let mut at = goal;
        while at != start {
            let (mut cost, arrival) = self.label(at);
            let leads_here = |link: &LinkStep| {
                let (earlier, _) = self.label(link.far_end);
                earlier != 0 && earlier + link.weight == cost
            };
            if let Some(link) = self.course.links_into(at).find(leads_here) {
                route.take_link(link.far_end, link.length);
                at = link.far_end;
                continue;
            }
            let back = arrival.reverse();
            let mut steps = 0;
            while steps == 0 || self.label(at).0 != cost {
                cost -= self.course.weight_into(at, arrival);
                steps += 1;
                at = at.step(back);
            }
            route.extend(back, steps);
        }
        route.reversed()
    }
}

/// Labels a cell unless it has been reached as cheaply. Returns whether it did.
#[inline]
fn improve(labels: &mut Labels, index: usize, cost: u64, arrival: Direction) -> bool {
    let known = labels.get(index) / 8;
    if known != 0 && known <= cost {
        return false;
    }
    labels.set(index, cost * 8 + u64::from(arrival.eighths()));
    true
}
