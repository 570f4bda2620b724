//! Giving each cell of a scene its meaning.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::legend::{Meaning, NameLegend, World, listed, to_start_from};
use super::scene::{Layer, Object, Result, Scene, checked_size};
use super::shape::{Point, Shape};
use crate::solver::Cell;
use crate::solver::grid::Size;

/// Where row 0 and column 0 lie among the editor's cells.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Origin {
    x: i64,
    y: i64,
    #[serde(skip)]
    pub is_of_infinite_map: bool,
}

impl Origin {
    /// A cell as the editor shows it.
    pub fn show(self, cell: Cell) -> String {
        show([self.x + cell.col as i64, self.y + cell.row as i64])
    }
}

fn show([x, y]: [i64; 2]) -> String {
    format!("x {x}, y {y}")
}

pub(crate) struct PaintedGrid {
    pub origin: Origin,
    pub(super) size: Size,
    /// In reading order. No name covers those that are `Ignored`.
    pub(super) cells: Vec<Meaning>,
}

/// One tile or object that has a role.
struct Stroke<'a> {
    meaning: Meaning,
    name: &'a str,
    /// The columns and rows around it, as the editor counts them.
    spans: [Range<i64>; 2],
    /// Absent if it fills those.
    shape: Option<&'a Shape>,
}

impl Scene {
    /// What to tell someone who has given no legend.
    pub fn ask_for_legend(&self, world: World) -> String {
        format!(
            "Say what is solid with --legend. The map's names are {}. Start from --legend '{}'",
            listed(&self.names),
            to_start_from(world, &self.names_in_need(|_, _| true))
        )
    }

    pub fn paint(&self, legend: &NameLegend) -> Result<PaintedGrid> {
        let in_need = self.names_in_need(|names, layer| legend.meaning_of(names, layer).is_none());
        if !in_need.is_empty() {
            return Err(format!(
                r#"The legend has no role for {}. Give each one, or list it under "ignore". The map's names are {}."#,
                listed(&in_need),
                listed(&self.names)
            ));
        }
        let cell = self.finest_cell(legend);
        let mut grid = self.blank_grid(cell)?;
        for are_markers in [false, true] {
            self.for_each_stroke(legend, cell, &mut |stroke| {
                if stroke.meaning.is_marker() == are_markers {
                    grid.apply(&stroke, legend.other);
                }
                Ok(())
            })?;
        }
        self.for_each_stroke(legend, cell, &mut |stroke| grid.check_marker(&stroke))?;
        Ok(grid)
    }

    /// A name for each object and IntGrid value that `lacks_role`, by its names and its layer's.
    fn names_in_need(&self, lacks_role: impl Fn(&[String], &str) -> bool) -> BTreeSet<String> {
        let mut in_need = BTreeSet::new();
        for layer in &self.layers {
            let values = layer.tile_names.values().filter(|_| layer.tiles_need_roles);
            let things = layer
                .objects
                .iter()
                .map(|object| &object.names)
                .chain(values);
            let lacking = things.filter(|names| lacks_role(names, &layer.name));
            in_need.extend(lacking.map(|names| names.first().unwrap_or(&layer.name).clone()));
        }
        in_need
    }

    /// LDtk lets each layer have a grid of its own.
    fn finest_cell(&self, legend: &NameLegend) -> Point {
        let layers = self
            .layers
            .iter()
            .filter(|layer| !tile_roles(layer, legend).is_empty());
        let finest = layers
            .map(|layer| layer.cell)
            .min_by(|one, other| one[0].total_cmp(&other[0]));
        finest.unwrap_or(self.cell)
    }

    fn blank_grid(&self, cell: Point) -> Result<PaintedGrid> {
        let spans = match self.extent {
            Some(extent) => [0, 1].map(|axis| 0..(extent[axis] / cell[axis]).ceil() as i64),
            None => self.spans_in_use(cell).unwrap_or_default(),
        };
        let [cols, rows] = spans
            .clone()
            .map(|span| span.end.saturating_sub(span.start).max(0) as usize);
        let size = checked_size(cols, rows)?;
        if size.cells() == 0 {
            return Err("The map has no cells.".to_owned());
        }
        Ok(PaintedGrid {
            origin: Origin {
                x: spans[0].start,
                y: spans[1].start,
                is_of_infinite_map: self.extent.is_none(),
            },
            size,
            cells: vec![Meaning::Ignored; size.cells()],
        })
    }

    /// The smallest box around every tile and object.
    fn spans_in_use(&self, cell: Point) -> Option<[Range<i64>; 2]> {
        let spans = self.layers.iter().flat_map(|layer| {
            let tiles = layer
                .tiles()
                .map(move |(at, _)| tile_spans(layer, at, cell));
            let objects = layer.objects.iter();
            tiles
                .chain(objects.map(move |object| object.shape.in_cells(layer.offset, cell).spans()))
        });
        spans.reduce(|one, other| {
            [0, 1].map(|axis| {
                one[axis].start.min(other[axis].start)..one[axis].end.max(other[axis].end)
            })
        })
    }

    fn for_each_stroke(
        &self,
        legend: &NameLegend,
        cell: Point,
        visit: &mut impl FnMut(Stroke) -> Result<()>,
    ) -> Result<()> {
        for layer in &self.layers {
            let roles = tile_roles(layer, legend);
            if !roles.is_empty() {
                check_alignment(layer, cell)?;
                for (at, tile) in layer.tiles() {
                    if let Some(&(meaning, name)) = roles.get(&tile) {
                        visit(Stroke {
                            meaning,
                            name,
                            spans: tile_spans(layer, at, cell),
                            shape: None,
                        })?;
                    }
                }
            }
            for object in &layer.objects {
                if let Some(meaning) = role_of(&object.names, layer, legend) {
                    stroke_object(object, meaning, layer, cell, visit)?;
                }
            }
        }
        Ok(())
    }
}

impl PaintedGrid {
    /// A coin that hangs over the edge of a wall must not make a hole in it.
    fn apply(&mut self, stroke: &Stroke, other: Meaning) {
        for (at, index) in self.cells_under(stroke) {
            let is_wall = self.cells[index] == Meaning::Wall
                || (self.cells[index], other) == (Meaning::Ignored, Meaning::Wall);
            let only_overhangs = stroke.meaning.is_marker()
                && stroke.shape.is_some_and(|shape| !shape.stands_on(at));
            if !(is_wall && only_overhangs) {
                self.cells[index] = self.cells[index].max(stroke.meaning);
            }
        }
    }

    /// Each as the editor counts it, and by its index.
    fn cells_under<'a>(
        &self,
        stroke: &'a Stroke,
    ) -> impl Iterator<Item = ([i64; 2], usize)> + use<'a> {
        let (
            Origin {
                x: left, y: top, ..
            },
            Size { rows, cols },
        ) = (self.origin, self.size);
        let [across, down] = &stroke.spans;
        let across = across.start.max(left)..across.end.min(left + cols as i64);
        let down = down.start.max(top)..down.end.min(top + rows as i64);
        let cells = down.flat_map(move |y| across.clone().map(move |x| [x, y]));
        cells
            .filter(|&at| stroke.shape.is_none_or(|shape| shape.overlaps(at)))
            .map(move |[x, y]| ([x, y], (y - top) as usize * cols + (x - left) as usize))
    }

    /// A marker that vanished would let a broken level pass.
    fn check_marker(&self, stroke: &Stroke) -> Result<()> {
        let is_shown = |(_, index): (_, usize)| self.cells[index] == stroke.meaning;
        if !stroke.meaning.is_marker() || self.cells_under(stroke).any(is_shown) {
            return Ok(());
        }
        let fault = match self.cells_under(stroke).next() {
            Some(_) => "is hidden by another marker, and a cell can have only one",
            None => "lies outside the map",
        };
        let corner = stroke.spans.each_ref().map(|span| span.start);
        Err(format!("{:?} at {} {fault}.", stroke.name, show(corner)))
    }
}

fn role_of(names: &[String], layer: &Layer, legend: &NameLegend) -> Option<Meaning> {
    legend
        .meaning_of(names, &layer.name)
        .filter(|&meaning| meaning != Meaning::Ignored)
}

/// The meaning and a name of each of its tiles that has a role.
fn tile_roles<'a>(layer: &'a Layer, legend: &NameLegend) -> HashMap<u32, (Meaning, &'a str)> {
    let role = |(&tile, names): (&u32, &'a Vec<String>)| {
        let name = names.first().unwrap_or(&layer.name);
        Some((tile, (role_of(names, layer, legend)?, name.as_str())))
    };
    layer.tile_names.iter().filter_map(role).collect()
}

fn tile_spans(layer: &Layer, at: [i64; 2], cell: Point) -> [Range<i64>; 2] {
    [0, 1].map(|axis| {
        let edge = |tiles: i64| {
            ((layer.offset[axis] + tiles as f64 * layer.cell[axis]) / cell[axis]).round() as i64
        };
        edge(at[axis])..edge(at[axis] + 1)
    })
}

fn check_alignment(layer: &Layer, cell: Point) -> Result<()> {
    let fits = |pixels: Point| [0, 1].iter().all(|&axis| pixels[axis] % cell[axis] == 0.0);
    let misfit = match layer.misfit {
        Some(misfit) => misfit,
        None if !fits(layer.offset) => "is offset by part of a cell",
        None if !fits(layer.cell) => "has cells of another size",
        None => return Ok(()),
    };
    Err(format!(
        "The layer {:?} {misfit}, so it does not lie on the grid.",
        layer.name
    ))
}

fn stroke_object(
    object: &Object,
    meaning: Meaning,
    layer: &Layer,
    cell: Point,
    visit: &mut impl FnMut(Stroke) -> Result<()>,
) -> Result<()> {
    let name = object.names.first().unwrap_or(&layer.name);
    let shape = object.shape.in_cells(layer.offset, cell);
    let between_cells = shape
        .runs_between_cells()
        .then_some("is a line that runs between cells");
    if let Some(misfit) = object.misfit.or(layer.misfit).or(between_cells) {
        let place = show(shape.middle_cell());
        return Err(format!(
            "The object {name:?} at {place} {misfit}, so it does not lie on the grid."
        ));
    }
    if meaning == Meaning::Start {
        let spans = shape.middle_cell().map(|at| at..at.saturating_add(1));
        return visit(Stroke {
            meaning,
            name,
            spans,
            shape: None,
        });
    }
    visit(Stroke {
        meaning,
        name,
        spans: shape.spans(),
        shape: Some(&shape),
    })
}
