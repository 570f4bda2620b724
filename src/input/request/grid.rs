//! The options that every endpoint with a grid has.

use std::ops::Range;

use memchr::memchr2;

use super::body::unless_broken;
use super::fields::{Fields, SentGrid, Syntax};
use super::scalars::Whole;
use crate::input::grid::{CellLimit, ReadOptions, Source};
use crate::solver::grid::MAX_SIDE;
use crate::solver::{Error, Result};

/// The most cells and pieces that one response may list.
pub(crate) const MAX_LISTED: usize = 1_000_000;

type Cols = Whole<usize, 1, { MAX_SIDE as i128 }>;
type Count = Whole<usize, 0, { MAX_SIDE as i128 }>;

/// A grid that has not been read yet, and how to read it.
#[derive(Clone)]
pub(crate) struct GridInput {
    pub(super) sent: Option<SentGrid>,
    cols: Option<Cols>,
    skip_rows: Option<Count>,
    skip_cols: Option<Count>,
    pub echo: bool,
}

impl GridInput {
    pub fn declare(fields: &mut impl Fields) -> Self {
        Self {
            sent: fields.grid(),
            cols: fields.option("cols", "The length of a row. It cuts a flat list or a single line into rows, and says that blanks beyond it are not cells."),
            skip_rows: fields.option(
                "skip_rows",
                "How many lines or rows to drop from the top. Giving it, even as 0, says that no other line is a title or a header.",
            ),
            skip_cols: fields.option("skip_cols", "How many cells to drop from the start of each row. Giving it, even as 0, says that no other cell is a label."),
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
        ReadOptions {
            cols: self.cols.map(|cols| cols.0),
            skip_rows: self.skip_rows.map(|rows| rows.0),
            skip_cols: self.skip_cols.map(|cols| cols.0),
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
        self.sent.as_ref().map_or(0, |sent| sent.span.len())
    }

    /// Where it stands in the body, if it is JSON.
    pub fn json_span(&self) -> Option<Range<usize>> {
        let sent = self.sent.as_ref()?;
        (sent.syntax != Syntax::Text).then(|| sent.span.clone())
    }

    /// Runs `reader` with this request's options added to the server's `limits`.
    pub fn read<T>(
        &self,
        limits: ReadOptions,
        reader: impl FnOnce(Source, &ReadOptions) -> Result<T>,
    ) -> Result<T> {
        let mut options = self.options(limits);
        let Some(SentGrid { body, span, syntax }) = &self.sent else {
            return Err(Error::request("grid", "The field `grid` is missing."));
        };
        let grid = &body[span.clone()];
        options.may_lack_line_ends &=
            *syntax == Syntax::Text && memchr2(b'\n', b'\r', grid).is_none();
        match syntax {
            Syntax::Text => reader(Source::Text(grid), &options),
            Syntax::Json => reader(Source::Json(grid), &options),
            Syntax::UncheckedJson => {
                reader(Source::Json(grid), &options).map_err(|mistake| unless_broken(body, mistake))
            }
        }
    }
}
