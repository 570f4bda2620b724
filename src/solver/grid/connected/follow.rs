//! Heads for the goal, and walks round each wall in the way with one hand on it.

use crate::solver::grid::BitGrid;
use crate::solver::{Cell, Direction};

/// Returns `None` if `patience` steps along walls do not settle it.
///
/// The course runs along the start's column, then along the goal's row. A wall whose contour never meets the course
/// nearer the goal encloses one end and not the other.
pub(super) fn follow_walls(
    open: &BitGrid,
    start: Cell,
    goal: Cell,
    diagonals: bool,
    mut patience: usize,
) -> Option<bool> {
    let between = |value: usize, a: usize, b: usize| a.min(b) <= value && value <= a.max(b);
    let remaining = |cell: Cell| cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col);
    let on_course = |cell: Cell| {
        cell.col == start.col && between(cell.row, start.row, goal.row)
            || cell.row == goal.row && between(cell.col, start.col, goal.col)
    };

    let mut at = start;
    while at != goal {
        let course = heading(at, goal);
        if open.get(at.step(course)) {
            at = at.step(course);
            continue;
        }
        // The wall is on the right-hand side from here on.
        let met = (at, course.turn(-2));
        let mut facing = met.1;
        loop {
            patience = patience.checked_sub(1)?;
            let (ahead, round_corner) = (at.step(facing), at.step(facing.turn(1)));
            if open.get(round_corner) && (diagonals || open.get(ahead)) {
                (at, facing) = (round_corner, facing.turn(2));
            } else if open.get(ahead) {
                at = ahead;
            } else {
                facing = facing.turn(-2);
            }
            if on_course(at) {
                if remaining(at) < remaining(met.0) {
                    break;
                }
                if (at, facing) == met {
                    return Some(false);
                }
            }
        }
    }
    Some(true)
}

fn heading(from: Cell, goal: Cell) -> Direction {
    if from.row < goal.row {
        Direction::SOUTH
    } else if from.row > goal.row {
        Direction::NORTH
    } else if from.col < goal.col {
        Direction::EAST
    } else {
        Direction::WEST
    }
}
