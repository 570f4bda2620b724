//! The stored form of a map: one byte of format version, a header in postcard encoding, and its
//! cells.
//!
//! The cells are each row's open bits, lowest first and padded to a whole byte. Their costs follow.
//!
//! | format | is for | after the bits |
//! |---|---|---|
//! | 1 | a maze of symbols | if the header lists costs, a byte of class for each cell |
//! | 2 | a table of costs | the same, or if it lists none, a little-endian `f64` for each cell |
//! | 3 | either, with links | as for format 1 or 2, whichever its header says |
//!
//! A map is written in the oldest format that can hold it, so that older releases can read it. Never
//! edit a format's types: add a format, and keep reading the old ones.

use serde::{Deserialize, Serialize};

use super::error::MapError;
use crate::solver::grid::{BitGrid, MAX_CELLS, Size};
use crate::solver::maze::{
    COSTS, CellCosts, LINK_LENGTHS, Link, Markers, Maze, Moves, Palette, Terrain,
};
use crate::solver::{Cell, WorkLimit};

const OF_SYMBOLS: u8 = 1;
const OF_A_TABLE: u8 = 2;
const WITH_LINKS: u8 = 3;
const NEWEST_FORMAT: u8 = 3;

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

/// In format 3, this comes before the header of format 1.
#[derive(Serialize, Deserialize)]
struct PrefaceV3 {
    is_table: bool,
    links: Vec<LinkV3>,
}

#[derive(Serialize, Deserialize)]
struct LinkV3 {
    from: [u32; 2],
    to: [u32; 2],
    length: f64,
    is_one_way: bool,
}

pub(crate) fn encode(maze: &Maze) -> Vec<u8> {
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
    let mut bytes = append(&header, opening(maze));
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

fn pair(cell: Cell) -> [u32; 2] {
    [cell.row as u32, cell.col as u32]
}

/// The format's number, and any preface that it has.
fn opening(maze: &Maze) -> Vec<u8> {
    let is_table = maze.terrain.is_table();
    let Some(links) = &maze.links else {
        return vec![if is_table { OF_A_TABLE } else { OF_SYMBOLS }];
    };
    let stored = |link: &Link| LinkV3 {
        from: pair(link.from),
        to: pair(link.to),
        length: link.length,
        is_one_way: link.is_one_way,
    };
    let links = links.given.iter().map(stored).collect();
    append(&PrefaceV3 { is_table, links }, vec![WITH_LINKS])
}

fn append(part: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(part, bytes).expect("plain numbers always encode")
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Maze, MapError> {
    match *bytes {
        [OF_SYMBOLS, ref rest @ ..] => read(false, rest).ok_or(MapError::Damaged),
        [OF_A_TABLE, ref rest @ ..] => read(true, rest).ok_or(MapError::Damaged),
        [WITH_LINKS, ref rest @ ..] => read_with_links(rest).ok_or(MapError::Damaged),
        [found, ..] if found > NEWEST_FORMAT => Err(MapError::NewerFormat {
            found,
            known: NEWEST_FORMAT,
        }),
        _ => Err(MapError::Damaged),
    }
}

fn read_with_links(bytes: &[u8]) -> Option<Maze> {
    let (preface, rest) = postcard::take_from_bytes::<PrefaceV3>(bytes).ok()?;
    let mut maze = read(preface.is_table, rest)?;
    let cell = |[row, col]: [u32; 2]| maze.size().checked_cell("link", row, col).ok();
    let link = |stored: &LinkV3| {
        Some(Link {
            from: cell(stored.from)?,
            to: cell(stored.to)?,
            length: Some(stored.length).filter(|length| LINK_LENGTHS.contains(length))?,
            is_one_way: stored.is_one_way,
        })
    };
    let links: Vec<Link> = preface.links.iter().map(link).collect::<Option<_>>()?;
    maze.add_links(&links, &WorkLimit::default()).ok()?;
    Some(maze)
}

fn read(is_table: bool, bytes: &[u8]) -> Option<Maze> {
    let (header, cells) = postcard::take_from_bytes::<HeaderV1>(bytes).ok()?;
    let size = Size {
        rows: header.rows as usize,
        cols: header.cols as usize,
    };
    if size.check_sides().is_err() || !(1..=MAX_CELLS).contains(&size.cells()) {
        return None;
    }
    let (bits, costs) = cells.split_at_checked(size.rows * size.cols.div_ceil(8))?;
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
            has_link: bool,
        ) {
            maze.markers = Markers { start: Some(maze.goal()), goals: vec![maze.start()] };
            maze.moves = Moves::Octile;
            let link = Link { from: maze.start(), to: maze.goal(), length: 2.5, is_one_way: true };
            maze.add_links(has_link.then_some(link).as_slice(), &WorkLimit::default()).unwrap();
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
