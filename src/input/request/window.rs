//! A rectangle of cells as a query gives it.

use serde::Deserialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use super::fields::{Components, Value};
use crate::solver::grid::{Size, Window};
use crate::solver::{Error, excerpt};

/// Its top left's row and column, and its rows and columns.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct GivenWindow([u32; 4]);

impl GivenWindow {
    pub fn within(self, size: Size) -> Result<Window, Error> {
        let [row, col, rows, cols] = self.0.map(|number| number as usize);
        if rows > 0
            && cols > 0
            && rows <= size.rows.saturating_sub(row)
            && cols <= size.cols.saturating_sub(col)
        {
            return Ok(Window {
                row,
                col,
                rows,
                cols,
            });
        }
        let message = format!(
            "The window of {rows} rows and {cols} columns from row {row}, column {col} is empty, or reaches \
             outside the grid of {} rows and {} columns.",
            size.rows, size.cols
        );
        Err(Error::request("window", message))
    }
}

impl Value for GivenWindow {
    fn schema(_: &mut Components) -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .pattern(Some(r"^\d+,\d+,\d+,\d+$"))
            .description(Some("As `row,col,rows,cols`."))
            .into()
    }

    fn from_query(text: &str) -> Result<Self, String> {
        serde_json::from_str(&format!("[{text}]")).map_err(|_| {
            format!(
                "{} is not a window; write row,col,rows,cols as in 0,0,64,64",
                excerpt(text)
            )
        })
    }
}
