//! A grid of roles, and where it lies among the editor's cells.

use std::ops::Range;

use super::legend::Meaning;
use super::shape::Spans;
use crate::solver::Cell;
use crate::solver::grid::Size;
use crate::solver::maze::Moves;

/// Where row 0 and column 0 lie among the editor's cells.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Origin {
    pub(super) x: i64,
    pub(super) y: i64,
    #[serde(skip)]
    pub is_of_infinite_map: bool,
}

impl Origin {
    /// A cell as the editor shows it.
    pub fn show(self, cell: Cell) -> String {
        show([self.x + cell.col as i64, self.y + cell.row as i64])
    }
}

pub(super) fn show([x, y]: [i64; 2]) -> String {
    format!("x {x}, y {y}")
}

pub(crate) struct Canvas {
    pub origin: Origin,
    /// The walls that no object covers whole.
    pub partly_covered: Vec<Cell>,
    /// Those of a hexagonal map.
    pub(super) moves: Option<Moves>,
    pub(super) size: Size,
    /// In reading order. No entry picks those that are `Ignored`.
    pub(super) cells: Vec<Meaning>,
    /// What those others are.
    pub(super) other: Meaning,
}

impl Canvas {
    pub(super) fn spans(&self) -> Spans {
        let Origin { x, y, .. } = self.origin;
        [x..x + self.size.cols as i64, y..y + self.size.rows as i64]
    }

    /// `None` outside it.
    #[inline]
    pub(super) fn index(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let col = x.wrapping_sub(self.origin.x) as usize;
        let row = y.wrapping_sub(self.origin.y) as usize;
        (col < self.size.cols && row < self.size.rows).then(|| row * self.size.cols + col)
    }

    /// The part of `spans` that it has.
    pub(super) fn clip(&self, spans: &Spans) -> Spans {
        let own = self.spans();
        [0, 1]
            .map(|axis| spans[axis].start.max(own[axis].start)..spans[axis].end.min(own[axis].end))
    }

    pub(super) fn meaning_at(&self, at: [i64; 2]) -> Option<Meaning> {
        self.index(at).map(|index| match self.cells[index] {
            Meaning::Ignored => self.other,
            meaning => meaning,
        })
    }

    /// Of this meaning and the cell's own, the later wins.
    #[inline]
    pub(super) fn paint(&mut self, at: [i64; 2], meaning: Meaning) {
        if let Some(index) = self.index(at) {
            self.cells[index] = self.cells[index].max(meaning);
        }
    }

    pub(super) fn paint_run(&mut self, y: i64, columns: Range<i64>, meaning: Meaning) {
        self.fill(&[columns, y..y + 1], meaning);
    }

    pub(super) fn fill(&mut self, spans: &Spans, meaning: Meaning) {
        cells_in(self.clip(spans)).for_each(|at| self.paint(at, meaning));
    }
}

pub(super) fn cells_in([across, down]: Spans) -> impl Iterator<Item = [i64; 2]> {
    down.flat_map(move |y| across.clone().map(move |x| [x, y]))
}
