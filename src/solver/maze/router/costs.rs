//! A router's fields and tables.

use super::{Router, WORK_TO_START};
use crate::solver::maze::ends::Ends;
use crate::solver::maze::field::{Field, FieldQuery};
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::search::Dijkstra;
use crate::solver::maze::table::{MAX_NEAREST, TableQuery};
use crate::solver::{Cell, Error, Result, Stop, WorkLimit};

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
        self.begin_query(start.map(|&start| (start, None)), work)?;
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
        query.check(self.view().floor().size(), usize::MAX)?;
        let mut table = vec![vec![None; query.targets.len()]; query.sources.len()];
        self.find_costs(
            query,
            usize::MAX,
            &stop.to_work_limit(),
            |source, target, cost| {
                table[source][target] = Some(cost);
            },
        )?;
        Ok(table)
    }

    /// For each source, its `count` nearest targets, as their indices and their costs. The cheapest
    /// comes first, and of equal ones, the earlier. A search stops once it has found them.
    ///
    /// ```
    /// use wayfare::{Cancel, Cell, Maze, Moves, TableQuery};
    ///
    /// let maze: Maze = ".......".parse()?;
    /// let jobs = [6, 0, 3].map(|col| Cell::new(0, col));
    /// let query = TableQuery::new([Cell::new(0, 2)], jobs);
    /// let nearest = maze.router(Moves::Cardinal).nearest(&query, 2, &Cancel::default())?;
    /// assert_eq!(nearest, [[(2, 1.0), (1, 2.0)]]);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Router::table`], or if `count` is not from 1 to 100.
    pub fn nearest(
        &mut self,
        query: &TableQuery,
        count: usize,
        stop: &impl Stop,
    ) -> Result<Vec<Vec<(usize, f64)>>> {
        if !(1..=MAX_NEAREST).contains(&count) {
            let message = format!("`nearest` is from 1 to {MAX_NEAREST}, not {count}.");
            return Err(Error::request("nearest", message));
        }
        query.check(self.view().floor().size(), count)?;
        let mut rows = vec![Vec::new(); query.sources.len()];
        self.find_costs(
            query,
            count,
            &stop.to_work_limit(),
            |source, target, cost| {
                let row: &mut Vec<(usize, f64)> = &mut rows[source];
                let rank = row
                    .partition_point(|&(other, other_cost)| (other_cost, other) < (cost, target));
                row.insert(rank, (target, cost));
                row.truncate(count);
            },
        )?;
        Ok(rows)
    }

    /// Gives `found` a source's index, a target's and the cost between them: for each source, at least
    /// of its `most` nearest targets.
    fn find_costs(
        &mut self,
        query: &TableQuery,
        most: usize,
        work: &WorkLimit,
        mut found: impl FnMut(usize, usize, f64),
    ) -> Result<()> {
        let TableQuery {
            sources,
            targets,
            max_cost,
            within,
        } = query;
        let range = self.range_of(*within);
        let is_reversed = query.is_searched_backwards(most);
        let ((origins, origin_range), (ends, end_range), most) = if is_reversed {
            ((targets, range), (sources, None), usize::MAX)
        } else {
            ((sources, None), (targets, range), most)
        };

        self.begin_query(None, work)?;
        let mut dijkstra = Dijkstra::new(self.take_labels());
        let mut ends = Ends::new(
            &MazeGraph::new(self.world.network()),
            ends,
            end_range,
            *max_cost,
            work,
        )?;
        for (index, &origin) in origins.iter().enumerate() {
            self.label_regions_if_it_pays(work)?;
            let mut graph = MazeGraph::new(self.world.network());
            graph.is_reversed = is_reversed;
            let places = GoalSet::around(origin, origin_range, graph.maze.size(), work)?;
            let places: Vec<Cell> = places
                .iter()
                .flat_map(|places| places.open_cells(graph.maze))
                .collect();
            let wanted = ends.count(most, |end| match places[..] {
                [only] => self.connects(only, end) != Some(false),
                _ => !places.is_empty(),
            });
            let spent_before = work.spent();
            let costs = ends.search(&mut dijkstra, &graph, &places, wanted, work)?;
            if costs.len() < wanted {
                self.work_in_vain += work.spent() - spent_before;
            }
            for (end, cost) in costs {
                let (source, target) = if is_reversed {
                    (end, index)
                } else {
                    (index, end)
                };
                found(source, target, cost);
            }
        }
        self.labels = Some(dijkstra.into_labels());
        Ok(())
    }
}
