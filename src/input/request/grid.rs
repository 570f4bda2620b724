//! The options that every route with a grid has.

use super::body::unless_broken;
use super::fields::{Fields, Sent};
use super::scalars::Whole;
use crate::input::grid::{CellLimit, ReadOptions, Skip, Source};
use crate::solver::grid::MAX_SIDE;
use crate::solver::{Error, Result};

/// The most cells and pieces that one answer may list.
pub(crate) const MAX_LISTED: usize = 1_000_000;

type Cols = Whole<usize, 1, { MAX_SIDE as i128 }>;
type Count = Whole<usize, 0, { MAX_SIDE as i128 }>;

/// A grid that has not been read yet, and how to read it.
pub(crate) struct GridInput {
    pub(super) sent: Option<Sent>,
    cols: Option<Cols>,
    skip_rows: Option<Count>,
    skip_cols: Option<Count>,
    pub echo: bool,
}

impl GridInput {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            sent: fields.grid(),
            cols: fields.option("cols", "The length of a row, for a flat list."),
            skip_rows: fields.option(
                "skip_rows",
                "How many lines or rows to drop from the top. Even as 0, it turns off the search \
                 for titles and headers.",
            ),
            skip_cols: fields.option("skip_cols", "How many cells to drop from the start of each row. It, too, turns that search off."),
            echo: fields.option("echo", "Add `read_as`, which shows how the grid was read. Default: false.").unwrap_or(false),
        }
    }

    fn options(&self, mut limits: ReadOptions) -> ReadOptions {
        if self.echo && limits.limit.cells > MAX_LISTED {
            limits.limit = CellLimit {
                cells: MAX_LISTED,
                advice: "Leave out `echo`.",
            };
        }
        let is_skipping = self.skip_rows.is_some() || self.skip_cols.is_some();
        let skip = Skip {
            rows: self.skip_rows.unwrap_or_default().0,
            cols: self.skip_cols.unwrap_or_default().0,
        };
        ReadOptions {
            cols: self.cols.map(|cols| cols.0),
            skip: is_skipping.then_some(skip),
            echo: self.echo,
            ..limits
        }
    }

    /// The first of its options that was given, for a request that may have none.
    pub fn first_given(&self) -> Option<&'static str> {
        let options = [
            ("grid", self.byte_count() > 0),
            ("cols", self.cols.is_some()),
            ("skip_rows", self.skip_rows.is_some()),
            ("skip_cols", self.skip_cols.is_some()),
            ("echo", self.echo),
        ];
        options
            .into_iter()
            .find(|&(_, is_given)| is_given)
            .map(|(name, _)| name)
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
        let options = self.options(limits);
        match &self.sent {
            None => Err(Error::request("grid", "The field `grid` is missing.")),
            Some(Sent::Text(grid)) => reader(Source::Text(grid), &options),
            Some(Sent::Json(grid)) => reader(Source::Json(grid), &options),
            Some(Sent::Lifted { grid, body }) => {
                reader(Source::Json(grid), &options).or_else(|mistake| {
                    options.work.cancel().check()?;
                    Err(unless_broken(body, mistake))
                })
            }
        }
    }
}
