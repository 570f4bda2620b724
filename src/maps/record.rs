//! The stored form of a map: one byte of format version, a header in postcard encoding, and its
//! cells.
//!
//! The cells are each row's open bits, lowest first and padded to a whole byte. If the map has
//! costs, a byte of class for each cell follows. Never edit a format's types: add a format, and
//! keep reading the old one.

use serde::{Deserialize, Serialize};

use super::error::MapError;
use crate::solver::Cell;
use crate::solver::grid::{BitGrid, MAX_CELLS, Size};
use crate::solver::maze::{COSTS, Markers, Maze, Moves, Palette, Terrain};

const FORMAT: u8 = 1;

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
            Moves::Octile => MovesV1::Octile,
            Moves::King => MovesV1::King,
        },
        start: maze.markers.start.map(pair),
        goals: maze.markers.goals.iter().copied().map(pair).collect(),
        costs: maze.terrain.palette.given.clone(),
    };
    let mut bytes =
        postcard::to_extend(&header, vec![FORMAT]).expect("plain numbers always encode");
    for row in 0..maze.rows() {
        let row_bytes = maze
            .open
            .row(row)
            .iter()
            .flat_map(|word| word.to_le_bytes());
        bytes.extend(row_bytes.take(maze.cols().div_ceil(8)));
    }
    bytes.extend(&maze.terrain.classes);
    bytes
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Maze, MapError> {
    match *bytes {
        [FORMAT, ref rest @ ..] => from_v1(rest).ok_or(MapError::Damaged),
        [found, ..] if found > FORMAT => Err(MapError::NewerFormat {
            found,
            known: FORMAT,
        }),
        _ => Err(MapError::Damaged),
    }
}

fn from_v1(bytes: &[u8]) -> Option<Maze> {
    let (header, cells) = postcard::take_from_bytes::<HeaderV1>(bytes).ok()?;
    let size = Size {
        rows: header.rows as usize,
        cols: header.cols as usize,
    };
    if size.check_sides().is_err() || !(1..=MAX_CELLS).contains(&size.cells()) {
        return None;
    }
    let (bits, classes) = cells.split_at_checked(size.rows * size.cols.div_ceil(8))?;
    let terrain = terrain_of(header.costs, classes, size)?;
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
    Some(Maze::new(open_cells(bits, size), terrain, markers, moves))
}

fn terrain_of(costs: Vec<f64>, classes: &[u8], size: Size) -> Option<Terrain> {
    let expected = if costs.is_empty() { 0 } else { size.cells() };
    let highest = classes.iter().copied().max().unwrap_or(0);
    let is_sound = classes.len() == expected
        && (usize::from(highest)..=u8::MAX.into()).contains(&costs.len())
        && costs.iter().all(|cost| COSTS.contains(cost));
    is_sound.then(|| Terrain {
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
    use crate::solver::grid::Window;
    use crate::solver::maze::{Edit, Tile};
    use crate::solver::testing::{maze_with_ends, seeded};
    use crate::solver::{Cancel, WorkLimit};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_map_reads_back_and_a_damaged_one_never_panics(
            (naive, start, goal) in maze_with_ends(),
            cost in prop::option::of(COSTS),
            place: Index,
            byte: u8,
        ) {
            let markers = Markers { start: Some(start), goals: vec![goal] };
            let mut maze = Maze::new(naive.bits(), Terrain::default(), markers, Moves::Octile);
            let edit = Edit { window: Window::of(goal), tile: Tile::Floor { cost } };
            maze.apply(&[edit], &WorkLimit::default()).unwrap();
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
