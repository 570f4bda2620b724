use proptest::prelude::*;

use super::Segments;
use crate::solver::maze::{Maze, Moves};
use crate::solver::testing::{maze_with_ends, text_of};
use crate::solver::{Cancel, Cell, WorkLimit};

fn waypoints(maze: &Maze, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
    let route = maze
        .router(Moves::AnyAngle)
        .route(start, goal, &Cancel::default());
    Some(route.unwrap()?.corners().collect())
}

proptest! {
    /// No hull is checked on plain ground, so this is what holds it to the segments' own rule.
    #[test]
    fn on_plain_ground_each_segment_is_open_and_no_waypoint_could_go((naive, start, goal) in maze_with_ends()) {
        let maze = Maze::parse(&text_of(&naive.0)).unwrap();
        let (points, segments) = (waypoints(&maze, start, goal).unwrap_or_default(), Segments::new(&maze));
        for &[from, to] in points.array_windows() {
            prop_assert_eq!(segments.first_blocked(from, to), None);
        }
        for &[from, at, to] in points.array_windows() {
            // It may be open only by going round the other side of a wall.
            let is_straight = from.distance(at) + at.distance(to) < from.distance(to) + 1e-9;
            let is_by_a_wall = maze.open.neighbourhood(at) != 0b1_1111_1111;
            prop_assert!(!is_straight && is_by_a_wall, "{from} {at} {to}");
        }
    }
}

#[test]
fn the_work_among_sparse_pillars_grows_with_the_length() {
    let work_for = |side: usize| {
        let maze = Maze::from_fn(side, side, |cell| {
            (cell.row * 31 + cell.col * cell.col) % 997 != 500
        })
        .unwrap();
        let (start, goal) = (Cell::new(0, 0), Cell::new(side * 2 / 5, side - 1));
        let route = maze
            .router(Moves::Octile)
            .route(start, goal, &Cancel::default());
        let work = WorkLimit::default();
        super::pull_taut(route.unwrap().unwrap(), &maze, &work).unwrap();
        work.spent()
    };
    assert!(work_for(1024) < work_for(128) * 32);
}
