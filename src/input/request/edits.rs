//! The `edits` field.

use serde::Deserialize;
use utoipa::ToSchema;

use super::cell::Coordinate;
use super::cost::Cost;
use super::fields::{Fields, named_values};
use super::object::object_only;
use super::scalars::Whole;
use crate::input::grid::CellLimit;
use crate::solver::grid::{MAX_SIDE, Size};
use crate::solver::maze::{Edge, Edit, Maze, Side, Tile};
use crate::solver::{Error, Result};

type Length = Whole<usize, 1, { MAX_SIDE as i128 }>;

/// A rectangle to make wall, floor or costlier, or whose cells get an edge. It lies wholly inside the grid.
#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schema(as = Edit)]
struct GivenEdit {
    #[schema(value_type = u32)]
    row: Coordinate,
    #[schema(value_type = u32)]
    col: Coordinate,
    /// Default: 1.
    #[schema(value_type = Option<u32>, minimum = 1)]
    rows: Option<Length>,
    /// Default: 1.
    #[schema(value_type = Option<u32>, minimum = 1)]
    cols: Option<Length>,
    /// Give this, `kind`, `add_cost` or `edge`.
    tile: Option<EditTile>,
    /// One of the map's kinds.
    kind: Option<String>,
    /// With `floor`: what it costs to enter. Default: 1.
    #[schema(value_type = Option<f64>, minimum = 0.01, maximum = 10_000)]
    cost: Option<Cost>,
    /// Adds to the cost of each floor cell, and leaves walls alone. No cell may pass 10,000. A `PATCH`
    /// cannot have it.
    #[schema(minimum = 0, maximum = 10_000)]
    add_cost: Option<f64>,
    /// The side of each cell that gets the `edge`.
    side: Option<Side>,
    /// It replaces all that either cell said of that side.
    edge: Option<Edge>,
    /// Only in a `PATCH`: nothing is changed unless each of its cells is this before the change.
    if_tile: Option<EditTile>,
}

object_only!(
    GivenEdit,
    r#"an edit such as {"row": 0, "col": 3, "tile": "wall"}"#
);
named_values!(GivenEdit);

/// What an edit makes of its cells.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum EditTile {
    Wall,
    Floor,
}

impl GivenEdit {
    fn size(&self) -> Size {
        Size {
            rows: self.rows.map_or(1, |rows| rows.0),
            cols: self.cols.map_or(1, |cols| cols.0),
        }
    }

    fn on(&self, grid: Size, tile: Tile) -> Result<Edit> {
        let corner = grid.checked_cell("edit", self.row.0, self.col.0)?;
        let Size { rows, cols } = self.size();
        let edit = Edit::of(corner, tile).spanning(rows, cols);
        edit.check(grid)?;
        Ok(edit)
    }

    fn tile(&self) -> Result<Tile> {
        let cost = self.cost.map(|cost| cost.0);
        let refuse = |field, message| Err(Error::request(field, message));
        let changes_cells = self.tile.is_some() || cost.is_some() || self.add_cost.is_some();
        if let Some(kind) = &self.kind {
            return match changes_cells || self.side.is_some() || self.edge.is_some() {
                true => refuse(
                    "kind",
                    "`kind` takes the place of `tile`, `cost`, `add_cost` and `edge`. Give one.",
                ),
                false => Tile::of_kind(kind),
            };
        }
        match (self.side, self.edge) {
            (None, None) => {}
            (Some(_), None) => {
                return refuse("edge", "An edit with a `side` is missing its `edge`.");
            }
            (None, Some(_)) => {
                return refuse("side", "An edit with an `edge` is missing its `side`.");
            }
            _ if changes_cells => {
                return refuse(
                    "edge",
                    "An edit changes either cells or an `edge`. Give two edits.",
                );
            }
            (Some(side), Some(edge)) => return Ok(Tile::Edge(side, edge)),
        }
        match (self.tile, cost, self.add_cost) {
            (Some(EditTile::Wall), None, None) => Ok(Tile::Wall),
            (Some(EditTile::Floor), cost, None) => Ok(Tile::Floor { cost }),
            (None, None, Some(extra)) => Ok(Tile::AddCost(extra)),
            (Some(EditTile::Wall), Some(_), None) => {
                refuse("cost", "`cost` goes with `floor`, not with `wall`.")
            }
            (None, _, None) => refuse("tile", "An edit is missing its `tile`, or `add_cost`."),
            (_, _, Some(_)) => refuse(
                "add_cost",
                "`add_cost` takes the place of `tile` and `cost`. Give one or the other.",
            ),
        }
    }
}

pub(crate) struct Edits(Vec<GivenEdit>);

impl Edits {
    pub fn declare(fields: &mut impl Fields) -> Self {
        let edits = Self::declare_any(fields);
        if let Some((index, _)) = edits.expected_tiles().next() {
            let message = "`if_tile` goes only with a change to a named map, by PATCH.";
            fields.refuse(Error::request(format!("edits[{index}].if_tile"), message));
        }
        edits
    }

    /// Those of a change to a named map.
    pub fn declare_lasting(fields: &mut impl Fields) -> Self {
        let edits = Self::declare_any(fields);
        if let Some(index) = edits.0.iter().position(|edit| edit.add_cost.is_some()) {
            let message = "A change cannot have `add_cost`, since a retry would add it twice. Give `floor` with a `cost`.";
            fields.refuse(Error::request(format!("edits[{index}].add_cost"), message));
        }
        edits
    }

    fn declare_any(fields: &mut impl Fields) -> Self {
        let about = "Changes to the maze, applied in order: doors, towers, or \"what if\".";
        Self(fields.list::<_, 10_000>("edits", about).unwrap_or_default())
    }

    /// The row and column of each one's top left cell.
    pub fn corners(&self) -> impl Iterator<Item = [i64; 2]> {
        self.0.iter().map(|edit| [edit.row.0, edit.col.0])
    }

    /// The index of each that has `if_tile`, and whether that is floor.
    pub fn expected_tiles(&self) -> impl Iterator<Item = (usize, bool)> {
        let expected =
            |(index, edit): (usize, &GivenEdit)| Some((index, edit.if_tile? == EditTile::Floor));
        self.0.iter().enumerate().filter_map(expected)
    }

    /// The rows and columns of each one.
    pub fn sizes(&self) -> impl Iterator<Item = Size> {
        self.0.iter().map(GivenEdit::size)
    }

    /// The edits, if they all lie inside `maze`, and name only its kinds.
    pub fn checked(&self, maze: &Maze, limit: CellLimit) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        let mut area = 0;
        for (index, edit) in self.0.iter().enumerate() {
            let name = || format!("edits[{index}]");
            let tile = edit.tile().map_err(|error| error.under(&name()))?;
            let edit = edit
                .on(maze.size(), tile)
                .map_err(|error| error.in_field(name()))?;
            maze.check_edits(&[edit])
                .map_err(|error| error.under(&name()))?;
            area += edit.window.size().cells();
            if area > limit.cells {
                let message = format!(
                    "Together the edits cover more than the limit of {} cells. Send fewer, or raise \
                     --max-cells.",
                    limit.cells
                );
                return Err(Error::limit(message).in_field("edits"));
            }
            edits.push(edit);
        }
        Ok(edits)
    }
}
