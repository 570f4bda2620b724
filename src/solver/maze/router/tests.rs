//! Each method for a maze that is nearly plain, held equal to a plain Dijkstra's search.

use std::collections::HashMap;

use proptest::prelude::*;

use super::Router;
use crate::solver::grid::Size;
use crate::solver::maze::hierarchy::Lookup;
use crate::solver::maze::preparation::Preparation;
use crate::solver::maze::testing::to_any_of;
use crate::solver::maze::*;
use crate::solver::testing::*;
use crate::solver::{Cancel, Cell, Work, WorkLimit};

#[derive(Clone, Debug)]
struct World {
    stored: Maze,
    /// Those from before it is prepared, those that last, and a request's own.
    changes: [(Vec<Edit>, Vec<Link>); 3],
    orders: Vec<Query>,
}

fn small_edit(size: Size, ground: f64) -> impl Strategy<Value = Edit> {
    let side = prop::sample::select(&Side::ALL[..]);
    let edge = prop::sample::select(&[Edge::Wall, Edge::OneWay, Edge::Open][..]);
    let cost = prop::sample::select(&[0.01, 0.5, 1.25, 40.0][..]);
    (cell_in(size), 0..6, cost, side, edge).prop_map(move |(cell, kind, cost, side, edge)| {
        match kind {
            0 => Edit::wall(cell),
            1 | 2 => Edit::floor_with_cost(cell, ground),
            3 | 4 => Edit::floor_with_cost(cell, cost),
            _ => Edit::edge(cell, side, edge),
        }
    })
}

fn changes(size: Size, ground: f64) -> impl Strategy<Value = (Vec<Edit>, Vec<Link>)> {
    let link = (cell_in(size), cell_in(size), 1..20_u8, any::<bool>()).prop_map(
        |(from, to, length, is_one_way)| Link {
            from,
            to,
            length: length.into(),
            is_one_way,
        },
    );
    let some = (
        prop::collection::vec(small_edit(size, ground), 0..5),
        prop::option::weighted(0.3, link),
    );
    prop::option::weighted(0.7, some).prop_map(|some| {
        let (edits, link) = some.unwrap_or_default();
        (edits, Vec::from_iter(link))
    })
}

fn order(size: Size) -> impl Strategy<Value = Query> {
    let goals = prop::collection::vec(cell_in(size), 1..3);
    (
        cell_in(size),
        goals,
        prop::option::of(0..5usize),
        any::<bool>(),
    )
        .prop_map(|(start, goals, within, leaves_start)| Query {
            within,
            leaves_start,
            ..to_any_of(start, &goals)
        })
}

fn worlds() -> impl Strategy<Value = World> {
    let size = (12..40usize, prop_oneof![12..40usize, 62..67usize])
        .prop_map(|(rows, cols)| Size { rows, cols });
    let walls = prop::sample::select(&[2, 10, 25, 38][..]);
    let ground = prop::sample::select(&[1.0, 1.0, 2.5][..]);
    (size, walls, ground, any::<u64>()).prop_flat_map(|(size, walls, ground, seed)| {
        let open = NaiveMaze(random_rows(size, &[('W', walls), ('.', 100 - walls)], seed)).bits();
        let stored = Maze::from_cost_fn(size.rows, size.cols, |cell| {
            open.get(cell).then_some(ground)
        })
        .unwrap();
        let changes = [(); 3].map(|()| changes(size, ground));
        (changes, prop::collection::vec(order(size), 8)).prop_map(move |(changes, orders)| World {
            stored: stored.clone(),
            changes,
            orders,
        })
    })
}

impl World {
    fn prepared(&self, unit: Unit, prepare: impl Fn(&Maze) -> Preparation) -> PreparedMaze {
        let (mut maze, cancel) = (self.stored.clone(), Cancel::default());
        let [(first_edits, first_links), (edits, links), _] = &self.changes;
        maze.edit(first_edits, &cancel).unwrap();
        maze.add_links(first_links, &cancel).unwrap();
        let mut prepared = PreparedMaze::only_inflated(maze.into(), unit, &cancel).unwrap();
        prepared.preparation = prepare(prepared.inflated.as_ref().unwrap_or(&prepared.floor));
        prepared.edit(edits, &cancel).unwrap();
        prepared.add_links(links, &cancel).unwrap();
        prepared
    }

    fn router<'a>(&self, prepared: &'a PreparedMaze) -> Router<'a> {
        let (mut router, (edits, links)) = (prepared.router(), &self.changes[2]);
        router.edit(edits, &Cancel::default()).unwrap();
        router.add_links(links, &Cancel::default()).unwrap();
        router
    }
}

/// In the maze as the router's latest query has left it.
fn plain_costs(router: &Router, start: Cell) -> HashMap<Cell, f64> {
    let network = router.world.network();
    let successors = |&cell: &Cell| {
        let length = |way: crate::solver::Direction| {
            if way.is_diagonal() {
                network.moves.diagonal_length()
            } else {
                1.0
            }
        };
        let steps = network
            .steps()
            .out_of(cell)
            .map(|way| (cell.step(way), length(way)));
        let links = network.links.iter().flat_map(|links| links.forward.all());
        let links = links
            .filter(|link| link.from == cell)
            .map(|link| (link.to, link.length));
        let priced = |(to, length): (Cell, f64)| {
            Some((to, (network.maze.cost_at(to)? * length * 1e12) as u64))
        };
        steps.chain(links).filter_map(priced).collect::<Vec<_>>()
    };
    if !network.maze.is_open(start) {
        return HashMap::new();
    }
    let reached = pathfinding::prelude::dijkstra_all(&start, successors);
    let costs = reached
        .into_iter()
        .map(|(cell, (_, cost))| (cell, cost as f64 / 1e12));
    costs.chain([(start, 0.0)]).collect()
}

fn least_cost(
    router: &Router,
    costs: &HashMap<Cell, f64>,
    goals: &[Cell],
    within: Option<usize>,
) -> Option<f64> {
    let range = router.range_of(within, false);
    let reaches = |cell: Cell| {
        goals
            .iter()
            .any(|&goal| range.map_or(goal == cell, |range| range.covers(goal, cell)))
    };
    let arrivals = costs.iter().filter(|&(&cell, _)| reaches(cell));
    arrivals.map(|(_, &cost)| cost).reduce(f64::min)
}

fn assert_close(found: Option<f64>, expected: Option<f64>) {
    let error = (found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs();
    assert!(
        error <= 1e-7 * expected.unwrap_or(0.0),
        "{found:?}, not {expected:?}"
    );
}

fn assert_cheapest(router: &mut Router, query: &Query) {
    let route = router.answer(query, &Cancel::default()).unwrap().route;
    let costs = plain_costs(router, query.start);
    let expected = least_cost(router, &costs, query.goals.cells(), query.within);
    assert_close(route.as_ref().map(|route| route.cost()), expected);
    if let Some(route) = route {
        let network = router.world.network();
        assert!(
            route
                .placed_legs()
                .all(|(from, leg)| network.steps().first_blocked(from, leg).is_none())
        );
        assert!(route.links().all(|way| {
            network
                .links
                .unwrap()
                .given
                .iter()
                .any(|link| link.ways().any(|own| own == way))
        }));
        assert_close(Some(network.maze.cost_of(&route, network.moves)), expected);
        assert_eq!(route.start(), query.start);
        let at_end = HashMap::from([(route.end(), 0.0)]);
        assert!(least_cost(router, &at_end, query.goals.cells(), query.within).is_some());
    }
}

fn with_lookup(maze: &Maze) -> Preparation {
    let work = WorkLimit::default();
    Preparation {
        lookup: Lookup::new(maze, Moves::Octile, usize::MAX, &work).unwrap(),
        ..Preparation::new(maze, Moves::Octile, &work).unwrap()
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_lookup_gives_cheapest_routes(world in worlds(), size in prop::sample::select(&[1, 1, 2][..])) {
        let prepared = world.prepared(Unit { moves: Moves::Octile, size }, with_lookup);
        let mut router = world.router(&prepared);
        for query in &world.orders {
            assert_cheapest(&mut router, query);
            let from_the_same_start = Query { leaves_start: false, ..query.clone() };
            assert_cheapest(&mut router.fork(), &from_the_same_start);
        }
    }

    #[test]
    fn jump_point_search_among_stops_does_too(
        world in worlds(),
        moves in prop::sample::select(&Moves::ON_SQUARES[..]),
        has_landmarks: bool,
    ) {
        let prepared = world.prepared(Unit::new(moves), |maze| match has_landmarks {
            true => Preparation::new(maze, moves, &WorkLimit::default()).unwrap(),
            false => Preparation::default(),
        });
        let mut router = world.router(&prepared);
        for query in &world.orders {
            // So much has gone on searches that the stops are worth finding.
            router.work_on_searches = Work(u64::MAX);
            assert_cheapest(&mut router, &Query { leaves_start: false, ..query.clone() });
        }
    }

    #[test]
    fn each_method_gives_a_table_the_same_costs(
        world in worlds(),
        moves in prop::sample::select(&[Moves::Octile, Moves::Octile, Moves::Cardinal, Moves::King][..]),
        max_cost in prop::option::of(5.0..40.0),
    ) {
        let prepared = world.prepared(Unit::new(moves), |maze| match moves {
            Moves::Octile => with_lookup(maze),
            _ => Preparation::default(),
        });
        let (mut router, cancel) = (world.router(&prepared), Cancel::default());
        let Query { within, leaves_start, .. } = world.orders[0];
        let sources: Vec<_> = world.orders.iter().map(|query| query.start).collect();
        let targets: Vec<_> = world.orders.iter().map(|query| query.goals.cells()[0]).take(4).collect();
        let query = TableQuery { sources, targets, within: within.map(|within| within / 3), needs_sight: false, max_cost, leaves_start };
        let [by_routes, by_sweeps] = [Work::NONE, Work(u64::MAX)].map(|work| {
            router.work_for_a_pair = Some(work);
            router.table(&query, &cancel).unwrap()
        });
        for (&source, (row, other_row)) in query.sources.iter().zip(by_routes.iter().zip(by_sweeps)) {
            router.answer(&Query { leaves_start, ..Query::between(source, source) }, &cancel).unwrap();
            let costs = plain_costs(&router, source);
            for (&target, &cost) in query.targets.iter().zip(row) {
                let expected = least_cost(&router, &costs, &[target], query.within);
                assert_close(cost, expected.filter(|&cost| max_cost.is_none_or(|most| cost <= most)));
            }
            prop_assert_eq!(row, &other_row);
        }
    }
}

/// Rooms of 15 by 15 cells, with a door in each wall.
fn prepared_rooms() -> PreparedMaze {
    let is_open = |Cell { row, col }| match (row % 16, col % 16) {
        (15, door) => door == (row / 16 * 7 + col / 16 * 3) % 15,
        (door, 15) => door == (row / 16 * 5 + col / 16 * 11) % 15,
        _ => true,
    };
    let maze = Maze::from_fn(255, 255, is_open).unwrap();
    maze.prepare(Unit::new(Moves::Octile), &Cancel::default())
        .unwrap()
}

#[test]
fn a_route_one_step_from_a_plain_one_takes_little_more_work() {
    let (rooms, cancel) = (prepared_rooms(), Cancel::default());
    let (start, goal) = (Cell::new(3, 3), Cell::new(250, 200));
    let plain = Query::between(start, goal);
    let work_for = |query: &Query, edits: &[Edit], links: &[Link]| {
        let (mut router, work) = (rooms.router(), WorkLimit::default());
        router.edit(edits, &cancel).unwrap();
        router.add_links(links, &cancel).unwrap();
        router.answer(query, &cancel).unwrap();
        assert!(router.answer(query, &work).unwrap().route.is_some());
        work.spent()
    };
    let most = work_for(&plain, &[], &[]) * 5;
    for (case, work) in [
        ("within", work_for(&plain.clone().within(1), &[], &[])),
        (
            "two goals",
            work_for(
                &Query::nearest_of(start, [goal, Cell::new(200, 250)]),
                &[],
                &[],
            ),
        ),
        (
            "a link",
            work_for(
                &plain,
                &[],
                &[Link::new(Cell::new(40, 40), Cell::new(200, 200))],
            ),
        ),
        (
            "a cost",
            work_for(&plain, &[Edit::add_cost(Cell::new(3, 250), 5.0)], &[]),
        ),
        (
            "a dug cell",
            work_for(&plain, &[Edit::floor(Cell::new(127, 100))], &[]),
        ),
    ] {
        assert!(work < most, "{case}: {work:?} against {most:?}");
    }
}

#[test]
fn a_table_in_a_prepared_maze_takes_less_work_than_one_sweep() {
    let cells: Vec<_> = (0..16)
        .map(|room| Cell::new(16 * room, 16 * (room * 7 % 16)))
        .collect();
    let limit = WorkLimit::new(Work::CELL * 255 * 255 / 4, &Cancel::default());
    let (rooms, query) = (prepared_rooms(), TableQuery::new(cells.clone(), cells));
    let mut router = rooms.router();
    router
        .edit(
            &[
                Edit::add_cost(Cell::new(3, 250), 5.0),
                Edit::floor(Cell::new(127, 100)),
            ],
            &limit,
        )
        .unwrap();
    assert!(
        router
            .table(&query, &limit)
            .unwrap()
            .concat()
            .iter()
            .all(Option::is_some)
    );
}

#[test]
fn a_large_max_cost_does_not_send_a_hopeless_search_over_the_maze() {
    let cost = |Cell { row, col }| (row != 400).then_some(1.0 + (col % 3) as f64);
    let maze = Maze::from_cost_fn(500, 500, cost).unwrap();
    let query = Query::between(maze.start(), maze.goal()).with_max_cost(1e5);
    let (mut router, work) = (maze.router(Moves::Octile), WorkLimit::default());
    assert_eq!(router.obstacle(&query, &work), Ok(Some(Obstacle::TooFar)));
    assert_eq!(
        router.answer_alone(&query, &work).unwrap().obstacle,
        Some(Obstacle::TooFar)
    );
    assert!(
        work.spent() < Work::CELL * 500 * 500 / 10,
        "{:?}",
        work.spent()
    );
}
