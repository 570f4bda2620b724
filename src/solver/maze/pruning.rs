//! Which directions a jump point search must try from a cell, worked out once for every arrangement
//! of its neighbours.

use std::sync::LazyLock;

use super::data::Moves;
use crate::solver::{Direction, Directions};

/// Each table is indexed by a `BitGrid::neighbourhood`.
pub(super) struct Pruning {
    /// The directions of a diagonal scan: diagonals, or verticals under cardinal moves.
    pub diagonal_scans: Directions,
    /// The others, which jump.
    pub jumps: Directions,
    /// Every legal step, for the start.
    pub legal: [Directions; 512],
    /// By direction of arrival, the legal steps that no route could take as cheaply without passing
    /// through the cell.
    pub onward: [[Directions; 512]; 8],
}

impl Pruning {
    pub fn of(moves: Moves) -> &'static Self {
        static TABLES: LazyLock<[Pruning; 4]> =
            LazyLock::new(|| Moves::ON_SQUARES.map(Pruning::new));
        &TABLES[moves.on_squares() as usize]
    }

    fn new(moves: Moves) -> Self {
        Self {
            diagonal_scans: Directions::of(|direction| diagonal_scans(moves, direction)),
            jumps: Directions::of(|direction| !diagonal_scans(moves, direction)),
            legal: table(moves, None),
            onward: std::array::from_fn(|eighths| {
                table(moves, Some(Direction::from_eighths(eighths as u8)))
            }),
        }
    }
}

fn table(moves: Moves, arrival: Option<Direction>) -> [Directions; 512] {
    std::array::from_fn(|neighbourhood| {
        let is_open = |direction: Direction| {
            let (down, right) = direction.offset();
            neighbourhood >> (3 * (down + 1) + right + 1) & 1 == 1
        };
        Directions::of(|direction| {
            moves.allows(is_open, direction)
                && arrival.is_none_or(|arrival| is_needed(moves, arrival, direction, is_open))
        })
    })
}

fn diagonal_scans(moves: Moves, direction: Direction) -> bool {
    if moves == Moves::Cardinal {
        direction.offset().1 == 0
    } else {
        direction.is_diagonal()
    }
}

/// A diagonal scan always branches into jumps. Any other turn is needed only where a wall blocked the way
/// to cut it short.
///
/// ```text
/// . . .                         # N N
/// > C N    no turn at C         > C N    the wall hides the cells above from the one before C
/// . . .                         . . .
/// ```
fn is_needed(
    moves: Moves,
    arrival: Direction,
    direction: Direction,
    is_open: impl Fn(Direction) -> bool,
) -> bool {
    let Some(turn) = (-2..=2).find(|&eighths| arrival.turn(eighths) == direction) else {
        return false;
    };
    let is_wall = |eighths: i8| !is_open(arrival.turn(eighths * turn.signum()));
    let is_diagonal_scan = diagonal_scans(moves, arrival);
    match (moves, turn.abs()) {
        (_, 0) => true,
        (Moves::Cardinal, _) => is_diagonal_scan || is_wall(3),
        (Moves::Octile, 1) => is_diagonal_scan || is_wall(3),
        (Moves::Octile, _) => !is_diagonal_scan && is_wall(3),
        (_, 1) => is_diagonal_scan || is_wall(2),
        _ => is_diagonal_scan && is_wall(3),
    }
}
