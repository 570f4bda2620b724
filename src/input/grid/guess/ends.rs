//! The doubt about an end that nobody chose.

use crate::input::grid::note::Note;
use crate::solver::Cell;
use crate::solver::maze::Maze;

/// A corner is a poor guess if it is a wall, or if the grid marks the other end. `default_goal`
/// comes with the maze in which it has to be open.
pub(crate) fn default_end_note(
    maze: &Maze,
    needs_start: bool,
    default_goal: Option<(Cell, &Maze)>,
) -> Option<Note> {
    let marks_start = maze.markers.start.is_some();
    let marks_goal = !maze.markers.goals.is_empty();
    let mut doubts = Vec::new();
    if needs_start && !marks_start {
        doubts.extend(doubt("start", maze.start(), marks_goal, maze));
    }
    if let Some((goal, goals_maze)) = default_goal
        && !marks_goal
    {
        doubts.extend(doubt("goal", goal, marks_start, goals_maze));
    }
    (!doubts.is_empty()).then(|| Note::new("default_end", doubts.join(" ")))
}

fn doubt(end: &str, corner: Cell, marks_other_end: bool, maze: &Maze) -> Option<String> {
    let reason = if !maze.is_open(corner) {
        "which is a wall"
    } else if marks_other_end {
        "though the grid marks the other end"
    } else {
        return None;
    };
    Some(format!(
        "The {end} fell back to the corner at {corner}, {reason}. Give `{end}`, or name its marker \
         in `legend.{end}`."
    ))
}
