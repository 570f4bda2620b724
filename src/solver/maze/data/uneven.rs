//! The few cells that keep a maze from being plain ground.

use super::maze::Maze;
use super::terrain::CellCosts;
use crate::solver::grid::ones;
use crate::solver::{Cell, Work};

/// A maze is nearly plain if at most one cell in so many is uneven.
const CELLS_FOR_AN_UNEVEN_ONE: usize = 64;
/// It may start with this many more, but a look at any other soon gives up.
const HEAD_START: usize = 2048;

impl Maze {
    /// What most of its floor costs, if it is nearly plain. It looks at only a few cells.
    pub(crate) fn usual_cost(&self) -> f64 {
        const SAMPLES: u64 = 64;
        let (mut usual, mut lead) = (self.terrain.cheapest(), 0);
        if self.terrain.is_uniform() {
            return usual;
        }
        // Boyer and Moore's majority vote, over cells that a multiplicative hash scatters.
        let (size, cells) = (self.size(), self.size().cells() as u64);
        let sample = |number: u64| size.cell_at((number * 2_654_435_761 % cells) as u32);
        for cost in (1..=SAMPLES).filter_map(|number| self.cost_at(sample(number))) {
            if lead == 0 {
                usual = cost;
            }
            lead += if cost == usual { 1 } else { -1 };
        }
        usual
    }

    /// The floor that has an edge, or another cost than `usual`, in reading order. `None` if there is too much of it.
    pub(crate) fn uneven_cells(&self, usual: f64) -> Option<Vec<Cell>> {
        let (size, mut uneven) = (self.size(), Vec::new());
        if self.terrain.is_uniform() && self.edges.is_empty() {
            return Some(uneven);
        }
        let (classes, usual_class) = match self.terrain.cells() {
            CellCosts::Classes { palette, classes } => {
                (&classes[..], palette.costs().position(|cost| cost == usual))
            }
            CellCosts::PerCell(_) => (&[][..], None),
        };
        let most = size.cells().div_ceil(CELLS_FOR_AN_UNEVEN_ONE);
        for row in 0..size.rows {
            for (&open, col) in self.open.row(row).iter().zip((0..size.cols).step_by(64)) {
                let first = size.index(Cell::new(row, col));
                let span = first..first + (size.cols - col).min(64);
                let has_only = |usual: usize| {
                    let classes = classes.get(span.clone()).unwrap_or(&[0]);
                    classes
                        .iter()
                        .fold(0, |others, &class| others | class ^ usual as u8)
                        == 0
                };
                if usual_class.is_some_and(has_only) && self.edges.has_none_in(span.clone()) {
                    continue;
                }
                let is_uneven = |bit: &usize| {
                    self.terrain.cost_at(first + bit) != usual || self.edges.at(first + bit) != 0
                };
                uneven.extend(
                    ones(open)
                        .filter(is_uneven)
                        .map(|bit| Cell::new(row, col + bit)),
                );
                if uneven.len() > most.min(HEAD_START + span.end / CELLS_FOR_AN_UNEVEN_ONE) {
                    return None;
                }
            }
        }
        Some(uneven)
    }

    /// About what `uneven_cells` takes.
    pub(crate) fn work_for_uneven_cells(&self) -> Work {
        Work::copying((self.terrain.byte_count() + self.edges.byte_count()) / 2)
    }

    pub(crate) fn has_edges_at(&self, cell: Cell) -> bool {
        self.edges.at(self.size().index(cell)) != 0
    }
}
