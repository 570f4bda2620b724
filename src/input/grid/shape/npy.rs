//! NumPy's `.npy` files: a header, and then an array's bytes as they lie in memory.

use serde::Deserialize;

use crate::input::grid::options::ReadOptions;
use crate::input::grid::roles::Canvas;
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::solver::grid::Size;
use crate::solver::{Cell, Error, Refusal, Result, excerpt};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself reads none that is longer.
const LONGEST_HEADER: usize = 10_000;

#[derive(Deserialize)]
struct Header {
    /// The type of the items, such as `<f8`. That of records is a list.
    descr: serde_json::Value,
    fortran_order: bool,
    shape: Vec<usize>,
}

/// Reads one item, given with its lowest byte first.
type Decoder = fn(u64) -> Symbol;

/// Reads it as the JSON matrix of the same values would be.
pub(crate) fn paint_array<'a, C: Canvas<'a>>(
    file: &[u8],
    alphabet: Alphabet<'a>,
    options: &ReadOptions,
) -> Result<C> {
    let (header, data) =
        split(file).ok_or_else(|| refused("has a header that is cut short or damaged"))?;
    let [rows, cols] = header.shape[..] else {
        let dimensions = header.shape.len();
        return Err(refused(&format!(
            "has {dimensions} dimensions, and a grid has two"
        )));
    };
    let descr = header.descr.as_str().unwrap_or("records");
    let (is_big_endian, width, decode) = item_type(descr).ok_or_else(|| {
        refused(&format!(
            "holds {}, and not booleans, integers or floats of up to 64 bits",
            excerpt(descr)
        ))
    })?;
    Size { rows, cols }.check_sides()?;
    let (first_row, first_col) = (options.skip_rows.unwrap_or(0), options.skipped_cols());
    let size = Size {
        rows: rows.saturating_sub(first_row),
        cols: cols.saturating_sub(first_col),
    };
    options.limit.check(size)?;
    if data.len() as u64 != rows as u64 * cols as u64 * width as u64 {
        return Err(refused(&format!(
            "has {} bytes after its header, which do not make {rows} rows of {cols} items of {width} bytes",
            data.len()
        )));
    }
    if size.cells() == 0 {
        return Err(options.empty_grid());
    }

    let array = Array {
        header: &header,
        data,
        item_type: (is_big_endian, width, decode),
    };
    let mut canvas = C::new(alphabet, size, options)?;
    let (mut symbols, mut small) = (Vec::new(), vec![0; size.cols]);
    let mut may_be_small = true;
    for row in first_row..rows {
        options.cancel.check()?;
        may_be_small = may_be_small && array.read_small(row, first_col, &mut small);
        if may_be_small {
            canvas.push_small_numbers(&small)?;
            continue;
        }
        symbols.clear();
        symbols.extend((first_col..cols).map(|col| array.item(row, col)));
        if !alphabet.has_decimals()
            && let Some(col) = symbols
                .iter()
                .position(|symbol| matches!(symbol, Symbol::Decimal(_)))
        {
            let error = Error::refused(
                Refusal::NotACell,
                format!("{} is not a whole number.", symbols[col]),
            );
            return Err(alphabet.suggest_costs(error.at(Cell::new(row - first_row, col))));
        }
        canvas.push_symbols(&symbols)?;
    }
    Ok(canvas)
}

struct Array<'a> {
    header: &'a Header,
    data: &'a [u8],
    item_type: (bool, usize, Decoder),
}

impl Array<'_> {
    /// Reads the end of a row, if the array has a usual type and order and each item is a whole number from 0 to 255.
    fn read_small(&self, row: usize, first_col: usize, small: &mut [u8]) -> bool {
        /// `narrow` gives an item as a byte, and whether that is all of it.
        fn read<const WIDTH: usize>(
            items: &[u8],
            small: &mut [u8],
            narrow: impl Fn([u8; WIDTH]) -> (u8, bool),
        ) -> bool {
            let mut are_small = true;
            for (byte, &item) in small.iter_mut().zip(items.as_chunks().0) {
                let is_small;
                (*byte, is_small) = narrow(item);
                are_small &= is_small;
            }
            are_small
        }
        let of_whole = |number: u64| (number as u8, number < 256);
        let of_float = |number: f64| (number as u8, f64::from(number as u8) == number);
        let items = &self.data[(row * self.header.shape[1] + first_col) * self.item_type.1..];
        match self
            .header
            .descr
            .as_str()
            .filter(|_| !self.header.fortran_order)
        {
            Some("|u1") => read(items, small, |[byte]| (byte, true)),
            Some("|i1") => read(items, small, |[byte]| (byte, byte < 128)),
            Some("|b1") => read(items, small, |[byte]| (u8::from(byte != 0), true)),
            Some("<u2" | "<i2") => read(items, small, |item| {
                of_whole(u16::from_le_bytes(item).into())
            }),
            Some("<u4" | "<i4") => read(items, small, |item| {
                of_whole(u32::from_le_bytes(item).into())
            }),
            Some("<u8" | "<i8") => read(items, small, |item| of_whole(u64::from_le_bytes(item))),
            Some("<f4") => read(items, small, |item| {
                of_float(f32::from_le_bytes(item).into())
            }),
            Some("<f8") => read(items, small, |item| of_float(f64::from_le_bytes(item))),
            _ => false,
        }
    }

    #[inline]
    fn item(&self, row: usize, col: usize) -> Symbol {
        let (is_big_endian, width, decode) = self.item_type;
        let index = match self.header {
            Header {
                fortran_order: true,
                shape,
                ..
            } => col * shape[0] + row,
            Header { shape, .. } => row * shape[1] + col,
        };
        decode(bits_at(self.data, index * width, width, is_big_endian))
    }
}

/// The JSON matrix of an array that has been read without error. `None` for any other kind of file.
pub(crate) fn array_as_json(file: &[u8]) -> Option<String> {
    let (header, data) = split(file)?;
    let array = Array {
        header: &header,
        data,
        item_type: item_type(header.descr.as_str()?)?,
    };
    let row = |row| {
        // JSON has no infinity. As a cost it is a wall, and so is the lowest number.
        let number = |col| {
            array
                .item(row, col)
                .as_float()
                .filter(|number| number.is_finite())
        };
        let items: Vec<_> = (0..header.shape[1])
            .map(|col| number(col).map_or("-1e300".to_owned(), |number| number.to_string()))
            .collect();
        format!("[{}]", items.join(","))
    };
    Some(format!(
        "[{}]",
        (0..header.shape[0]).map(row).collect::<Vec<_>>().join(",")
    ))
}

fn refused(fault: &str) -> Error {
    Error::refused(Refusal::ForeignFile, format!("This NumPy array {fault}."))
}

/// The header is a Python dict that differs from JSON only in its marks. A parser of Python would
/// take any nesting from a stranger.
fn split(file: &[u8]) -> Option<(Header, &[u8])> {
    let (length, rest) = match *file.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (python, data) = rest
        .split_at_checked(length as usize)
        .filter(|(python, _)| python.len() <= LONGEST_HEADER)?;
    let marks = [
        (" ", ""),
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        (",]", "]"),
        (",}", "}"),
        ("True", "true"),
        ("False", "false"),
    ];
    let json = marks.into_iter().fold(
        String::from_utf8_lossy(python).into_owned(),
        |text, (from, to)| text.replace(from, to),
    );
    Some((serde_json::from_str(&json).ok()?, data))
}

/// Whether its highest byte comes first, how many bytes it has, and how to read it.
fn item_type(descr: &str) -> Option<(bool, usize, Decoder)> {
    let kind = descr.strip_prefix(['<', '>', '|'])?;
    let decode: Decoder = match kind {
        "b1" => |bits| Symbol::number((bits != 0).into()),
        "u1" | "u2" | "u4" | "u8" => {
            |bits| i64::try_from(bits).map_or_else(|_| Symbol::float(bits as f64), Symbol::number)
        }
        "i1" => |bits| Symbol::number((bits as i8).into()),
        "i2" => |bits| Symbol::number((bits as i16).into()),
        "i4" => |bits| Symbol::number((bits as i32).into()),
        "i8" => |bits| Symbol::number(bits as i64),
        "f2" => |bits| Symbol::float(half::f16::from_bits(bits as u16).into()),
        "f4" => |bits| Symbol::float(f32::from_bits(bits as u32).into()),
        "f8" => |bits| Symbol::float(f64::from_bits(bits)),
        _ => return None,
    };
    Some((descr.starts_with('>'), kind[1..].parse().ok()?, decode))
}

#[inline]
fn bits_at(data: &[u8], offset: usize, width: usize, is_big_endian: bool) -> u64 {
    let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
    let bytes = data[offset..offset + width].iter();
    if is_big_endian {
        bytes.fold(0, append)
    } else {
        bytes.rfold(0, append)
    }
}
