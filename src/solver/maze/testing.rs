//! Random terrain for property tests.

use proptest::prelude::*;

use super::data::{Edit, Maze, Tile};
use super::query::{Goals, Query};
use crate::solver::grid::{Route, Size, Window};
use crate::solver::testing::{cell_in, maze_with_ends, text_of};
use crate::solver::{Cell, WorkLimit};

fn tiles() -> impl Strategy<Value = Tile> {
    let costs = prop::sample::select(vec![0.01, 0.333, 1.0, 1.005, 2.0, 8.0, 10_000.0]);
    prop_oneof![
        Just(Tile::Wall),
        prop::option::weighted(0.8, costs).prop_map(|cost| Tile::Floor { cost })
    ]
}

/// Small rectangles of one tile each.
pub fn edits_in(size: Size, most: usize) -> impl Strategy<Value = Vec<Edit>> + use<> {
    let window = (cell_in(size), 0..5usize, 0..5usize).prop_map(|(corner, up, left)| {
        let opposite = Cell::new(
            corner.row.saturating_sub(up),
            corner.col.saturating_sub(left),
        );
        Window::of(corner).including(opposite)
    });
    let edit = (window, tiles()).prop_map(|(window, tile)| Edit { window, tile });
    prop::collection::vec(edit, 0..=most)
}

/// A third of these mazes are plain, a third have patches of a few costs, and a third are tables.
pub fn maze_with_terrain() -> impl Strategy<Value = Maze> {
    maze_with_ends().prop_flat_map(|(naive, _, _)| {
        let plain = Maze::parse(&text_of(&naive.0)).unwrap();
        let (for_patches, for_table) = (plain.clone(), plain.clone());
        // 250 costs fill a palette, so that an edit overflows it.
        let different_costs = prop::sample::select(vec![3, 250, 5000]);
        prop_oneof![
            Just(plain),
            edits_in(naive.size(), 80).prop_map(move |edits| edited(&for_patches, &edits)),
            different_costs.prop_map(move |count| table_of(&for_table, count)),
        ]
    })
}

fn table_of(plain: &Maze, different_costs: usize) -> Maze {
    let size = plain.size();
    let cost = |cell| {
        let level = size.index(cell) * 7919 % different_costs;
        plain
            .cost_at(cell)
            .map_or(0.0, |_| 1.5 + level as f64 / 7.0)
    };
    Maze::of_table(size, size.all_cells().map(cost).collect())
}

pub fn to_any_of(start: Cell, goals: &[Cell]) -> Query {
    Query {
        goals: Goals::AnyOf(goals.to_vec()),
        ..Query::between(start, start)
    }
}

pub fn edited(maze: &Maze, edits: &[Edit]) -> Maze {
    let mut maze = maze.clone();
    maze.edit(edits, &WorkLimit::default()).unwrap();
    maze
}

/// Checks the route's ends and each step, and returns its price.
pub(crate) fn price_of(
    route: &Route,
    start: Cell,
    goal: Cell,
    price: impl Fn(Cell, Cell) -> Option<u64>,
) -> u64 {
    let cells: Vec<_> = route.cells().collect();
    assert_eq!(
        (cells[0], cells[cells.len() - 1], cells.len()),
        (start, goal, route.steps() + 1)
    );
    cells
        .windows(2)
        .map(|step| price(step[0], step[1]).expect("a legal step"))
        .sum()
}
