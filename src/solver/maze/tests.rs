use std::collections::BTreeSet;

use proptest::prelude::*;

use super::field::FieldDirection;
use super::graph::Network;
use super::testing::{price_of, to_any_of};
use super::*;
use crate::solver::grid::{Route, Size};
use crate::solver::testing::*;
use crate::solver::{Cancel, Cell, Direction, ErrorKind, Work, WorkLimit};

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn routes_are_legal_and_as_cheap_as_dijkstras((naive, start, first_goal) in maze_with_ends(), picks: [usize; 12]) {
        let maze = Maze::parse(&text_of(&naive.0)).unwrap();
        let cancel = Cancel::default();
        let size = naive.size();
        let goals = picks.map(|pick| Cell::new(pick % size.rows, pick / size.rows % size.cols));
        for moves in Moves::ON_SQUARES {
            let costs = naive.costs_from(start, moves);
            let mut router = maze.router(moves);
            for goal in goals.into_iter().chain([first_goal]) {
                let route = router.route(start, goal, &cancel).unwrap();
                let price = route.map(|route| price_of(&route, start, goal, |from, to| naive.price(from, to, moves)));
                prop_assert_eq!(price, costs.get(&goal).copied(), "{:?} to {}", moves, goal);
                prop_assert_eq!(maze.reachable(start, goal, moves, &cancel), Ok(price.is_some()));
            }
            let closest = costs.keys().map(|cell| cell.squared_distance(goals[0])).min();
            let nearest = reach::nearest(Network { maze: &maze, moves, links: None }, start, goals[0], &WorkLimit::default()).unwrap();
            let expected = costs.keys().filter(|cell| Some(cell.squared_distance(goals[0])) == closest);
            prop_assert!(BTreeSet::from_iter(&nearest).into_iter().eq(expected));
        }
    }

    #[test]
    fn climbs_have_the_least_cost_and_then_the_fewest_steps(
        (size, start, goal) in sizes().prop_flat_map(|size| (Just(size), cell_in(size), cell_in(size))),
        levels in prop_oneof![prop::collection::vec(0..10, 1..6), prop::collection::vec(-1_000_000..=1_000_000, 2..26)],
        flatness in prop_oneof![Just(1), 2..100u32],
        seed: u64,
    ) {
        let mut weights: Vec<_> = ('a'..='z').take(levels.len()).map(|letter| (letter, 1)).collect();
        weights[0].1 = flatness;
        let values = random_rows(size, &weights, seed).concat().iter().map(|&letter| levels[letter as usize - 97]).collect();
        let heights = Heights { size, values };
        let price = |from: Cell, to: Cell| {
            let rise = heights.values[size.index(from)].abs_diff(heights.values[size.index(to)]);
            (from.squared_distance(to) == 1).then_some(u64::from(rise) << 20 | 1)
        };
        let costs = naive_costs(size, start, price);
        let expected = costs[&goal];
        let route = heights.climb(start, goal, &WorkLimit::default()).unwrap();
        let cost = route.cost() as u64;
        prop_assert_eq!((cost, price_of(&route, start, goal, price)), (expected >> 20, expected));

        // Of equal routes it gives the one that, traced back, turns only when it must.
        let mut back = Route::starting_at(goal);
        while back.end() != start {
            let at = back.end();
            let leads_here = |way: &Direction| {
                let before = at.step(*way);
                costs.get(&before).is_some_and(|cost| cost + price(before, at).unwrap() == costs[&at])
            };
            let mut ways = back.heading().into_iter().chain(Direction::ALL[..4].iter().copied());
            back.extend(ways.find(leads_here).unwrap(), 1);
        }
        prop_assert!(route.corners().eq(back.reversed().corners()));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn routes_are_still_cheapest_where_diagonal_scans_skip_skippable_cells(size in sizes(), walls in 0..40u32, seed: u64) {
        let mut naive = NaiveMaze(random_rows(size, &[('W', walls), ('.', 1000)], seed));
        let start = Cell::new(size.rows / 3, size.cols / 2);
        naive.0[start.row][start.col] = '.';
        for moves in Moves::ON_SQUARES {
            assert_cheapest_from(&naive, start, moves, 7);
        }
    }
}

/// One router goes to one in every `gap` reachable cells.
fn assert_cheapest_from(naive: &NaiveMaze, start: Cell, moves: Moves, gap: usize) {
    let maze = Maze::parse(&text_of(&naive.0)).unwrap();
    let mut router = maze.router(moves);
    for (goal, cost) in naive.costs_from(start, moves).into_iter().step_by(gap) {
        let route = router
            .route(start, goal, &Cancel::default())
            .unwrap()
            .unwrap();
        let price = price_of(&route, start, goal, |from, to| naive.price(from, to, moves));
        assert_eq!(price, cost, "{moves:?} to {goal}");
    }
}

#[test]
fn routes_are_still_cheapest_where_long_jumps_pause() {
    for (seed, (rows, cols)) in (0..6).zip([(4, 12_000), (12_000, 4)].into_iter().cycle()) {
        let naive = NaiveMaze(random_rows(
            Size { rows, cols },
            &[('W', 1), ('.', 12_000)],
            seed,
        ));
        let start = Cell::new(rows / 2, cols / 2);
        assert_cheapest_from(&naive, start, Moves::ON_SQUARES[seed as usize / 2], 997);
    }
}

#[test]
fn a_climb_may_cost_more_than_32_bits() {
    let size = Size {
        rows: 2,
        cols: 6000,
    };
    let values = (0..size.cells())
        .map(|index| {
            if index % 2 == 0 {
                -1_000_000
            } else {
                1_000_000
            }
        })
        .collect();
    let route = Heights { size, values }
        .climb(Cell::new(0, 0), size.bottom_right(), &WorkLimit::default())
        .unwrap();
    assert_eq!((route.cost(), route.steps()), (5999.0 * 2e6, 6000));
}

#[test]
fn routes_turn_no_more_than_they_must() {
    for (text, moves, corners) in [
        (".....\n.....\nW....", Moves::Cardinal, 3),
        ("....W\n.....\n.....", Moves::Cardinal, 3),
        (".......\n.......\n..W....", Moves::Octile, 3),
        (".......\n.......\n..W....", Moves::King, 3),
    ] {
        let maze = Maze::parse(text).unwrap();
        let route = maze
            .router(moves)
            .route(maze.start(), maze.goal(), &Cancel::default())
            .unwrap()
            .unwrap();
        assert_eq!(route.corners().count(), corners, "{moves:?} in {text:?}");
    }
}

#[test]
fn a_diagonal_scan_longer_than_its_limit_still_runs_straight() {
    let maze = Maze::parse(&(".".repeat(300) + "\n").repeat(200)).unwrap();
    for moves in Moves::ON_SQUARES {
        let route = maze
            .router(moves)
            .route(maze.start(), maze.goal(), &Cancel::default())
            .unwrap()
            .unwrap();
        assert_eq!(route.corners().count(), 3, "{moves:?}");
    }
}

#[test]
fn searches_stop_when_cancelled() {
    let maze = Maze::parse("..\n..").unwrap();
    let cancel = Cancel::default();
    cancel.cancel();
    let work = WorkLimit::unlimited(&cancel);
    let heights = Heights {
        size: maze.size(),
        values: vec![0; 4],
    };
    let errors = [
        maze.router(Moves::King)
            .route(maze.start(), maze.goal(), &cancel)
            .unwrap_err(),
        reach::nearest(
            Network {
                maze: &maze,
                moves: Moves::King,
                links: None,
            },
            maze.start(),
            maze.goal(),
            &work,
        )
        .unwrap_err(),
        heights.climb(maze.start(), maze.goal(), &work).unwrap_err(),
        maze.inflated(2, &work).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Cancelled; 4]);
}

#[test]
fn a_near_route_takes_the_same_work_on_a_maze_of_any_size() {
    let [small, large] = [100, 2000].map(|side| {
        let maze = Maze::from_fn(side, side, |_| true).unwrap();
        let goals = [Cell::new(20, 20), Cell::new(21, 21)];
        let work = WorkLimit::default();
        let mut router = maze.router(Moves::Octile);
        router
            .answer(&to_any_of(Cell::new(9, 9), &goals), &work)
            .unwrap();
        work.spent()
    });
    assert_eq!(small, large);
}

#[test]
fn sources_and_queries_count_even_if_they_search_nothing() {
    let maze = Maze::from_fn(100, 100, |_| true).unwrap();
    let limit = || WorkLimit::new(Work(4_000_000), &Cancel::default());
    let query = FieldQuery {
        sources: maze.size().all_cells().collect(),
        direction: FieldDirection::From,
        max_cost: Some(0.0),
        leaves_start: false,
    };
    let mut router = maze.router(Moves::King);
    let field = router.field(&query, &limit());
    assert!(field.is_err_and(|error| error.is_out_of_work()));

    let (mut router, work) = (maze.router(Moves::King), limit());
    let goals = [maze.start(), maze.goal()];
    let answered = (0..).take_while(|_| {
        router
            .answer(&to_any_of(maze.start(), &goals), &work)
            .is_ok()
    });
    assert!((1000..2000).contains(&answered.count()));
}

#[test]
fn a_climb_that_only_rises_or_only_falls_needs_no_search() {
    let mut ramp: Vec<Vec<i32>> = (0..300).map(|row| vec![row / 7; 300]).collect();
    // These bumps rule out both routes with one turn.
    ramp[0][150] = 99;
    ramp[299][150] = 99;
    let heights = Heights::from_rows(&ramp).unwrap();
    let (low, high) = (Cell::new(0, 299), Cell::new(299, 0));
    for (start, goal) in [(low, high), (high, low)] {
        let little = WorkLimit::new(Work::CELL * 300, &Cancel::default());
        let route = heights.climb(start, goal, &little).unwrap();
        assert_eq!(
            (route.cost(), route.steps(), route.end()),
            (42.0, 598, goal)
        );
    }
}

#[test]
fn a_climb_over_a_ridge_with_no_detour_needs_one_search() {
    let mut plain = vec![vec![0; 300]; 300];
    plain[150].fill(5);
    let heights = Heights::from_rows(&plain).unwrap();
    let too_little_for_two = WorkLimit::new(Work::CELL * 300 * 450, &Cancel::default());
    let route = heights
        .climb(Cell::new(0, 0), Cell::new(299, 299), &too_little_for_two)
        .unwrap();
    assert_eq!((route.cost(), route.steps()), (10.0, 598));
}
