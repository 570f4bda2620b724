//! Grids in which each cell is a number: the heights of a climb, or a table of costs.

use super::Canvas;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::reading::{Echo, Reading};
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::solver::grid::Size;
use crate::solver::maze::{COSTS, LARGEST_HEIGHT};
use crate::solver::{Cell, Error, Refusal, Result, Role};

/// A height is an `i32`, and a number in a table of costs an `f64`.
pub(crate) trait Number: Copy + Into<f64> + From<u8> {
    fn of(symbol: Symbol, alphabet: Alphabet) -> Option<Self>;

    /// Why a symbol is no such number.
    fn refusal(symbol: Symbol, alphabet: Alphabet) -> Error;
}

impl Number for i32 {
    #[inline]
    fn of(symbol: Symbol, alphabet: Alphabet) -> Option<Self> {
        let height = symbol
            .as_number()
            .filter(|_| Some(symbol) != alphabet.no_data)?;
        (height.unsigned_abs() <= LARGEST_HEIGHT).then_some(height as i32)
    }

    fn refusal(symbol: Symbol, alphabet: Alphabet) -> Error {
        if Some(symbol) == alphabet.no_data {
            return not_a(
                "height",
                symbol,
                "It is the ESRI raster's NODATA value. Give each cell a height.",
            );
        }
        let advice = format!(
            "Use digits, or whole numbers within ±{LARGEST_HEIGHT} in a matrix or separated text."
        );
        not_a("height", symbol, &advice)
    }
}

impl Number for f64 {
    #[inline(always)]
    fn of(symbol: Symbol, alphabet: Alphabet) -> Option<Self> {
        // As a 32-bit float, such as pyastar2d takes, the least cost is a little lower.
        let least = f64::from(*COSTS.start() as f32);
        let number = symbol.as_float()?;
        let is_valid = (least..=*COSTS.end()).contains(&number)
            || number <= 0.0
            || named_role(number, alphabet).is_some()
            || number.is_infinite();
        (is_valid && (alphabet.legend.is_empty() || !alphabet.legend.only_spells(symbol)))
            .then_some(number)
    }

    fn refusal(symbol: Symbol, alphabet: Alphabet) -> Error {
        let (least, most) = COSTS.into_inner();
        match symbol.as_float() {
            _ if alphabet.legend.only_spells(symbol) => symbol.only_spelled(),
            Some(number) if number.is_finite() => not_a(
                "cost",
                symbol,
                &format!("A cost is from {least} to {most}, so scale the table."),
            )
            .remedy("If it stands for a wall", symbol.named_as(&[Role::Wall])),
            None if symbol != Symbol::SPACE => not_a(
                "cost",
                symbol,
                "Write 0 for a wall, and give the start and the goal as cells in place of markers.",
            ),
            _ => not_a(
                "cost",
                symbol,
                "Give each cell a number, and write 0 for a wall.",
            ),
        }
    }
}

/// The cost of a number that was read in a table of costs, or 0 for a wall.
#[inline]
pub(crate) fn cost_of(number: f64, alphabet: Alphabet) -> f64 {
    match named_role(number, alphabet) {
        Some(Role::Floor) => 1.0,
        None if number > 0.0 && number.is_finite() => number.max(*COSTS.start()),
        _ => 0.0,
    }
}

#[inline]
fn named_role(number: f64, alphabet: Alphabet) -> Option<Role> {
    if alphabet.legend.is_empty() && alphabet.no_data.is_none() {
        return None;
    }
    let symbol = Symbol::float(number);
    alphabet
        .legend
        .role(symbol)
        .or((Some(symbol) == alphabet.no_data).then_some(Role::Wall))
}

fn not_a(noun: &str, symbol: Symbol, advice: &str) -> Error {
    let found = match symbol {
        Symbol::SPACE => "An empty cell".to_owned(),
        _ if symbol.as_float().is_some_and(f64::is_nan) => "A null, NULL or nan".to_owned(),
        _ => symbol.to_string(),
    };
    Error::refused(
        Refusal::NotACell,
        format!("{found} is not a {noun}. {advice}"),
    )
}

pub(crate) struct Numbers<'a, N> {
    pub alphabet: Alphabet<'a>,
    size: Size,
    has_echo: bool,
    values: Values<N>,
    expected_cells: usize,
    /// Each number up to this one is known to be valid.
    valid_up_to: Option<u8>,
}

/// In reading order.
pub(crate) enum Values<N> {
    /// While each row has come as numbers from 0 to 255, they take only a byte.
    Small(Vec<u8>),
    Any(Vec<N>),
}

impl<N: Number> Values<N> {
    fn widened(&mut self, capacity: usize) -> &mut Vec<N> {
        if let Self::Small(small) = self {
            let mut values = Vec::with_capacity(capacity);
            values.extend(small.iter().copied().map(N::from));
            *self = Self::Any(values);
        }
        let Self::Any(values) = self else {
            unreachable!("they have just been widened");
        };
        values
    }

    pub fn into_vec(mut self) -> Vec<N> {
        std::mem::take(self.widened(0))
    }
}

impl<N: Number> Numbers<'_, N> {
    fn push_row(&mut self, mut symbols: impl Iterator<Item = Symbol> + Clone) -> Result<()> {
        let values = self.values.widened(self.expected_cells);
        let (alphabet, start) = (self.alphabet, values.len());
        let row = symbols.clone().take(self.size.cols);
        values.extend(row.map_while(|symbol| N::of(symbol, alphabet)));
        let col = values.len() - start;
        if col < self.size.cols {
            // A short row ends in empty cells, which are no numbers.
            let symbol = symbols.nth(col).unwrap_or(Symbol::SPACE);
            return Err(N::refusal(symbol, alphabet).at(Cell::new(self.size.rows, col)));
        }
        self.size.rows += 1;
        Ok(())
    }

    pub fn into_reading<T>(mut self, make: impl FnOnce(Size, Values<N>) -> T) -> Reading<T> {
        let as_symbol = |&value: &N| Symbol::float(value.into());
        Reading {
            echo: self.has_echo.then(|| Echo {
                cells: self.values.widened(0).iter().map(as_symbol).collect(),
                meanings: None,
            }),
            world: make(self.size, self.values),
            size: self.size,
            notes: Vec::new(),
            positions: None,
        }
    }
}

impl<'a, N: Number> Canvas<'a> for Numbers<'a, N> {
    fn new(alphabet: Alphabet<'a>, expected: Size, options: &ReadOptions) -> Result<Self> {
        options.admit(0, expected)?;
        Ok(Self {
            alphabet,
            size: Size {
                rows: 0,
                ..expected
            },
            has_echo: options.echo,
            values: Values::Small(Vec::new()),
            expected_cells: expected.cells(),
            valid_up_to: (0..=u8::MAX)
                .take_while(|&number| N::of(Symbol::number(number.into()), alphabet).is_some())
                .last(),
        })
    }

    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        self.push_row(symbols.iter().copied())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.len() == self.size.cols
            && bytes
                .iter()
                .fold(true, |all, byte| all & byte.is_ascii_digit())
        {
            return self
                .push_small_numbers(&Vec::from_iter(bytes.iter().map(|digit| digit - b'0')));
        }
        self.push_row(bytes.iter().copied().map(Symbol::ascii))
    }

    fn push_small_numbers(&mut self, numbers: &[u8]) -> Result<()> {
        match &mut self.values {
            Values::Small(small) if numbers.iter().copied().max() <= self.valid_up_to => {
                small.reserve(self.expected_cells.saturating_sub(small.len()));
                small.extend(numbers);
                self.size.rows += 1;
                Ok(())
            }
            _ => self.push_row(numbers.iter().map(|&number| Symbol::number(number.into()))),
        }
    }

    fn size(&self) -> Size {
        self.size
    }
}
