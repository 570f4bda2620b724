//! A grid's picture, one unit to a cell, and its key.

use std::f64::consts::FRAC_PI_4;
use std::fmt::Write;

use svg::Node;
use svg::node::element::{Group, Path, Rectangle};

use super::sheet::{BLUE, GREEN, INK, Mark, OPEN, Sheet, VERMILION, line, tidy};
use crate::solver::grid::{BitGrid, Route, Size};
use crate::solver::{Cell, Direction};

/// Past this many of one mark, they are drawn as plain cells, which merge into runs.
const MAX_SHAPES: usize = 5000;
const MAX_BEACONS: usize = 200;

pub(super) struct Drawing {
    size: Size,
    /// Pixels to a cell.
    scale: f64,
    picture: Group,
    pub key: Vec<(Mark, String)>,
}

impl Drawing {
    pub fn new(size: Size) -> Self {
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

    /// Up to twice as large, where cells are too small to tell their marks apart.
    pub fn enlarged(self) -> Self {
        let is_small = self.size.rows.max(self.size.cols) <= 200;
        let scale = if is_small {
            self.scale.max((2.0 * self.scale).min(16.0))
        } else {
            self.scale
        };
        Self { scale, ..self }
    }

    /// Colours the `chosen` cells, one rectangle for each run. Returns whether there were any.
    pub fn fill(&mut self, colour: &str, chosen: impl Fn(Cell) -> bool) -> bool {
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

    pub fn area(&mut self, label: &str, colour: &'static str, chosen: impl Fn(Cell) -> bool) {
        if self.fill(colour, chosen) {
            self.key.push((Mark::Area(colour), label.to_owned()));
        }
    }

    pub fn route(&mut self, label: &str, route: &Route) {
        if route.steps() > 0 {
            self.picture.append(line(
                route.corners().map(centre),
                BLUE,
                (2.0 / self.scale).max(0.16),
            ));
            self.key.push((Mark::Line(BLUE), label.to_owned()));
        }
    }

    pub fn marks(
        &mut self,
        label: &str,
        shape: fn(&'static str) -> Mark,
        colour: &'static str,
        cells: &[Cell],
    ) {
        if cells.len() > MAX_SHAPES {
            let mut marked = BitGrid::empty(self.size);
            for &cell in cells {
                marked.set(cell);
            }
            self.area(label, colour, |cell| marked.get(cell));
        } else if !cells.is_empty() {
            for (x, y) in cells.iter().copied().map(centre) {
                self.picture.append(shape(colour).at(x, y, 0.33));
            }
            self.key.push((shape(colour), label.to_owned()));
        }
    }

    /// A mark that stays visible however small the cells are.
    pub fn beacon(&mut self, label: &str, mark: Mark, cell: Cell) {
        let (x, y) = centre(cell);
        self.picture
            .append(mark.at(x, y, (6.0 / self.scale).max(0.33)));
        self.key.push((mark, label.to_owned()));
    }

    /// As `marks`, but a few of them stay visible however small the cells are.
    pub fn beacons(
        &mut self,
        label: &str,
        shape: fn(&'static str) -> Mark,
        colour: &'static str,
        cells: &[Cell],
    ) {
        if cells.is_empty() || cells.len() > MAX_BEACONS {
            return self.marks(label, shape, colour, cells);
        }
        for &cell in cells {
            let (x, y) = centre(cell);
            self.picture
                .append(shape(colour).at(x, y, (5.0 / self.scale).max(0.33)));
        }
        self.key.push((shape(colour), label.to_owned()));
    }

    pub fn route_with_ends(&mut self, route: Option<&Route>, start: Cell, goal: Option<Cell>) {
        if let Some(route) = route {
            self.route("route", route);
        }
        self.beacon("start", Mark::Dot(GREEN), start);
        if let Some(goal) = goal {
            self.beacon("goal", Mark::Ring(VERMILION), goal);
        }
    }

    /// Left out of a grid so large that they could not be made out.
    pub fn arrows(&mut self, direction_at: impl Fn(Cell) -> Option<Direction>) {
        if self.size.cells() > MAX_SHAPES {
            return;
        }
        for cell in self.size.all_cells() {
            let Some(direction) = direction_at(cell) else {
                continue;
            };
            let (x, y) = centre(cell);
            let towards = |direction: Direction, distance: f64| {
                let (sin, cos) = (f64::from(direction.eighths()) * FRAC_PI_4).sin_cos();
                (tidy(x + distance * cos), tidy(y + distance * sin))
            };
            let tip = towards(direction, 0.25);
            let tail = towards(direction.reverse(), 0.25);
            let [left, right] = [-2, 2].map(|eighths| towards(direction.turn(eighths), 0.16));
            self.picture
                .append(line([tail, tip, left, tip, right], INK, 0.06));
        }
    }

    pub fn finish(self, caption: String) -> String {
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
