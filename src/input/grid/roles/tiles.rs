//! Symbols as the cells of a maze or a dungeon.
//!
//! A symbol is looked up when it is first met. After that, ASCII rows are packed by the vector.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::Canvas;
use super::ambiguities::SymbolsSeen;
use super::plane::Plane;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::reading::{Echo, Reading};
use crate::input::grid::scan::ByteSet;
use crate::input::grid::symbols::{Alphabet, Authority, Meaning, Symbol};
use crate::solver::grid::{BitGrid, Size};
use crate::solver::maze::{CellCosts, MAX_GOALS, MarkerAmbiguity, Markers, Palette, Terrain};
use crate::solver::{Cell, Error, Refusal, Result, Role};

/// How many symbols beyond ASCII rows are remembered at once.
const REMEMBERED: usize = 512;

/// A set that a cell may be in. Each has a `Plane`.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Open,
    Gold,
    Monsters,
    Exits,
    /// Spaces, empty fields and padding.
    Blanks,
}

/// All that a symbol puts in its cell.
#[derive(Clone, Copy, Default)]
struct Paint {
    /// A bit for each `Layer`.
    layers: u8,
    class: u8,
    kind: u8,
    /// Whether each further cell with this symbol has to be recorded too.
    is_marker: bool,
}

/// The canvas of a maze or a dungeon.
pub(crate) struct Tiles<'a> {
    pub alphabet: Alphabet<'a>,
    /// A dungeon's start is its rogue.
    pub markers: Markers,
    pub seen: SymbolsSeen,
    planes: [Plane; 5],
    /// `None` unless the legend has costs.
    costs: Option<CellCosts>,
    /// `None` unless it has kinds.
    pub kinds: Option<Vec<u8>>,
    /// Every cell, if an echo was asked for.
    cells: Option<Vec<Symbol>>,
    size: Size,
    expected: Size,
    /// The bytes that have been met, and need nothing more than their bits in the planes.
    familiar_bytes: ByteSet,
    /// The class of terrain of each of those, and its kind.
    byte_classes: [u8; 256],
    byte_kinds: [u8; 256],
    /// The same for rows of symbols, by their codes. Each has one slot, which it takes from any other.
    familiar_symbols: Vec<(u128, Paint)>,
    /// The layers of each cell in the row that is being painted, if it came as symbols.
    masks: Vec<u8>,
    level: Level,
}

impl<'a> Canvas<'a> for Tiles<'a> {
    fn new(alphabet: Alphabet<'a>, expected: Size, options: &ReadOptions) -> Result<Self> {
        let costs = alphabet.legend.has_costs().then(|| {
            let mut palette = Palette::default();
            match alphabet
                .legend
                .costs()
                .all(|cost| palette.class_of(cost).is_some())
            {
                true => CellCosts::Classes {
                    palette: Palette::default(),
                    classes: Vec::new(),
                },
                false => CellCosts::PerCell(Vec::new()),
            }
        });
        options.admit(0, expected)?;
        let mut planes: [Plane; 5] = Default::default();
        planes[Layer::Open as usize].start(expected);
        Ok(Self {
            alphabet,
            markers: Markers::default(),
            seen: SymbolsSeen::default(),
            planes,
            costs,
            kinds: (!alphabet.legend.kinds.is_empty()).then(Vec::new),
            cells: options.echo.then(Vec::new),
            size: Size {
                rows: 0,
                ..expected
            },
            expected,
            familiar_bytes: ByteSet::default(),
            byte_classes: [0; 256],
            byte_kinds: [0; 256],
            familiar_symbols: Vec::new(),
            masks: Vec::new(),
            level: Level::new(),
        })
    }

    fn push_symbols(&mut self, symbols: &[Symbol]) -> Result<()> {
        let row = self.size.rows;
        self.familiar_symbols.resize(REMEMBERED, Default::default());
        let mut masks = std::mem::take(&mut self.masks);
        masks.resize(symbols.len(), 0);
        for (col, (mask, &symbol)) in masks.iter_mut().zip(symbols).enumerate() {
            let paint = self.paint_of(symbol, Cell::new(row, col))?;
            *mask = paint.layers;
            if let Some(CellCosts::Classes { classes, .. }) = &mut self.costs {
                classes.push(paint.class);
            }
            if let Some(kinds) = &mut self.kinds {
                kinds.push(paint.kind);
            }
        }
        for plane in &mut self.planes {
            plane.pack_row(self.level, row, &masks, plane.masks, &self.familiar_bytes);
        }
        self.masks = masks;
        self.end_row(symbols.iter().copied())
    }

    fn push_ascii(&mut self, bytes: &[u8]) -> Result<()> {
        self.push_bytes(bytes, |byte| byte.is_ascii())
    }

    fn size(&self) -> Size {
        self.size
    }
}

impl Tiles<'_> {
    /// As `push_ascii`, for bytes that may not be cells at all. It fails unless each `is_cell`.
    pub fn push_bytes(&mut self, bytes: &[u8], is_cell: fn(u8) -> bool) -> Result<()> {
        let (level, row) = (self.level, self.size.rows);
        let [open, ..] = &mut self.planes;
        let is_familiar = open.pack_row(level, row, bytes, open.bytes, &self.familiar_bytes);
        if !is_familiar {
            self.meet_bytes(bytes, is_cell)?;
        }
        for plane in &mut self.planes[usize::from(is_familiar)..] {
            plane.pack_row(level, row, bytes, plane.bytes, &self.familiar_bytes);
        }
        if let Some(CellCosts::Classes { classes, .. }) = &mut self.costs {
            classes.extend(
                bytes
                    .iter()
                    .map(|&byte| self.byte_classes[usize::from(byte)]),
            );
        }
        if let Some(kinds) = &mut self.kinds {
            kinds.extend(bytes.iter().map(|&byte| self.byte_kinds[usize::from(byte)]));
        }
        self.end_row(bytes.iter().copied().map(Symbol::ascii))
    }

    #[cold]
    fn meet_bytes(&mut self, bytes: &[u8], is_cell: fn(u8) -> bool) -> Result<()> {
        let mut col = 0;
        while let Some(skipped) = self.familiar_bytes.first_outside(self.level, &bytes[col..]) {
            col += skipped;
            let byte = bytes[col];
            if !is_cell(byte) {
                return Err(Error::refused(Refusal::NotACell, "This byte is no cell."));
            }
            let paint = self.meet(Symbol::ascii(byte), Cell::new(self.size.rows, col))?;
            self.byte_classes[usize::from(byte)] = paint.class;
            self.byte_kinds[usize::from(byte)] = paint.kind;
            self.planes_of(paint)
                .for_each(|plane| plane.bytes.insert(byte));
            if !paint.is_marker {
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
        if !paint.is_marker {
            self.familiar_symbols[slot] = (symbol.code(), paint);
        }
        Ok(paint)
    }

    /// Looks a symbol up, and records it.
    #[cold]
    fn meet(&mut self, symbol: Symbol, cell: Cell) -> Result<Paint> {
        let alphabet = self.alphabet;
        let Some(meaning) = alphabet.meaning(symbol) else {
            self.seen.unknown.record(symbol, cell, alphabet)?;
            return Ok(Paint::default());
        };
        self.seen.record(symbol, meaning, cell, alphabet);
        let class = match (&mut self.costs, alphabet.legend.cost(meaning.tile)) {
            (Some(CellCosts::Classes { palette, .. }), Some(cost)) => palette.class_of(cost),
            _ => None,
        };
        let role = meaning.role;
        let bit = |layer: Layer, is_in: bool| u8::from(is_in) << layer as u8;
        let paint = Paint {
            layers: bit(Layer::Open, role.is_open())
                | bit(Layer::Gold, role == Role::Gold)
                | bit(Layer::Monsters, role == Role::Monster)
                | bit(Layer::Exits, role == Role::Exit)
                | bit(Layer::Blanks, symbol == Symbol::SPACE),
            class: class.unwrap_or(0),
            kind: alphabet.legend.kind_number(meaning.tile),
            is_marker: role.is_marker() && self.mark(meaning, cell)?,
        };
        let expected = self.expected;
        for plane in self.planes_of(paint) {
            plane.start(expected);
            plane.masks.insert(paint.layers);
        }
        Ok(paint)
    }

    /// Returns whether a further cell with this marker would be news.
    fn mark(&mut self, meaning: Meaning, cell: Cell) -> Result<bool> {
        let Markers {
            start,
            goals,
            start_ambiguity,
            goal_ambiguity,
        } = &mut self.markers;
        if meaning.role != Role::Goal {
            if start.take().is_some() {
                *start_ambiguity = Some(MarkerAmbiguity::Repeated(cell));
            }
            *start = start_ambiguity.is_none().then_some(cell);
            return Ok(start.is_some());
        }
        if meaning.authority != Authority::Named && goals.pop().is_some() {
            *goal_ambiguity = Some(MarkerAmbiguity::Repeated(cell));
        }
        if goals.len() >= MAX_GOALS {
            let message = format!("The grid marks more goals than the limit of {MAX_GOALS}.");
            return Err(Error::limit(message).at(cell));
        }
        goals.extend(goal_ambiguity.is_none().then_some(cell));
        Ok(goal_ambiguity.is_none())
    }

    fn planes_of(&mut self, paint: Paint) -> impl Iterator<Item = &mut Plane> {
        let planes = self.planes.iter_mut().enumerate();
        planes.filter_map(move |(layer, plane)| (paint.layers >> layer & 1 == 1).then_some(plane))
    }

    /// Pads the row with spaces, and keeps whatever needs each cell's own symbol.
    #[inline]
    fn end_row(&mut self, symbols: impl ExactSizeIterator<Item = Symbol> + Clone) -> Result<()> {
        let Size { rows: row, cols } = self.size;
        let length = symbols.len();
        if length < cols {
            let paint = self.meet(Symbol::SPACE, Cell::new(row, length))?;
            for bits in self.planes_of(paint).flat_map(|plane| &mut plane.bits) {
                bits.grow_to(row + 1);
                bits.fill_run(row, length..cols, true);
            }
            if let Some(CellCosts::Classes { classes, .. }) = &mut self.costs {
                classes.resize((row + 1) * cols, paint.class);
            }
            if let Some(kinds) = &mut self.kinds {
                kinds.resize((row + 1) * cols, paint.kind);
            }
        }
        let padded = symbols.chain(std::iter::repeat_n(Symbol::SPACE, cols - length));
        if let Some(CellCosts::PerCell(costs)) = &mut self.costs {
            costs.extend(
                padded
                    .clone()
                    .map(|symbol| self.alphabet.cost(symbol).unwrap_or(1.0)),
            );
        }
        if let Some(cells) = &mut self.cells {
            cells.extend(padded);
        }
        self.size.rows += 1;
        Ok(())
    }

    /// `None` if no cell is in it.
    pub fn take(&mut self, layer: Layer) -> Option<BitGrid> {
        let mut bits = self.planes[layer as usize].bits.take()?;
        bits.grow_to(self.size.rows);
        Some(bits)
    }

    pub fn take_or_empty(&mut self, layer: Layer) -> BitGrid {
        self.take(layer)
            .unwrap_or_else(|| BitGrid::empty(self.size))
    }

    pub fn take_terrain(&mut self, open: &BitGrid) -> Terrain {
        match self.costs.take() {
            None => Terrain::default(),
            Some(CellCosts::Classes { palette, classes }) => Terrain::of_classes(palette, classes),
            Some(per_cell) => Terrain::compacted(per_cell, open),
        }
    }

    pub fn into_reading<T>(self, world: T) -> Reading<T> {
        let echo = |cells: Vec<Symbol>| {
            let mut meanings = BTreeMap::new();
            for &symbol in &cells {
                meanings.entry(symbol).or_insert_with(|| {
                    let meaning = self
                        .alphabet
                        .meaning(symbol)
                        .filter(|meaning| !self.alphabet.legend.is_impassable(meaning.tile));
                    let role = meaning.map_or(Role::Wall, |meaning| meaning.role);
                    (role, self.alphabet.cost(symbol).unwrap_or(1.0))
                });
            }
            Echo {
                cells,
                meanings: Some(meanings),
            }
        };
        Reading {
            world,
            size: self.size,
            notes: Vec::from_iter(self.seen.flipped_note()),
            echo: self.cells.map(echo),
            positions: None,
        }
    }
}
