//! What a router has worked out about its maze as that now stands, and when it works out more.

use crate::solver::grid::Regions;
use crate::solver::maze::data::Difference;
use crate::solver::maze::graph::Network;
use crate::solver::maze::preparation::Preparation;
use crate::solver::maze::reach;
use crate::solver::{Cell, Result, Work, WorkLimit};

/// No cache accounts for a router's own preparation, so that stays small.
const MOST_CELLS_TO_PREPARE_ALONE: usize = 1 << 20;

pub(super) struct Learned {
    pub preparation: Preparation,
    /// How the maze differs from the one that the router was made for.
    pub difference: Difference,
    regions: Option<Regions>,
    routes_found: usize,
    /// The work of the searches that found a route, which a preparation would shorten.
    fruitful: Work,
    /// The work of those that found none, which regions would save.
    fruitless: Work,
}

impl Learned {
    /// It starts with whatever of the unedited maze's `preparation` still holds.
    pub fn new(preparation: Preparation, difference: Difference) -> Self {
        Self {
            preparation: preparation.surviving(difference),
            difference,
            regions: None,
            routes_found: 0,
            fruitful: Work::NONE,
            fruitless: Work::NONE,
        }
    }

    pub fn count_route(&mut self, work: Work) {
        self.routes_found += 1;
        self.fruitful += work;
    }

    pub fn count_failure(&mut self, work: Work) {
        self.fruitless += work;
    }

    pub fn work_so_far(&self) -> Work {
        self.fruitful + self.fruitless
    }

    /// Whether a route joins these open cells, if that is known without a search.
    pub fn connects(&self, network: Network, one: Cell, other: Cell) -> Option<bool> {
        let are_together = |regions: &Regions| regions.of(one) == regions.of(other);
        // The preparation's regions know nothing of links, and a link may lead only one way.
        let has_links = network.links.is_some();
        let (is_together, is_whole) = match (&self.regions, &self.preparation.regions) {
            (Some(own), _) => (are_together(own), !has_links),
            (None, Some(shared)) if !has_links => {
                (are_together(shared), !self.preparation.predates_edits)
            }
            (None, _) => return None,
        };
        (is_whole || !is_together).then_some(is_together)
    }

    pub fn build_what_pays(
        &mut self,
        network: Network,
        expected_queries: Option<usize>,
        work: &WorkLimit,
    ) -> Result<()> {
        let maze = network.maze;
        if self.regions.is_none() && self.fruitless > Regions::least_work(maze.size()) {
            self.regions = Some(reach::regions(network, work)?);
        }
        // Knowing no better, expect as many queries again.
        let remaining = expected_queries.map_or(self.routes_found, |all| {
            all.saturating_sub(self.routes_found)
        });
        let work_to_come = self.fruitful / self.routes_found.max(1) * remaining;
        if self.preparation.is_empty()
            && maze.size().cells() <= MOST_CELLS_TO_PREPARE_ALONE
            && Preparation::pays(maze, self.fruitful, work_to_come)
            && work.has_room_for(Preparation::work(maze))
        {
            self.preparation = Preparation::new(maze, network.moves, work)?;
        }
        Ok(())
    }
}
