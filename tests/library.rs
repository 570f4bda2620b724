//! A program that uses every public item of each release. It must keep compiling unchanged.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

use wayfare::{
    Cancel, Cell, Command, Dungeon, Effort, Error, ErrorKind, Flight, Maze, Moves, Route, Router,
    State, Status,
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
    debuggable::<(Maze, Dungeon, Cancel)>();
    comparable::<(Flight, Route, Error)>();
    plain::<(Cell, Command, State, Status, Moves, Effort, ErrorKind)>();
};

#[cfg(feature = "server")]
const _: fn() -> std::process::ExitCode = wayfare::run;
