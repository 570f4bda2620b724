//! The stored form of a map: one byte of format version, a header in postcard encoding, and its
//! cells.
//!
//! The cells are each row's open bits, lowest first and padded to a whole byte. Their costs follow.
//!
//! | format | is for | after the bits |
//! |---|---|---|
//! | 1 | a maze of symbols | if the header lists costs, a byte of class for each cell |
//! | 2 | a table of costs | the same, or if it lists none, a little-endian `f64` for each cell |
//!
//! A map is written in the oldest format that can hold it, so that older releases can read it. Never
//! edit a format's types: add a format, and keep reading the old ones.

use serde::{Deserialize, Serialize};

use super::error::MapError;
use crate::solver::Cell;
use crate::solver::grid::{BitGrid, MAX_CELLS, Size};
use crate::solver::maze::{COSTS, CellCosts, Markers, Maze, Moves, Palette, Terrain};

const OF_SYMBOLS: u8 = 1;
const OF_A_TABLE: u8 = 2;
const NEWEST_FORMAT: u8 = 2;

/// Format 2 has the same header.
#[derive(Serialize, Deserialize)]
struct HeaderV1 {
    rows: u32,
    cols: u32,
    moves: MovesV1,
    start: Option<[u32; 2]>,
    goals: Vec<[u32; 2]>,
    /// Those of the classes from 1 up.
    costs: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
enum MovesV1 {
    Cardinal,
    Octile,
    King,
}

pub(crate) fn encode(maze: &Maze) -> Vec<u8> {
    let pair = |cell: Cell| [cell.row as u32, cell.col as u32];
    let header = HeaderV1 {
        rows: maze.rows() as u32,
        cols: maze.cols() as u32,
        moves: match maze.moves {
            Moves::Cardinal => MovesV1::Cardinal,
            // No grid has the latter as its default.
            Moves::Octile | Moves::OctileCutCorners => MovesV1::Octile,
            Moves::King => MovesV1::King,
        },
        start: maze.markers.start.map(pair),
        goals: maze.markers.goals.iter().copied().map(pair).collect(),
        costs: match maze.terrain.cells() {
            CellCosts::Classes { palette, .. } => palette.given.clone(),
            CellCosts::PerCell(_) => Vec::new(),
        },
    };
    let format = if maze.terrain.is_table() {
        OF_A_TABLE
    } else {
        OF_SYMBOLS
    };
    let mut bytes =
        postcard::to_extend(&header, vec![format]).expect("plain numbers always encode");
    for row in 0..maze.rows() {
        let row_bytes = maze
            .open
            .row(row)
            .iter()
            .flat_map(|word| word.to_le_bytes());
        bytes.extend(row_bytes.take(maze.cols().div_ceil(8)));
    }
    match maze.terrain.cells() {
        CellCosts::Classes { classes, .. } => bytes.extend(classes),
        CellCosts::PerCell(costs) => bytes.extend(costs.iter().flat_map(|cost| cost.to_le_bytes())),
    }
    bytes
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Maze, MapError> {
    match *bytes {
        [format @ 1..=NEWEST_FORMAT, ref rest @ ..] => read(format, rest).ok_or(MapError::Damaged),
        [found, ..] if found > NEWEST_FORMAT => Err(MapError::NewerFormat {
            found,
            known: NEWEST_FORMAT,
        }),
        _ => Err(MapError::Damaged),
    }
}

fn read(format: u8, bytes: &[u8]) -> Option<Maze> {
    let (header, cells) = postcard::take_from_bytes::<HeaderV1>(bytes).ok()?;
    let size = Size {
        rows: header.rows as usize,
        cols: header.cols as usize,
    };
    if size.check_sides().is_err() || !(1..=MAX_CELLS).contains(&size.cells()) {
        return None;
    }
    let (bits, costs) = cells.split_at_checked(size.rows * size.cols.div_ceil(8))?;
    let is_table = format == OF_A_TABLE;
    let costs = if is_table && header.costs.is_empty() && !costs.is_empty() {
        per_cell_costs(costs, size)?
    } else {
        classes_of(header.costs, costs, size)?
    };
    let (open, terrain) = (open_cells(bits, size), Terrain::new(costs, is_table));
    // Searches rely on these bounds.
    let bounds = terrain.cheapest()..=terrain.dearest();
    if is_table
        && !open
            .cells()
            .all(|cell| bounds.contains(&terrain.cost_at(size.index(cell))))
    {
        return None;
    }
    let cell = |[row, col]: [u32; 2]| size.checked_cell("marker", row, col).ok();
    let markers = Markers {
        start: match header.start {
            Some(start) => Some(cell(start)?),
            None => None,
        },
        goals: header.goals.into_iter().map(cell).collect::<Option<_>>()?,
    };
    let moves = match header.moves {
        MovesV1::Cardinal => Moves::Cardinal,
        MovesV1::Octile => Moves::Octile,
        MovesV1::King => Moves::King,
    };
    Some(Maze::new(open, terrain, markers, moves))
}

fn per_cell_costs(bytes: &[u8], size: Size) -> Option<CellCosts> {
    let (numbers, []) = bytes.as_chunks() else {
        return None;
    };
    let costs: Vec<f64> = numbers.iter().copied().map(f64::from_le_bytes).collect();
    let is_sound = costs.len() == size.cells()
        && costs
            .iter()
            .all(|cost| *cost == 0.0 || COSTS.contains(cost));
    is_sound.then_some(CellCosts::PerCell(costs))
}

fn classes_of(costs: Vec<f64>, classes: &[u8], size: Size) -> Option<CellCosts> {
    let expected = if costs.is_empty() { 0 } else { size.cells() };
    let highest = classes.iter().copied().max().unwrap_or(0);
    let is_sound = classes.len() == expected
        && (usize::from(highest)..=u8::MAX.into()).contains(&costs.len())
        && costs.iter().all(|cost| COSTS.contains(cost));
    is_sound.then(|| CellCosts::Classes {
        palette: Palette { given: costs },
        classes: classes.to_vec(),
    })
}

fn open_cells(bits: &[u8], size: Size) -> BitGrid {
    let mut open = BitGrid::empty(size);
    for (row, row_bytes) in bits.chunks(size.cols.div_ceil(8)).enumerate() {
        for (word, bytes) in open.row_mut(row).iter_mut().zip(row_bytes.chunks(8)) {
            let mut whole = [0; 8];
            whole[..bytes.len()].copy_from_slice(bytes);
            *word = u64::from_le_bytes(whole);
        }
        // Searches rely on the border, whatever the padding holds.
        open.fill_run(row, size.cols..size.cols.next_multiple_of(8), false);
    }
    open
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::solver::Cancel;
    use crate::solver::maze::testing::maze_with_terrain;
    use crate::solver::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_map_reads_back_and_a_damaged_one_never_panics(
            mut maze in maze_with_terrain(),
            place: Index,
            byte: u8,
        ) {
            maze.markers = Markers { start: Some(maze.goal()), goals: vec![maze.start()] };
            maze.moves = Moves::Octile;
            maze.terrain = maze.terrain.compacted();
            let mut bytes = encode(&maze);
            prop_assert_eq!(&decode(&bytes).unwrap(), &maze);

            let place = place.index(bytes.len());
            prop_assert!(decode(&bytes[..place]).is_err());
            bytes[place] = byte;
            if let Ok(damaged) = decode(&bytes) {
                let mut router = damaged.router(Moves::King);
                let route = router.route(damaged.start(), damaged.goal(), &Cancel::default());
                prop_assert!(route.is_ok());
            }
        }
    }
}
