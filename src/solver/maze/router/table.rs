//! A router's tables. Each method gives the same costs, which are the weights of the maze's graph.

use super::Router;
use crate::solver::grid::Window;
use crate::solver::maze::data::Moves;
use crate::solver::maze::ends::Ends;
use crate::solver::maze::goals::GoalSet;
use crate::solver::maze::graph::MazeGraph;
use crate::solver::maze::hierarchy::LookedUp;
use crate::solver::maze::search::Dijkstra;
use crate::solver::maze::table::{MAX_NEAREST, TableQuery};
use crate::solver::{Cell, Error, Result, Stop, Work, WorkLimit};

/// Until it has tried one, it takes a route to visit one cell in so many.
const CELLS_FOR_A_VISIT: usize = 1000;

/// It is given a source's index, a target's, and the cost between them.
type Found<'a> = &'a mut dyn FnMut(usize, usize, f64);

impl Router<'_> {
    /// A row for each source, of its cost to each target. A cost is `None` if there is no route, or
    /// none within the query's highest cost.
    ///
    /// # Errors
    ///
    /// If a cell lies outside the maze, the table would have over 1,000,000 costs, the highest cost
    /// is negative or not a number, or the call is stopped.
    pub fn table(&mut self, query: &TableQuery, stop: &impl Stop) -> Result<Vec<Vec<Option<f64>>>> {
        query.check(self.view().floor().size(), usize::MAX, self.moves)?;
        let mut table = vec![vec![None; query.targets.len()]; query.sources.len()];
        self.find_costs(
            query,
            usize::MAX,
            &stop.to_work_limit(),
            &mut |source, target, cost| {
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
        query.check(self.view().floor().size(), count, self.moves)?;
        let mut rows = vec![Vec::new(); query.sources.len()];
        self.find_costs(
            query,
            count,
            &stop.to_work_limit(),
            &mut |source, target, cost| {
                let row: &mut Vec<(usize, f64)> = &mut rows[source];
                let rank = row
                    .partition_point(|&(other, other_cost)| (other_cost, other) < (cost, target));
                row.insert(rank, (target, cost));
                row.truncate(count);
            },
        )?;
        Ok(rows)
    }

    /// Whether it would look this table up. Each of the table's parts would then repeat most of the work.
    pub(crate) fn looks_up(&self, query: &TableQuery, most: usize) -> bool {
        let rim = query
            .within
            .map_or(1, |within| 8 * (within + self.unit().size));
        self.preparation.lookup.as_ref().is_some_and(|lookup| {
            let by_lookup = lookup.work_for_table(query.sources.len(), query.targets.len() * rim);
            by_lookup < self.work_to_sweep(query, most)
        })
    }

    /// About what `sweep` takes.
    fn work_to_sweep(&self, query: &TableQuery, most: usize) -> Work {
        let maze = self.view().places();
        let around = Window::around(&query.sources).zip(Window::around(&query.targets));
        let side = around.map_or(0, |(sources, targets)| {
            let Window { rows, cols, .. } = sources.union(targets);
            2 * rows.max(cols)
        });
        let targets = query.targets.len().max(1);
        let (searches, wanted) = match query.is_searched_backwards(most) {
            true => (targets, targets),
            false => (query.sources.len(), most.min(targets)),
        };
        let cells = (side.pow(2).min(maze.size().cells()) * wanted / targets)
            .min(maze.cells_within(query.max_cost));
        let is_breadth_first = self.world.network().has_equal_steps();
        Work::CELL * cells * searches / if is_breadth_first { 10 } else { 2 }
    }

    /// Shows `found` the costs of each source, at least to its `most` nearest targets.
    fn find_costs(
        &mut self,
        query: &TableQuery,
        most: usize,
        work: &WorkLimit,
        found: Found,
    ) -> Result<()> {
        self.moves.check_on_grid("A table")?;
        self.begin_query(None, work)?;
        let size = self.unit().size;
        let is_walled_in = |&source: &Cell| {
            let floor = self.view().floor();
            query.leaves_start
                && Window::square(source, size, floor.size())
                    .cells()
                    .any(|cell| !floor.is_open(cell))
        };
        let (walled_in, free): (Vec<usize>, Vec<usize>) =
            (0..query.sources.len()).partition(|&index| is_walled_in(&query.sources[index]));
        let from = |indices: &[usize]| TableQuery {
            sources: indices.iter().map(|&index| query.sources[index]).collect(),
            targets: query.targets.clone(),
            ..*query
        };
        self.costs_as_it_stands(&from(&free), most, work, &mut |source, target, cost| {
            found(free[source], target, cost);
        })?;
        for index in walled_in {
            self.begin_query(
                Some((query.sources[index], self.cost_of_opened_start())),
                work,
            )?;
            self.costs_as_it_stands(&from(&[index]), most, work, &mut |_, target, cost| {
                found(index, target, cost)
            })?;
        }
        Ok(())
    }

    fn costs_as_it_stands(
        &mut self,
        query: &TableQuery,
        most: usize,
        work: &WorkLimit,
        found: Found,
    ) -> Result<()> {
        let (sources, for_sweep) = (query.sources.len(), self.work_to_sweep(query, most));
        let looks_up = self.looks_up(query, most);
        let maze = self.view().places();
        let has_quick_routes = maze.terrain.is_uniform()
            && self.world.moves.hexagons().is_none()
            && maze.edges.is_empty()
            || !self.preparation.is_empty();
        let for_a_pair = self
            .work_for_a_pair
            .unwrap_or(Work::CELL * maze.size().cells() / CELLS_FOR_A_VISIT);
        if !looks_up
            && (!has_quick_routes || for_a_pair * sources * query.targets.len() >= for_sweep)
        {
            return self.sweep(query, most, work, found);
        }

        let range = self.range_of(query.within, query.needs_sight);
        let targets = query
            .targets
            .iter()
            .map(|&target| self.places_near(target, range, work))
            .collect::<Result<Vec<_>>>()?;
        let mut labels = self.take_labels();
        let table = match self.preparation.lookup.as_ref().filter(|_| looks_up) {
            Some(lookup) => lookup.table(self.world.network(), &targets, &mut labels, work)?,
            None => None,
        };
        let graph = MazeGraph::new(self.world.network());
        let max_weight = query
            .max_cost
            .map_or(u64::MAX, |cost| graph.weight_within(cost));
        let mut unknown = Vec::new();
        for (index, &source) in query.sources.iter().enumerate() {
            if !graph.maze.is_open(source) {
                continue;
            }
            let Some(table) = &table else {
                unknown.push((index, None));
                continue;
            };
            let mut left = Vec::new();
            for (target, weight) in table
                .row(source, &mut labels, work)?
                .into_iter()
                .enumerate()
            {
                match weight {
                    LookedUp::Found(weight) if weight <= max_weight => {
                        found(index, target, graph.cost_of(weight))
                    }
                    LookedUp::Unknown => left.push(target),
                    _ => {}
                }
            }
            unknown.push((index, Some(left)));
        }
        self.labels = Some(labels);
        for (index, left) in unknown {
            let left = left.unwrap_or_else(|| (0..targets.len()).collect());
            let mut found = |target, cost| found(index, target, cost);
            self.finish_row(
                query,
                query.sources[index],
                &targets,
                left,
                work,
                &mut found,
            )?;
        }
        Ok(())
    }

    /// Finds the costs to the targets that are `left` one route at a time, until a sweep would be less work.
    fn finish_row(
        &mut self,
        query: &TableQuery,
        source: Cell,
        targets: &[GoalSet],
        mut left: Vec<usize>,
        work: &WorkLimit,
        found: &mut dyn FnMut(usize, f64),
    ) -> Result<()> {
        let rest = |left: &[usize]| TableQuery {
            sources: vec![source],
            targets: left.iter().map(|&target| query.targets[target]).collect(),
            ..*query
        };
        let for_sweep = self.work_to_sweep(&rest(&left), usize::MAX);
        while let Some(&target) = left.last() {
            if self
                .work_for_a_pair
                .is_some_and(|work| work * left.len() >= for_sweep)
            {
                return self.sweep(&rest(&left), usize::MAX, work, &mut |_, place, cost| {
                    found(left[place], cost)
                });
            }
            left.pop();
            let spent_before = work.spent();
            if let Some(cost) =
                self.cost_by_a_route(source, &targets[target], query.max_cost, work)?
            {
                found(target, cost);
            }
            let spent = work.spent() - spent_before;
            self.work_for_a_pair = Some(
                self.work_for_a_pair
                    .map_or(spent, |mean| (mean * 7 + spent) / 8),
            );
        }
        Ok(())
    }

    fn cost_by_a_route(
        &mut self,
        source: Cell,
        target: &GoalSet,
        max_cost: Option<f64>,
        work: &WorkLimit,
    ) -> Result<Option<f64>> {
        if target.open_cells(self.view().places()).next().is_none() {
            return Ok(None);
        }
        let straightens = std::mem::replace(&mut self.straightens, false);
        // Its weight decides, and that may round below its cost.
        let route = self.cheapest(source, target, max_cost.map(|cost| cost * 1.001), work);
        self.straightens = straightens;
        let graph = MazeGraph::new(self.world.network());
        let weight = route?.map(|route| graph.weight_of(&route));
        let is_within =
            |&weight: &u64| max_cost.is_none_or(|cost| weight <= graph.weight_within(cost));
        Ok(weight.filter(is_within).map(|weight| graph.cost_of(weight)))
    }

    /// As `find_costs`, by Dijkstra's search from each source, or from each target.
    fn sweep(
        &mut self,
        query: &TableQuery,
        most: usize,
        work: &WorkLimit,
        found: Found,
    ) -> Result<()> {
        let TableQuery {
            sources,
            targets,
            max_cost,
            within,
            ..
        } = query;
        let range = self.range_of(*within, query.needs_sight);
        let is_reversed = query.is_searched_backwards(most);
        let ((origins, origin_range), (ends, end_range), most) = if is_reversed {
            ((targets, range), (sources, None), usize::MAX)
        } else {
            ((sources, None), (targets, range), most)
        };

        let mut dijkstra = Dijkstra::new(self.take_labels());
        let mut ends = Ends::new(
            &MazeGraph::new(self.world.network()),
            ends,
            end_range,
            *max_cost,
            |end| self.places_near(end, end_range, work),
        )?;
        for (index, &origin) in origins.iter().enumerate() {
            self.label_regions_if_it_pays(work)?;
            let mut graph = MazeGraph::new(self.world.network());
            graph.is_reversed = is_reversed;
            let places = self.places_near(origin, origin_range, work)?;
            let places: Vec<Cell> = places.open_cells(graph.maze).collect();
            let wanted = ends.count(most, |end| match places[..] {
                [only] => self.connects(only, end) != Some(false),
                _ => !places.is_empty(),
            });
            let spent_before = work.spent();
            let costs = ends.search(&mut dijkstra, &graph, &places, wanted, work)?;
            if self.world.moves == Moves::Octile && graph.maze.terrain.is_uniform() {
                self.work_on_routes += work.spent() - spent_before;
            }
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
