//! JSON lists of cells, nested or flat. They are painted as they stream past.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, SeqAccess, Visitor};

use crate::input::grid::canvas::{Canvas, Vocabulary};
use crate::input::grid::layout::outline::uneven_row;
use crate::input::grid::layout::painting::Painting;
use crate::input::grid::options::{ReadOptions, Skip};
use crate::input::grid::splitter::{self, Splitter};
use crate::input::grid::symbol::{Symbol, SymbolReader};
use crate::input::json::scan::item_offset;
use crate::input::json::{Relay, non_finite_at, offset_of, visit};
use crate::solver::grid::{MAX_SIDE, Size};
use crate::solver::{Cell, Error, InputPosition, Result, Work, excerpt};

/// Reading cells through serde.
const WORK_FOR_A_BYTE: Work = Work(10);

pub(super) fn read_nested<V: Vocabulary>(
    json: &[u8],
    vocabulary: &V,
    options: &ReadOptions,
) -> Result<Painting<V::Canvas>> {
    options.work.spend(WORK_FOR_A_BYTE * json.len())?;
    let mut matrix = Matrix::new(vocabulary, options, None);
    let outcome = visit(json, &mut matrix);
    let finished = matrix.finish(json, outcome);
    finished.map_err(|error| with_position(error, json, None, options))
}

/// Reads a single list, and cuts it into rows of `cols`.
pub(super) fn read_flat<V: Vocabulary>(
    json: &[u8],
    vocabulary: &V,
    options: &ReadOptions,
) -> Result<Painting<V::Canvas>> {
    if let Some(painting) = split_flat(json, vocabulary, options) {
        return Ok(painting);
    }
    options.work.spend(WORK_FOR_A_BYTE * json.len())?;
    let mut matrix = Matrix::new(vocabulary, options, options.cols);
    let outcome = visit(json, CellList(&mut matrix));
    let finished = matrix.finish(json, outcome);
    finished.map_err(|error| with_position(error, json, options.cols, options))
}

/// The fast path, for a list in which every comma stands between two cells. Returns `None` for
/// anything else, mistakes included: serde explains those.
fn split_flat<V: Vocabulary>(
    json: &[u8],
    vocabulary: &V,
    options: &ReadOptions,
) -> Option<Painting<V::Canvas>> {
    let cols = options
        .cols
        .filter(|&cols| cols <= MAX_SIDE && options.skip.is_none())?;
    let items = json.strip_prefix(b"[")?.strip_suffix(b"]")?;
    options
        .work
        .spend(splitter::WORK_FOR_A_BYTE * items.len())
        .ok()?;
    let mut matrix = Matrix::new(vocabulary, options, Some(cols));
    let mut splitter = Splitter::new(b',', |item| visit(item, symbol_reader::<V>()).ok());
    splitter.split(items, |symbol| {
        matrix.row.push(symbol);
        if matrix.row.len() == cols {
            matrix.end_row().ok()?;
        }
        Some(())
    })?;
    matrix.items = matrix.row.len();
    matrix.finish(json, Ok(())).ok()
}

/// Finds the item at fault, if the caller wants positions. `flat_cols` is where a flat list is cut.
fn with_position(
    error: Error,
    json: &[u8],
    flat_cols: Option<usize>,
    options: &ReadOptions,
) -> Error {
    let Some(row) = error.row.filter(|_| options.locate) else {
        return error;
    };
    let skip = options.skip.unwrap_or_default();
    let (row, col) = (skip.rows + row, error.col.map(|col| skip.cols + col));
    let offset = match (flat_cols, col) {
        (Some(cols), _) => item_offset(json, 0, row * cols + col.unwrap_or(0)),
        (None, None) => item_offset(json, 0, row),
        (None, Some(col)) => item_offset(json, 0, row).and_then(|row| item_offset(json, row, col)),
    };
    error.at_position(offset.map(|offset| InputPosition::Grid { offset }))
}

fn symbol_reader<V: Vocabulary>() -> SymbolReader {
    SymbolReader {
        takes_decimals: V::HAS_DECIMALS,
    }
}

struct Matrix<'a, V: Vocabulary> {
    vocabulary: &'a V,
    options: &'a ReadOptions,
    /// Where a flat list is cut.
    flat_cols: Option<usize>,
    canvas: V::Canvas,
    /// The cells of the row that is being read.
    row: Vec<Symbol>,
    /// The rows that are still to be skipped, and the cells to skip in each.
    to_skip: Skip,
    /// How many items of this row have gone by, skipped or not.
    items: usize,
    relay: Relay,
}

impl<'a, V: Vocabulary> Matrix<'a, V> {
    fn new(vocabulary: &'a V, options: &'a ReadOptions, flat_cols: Option<usize>) -> Self {
        Self {
            vocabulary,
            options,
            flat_cols,
            canvas: vocabulary.canvas(Size::default(), options),
            row: Vec::new(),
            to_skip: options.skip.unwrap_or_default(),
            items: 0,
            relay: Relay::default(),
        }
    }

    fn end_row(&mut self) -> Result<()> {
        let row = Size {
            rows: 1,
            cols: self.row.len(),
        };
        self.vocabulary.pay_to_paint(row, self.options)?;
        self.items = 0;
        if self.to_skip.rows > 0 {
            self.to_skip.rows -= 1;
            return Ok(());
        }
        let painted = self.canvas.size();
        let grown = Size {
            rows: painted.rows + 1,
            cols: self.row.len(),
        };
        self.options.limit.check(grown)?;
        if painted.rows == 0 {
            self.canvas = self.vocabulary.canvas(grown, self.options);
        } else if grown.cols != painted.cols {
            return Err(uneven_row(painted.rows, grown.cols, painted.cols));
        }
        self.canvas.push_symbols(&self.row)?;
        self.row.clear();
        Ok(())
    }

    fn finish(
        mut self,
        json: &[u8],
        outcome: serde_json::Result<()>,
    ) -> Result<Painting<V::Canvas>> {
        let size = self.canvas.size();
        let next = Cell::new(size.rows, self.row.len());
        if let Err(error) = outcome {
            // Python writes these though JSON has none, and the canvas knows the remedy.
            if V::HAS_DECIMALS
                && let Some(number) = non_finite_at(json, &error)
            {
                self.row.push(Symbol::float(number));
                self.canvas.push_symbols(&self.row)?;
            }
            let advice = self.vocabulary.advice_on_numbers();
            let offset = offset_of(json, &error);
            let mistake = self
                .relay
                .explain(&error, |cause| misfit(next, &cause, advice));
            return Err(mistake.at_position(Some(InputPosition::Grid { offset })));
        }
        if self.items > 0 {
            return Err(left_over(size, self.items, self.flat_cols));
        }
        if size.cells() == 0 {
            return Err(self.options.empty_grid());
        }
        Ok(Painting {
            canvas: self.canvas,
            notes: Vec::new(),
            positions: None,
        })
    }
}

fn misfit(cell: Cell, cause: &str, advice_on_numbers: &str) -> Error {
    let advice = if cause.contains("floating point") {
        advice_on_numbers
    } else {
        ""
    };
    let message = format!(
        "The item at {cell} does not fit: {cause}. A grid nests two lists deep at most, and \
         labels need `skip_rows` or `skip_cols`.{advice}"
    );
    Error::grid(message).at(cell)
}

/// Explains the `extra` cells of a flat list that make no row.
fn left_over(painted: Size, extra: usize, flat_cols: Option<usize>) -> Error {
    let Some(cols) = flat_cols else {
        let message = "A flat list of cells needs `cols` beside it, to say how long a row is.";
        return Error::grid(message).in_field("cols");
    };
    let cells = painted.rows * cols + extra;
    let message =
        format!("The flat list has {cells} cells, which do not fill rows of {cols}. Check `cols`.");
    Error::grid(message).at_row(painted.rows)
}

impl<'de, V: Vocabulary> Visitor<'de> for &mut Matrix<'_, V> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> std::result::Result<(), A::Error> {
        while rows.next_element_seed(CellList(self))?.is_some() {
            let ended = self.end_row();
            self.relay.carry(ended)?;
        }
        Ok(())
    }
}

/// One row of a matrix, or the whole of a flat list.
struct CellList<'m, 'a, V: Vocabulary>(&'m mut Matrix<'a, V>);

impl<'de, V: Vocabulary> DeserializeSeed<'de> for CellList<'_, '_, V> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, V: Vocabulary> Visitor<'de> for CellList<'_, '_, V> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells")
    }

    /// serde's own complaint would quote the whole string, however long.
    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<(), E> {
        Err(E::invalid_type(
            de::Unexpected::Other(&excerpt(text)),
            &self,
        ))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> std::result::Result<(), A::Error> {
        let Self(matrix) = self;
        // A row that passes the limit is ended early, which refuses it.
        let full = matrix
            .flat_cols
            .unwrap_or(matrix.to_skip.cols + MAX_SIDE + 1);
        loop {
            if matrix.to_skip.rows > 0 || matrix.items < matrix.to_skip.cols {
                let Some(IgnoredAny) = cells.next_element()? else {
                    return Ok(());
                };
            } else {
                let Some(symbol) = cells.next_element_seed(symbol_reader::<V>())? else {
                    return Ok(());
                };
                matrix.row.push(symbol);
            }
            matrix.items += 1;
            if matrix.items == full {
                let ended = matrix.end_row();
                matrix.relay.carry(ended)?;
            }
        }
    }
}
