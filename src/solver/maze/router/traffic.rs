//! A router's plans for many units. It only lends the planner its maze, with any edits and links.

use super::Router;
use crate::solver::maze::traffic::{self, TrafficPlan, TrafficQuery};
use crate::solver::{Error, Result, Stop};

impl Router<'_> {
    /// Plans many units together, so that they never collide. The same query gets the same plan on any machine.
    ///
    /// # Errors
    ///
    /// If two units share a start, or a goal with no horizon, or one starts where it cannot stand. Also if the router's unit
    /// is larger than a cell, the plan would take over 512 MiB, or the call is stopped.
    pub fn traffic(&mut self, query: &TrafficQuery, stop: &impl Stop) -> Result<TrafficPlan> {
        let work = &*stop.to_work_limit();
        self.moves.check_on_grid("Traffic")?;
        if self.unit().size > 1 {
            return Err(Error::request(
                "size",
                "Each unit in traffic fills one cell, so it takes no `size`.",
            ));
        }
        self.begin_query(None, work)?;
        traffic::plan(self.world.network(), query, work)
    }

    /// The most memory that `traffic` takes.
    pub(crate) fn bytes_for_traffic(&self, query: &TrafficQuery) -> usize {
        query.most_bytes(self.world.network())
    }
}
