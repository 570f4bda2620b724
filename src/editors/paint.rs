//! Giving each cell of a scene its meaning: first the ground, then the markers, and then the freely drawn walls.

use std::collections::HashMap;

use super::canvas::{Canvas, Origin, cells_in, show};
use super::legend::{Meaning, NameLegend, World};
use super::scene::{Block, Layer, Object, Result, Scene, Tile, checked_size};
use super::shape::{Outline, Point, SLACK, Shape, Spans};
use super::traits::Traits;
use super::vocabulary::listed;
use super::walls::Walls;

/// A tile may be drawn this far beyond its cell, and still count there.
const ROUNDED_AWAY: f64 = 0.25 + SLACK;

/// Where a tile counts that is drawn elsewhere than its cell.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Placement {
    /// At its cell
    Placed,
    /// At the cells that it covers
    Drawn,
}

/// A layer, with the meaning of each of its tiles and objects.
struct Roles<'a> {
    layer: &'a Layer,
    of_tiles: Vec<Option<Meaning>>,
    of_objects: Vec<Option<Meaning>>,
}

/// A tile or an object that marks some cells. Its shape is measured in cells.
struct Marker<'a> {
    meaning: Meaning,
    name: &'a str,
    shape: Shape,
    /// Whether it marks only the cell under its middle.
    is_one_piece: bool,
}

struct Painter<'a> {
    canvas: Canvas,
    /// The size of the canvas's cells.
    cell: Point,
    placement: Option<Placement>,
    markers: Vec<Marker<'a>>,
    walls: Vec<Shape>,
}

impl Scene {
    pub fn paint(&self, legend: &NameLegend, placement: Option<Placement>) -> Result<Canvas> {
        if self.stagger.is_some() && legend.world == World::Dungeon {
            return Err("The map is hexagonal, and a dungeon's cells are squares.".to_owned());
        }
        let layers = self.roles(legend)?;
        // LDtk lets each layer have a grid of its own.
        let with_roles = layers
            .iter()
            .filter(|roles| roles.of_tiles.iter().any(has_role));
        let finest = with_roles
            .map(|roles| roles.layer.cell)
            .min_by(|one, other| one[0].total_cmp(&other[0]));
        let cell = finest.unwrap_or(self.cell);
        let mut painter = Painter {
            canvas: self.blank_canvas(cell, legend.other)?,
            cell,
            placement,
            markers: Vec::new(),
            walls: Vec::new(),
        };
        for roles in &layers {
            painter.add_tiles(roles)?;
            for (object, meaning) in roles.layer.objects.iter().zip(&roles.of_objects) {
                if let Some(meaning) = meaning.filter(|_| has_role(meaning)) {
                    painter.add_object(object, meaning, roles.layer)?;
                }
            }
        }
        painter.finish()
    }

    /// Each object and IntGrid value must have a role, or be ignored.
    fn roles(&self, legend: &NameLegend) -> Result<Vec<Roles<'_>>> {
        let mut lacking = std::collections::BTreeSet::new();
        let mut layers = Vec::new();
        for layer in self.layers.iter().filter(|layer| !legend.leaves_out(layer)) {
            let mut meaning_of = |thing, needs_role: bool| {
                let meaning = legend.meaning_of(thing, layer)?;
                lacking.extend((needs_role && meaning.is_none()).then(|| name_of(thing, layer)));
                Ok(meaning)
            };
            layers.push(Roles {
                layer,
                of_tiles: layer
                    .tiles
                    .iter()
                    .map(|tile| meaning_of(&tile.traits, layer.has_values))
                    .collect::<Result<_>>()?,
                of_objects: layer
                    .objects
                    .iter()
                    .map(|object| meaning_of(&object.traits, true))
                    .collect::<Result<_>>()?,
            });
        }
        if lacking.is_empty() {
            return Ok(layers);
        }
        Err(format!(
            r#"The legend has no role for {}. Give each one, or list it under "ignore". {}"#,
            listed(lacking.into_iter().map(|name| serde_json::json!(name))),
            self.vocabulary
        ))
    }

    fn blank_canvas(&self, cell: Point, other: Meaning) -> Result<Canvas> {
        let spans = match self.extent {
            Some(extent) => [0, 1].map(|axis| 0..(extent[axis] / cell[axis]).ceil() as i64),
            None => self.spans_in_use(cell).unwrap_or_default(),
        };
        let [cols, rows] = spans
            .clone()
            .map(|span| span.end.saturating_sub(span.start).max(0) as usize);
        let size = checked_size(cols, rows)?;
        if size.cells() == 0 || spans.iter().any(|span| i32::try_from(span.start).is_err()) {
            return Err("The map has no cells, or they lie too far out.".to_owned());
        }
        Ok(Canvas {
            origin: Origin {
                x: spans[0].start,
                y: spans[1].start,
                is_of_infinite_map: self.extent.is_none(),
            },
            moves: self
                .stagger
                .map(|stagger| stagger.moves([spans[0].start, spans[1].start])),
            partly_covered: Vec::new(),
            size,
            cells: vec![Meaning::Ignored; size.cells()],
            other,
        })
    }

    /// The smallest box around every tile and object.
    fn spans_in_use(&self, cell: Point) -> Option<Spans> {
        let spans = self.layers.iter().flat_map(|layer| {
            let tiles = layer
                .blocks
                .iter()
                .flat_map(|block| block.placed(|number| number != 0));
            let objects = layer
                .objects
                .iter()
                .map(move |object| object.shape.in_cells(layer.offset, cell).spans());
            tiles.map(|(at, _)| at.map(|at| at..at + 1)).chain(objects)
        });
        spans.reduce(|one, other| {
            [0, 1].map(|axis| {
                one[axis].start.min(other[axis].start)..one[axis].end.max(other[axis].end)
            })
        })
    }
}

fn has_role(meaning: &Option<Meaning>) -> bool {
    *meaning > Some(Meaning::Ignored)
}

pub(super) fn name_of<'a>(thing: &'a Traits, layer: &'a Layer) -> &'a str {
    thing.names.first().map_or(layer.name(), String::as_str)
}

/// The corners of a tile's picture from the top left of its cell, unless it is drawn in that cell.
fn displaced(tile: &Tile, block: &Block, layer: &Layer) -> Option<[Point; 2]> {
    let [least, most] = tile
        .drawn
        .map(|corner| [0, 1].map(|axis| corner[axis] + block.shift[axis] + layer.offset[axis]));
    let sticks_out = |axis: usize| {
        (-least[axis]).max(most[axis] - layer.cell[axis]) > ROUNDED_AWAY * layer.cell[axis]
    };
    (sticks_out(0) || sticks_out(1)).then_some([least, most])
}

impl<'a> Painter<'a> {
    fn add_tiles(
        &mut self,
        Roles {
            layer, of_tiles, ..
        }: &Roles<'a>,
    ) -> Result<()> {
        if !of_tiles.iter().any(has_role) {
            return Ok(());
        }
        if [0, 1]
            .iter()
            .any(|&axis| layer.cell[axis] % self.cell[axis] != 0.0)
        {
            return Err(format!(
                "The layer {:?} has cells of another size, so it does not lie on the grid.",
                layer.name()
            ));
        }
        let scale = [0, 1].map(|axis| (layer.cell[axis] / self.cell[axis]) as i64);
        let meanings: Vec<_> = [&None]
            .into_iter()
            .chain(of_tiles)
            .map(|meaning| meaning.unwrap_or(Meaning::Ignored))
            .collect();
        for block in &layer.blocks {
            let mut with_roles = block.placed(|number| meanings[number] != Meaning::Ignored);
            with_roles.try_for_each(|(at, index)| {
                let (tile, meaning) = (&layer.tiles[index], meanings[index + 1]);
                let corners = match displaced(tile, block, layer)
                    .filter(|_| self.placement != Some(Placement::Placed))
                {
                    Some(_) if self.placement.is_none() || layer.is_projected => {
                        return Err(drawn_elsewhere(at, layer));
                    }
                    Some(corners) => corners,
                    None if meaning.is_marker() => [[0.0; 2], layer.cell],
                    None if scale == [1, 1] => {
                        self.canvas.paint(at, meaning);
                        return Ok(());
                    }
                    None => {
                        let spans =
                            [0, 1].map(|axis| at[axis] * scale[axis]..(at[axis] + 1) * scale[axis]);
                        self.canvas.fill(&spans, meaning);
                        return Ok(());
                    }
                };
                let shape = Shape {
                    outline: Outline::Box,
                    points: corners.to_vec(),
                };
                let top_left = [0, 1].map(|axis| at[axis] as f64 * layer.cell[axis]);
                self.add_shape(
                    shape.in_cells(top_left, self.cell),
                    meaning,
                    name_of(&tile.traits, layer),
                    false,
                );
                Ok(())
            })?;
        }
        Ok(())
    }

    fn add_object(&mut self, object: &'a Object, meaning: Meaning, layer: &'a Layer) -> Result<()> {
        let name = name_of(&object.traits, layer);
        let is_offset = layer.is_projected
            && [0, 1]
                .iter()
                .any(|&axis| layer.offset[axis].abs() > ROUNDED_AWAY * self.cell[axis]);
        let shape = object.shape.in_cells(
            if layer.is_projected {
                [0.0; 2]
            } else {
                layer.offset
            },
            self.cell,
        );
        let between_cells = shape
            .runs_between_cells()
            .then_some("is a line that runs between cells");
        if let Some(misfit) = object
            .misfit
            .or(is_offset.then_some("is offset on an isometric or hexagonal map"))
            .or(between_cells)
        {
            let place = show(shape.middle_cell());
            return Err(format!(
                "The object {name:?} at {place} {misfit}, so it does not lie on the grid."
            ));
        }
        self.add_shape(
            shape,
            meaning,
            name,
            matches!(meaning, Meaning::Start | Meaning::Gold | Meaning::Monster),
        );
        Ok(())
    }

    fn add_shape(&mut self, shape: Shape, meaning: Meaning, name: &'a str, is_one_piece: bool) {
        let within = self.canvas.clip(&shape.spans());
        match meaning {
            _ if meaning.is_marker() => self.markers.push(Marker {
                meaning,
                name,
                shape,
                is_one_piece,
            }),
            _ if shape.is_flat() => self.canvas.fill(&within, meaning),
            Meaning::Wall => self.walls.push(shape),
            _ => {
                shape.trace(&within, |at, _| self.canvas.paint(at, meaning));
                for (y, columns) in shape.inside(&within) {
                    self.canvas.paint_run(y, columns, meaning);
                }
            }
        }
    }

    fn finish(mut self) -> Result<Canvas> {
        // The walls go around the cells that markers stand on, and markers overhang only what is then open.
        let mut places = HashMap::new();
        let marked: Vec<_> = self
            .markers
            .iter()
            .map(|marker| marker.cells(&self.canvas))
            .collect();
        for (marker, [stands_on, _]) in self.markers.iter().zip(&marked) {
            for &at in stands_on {
                self.canvas.paint(at, marker.meaning);
                let middle = marker.shape.middle();
                let place = marker
                    .is_one_piece
                    .then(|| [0, 1].map(|axis| middle[axis] - at[axis] as f64));
                places.insert(at, place);
            }
        }
        Walls::paint(&mut self.canvas, &self.walls, &places)?;
        for (marker, [_, overhangs]) in self.markers.iter().zip(&marked) {
            for &at in overhangs {
                if self.canvas.meaning_at(at) != Some(Meaning::Wall) {
                    self.canvas.paint(at, marker.meaning);
                }
            }
        }
        for (marker, cells) in self.markers.iter().zip(&marked) {
            marker.check_shown(cells.iter().flatten().map(|&at| self.canvas.meaning_at(at)))?;
        }
        Ok(self.canvas)
    }
}

fn drawn_elsewhere(at: [i64; 2], layer: &Layer) -> String {
    let drawn = if layer.is_projected {
        ""
    } else {
        ", or --tiles drawn to count them at the cells that they cover"
    };
    format!(
        "In the layer {:?}, the tile at {} is drawn elsewhere than its cell, since it is offset by part of a cell or more, \
         or is larger than one. Pass --tiles placed to count such tiles at their cells{drawn}.",
        layer.name(),
        show(at)
    )
}

impl Marker<'_> {
    /// The cells of the map that it stands on, and those that it only overhangs.
    fn cells(&self, canvas: &Canvas) -> [Vec<[i64; 2]>; 2] {
        let (shape, within) = (&self.shape, canvas.clip(&self.shape.spans()));
        let mut stands_on =
            Vec::from_iter(Some(shape.middle_cell()).filter(|&at| canvas.index(at).is_some()));
        let mut overhangs = Vec::new();
        if self.is_one_piece {
            return [stands_on, overhangs];
        }
        if shape.is_flat() {
            overhangs.extend(cells_in(within.clone()));
        } else {
            shape.trace(&within, |at, _| overhangs.push(at));
            let runs = shape.inside(&within).into_iter();
            stands_on.extend(runs.flat_map(|(y, columns)| columns.map(move |x| [x, y])));
        }
        // A door to the next level often lies just beyond the edge. It makes no hole in a wall there.
        if self.meaning == Meaning::Exit && stands_on.is_empty() && overhangs.is_empty() {
            let (own, near) = (shape.spans(), canvas.clip(&shape.spans_within(1.0 + SLACK)));
            let map = canvas.spans();
            let nearest = |axis: usize| {
                let [first, last] = [own[axis].start, own[axis].end - 1]
                    .map(|at| at.clamp(map[axis].start, map[axis].end - 1));
                first..last + 1
            };
            overhangs.extend(
                cells_in([0, 1].map(nearest)).filter(|_| near.iter().all(|span| !span.is_empty())),
            );
        }
        [stands_on, overhangs]
    }

    /// A marker that vanished would let a broken level pass. `found` is what its cells have become.
    fn check_shown(&self, found: impl Iterator<Item = Option<Meaning>> + Clone) -> Result<()> {
        if found.clone().any(|meaning| meaning == Some(self.meaning)) {
            return Ok(());
        }
        let fault = match found.max().flatten() {
            Some(Meaning::Wall) => "lies outside the map, behind a wall",
            Some(_) => "is hidden by another marker, and a cell can have only one",
            None => "lies outside the map",
        };
        Err(format!(
            "{:?} at {} {fault}.",
            self.name,
            show(self.shape.spans().map(|span| span.start))
        ))
    }
}
