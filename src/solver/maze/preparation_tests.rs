use proptest::prelude::*;

use crate::solver::grid::Window;
use crate::solver::maze::testing::{edited, edits_in, maze_with_terrain, to_any_of};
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

fn prepared_and_edited<'a>(stored: &'a Maze, edits: &[Edit], moves: Moves) -> Router<'a> {
    let work = WorkLimit::default();
    let preparation = Preparation::new(stored, moves, &work).unwrap();
    let mut router = Router::new(View::of(stored), moves, preparation);
    router.edit(edits, &work).unwrap();
    router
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
            let mut router = prepared_and_edited(&stored, &edits, moves);
            for goals in [&goals[..1], &goals[1..2], &goals[1..]] {
                let cost = router.answer(&to_any_of(start, goals), &work).unwrap().route.map(|route| route.cost());
                let expected = naive_cost(&maze, start, goals, moves);
                let error = (cost.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs();
                prop_assert!(error <= 1e-7 * expected.unwrap_or(0.0), "{:?}: {:?}, not {:?}", moves, cost, expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The API's tests hold unprepared routers equal to a naive search.
    #[test]
    fn a_preparation_changes_no_cost_whatever_the_unit_its_links_and_its_orders(
        (floor, edits, ends, orders) in maze_with_terrain().prop_flat_map(|maze| {
            let cell = || cell_in(maze.size());
            let link = (cell(), cell(), prop::sample::select(vec![1.0, 2.5, 10_000.0]), any::<bool>());
            let links = prop::sample::select(vec![0, 3, 60]).prop_flat_map({
                let link = link.boxed();
                move |count| prop::collection::vec(link.clone(), count)
            });
            let order = (cell(), cell(), prop::option::of(0..4usize), any::<bool>());
            (Just(maze.clone()), edits_in(maze.size(), 2), links, prop::collection::vec(order, 6))
        }),
        moves in prop::sample::select(&Moves::ALL[..]),
        size in 1..3usize,
    ) {
        let work = WorkLimit::default();
        let links: Vec<_> = ends.into_iter().map(|(from, to, length, is_one_way)| Link { from, to, length, is_one_way }).collect();
        let grown = floor.grown(size, &work).unwrap();
        let router = |preparation| {
            let mut router = Router::new(View::of_grown(&floor, &grown, size), moves, preparation);
            router.edit(&edits, &work).unwrap();
            router.add_links(&links, &work).unwrap();
            router
        };
        let mut prepared = router(Preparation::new(&grown, moves, &work).unwrap());
        for (start, goal, within, leaves_start) in orders {
            let query = Query { within, leaves_start, ..Query::between(start, goal) };
            let cost = |router: &mut Router| router.answer(&query, &work).unwrap().route.map_or(-1.0, |route| route.cost());
            let (found, expected) = (cost(&mut prepared), cost(&mut router(Preparation::default())));
            prop_assert!((found - expected).abs() <= 1e-7 * expected.abs(), "{}, not {}", found, expected);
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
    router
        .answer(&Query::between(WEST, EAST), &limited_to(5000))
        .is_ok()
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
        let maze = detour();
        let mut router = prepared_and_edited(&maze, &edits, moves);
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
    let mut router = prepared_and_edited(&open, &edits, Moves::King);
    let route = router.route(open.start(), open.goal(), &Cancel::default());
    assert_eq!(route.unwrap().map(|route| route.steps()), Some(20));
}

#[test]
fn a_unit_that_leaves_its_own_wall_keeps_the_landmarks() {
    let maze = detour();
    let mut router = prepared_and_edited(&maze, &[edit(WEST, WEST, Tile::Wall)], Moves::Cardinal);
    let query = Query {
        leaves_start: true,
        ..Query::between(WEST, EAST)
    };
    let route = router.answer(&query, &limited_to(5000)).unwrap().route;
    assert_eq!(route.map(|route| route.cost()), Some(3.0 * 256.0));
}

#[test]
fn a_large_units_near_order_takes_the_same_work_on_a_maze_of_any_size() {
    let [small, large] = [100, 1000].map(|side| {
        let floor = Maze::from_fn(side, side, |_| true).unwrap();
        let grown = floor.grown(2, &WorkLimit::default()).unwrap();
        let mut view = View::of_grown(&floor, &grown, 2);
        view.lend([Some(floor.clone()), Some(grown.clone())]);
        let mut router = Router::new(view, Moves::Octile, Preparation::default());

        let (start, work) = (Cell::new(9, 9), WorkLimit::default());
        router
            .edit(&[edit(start, start, Tile::Wall)], &work)
            .unwrap();
        let query = Query {
            within: Some(3),
            leaves_start: true,
            ..Query::between(start, Cell::new(30, 40))
        };
        assert!(router.answer(&query, &work).unwrap().route.is_some());
        work.spent()
    });
    assert_eq!(small, large);
}

#[test]
fn a_table_of_cells_close_together_searches_only_near_them() {
    let island = Cell::new(110, 110);
    let maze = Maze::from_fn(300, 300, |cell| cell.squared_distance(island) != 1).unwrap();
    let cells: Vec<_> = (100..=120).map(|at| Cell::new(at, at)).collect();
    let query = TableQuery {
        sources: cells.clone(),
        targets: cells,
        max_cost: None,
    };
    // Only the first search covers the maze, in vain for the island.
    let table = maze
        .router(Moves::Cardinal)
        .table(&query, &limited_to(2 * 300 * 300))
        .unwrap();
    assert_eq!((table[0][20], table[0][10]), (Some(40.0), None));
}
