use proptest::prelude::*;

use crate::solver::grid::Window;
use crate::solver::maze::testing::{edited, edits_in, maze_with_terrain};
use crate::solver::maze::*;
use crate::solver::testing::*;
use crate::solver::{Cancel, Cell, Work, WorkLimit};

fn naive_cost(maze: &Maze, start: Cell, goals: &[Cell], moves: Moves) -> Option<f64> {
    let symbol = |row, col| {
        if maze.is_open(Cell::new(row, col)) {
            '.'
        } else {
            'W'
        }
    };
    let rows = (0..maze.rows()).map(|row| (0..maze.cols()).map(|col| symbol(row, col)).collect());
    let walls = NaiveMaze(rows.collect());
    let in_billionths = naive_costs(maze.size(), start, |from, to| {
        let length = walls.price(from, to, moves)? as f64 / NaiveMaze::STEP as f64;
        Some((length * maze.cost_at(to)? * 1e9).round() as u64)
    });
    let least = goals
        .iter()
        .filter_map(|goal| in_billionths.get(goal))
        .min()?;
    maze.is_open(start).then_some(*least as f64 / 1e9)
}

/// What is left of a preparation of `stored` after `edits`.
fn surviving(stored: &Maze, edits: &[Edit], moves: Moves) -> Preparation {
    let work = WorkLimit::default();
    let difference = edited(stored, edits).difference_from(stored, edits, &work);
    let preparation = Preparation::new(stored, moves, &work).unwrap();
    preparation.surviving(difference.unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn routes_by_landmarks_are_cheapest_whatever_is_edited_after(
        (stored, start, goals, edits) in maze_with_terrain().prop_flat_map(|maze| {
            let size = maze.size();
            (Just(maze), cell_in(size), prop::collection::vec(cell_in(size), 4), edits_in(size, 3))
        }),
    ) {
        let work = WorkLimit::default();
        for moves in Moves::ALL {
            let maze = edited(&stored, &edits);
            let mut router = Router::new(&maze, moves, surviving(&stored, &edits, moves));
            for goals in [&goals[..1], &goals[1..2], &goals[1..]] {
                let cost = router.cheapest(start, goals, &work).unwrap().map(|route| route.cost());
                let expected = naive_cost(&maze, start, goals, moves);
                let error = (cost.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs();
                prop_assert!(error <= 1e-7 * expected.unwrap_or(0.0), "{:?}: {:?}, not {:?}", moves, cost, expected);
            }
        }
    }
}

const WEST: Cell = Cell::new(0, 63);
const EAST: Cell = Cell::new(0, 65);

fn edit(first: Cell, last: Cell, tile: Tile) -> Edit {
    let window = Window::of(first).including(last);
    Edit { window, tile }
}

fn floor(cost: f64) -> Tile {
    Tile::Floor { cost: Some(cost) }
}

/// A swamp, parted by a wall that has its only gap at the bottom.
fn detour() -> Maze {
    let open = Maze::from_fn(128, 128, |_| true).unwrap();
    let swamp = edit(open.start(), open.goal(), floor(3.0));
    let wall = edit(Cell::new(0, 64), Cell::new(126, 64), Tile::Wall);
    edited(&open, &[swamp, wall])
}

fn limited_to(cells: usize) -> WorkLimit {
    WorkLimit::new(Work::CELL * cells, &Cancel::default())
}

fn is_quick(router: &mut Router) -> bool {
    router.cheapest(WEST, &[EAST], &limited_to(5000)).is_ok()
}

#[test]
fn landmarks_shorten_a_search_unless_the_edits_leave_a_cell_open_or_cheaper() {
    let moves = Moves::Cardinal;
    assert!(!is_quick(&mut detour().router(moves)));

    let in_swamp = |tile| edit(Cell::new(9, 9), Cell::new(9, 9), tile);
    let in_wall = |tile| edit(Cell::new(126, 64), Cell::new(126, 64), tile);
    for (edits, stays_quick) in [
        (vec![in_swamp(Tile::Wall)], true),
        (vec![in_swamp(floor(3.0))], true),
        (vec![in_swamp(floor(4.0))], true),
        (vec![in_swamp(floor(1.0))], false),
        (vec![in_wall(floor(4.0))], false),
        (vec![in_swamp(Tile::Wall), in_swamp(floor(3.0))], true),
        (vec![in_wall(floor(4.0)), in_wall(Tile::Wall)], true),
    ] {
        let maze = edited(&detour(), &edits);
        let mut router = Router::new(&maze, moves, surviving(&detour(), &edits, moves));
        assert_eq!(is_quick(&mut router), stays_quick, "{edits:?}");
    }
}

#[test]
fn a_router_prepares_only_once_its_routes_have_shown_the_need() {
    let maze = detour();
    let mut router = maze.router(Moves::King);
    for _ in 0..2 {
        router.route(WEST, EAST, &Cancel::default()).unwrap();
    }
    assert!(!is_quick(&mut router));
    for _ in 0..40 {
        router.route(WEST, EAST, &Cancel::default()).unwrap();
    }
    assert!(is_quick(&mut router));
}

#[test]
fn preparing_stops_at_the_work_limit() {
    let halfway = limited_to(4 * 128 * 128);
    let outcome = Preparation::new(&detour(), Moves::Octile, &halfway);
    assert!(outcome.is_err_and(|error| error.is_out_of_work()));
}

#[test]
fn a_glide_sees_a_wall_that_was_added_after_preparing() {
    let open = Maze::from_fn(20, 20, |_| true).unwrap();
    let edits = [edit(Cell::new(9, 9), Cell::new(9, 9), Tile::Wall)];
    let maze = edited(&open, &edits);
    let mut router = Router::new(&maze, Moves::King, surviving(&open, &edits, Moves::King));
    let route = router.route(maze.start(), maze.goal(), &Cancel::default());
    assert_eq!(route.unwrap().map(|route| route.steps()), Some(20));
}
