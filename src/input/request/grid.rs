//! The options that every route with a grid has.

use super::body::unless_broken;
use super::fields::{Fields, Sent};
use super::scalars::Whole;
use crate::input::grid::{ReadOptions, Source};
use crate::solver::grid::MAX_SIDE;
use crate::solver::{Error, Result};

type Cols = Whole<usize, 1, { MAX_SIDE as i128 }>;

/// A grid that has not been read yet, and how to read it.
pub(crate) struct GridInput {
    pub(super) sent: Option<Sent>,
    cols: Option<Cols>,
}

impl GridInput {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            sent: fields.grid(),
            cols: fields.option("cols", "The length of a row, for a flat list."),
        }
    }

    pub fn byte_count(&self) -> usize {
        match &self.sent {
            Some(Sent::Text(grid) | Sent::Json(grid) | Sent::Lifted { grid, .. }) => grid.len(),
            None => 0,
        }
    }

    /// Runs `reader` with this request's options added to the server's `limits`.
    pub fn read<T>(
        &self,
        limits: ReadOptions,
        reader: impl FnOnce(Source, &ReadOptions) -> Result<T>,
    ) -> Result<T> {
        let options = ReadOptions {
            cols: self.cols.map(|cols| cols.0),
            ..limits
        };
        match &self.sent {
            None => Err(Error::request("grid", "The field `grid` is missing.")),
            Some(Sent::Text(grid)) => reader(Source::Text(grid), &options),
            Some(Sent::Json(grid)) => reader(Source::Json(grid), &options),
            Some(Sent::Lifted { grid, body }) => {
                reader(Source::Json(grid), &options).or_else(|mistake| {
                    options.cancel.check()?;
                    Err(unless_broken(body, mistake))
                })
            }
        }
    }
}
