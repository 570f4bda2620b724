//! All of a field's arrows as text, found a row at a time. `Field::arrow` is the reference implementation.
//!
//! A cell points at a neighbour if the step between them accounts for the difference in their
//! totals. Only one of the two sets that step's weight, so each cell can work out its side of the
//! equation alone, and once. Here the source is on the left:
//!
//! ```text
//! weight     1   3   2
//! total      0   3   5
//! offers     0   3   5
//! needs      -   0   3     each needs what its western neighbour offers
//! ```

use super::field::Field;
use crate::solver::grid::{LINK, STAY, Window};
use crate::solver::{Cell, Direction};

const UNREACHED: char = '#';
/// A window is done in bands of columns, so that a very wide one needs no more scratch space.
const WIDEST_BAND: usize = 4096;

const STRAIGHT: usize = 0;
const DIAGONAL: usize = 1;

/// A cell's sides of the equation, each for a `STRAIGHT` step and for a `DIAGONAL` one.
#[derive(Clone, Copy)]
struct Terms {
    offers: [u64; 2],
    needs: [u64; 2],
}

/// The terms of a wall, or of any other cell that the search did not see.
const UNSEEN: Terms = Terms {
    offers: [u64::MAX; 2],
    needs: [u64::MAX; 2],
};

impl Field<'_> {
    /// The rows of the field's window, with a number pad's digit for each arrow.
    pub(crate) fn flow(&self, window: Window) -> Vec<String> {
        self.flow_in_bands(window, WIDEST_BAND)
    }

    fn flow_in_bands(&self, window: Window, widest: usize) -> Vec<String> {
        let mut rows = vec![String::new(); window.rows];
        for col in window.col_range().step_by(widest) {
            let cols = widest.min(window.col_range().end - col);
            let band = Window {
                col,
                cols,
                ..window
            };
            match self.graph.steps.squares() {
                Some(_) => self.append_band(band, &mut rows),
                None => self.append_cell_by_cell(band, &mut rows),
            }
        }
        // With no arrow, these were taken for sources.
        for (cell, _) in self.links_taken() {
            let col = cell.col - window.col;
            rows[cell.row - window.row].replace_range(col..=col, LINK.encode_utf8(&mut [0]));
        }
        rows
    }

    fn append_cell_by_cell(&self, band: Window, rows: &mut [String]) {
        for cell in band.cells() {
            rows[cell.row - band.row].push(match self.cost(cell) {
                Some(_) => self.arrow(cell).map_or(STAY, Direction::keypad_digit),
                None => UNREACHED,
            });
        }
    }

    fn append_band(&self, band: Window, rows: &mut [String]) {
        let mut above = self.strip(band.row.wrapping_sub(1), band);
        let mut level = self.strip(band.row, band);
        for (row, text) in band.row_range().zip(rows) {
            let below = self.strip(row + 1, band);
            let symbols = self.symbols([&above, &level, &below]);
            text.push_str(&String::from_utf8_lossy(&symbols));
            (above, level) = (level, below);
        }
    }

    /// One row of a band, and a cell more at each end.
    fn strip(&self, row: usize, band: Window) -> Vec<Terms> {
        let before = band.col.wrapping_sub(1);
        let terms = |offset| self.terms(Cell::new(row, before.wrapping_add(offset)));
        (0..band.cols + 2).map(terms).collect()
    }

    #[inline]
    fn terms(&self, cell: Cell) -> Terms {
        if !self.size.contains(cell) {
            return UNSEEN;
        }
        let index = self.size.index(cell);
        let Some(total) = self.dijkstra.cost(index) else {
            return UNSEEN;
        };
        let entry_weights = self.graph.entry_weights(index);
        let (offers, needs) = if self.graph.is_reversed {
            (entry_weights.map(|weight| total + weight), [total; 2])
        } else {
            // A source's needs wrap round to more than any cell offers.
            (
                [total; 2],
                entry_weights.map(|weight| total.wrapping_sub(weight)),
            )
        };
        // A cell out of range gets no arrow, but is still no wall to a diagonal that passes it.
        if total > self.max_weight {
            return Terms { offers, ..UNSEEN };
        }
        Terms { offers, needs }
    }

    /// The symbols of the middle strip, but for its ends.
    fn symbols(&self, strips: [&[Terms]; 3]) -> Vec<u8> {
        let [above, level, below] = strips.map(|strip| strip.array_windows::<3>());
        above
            .zip(level)
            .zip(below)
            .map(|((above, level), below)| self.symbol_amid([above, level, below]) as u8)
            .collect()
    }

    /// The symbol of the cell in the middle of a block of three by three.
    #[inline(always)]
    fn symbol_amid(&self, block: [&[Terms; 3]; 3]) -> char {
        let needs = block[1][1].needs;
        if needs == UNSEEN.needs {
            return UNREACHED;
        }
        let offers = |direction: Direction| {
            let (down, right) = direction.offset();
            block[(1 + down) as usize][(1 + right) as usize].offers
        };
        // Two short loops are unrolled, where one over all eight sides is not.
        for side in 0..4 {
            let straight = Direction::ALL[side];
            if offers(straight)[STRAIGHT] == needs[STRAIGHT] {
                return straight.keypad_digit();
            }
        }
        let is_open = |direction| offers(direction)[STRAIGHT] != UNSEEN.offers[STRAIGHT];
        for side in 4..8 {
            let diagonal = Direction::ALL[side];
            let adds_up = offers(diagonal)[DIAGONAL] == needs[DIAGONAL];
            if adds_up && self.graph.moves.allows(is_open, diagonal) {
                return diagonal.keypad_digit();
            }
        }
        STAY
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::maze::testing::maze_with_terrain;
    use crate::solver::maze::{FieldDirection, FieldQuery, Maze, Moves};
    use crate::solver::testing::{cell_in, seeded};

    fn cell_by_cell(field: &Field, window: Window) -> Vec<String> {
        let mut rows = vec![String::new(); window.rows];
        field.append_cell_by_cell(window, &mut rows);
        rows
    }

    fn mazes_with_sources() -> impl Strategy<Value = (Maze, Vec<Cell>)> {
        maze_with_terrain().prop_flat_map(|maze| {
            let sources = prop::collection::vec(cell_in(maze.size()), 1..4);
            (Just(maze), sources)
        })
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn rows_have_the_arrows_that_each_cell_finds_alone(
            (maze, sources) in mazes_with_sources(),
            max_cost in prop::option::of(0.0..30.0),
            widest_band in 1..140usize,
        ) {
            let work = crate::Cancel::default();
            for moves in Moves::ON_SQUARES {
                for direction in [FieldDirection::From, FieldDirection::To] {
                    let question = FieldQuery { sources: sources.clone(), direction, max_cost, leaves_start: false };
                    let mut router = maze.router(moves);
                    let field = router.field(&question, &work).unwrap();
                    if let Some(window) = field.window {
                        let rows = field.flow_in_bands(window, widest_band);
                        prop_assert_eq!(rows, cell_by_cell(&field, window));
                    }
                }
            }
        }
    }
}
