//! Random terrain for property tests.

use proptest::prelude::*;

use super::{Maze, Tile};
use crate::solver::Cell;
use crate::solver::grid::{Size, Window};
use crate::solver::testing::cell_in;

fn tiles() -> impl Strategy<Value = Tile> {
    let costs = prop::sample::select(vec![0.01, 0.333, 1.0, 1.005, 2.0, 8.0, 10_000.0]);
    prop_oneof![
        Just(Tile::Wall),
        prop::option::weighted(0.8, costs).prop_map(|cost| Tile::Floor { cost })
    ]
}

/// Small rectangles of one tile each.
pub fn patches(size: Size, most: usize) -> impl Strategy<Value = Vec<(Window, Tile)>> {
    let window = (cell_in(size), 0..5usize, 0..5usize).prop_map(|(corner, up, left)| {
        let opposite = Cell::new(
            corner.row.saturating_sub(up),
            corner.col.saturating_sub(left),
        );
        Window::of(corner).including(opposite)
    });
    prop::collection::vec((window, tiles()), 0..=most)
}

pub fn edited(maze: &Maze, patches: &[(Window, Tile)]) -> Maze {
    let mut maze = maze.clone();
    for &(window, tile) in patches {
        maze.edit(window, tile).unwrap();
    }
    maze
}
