use proptest::prelude::*;

use crate::solver::grid::Window;
use crate::solver::maze::data::View;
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
    let preparation = Preparation::thorough(stored, moves, usize::MAX, &work).unwrap();
    let mut router = Router::new(View::of(stored), moves, preparation);
    router.edit(edits, &work).unwrap();
    router
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn prepared_routes_are_cheapest_whatever_is_edited_after(
        (stored, start, goals, edits) in maze_with_terrain().prop_flat_map(|maze| {
            let size = maze.size();
            (Just(maze), cell_in(size), prop::collection::vec(cell_in(size), 4), edits_in(size, 3))
        }),
    ) {
        let work = WorkLimit::default();
        for moves in Moves::ON_SQUARES {
            let maze = edited(&stored, &edits);
            let mut router = prepared_and_edited(&stored, &edits, moves);
            for goals in [&goals[..1], &goals[1..2], &goals[1..]] {
                let cost = router.answer(&to_any_of(start, goals), &work).unwrap().route.map(|route| route.cost());
                let expected = naive_cost(&maze, start, goals, moves);
                let error = (cost.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs();
prop_assert!(error <= 1e-7 * expected.unwrap_or(0.0), "{:?}: {:?}, not {:?}", moves, cost, expected);
                let obstacle = router.obstacle(&to_any_of(start, goals), &work).unwrap();
                prop_assert_eq!(obstacle.is_none(), expected.is_some());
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
        moves in prop::sample::select(&Moves::ON_SQUARES[..]),
        size in 1..3usize,
    ) {
        let work = WorkLimit::default();
        let links: Vec<_> = ends.into_iter().map(|(from, to, length, is_one_way)| Link { from, to, length, is_one_way }).collect();
        let inflated = floor.inflated(size, &work).unwrap();
        let router = |preparation| {
            let mut router = Router::new(View::of_inflated(&floor, &inflated, size), moves, preparation);
            router.edit(&edits, &work).unwrap();
            router.add_links(&links, &work).unwrap();
            router
        };
        let mut prepared = router(Preparation::new(&inflated, moves, &work).unwrap());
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

/// A swamp, parted by a wall that has its only gap at the bottom. Its east is deeper, so it is not nearly plain.
fn detour() -> Maze {
    let open = Maze::from_fn(128, 128, |_| true).unwrap();
    let swamp = edit(open.start(), open.goal(), floor(3.0));
    let wall = edit(Cell::new(0, 64), Cell::new(126, 64), Tile::Wall);
    let deeps = edit(Cell::new(0, 110), open.goal(), floor(4.0));
    edited(&open, &[swamp, wall, deeps])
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
fn landmarks_shorten_a_search_unless_the_edits_leave_many_cells_open_or_cheaper() {
    let moves = Moves::Cardinal;
    assert!(!is_quick(&mut detour().router(moves)));

    let in_swamp = |tile| edit(Cell::new(9, 9), Cell::new(9, 9), tile);
    let in_wall = |tile| edit(Cell::new(126, 64), Cell::new(126, 64), tile);
    for (edits, stays_quick) in [
        (vec![in_swamp(Tile::Wall)], true),
        (vec![in_swamp(floor(3.0))], true),
        (vec![in_swamp(floor(4.0))], true),
        (vec![in_swamp(floor(1.0))], true),
        (vec![in_wall(floor(4.0))], true),
        (vec![in_swamp(floor(1.0)).spanning(30, 30)], false),
        (vec![in_swamp(Tile::Wall), in_swamp(floor(3.0))], true),
        (vec![in_wall(floor(4.0)), in_wall(Tile::Wall)], true),
    ] {
        let maze = detour();
        let mut router = prepared_and_edited(&maze, &edits, moves);
        assert_eq!(is_quick(&mut router), stays_quick, "{edits:?}");
    }
}

/// Every landmark lies at the edge, so none has the middle of a swamp on its way.
#[test]
fn a_goal_deep_in_a_swamp_does_not_send_the_search_over_the_whole_maze() {
    let open = Maze::from_fn(300, 300, |_| true).unwrap();
    let swamp = edit(Cell::new(240, 240), Cell::new(260, 260), floor(20.0));
    let maze = edited(&open, &[swamp]);
    let mut router = prepared_and_edited(&maze, &[], Moves::Octile);
    let (start, goal) = (Cell::new(100, 20), Cell::new(250, 250));
    let outcome = router.answer(&Query::between(start, goal), &limited_to(40_000));
    let cost = outcome.unwrap().route.unwrap().cost();
    let expected = naive_cost(&maze, start, &[goal], Moves::Octile).unwrap();
    assert!((cost - expected).abs() < 1e-4);
}

#[test]
fn a_long_batch_prepares_and_neither_a_short_one_nor_single_queries_do() {
    let (maze, cancel) = (detour(), Cancel::default());
    let mut router = maze.router(Moves::King);
    let queries = vec![Query::between(WEST, EAST); 40];
    for query in &queries {
        router.answer(query, &cancel).unwrap();
    }
    assert!(
        router
            .answers(&queries[..2], &cancel)
            .all(|outcome| outcome.is_ok())
    );
    assert!(!is_quick(&mut router));
    assert!(
        router
            .answers(&queries, &cancel)
            .all(|outcome| outcome.is_ok())
    );
    assert!(is_quick(&mut router));
}

#[test]
fn preparing_stops_at_the_work_limit() {
    let halfway = limited_to(4 * 128 * 128);
    let outcome = Preparation::new(&detour(), Moves::Octile, &halfway);
    assert!(outcome.is_err_and(|error| error.is_out_of_work()));
}

#[test]
fn a_diagonal_scan_sees_a_wall_that_was_added_after_preparing() {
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
    let [small, large] = [1000, 2000].map(|side| {
        let floor = Maze::from_fn(side, side, |_| true).unwrap();
        let inflated = floor.inflated(2, &WorkLimit::default()).unwrap();
        let view = View::of_inflated(&floor, &inflated, 2);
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
    let query = TableQuery::new(cells.clone(), cells);
    // Only the first search covers the maze, in vain for the island.
    let table = maze
        .router(Moves::Cardinal)
        .table(&query, &limited_to(2 * 300 * 300))
        .unwrap();
    assert_eq!((table[0][20], table[0][10]), (Some(40.0), None));
}

/// Rooms of 7 by 7 cells with a door in each wall, except that the last column of rooms is shut off.
fn rooms() -> Maze {
    let is_open = |Cell { row, col }| match (row % 8, col % 8) {
        _ if col == 151 => false,
        (7, door) => door == row / 8 % 7,
        (door, 7) => door == col / 8 % 7,
        _ => true,
    };
    Maze::from_fn(159, 159, is_open).unwrap()
}

#[test]
fn a_door_that_closes_on_the_hierarchys_route_leaves_it_to_the_landmarks() {
    let (maze, work) = (rooms(), WorkLimit::default());
    let preparation = Preparation::thorough(&maze, Moves::Octile, usize::MAX, &work).unwrap();
    assert!(preparation.lookup.is_some());
    let cramped =
        Preparation::thorough(&maze, Moves::Octile, Preparation::least_bytes(&maze), &work);
    let cramped = cramped.unwrap();
    assert!(cramped.lookup.is_none() && cramped.landmarks.is_some());
    assert!(cramped.byte_count(&maze) <= Preparation::least_bytes(&maze));

    let (start, goal) = (Cell::new(0, 0), Cell::new(158, 150));
    let mut router = Router::new(View::of(&maze), Moves::Octile, preparation.clone());
    let mut edits = Vec::new();
    for _ in 0..3 {
        let route = router
            .route(start, goal, &Cancel::default())
            .unwrap()
            .unwrap();
        let expected = naive_cost(&edited(&maze, &edits), start, &[goal], Moves::Octile);
        assert!((route.cost() - expected.unwrap()).abs() < 1e-4);

        let door = route.cells().filter(|cell| cell.row % 8 == 7).nth(5);
        edits.push(Edit::wall(door.unwrap()));
        router.edit(&edits, &work).unwrap();
    }
}

#[test]
fn a_door_that_closes_elsewhere_leaves_a_route_nearly_as_quick_as_it_was() {
    let maze = rooms();
    let query = Query::between(Cell::new(0, 0), Cell::new(158, 150));
    let [with_door, without] = [&[Edit::wall(Cell::new(151, 4))][..], &[]].map(|edits| {
        let (mut router, work) = (
            prepared_and_edited(&maze, edits, Moves::Octile),
            WorkLimit::default(),
        );
        assert!(router.answer(&query, &work).unwrap().route.is_some());
        work.spent()
    });
    assert!(with_door < without * 2, "{with_door:?} against {without:?}");
}

#[test]
fn a_prepared_maze_says_what_is_connected_without_a_search() {
    let unit = Unit::new(Moves::Cardinal);
    let prepared = rooms().prepare(unit, &Cancel::default()).unwrap();
    let to = |col| Query::between(Cell::new(0, 0), Cell::new(158, col));
    let little = || WorkLimit::new(Work(3000), &Cancel::default());
    let mut router = prepared.router();
    assert_eq!(router.obstacle(&to(150), &little()), Ok(None));
    assert_eq!(
        router.obstacle(&to(158), &little()),
        Ok(Some(Obstacle::NoRoute))
    );
    assert_eq!(router.answer(&to(158), &little()).unwrap().route, None);

    let link = Link::new(Cell::new(0, 150), Cell::new(0, 152));
    router.add_links(&[link], &Cancel::default()).unwrap();
    assert_eq!(router.obstacle(&to(158), &Cancel::default()), Ok(None));
}

#[test]
fn jump_point_search_uses_landmarks_only_where_they_win_the_trial() {
    let ignores_landmarks = |maze: &Maze| {
        let preparation =
            Preparation::thorough(maze, Moves::Cardinal, usize::MAX, &WorkLimit::default());
        preparation.unwrap().jumps_without_landmarks
    };
    let open = Maze::from_fn(150, 150, |_| true).unwrap();
    assert!(ignores_landmarks(&open));
    let size = open.size();
    let dense = NaiveMaze(random_rows(size, &[('W', 38), ('.', 62)], 1)).bits();
    assert!(!ignores_landmarks(
        &Maze::from_fn(150, 150, |cell| dense.get(cell)).unwrap()
    ));
}

#[test]
fn an_order_that_is_too_far_takes_little_work_to_refuse() {
    let query = Query::between(WEST, EAST).with_max_cost(30.0);
    let outcome = detour()
        .router(Moves::Octile)
        .answer(&query, &limited_to(500));
    assert_eq!(outcome.unwrap().obstacle, Some(Obstacle::TooFar));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_prepared_maze_that_is_changed_again_and_again_gives_the_cheapest_routes(
        (floor, rounds) in maze_with_terrain().prop_flat_map(|maze| {
            let cell = || cell_in(maze.size());
            let round = (edits_in(maze.size(), 4), prop::collection::vec((cell(), cell()), 4));
            (Just(maze.clone()), prop::collection::vec(round, 5))
        }),
        moves in prop::sample::select(&Moves::ON_SQUARES[..]),
        size in 1..3usize,
        has_links in any::<bool>(),
    ) {
        let (work, unit) = (WorkLimit::default(), Unit { moves, size });
        let mut world = PreparedMaze::only_inflated(floor.clone().into(), unit, &work).unwrap();
        world.preparation = Preparation::new(&floor.inflated(size, &work).unwrap(), moves, &work).unwrap();
        for (edits, trips) in rounds {
            world.edit(&edits, &work).unwrap();
            if has_links {
                world.add_links(&[Link::new(trips[0].0, trips[1].1)], &work).unwrap();
            }
            let fresh = PreparedMaze::only_inflated(world.maze().clone().into(), unit, &work).unwrap();
            for (start, goal) in trips {
                let cost = |maze: &PreparedMaze| maze.router().route(start, goal, &work).unwrap().map_or(-1.0, |route| route.cost());
                let (found, expected) = (cost(&world), cost(&fresh));
                prop_assert!((found - expected).abs() <= 1e-7 * expected.abs(), "{}, not {}", found, expected);
            }
        }
    }
}

#[test]
fn a_lasting_edit_that_opens_a_wall_keeps_the_landmarks() {
    let cancel = Cancel::default();
    let mut world = detour()
        .prepare(Unit::new(Moves::Cardinal), &cancel)
        .unwrap();
    world
        .edit(&[Edit::floor(Cell::new(120, 64))], &cancel)
        .unwrap();
    let outcome = world
        .router()
        .answer(&Query::between(WEST, EAST), &limited_to(5000));
    assert_eq!(outcome.unwrap().route.map(|route| route.steps()), Some(242));
}

#[test]
fn a_wall_that_is_dug_far_from_a_long_route_leaves_it_the_landmarks() {
    let mut maze = detour();
    let rock = Cell::new(30, 20);
    maze.edit(&[Edit::wall(rock)], &Cancel::default()).unwrap();
    let query = Query::between(Cell::new(0, 50), Cell::new(0, 78));
    let [dug, whole] = [&[Edit::floor_with_cost(rock, 3.0)][..], &[]].map(|edits| {
        let (mut router, work) = (
            prepared_and_edited(&maze, edits, Moves::Octile),
            WorkLimit::default(),
        );
        assert!(router.answer(&query, &work).unwrap().route.is_some());
        work.spent()
    });
    assert!(dug < whole * 2, "{dug:?} against {whole:?}");
}
