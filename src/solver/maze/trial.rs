//! Trying a few routes by each method, to learn which tables are worth keeping.
//!
//! It compares counted work and not time, so a maze gets the same tables on every machine.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::goals::GoalSet;
use super::graph::Network;
use super::heuristic::Landmarks;
use super::hierarchy::Lookup;
use super::jump::{JumpSearch, OneGoal, Skippable};
use super::search::Labels;
use super::steps::PlainGround;
use crate::solver::grid::Regions;
use crate::solver::{Cell, Result, Work, WorkLimit};

const ROUTES: usize = 24;
/// A maze may be nearly all walls, or have only tiny regions.
const MOST_DRAWS: usize = 100 * ROUTES;

/// Some pairs of connected cells in a maze with no costs.
pub(super) struct Trial<'a> {
    ground: PlainGround<'a>,
    pairs: Vec<(Cell, Cell)>,
}

impl<'a> Trial<'a> {
    /// `None` if it draws too few pairs to tell anything.
    pub fn new(ground: PlainGround<'a>, regions: &Regions) -> Option<Self> {
        let maze = ground.maze();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let size = maze.size();
        let mut draw = || size.cell_at(random.random_range(0..size.cells() as u32));
        let is_connected = |&(start, goal): &(Cell, Cell)| {
            maze.is_open(start) && maze.is_open(goal) && regions.of(start) == regions.of(goal)
        };
        let drawn = (0..MOST_DRAWS).map(|_| (draw(), draw()));
        let pairs: Vec<_> = drawn.filter(is_connected).take(ROUTES).collect();
        (pairs.len() == ROUTES).then_some(Self { ground, pairs })
    }

    pub fn work_by_jumps(
        &self,
        skippable: &Arc<Skippable>,
        landmarks: Option<&Landmarks>,
        work: &WorkLimit,
    ) -> Result<Work> {
        let spent_before = work.spent();
        let mut labels = Labels::new(self.ground.maze().size().cells());
        for &(start, goal) in &self.pairs {
            let course = OneGoal::new(self.ground, goal, landmarks);
            let mut search = JumpSearch::new(course, labels);
            search.cheapest(
                start,
                f64::INFINITY,
                &mut Some(skippable.clone()),
                Work::NONE,
                work,
            )?;
            labels = search.labels;
        }
        Ok(work.spent() - spent_before)
    }

    pub fn work_by_lookup(&self, lookup: &Lookup, work: &WorkLimit) -> Result<Work> {
        let spent_before = work.spent();
        let (maze, moves) = (self.ground.maze(), self.ground.moves());
        let mut labels = Labels::new(maze.size().cells());
        for &(start, goal) in &self.pairs {
            let (network, goals) = (
                Network {
                    maze,
                    moves,
                    links: None,
                },
                GoalSet::only(goal),
            );
            lookup.cheapest(network, start, &goals, &mut labels, work)?;
        }
        Ok(work.spent() - spent_before)
    }
}
