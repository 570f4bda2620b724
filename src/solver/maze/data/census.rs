//! Counting the floor of each cost, so that a maze's terrain depends on its cells and not on its history.
//!
//! `Maze::edit` only ever widens a terrain: its range of costs, its palette, and its form. That suits a
//! request's own edits. Edits that last go through a `Census`, which narrows it again.

use std::collections::HashMap;

use super::edit::{Edit, Tile};
use super::maze::Maze;
use super::palette::MAX_COSTS;
use super::terrain::{CellCosts, Terrain};
use crate::solver::grid::Window;

/// More different costs than this are not counted, since each change looks at all the counts.
const MOST_COUNTED: usize = 4096;

#[derive(Clone, Default)]
pub(crate) enum Census {
    /// It is taken when it is first needed. A maze without costs needs none.
    #[default]
    NotTaken,
    Taken(Counts),
    /// Until so many cells have been edited, there cannot be few enough for a palette.
    TooManyCosts {
        cells_to_wait: usize,
    },
}

/// Cells of floor, by the bits of their cost. None is 0.
#[derive(Clone, Default)]
pub(crate) struct Counts(HashMap<u64, usize>);

impl Census {
    /// Makes `edits`, which lie inside `maze` and add no cost. Returns whether that has renumbered or
    /// dropped the classes of cells that they do not cover.
    pub fn edit(&mut self, maze: &mut Maze, edits: &[Edit]) -> bool {
        for edit in edits {
            maze.kinds.record(maze.size(), edit);
            if let Tile::Edge(side, edge) = edit.tile {
                maze.edges.fill(maze.size(), edit.window, side, edge);
            }
        }
        maze.edges.compact();
        let mut of_cells = maze.priced(edits);
        of_cells.retain(|edit| !matches!(edit.tile, Tile::Edge(..)));
        self.edit_cells(maze, &of_cells)
    }

    fn edit_cells(&mut self, maze: &mut Maze, edits: &[Edit]) -> bool {
        let stays_plain = |edit: &Edit| edit.cost().is_none_or(|cost| cost == 1.0);
        if edits.is_empty() || maze.terrain.byte_count() == 0 && edits.iter().all(stays_plain) {
            maze.fill_all(edits);
            return false;
        }
        if matches!(self, Self::NotTaken) {
            *self = Self::of(maze);
        }
        match self {
            Self::Taken(counts) => edits.iter().for_each(|edit| counts.edit(maze, edit)),
            Self::TooManyCosts { cells_to_wait } => {
                maze.fill_all(edits);
                let area = edits.iter().map(|edit| edit.window.size().cells()).sum();
                *cells_to_wait = cells_to_wait.saturating_sub(area);
                if *cells_to_wait == 0 {
                    *self = Self::of(maze);
                }
            }
            Self::NotTaken => unreachable!("it has just been taken"),
        }
        self.narrow(maze)
    }

    /// The most that the terrain of `maze` takes once `edits` are made.
    pub fn terrain_bytes_after(&self, maze: &Maze, edits: &[Edit]) -> usize {
        let CellCosts::Classes { palette, .. } = maze.terrain.cells() else {
            return maze.terrain.byte_count();
        };
        let mut costs: Vec<u64> = match self {
            Self::Taken(counts) => counts.0.keys().copied().collect(),
            _ => palette.costs().map(f64::to_bits).collect(),
        };
        costs.extend(
            maze.priced(edits)
                .iter()
                .filter_map(Edit::cost)
                .map(f64::to_bits),
        );
        costs.retain(|&bits| bits != 1f64.to_bits());
        costs.sort_unstable();
        costs.dedup();
        let bytes_a_cell = match costs.len() {
            0 => 0,
            1..=MAX_COSTS => 1,
            _ => size_of::<f64>(),
        };
        maze.size().cells() * bytes_a_cell
    }

    fn of(maze: &Maze) -> Self {
        let mut counts = Counts::default();
        if maze.terrain.byte_count() == 0 {
            counts.add(1.0, maze.open.count().cast_signed());
            return Self::Taken(counts);
        }
        let whole = Window::whole(maze.size());
        for row in whole.row_range() {
            counts.add_window(
                maze,
                Window {
                    row,
                    rows: 1,
                    ..whole
                },
                1,
            );
            if counts.0.len() > MOST_COUNTED {
                return Self::too_many_costs();
            }
        }
        Self::Taken(counts)
    }

    fn too_many_costs() -> Self {
        Self::TooManyCosts {
            cells_to_wait: MOST_COUNTED - MAX_COSTS,
        }
    }

    /// Returns whether it has rewritten the whole terrain.
    fn narrow(&mut self, maze: &mut Maze) -> bool {
        let Self::Taken(counts) = self else {
            return false;
        };
        let in_use = counts.costs().filter(|&cost| cost != 1.0).count();
        let is_too_wide = match maze.terrain.cells() {
            // Unused classes would leave a request's own edits no room.
            CellCosts::Classes { palette, .. } => palette.given.len() > 2 * in_use + 16,
            CellCosts::PerCell(_) => in_use <= MAX_COSTS,
        };
        if in_use == 0 {
            (maze.terrain, *self) = (Terrain::default(), Self::NotTaken);
            return true;
        }
        if is_too_wide {
            maze.compact();
        }
        maze.terrain.set_range(counts.costs());
        if in_use > MOST_COUNTED {
            *self = Self::too_many_costs();
        }
        is_too_wide
    }
}

impl Counts {
    fn costs(&self) -> impl Iterator<Item = f64> {
        self.0.keys().copied().map(f64::from_bits)
    }

    fn has(&self, cost: f64) -> bool {
        self.0.contains_key(&cost.to_bits())
    }

    fn edit(&mut self, maze: &mut Maze, edit: &Edit) {
        self.add_window(maze, edit.window, -1);
        if let Some(cost) = edit.cost() {
            if let CellCosts::Classes { palette, .. } = maze.terrain.cells_mut() {
                palette.reuse_a_class(cost, |other| !self.has(other));
            }
            self.add(cost, edit.window.size().cells().cast_signed());
        }
        maze.fill(edit.window, edit.cost());
    }

    /// Adds `sign` for each cell of floor in `window`.
    fn add_window(&mut self, maze: &Maze, window: Window, sign: isize) {
        let size = maze.size();
        let floor = window.cells().filter(|&cell| maze.open.get(cell));
        let indices = floor.map(|cell| size.index(cell));
        match maze.terrain.cells() {
            CellCosts::Classes { palette, classes } => {
                let mut by_class = [0; 256];
                indices.for_each(|index| {
                    by_class[usize::from(classes.get(index).copied().unwrap_or(0))] += sign;
                });
                for (cost, cells) in palette.costs().zip(by_class) {
                    self.add(cost, cells);
                }
            }
            CellCosts::PerCell(costs) => {
                // Neighbours mostly cost the same, and a run needs only one look-up.
                let mut run = (0.0, 0);
                indices.for_each(|index| {
                    if costs[index] != run.0 {
                        self.add(run.0, run.1);
                        run = (costs[index], 0);
                    }
                    run.1 += sign;
                });
                self.add(run.0, run.1);
            }
        }
    }

    fn add(&mut self, cost: f64, cells: isize) {
        if cells == 0 {
            return;
        }
        let count = self.0.entry(cost.to_bits()).or_default();
        *count = count.strict_add_signed(cells);
        if *count == 0 {
            self.0.remove(&cost.to_bits());
        }
    }
}

impl Edit {
    /// What its cells will cost. `None` unless it makes floor.
    fn cost(&self) -> Option<f64> {
        match self.tile {
            Tile::Wall | Tile::Edge(..) => None,
            Tile::Floor { cost } => Some(cost.unwrap_or(1.0)),
            Tile::AddCost(_) | Tile::Kind(_) => {
                unreachable!("a lasting edit adds no cost, and has been priced")
            }
        }
    }
}

impl Maze {
    fn fill_all(&mut self, edits: &[Edit]) {
        for edit in edits {
            self.fill(edit.window, edit.cost());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::Cell;
    use crate::solver::maze::testing::{edited, edits_in, maze_with_terrain};
    use crate::solver::testing::seeded;

    fn costs(maze: &Maze) -> Vec<Option<f64>> {
        let cells = maze.size().all_cells();
        cells.map(|cell| maze.cost_at(cell)).collect()
    }

    /// All that a router picks its method by, and the memory.
    fn traits(maze: &Maze) -> (f64, f64, usize) {
        let terrain = &maze.terrain;
        (
            terrain.cheapest(),
            terrain.costliest(),
            terrain.byte_count(),
        )
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_same_cells_choose_the_same_method_whatever_their_history(
            (mut maze, changes) in maze_with_terrain().prop_flat_map(|maze| {
                (Just(maze.clone()), prop::collection::vec(edits_in(maze.size(), 4), 6))
            }),
            last_cost in prop::sample::select(&[1.0, 3.0][..]),
        ) {
            maze.compact();
            let all = Edit::floor_with_cost(Cell::new(0, 0), last_cost).spanning(maze.rows(), maze.cols());
            let mut census = Census::default();
            for mut edits in changes.into_iter().chain([vec![all]]) {
                edits.retain(|edit| !matches!(edit.tile, Tile::AddCost(_)));
                let expected = costs(&edited(&maze, &edits));
                let most_bytes = census.terrain_bytes_after(&maze, &edits);
                census.edit(&mut maze, &edits);
                prop_assert_eq!(&costs(&maze), &expected);

                let table = expected.iter().map(|cost| cost.unwrap_or(0.0)).collect();
                let mut fresh = Maze::of_table(maze.size(), table);
                fresh.compact();
                prop_assert_eq!(traits(&maze), traits(&fresh));
                prop_assert!(maze.terrain.byte_count() <= most_bytes);
            }
        }
    }

    #[test]
    fn one_cell_with_many_costs_in_turn_needs_one_class() {
        let mut maze = Maze::from_fn(9, 9, |_| true).unwrap();
        let mut census = Census::default();
        census.edit(&mut maze, &[Edit::floor_with_cost(Cell::new(0, 0), 0.5)]);
        for cost in 2..300 {
            let edit = Edit::floor_with_cost(Cell::new(4, 4), cost.into());
            assert!(!census.edit(&mut maze, &[edit]));
            assert_eq!(traits(&maze), (0.5, cost.into(), 81));
        }
    }

    #[test]
    fn a_table_of_too_many_costs_to_count_narrows_when_it_is_painted_over() {
        let cost = |cell: Cell| Some(2.0 + (cell.row * 90 + cell.col) as f64);
        let mut maze = Maze::from_cost_fn(90, 90, cost).unwrap();
        let mut census = Census::default();
        for row in 0..90 {
            census.edit(&mut maze, &[Edit::floor(Cell::new(row, 0)).spanning(1, 90)]);
        }
        assert_eq!(traits(&maze), (1.0, 1.0, 0));
    }
}
