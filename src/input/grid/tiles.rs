//! Symbols as the cells of a maze or a dungeon.
//!
//! A symbol is looked up when it is first met. After that, ASCII rows are packed by the vector.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::alphabet::{Alphabet, Authority, Dialect, Meaning};
use super::canvas::{Canvas, Vocabulary};
use super::echo::Echo;
use super::guess::symbols::SymbolsSeen;
use super::legend::Role;
use super::options::ReadOptions;
use super::pack::ByteSet;
use super::plane::Plane;
use super::symbol::Symbol;
use crate::solver::grid::Size;
use crate::solver::maze::{MAX_GOALS, Markers, Palette};
use crate::solver::{Cell, Error, Result, Work};

/// How many symbols beyond ASCII rows are remembered at once.
const REMEMBERED: usize = 512;

impl<'a> Vocabulary for Alphabet<'a> {
    type Canvas = Tiles<'a>;

    const HAS_CHARACTER_CELLS: bool = true;

    fn advice_on_numbers(&self) -> &'static str {
        Alphabet::advice_on_numbers(self)
    }

    fn work_to_paint(&self, size: Size) -> Work {
        let classes = if self.legend.has_costs() {
            size.cells()
        } else {
            0
        };
        Work(60) * size.rows + Work(8) * size.words() + Work(1) * classes
    }

    fn canvas(&self, expected: Size, options: &ReadOptions) -> Tiles<'a> {
        Tiles::new(*self, expected, options)
    }

    fn meaning(&self, symbol: Symbol) -> Option<Meaning> {
        Alphabet::meaning(self, symbol)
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

/// All that a symbol puts in its cell.
#[derive(Clone, Copy)]
struct Paint {
    role: Role,
    class: u8,
}

/// The canvas of a maze or a dungeon.
pub(super) struct Tiles<'a> {
    pub alphabet: Alphabet<'a>,
    pub open: Plane,
    pub gold: Plane,
    pub monsters: Plane,
    pub exits: Plane,
    pub palette: Palette,
    /// Each cell's class in the palette, if the legend has costs.
    pub classes: Vec<u8>,
    /// A dungeon's start is its rogue.
    pub markers: Markers,
    pub symbols_seen: SymbolsSeen,
    ignores_rogues: bool,
    /// Every cell, if an echo was asked for.
    cells: Option<Vec<Symbol>>,
    size: Size,
    /// The bytes that have been met, and need nothing more than their bits in the planes.
    familiar_bytes: ByteSet,
    /// The class of terrain of each of those.
    byte_classes: [u8; 256],
    /// The same for rows of symbols, by their codes. Each has one slot, which it takes from any other.
    familiar_symbols: Vec<(u128, Paint)>,
    /// The roles of the row that is being painted, if it came as symbols.
    roles: Vec<u8>,
    level: Level,
}

impl<'a> Tiles<'a> {
    fn new(alphabet: Alphabet<'a>, expected: Size, options: &ReadOptions) -> Self {
        Self {
            alphabet,
            open: Plane::new(expected),
            gold: Plane::new(expected),
            monsters: Plane::new(expected),
            exits: Plane::new(expected),
            palette: Palette::default(),
            classes: Vec::new(),
            markers: Markers::default(),
            symbols_seen: SymbolsSeen::default(),
            ignores_rogues: options.rogue.is_some(),
            cells: options.echo.then(Vec::new),
            size: Size {
                rows: 0,
                ..expected
            },
            familiar_bytes: ByteSet::default(),
            byte_classes: [0; 256],
            familiar_symbols: Vec::new(),
            roles: Vec::new(),
            level: Level::new(),
        }
    }

    pub fn take_echo(&mut self) -> Option<Echo> {
        let cells = self.cells.take()?;
        let mut meanings = BTreeMap::new();
        for &symbol in &cells {
            meanings.entry(symbol).or_insert_with(|| {
                let role = self.alphabet.role(symbol).unwrap_or(Role::Wall);
                (
                    self.as_painted(role),
                    self.alphabet.cost(symbol).unwrap_or(1.0),
                )
            });
        }
        Some(Echo {
            cells,
            meanings: Some(meanings),
        })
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
        for plane in [&mut self.gold, &mut self.monsters, &mut self.exits] {
            if plane.is_used {
                plane.pack_row(self.level, row, bytes, &self.familiar_bytes);
            }
        }
        if self.alphabet.legend.has_costs() {
            let classes = bytes
                .iter()
                .map(|&byte| self.byte_classes[usize::from(byte)]);
            self.classes.extend(classes);
        }
        if let Some(cells) = &mut self.cells {
            cells.extend(bytes.iter().copied().map(Symbol::ascii));
        }
        self.end_row(bytes.len())
    }

    #[cold]
    fn meet_bytes(&mut self, bytes: &[u8], is_cell: fn(u8) -> bool) -> Result<()> {
        let mut col = 0;
        while let Some(skipped) = self.familiar_bytes.first_outside(self.level, &bytes[col..]) {
            col += skipped;
            let byte = bytes[col];
            let cell = Cell::new(self.size.rows, col);
            if !is_cell(byte) {
                return Err(self.alphabet.unknown(Symbol::ascii(byte), cell));
            }
            let Paint { role, class } = self.meet(Symbol::ascii(byte), cell)?;
            self.byte_classes[usize::from(byte)] = class;
            for plane in self.planes_of(role) {
                plane.bytes.insert(byte);
            }
            if !role.is_marker() {
                self.familiar_bytes.insert(byte);
            }
            col += 1;
        }
        Ok(())
    }

    #[inline]
    fn paint_of(&mut self, symbol: Symbol, cell: Cell) -> Result<Paint> {
        let slot = symbol.code() as usize % REMEMBERED;
        let (familiar, paint) = self.familiar_symbols[slot];
        if familiar == symbol.code() {
            return Ok(paint);
        }
        let paint = self.meet(symbol, cell)?;
        if !paint.role.is_marker() {
            self.familiar_symbols[slot] = (symbol.code(), paint);
        }
        Ok(paint)
    }

    /// Looks a symbol up, and records it if it is a marker.
    #[cold]
    fn meet(&mut self, symbol: Symbol, cell: Cell) -> Result<Paint> {
        let meaning = self
            .alphabet
            .meaning(symbol)
            .ok_or_else(|| self.alphabet.unknown(symbol, cell))?;
        self.symbols_seen.record(symbol, meaning, self.alphabet);
        let role = self.as_painted(meaning.role);
        for plane in self.planes_of(role) {
            plane.is_used = true;
        }
        if role.is_marker() {
            self.mark(symbol, meaning, cell)?;
        }
        Ok(Paint {
            role,
            class: self.class_of(symbol)?,
        })
    }

    fn as_painted(&self, role: Role) -> Role {
        if role == Role::Rogue && self.ignores_rogues {
            Role::Floor
        } else {
            role
        }
    }

    fn class_of(&mut self, symbol: Symbol) -> Result<u8> {
        self.alphabet
            .cost(symbol)
            .map_or(Ok(0), |cost| self.palette.class_of(cost))
    }

    fn mark(&mut self, symbol: Symbol, meaning: Meaning, cell: Cell) -> Result<()> {
        let role = meaning.role;
        let Markers { start, goals } = &mut self.markers;
        let earlier = match role {
            Role::Goal if meaning.authority == Authority::Named => None,
            Role::Goal => goals.first().copied(),
            _ => *start,
        };
        if let Some(first) = earlier {
            let message = format!(
                "There is a second {role}, {symbol} at {cell}. The first is at {first}. \
                 Keep only one."
            );
            return Err(Error::grid(message).at(cell));
        }
        if role != Role::Goal {
            *start = Some(cell);
        } else if goals.len() < MAX_GOALS {
            goals.push(cell);
        } else {
            let message = format!("The grid marks more goals than the limit of {MAX_GOALS}.");
            return Err(Error::limit(message).at(cell));
        }
        Ok(())
    }

    /// The planes that a cell with this role is in.
    fn planes_of(&mut self, role: Role) -> impl Iterator<Item = &mut Plane> {
        let planes = [
            role.is_open().then_some(&mut self.open),
            (role == Role::Gold).then_some(&mut self.gold),
            (role == Role::Monster).then_some(&mut self.monsters),
            (role == Role::Exit).then_some(&mut self.exits),
        ];
        planes.into_iter().flatten()
    }

    /// Pads the row with spaces from `length` on.
    fn end_row(&mut self, length: usize) -> Result<()> {
        let Size { rows: row, cols } = self.size;
        if length < cols
            && let Some(role) = self.alphabet.role(Symbol::SPACE)
        {
            for plane in self.planes_of(role) {
                plane.bits.grow_to(row + 1);
                plane.bits.fill_run(row, length..cols, true);
            }
        }
        if let Some(cells) = &mut self.cells {
            cells.resize((row + 1) * cols, Symbol::SPACE);
        }
        if self.alphabet.legend.has_costs() && length < cols {
            let class = self.class_of(Symbol::SPACE)?;
            self.classes.resize((row + 1) * cols, class);
        }
        self.size.rows += 1;
        Ok(())
    }
}

impl Canvas for Tiles<'_> {
    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        let row = self.size.rows;
        let unused = Paint {
            role: Role::Wall,
            class: 0,
        };
        self.familiar_symbols.resize(REMEMBERED, (0, unused));
        let has_costs = self.alphabet.legend.has_costs();
        let mut roles = std::mem::take(&mut self.roles);
        roles.resize(symbols.len(), 0);
        for (col, (role, &symbol)) in roles.iter_mut().zip(symbols).enumerate() {
            let paint = self.paint_of(symbol, Cell::new(row, col))?;
            *role = paint.role as u8;
            if has_costs {
                self.classes.push(paint.class);
            }
        }
        let level = self.level;
        self.open.paint_row(level, row, &roles, Role::is_open);
        self.gold
            .paint_row(level, row, &roles, |role| role == Role::Gold);
        self.monsters
            .paint_row(level, row, &roles, |role| role == Role::Monster);
        self.exits
            .paint_row(level, row, &roles, |role| role == Role::Exit);
        self.roles = roles;
        if let Some(cells) = &mut self.cells {
            cells.extend(symbols);
        }
        self.end_row(symbols.len())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        self.push_bytes(bytes, |byte| byte.is_ascii())
    }

    fn size(&self) -> Size {
        self.size
    }
}
