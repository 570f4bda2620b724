use proptest::prelude::*;

use crate::solver::grid::Window;
use crate::solver::maze::testing::{edited, patches};
use crate::solver::maze::*;
use crate::solver::testing::*;
use crate::solver::{Cancel, Cell, ErrorKind};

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
    let costs = maze.terrain.palette.table(|cost| cost);
    let in_billionths = naive_costs(maze.size(), start, |from, to| {
        let length = walls.price(from, to, moves)? as f64 / NaiveMaze::STEP as f64;
        let class = maze.terrain.class_at(maze.size().index(to));
        Some((length * costs[usize::from(class)] * 1e9).round() as u64)
    });
    let least = goals
        .iter()
        .filter_map(|goal| in_billionths.get(goal))
        .min()?;
    maze.is_open(start).then_some(*least as f64 / 1e9)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn routes_by_landmarks_are_cheapest_whatever_is_edited_after(
        (naive, start, goals, terrain, edits) in maze_with_ends().prop_flat_map(|(naive, start, _)| {
            let size = naive.size();
            let terrain = prop_oneof![patches(size, 0), patches(size, 80)];
            (Just(naive), Just(start), prop::collection::vec(cell_in(size), 4), terrain, patches(size, 3))
        }),
    ) {
        let cancel = Cancel::default();
        let stored = edited(&Maze::parse(&text_of(&naive.0)).unwrap(), &terrain);
        for moves in Moves::ALL {
            let maze = edited(&stored.prepared_for(moves, &cancel).unwrap(), &edits);
            let mut router = maze.router(moves);
            for goals in [&goals[..1], &goals[1..2], &goals[1..]] {
                let cost = router.cheapest(start, goals, &cancel).unwrap().map(|found| found.cost);
                let expected = naive_cost(&maze, start, goals, moves);
                let error = (cost.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs();
                prop_assert!(error <= 1e-7 * expected.unwrap_or(0.0), "{:?}: {:?}, not {:?}", moves, cost, expected);
            }
        }
    }
}

const WEST: Cell = Cell::new(0, 63);
const EAST: Cell = Cell::new(0, 65);

/// A swamp, parted by a wall that has its only gap at the bottom.
fn detour() -> Maze {
    let mut maze = Maze::from_fn(128, 128, |_| true).unwrap();
    let all = Window::of(Cell::new(0, 0)).including(maze.size().bottom_right());
    maze.edit(all, Tile::Floor { cost: Some(3.0) }).unwrap();
    let wall = Window::of(Cell::new(0, 64)).including(Cell::new(126, 64));
    maze.edit(wall, Tile::Wall).unwrap();
    maze
}

fn is_quick(router: &mut Router) -> bool {
    router
        .route(WEST, EAST, &Cancel::default().limited_to(5000))
        .is_ok()
}

#[test]
fn landmarks_shorten_a_search_until_an_edit_opens_or_cheapens_a_cell() {
    let moves = Moves::Cardinal;
    assert!(!is_quick(&mut detour().router(moves)));
    let prepared = detour().prepared_for(moves, &Cancel::default()).unwrap();
    assert_eq!(
        prepared.byte_count() - detour().byte_count(),
        32 * 128 * 128
    );

    let floor = |cost| Tile::Floor { cost };
    for (cell, tile, stays_quick) in [
        (Cell::new(9, 9), Tile::Wall, true),
        (Cell::new(9, 9), floor(Some(3.0)), true),
        (Cell::new(9, 9), floor(Some(4.0)), true),
        (Cell::new(9, 9), floor(None), false),
        (Cell::new(126, 64), floor(Some(4.0)), false),
    ] {
        let maze = edited(&prepared, &[(Window::of(cell), tile)]);
        assert_eq!(
            is_quick(&mut maze.router(moves)),
            stays_quick,
            "{tile:?} at {cell}"
        );
    }
}

#[test]
fn landmarks_wait_until_routes_have_shown_the_need() {
    let maze = detour();
    let mut router = maze.router(Moves::King);
    router.route(WEST, EAST, &Cancel::default()).unwrap();
    router
        .route(WEST, EAST, &Cancel::default().limited_to(usize::MAX))
        .unwrap();
    assert!(!is_quick(&mut router));
    for _ in 0..40 {
        router.route(WEST, EAST, &Cancel::default()).unwrap();
    }
    assert!(is_quick(&mut router));
    assert_eq!(maze.moves_worth_preparing(), Some(Moves::King));

    let once = detour();
    once.router(Moves::King)
        .route(WEST, EAST, &Cancel::default())
        .unwrap();
    assert_eq!(once.moves_worth_preparing(), None);
}

#[test]
fn placing_landmarks_stops_when_cancelled() {
    let halfway = Cancel::default().limited_to(4 * 128 * 128);
    let error = detour().prepared_for(Moves::Octile, &halfway).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn a_glide_sees_a_wall_that_was_added_after_preparing() {
    let cancel = Cancel::default();
    let open = Maze::from_fn(20, 20, |_| true).unwrap();
    let prepared = open.prepared_for(Moves::King, &cancel).unwrap();
    let maze = edited(&prepared, &[(Window::of(Cell::new(9, 9)), Tile::Wall)]);
    let route = maze
        .router(Moves::King)
        .route(maze.start(), maze.goal(), &cancel);
    assert_eq!(route.unwrap().map(|route| route.steps()), Some(20));
}
