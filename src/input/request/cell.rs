//! A cell as a request gives it.

use serde::Deserialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use super::fields::{Components, Value, named};
use super::object::object_only;
use super::scalars::Whole;
use crate::input::number::parse_whole;
use crate::solver::grid::Size;
use crate::solver::{Cell, Error, excerpt};

pub(super) type Coordinate = Whole<i64, { i64::MIN as i128 }, { i64::MAX as i128 }>;

/// A cell that is not yet known to be in the grid.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct GivenCell {
    row: Coordinate,
    col: Coordinate,
}

object_only!(GivenCell, r#"a cell such as {"row": 0, "col": 3}"#);

impl GivenCell {
    /// `name` is the field that it came from.
    pub fn within(self, size: Size, name: &str) -> Result<Cell, Error> {
        size.checked_cell(name, self.row.0, self.col.0)
    }

    /// As `within`, for a field that may be absent.
    pub fn or_default(
        cell: Option<Self>,
        default: Cell,
        size: Size,
        name: &str,
    ) -> Result<Cell, Error> {
        cell.map_or(Ok(default), |cell| cell.within(size, name))
    }

    /// As `within`, for the list `field`. `name` says what each of them is.
    pub fn all_within(
        cells: &[Self],
        size: Size,
        field: &str,
        name: &str,
    ) -> Result<Vec<Cell>, Error> {
        if cells.is_empty() {
            return Err(Error::request(
                field,
                format!("`{field}` is empty. Give at least one cell."),
            ));
        }
        let locate = |(index, cell): (usize, &Self)| {
            cell.within(size, name)
                .map_err(|error| error.in_field(format!("{field}[{index}]")))
        };
        cells.iter().enumerate().map(locate).collect()
    }

    pub fn coordinates(self) -> [i64; 2] {
        [self.row.0, self.col.0]
    }

    fn parse(text: &str) -> Option<Self> {
        let (row, col) = text.split_once(',')?;
        Some(Self {
            row: Whole(parse_whole(row.trim())?),
            col: Whole(parse_whole(col.trim())?),
        })
    }
}

impl Value for GivenCell {
    const FEWEST_IN_A_LIST: Option<usize> = Some(1);

    fn schema(components: &mut Components) -> RefOr<Schema> {
        named::<Cell>(components)
    }

    fn query_schema(_: &mut Components) -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .pattern(Some(r"^\d+,\d+$"))
            .description(Some("As `row,col`."))
            .into()
    }

    fn from_query(text: &str) -> Result<Self, String> {
        Self::parse(text)
            .ok_or_else(|| format!("{} is not a cell; write row,col as in 0,3", excerpt(text)))
    }
}
