//! Heads for the goal, and walks round each wall in the way with one hand on it.

use crate::solver::grid::BitGrid;
use crate::solver::{Cell, Direction};

/// Returns `None` if `step_limit` steps along walls do not settle it.
///
/// The course runs along the start's column, then along the goal's row. A wall whose contour never
/// meets the course nearer the goal encloses one end and not the other.
pub(super) fn follow_walls(
    open: &BitGrid,
    start: Cell,
    goal: Cell,
    diagonals: bool,
    mut step_limit: usize,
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
        let mut facing = course.turn(-2);
        let met_at = at;
        let met_facing = facing;
        loop {
            step_limit = step_limit.checked_sub(1)?;
            let ahead = at.step(facing);
            let round_corner = at.step(facing.turn(1));
            if open.get(round_corner) && (diagonals || open.get(ahead)) {
                at = round_corner;
                facing = facing.turn(2);
            } else if open.get(ahead) {
                at = ahead;
            } else {
                facing = facing.turn(-2);
            }
            if on_course(at) {
                if remaining(at) < remaining(met_at) {
                    break;
                }
                if at == met_at && facing == met_facing {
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
