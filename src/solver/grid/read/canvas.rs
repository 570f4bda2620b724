//! Where the readers put their rows: bit rows for mazes and dungeons, numbers for heights.

use fearless_simd::Level;

use super::pack::{ByteSet, pack};
use super::symbols::{Alphabet, Dialect, Role, Symbol};
use crate::solver::grid::{BitGrid, Cell, Size};
use crate::solver::{Error, Result};

pub(super) trait Canvas {
    /// Called once, before any row. `expected.rows` is only a hint.
    fn begin(&mut self, expected: Size);

    /// Adds a row. A short one is padded with spaces.
    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()>;

    /// As `push_symbols`, for a row with one ASCII byte in each cell.
    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()>;
}

/// The cells of a maze or a dungeon. The planes are the open cells, then for a dungeon the gold and the monsters.
#[derive(Debug, PartialEq)]
pub(crate) struct Tiles<const PLANES: usize> {
    pub planes: [BitGrid; PLANES],
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    pub dialect: Dialect,
}

/// Whether a cell with this role is in each of the three planes.
fn planes_of(role: Option<Role>) -> [bool; 3] {
    let open = matches!(
        role,
        Some(Role::Floor | Role::Start | Role::Goal | Role::Gold)
    );
    [open, role == Some(Role::Gold), role == Some(Role::Monster)]
}

pub(super) struct TileCanvas<'a, const PLANES: usize> {
    pub tiles: Tiles<PLANES>,
    alphabet: Alphabet<'a>,
    plane_bytes: [ByteSet; PLANES],
    /// Bytes that need nothing beyond their plane bits: not markers, and not unknown.
    ordinary: ByteSet,
    is_refused: fn(u8) -> bool,
    level: Level,
}

impl<'a, const PLANES: usize> TileCanvas<'a, PLANES> {
    /// `push_ascii` fails on a byte that `is_refused`, whatever its role.
    pub fn new(alphabet: Alphabet<'a>, is_refused: fn(u8) -> bool) -> Self {
        let role = |byte| alphabet.role(Symbol::Char(char::from(byte)));
        let planes = std::array::from_fn(|_| BitGrid::empty(Size::default()));
        Self {
            tiles: Tiles {
                planes,
                start: None,
                goal: None,
                dialect: alphabet.dialect,
            },
            plane_bytes: std::array::from_fn(|plane| {
                ByteSet::of(|byte| planes_of(role(byte))[plane])
            }),
            ordinary: ByteSet::of(|byte| {
                !matches!(role(byte), None | Some(Role::Start | Role::Goal)) && !is_refused(byte)
            }),
            alphabet,
            is_refused,
            level: Level::new(),
        }
    }

    fn size(&self) -> Size {
        self.tiles.planes[0].size()
    }

    /// Records a marker, or refuses a symbol that has no role.
    #[cold]
    fn take_unusual(&mut self, cell: Cell, symbol: Symbol, role: Option<Role>) -> Result<()> {
        let (marker, name) = match role {
            Some(Role::Start) if self.tiles.dialect == Dialect::Dungeon => {
                (&mut self.tiles.start, "rogue")
            }
            Some(Role::Start) => (&mut self.tiles.start, "start"),
            Some(Role::Goal) => (&mut self.tiles.goal, "goal"),
            _ => {
                let known = self.tiles.dialect.summary();
                let message = format!(
                    "Unknown symbol {symbol} at {cell}. {known}. Name any others in `legend`."
                );
                return Err(Error::grid(message).at(cell));
            }
        };
        match marker.replace(cell) {
            None => Ok(()),
            Some(first) => Err(Error::grid(format!(
                "There is a second {name}, {symbol} at {cell}. The first is at {first}. Keep only one."
            ))
            .at(cell)),
        }
    }

    fn pad(&mut self, from: usize) {
        let Size { rows, cols } = self.size();
        if from < cols {
            let space = planes_of(self.alphabet.role(Symbol::SPACE));
            for (plane, _) in self
                .tiles
                .planes
                .iter_mut()
                .zip(space)
                .filter(|(_, has_space)| *has_space)
            {
                plane.set_run(rows - 1, from..cols);
            }
        }
    }
}

impl<const PLANES: usize> Canvas for TileCanvas<'_, PLANES> {
    fn begin(&mut self, expected: Size) {
        self.tiles.planes = std::array::from_fn(|_| BitGrid::growing(expected));
    }

    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        let row = self.size().rows;
        self.tiles
            .planes
            .iter_mut()
            .for_each(|plane| _ = plane.push_row());
        for (block, left) in symbols.chunks(64).zip((0..).step_by(64)) {
            let mut words = [0; PLANES];
            for (bit, &symbol) in block.iter().enumerate() {
                let role = self.alphabet.role(symbol);
                if matches!(role, None | Some(Role::Start | Role::Goal)) {
                    self.take_unusual(Cell::new(row, left + bit), symbol, role)?;
                }
                for (word, in_plane) in words.iter_mut().zip(planes_of(role)) {
                    *word |= u64::from(in_plane) << bit;
                }
            }
            for (plane, word) in self.tiles.planes.iter_mut().zip(words) {
                let index = plane.bit_index(Cell::new(row, left)) / 64;
                plane.words_mut()[index] = word;
            }
        }
        self.pad(symbols.len());
        Ok(())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        let row = self.size().rows;
        let words = self.tiles.planes.each_mut().map(BitGrid::push_row);
        if !pack(self.level, bytes, &self.ordinary, &self.plane_bytes, words) {
            let ordinary = self.ordinary;
            for (col, &byte) in bytes
                .iter()
                .enumerate()
                .filter(|(_, byte)| !ordinary.contains(**byte))
            {
                let symbol = Symbol::Char(char::from(byte));
                let role = self
                    .alphabet
                    .role(symbol)
                    .filter(|_| byte.is_ascii() && !(self.is_refused)(byte));
                self.take_unusual(Cell::new(row, col), symbol, role)?;
            }
        }
        self.pad(bytes.len());
        Ok(())
    }
}

/// The heights of a climb, in reading order.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Heights {
    pub size: Size,
    pub values: Vec<i32>,
}

impl Heights {
    const LARGEST: i64 = 1_000_000;

    fn push_row(&mut self, symbols: impl Iterator<Item = Symbol>) -> Result<()> {
        for (col, symbol) in symbols.enumerate() {
            match symbol.as_number() {
                Some(height) if (-Self::LARGEST..=Self::LARGEST).contains(&height) => {
                    self.values.push(height as i32)
                }
                _ => return Err(Self::not_a_height(symbol, Cell::new(self.size.rows, col))),
            }
        }
        self.size.rows += 1;
        Ok(())
    }

    #[cold]
    fn not_a_height(symbol: Symbol, cell: Cell) -> Error {
        let found = if symbol == Symbol::SPACE {
            "An empty cell".to_owned()
        } else {
            symbol.to_string()
        };
        Error::grid(format!(
            "{found} at {cell} is not a height. Use digits, or whole numbers within ±{} in a matrix or separated text.",
            Self::LARGEST
        ))
        .at(cell)
    }
}

impl Canvas for Heights {
    fn begin(&mut self, expected: Size) {
        self.size.cols = expected.cols;
        self.values.reserve_exact(expected.cells());
    }

    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        self.push_row(symbols.iter().copied())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        self.push_row(bytes.iter().map(|&byte| Symbol::Char(char::from(byte))))
    }
}
