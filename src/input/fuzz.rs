//! What the fuzzer runs on arbitrary bytes (`scripts/fuzz.sh`). The tests run it on seeded input.

use super::grid::{
    CellLimit, Legend, Purpose, Question, ReadOptions, SentLevel, Source, Symbol, read_dungeon,
    read_heights, read_maze,
};
use crate::input::game_text;
use crate::solver::dungeon::{Ending, LevelCheck};
use crate::solver::lander::{Command, Flight};
use crate::solver::maze::DefaultEnds;
use crate::solver::{Cancel, Cell, Role, WorkLimit};

/// Reads a grid as each world, and solves it if it can be read. The first byte picks the options.
pub fn grid(input: &[u8]) {
    let Some((&flags, bytes)) = input.split_first() else {
        return;
    };
    let legend = pick_legend(flags);
    let options = ReadOptions {
        cols: (flags & 32 != 0).then_some(3),
        skip_rows: (flags & 129 == 129).then_some(usize::from(flags >> 2 & 3)),
        skip_cols: (flags & 130 == 130).then_some(usize::from(flags >> 4 & 1)),
        may_lack_line_ends: flags & 131 == 128,
        locate: flags & 4 != 0,
        echo: true,
        limit: CellLimit {
            cells: 100_000,
            ..CellLimit::default()
        },
        ..ReadOptions::default()
    };
    let source = if flags & 64 == 0 {
        Source::Text(bytes)
    } else {
        Source::Json(bytes)
    };
    let purpose = Purpose {
        cells: Vec::from_iter((flags & 24 == 24).then_some([1, 1])),
        default_ends: DefaultEnds {
            start: flags & 8 == 0,
            goal: flags & 16 == 0,
        },
        avoids_corners: flags & 1 == 1,
        digs: false,
    };
    let (cancel, work) = (&Cancel::default(), &WorkLimit::default());

    let mazes = [false, true].map(|numbers_are_costs| {
        let options = ReadOptions {
            numbers_are_costs,
            ..options.clone()
        };
        read_maze(source, &legend, &purpose, &options)
    });
    for reading in mazes.into_iter().flatten() {
        assert_eq!(
            reading.echo.map(|echo| echo.cells.len()),
            Some(reading.size.cells())
        );
        let maze = reading.world;
        let route = maze
            .router(maze.moves)
            .route(maze.start(), maze.goal(), cancel);
        let reachable = maze.reachable(maze.start(), maze.goal(), maze.moves, cancel);
        assert_eq!(route.map(|route| route.is_some()), reachable);
    }
    if let Ok(reading) = read_dungeon(source, &legend, &purpose, Question::Level, &options) {
        let walk = reading
            .world
            .explore(work)
            .and_then(|reach| reach.tour(Ending::LastPiece, usize::MAX, work));
        assert!(walk.is_ok());
        let question = LevelCheck::new().with_walk().with_repair();
        let level = SentLevel {
            source,
            legend: &legend,
            purpose: &purpose,
            options: &options,
            check: question,
        };
        let report = reading.world.check(question, work);
        assert!(report.is_ok_and(|report| {
            report.repair.is_some_and(|fixes| {
                fixes.is_empty() == report.faults.is_empty()
                    && level.repaired(&reading.world, &fixes).is_ok()
            })
        }));
    }
    if let Ok(reading) = read_heights(source, &options) {
        let heights = reading.world;
        assert_eq!(heights.values.len(), heights.size.cells());
        assert!(
            heights
                .climb(Cell::new(0, 0), heights.size.bottom_right(), work)
                .is_ok()
        );
    }
}

fn pick_legend(flags: u8) -> Legend {
    const OTHERS: [Option<Role>; 4] = [None, None, Some(Role::Floor), Some(Role::Wall)];
    const NAMED: [&[Symbol]; 4] = [
        &[],
        &[Symbol::Char(','), Symbol::Number(17)],
        &[Symbol::Char('\t'), Symbol::Char('é')],
        &[Symbol::SPACE],
    ];
    let mut legend = Legend::default();
    legend.other = OTHERS[usize::from(flags & 3)];
    let role = if flags & 4 == 0 {
        Role::Floor
    } else {
        Role::Wall
    };
    let naming = legend.name(NAMED[usize::from(flags >> 3 & 3)], role);
    assert!(naming.is_ok());
    legend
}

/// Reads the game's text, and lets the craft fall if it is a valid start.
pub fn game_text(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let command = game_text::parse_command(&text).unwrap_or(Command::clamped(20, 2));
    if let Ok(mut flight) = Flight::parse(&text) {
        assert_eq!(Flight::parse(&flight.to_string()).as_ref(), Ok(&flight));
        flight.fly(&[command; 1000]);
        assert!(flight.is_over());
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::solver::testing::seeded(4000))]

    #[test]
    fn no_grid_panics(flags: u8, text in r#"([.W#@$m01 ]{1,3}|[,;\t"\[\]é\r\n]|\\n|\n|17|1e9|nan|2\.5|Map|,0,1|2 2){0,14}"#) {
        grid(&[&[flags], text.as_bytes()].concat());
    }

    #[test]
    fn no_game_text_panics(text in "[23]\n((0|9|6999|-1) (0|9|2999)\n){2,3}(0|5|2147483647) (0|9|50|-2147483648)( (0|4|-500)){5}") {
        game_text(text.as_bytes());
    }
}
