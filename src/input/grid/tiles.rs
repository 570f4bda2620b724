//! Symbols as the cells of a maze or a dungeon.
//!
//! A symbol is looked up when it is first met. After that, ASCII rows are packed by the vector.

use fearless_simd::Level;

use super::alphabet::{Alphabet, Dialect};
use super::canvas::{Canvas, Vocabulary};
use super::legend::Role;
use super::pack::{ByteSet, pack};
use super::symbol::Symbol;
use crate::solver::grid::{BitGrid, Size};
use crate::solver::{Cell, Error, Result};

/// How many symbols beyond ASCII rows are remembered at once.
const REMEMBERED: usize = 512;

impl<'a> Vocabulary for Alphabet<'a> {
    type Canvas = Tiles<'a>;

    const HAS_CHARACTER_CELLS: bool = true;

    fn canvas(&self, expected: Size) -> Tiles<'a> {
        Tiles::new(*self, expected)
    }

    fn names(&self, symbol: Symbol) -> bool {
        self.legend.role(symbol).is_some()
    }

    fn is_visible_floor(&self, symbol: Symbol) -> bool {
        !matches!(symbol, Symbol::Char(' ' | '\t' | 'S' | 'E'))
            && self.role(symbol) == Some(Role::Floor)
    }

    fn for_moving_ai(&self) -> Option<Self> {
        let dialect = Dialect::MovingAi;
        (self.dialect == Dialect::Maze).then_some(Self { dialect, ..*self })
    }
}

/// The canvas of a maze or a dungeon.
pub(super) struct Tiles<'a> {
    pub alphabet: Alphabet<'a>,
    pub open: Plane,
    pub gold: Plane,
    pub monsters: Plane,
    /// A maze's start, or a dungeon's rogue.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    size: Size,
    /// The bytes that have been met, and need nothing more than their bits in the planes.
    familiar_bytes: ByteSet,
    /// The same for rows of symbols. Each has one slot, which it takes from any other.
    familiar_symbols: Vec<Option<(Symbol, Role)>>,
    /// The row that is being painted, if it came as symbols.
    roles: Vec<Role>,
    level: Level,
}

impl<'a> Tiles<'a> {
    fn new(alphabet: Alphabet<'a>, expected: Size) -> Self {
        Self {
            alphabet,
            open: Plane::new(expected),
            gold: Plane::new(expected),
            monsters: Plane::new(expected),
            start: None,
            goal: None,
            size: Size {
                rows: 0,
                ..expected
            },
            familiar_bytes: ByteSet::default(),
            familiar_symbols: Vec::new(),
            roles: Vec::new(),
            level: Level::new(),
        }
    }

    /// As `push_ascii`, for bytes that may not be cells at all. It fails unless each `is_cell`.
    pub fn push_bytes(&mut self, bytes: &[u8], is_cell: fn(u8) -> bool) -> Result<()> {
        let row = self.size.rows;
        if !self
            .open
            .pack_row(self.level, row, bytes, &self.familiar_bytes)
        {
            self.meet_bytes(bytes, is_cell)?;
            self.open
                .pack_row(self.level, row, bytes, &self.familiar_bytes);
        }
        for plane in [&mut self.gold, &mut self.monsters] {
            if plane.is_used {
                plane.pack_row(self.level, row, bytes, &self.familiar_bytes);
            }
        }
        self.end_row(bytes.len());
        Ok(())
    }

    #[cold]
    fn meet_bytes(&mut self, bytes: &[u8], is_cell: fn(u8) -> bool) -> Result<()> {
        let mut col = 0;
        while let Some(skipped) = self.familiar_bytes.first_outside(self.level, &bytes[col..]) {
            col += skipped;
            let byte = bytes[col];
            let cell = Cell::new(self.size.rows, col);
            if !is_cell(byte) {
                return Err(self.unknown(Symbol::ascii(byte), cell));
            }
            let role = self.meet(Symbol::ascii(byte), cell)?;
            for plane in self.planes_of(role) {
                plane.bytes.insert(byte);
            }
            if !is_marker(role) {
                self.familiar_bytes.insert(byte);
            }
            col += 1;
        }
        Ok(())
    }

    #[inline]
    fn role_of(&mut self, symbol: Symbol, cell: Cell) -> Result<Role> {
        let slot = symbol.code() % REMEMBERED;
        if let Some((familiar, role)) = self.familiar_symbols[slot]
            && familiar == symbol
        {
            return Ok(role);
        }
        let role = self.meet(symbol, cell)?;
        if !is_marker(role) {
            self.familiar_symbols[slot] = Some((symbol, role));
        }
        Ok(role)
    }

    /// Looks a symbol up, and records it if it is a marker.
    #[cold]
    fn meet(&mut self, symbol: Symbol, cell: Cell) -> Result<Role> {
        let role = self
            .alphabet
            .role(symbol)
            .ok_or_else(|| self.unknown(symbol, cell))?;
        for plane in self.planes_of(role) {
            plane.is_used = true;
        }
        let earlier = match role {
            Role::Start | Role::Rogue => self.start.replace(cell),
            Role::Goal => self.goal.replace(cell),
            _ => None,
        };
        if let Some(first) = earlier {
            let message = format!(
                "There is a second {role}, {symbol} at {cell}. The first is at {first}. \
                 Keep only one."
            );
            return Err(Error::grid(message).at(cell));
        }
        Ok(role)
    }

    fn unknown(&self, symbol: Symbol, cell: Cell) -> Error {
        let known = self.alphabet.dialect.summary();
        let message =
            format!("Unknown symbol {symbol} at {cell}. {known}. Name any others in `legend`.");
        Error::grid(message).at(cell)
    }

    /// The planes that a cell with this role is in.
    fn planes_of(&mut self, role: Role) -> impl Iterator<Item = &mut Plane> {
        let planes = [
            role.is_open().then_some(&mut self.open),
            (role == Role::Gold).then_some(&mut self.gold),
            (role == Role::Monster).then_some(&mut self.monsters),
        ];
        planes.into_iter().flatten()
    }

    /// Pads the row with spaces from `length` on.
    fn end_row(&mut self, length: usize) {
        let Size { rows: row, cols } = self.size;
        if length < cols
            && let Some(role) = self.alphabet.role(Symbol::SPACE)
        {
            for plane in self.planes_of(role) {
                plane.bits.grow_to(row + 1);
                plane.bits.set_run(row, length..cols);
            }
        }
        self.size.rows += 1;
    }
}

/// Whether each cell with this role must be recorded.
fn is_marker(role: Role) -> bool {
    matches!(role, Role::Start | Role::Goal | Role::Rogue)
}

impl Canvas for Tiles<'_> {
    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        let row = self.size.rows;
        self.familiar_symbols.resize(REMEMBERED, None);
        let mut roles = std::mem::take(&mut self.roles);
        roles.resize(symbols.len(), Role::Wall);
        for (col, (role, &symbol)) in roles.iter_mut().zip(symbols).enumerate() {
            *role = self.role_of(symbol, Cell::new(row, col))?;
        }
        self.open.paint_row(row, &roles, Role::is_open);
        self.gold.paint_row(row, &roles, |role| role == Role::Gold);
        self.monsters
            .paint_row(row, &roles, |role| role == Role::Monster);
        self.roles = roles;
        self.end_row(symbols.len());
        Ok(())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        self.push_bytes(bytes, |byte| byte.is_ascii())
    }

    fn size(&self) -> Size {
        self.size
    }
}

/// The cells of one kind. It takes neither room nor time until the first of them is met.
pub(super) struct Plane {
    bits: BitGrid,
    /// The bytes that stand for such cells.
    bytes: ByteSet,
    is_used: bool,
    expected_rows: usize,
}

impl Plane {
    fn new(expected: Size) -> Self {
        Self {
            bits: BitGrid::empty(Size {
                rows: 0,
                ..expected
            }),
            bytes: ByteSet::default(),
            is_used: false,
            expected_rows: expected.rows,
        }
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        if self.bits.size().rows == 0 {
            self.bits.reserve_rows(self.expected_rows);
        }
        self.bits.grow_to(row + 1);
        self.bits.row_mut(row)
    }

    /// Returns whether every byte is `familiar`.
    fn pack_row(&mut self, level: Level, row: usize, bytes: &[u8], familiar: &ByteSet) -> bool {
        let members = self.bytes;
        pack(level, bytes, familiar, &members, self.row_mut(row))
    }

    #[inline]
    fn paint_row(&mut self, row: usize, roles: &[Role], is_member: impl Fn(Role) -> bool) {
        if !self.is_used {
            return;
        }
        for (word, block) in self.row_mut(row).iter_mut().zip(roles.chunks(64)) {
            for (bit, &role) in block.iter().enumerate() {
                *word |= u64::from(is_member(role)) << bit;
            }
        }
    }

    pub fn finish(mut self, size: Size) -> BitGrid {
        self.bits.grow_to(size.rows);
        self.bits
    }
}
