//! The options that the grid routes share.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::legend::MazeLegend;
use crate::api::body::Body;
use crate::api::fields::{Whole, object_only};
use crate::api::job::Job;
use crate::api::problem::Result;
use crate::api::query::agree;
use crate::input::grid::Note;
use crate::input::number::parse_whole;
use crate::solver::Cell;
use crate::solver::grid::MAX_SIDE;
use crate::solver::maze::Maze;
use crate::solver::{self, excerpt, grid::Size};

pub(super) type Cols = Whole<usize, 1, { MAX_SIDE as i128 }>;
type Coordinate = Whole<i64, { i64::MIN as i128 }, { i64::MAX as i128 }>;

/// What `path` lists: `cells` is every cell, both ends included. `corners` is the ends and each
/// turn. `none` omits it.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::api) enum PathFormat {
    Cells,
    Corners,
    None,
}

/// A cell that is not yet known to be in the grid.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(super) struct Place {
    row: Coordinate,
    col: Coordinate,
}

object_only!(Place, r#"a cell such as {"row": 0, "col": 3}"#);

impl Place {
    /// `name` is the field that it came from.
    pub fn within(self, size: Size, name: &str) -> solver::Result<Cell> {
        size.checked_cell(name, self.row.0, self.col.0)
    }

    /// Reads `row,col` from the query string.
    pub fn from_query<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> std::result::Result<Option<Self>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let number = |text: &str| parse_whole(text.trim()).map(Whole);
        let place = text.split_once(',').and_then(|(row, col)| {
            Some(Self {
                row: number(row)?,
                col: number(col)?,
            })
        });
        place.map(Some).ok_or_else(|| {
            D::Error::custom(format!(
                "{} is not a cell; write row,col as in 0,3",
                excerpt(&text)
            ))
        })
    }
}

/// The start and the goal: from the body or the query, or else the `defaults`.
pub(super) fn ends(
    size: Size,
    in_body: [Option<Place>; 2],
    in_query: [Option<Place>; 2],
    defaults: [Cell; 2],
) -> Result<[Cell; 2]> {
    let end = |index: usize, name| -> Result<Cell> {
        let given = agree(name, in_body[index], in_query[index])?;
        Ok(given.map_or(Ok(defaults[index]), |place| place.within(size, name))?)
    };
    Ok([end(0, "start")?, end(1, "goal")?])
}

pub(super) fn read_maze(
    body: Body,
    grid: Option<&RawValue>,
    legend: Option<MazeLegend>,
    cols: Option<Cols>,
    job: &Job,
) -> Result<(Maze, Vec<Note>)> {
    let reading = crate::input::grid::read_maze(
        body.grid(grid)?,
        &MazeLegend::resolve(legend)?,
        &job.reading(cols),
    )?;
    Ok((reading.world, reading.notes))
}
