//! A router's fields and tables.

use super::{Router, WORK_TO_START};
use crate::solver::maze::field::{Field, FieldQuery};
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::search::Dijkstra;
use crate::solver::maze::table::{Ends, TableQuery, transposed};
use crate::solver::{Result, Stop, Work};

impl Router<'_> {
    /// The cost between each cell and its nearest source. It takes time in proportion to the cells
    /// that it reaches.
    ///
    /// # Errors
    ///
    /// If a source lies outside the maze, the highest cost is negative or not a number, the query
    /// leaves the start of several sources, or the call is stopped.
    pub fn field(&mut self, query: &FieldQuery, stop: &impl Stop) -> Result<Field<'_>> {
        let work = &*stop.to_work_limit();
        work.spend(WORK_TO_START)?;
        query.check(self.view().floor().size())?;
        let start = query.sources.first().filter(|_| query.leaves_start);
        self.leave_start(start.map(|&start| (start, None)), work)?;
        let dijkstra = Dijkstra::new(self.take_labels());
        let dijkstra = self.field_search.insert(dijkstra);
        let graph = MazeGraph::new(self.world.network());
        Field::search(&self.world.view, graph, dijkstra, query, work)
    }

    /// A row for each source, of its cost to each target. A cost is `None` if there is no route, or
    /// none within the query's highest cost.
    ///
    /// # Errors
    ///
    /// If a cell lies outside the maze, the table would have over 1,000,000 costs, the highest cost
    /// is negative or not a number, or the call is stopped.
    pub fn table(&mut self, query: &TableQuery, stop: &impl Stop) -> Result<Vec<Vec<Option<f64>>>> {
        let work = &*stop.to_work_limit();
        query.check(self.view().floor().size())?;
        let TableQuery {
            sources,
            targets,
            max_cost,
        } = query;
        self.leave_start(None, work)?;
        let mut dijkstra = Dijkstra::new(self.take_labels());
        let is_reversed = targets.len() < sources.len();
        let (origins, ends) = if is_reversed {
            (targets, sources)
        } else {
            (sources, targets)
        };

        let wanted = Ends::new(&MazeGraph::new(self.world.network()), ends, *max_cost);
        let (mut table, mut in_vain) = (Vec::new(), Work::NONE);
        for &origin in origins {
            if !self.view().places().is_open(origin) {
                table.push(vec![None; ends.len()]);
                continue;
            }
            self.label_regions_if_it_pays(in_vain, work)?;
            let mut graph = MazeGraph::new(self.world.network());
            graph.is_reversed = is_reversed;
            let spent_before = work.spent();
            let may_be_reached = |end| self.connects(origin, end) != Some(false);
            let (costs, has_found_all) =
                wanted.search(&mut dijkstra, &graph, origin, may_be_reached, work)?;
            if !has_found_all {
                in_vain += work.spent() - spent_before;
            }
            table.push(costs);
        }
        self.labels = Some(dijkstra.into_labels());
        Ok(if is_reversed {
            transposed(&table, sources.len())
        } else {
            table
        })
    }
}
