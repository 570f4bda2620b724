//! Grids in which each cell is a number: the heights of a climb, or a table of costs.

use super::alphabet::{Authority, Meaning};
use super::canvas::{Canvas, Vocabulary};
use super::legend::{Legend, Role};
use super::options::ReadOptions;
use super::symbol::Symbol;
use crate::solver::grid::Size;
use crate::solver::maze::{COSTS, LARGEST_HEIGHT};
use crate::solver::{Cell, Error, Result, Work};

/// What the numbers stand for.
pub(super) trait NumberKind: Copy {
    type Value: Copy + Into<f64>;

    const NOUN: &str;
    const HAS_DECIMALS: bool;

    fn value(self, symbol: Symbol) -> Option<Self::Value>;

    /// What to do about a symbol that has no value.
    fn remedy(symbol: Symbol) -> String;
}

#[derive(Clone, Copy)]
pub(super) struct AsHeights;

impl NumberKind for AsHeights {
    type Value = i32;

    const NOUN: &str = "height";
    const HAS_DECIMALS: bool = false;

    #[inline]
    fn value(self, symbol: Symbol) -> Option<i32> {
        let height = symbol.as_number()?;
        (height.unsigned_abs() <= LARGEST_HEIGHT).then_some(height as i32)
    }

    fn remedy(_: Symbol) -> String {
        format!(
            "Use digits, or whole numbers within ±{LARGEST_HEIGHT} in a matrix or separated text."
        )
    }
}

/// The legend names only walls.
#[derive(Clone, Copy)]
pub(super) struct AsCosts<'a>(pub &'a Legend);

impl AsCosts<'_> {
    /// The cost of a number that was read, or 0 for a wall.
    #[inline]
    pub fn cost(self, number: f64) -> f64 {
        if number <= 0.0 || self.names_wall(number) {
            return 0.0;
        }
        number.max(*COSTS.start())
    }

    #[inline]
    fn names_wall(self, number: f64) -> bool {
        self.0.bears_on_walls() && self.0.role(Symbol::float(number)) == Some(Role::Wall)
    }
}

impl NumberKind for AsCosts<'_> {
    type Value = f64;

    const NOUN: &'static str = "cost";
    const HAS_DECIMALS: bool = true;

    #[inline]
    fn value(self, symbol: Symbol) -> Option<f64> {
        // As a 32-bit float, such as pyastar2d takes, the least cost is a little lower.
        let costs = f64::from(*COSTS.start() as f32)..=*COSTS.end();
        let number = symbol.as_float().filter(|number| number.is_finite())?;
        (costs.contains(&number) || number <= 0.0 || self.names_wall(number)).then_some(number)
    }

    fn remedy(symbol: Symbol) -> String {
        let (least, most) = COSTS.into_inner();
        match symbol.as_float() {
            Some(number) if number.is_finite() => format!(
                "A cost is from {least} to {most}. Scale the table, or if this stands for a wall, \
                 name it in `legend.wall`."
            ),
            None if symbol != Symbol::SPACE => "With `numbers` as `costs`, each cell is a number, \
                 with a decimal point and not a decimal comma. Write 0 for a wall, and give `start` \
                 and `goal` in place of markers."
                .to_owned(),
            _ => "Give each cell a finite number, and write 0 for a wall.".to_owned(),
        }
    }
}

/// The vocabulary of numbers, and nothing else.
pub(super) struct Numbers<K>(pub K);

impl<K: NumberKind> Vocabulary for Numbers<K> {
    type Canvas = NumberTable<K>;

    const HAS_CHARACTER_CELLS: bool = false;
    const HAS_DECIMALS: bool = K::HAS_DECIMALS;

    fn work_to_paint(&self, size: Size) -> Work {
        Work(size_of::<K::Value>() as u64) * size.cells()
    }

    fn canvas(&self, expected: Size, _: &ReadOptions) -> NumberTable<K> {
        NumberTable {
            kind: self.0,
            size: Size {
                rows: 0,
                ..expected
            },
            values: Vec::with_capacity(expected.cells()),
        }
    }

    fn meaning(&self, tile: Symbol) -> Option<Meaning> {
        tile.as_float()?;
        Some(Meaning {
            tile,
            role: Role::Floor,
            authority: Authority::BuiltIn,
        })
    }

    fn is_visible_floor(&self, _: Symbol) -> bool {
        true
    }

    fn for_moving_ai(&self) -> Option<Self> {
        None
    }
}

pub(super) struct NumberTable<K: NumberKind> {
    kind: K,
    size: Size,
    /// In reading order.
    pub values: Vec<K::Value>,
}

impl<K: NumberKind> NumberTable<K> {
    fn push_row(&mut self, symbols: impl Iterator<Item = Symbol>) -> Result<()> {
        for (col, symbol) in symbols.enumerate() {
            match self.kind.value(symbol) {
                Some(value) => self.values.push(value),
                None => return Err(refusal::<K>(symbol, Cell::new(self.size.rows, col))),
            }
        }
        self.size.rows += 1;
        Ok(())
    }
}

impl<K: NumberKind> Canvas for NumberTable<K> {
    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        self.push_row(symbols.iter().copied())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        self.push_row(bytes.iter().copied().map(Symbol::ascii))
    }

    fn size(&self) -> Size {
        self.size
    }
}

#[cold]
fn refusal<K: NumberKind>(symbol: Symbol, cell: Cell) -> Error {
    let found = match symbol {
        Symbol::SPACE => "An empty cell".to_owned(),
        _ if symbol.as_float().is_some_and(f64::is_nan) => "The null or nan".to_owned(),
        _ => symbol.to_string(),
    };
    let (noun, remedy) = (K::NOUN, K::remedy(symbol));
    Error::grid(format!("{found} at {cell} is not a {noun}. {remedy}")).at(cell)
}
