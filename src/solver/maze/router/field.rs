//! A router's fields.

use super::{Router, WORK_TO_START};
use crate::solver::maze::field::{Field, FieldQuery};
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::search::Dijkstra;
use crate::solver::{Result, Stop};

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
        self.moves.check_on_grid("A field")?;
        work.spend(WORK_TO_START)?;
        query.check(self.view().floor().size())?;
        let start = query.sources.first().filter(|_| query.leaves_start);
        self.begin_query(start.map(|&start| (start, None)), work)?;
        let dijkstra = Dijkstra::new(self.take_labels());
        let dijkstra = self.field_search.insert(dijkstra);
        let graph = MazeGraph::new(self.world.network());
        Field::search(&self.world.view, graph, dijkstra, query, work)
    }
}
