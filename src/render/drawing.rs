//! A grid's picture, one unit to a cell, and its key.

use std::f64::consts::FRAC_PI_2;
use std::fmt::Write;

use svg::Node;
use svg::node::element::{Group, Path, Rectangle};

use super::layout::Layout;
use super::sheet::{BLUE, GREEN, INK, Mark, OPEN, Sheet, VERMILION, WHITE, line, tidy};
use crate::solver::grid::{BitGrid, Hexagons, Route, Size};
use crate::solver::maze::Side;
use crate::solver::{Cell, Direction};

/// Past this many of one mark, they are drawn as plain cells, which merge into runs.
const MAX_SHAPES: usize = 5000;
const MAX_BEACONS: usize = 200;
/// How the tints look in the key.
const PALE_BLUE: &str = "#c1dae9";
const PALE_VERMILION: &str = "#ecd6c6";

pub(super) struct Drawing {
    layout: Layout,
    /// Pixels to a cell.
    scale: f64,
    picture: Group,
    /// The side of the unit whose routes are drawn.
    pub unit_size: usize,
    pub key: Vec<(Mark, String)>,
}

impl Drawing {
    pub fn new(size: Size) -> Self {
        Self::laid_out(size, None)
    }

    pub fn laid_out(size: Size, hexagons: Option<Hexagons>) -> Self {
        let layout = Layout { size, hexagons };
        let (width, height) = layout.extent();
        // Whole pixels keep the cells even. A very long grid gets less than one.
        let fit = (760.0 / width).min(600.0 / height).floor().clamp(1.0, 44.0);
        let mut drawing = Self {
            layout,
            scale: fit.min(4000.0 / width.max(height)),
            picture: Group::new(),
            unit_size: 1,
            key: Vec::new(),
        };
        if hexagons.is_some() {
            let floor = Path::new()
                .set("d", drawing.runs(|_| true))
                .set("fill", OPEN);
            drawing
                .picture
                .append(floor.set("stroke", WHITE).set("stroke-width", 0.06));
        } else {
            let floor = Rectangle::new().set("width", width).set("height", height);
            drawing.picture.append(floor.set("fill", OPEN));
        }
        drawing
    }

    /// Up to twice as large, where cells are too small to tell their marks apart.
    pub fn enlarged(self) -> Self {
        let is_small = self.layout.size.rows.max(self.layout.size.cols) <= 200;
        let scale = if is_small {
            self.scale.max((2.0 * self.scale).min(16.0))
        } else {
            self.scale
        };
        Self { scale, ..self }
    }

    /// A path around the `chosen` cells.
    fn runs(&self, chosen: impl Fn(Cell) -> bool) -> String {
        self.path_of_runs(chosen, |path, first, length| {
            self.layout.outline_run(path, first, length)
        })
    }

    fn path_of_runs(
        &self,
        chosen: impl Fn(Cell) -> bool,
        add: impl Fn(&mut String, Cell, usize) -> std::fmt::Result,
    ) -> String {
        let mut runs = String::new();
        for row in 0..self.layout.size.rows {
            let mut col = 0;
            while col < self.layout.size.cols {
                let length = (col..self.layout.size.cols)
                    .take_while(|&col| chosen(Cell::new(row, col)))
                    .count();
                if length > 0 {
                    _ = add(&mut runs, Cell::new(row, col), length);
                }
                col += length + 1;
            }
        }
        runs
    }

    /// Colours the `chosen` cells. Returns whether there were any.
    pub fn fill(&mut self, colour: &str, chosen: impl Fn(Cell) -> bool) -> bool {
        let runs = self.runs(chosen);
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

    /// As `fill`, but what lies below still shows: around a square in each cell, or else through the colour.
    pub fn overlay(&mut self, colour: &str, chosen: impl Fn(Cell) -> bool) {
        let path = if self.scale < 8.0 || self.layout.hexagons.is_some() {
            Path::new()
                .set("d", self.runs(chosen))
                .set("fill", colour)
                .set("opacity", 0.55)
        } else {
            let lines = self.path_of_runs(chosen, |path, Cell { row, col }, length| {
                write!(path, "M{col}.2 {row}.5h{}.6", length - 1)
            });
            Path::new()
                .set("d", lines)
                .set("stroke", colour)
                .set("stroke-width", 0.6)
                .set("stroke-dasharray", "0.6 0.4")
        };
        self.picture.append(path);
    }

    pub fn area(&mut self, label: &str, colour: &'static str, chosen: impl Fn(Cell) -> bool) {
        if self.fill(colour, chosen) {
            self.key.push((Mark::Area(colour), label.to_owned()));
        }
    }

    pub fn route(&mut self, label: &str, route: &Route) {
        if route.steps() > 0 {
            for section in route.sections().filter(|section| section.steps() > 0) {
                // A row or a column of hexagons may zigzag.
                let places: Vec<_> = match self.layout.hexagons {
                    Some(_) => section.cells().collect(),
                    None => section.corners().collect(),
                };
                let points = places.into_iter().map(|place| self.centre_of_unit(place));
                self.picture
                    .append(line(points, BLUE, (2.0 / self.scale).max(0.16)));
            }
            self.key.push((Mark::Line(BLUE), label.to_owned()));
        }
        let end = route.end();
        let waypoints = route.sections().flat_map(|section| &section.waypoints);
        let dots: String = waypoints
            .filter(|&&place| place != end)
            .map(|&place| self.centre_of_unit(place))
            .map(|(x, y)| format!("M{x} {y}h0"))
            .collect();
        if !dots.is_empty() {
            let dots = Path::new()
                .set("d", dots)
                .set("stroke", BLUE)
                .set("stroke-linecap", "round");
            self.picture
                .append(dots.set("stroke-width", tidy(self.at_least(5.0, 0.42))));
            self.key.push((Mark::Dot(BLUE), "waypoint".to_owned()));
        }
    }

    /// A line between the centres of two cells, whatever the unit's size.
    pub fn ray(&mut self, label: &str, colour: &'static str, ends: [Cell; 2]) {
        let points = ends.map(|cell| self.layout.centre(cell));
        self.picture
            .append(line(points, colour, self.at_least(1.5, 0.1)));
        self.key.push((Mark::Line(colour), label.to_owned()));
    }

    pub fn add(&mut self, group: Group) {
        self.picture.append(group);
    }

    /// A length in cells, raised to so many pixels.
    pub fn at_least(&self, pixels: f64, cells: f64) -> f64 {
        cells.max(pixels / self.scale)
    }

    pub fn centre_of_unit(&self, place: Cell) -> (f64, f64) {
        let ((x, y), further) = (self.layout.centre(place), (self.unit_size - 1) as f64 / 2.0);
        (x + further, y + further)
    }

    /// The outline of the unit at each of `places`, if it is larger than a cell.
    pub fn units(&mut self, places: &[Cell]) {
        let side = self.unit_size;
        if side == 1 {
            return;
        }
        let square = |place: &Cell| format!("M{} {}h{side}v{side}h-{side}z", place.col, place.row);
        let outlines = Path::new()
            .set("d", places.iter().map(square).collect::<String>())
            .set("fill", BLUE)
            .set("fill-opacity", 0.2)
            .set("stroke", BLUE)
            .set("stroke-width", tidy((1.0 / self.scale).max(0.06)));
        self.picture.append(outlines);
        self.key
            .push((Mark::Area(PALE_BLUE), format!("unit, {side} by {side}")));
    }

    /// Dashed lines, each with a dot at every end that it leads to. They are `(from, to, is_one_way)`.
    pub fn links(&mut self, label: &str, colour: &'static str, links: &[(Cell, Cell, bool)]) {
        if links.is_empty() {
            return;
        }
        let (mut lines, mut dots) = (String::new(), String::new());
        for &(from, to, is_one_way) in links {
            let [(x0, y0), (x1, y1)] = [from, to].map(|place| self.centre_of_unit(place));
            _ = write!(lines, "M{x0} {y0}L{x1} {y1}");
            _ = write!(dots, "M{x1} {y1}h0");
            if !is_one_way {
                _ = write!(dots, "M{x0} {y0}h0");
            }
        }
        let width = (1.2 / self.scale).max(0.08);
        let stroke = |moves: String, width: f64| {
            Path::new()
                .set("d", moves)
                .set("fill", "none")
                .set("stroke", colour)
                .set("stroke-width", tidy(width))
        };
        self.picture
            .append(stroke(lines, width).set("stroke-dasharray", tidy(3.0 * width)));
        self.picture
            .append(stroke(dots, 4.0 * width).set("stroke-linecap", "round"));
        self.key.push((Mark::Dashes(colour), label.to_owned()));
    }

    /// A line along each side in a cell's mask, `inset` from its edge.
    pub fn sides(
        &mut self,
        label: &str,
        colour: &'static str,
        inset: f64,
        mask_at: impl Fn(Cell) -> u8,
    ) {
        let (reach, length) = (0.5 - inset, tidy(1.0 - 2.0 * inset));
        let mut lines = String::new();
        for cell in self.layout.size.all_cells() {
            let ((x, y), mask) = (self.layout.centre(cell), mask_at(cell));
            for side in Side::ALL.into_iter().filter(|side| side.is_in(mask)) {
                let (x, y, way) = match side {
                    Side::Top => (x - reach, y - reach, 'h'),
                    Side::Right => (x + reach, y - reach, 'v'),
                    Side::Bottom => (x - reach, y + reach, 'h'),
                    Side::Left => (x - reach, y - reach, 'v'),
                };
                _ = write!(lines, "M{} {}{way}{length}", tidy(x), tidy(y));
            }
        }
        if !lines.is_empty() {
            let path = Path::new().set("d", lines).set("stroke", colour);
            self.picture.append(
                path.set("stroke-width", 0.12)
                    .set("stroke-linecap", "round"),
            );
            self.key.push((Mark::Line(colour), label.to_owned()));
        }
    }

    /// Tints the `chosen` cells, and lets what is under them show.
    pub fn tint(&mut self, label: &str, chosen: impl Fn(Cell) -> bool) {
        let runs = self.runs(chosen);
        self.picture.append(
            Path::new()
                .set("d", runs)
                .set("fill", VERMILION)
                .set("fill-opacity", 0.2),
        );
        self.key
            .push((Mark::Area(PALE_VERMILION), label.to_owned()));
    }

    pub fn marks(
        &mut self,
        label: &str,
        shape: fn(&'static str) -> Mark,
        colour: &'static str,
        cells: &[Cell],
    ) {
        if cells.len() > MAX_SHAPES {
            let mut marked = BitGrid::empty(self.layout.size);
            for &cell in cells {
                marked.set(cell);
            }
            self.area(label, colour, |cell| marked.get(cell));
        } else if !cells.is_empty() {
            for (x, y) in cells.iter().map(|&cell| self.layout.centre(cell)) {
                self.picture.append(shape(colour).at(x, y, 0.33));
            }
            self.key.push((shape(colour), label.to_owned()));
        }
    }

    /// A mark that stays visible however small the cells are.
    pub fn beacon(&mut self, label: &str, mark: Mark, cell: Cell) {
        let (x, y) = self.layout.centre(cell);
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
            let (x, y) = self.layout.centre(cell);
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
        if self.layout.size.cells() > MAX_SHAPES {
            return;
        }
        for cell in self.layout.size.all_cells() {
            let Some(direction) = direction_at(cell) else {
                continue;
            };
            let (x, y) = self.layout.centre(cell);
            let (next_x, next_y) = self.layout.centre(cell.step(direction));
            let heading = (next_y - y).atan2(next_x - x);
            let towards = |quarter_turns: f64, distance: f64| {
                let (sin, cos) = (heading + quarter_turns * FRAC_PI_2).sin_cos();
                (tidy(x + distance * cos), tidy(y + distance * sin))
            };
            let [tip, tail] = [0.0, 2.0].map(|turns| towards(turns, 0.25));
            let [left, right] = [-1.0, 1.0].map(|turns| towards(turns, 0.16));
            self.picture
                .append(line([tail, tip, left, tip, right], INK, 0.06));
        }
    }

    pub fn finish(self, caption: String) -> String {
        let Self {
            layout,
            scale,
            picture,
            key,
            ..
        } = self;
        Sheet {
            caption,
            picture,
            extent: layout.extent(),
            scale,
            key,
        }
        .finish()
    }
}
