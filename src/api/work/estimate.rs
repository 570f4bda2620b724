//! How much work a task may take, judged from the parsed request.
//!
//! The figures are rounded up from the benchmarks. They only have to tell a few milliseconds from
//! more.

use super::task::Estimate;
use crate::input::grid::Room;
use crate::solver::Work;
use crate::solver::grid::Size;
use crate::solver::lander::Flight;

pub(in crate::api) fn json(bytes: usize) -> Work {
    Work(8) * bytes
}

/// Finding a grid in a body, or reading it by the fast path.
pub(in crate::api) fn scanning(bytes: usize) -> Work {
    Work(1) * bytes
}

/// How many bytes of options serde can read with this much `work`.
pub(in crate::api) fn room_for_json(work: Work) -> usize {
    (work.0 / json(1).0) as usize
}

/// How large a grid can be read with this much `work`.
pub(in crate::api) fn room_for_a_grid(work: Work, is_echoed: bool) -> Room {
    let work = usize::try_from(work.0).unwrap_or(usize::MAX);
    Room {
        bytes: work / 30,
        cells: if is_echoed { work / 100 } else { work },
    }
}

/// Making one edit for a unit of this `side`, comparing it with the original, and undoing it.
pub(in crate::api) fn edit(size: Size, side: usize) -> Work {
    let on_floor = Work(80) + Work(30) * (size.rows + size.cols) + Work(5) * size.rows * size.cols;
    on_floor + inflating(size, side) * 3
}

/// Working out where a unit of this `side` can stand.
pub(in crate::api) fn inflating(size: Size, side: usize) -> Work {
    match side {
        1 => Work::NONE,
        _ => (Work(50) + Work(5) * (size.cols + side)) * (size.rows + side),
    }
}

pub(in crate::api) fn links(count: usize) -> Work {
    Work(500) * count
}

pub(in crate::api) fn gzip(bytes: usize) -> Work {
    Work(6) * bytes
}

/// Reachability, and the gold in a dungeon.
pub(in crate::api) fn flood(size: Size) -> Work {
    Work(128) * size.words()
}

/// Searching so many cells, and listing their costs.
pub(in crate::api) fn field(cells: usize) -> Work {
    Work(150) * cells
}

/// Listing the costs or the arrows in a field's window.
pub(in crate::api) fn field_listing(window: Size) -> Work {
    Work(150) * window.rows + Work(50) * window.cells()
}

/// Encoding or decoding a stored map.
pub(in crate::api) fn map_record(bytes: usize) -> Work {
    Work(2) * bytes
}

pub(in crate::api) fn climb(size: Size) -> Work {
    Work(100) * size.cells()
}

/// A walk over a dungeon's gold, whose searches cover its cells a few times over.
pub(in crate::api) fn walk(size: Size) -> Work {
    Work(120) * size.cells()
}

/// Checking a level, with no walk and no repair.
pub(in crate::api) fn check(size: Size) -> Work {
    flood(size) * 3 + Work(35) * size.cells()
}

pub(in crate::api) fn listing(items: usize) -> Work {
    Work(200) * items
}

pub(in crate::api) fn drawing(size: Size) -> Work {
    Work(1000) * size.cells()
}

/// Checking a surface, and flying over it.
pub(in crate::api) fn flight(points: usize, turns: usize) -> Work {
    Work(2000) + Work(2) * points * points + (Work(50) + Work(3) * points) * turns
}

/// Flying so many turns, with their frames. `None` stands for a search by the planner.
pub(in crate::api) fn piloting(piloted: &Flight, turns: Option<usize>) -> Estimate {
    let points = piloted.surface.points().len();
    turns.map_or(Estimate::Planning, |turns| {
        Estimate::About(flight(points, turns) + frames(turns))
    })
}

/// Writing out or drawing the turns of a flight.
pub(in crate::api) fn frames(turns: usize) -> Work {
    Work(2500) * turns
}

/// Making the maze that a profile sees.
pub(in crate::api) fn pricing(size: Size) -> Work {
    Work(12) * size.cells()
}
