//! Mazes, climbs and dungeons, one unit to a cell.

use std::fmt::Write;

use svg::Node;
use svg::node::element::{Group, Path, Rectangle};

use super::sheet::{BLUE, GREEN, INK, Mark, OPEN, ORANGE, ROCK, Sheet, VERMILION, counted, line};
use crate::solver::Cell;
use crate::solver::dungeon::{Dungeon, PieceStatus};
use crate::solver::grid::{Route, Size};
use crate::solver::maze::Heights;
use crate::solver::maze::{Journey, Maze, Obstacle, Trip};
use crate::solver::{Cancel, Error, Result};

const MAX_CELLS: usize = 1_000_000;
/// Past this many of one mark, they are drawn as plain cells, which merge into runs.
const MAX_SHAPES: usize = 5000;
const WATCHED: &str = "#f8d9c4";
/// From low to high, evenly darker.
const HEIGHT_SHADES: [&str; 10] = [
    "#fbf6ec", "#f1e7d3", "#e6d7ba", "#dac6a2", "#cdb48b", "#bfa276", "#b08f62", "#9f7d51",
    "#8d6b42", "#7a5935",
];

pub(crate) fn check_size(size: Size) -> Result<()> {
    if size.cells() <= MAX_CELLS {
        return Ok(());
    }
    let message = format!(
        "The grid has {} cells, and the limit for a drawing is {MAX_CELLS}. Ask for JSON.",
        size.cells()
    );
    Err(Error::limit(message).in_field("format"))
}

pub(crate) fn maze(maze: &Maze, trip: &Trip, journey: &Journey) -> String {
    let route = journey.route.as_ref();
    let mut drawing = Drawing::new(maze.size());
    drawing.area("wall", ROCK, |cell| !maze.is_open(cell));
    drawing.journey(route, [trip.start, trip.goal]);
    let steps = counted(route.map_or(0, Route::steps), "step");
    drawing.finish(match journey.obstacle {
        None => format!("Reachable in {steps}"),
        Some(Obstacle::StartBlocked) => "The start is a wall".to_owned(),
        Some(_) if route.is_some() => format!("No route: the nearest cell is {steps} away"),
        Some(Obstacle::GoalBlocked) => "The goal is a wall".to_owned(),
        Some(Obstacle::NoRoute) => "No route".to_owned(),
    })
}

pub(crate) fn climb(heights: &Heights, route: &Route, cost: u64) -> String {
    let mut drawing = Drawing::new(heights.size);
    let (lowest, highest) = heights.extremes();
    let top_shade = HEIGHT_SHADES.len() - 1;
    let shade = |cell| {
        (heights.values[heights.size.index(cell)] - lowest) as usize * top_shade
            / (highest - lowest).max(1) as usize
    };
    for (index, colour) in HEIGHT_SHADES.into_iter().enumerate() {
        drawing.fill(colour, |cell| shade(cell) == index);
    }
    drawing
        .key
        .push((Mark::Area(HEIGHT_SHADES[0]), format!("height {lowest}")));
    if highest > lowest {
        drawing.key.push((
            Mark::Area(HEIGHT_SHADES[top_shade]),
            format!("height {highest}"),
        ));
    }
    drawing.journey(Some(route), [route.start(), route.end()]);
    drawing.finish(format!(
        "A climb of {cost} in {}",
        counted(route.steps(), "step")
    ))
}

pub(crate) fn dungeon(dungeon: &Dungeon, cancel: &Cancel) -> Result<String> {
    let reach = dungeon.explore(cancel)?;
    let pieces = reach.pieces(cancel)?;
    let walk = reach
        .walk(usize::MAX, cancel)?
        .unwrap_or(Route::starting_at(dungeon.rogue));
    let mut drawing = Drawing::new(dungeon.size());
    drawing.area("wall", ROCK, |cell| {
        !dungeon.open.get(cell) && !dungeon.monsters.get(cell)
    });
    drawing.area("watched", WATCHED, |cell| {
        dungeon.monsters.get(cell) || dungeon.open.get(cell) && dungeon.is_watched(cell)
    });
    drawing.route("walk", &walk);
    drawing.marks(
        "monster",
        Mark::Triangle,
        VERMILION,
        &dungeon.monsters.cells().collect::<Vec<_>>(),
    );
    let with_status = |wanted| {
        pieces
            .iter()
            .filter(|(_, status)| *status == wanted)
            .map(|(cell, _)| *cell)
            .collect::<Vec<_>>()
    };
    let collected = with_status(PieceStatus::Collected);
    drawing.marks("collected", Mark::Diamond, ORANGE, &collected);
    drawing.marks(
        "guarded",
        Mark::Ring,
        "#cc79a7",
        &with_status(PieceStatus::Guarded),
    );
    drawing.marks(
        "walled off",
        Mark::Cross,
        INK,
        &with_status(PieceStatus::WalledOff),
    );
    drawing.landmark("rogue", Mark::Dot(GREEN), dungeon.rogue);
    Ok(drawing.finish(format!(
        "{} of {} in {}",
        collected.len(),
        counted(pieces.len(), "gold piece"),
        counted(walk.steps(), "step")
    )))
}

struct Drawing {
    size: Size,
    /// Pixels to a cell.
    scale: f64,
    picture: Group,
    key: Vec<(Mark, String)>,
}

impl Drawing {
    fn new(size: Size) -> Self {
        // Whole pixels keep the cells even. A very long grid gets less than one.
        let fit = (760.0 / size.cols as f64)
            .min(600.0 / size.rows as f64)
            .floor()
            .clamp(1.0, 44.0);
        let scale = fit.min(4000.0 / size.cols.max(size.rows) as f64);
        let floor = Rectangle::new()
            .set("width", size.cols)
            .set("height", size.rows)
            .set("fill", OPEN);
        Self {
            size,
            scale,
            picture: Group::new().add(floor),
            key: Vec::new(),
        }
    }

    /// Colours the `chosen` cells, one rectangle for each run. Returns whether there were any.
    fn fill(&mut self, colour: &str, chosen: impl Fn(Cell) -> bool) -> bool {
        let mut runs = String::new();
        for row in 0..self.size.rows {
            let mut col = 0;
            while col < self.size.cols {
                let length = (col..self.size.cols)
                    .take_while(|&col| chosen(Cell::new(row, col)))
                    .count();
                if length > 0 {
                    _ = write!(runs, "M{col} {row}h{length}v1h-{length}z");
                }
                col += length + 1;
            }
        }
        let any = !runs.is_empty();
        if any {
            self.picture.append(
                Path::new()
                    .set("d", runs)
                    .set("fill", colour)
                    .set("shape-rendering", "crispEdges"),
            );
        }
        any
    }

    fn area(&mut self, label: &str, colour: &'static str, chosen: impl Fn(Cell) -> bool) {
        if self.fill(colour, chosen) {
            self.key.push((Mark::Area(colour), label.to_owned()));
        }
    }

    fn route(&mut self, label: &str, route: &Route) {
        if route.steps() > 0 {
            self.picture.append(line(
                route.corners().map(centre),
                BLUE,
                (2.0 / self.scale).max(0.16),
            ));
            self.key.push((Mark::Line(BLUE), label.to_owned()));
        }
    }

    /// `cells` must be in reading order.
    fn marks(
        &mut self,
        label: &str,
        shape: fn(&'static str) -> Mark,
        colour: &'static str,
        cells: &[Cell],
    ) {
        if cells.len() > MAX_SHAPES {
            self.area(label, colour, |cell| cells.binary_search(&cell).is_ok());
        } else if !cells.is_empty() {
            for (x, y) in cells.iter().copied().map(centre) {
                self.picture.append(shape(colour).at(x, y, 0.33));
            }
            self.key.push((shape(colour), label.to_owned()));
        }
    }

    /// A mark that stays visible however small the cells are.
    fn landmark(&mut self, label: &str, mark: Mark, cell: Cell) {
        let (x, y) = centre(cell);
        self.picture
            .append(mark.at(x, y, (6.0 / self.scale).max(0.33)));
        self.key.push((mark, label.to_owned()));
    }

    fn journey(&mut self, route: Option<&Route>, [start, goal]: [Cell; 2]) {
        if let Some(route) = route {
            self.route("route", route);
        }
        self.landmark("start", Mark::Dot(GREEN), start);
        self.landmark("goal", Mark::Ring(VERMILION), goal);
    }

    fn finish(self, caption: String) -> String {
        let Self {
            size,
            scale,
            picture,
            key,
        } = self;
        Sheet {
            caption,
            picture,
            extent: (size.cols as f64, size.rows as f64),
            scale,
            key,
        }
        .finish()
    }
}

fn centre(cell: Cell) -> (f64, f64) {
    (cell.col as f64 + 0.5, cell.row as f64 + 0.5)
}
