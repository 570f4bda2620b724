//! The places at which a search may stop. A range is just a larger set of those, so no search needs
//! to know of it.

use std::ops::Range;

use super::data::{Maze, Moves, Unit};
use super::sight::Sight;
use crate::solver::grid::{Size, Window};
use crate::solver::{Cell, Error, Result, Work, WorkLimit};

pub(crate) const MAX_WITHIN: usize = 64;

pub(super) fn check_within(within: Option<usize>) -> Result<()> {
    match within {
        Some(distance) if distance > MAX_WITHIN => {
            let message = format!("`within` is at most {MAX_WITHIN}, not {distance}.");
            Err(Error::request("within", message))
        }
        _ => Ok(()),
    }
}

/// A set of places that is not empty, as runs along the rows.
pub(crate) struct GoalSet {
    /// Each is a row and its columns. They are in reading order, and do not overlap.
    runs: Vec<(usize, Range<usize>)>,
    window: Window,
}

impl GoalSet {
    pub fn of(mut goals: Vec<Cell>) -> Option<Self> {
        goals.sort_unstable();
        goals.dedup();
        Self::of_runs(
            goals
                .iter()
                .map(|goal| (goal.row, goal.col..goal.col + 1))
                .collect(),
        )
    }

    pub fn only(goal: Cell) -> Self {
        Self {
            runs: vec![(goal.row, goal.col..goal.col + 1)],
            window: Window::of(goal),
        }
    }

    /// The places from which some goal is within `range`.
    pub fn in_range(
        goals: &[Cell],
        range: GoalRange,
        grid: Size,
        work: &WorkLimit,
    ) -> Result<Option<Self>> {
        let (above, below) = (range.within + range.unit.size - 1, range.within);
        work.spend(Work(40) * goals.len() * (above + below + 1))?;
        let mut goals = goals.to_vec();
        goals.sort_unstable();

        let mut runs = Vec::new();
        let mut spans = Vec::new();
        let mut next_row = 0;
        for goal in &goals {
            let rows =
                goal.row.saturating_sub(above).max(next_row)..(goal.row + below + 1).min(grid.rows);
            for row in rows.clone() {
                work.cancel().check()?;
                let first = goals.partition_point(|other| other.row + below < row);
                let near = goals[first..]
                    .iter()
                    .take_while(|other| other.row <= row + above);
                spans.extend(near.map(|&other| (row, range.columns(other, row, grid))));
                spans = merged(spans);
                runs.append(&mut spans);
            }
            next_row = next_row.max(rows.end);
        }
        Ok(Self::of_runs(runs))
    }

    /// As `in_range`, where the cell that is in range must see that goal too.
    pub fn in_sight(
        goals: &[Cell],
        range: GoalRange,
        sight: Sight,
        work: &WorkLimit,
    ) -> Result<Option<Self>> {
        let (grid, further) = (sight.maze.size(), range.unit.size - 1);
        let (of_a_cell, side) = (range.of_a_cell(), 2 * range.within + 1);
        let mut seen = Vec::with_capacity(2 * side);
        for &goal in goals {
            work.spend(Work(2) * side * side * (range.within + 1))?;
            let rows =
                goal.row.saturating_sub(range.within)..(goal.row + range.within + 1).min(grid.rows);
            sight.around(
                goal,
                rows,
                |row| of_a_cell.columns(goal, row, grid),
                |row, cols| seen.push((row, cols)),
            );
        }
        let mut runs = merged(seen);
        // A cell lies under the places above it and to its left.
        for _ in 0..further {
            work.spend(Work(40) * runs.len())?;
            let widened = |(row, cols): (usize, Range<usize>)| {
                [row.saturating_sub(1), row]
                    .map(|row| (row, cols.start.saturating_sub(1)..cols.end))
            };
            runs = merged(runs.into_iter().flat_map(widened).collect());
        }
        Ok(Self::of_runs(runs))
    }

    fn of_runs(runs: Vec<(usize, Range<usize>)>) -> Option<Self> {
        let (row, cols) = runs.first()?;
        let mut window = Window::of(Cell::new(*row, cols.start));
        for (row, cols) in &runs {
            window = window
                .including(Cell::new(*row, cols.start))
                .including(Cell::new(*row, cols.end - 1));
        }
        Some(Self { runs, window })
    }

    /// The smallest that holds them all.
    pub fn window(&self) -> Window {
        self.window
    }

    pub fn count(&self) -> usize {
        self.runs.iter().map(|(_, cols)| cols.len()).sum()
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.run_at(cell).is_some()
    }

    /// The columns of the run that holds `cell`.
    #[inline]
    fn run_at(&self, cell: Cell) -> Option<&Range<usize>> {
        if !self.window.contains(cell) {
            return None;
        }
        let index = self
            .runs
            .partition_point(|(row, cols)| (*row, cols.end) <= (cell.row, cell.col));
        let (row, cols) = self.runs.get(index)?;
        (*row == cell.row && cols.contains(&cell.col)).then_some(cols)
    }

    /// Its open cells that a step from outside may lead to, and perhaps some of its interior.
    pub fn rim(&self, maze: &Maze) -> impl Iterator<Item = Cell> {
        let cells = self.runs.iter().flat_map(|(row, cols)| {
            let interior = self.interior_of(*row, cols).unwrap_or(cols.end..cols.end);
            (cols.start..interior.start)
                .chain(interior.end..cols.end)
                .map(|col| Cell::new(*row, col))
        });
        cells.filter(|&cell| maze.open.get(cell))
    }

    /// Columns of a run whose eight neighbours are all in the set. It looks only at the runs above and below its middle.
    fn interior_of(&self, row: usize, cols: &Range<usize>) -> Option<Range<usize>> {
        if cols.len() <= 2 {
            return None;
        }
        let middle = cols.start.midpoint(cols.end);
        let above = self.run_at(Cell::new(row.checked_sub(1)?, middle))?;
        let below = self.run_at(Cell::new(row + 1, middle))?;
        let start = above.start.max(below.start).max(cols.start) + 1;
        let end = above.end.min(below.end).min(cols.end) - 1;
        (start < end).then_some(start..end)
    }

    pub fn open_cells(&self, maze: &Maze) -> impl Iterator<Item = Cell> {
        let cells = self
            .runs
            .iter()
            .flat_map(|(row, cols)| cols.clone().map(|col| Cell::new(*row, col)));
        cells.filter(|&cell| maze.open.get(cell))
    }
}

/// In reading order, with those that touch made one.
fn merged(mut runs: Vec<(usize, Range<usize>)>) -> Vec<(usize, Range<usize>)> {
    runs.sort_unstable_by_key(|(row, cols)| (*row, cols.start));
    runs.dedup_by(|(row, cols), (last_row, last)| {
        let touches = row == last_row && cols.start <= last.end;
        if touches {
            last.end = last.end.max(cols.end);
        }
        touches
    });
    runs
}

/// How near a unit must come to a goal: some cell under it is at most `within` from the goal.
/// That counts rows plus columns under cardinal moves, steps on hexagons, and otherwise the larger of the two.
#[derive(Clone, Copy)]
pub(crate) struct GoalRange {
    pub within: usize,
    pub unit: Unit,
    /// Whether that cell must also see the goal.
    pub needs_sight: bool,
}

impl GoalRange {
    /// The same for a unit of one cell.
    pub fn of_a_cell(self) -> Self {
        Self {
            unit: self.unit.with_size(1),
            ..self
        }
    }

    /// It does not look at what is in sight.
    pub fn covers(self, goal: Cell, place: Cell) -> bool {
        if let Some(hexagons) = self.unit.moves.hexagons() {
            return hexagons.steps_between(goal, place) <= self.within;
        }
        let (down, across) = self.body_at(place).gap_to(goal);
        down <= self.within && across <= self.columns_to_spare(down)
    }

    /// The columns of the places in `row` that cover `goal`. Some place in that row does.
    fn columns(self, goal: Cell, row: usize, grid: Size) -> Range<usize> {
        if self.unit.moves.hexagons().is_some() {
            let offsets: [usize; MAX_WITHIN] = std::array::from_fn(|index| index + 1);
            let covers = |col| self.covers(goal, Cell::new(row, col));
            let left =
                offsets.partition_point(|&offset| goal.col.checked_sub(offset).is_some_and(covers));
            let right = offsets.partition_point(|&offset| covers(goal.col + offset));
            return goal.col - left..(goal.col + right + 1).min(grid.cols);
        }
        let (down, _) = self.body_at(Cell::new(row, goal.col)).gap_to(goal);
        let spare = self.columns_to_spare(down);
        goal.col.saturating_sub(spare + self.unit.size - 1)..(goal.col + spare + 1).min(grid.cols)
    }

    fn columns_to_spare(self, rows_apart: usize) -> usize {
        match self.unit.moves {
            Moves::Cardinal => self.within - rows_apart,
            _ => self.within,
        }
    }

    pub fn body_at(self, place: Cell) -> Window {
        Window {
            rows: self.unit.size,
            cols: self.unit.size,
            ..Window::of(place)
        }
    }
}
