//! A program that uses every public item of each release. It must keep compiling unchanged.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

use wayfare::{
    Cancel, Cause, Cell, Command, CrashReason, Dungeon, Edit, Effort, Error, ErrorKind, Fault,
    FaultKind, Field, FieldQuery, Fix, Flight, Heights, Landscape, Legend, LevelCheck, LevelReport,
    LevelRule, Link, Maze, Moves, Obstacle, ParseOptions, PathCheck, PreparedMaze, Query, Refusal,
    Remedy, RepairAction, Role, Route, RouteOutcome, Router, Setting, State, Status, Stop,
    TableQuery, Tour, Unit,
};

#[test]
fn a_maze_is_read_and_routed() -> Result<(), Error> {
    const START: Cell = Cell::new(0, 0);
    let goal = Cell { row: 1, col: 2 };
    let cancel = Cancel::default();
    let maze: Maze = Maze::parse("...\nW..")?;
    assert!(maze.reachable(START, goal, Moves::Cardinal, &cancel)?);

    let mut router: Router<'_> = maze.router(Moves::Octile);
    let route: Route = router.route(START, goal, &cancel)?.unwrap();
    let cells = [START, Cell::new(0, 1), goal];
    assert_eq!(route.steps(), 2_usize);
    assert_eq!(route.length(), 1.0 + std::f64::consts::SQRT_2);
    assert!(route.cells().eq(cells));
    assert!(route.corners().eq(cells));

    let into_a_wall = maze
        .router(Moves::King)
        .route(START, Cell::new(1, 0), &cancel)?;
    assert_eq!(into_a_wall, None);
    Ok(())
}

#[test]
fn cells_are_ordered_hashed_shown_and_serialized() {
    let cells = [Cell::new(1, 0), Cell::new(0, 5)];
    assert_eq!(BTreeSet::from(cells).first(), Some(&cells[1]));
    assert_eq!(HashSet::from(cells).len(), 2);
    assert_eq!(cells[1].to_string(), "row 0, column 5");
    assert_eq!(as_json(cells[1]), r#"{"row":0,"col":5}"#);
}

#[test]
fn a_dungeon_counts_its_gold() -> Result<(), Error> {
    let dungeon: Dungeon = Dungeon::parse("@$#$")?;
    assert_eq!(dungeon.gold(&Cancel::default())?, 1_usize);
    assert_eq!(dungeon.total_gold(), 2_usize);
    Ok(())
}

#[test]
fn a_flight_is_stepped_and_planned() -> Result<(), Error> {
    let mut flight: Flight = Flight::parse("2\n0 100\n6999 100\n2500 500 0 0 500 0 0")?;
    assert_eq!(flight.surface(), vec![[0, 100], [6999, 100]]);

    let command: Command = Command::new(-20, 4).unwrap();
    assert_eq!((command.rotate(), command.power()), (-20_i32, 4_i32));
    assert_eq!(Command::new(0, 0), Some(Command::default()));
    assert_eq!(as_json(command), r#"{"rotate":-20,"power":4}"#);
    flight.step(command);

    let State {
        x,
        y,
        h_speed,
        v_speed,
        fuel,
        rotate,
        power,
        ..
    } = flight.state();
    let numbers: [i32; 7] = [x, y, h_speed, v_speed, fuel, rotate, power];
    assert_eq!(numbers, [2500, 499, 0, -3, 499, -15, 1]);
    assert!(as_json(flight.state()).starts_with(r#"{"x":2500,"y":499,"#));

    let plan: Vec<Command> = flight.plan(Effort::Quick, 0_u64, &Cancel::default())?;
    for command in plan {
        flight.step(command);
    }
    assert_eq!(flight.status(), Status::Landed);
    Ok(())
}

#[test]
fn enums_keep_their_names() {
    for (status, name) in [
        (Status::Flying, "flying"),
        (Status::Landed, "landed"),
        (Status::Crashed, "crashed"),
        (Status::Lost, "lost"),
    ] {
        assert_eq!(<&'static str>::from(status), name);
        assert_eq!(as_json(status), format!("{name:?}"));
    }
    let moves: [Moves; 3] = serde_json::from_str(r#"["cardinal", "octile", "king"]"#).unwrap();
    assert_eq!(moves, [Moves::Cardinal, Moves::Octile, Moves::King]);
    let efforts: [Effort; 3] = serde_json::from_str(r#"["quick", "normal", "thorough"]"#).unwrap();
    assert_eq!(efforts, [Effort::Quick, Effort::Normal, Effort::Thorough]);
    assert_eq!(Effort::default(), Effort::Normal);
}

#[test]
fn each_kind_of_error_can_be_told() {
    let cancelled = Cancel::default();
    cancelled.clone().cancel();
    let maze = Maze::parse("..").unwrap();
    let outside = Cell::new(5, 5);
    let dungeon = Dungeon::parse("@$").unwrap();
    let errors: [(Error, ErrorKind); 6] = [
        (Maze::parse(".\0").unwrap_err(), ErrorKind::Malformed),
        (Maze::parse(".?").unwrap_err(), ErrorKind::InvalidGrid),
        (
            Maze::parse(&".".repeat(1_000_001)).unwrap_err(),
            ErrorKind::LimitExceeded,
        ),
        (
            maze.reachable(outside, outside, Moves::King, &Cancel::default())
                .unwrap_err(),
            ErrorKind::InvalidRequest,
        ),
        (
            Flight::scenario("episode-9").unwrap_err(),
            ErrorKind::InvalidScenario,
        ),
        (dungeon.gold(&cancelled).unwrap_err(), ErrorKind::Cancelled),
    ];
    for (error, kind) in errors {
        assert_eq!(error.kind(), kind);
        let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
        assert!(boxed.to_string().ends_with('.'), "{boxed}");
    }
}

#[test]
fn a_maze_is_built_from_a_closure_and_tells_its_cells() {
    let maze = Maze::from_fn(2, 3, |cell| cell != Cell::new(0, 1)).unwrap();
    assert_eq!((maze.rows(), maze.cols()), (2, 3));
    assert_eq!(
        (maze.start(), maze.goal()),
        (Cell::new(0, 0), Cell::new(1, 2))
    );
    assert!(maze.is_open(Cell::new(1, 1)));
    assert!(!maze.is_open(Cell::new(0, 1)));
    assert!(!maze.is_open(Cell::new(usize::MAX, 70)));
    for (rows, cols, kind) in [
        (0, 3, ErrorKind::InvalidGrid),
        (1, usize::MAX, ErrorKind::LimitExceeded),
        (900_000, 900_000, ErrorKind::LimitExceeded),
    ] {
        assert_eq!(
            Maze::from_fn(rows, cols, |_| true).unwrap_err().kind(),
            kind
        );
    }
}

#[test]
fn each_world_reads_back_what_it_prints() {
    let maze: Maze = ".E#\nS..\n".parse().unwrap();
    assert_eq!(maze.to_string(), ".E#\nS..\n");
    assert_eq!(maze.start(), Cell::new(1, 0));
    let dungeon: Dungeon = "#@.\n$.m\n".parse().unwrap();
    assert_eq!(dungeon.to_string(), "#@.\n$.m\n");
    assert_eq!(
        (dungeon.rows(), dungeon.cols(), dungeon.rogue()),
        (2, 3, Cell::new(0, 1))
    );
    let flight = Flight::new(&[[0, 100], [6999, 100]], State::at_rest(5, 900, 40)).unwrap();
    assert_eq!(flight.to_string(), "2\n0 100\n6999 100\n5 900 0 0 40 0 0\n");
    assert_eq!(flight.to_string().parse(), Ok(flight));
    assert_eq!("-15 3".parse::<Command>().unwrap().to_string(), "-15 3");
}

#[test]
fn a_flight_tells_its_turn_and_an_error_its_cell() {
    let mut flight = Flight::scenario("episode-1").unwrap();
    while flight.status() == Status::Flying {
        flight.step(Command::default());
    }
    assert_eq!(flight.turn(), 36);
    assert_eq!(flight.reasons()[0].to_string(), "too_fast_vertically");
    assert_eq!(
        Maze::parse("..\n.?").unwrap_err().cell(),
        Some(Cell::new(1, 1))
    );
    assert_eq!(Maze::parse("").unwrap_err().cell(), None);
}

fn at(row: usize, col: usize) -> Cell {
    Cell::new(row, col)
}

fn cost(router: &mut Router, query: &Query, stop: &impl Stop) -> Option<f64> {
    let route = router.answer(query, stop).unwrap().route;
    route.map(|route| route.cost())
}

#[test]
fn a_table_of_costs_is_the_same_maze_from_rows_text_or_a_function() -> Result<(), Error> {
    let rows = [[1.0, 2.5], [0.0, 4.0]];
    let maze = Maze::from_costs(&rows)?;
    assert_eq!(Maze::parse_costs("1,2.5\n0,4")?, maze);
    let cost = |cell: Cell| Some(rows[cell.row][cell.col]).filter(|&cost| cost > 0.0);
    assert_eq!(Maze::from_cost_fn(2, 2, cost)?, maze);
    let costs = [at(0, 1), at(1, 0), at(2, 0)].map(|cell| maze.cost(cell));
    assert_eq!(costs, [Some(2.5), None, None]);
    Ok(())
}

#[test]
fn a_maze_is_edited_and_linked() -> Result<(), Error> {
    let cancel = Cancel::default();
    let mut maze: Maze = "S...E".parse()?;
    let edits = [
        Edit::wall(at(0, 1)).spanning(1, 3),
        Edit::floor_with_cost(at(0, 3), 2.0),
        Edit::floor(at(0, 1)),
    ];
    maze.edit(&edits, &cancel)?;
    maze.add_links(
        &[Link::new(at(0, 1), at(0, 3)).with_length(3.0).one_way()],
        &cancel,
    )?;

    let mut router = maze.router(Moves::OctileCutCorners);
    let route = router.route(maze.start(), maze.goal(), &cancel)?.unwrap();
    assert_eq!(
        (route.start(), route.end(), route.cost()),
        (at(0, 0), at(0, 4), 8.0)
    );
    assert!(route.links().eq([(at(0, 1), at(0, 3))]));
    assert_eq!(router.route(maze.goal(), maze.start(), &cancel)?, None);
    Ok(())
}

#[test]
fn a_query_has_several_goals_a_range_or_a_partial_route() -> Result<(), Error> {
    let cancel = Cancel::default();
    let maze: Maze = "#...#.".parse()?;
    let mut router = maze.router(Moves::Cardinal);
    for (query, expected, end) in [
        (
            Query::nearest_of(at(0, 1), [at(0, 5), at(0, 3)]),
            None,
            Some(3),
        ),
        (Query::between(at(0, 1), at(0, 4)).within(2), None, Some(2)),
        (
            Query::between(at(0, 0), at(0, 2)).leaving_start(),
            None,
            Some(2),
        ),
        (
            Query::between(at(0, 0), at(0, 2)),
            Some(Obstacle::StartBlocked),
            None,
        ),
        (
            Query::between(at(0, 1), at(0, 4)),
            Some(Obstacle::GoalBlocked),
            None,
        ),
        (
            Query::towards(at(0, 1), at(0, 5)),
            Some(Obstacle::NoRoute),
            Some(3),
        ),
    ] {
        let RouteOutcome {
            obstacle,
            route,
            goal,
            ..
        } = router.answer(&query, &cancel)?;
        assert_eq!(obstacle, expected, "{query:?}");
        assert_eq!(route.map(|route| route.end().col), end, "{query:?}");
        assert_eq!(goal.is_some(), expected.is_none());
        assert_eq!(router.obstacle(&query, &cancel)?, expected);
    }
    Ok(())
}

#[test]
fn threads_share_a_prepared_maze_and_not_their_edits() -> Result<(), Error> {
    let cancel = Cancel::default();
    let maze = Maze::from_cost_fn(150, 150, |cell| Some(1.0 + (cell.col % 2) as f64))?;
    let ship = Unit::new(Moves::Cardinal).with_size(2);
    let world: PreparedMaze = maze.clone().prepare(ship, &cancel)?;
    assert_eq!(world.maze(), &maze);

    let query = Query::between(at(0, 0), at(0, 100));
    let sail_round = |length: usize| {
        let mut router = world.router();
        for _ in 0..3 {
            let pier = Edit::wall(at(0, 50)).spanning(length, 1);
            router.edit(&[pier], &cancel).unwrap();
            assert_eq!(
                cost(&mut router, &query, &cancel),
                Some(200.0 + 4.0 * length as f64)
            );
            router
                .add_links(&[Link::new(at(0, 0), at(0, 100))], &cancel)
                .unwrap();
            assert_eq!(cost(&mut router, &query, &cancel), Some(2.0));
            router.reset();
            assert_eq!(cost(&mut router, &query, &cancel), Some(200.0));
        }
    };
    std::thread::scope(|scope| {
        for length in [1, 20, 90] {
            scope.spawn(move || sail_round(length));
        }
    });
    Ok(())
}

#[test]
fn a_router_gives_fields_and_tables_between_its_routes() -> Result<(), Error> {
    let cancel = Cancel::default();
    let mut maze = Maze::from_costs(&[[1.0, 2.0, 4.0, 0.0, 8.0]])?;
    maze.add_links(&[Link::new(at(0, 2), at(0, 4))], &cancel)?;
    let mut router = maze.router(Moves::Cardinal);

    let field: Field = router.field(&FieldQuery::new([at(0, 0)]), &cancel)?;
    let next = [0, 2, 3, 4, 99].map(|col| field.next(at(0, col)));
    assert_eq!(next, [None, Some(at(0, 1)), None, Some(at(0, 2)), None]);
    assert_eq!(field.cost(at(0, 4)), Some(14.0));
    assert_eq!(field.cost(at(usize::MAX, 0)), None);

    let near = FieldQuery::new([at(0, 0)])
        .towards_sources()
        .with_max_cost(3.0);
    let cells: Vec<_> = router.field(&near, &cancel)?.cells().collect();
    assert_eq!(cells, [(at(0, 0), 0.0), (at(0, 1), 1.0), (at(0, 2), 3.0)]);
    let from_wall = FieldQuery::new([at(0, 3)]).leaving_start();
    assert_eq!(router.field(&from_wall, &cancel)?.cost(at(0, 2)), Some(4.0));

    let ends = [at(0, 0), at(0, 4)];
    let table = router.table(&TableQuery::new(ends, ends).with_max_cost(10.0), &cancel)?;
    assert_eq!(table, [[Some(0.0), None], [Some(7.0), Some(0.0)]]);
    assert_eq!(router.table(&TableQuery::new(ends, []), &cancel)?, [[], []]);
    assert_eq!(
        router.field(&FieldQuery::new([]), &cancel)?.cells().count(),
        0
    );
    assert_eq!(
        cost(&mut router, &Query::between(ends[0], ends[1]), &cancel),
        Some(14.0)
    );
    Ok(())
}

#[test]
fn a_prepared_maze_changes_and_its_clone_does_not() -> Result<(), Error> {
    let cancel = std::sync::Arc::new(Cancel::default());
    let mut world = Maze::parse("..#..")?.prepare(Unit::new(Moves::Cardinal), &cancel)?;
    let before = world.clone();
    let across = Query::between(at(0, 0), at(0, 4));
    world.add_links(&[Link::new(at(0, 1), at(0, 3))], &cancel)?;
    assert_eq!(cost(&mut world.router(), &across, &cancel), Some(3.0));
    world.remove_links(&[(at(0, 3), at(0, 1))])?;
    world.edit(
        &[Edit::floor(at(0, 2)), Edit::add_cost(at(0, 2), 2.0)],
        &cancel,
    )?;
    assert_eq!(cost(&mut world.router(), &across, &cancel), Some(6.0));
    assert_eq!(cost(&mut before.router(), &across, &cancel), None);
    Ok(())
}

#[test]
fn a_router_takes_the_orders_of_a_game() -> Result<(), Error> {
    let (maze, cancel) = (Maze::parse("....#")?, Cancel::default());
    let mut router = maze.router(Moves::Cardinal);
    let queries = [2.0, 3.0].map(|most| Query::between(at(0, 0), at(0, 3)).with_max_cost(most));
    let outcomes = router
        .answers(&queries, &cancel)
        .collect::<Result<Vec<_>, _>>()?;
    assert_eq!(
        (outcomes[0].obstacle, outcomes[1].obstacle),
        (Some(Obstacle::TooFar), None)
    );

    let jobs = TableQuery::new([at(0, 2)], [at(0, 0), at(0, 4), at(0, 3)]).within(1);
    assert_eq!(router.nearest(&jobs, 2, &cancel)?, [[(2, 0.0), (0, 1.0)]]);
    assert_eq!(
        router.check_path(&[at(0, 0), at(0, 3)], &cancel)?,
        PathCheck::Open(3.0)
    );
    assert_eq!(
        router.check_path(&[at(0, 0), at(0, 4)], &cancel)?,
        PathCheck::Blocked(at(0, 4))
    );
    Ok(())
}

#[test]
fn heights_are_climbed() -> Result<(), Error> {
    let heights = Heights::parse("090\n010")?;
    assert_eq!(Heights::from_rows(&[[0, 9, 0], [0, 1, 0]])?, heights);
    let route = heights.climb(at(0, 0), at(0, 2), &Cancel::default())?;
    assert_eq!((route.cost(), route.steps()), (2.0, 4));
    Ok(())
}

#[test]
fn a_level_gives_its_faults_walk_and_repair() -> Result<(), Error> {
    let cancel = Cancel::default();
    let level: Dungeon = "$@.#>".parse()?;
    let check = LevelCheck::new()
        .require(LevelRule::Connected)
        .require(LevelRule::Gold);
    let report: LevelReport = level.check(check.with_walk().with_repair(), &cancel)?;
    assert_eq!((report.is_ok(), report.gold), (false, 1));
    let [
        Fault {
            kind, cell, cause, ..
        },
    ] = report.faults[..]
    else {
        panic!("{report:?}");
    };
    assert_eq!(
        (kind, cell, cause),
        (FaultKind::Exit, at(0, 4), Cause::BehindWalls)
    );
    assert_eq!(report.cut_off, [(at(0, 4), 1)]);
    assert_eq!(report.unmet, [LevelRule::Connected]);
    let Tour {
        route, is_optimal, ..
    } = report.walk.unwrap();
    assert_eq!((route.end(), is_optimal), (at(0, 0), true));
    let Fix { action, cell, .. } = report.repair.unwrap()[0];
    assert_eq!((action, cell), (RepairAction::Dig, at(0, 3)));
    let (repaired, _) = Dungeon::repair_text("$@.#>", &ParseOptions::default(), check, &cancel)?;
    assert_eq!(repaired, "$@..>");

    let diagonal: Dungeon = "@#\n#$".parse()?;
    assert!(diagonal.check(LevelCheck::default(), &cancel)?.is_ok());
    assert_eq!(diagonal.without_diagonals().gold(&cancel)?, 0);
    Ok(())
}

#[test]
fn a_map_is_generated_and_a_crash_is_explained() -> Result<(), Error> {
    assert_eq!(
        Flight::generated(Landscape::Hills, 3)?,
        Flight::scenario("hills-3")?
    );
    assert_eq!(
        Flight::generated(Landscape::Cave, 3)?,
        Flight::scenario("cave-3")?
    );

    let mut start = State::at_rest(500, 340, 100);
    (start.h_speed, start.v_speed, start.rotate) = (30, -90, 60);
    let mut flight = Flight::new(&[[0, 500], [1000, 100], [6999, 100]], start)?;
    flight.step(Command::default());
    let reasons = [
        CrashReason::NotFlat,
        CrashReason::Tilted,
        CrashReason::TooFastVertically,
        CrashReason::TooFastHorizontally,
    ];
    assert_eq!(flight.reasons(), reasons);
    Ok(())
}

#[test]
fn bad_arguments_are_errors_that_name_their_cause() {
    const HUGE: usize = usize::MAX;
    let stop = Cancel::default();
    let maze = Maze::from_fn(3, 3, |_| true).unwrap();
    let (inside, outside) = (at(1, 1), at(HUGE, HUGE));
    let router = || maze.router(Moves::Octile);
    let edit = |edit| {
        let error = maze.clone().edit(&[edit], &stop).err();
        assert_eq!(router().edit(&[edit], &stop).err(), error);
        error
    };
    let link = |link| router().add_links(&[link], &stop).err();
    let answer = |query| router().answer(&query, &stop).err();
    let field = |query| router().field(&query, &stop).err();
    let table = |query| router().table(&query, &stop).err();
    let prepare = |size| {
        maze.clone()
            .prepare(Unit::new(Moves::King).with_size(size), &stop)
            .err()
    };
    let heights = Heights::from_rows(&[[1]]).unwrap();

    for (error, cause) in [
        (Maze::from_costs(&[[f64::NAN]]).err(), "not NaN"),
        (Maze::from_costs(&[[f64::INFINITY]]).err(), "not inf"),
        (
            Maze::from_costs(&[vec![1.0], vec![]]).err(),
            "row 1: The row has 0",
        ),
        (Maze::from_costs(&[[0.0; 0]]).err(), "at least one row"),
        (Maze::from_cost_fn(1, 1, |_| Some(0.0)).err(), "not 0.0"),
        (Maze::from_cost_fn(HUGE, HUGE, |_| None).err(), "more rows"),
        (Maze::parse_costs("1,1e9").err(), "0.01 to 10000"),
        (edit(Edit::wall(outside)), "outside"),
        (edit(Edit::wall(inside).spanning(HUGE, HUGE)), "outside"),
        (edit(Edit::wall(inside).spanning(0, 1)), "at least one row"),
        (edit(Edit::floor_with_cost(inside, -1.0)), "not -1.0"),
        (link(Link::new(inside, outside)), "outside"),
        (
            link(Link::new(inside, inside).with_length(f64::NAN)),
            "not NaN",
        ),
        (prepare(0), "not 0"),
        (prepare(HUGE), "from 1 to 16"),
        (answer(Query::towards(inside, outside)), "outside"),
        (
            answer(Query::between(outside, inside).leaving_start()),
            "outside",
        ),
        (answer(Query::nearest_of(inside, [])), "at least one goal"),
        (
            answer(Query::between(inside, inside).within(HUGE)),
            "at most 64",
        ),
        (field(FieldQuery::new([outside]).leaving_start()), "outside"),
        (
            field(FieldQuery::new([inside; 2]).leaving_start()),
            "single start",
        ),
        (
            field(FieldQuery::new([inside]).with_max_cost(f64::NAN)),
            "not NaN",
        ),
        (table(TableQuery::new([inside], [outside])), "outside"),
        (
            table(TableQuery::new([inside], [inside]).with_max_cost(-1.0)),
            "not -1.0",
        ),
        (
            table(TableQuery::new([inside; 1001], [inside; 1000])),
            "over the limit",
        ),
        (Heights::from_rows(&[[i32::MIN]]).err(), "beyond"),
        (heights.climb(outside, at(0, 0), &stop).err(), "outside"),
    ] {
        let message = error.expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_unit_that_is_larger_than_its_maze_has_nowhere_to_stand() -> Result<(), Error> {
    let cancel = Cancel::default();
    let giant = Unit::new(Moves::King).with_size(16);
    for (rows, cols) in [(2, 2), (2, 10_000)] {
        let world = Maze::from_fn(rows, cols, |_| true)?.prepare(giant, &cancel)?;
        let query = Query::towards(at(0, 0), at(1, 1))
            .within(64)
            .leaving_start();
        let obstacle = world.router().answer(&query, &cancel)?.obstacle;
        assert_eq!(obstacle, Some(Obstacle::StartBlocked));
    }
    Ok(())
}

#[test]
fn a_router_whose_edit_fails_is_reset() -> Result<(), Error> {
    let (cancel, cancelled) = (Cancel::default(), Cancel::default());
    cancelled.cancel();
    let maze: Maze = "S.E".parse()?;
    let mut router = maze.router(Moves::Cardinal);
    router.edit(&[Edit::wall(at(0, 1))], &cancel)?;
    let error = router
        .edit(&[Edit::wall(at(0, 2))], &cancelled)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(router.route(maze.start(), maze.goal(), &cancel)?.is_some());
    Ok(())
}

fn as_json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap()
}

/// These hold if they compile.
const _: () = {
    use std::panic::{RefUnwindSafe, UnwindSafe};

    const fn shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn debuggable<T: Debug>() {}
    const fn comparable<T: Clone + Debug + PartialEq>() {}
    const fn plain<T: Copy + Debug + Eq>() {}

    shareable::<(Maze, Dungeon, Flight, Route, Router<'_>, Cancel, Error)>();
    shareable::<(PreparedMaze, Heights, Query, RouteOutcome, LevelReport)>();
    debuggable::<(PreparedMaze, Field<'_>, Edit, LevelCheck)>();
    comparable::<(
        Query,
        FieldQuery,
        TableQuery,
        RouteOutcome,
        Link,
        LevelReport,
    )>();
    plain::<(
        Unit,
        Obstacle,
        Fault,
        Fix,
        LevelRule,
        Landscape,
        CrashReason,
    )>();
    debuggable::<(Maze, Dungeon, Cancel)>();
    comparable::<(Flight, Route, Error)>();
    plain::<(Cell, Command, State, Status, Moves, Effort, ErrorKind)>();
};

#[cfg(feature = "server")]
const _: fn() -> std::process::ExitCode = wayfare::run;

#[test]
fn an_ambiguous_text_is_refused_and_options_settle_it() -> Result<(), Error> {
    let error = Dungeon::parse("Crypt\n@...$").unwrap_err();
    assert_eq!(error.refusal(), Some(Refusal::Title));
    let [Remedy { setting, .. }, _] = error.remedies() else {
        panic!("{error}");
    };
    assert_eq!(*setting, Setting::SkipRows(1));
    assert!(error.to_string().contains("`ParseOptions::skip_rows(1)`"));
    let options = ParseOptions::new()
        .skip_rows(1)
        .skip_cols(1)
        .start(Cell::new(0, 1));
    let level = Dungeon::parse_with("Crypt\n@...$", &options)?;
    assert_eq!(level.to_string(), ".@.$\n");

    let tiles = Legend::new()
        .with_numbers(Role::Wall, &[17])?
        .with_cost_of_numbers(&[20], 2.5)?;
    let legend = tiles
        .with(Role::Floor, "0")?
        .with_cost("~", 4.0)?
        .with_other(Role::Floor)?;
    let options = ParseOptions::new()
        .legend(legend)
        .cols(2)
        .goal(Cell::new(1, 0));
    let maze = Maze::parse_with("0,17,20,~", &options)?;
    let costs = [(0, 1), (1, 0), (1, 1)].map(|(row, col)| maze.cost(Cell::new(row, col)));
    assert_eq!(
        (costs, maze.goal()),
        ([None, Some(2.5), Some(4.0)], Cell::new(1, 0))
    );

    let free = ParseOptions::new().legend(Legend::new().with_numbers(Role::Floor, &[0])?);
    assert_eq!(
        Maze::parse_costs_with("0,inf\n5,5", &free)?.to_string(),
        ".#\n..\n"
    );
    assert!(Heights::parse("0,1,2\n5,5,5").is_err());
    assert!(Heights::parse_with("0,1,2\n5,5,5", &ParseOptions::new().skip_rows(0)).is_ok());
    assert!(Heights::parse_with("5", &free).is_err());
    Ok(())
}

#[test]
fn an_ambiguity_that_matters_to_only_some_calls_waits_for_those() -> Result<(), Error> {
    let cancel = Cancel::default();
    let level = Dungeon::parse("@$.#E")?;
    assert_eq!(level.gold(&cancel)?, 1);
    let error = level.check(LevelCheck::new(), &cancel).unwrap_err();
    assert_eq!(
        (error.refusal(), error.cell()),
        (Some(Refusal::DoubtfulSymbol), Some(Cell::new(0, 4)))
    );

    assert_eq!(
        Maze::parse("S.E")?.ends()?,
        (Cell::new(0, 0), Cell::new(0, 2))
    );
    assert_eq!(
        Maze::parse(".S.")?.ends().unwrap_err().refusal(),
        Some(Refusal::Ends)
    );
    assert_eq!(
        Maze::parse("S.S").unwrap_err().refusal(),
        Some(Refusal::Ends)
    );
    Ok(())
}

#[test]
fn a_fleet_is_planned_and_its_directions_are_checked() -> Result<(), Error> {
    use wayfare::{Incomplete, PlannedPath, TrafficPlan, TrafficQuery, TrafficUnit, UnitPlan};

    let (maze, cancel) = (Maze::parse("...")?, Cancel::default());
    let [west, middle, east] = [0, 1, 2].map(|col| Cell::new(0, col));
    let mut router = maze.router(Moves::Cardinal);
    let units = [
        TrafficUnit::at(west).going_to(middle).with_priority(1),
        TrafficUnit::at(middle),
    ];
    let query = TrafficQuery::new(units)
        .with_effort(Effort::Quick)
        .with_seed(3);
    let plan: TrafficPlan = router.traffic(&query.with_horizon(4), &cancel)?;
    let pushed: &UnitPlan = &plan.units[1];
    assert_eq!((plan.ticks, plan.units[0].arrival), (4, Some(1)));
    assert_eq!((pushed.obstacle, pushed.priority), (None, 0));
    assert!(pushed.cells().eq([middle, east]));
    let path = PlannedPath::from_directions(pushed.start, &pushed.directions, &pushed.links);
    assert_eq!(
        router.check(&path.leaving_start(), &cancel)?,
        PathCheck::Open(1.0)
    );
    assert_eq!(
        router.check(&PlannedPath::through(&[west, east]), &cancel)?,
        PathCheck::Open(2.0)
    );
    assert_eq!(
        router
            .route(west, east, &cancel)?
            .map(|route| route.directions()),
        Some("66".to_owned())
    );
    assert_eq!(
        router.table(&TableQuery::new([west], [east]).leaving_start(), &cancel)?,
        [[Some(2.0)]]
    );

    let stuck = TrafficQuery::new([
        TrafficUnit::at(west).going_to(east),
        TrafficUnit::at(east).going_to(west),
    ]);
    assert_eq!(
        router.traffic(&stuck, &cancel)?.incomplete,
        Some(Incomplete::Impossible)
    );
    Ok(())
}

#[test]
fn a_route_is_pulled_taut_and_ends_with_a_clear_shot() -> Result<(), Error> {
    let cancel = Cancel::default();
    let legend = Legend::new()
        .with_kind("T", "tree", 0.0)?
        .with_opaque_kind("tree")?;
    let maze = Maze::parse_with("S..T.E\n......", &ParseOptions::new().legend(legend))?;
    let (start, goal) = maze.ends()?;
    let table = TableQuery::new([start], [goal]).within(4).in_sight();
    assert_eq!(
        maze.router(Moves::Cardinal).table(&table, &cancel)?,
        [[Some(3.0)]]
    );

    let maze = maze.prepare(Unit::new(Moves::AnyAngle), &cancel)?;
    let shot = Query::between(start, goal).within(4).in_sight();
    let route = maze.router().answer(&shot, &cancel)?.route.unwrap();
    assert!(route.cells().eq([start, Cell::new(1, 2)]));
    assert_eq!([route.cost(), route.length()], [5_f64.sqrt(); 2]);
    Ok(())
}
