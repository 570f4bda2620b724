//! The maze that a larger unit sees, so that no search needs to know of size.
//!
//! In that inflated maze, a cell stands for the place at which the unit has its top left there. It is
//! open if every cell under the unit is, and costs what the costliest of those does. For a size of 2:
//!
//! ```text
//! 1 1 1 #        1 5 # #
//! 1 1 5 1   ->   1 5 5 #
//! 1 1 1 1        # # # #
//! ```
//!
//! Both are the greatest value in a square, if a wall counts as costlier than any floor. A place also has the
//! edges of all the cells under it, and is closed if a thin wall runs between two of those.

use std::collections::VecDeque;

use super::edges::Barrier;
use super::maze::Maze;
use super::palette::Palette;
use super::terrain::CellCosts;
use crate::solver::grid::Window;
use crate::solver::{Cell, Direction, Result, Stop};

const WALL_RANK: u8 = u8::MAX;
/// Beside the marks of some cells' edges: a thin wall runs between two of them.
const STRADDLES: u16 = 1 << 15;

impl Maze {
    pub(crate) fn inflated(&self, size: usize, stop: &impl Stop) -> Result<Self> {
        let mut inflated = self.clone();
        inflated.columns.0.take();
        inflated.kinds.forget_cells();
        inflated.kinds.clear = None;
        inflated.reinflate(self, size, &[Window::whole(self.size())], stop)?;
        Ok(inflated)
    }

    /// Brings this inflated maze up to date with `floor`, in each window of `places`.
    pub(super) fn reinflate(
        &mut self,
        floor: &Self,
        size: usize,
        places: &[Window],
        stop: &impl Stop,
    ) -> Result<()> {
        self.terrain.take_form_of(&floor.terrain);
        match floor.terrain.cells() {
            CellCosts::Classes { palette, classes } => {
                let (ranks, classes_by_rank) = rank_by_cost(palette);
                let values = Values {
                    wall: WALL_RANK,
                    read: |index: usize| {
                        ranks[usize::from(classes.get(index).copied().unwrap_or(0))]
                    },
                    write: |cells: &mut CellCosts, index, rank: u8| {
                        let class = classes_by_rank[usize::from(rank)];
                        cells.set(index, class, || palette.cost_of(class));
                    },
                };
                for &window in places {
                    self.fill_with_greatest(floor, size, window, values, stop)?;
                }
            }
            CellCosts::PerCell(costs) => {
                let values = Values {
                    wall: f64::INFINITY,
                    read: |index: usize| costs[index],
                    write: |cells: &mut CellCosts, index, cost: f64| {
                        cells.set(index, 0, || if cost.is_finite() { cost } else { 0.0 });
                    },
                };
                for &window in places {
                    self.fill_with_greatest(floor, size, window, values, stop)?;
                }
            }
        }
        if !(floor.edges.is_empty() && self.edges.is_empty()) {
            for &window in places {
                self.gather_edges(floor, size, window, stop)?;
            }
        }
        Ok(())
    }

    fn gather_edges(
        &mut self,
        floor: &Self,
        size: usize,
        places: Window,
        stop: &impl Stop,
    ) -> Result<()> {
        let grid = floor.size();
        let mut columns = Vec::new();
        for row in places.row_range() {
            stop.check()?;
            let rows_under = row..(row + size).min(grid.rows);
            let marks_in = |col| {
                rows_under
                    .clone()
                    .map(move |row| floor.edges.at(grid.index(Cell::new(row, col))))
            };
            let cols_under = places.col..(places.col_range().end + size - 1).min(grid.cols);
            columns.clear();
            columns.extend(cols_under.map(|col| gathered(marks_in(col), Direction::NORTH)));
            for (first, col) in places.col_range().enumerate() {
                let marks = gathered(columns[first..].iter().copied().take(size), Direction::WEST);
                self.edges
                    .set(grid, Cell::new(row, col), marks & !STRADDLES);
                if marks & STRADDLES != 0 {
                    self.set_open(Cell::new(row, col), false);
                }
            }
        }
        Ok(())
    }

    /// Gives each place the greatest of the values under it.
    ///
    /// It first takes the greatest along each row, and then the greatest of the last `size` rows.
    fn fill_with_greatest<T: Copy + PartialOrd>(
        &mut self,
        floor: &Self,
        size: usize,
        places: Window,
        values: Values<T, impl Fn(usize) -> T, impl Fn(&mut CellCosts, usize, T)>,
        stop: &impl Stop,
    ) -> Result<()> {
        let grid = floor.size();
        let cols_under = places.col..places.col + places.cols + size - 1;
        let mut recent_rows: VecDeque<Vec<T>> = VecDeque::new();
        let mut greatest = Vec::new();
        for row in places.row..places.row + places.rows + size - 1 {
            stop.check()?;
            let value = |cell: Cell| {
                if floor.is_open(cell) {
                    (values.read)(grid.index(cell))
                } else {
                    values.wall
                }
            };
            let mut along = if recent_rows.len() == size {
                recent_rows.pop_front().unwrap_or_default()
            } else {
                Vec::new()
            };
            along.clear();
            along.extend(cols_under.clone().map(|col| value(Cell::new(row, col))));
            keep_greatest_of_each(&mut along, size);
            recent_rows.push_back(along);
            if recent_rows.len() < size {
                continue;
            }

            greatest.clone_from(&recent_rows[0]);
            for other in recent_rows.iter().skip(1) {
                for (value, &rival) in greatest.iter_mut().zip(other) {
                    *value = greater(*value, rival);
                }
            }
            for (col, &value) in places.col_range().zip(&greatest) {
                let place = Cell::new(row + 1 - size, col);
                self.set_open(place, value != values.wall);
                (values.write)(self.terrain.cells_mut(), grid.index(place), value);
            }
        }
        Ok(())
    }
}

/// The marks of a line of cells together. `back` leads from each to the one before it.
fn gathered(mut line: impl Iterator<Item = u16>, back: Direction) -> u16 {
    let first = line.next().unwrap_or(0);
    let rest = line.fold(0, |all, marks| all | marks);
    let has_inner_wall = rest & Barrier::ThinWall.bit(back) != 0;
    first | rest | if has_inner_wall { STRADDLES } else { 0 }
}

/// How to read a floor cell as a value that orders it by cost, and to write such a value back.
#[derive(Clone, Copy)]
struct Values<T, Read, Write> {
    wall: T,
    read: Read,
    write: Write,
}

/// Replaces each value with the greatest of the `count` that start at it. The span doubles at each
/// step.
fn keep_greatest_of_each<T: Copy + PartialOrd>(values: &mut Vec<T>, count: usize) {
    let mut span = 1;
    while span < count {
        let reach = span.min(count - span);
        for index in 0..values.len() - reach {
            values[index] = greater(values[index], values[index + reach]);
        }
        values.truncate(values.len() - reach);
        span += reach;
    }
}

#[inline]
fn greater<T: PartialOrd>(one: T, other: T) -> T {
    if one < other { other } else { one }
}

/// Each class's rank by its cost, and the class of each rank. `WALL_RANK` gives class 0.
fn rank_by_cost(palette: &Palette) -> ([u8; 256], [u8; 256]) {
    let mut classes: Vec<u8> = (0..=palette.given.len() as u8).collect();
    classes.sort_by(|&one, &other| palette.cost_of(one).total_cmp(&palette.cost_of(other)));
    let (mut ranks, mut classes_by_rank) = ([0; 256], [0; 256]);
    for (rank, class) in classes.into_iter().enumerate() {
        ranks[usize::from(class)] = rank as u8;
        classes_by_rank[rank] = class;
    }
    (ranks, classes_by_rank)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::maze::testing::maze_with_terrain;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn a_place_costs_what_the_costliest_cell_under_it_does(maze in maze_with_terrain(), size in 2..6usize) {
            let inflated = maze.inflated(size, &crate::Cancel::default()).unwrap();
            for place in maze.size().all_cells() {
                let mut under = Window { rows: size, cols: size, ..Window::of(place) }.cells();
                let costliest = under.try_fold(0.0, |most: f64, cell| {
                    Some(most.max(maze.is_open(cell).then(|| maze.cost_at(cell))??))
                });
                prop_assert_eq!(inflated.cost_at(place), costliest);
            }
        }
    }
}
