//! Every region of a grid, labelled at once.
//!
//! Each run of open cells in a row is joined to the runs that it touches in the row above.

use std::ops::Range;

use super::bits::{BitGrid, ones};
use super::size::Size;
use crate::solver::{Cell, Direction, Directions, Result, Work, WorkLimit};

pub(crate) struct Regions {
    /// For each row, and one past the last, the index of its first run.
    row_starts: Vec<usize>,
    /// For each run, its first column.
    first_cols: Vec<u32>,
    /// For each run, an earlier one of its region, or itself. In the end, the region's first.
    leaders: Vec<u32>,
}

impl Regions {
    /// With `diagonals`, cells that touch only at a corner are neighbours too.
    pub fn label(open: &BitGrid, diagonals: bool, work: &WorkLimit) -> Result<Self> {
        work.spend(Self::least_work(open.size()))?;
        let mut regions = Self::with_no_rows();
        let mut above = Vec::new();
        for row in 0..open.size().rows {
            let runs = runs_of(open.row(row));
            work.spend(Work(15) * runs.len())?;
            regions.add_row(&runs, &above, usize::from(diagonals));
            above = runs;
        }
        regions.point_at_firsts();
        Ok(regions)
    }

    /// As `label`, where only the `steps` of each open cell join it to its neighbours. They go both ways.
    pub fn joined_by(
        open: &BitGrid,
        steps: impl Fn(Cell) -> Directions,
        work: &WorkLimit,
    ) -> Result<Self> {
        let Size { rows, cols } = open.size();
        let mut regions = Self::with_no_rows();
        // The run of each column.
        let (mut above, mut level) = (vec![0; cols], vec![0; cols]);
        for row in 0..rows {
            work.spend(Work(60) + Work(15) * cols)?;
            for cell in open.cells_in_row(row) {
                let steps = steps(cell);
                if !steps.contains(Direction::WEST) {
                    regions.start_run(cell.col);
                }
                level[cell.col] = regions.leaders.len() - 1;
                for upward in [
                    Direction::NORTH_WEST,
                    Direction::NORTH,
                    Direction::NORTH_EAST,
                ] {
                    if steps.contains(upward) {
                        regions.join(level[cell.col], above[cell.step(upward).col]);
                    }
                }
            }
            regions.row_starts.push(regions.leaders.len());
            std::mem::swap(&mut above, &mut level);
        }
        regions.point_at_firsts();
        Ok(regions)
    }

    fn with_no_rows() -> Self {
        Self {
            row_starts: vec![0],
            first_cols: Vec::new(),
            leaders: Vec::new(),
        }
    }

    fn start_run(&mut self, col: usize) {
        self.first_cols.push(col as u32);
        self.leaders.push(self.leaders.len() as u32);
    }

    /// Makes one region of those of each pair of open cells.
    pub fn merge(&mut self, pairs: &[(Cell, Cell)]) {
        for &(one, other) in pairs {
            self.join(self.of(one) as usize, self.of(other) as usize);
        }
        self.point_at_firsts();
    }

    fn point_at_firsts(&mut self) {
        for run in 0..self.leaders.len() {
            self.leaders[run] = self.leaders[self.leaders[run] as usize];
        }
    }

    /// What `label` takes before it meets any walls.
    pub fn least_work(size: Size) -> Work {
        Work(60) * size.rows + Work(1) * size.cells()
    }

    /// The most memory that it takes, which is when every other cell is a wall.
    pub fn most_bytes(size: Size) -> usize {
        size.rows * (size.cols.div_ceil(2) * 2 * size_of::<u32>() + size_of::<usize>())
    }

    pub fn byte_count(&self) -> usize {
        size_of_val(&self.row_starts[..]) + 2 * size_of_val(&self.leaders[..])
    }

    /// A number that two open cells share exactly when they are connected.
    pub fn of(&self, cell: Cell) -> u32 {
        let first = self.row_starts[cell.row];
        let cols = &self.first_cols[first..self.row_starts[cell.row + 1]];
        self.leaders[first + cols.partition_point(|&col| col as usize <= cell.col) - 1]
    }

    /// Each region's first cell and its size, in reading order. `open` is the grid that was
    /// labelled.
    pub fn sizes(&self, open: &BitGrid) -> impl Iterator<Item = (Cell, usize)> {
        let mut sizes = vec![0_u32; self.leaders.len()];
        for (row, &[first_run, end_run]) in self.row_starts.array_windows().enumerate() {
            let mut run = first_run;
            // Thin walls may cut one span of open cells into several runs.
            for span in runs_of(open.row(row)) {
                let mut col = span.start;
                while col < span.end {
                    let next_run_start = self.first_cols[..end_run].get(run + 1);
                    let end_col =
                        next_run_start.map_or(span.end, |&next| span.end.min(next as usize));
                    sizes[self.leaders[run] as usize] += (end_col - col) as u32;
                    run += 1;
                    col = end_col;
                }
            }
        }
        let firsts = sizes.into_iter().enumerate().filter(|&(_, size)| size > 0);
        firsts.map(|(run, size)| {
            let row = self.row_starts.partition_point(|&start| start <= run) - 1;
            (Cell::new(row, self.first_cols[run] as usize), size as usize)
        })
    }

    /// Runs touch if they overlap once one of them is `reach` longer at each end.
    fn add_row(&mut self, runs: &[Range<usize>], above: &[Range<usize>], reach: usize) {
        let first_above = self.leaders.len() - above.len();
        let mut passed = 0;
        for run in runs {
            let index = self.leaders.len();
            self.start_run(run.start);
            while above
                .get(passed)
                .is_some_and(|other| other.end + reach <= run.start)
            {
                passed += 1;
            }
            let touching = above[passed..]
                .iter()
                .take_while(|other| other.start < run.end + reach);
            for other in passed..passed + touching.count() {
                self.join(index, first_above + other);
            }
        }
        self.row_starts.push(self.leaders.len());
    }

    fn join(&mut self, run: usize, other: usize) {
        let ours = self.first_of_region(run);
        let theirs = self.first_of_region(other);
        self.leaders[ours.max(theirs)] = ours.min(theirs) as u32;
    }

    /// It halves the chain of leaders on the way, which keeps later searches short.
    fn first_of_region(&mut self, mut run: usize) -> usize {
        while self.leaders[run] as usize != run {
            self.leaders[run] = self.leaders[self.leaders[run] as usize];
            run = self.leaders[run] as usize;
        }
        run
    }
}

/// The columns of each run of set bits. Runs start and end where a bit differs from the one before:
///
/// ```text
/// cells    0 1 1 0 1 0
/// changes  0 1 0 1 1 1     1..3 and 4..5
/// ```
fn runs_of(row: &[u64]) -> Vec<Range<usize>> {
    let mut changes = Vec::new();
    let mut carry = 0;
    for (index, &cells) in row.iter().enumerate() {
        changes.extend(ones(cells ^ (cells << 1 | carry)).map(|bit| index * 64 + bit));
        carry = cells >> 63;
    }
    let (pairs, _) = changes.as_chunks();
    pairs.iter().map(|&[start, end]| start..end).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::maze::Moves;
    use crate::solver::testing::{maze_with_ends, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_region_is_what_a_naive_search_reaches(
            (maze, start, _) in maze_with_ends(),
            diagonals: bool,
        ) {
            let open = maze.bits();
            let regions = Regions::label(&open, diagonals, &WorkLimit::default()).unwrap();
            let moves = if diagonals { Moves::King } else { Moves::Cardinal };
            let region = open.cells().filter(|&cell| regions.of(cell) == regions.of(start));
            prop_assert!(region.eq(maze.costs_from(start, moves).into_keys()));
        }
    }
}
