//! Many queries in a row. The batch watches their work, and prepares the maze once that pays.

use std::ops::RangeInclusive;

use super::Router;
use crate::solver::grid::Regions;
use crate::solver::maze::preparation::Preparation;
use crate::solver::maze::query::{Obstacle, Query, RouteOutcome};
use crate::solver::maze::reach;
use crate::solver::{Result, Stop, Work, WorkLimit};

/// In a smaller maze, landmarks alone save nothing. No cache accounts for a batch's own, so they stay small.
const CELLS_TO_PREPARE: RangeInclusive<usize> = 1 << 14..=1 << 20;

#[derive(Default)]
struct Tally {
    routes: usize,
    /// The work of finding those, which landmarks would shorten.
    on_routes: Work,
}

impl Router<'_> {
    /// Answers each query in turn, as [`Router::answer`] would. If enough of them remain, it first
    /// prepares a maze of up to 1,048,576 cells. That lasts until the router's next edit or reset.
    ///
    /// ```
    /// use wayfare::{Cancel, Cell, Maze, Moves, Query};
    ///
    /// let maze: Maze = "S.#.".parse()?;
    /// let queries = [1, 3].map(|col| Query::between(maze.start(), Cell::new(0, col)));
    /// let (mut router, cancel) = (maze.router(Moves::Cardinal), Cancel::default());
    /// let outcomes = router.answers(&queries, &cancel).collect::<Result<Vec<_>, _>>()?;
    /// assert!(outcomes[0].route.is_some() && outcomes[1].route.is_none());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn answers(
        &mut self,
        queries: &[Query],
        stop: &impl Stop,
    ) -> impl Iterator<Item = Result<RouteOutcome>> {
        let work = stop.to_work_limit();
        let mut tally = Tally::default();
        queries.iter().enumerate().map(move |(index, query)| {
            self.prepare_if_it_pays(&tally, queries.len() - index, &work)?;
            let spent_before = work.spent();
            let outcome = self.solve(query, queries.len() == 1, &work)?;
            let spent = work.spent() - spent_before;
            match outcome.obstacle {
                // Each such query changes the maze.
                _ if !self.opened.is_empty() => tally = Tally::default(),
                None => {
                    (tally.routes, tally.on_routes) = (tally.routes + 1, tally.on_routes + spent)
                }
                Some(Obstacle::NoRoute | Obstacle::TooFar) => self.work_in_vain += spent,
                Some(_) => {}
            }
            Ok(outcome)
        })
    }

    fn prepare_if_it_pays(
        &mut self,
        tally: &Tally,
        remaining: usize,
        work: &WorkLimit,
    ) -> Result<()> {
        self.label_regions_if_it_pays(work)?;
        let maze = self.world.view.places();
        let expected = tally.on_routes / tally.routes.max(1) * remaining;
        if self.preparation.true_landmarks().is_none()
            && self.preparation.lookup.is_none()
            && CELLS_TO_PREPARE.contains(&maze.size().cells())
            && Preparation::pays(maze, tally.on_routes, expected)
            && work.has_room_for(Preparation::work(maze))
        {
            self.preparation = Preparation::new(maze, self.world.moves, work)?;
        }
        Ok(())
    }

    pub(super) fn label_regions_if_it_pays(&mut self, work: &WorkLimit) -> Result<()> {
        let network = self.world.network();
        if self.regions.is_none() && self.work_in_vain > Regions::least_work(network.maze.size()) {
            self.regions = Some(reach::regions(network, work)?.into());
        }
        Ok(())
    }
}
