//! JSON lists of cells, nested or flat. They are painted as they stream past.

use std::borrow::Cow;
use std::fmt;

use memchr::memmem;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, SeqAccess, Visitor};

use crate::input::grid::cells::uneven_row;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::roles::Canvas;
use crate::input::grid::scan::Splitter;
use crate::input::grid::symbols::{Alphabet, Symbol, SymbolReader};
use crate::input::json::scan::item_offset;
use crate::input::json::{Relay, non_finite_at, offset_of, visit};
use crate::solver::grid::{MAX_SIDE, Size};
use crate::solver::{Cell, Error, InputPosition, Refusal, Result, Setting, excerpt};

/// A flat list is cut into rows of `cols`.
pub(crate) fn paint_cells<'a, C: Canvas<'a>>(
    json: &[u8],
    is_flat: bool,
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Result<C> {
    let json = &*without_infinity(json, alphabet);
    if is_flat && let Some(canvas) = split_flat(json, alphabet, options) {
        return Ok(canvas);
    }
    let mut matrix = Matrix::new(alphabet, options, options.cols.filter(|_| is_flat));
    let outcome = if is_flat {
        visit(json, CellList(&mut matrix))
    } else {
        visit(json, &mut matrix)
    };
    let finished = matrix.finish(json, outcome);
    finished.map_err(|error| locate_cell(error, json, is_flat, options))
}

/// Python writes `inf` as `Infinity`, which JSON lacks. In a table of costs it is a wall, as 0 is.
fn without_infinity<'j>(json: &'j [u8], alphabet: Alphabet) -> Cow<'j, [u8]> {
    const INFINITY: &[u8] = b"Infinity";
    let mut mended = Cow::Borrowed(json);
    if alphabet.has_decimals() {
        let spans = memmem::find_iter(json, INFINITY).map(|start| start..start + INFINITY.len());
        for span in spans.filter(|span| json.get(span.end) != Some(&b'"')) {
            mended.to_mut()[span].copy_from_slice(b"0       ");
        }
    }
    mended
}

/// The fast path, for a list in which every comma stands between two cells. Returns `None` for
/// anything else, mistakes included: serde explains those.
fn split_flat<'a, C: Canvas<'a>>(
    json: &[u8],
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Option<C> {
    let is_skipping = options.skip_rows.is_some() || options.skip_cols.is_some();
    let cols = options
        .cols
        .filter(|&cols| cols <= MAX_SIDE && !is_skipping)?;
    let items = json.strip_prefix(b"[")?.strip_suffix(b"]")?;
    let mut matrix = Matrix::new(alphabet, options, Some(cols));
    let reader = matrix.reader;
    let mut splitter = Splitter::new(b',', |item| visit(item, reader).ok());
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

/// Finds the item at fault, if the caller wants positions.
pub(crate) fn locate_cell(
    error: Error,
    json: &[u8],
    is_flat: bool,
    options: &ReadOptions,
) -> Error {
    let Some(row) = error.row.filter(|_| options.locate) else {
        return error;
    };
    match offset_of_item(json, is_flat, row, error.col, options) {
        Some(offset) => error.at_position(InputPosition::Grid { offset }),
        None => error,
    }
}

/// Where a cell of the grid as it was read starts, or with no `col`, its row.
pub(crate) fn offset_of_item(
    json: &[u8],
    is_flat: bool,
    row: usize,
    col: Option<usize>,
    options: &ReadOptions,
) -> Option<usize> {
    let row = options.skip_rows.unwrap_or(0) + row;
    let col = col.map(|col| options.skipped_cols() + col);
    match (options.cols.filter(|_| is_flat), col) {
        (Some(cols), _) => item_offset(json, 0, row * cols + col.unwrap_or(0)),
        (None, None) => item_offset(json, 0, row),
        (None, Some(col)) => item_offset(json, 0, row).and_then(|row| item_offset(json, row, col)),
    }
}

struct Matrix<'a, 'o, C> {
    alphabet: Alphabet<'a>,
    options: &'o ReadOptions,
    reader: SymbolReader,
    /// Where a flat list is cut.
    flat_cols: Option<usize>,
    /// It is made at the first row, which tells its width.
    canvas: Option<C>,
    /// The cells of the row that is being read.
    row: Vec<Symbol>,
    rows_to_skip: usize,
    /// How many items of this row have gone by, skipped or not.
    items: usize,
    relay: Relay,
}

impl<'a, 'o, C: Canvas<'a>> Matrix<'a, 'o, C> {
    fn new(alphabet: Alphabet<'a>, options: &'o ReadOptions, flat_cols: Option<usize>) -> Self {
        Self {
            alphabet,
            options,
            reader: SymbolReader {
                takes_decimals: alphabet.has_decimals(),
            },
            flat_cols,
            canvas: None,
            row: Vec::new(),
            rows_to_skip: options.skip_rows.unwrap_or(0),
            items: 0,
            relay: Relay::default(),
        }
    }

    fn painted(&self) -> Size {
        self.canvas.as_ref().map_or(Size::default(), C::size)
    }

    fn end_row(&mut self) -> Result<()> {
        self.options.cancel.check()?;
        self.items = 0;
        if self.rows_to_skip > 0 {
            self.rows_to_skip -= 1;
            return Ok(());
        }
        let painted = self.painted();
        let grown = Size {
            rows: painted.rows + 1,
            cols: self.row.len(),
        };
        self.options.limit.check(grown)?;
        let canvas = match &mut self.canvas {
            Some(_) if grown.cols != painted.cols => {
                return Err(uneven_row(painted.rows, grown.cols, painted.cols));
            }
            Some(canvas) => canvas,
            none => none.insert(C::new(self.alphabet, grown, self.options)?),
        };
        canvas.push_symbols(&self.row)?;
        self.row.clear();
        Ok(())
    }

    fn finish(mut self, json: &[u8], outcome: serde_json::Result<()>) -> Result<C> {
        let size = self.painted();
        if let Err(error) = outcome {
            let next = Cell::new(size.rows, self.row.len());
            let mistake = match non_finite_at(json, &error).filter(|_| self.alphabet.has_decimals())
            {
                Some(_) => Error::refused(
                    Refusal::NotACell,
                    "NaN is not a cost. Give each cell a number, and write 0 for a wall.",
                )
                .at(next),
                None => self.relay.explain(&error, |cause| {
                    misfit(next, &cause, self.alphabet, self.options)
                }),
            };
            let offset = offset_of(json, &error);
            return Err(mistake.at_position(InputPosition::Grid { offset }));
        }
        if self.items > 0 {
            return Err(left_over(size, self.items, self.flat_cols));
        }
        self.canvas
            .take()
            .filter(|_| size.cells() > 0)
            .ok_or_else(|| self.options.empty_grid())
    }
}

fn misfit(cell: Cell, cause: &str, alphabet: Alphabet, options: &ReadOptions) -> Error {
    let message = format!("The item does not fit: {cause}. A grid nests two lists deep at most.");
    let mut error = Error::refused(Refusal::NotACell, message).at(cell);
    if cause.contains("floating point") {
        return alphabet.suggest_costs(error);
    }
    let one_more_row = Setting::SkipRows(options.skip_rows.unwrap_or(0) + 1);
    let one_more_col = Setting::SkipCols(options.skipped_cols() + 1);
    let is_an_object = cause.contains("type: map");
    if cell.row == 0 && !is_an_object {
        error = error.remedy("If the first row is a header", one_more_row);
    }
    if cell.col == 0 && !is_an_object {
        // Below a header, such a word is more likely a label than a further header.
        let add = match options.skip_rows {
            Some(_) => Error::likeliest_remedy,
            None => Error::remedy,
        };
        error = add(error, "If the first column is labels", one_more_col);
    }
    error
}

/// Explains the `extra` cells of a flat list that make no row.
fn left_over(painted: Size, extra: usize, flat_cols: Option<usize>) -> Error {
    let uneven = |message: &str| {
        Error::refused(Refusal::UnevenRows, message)
            .remedy("To say how long a row is", Setting::Cols(None))
    };
    let Some(cols) = flat_cols else {
        return uneven("The list of cells is flat.").in_field("cols");
    };
    let cells = painted.rows * cols + extra;
    uneven(&format!(
        "The flat list has {cells} cells, which do not fill rows of {cols}."
    ))
    .at_row(painted.rows)
}

impl<'de, 'a, C: Canvas<'a>> Visitor<'de> for &mut Matrix<'a, '_, C> {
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
struct CellList<'m, 'a, 'o, C>(&'m mut Matrix<'a, 'o, C>);

impl<'de, 'a, C: Canvas<'a>> DeserializeSeed<'de> for CellList<'_, 'a, '_, C> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, 'a, C: Canvas<'a>> Visitor<'de> for CellList<'_, 'a, '_, C> {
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
        let skipped_cols = matrix.options.skipped_cols();
        // A row that passes the limit is ended early, which refuses it.
        let full = matrix.flat_cols.unwrap_or(skipped_cols + MAX_SIDE + 1);
        loop {
            if matrix.rows_to_skip > 0 || matrix.items < skipped_cols {
                let Some(IgnoredAny) = cells.next_element()? else {
                    return Ok(());
                };
            } else {
                let Some(symbol) = cells.next_element_seed(matrix.reader)? else {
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
