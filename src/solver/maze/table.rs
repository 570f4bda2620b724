//! The cost from each of some sources to each of some targets.
//!
//! It takes one search from each cell of the shorter list, which stops once it has settled every
//! cell of the other.

use super::field::check_max_cost;
use super::graph::MazeGraph;
use super::search::{Dijkstra, Visit};
use crate::solver::grid::{Size, SparseSet};
use crate::solver::{Cell, Error, Result, Work, WorkLimit};

pub(crate) const MAX_TABLE_SIDE: usize = 10_000;
const MAX_TABLE_COSTS: usize = 1_000_000;

pub(crate) fn check_table_size(sources: usize, targets: usize) -> Result<()> {
    if sources.saturating_mul(targets) <= MAX_TABLE_COSTS {
        return Ok(());
    }
    let message = format!(
        "A table of {sources} sources and {targets} targets is over the limit of {MAX_TABLE_COSTS} \
         costs. Ask for it in parts."
    );
    Err(Error::limit(message).in_field("targets"))
}

/// Asks for the cost from each of some sources to each of some targets.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves, TableQuery};
///
/// let maze: Maze = "...#.".parse()?;
/// let query = TableQuery::new([Cell::new(0, 0)], [Cell::new(0, 2), Cell::new(0, 4)]);
/// let table = maze.router(Moves::Cardinal).table(&query, &Cancel::default())?;
/// assert_eq!(table, [[Some(2.0), None]]);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TableQuery {
    pub(crate) sources: Vec<Cell>,
    pub(crate) targets: Vec<Cell>,
    pub(crate) max_cost: Option<f64>,
}

impl TableQuery {
    /// The table has a row for each source, and a column for each target.
    pub fn new(
        sources: impl IntoIterator<Item = Cell>,
        targets: impl IntoIterator<Item = Cell>,
    ) -> Self {
        Self {
            sources: sources.into_iter().collect(),
            targets: targets.into_iter().collect(),
            max_cost: None,
        }
    }

    /// Leaves out routes that cost more, which makes the searches shorter.
    #[must_use]
    pub fn with_max_cost(self, cost: f64) -> Self {
        Self {
            max_cost: Some(cost),
            ..self
        }
    }

    pub(super) fn check(&self, size: Size) -> Result<()> {
        check_table_size(self.sources.len(), self.targets.len())?;
        size.check_inside("source", &self.sources)?;
        size.check_inside("target", &self.targets)?;
        check_max_cost(self.max_cost)
    }
}

/// A row for each source. A cost is `None` if there is no route within `max_cost`.
pub(crate) type Table = Vec<Vec<Option<f64>>>;

/// The cells that each search must settle.
pub(super) struct Ends<'a> {
    cells: &'a [Cell],
    set: SparseSet,
    max_weight: u64,
}

impl<'a> Ends<'a> {
    pub fn new(graph: &MazeGraph, cells: &'a [Cell], max_cost: Option<f64>) -> Self {
        let size = graph.maze.size();
        let open = cells.iter().filter(|&&cell| graph.maze.is_open(cell));
        Self {
            cells,
            set: SparseSet::new(open.map(|&cell| size.index(cell) as u32).collect()),
            max_weight: max_cost.map_or(u64::MAX, |cost| graph.weight_within(cost)),
        }
    }

    /// The cost between `origin`, which is open, and each end, and whether the search found all that
    /// it looked for. It looks for the ends that `may_be_reached`.
    pub fn search(
        &self,
        dijkstra: &mut Dijkstra,
        graph: &MazeGraph,
        origin: Cell,
        may_be_reached: impl Fn(Cell) -> bool,
        work: &WorkLimit,
    ) -> Result<(Vec<Option<f64>>, bool)> {
        work.spend(Work(40) * self.cells.len())?;
        let size = graph.maze.size();
        let members = self.set.members();
        let mut missing = members
            .iter()
            .filter(|&&index| may_be_reached(size.cell_at(index)))
            .count();
        let mut costs = vec![None; members.len()];
        dijkstra.search(graph, &[origin], work, |cell, weight| {
            if weight > self.max_weight {
                return Visit::Skip;
            }
            if let Some(member) = self.set.position(size.index(cell)) {
                costs[member] = Some(graph.cost_of(weight));
                missing -= 1;
            }
            if missing == 0 {
                Visit::Stop
            } else {
                Visit::Expand
            }
        })?;
        let cost_of = |&cell: &Cell| costs[self.set.position(size.index(cell))?];
        Ok((self.cells.iter().map(cost_of).collect(), missing == 0))
    }
}

pub(super) fn transposed(table: &Table, cols: usize) -> Table {
    (0..cols)
        .map(|col| table.iter().map(|row| row[col]).collect())
        .collect()
}
