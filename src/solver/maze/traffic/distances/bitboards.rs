//! Distances on a four-way grid whose steps are all alike, at two bits a cell.
//!
//! In an A* search towards the start, a step towards it leaves the estimate as it is, and a step away adds 2. So the cells
//! come in layers, each of which is a flood by steps towards the start. Neighbours are at most a layer apart, and whether
//! a cell's layer is odd is enough to tell which of them is closer to the goal.
//!
//! A tile is 8 by 8 cells in one word, with a byte for each row.

use super::pages::Pages;
use super::{Shared, WAIT};
use crate::solver::grid::BitGrid;
use crate::solver::maze::traffic::roads::Node;
use crate::solver::{Cell, Directions, Result, Work};

const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const LAST_COL: u64 = FIRST_COL << 7;
const WORK_FOR_A_TILE: Work = Work(25);

/// A maze's open cells, inside a border of empty tiles.
pub(in crate::solver::maze::traffic) struct OpenTiles {
    rows: usize,
    cols: usize,
    words: Vec<u64>,
}

impl OpenTiles {
    pub fn of(open: &BitGrid) -> Self {
        let (rows, cols) = (open.size().rows.div_ceil(8), open.size().cols.div_ceil(8));
        let mut words = vec![0; (rows + 2) * (cols + 2)];
        for row in 0..open.size().rows {
            let bytes = open.row(row).iter().flat_map(|word| word.to_le_bytes());
            for (tile, byte) in words[(row / 8 + 1) * (cols + 2) + 1..][..cols]
                .iter_mut()
                .zip(bytes)
            {
                *tile |= u64::from(byte) << (row % 8 * 8);
            }
        }
        Self { rows, cols, words }
    }

    #[inline(always)]
    fn at(&self, row: u32, col: u32) -> u64 {
        self.words[row.wrapping_add(1) as usize * (self.cols + 2) + col.wrapping_add(1) as usize]
    }
}

#[derive(Clone, Copy, Default)]
struct Tile {
    known: u64,
    odd: u64,
}

/// Some cells of a tile, from which a layer spreads.
#[derive(Clone, Copy)]
struct Seeds {
    row: u32,
    col: u32,
    cells: u64,
}

pub(in crate::solver::maze::traffic) struct Table {
    start: Cell,
    tiles: Pages<Tile, 4>,
    /// How many are complete.
    layers: u64,
    /// Those of the next layer.
    seeds: Vec<Seeds>,
    /// A unit stays among the same few tiles for many ticks. These are by the parity of their row and column.
    recent: [Arrows; 4],
}

/// For each side, the known cells of a tile from which that way leads closer to the goal.
#[derive(Clone, Copy, Default)]
struct Arrows {
    /// The tile's top left.
    corner: Node,
    known: u64,
    closer: [u64; 4],
}

#[inline(always)]
fn bit_of(cell: Cell) -> usize {
    cell.row % 8 * 8 + cell.col % 8
}

impl Table {
    pub fn new(shared: &Shared, start: Cell, goal: Cell) -> Result<Option<(Self, u64)>> {
        let open = shared.tiles.as_ref().expect("the maze allows bitboards");
        let mut table = Self {
            start,
            tiles: Pages::new(open.rows, open.cols, shared.memory)?,
            layers: 0,
            recent: Default::default(),
            seeds: vec![Seeds {
                row: goal.row as u32 / 8,
                col: goal.col as u32 / 8,
                cells: 1 << bit_of(goal),
            }],
        };
        if !table.reach(shared, start)? {
            return Ok(None);
        }
        let steps = (start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col)) as u64
            + 2 * (table.layers - 1);
        Ok(Some((table, steps * u64::from(WAIT))))
    }

    pub fn least_bytes(shared: &Shared, (down, across): (usize, usize)) -> usize {
        let size = shared.roads.graph.maze.size();
        Pages::<Tile, 4>::least_bytes(
            size.rows.div_ceil(8),
            size.cols.div_ceil(8),
            down.max(across) / 8,
        )
    }

    #[inline(always)]
    fn tile_of(&self, cell: Cell) -> Tile {
        self.tiles.get(cell.row / 8, cell.col / 8)
    }

    #[inline(always)]
    pub fn closer(&mut self, shared: &Shared, from: Node) -> Result<Directions> {
        let cell = shared.roads.cell(from);
        let (slot, bit) = (cell.row / 8 % 2 * 2 + cell.col / 8 % 2, bit_of(cell));
        let corner = shared.roads.node(Cell::new(cell.row & !7, cell.col & !7));
        if self.recent[slot].corner != corner || self.recent[slot].known >> bit & 1 == 0 {
            self.recent[slot] = self.arrows_around(shared, cell, corner)?;
        }
        let sides = self.recent[slot]
            .closer
            .map(|cells| (cells >> bit & 1) as u8);
        Ok(Directions::of_bits(
            sides[0] | sides[1] << 1 | sides[2] << 2 | sides[3] << 3,
        ))
    }

    /// Those of the tile that has `cell`.
    #[inline(never)]
    fn arrows_around(&mut self, shared: &Shared, cell: Cell, corner: Node) -> Result<Arrows> {
        if self.tile_of(cell).known >> bit_of(cell) & 1 == 0 {
            self.reach(shared, cell)?;
        }
        let open = shared.tiles.as_ref().expect("the maze allows bitboards");
        let (row, col) = (cell.row / 8, cell.col / 8);
        let tile_at = |row: usize, col: usize| match row < open.rows && col < open.cols {
            true => self.tiles.get(row, col),
            false => Tile::default(),
        };
        let own = tile_at(row, col);
        let around = [
            (row, col + 1),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row.wrapping_sub(1), col),
        ];
        // Each cell's neighbour on one side, from its own tile and the next.
        let shifted = |side: usize, own: u64, next: u64| match side {
            0 => own >> 1 & !LAST_COL | next << 7 & LAST_COL,
            1 => own >> 8 | next << 56,
            2 => own << 1 & !FIRST_COL | next >> 7 & FIRST_COL,
            _ => own << 8 | next >> 56,
        };
        let towards = self.towards_start(row as u32, col as u32);
        let closer = std::array::from_fn(|side| {
            let next = tile_at(around[side].0, around[side].1);
            let is_in_other_layer = own.odd ^ shifted(side, own.odd, next.odd);
            // One that is not known yet is in a later layer, and so is farther.
            shifted(side, own.known, next.known) & !(is_in_other_layer ^ towards[side])
        });
        Ok(Arrows {
            corner,
            known: own.known,
            closer,
        })
    }

    /// For each side, the cells of a tile from which that way leads towards the start.
    #[inline(always)]
    fn towards_start(&self, row: u32, col: u32) -> [u64; 4] {
        let lines_before =
            |line: usize, tile: u32| line.saturating_sub(8 * tile as usize).min(8) as u32;
        let first_cols = |count: u32| FIRST_COL * ((1 << count) - 1);
        let first_rows = |count: u32| !u64::MAX.unbounded_shl(8 * count);
        [
            first_cols(lines_before(self.start.col, col)),
            first_rows(lines_before(self.start.row, row)),
            !first_cols(lines_before(self.start.col + 1, col)),
            !first_rows(lines_before(self.start.row + 1, row)),
        ]
    }

    /// Adds layers until one has `cell`. Returns whether one does.
    #[inline(never)]
    fn reach(&mut self, shared: &Shared, cell: Cell) -> Result<bool> {
        let (mut layer, room) = (Vec::with_capacity(256), self.seeds.capacity());
        let mut later = Vec::with_capacity(256);
        later.append(&mut self.seeds);
        let is_known = |table: &Self| table.tile_of(cell).known >> bit_of(cell) & 1 == 1;
        while !is_known(self) && !later.is_empty() {
            std::mem::swap(&mut layer, &mut later);
            let mut done = 0;
            while let Some(&seeds) = layer.get(done) {
                done += 1;
                self.flood(shared, seeds, &mut layer, &mut later)?;
            }
            shared.work.spend(WORK_FOR_A_TILE * done)?;
            layer.clear();
            self.layers += 1;
        }
        later.retain(|seeds| {
            seeds.cells & !self.tiles.get(seeds.row as usize, seeds.col as usize).known != 0
        });
        shared
            .memory
            .take(later.len().saturating_sub(room) * size_of::<Seeds>())?;
        self.seeds.reserve_exact(later.len());
        self.seeds.extend(later);
        Ok(is_known(self))
    }

    /// Spreads seeds through their tile, and passes them on to those around it.
    #[inline(always)]
    fn flood(
        &mut self,
        shared: &Shared,
        seeds: Seeds,
        layer: &mut Vec<Seeds>,
        later: &mut Vec<Seeds>,
    ) -> Result<()> {
        let open = shared.tiles.as_ref().expect("the maze allows bitboards");
        let Seeds { row, col, cells } = seeds;
        let towards @ [east, south, west, north] = self.towards_start(row, col);
        let tile = self
            .tiles
            .get_mut(row as usize, col as usize, shared.memory)?;
        let unknown = open.at(row, col) & !tile.known;
        let mut cells = cells & unknown;
        if cells == 0 {
            return Ok(());
        }
        let spread = |cells: u64, [east, south, west, north]: [u64; 4]| {
            let sideways = (cells & east & !LAST_COL) << 1 | (cells & west & !FIRST_COL) >> 1;
            cells | (sideways | (cells & south) << 8 | (cells & north) >> 8) & unknown
        };
        loop {
            let more = spread(spread(spread(cells, towards), towards), towards);
            if std::mem::replace(&mut cells, more) == more {
                break;
            }
        }
        tile.known |= cells;
        tile.odd |= cells * (self.layers % 2);

        let rest = spread(cells, [u64::MAX; 4]) & !cells;
        if rest != 0 {
            later.push(Seeds {
                row,
                col,
                cells: rest,
            });
        }
        let around = [
            (row, col + 1, (cells & LAST_COL) >> 7, east & LAST_COL),
            (row + 1, col, cells >> 56, south >> 56),
            (
                row,
                col.wrapping_sub(1),
                (cells & FIRST_COL) << 7,
                west & FIRST_COL,
            ),
            (row.wrapping_sub(1), col, cells << 56, north << 56),
        ];
        for (row, col, entered, is_towards) in around {
            let cells = entered & open.at(row, col);
            if cells != 0 && cells & !self.tiles.get(row as usize, col as usize).known != 0 {
                if is_towards != 0 {
                    &mut *layer
                } else {
                    &mut *later
                }
                .push(Seeds { row, col, cells });
            }
        }
        Ok(())
    }
}
