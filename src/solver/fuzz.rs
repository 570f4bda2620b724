//! What the fuzzer runs on arbitrary bytes (`scripts/fuzz.sh`). The tests run it on seeded input.

use super::grid::read::{Legend, Options, Role, Source, Symbol, read_heights};
use super::lander::{Command, Flight, protocol};
use super::maze::{Maze, climb};
use super::{Cancel, dungeon::Dungeon, grid::Cell};

/// Reads a grid as each world, and solves it if it can be read. The first byte picks the options.
pub fn grid(input: &[u8]) {
    let Some((&flags, bytes)) = input.split_first() else {
        return;
    };
    let mut legend = Legend::default();
    legend.other = [None, None, Some(Role::Floor), Some(Role::Wall)][usize::from(flags & 3)];
    let named = [
        &[][..],
        &[Symbol::Char(','), Symbol::Number(17)],
        &[Symbol::Char('\t'), Symbol::Char('é')],
        &[Symbol::SPACE],
    ];
    let role = if flags & 4 == 0 {
        Role::Floor
    } else {
        Role::Wall
    };
    assert!(
        legend
            .name("floor", named[usize::from(flags >> 3 & 3)], role)
            .is_ok()
    );
    let cancel = &Cancel::default();
    let options = Options {
        legend: &legend,
        cols: (flags & 32 != 0).then_some(3),
        max_cells: 100_000,
        cancel,
    };
    let source = if flags & 64 == 0 {
        Source::Text(bytes)
    } else {
        Source::Json(bytes)
    };

    if let Ok((maze, _)) = Maze::read(source, &options) {
        let routed = maze
            .router(maze.moves)
            .route(maze.start, maze.goal, cancel)
            .map(|route| route.is_some());
        assert_eq!(
            routed,
            maze.reachable(maze.start, maze.goal, maze.moves, cancel)
        );
    }
    if let Ok((dungeon, _)) = Dungeon::read(source, &options) {
        assert!(
            dungeon
                .explore(cancel)
                .and_then(|reach| reach.walk(usize::MAX, cancel))
                .is_ok()
        );
    }
    if let Ok((heights, _)) = read_heights(source, &options) {
        assert_eq!(heights.values.len(), heights.size.cells());
        assert!(
            climb(
                &heights,
                Cell::new(0, 0),
                heights.size.bottom_right(),
                cancel
            )
            .is_ok()
        );
    }
}

/// Reads the game's text, and lets the craft fall if it is a valid start.
pub fn game_text(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let command = protocol::parse_command(&text).unwrap_or(Command::clamped(20, 2));
    if let Ok(mut flight) = Flight::parse(&text) {
        assert_eq!(
            Flight::parse(&protocol::opening_text(&flight)).as_ref(),
            Ok(&flight)
        );
        flight.fly(&[command; 1000]);
        assert!(flight.is_over());
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(super::testing::seeded(4000))]

    #[test]
    fn no_grid_panics(flags: u8, text in r#"([.W#@$m01 ]{1,3}|[,;\t"\[\]é\r\n]|\\n|\n|17){0,14}"#) {
        grid(&[&[flags], text.as_bytes()].concat());
    }

    #[test]
    fn no_game_text_panics(text in "[23]\n((0|9|6999|-1) (0|9|2999)\n){2,3}(0|5|2147483647) (0|9|50|-2147483648)( (0|4|-500)){5}") {
        game_text(text.as_bytes());
    }
}
