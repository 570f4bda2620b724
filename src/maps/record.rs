//! The stored form of a map: one byte of format version, a header in postcard encoding, and its
//! cells.
//!
//! The cells are each row's open bits, lowest first and padded to a whole byte. Their costs follow.
//!
//! | format | before the header | after the bits |
//! |---|---|---|
//! | 1 | nothing | if the header lists costs, a byte of class for each cell |
//! | 2 | nothing | the same, or if it lists none, perhaps a little-endian `f64` for each cell |
//! | 3 | links | as for format 2 |
//! | 4 | links, and any ambiguity about the markers | as for format 2 |
//! | 5 | the size, so that a listing needs only the first bytes, and then as for format 4 | as for format 2 |
//! | 6 | as for format 5, with the `planes` after the size | as for format 2 |
//! | 7 | as for format 6, with a flag for each kind after the `planes`: whether it is opaque | as for format 2 |
//!
//! Every format is read, and the newest is written. Never edit a format's types: add a format.

use serde::{Deserialize, Serialize};

use super::error::MapError;
use super::planes::{PlanesV6, PlanesV7};
use crate::solver::grid::{BitGrid, MAX_CELLS, Size};
use crate::solver::maze::{
    COSTS, CellCosts, LINK_LENGTHS, Link, MarkerAmbiguity, Markers, Maze, Moves, Palette, Terrain,
};
use crate::solver::{Cancel, Cell};

const NEWEST_FORMAT: u8 = 7;

/// Every format has this header.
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
    /// This and the rest are from format 5.
    OctileCutCorners,
    HexOddR,
    HexEvenR,
    HexOddQ,
    HexEvenQ,
    HexAxial,
}

#[derive(Deserialize)]
struct PrefaceV3 {
    _is_table: bool,
    links: Vec<LinkV3>,
}

#[derive(Default, Serialize, Deserialize)]
struct PrefaceV4 {
    links: Vec<LinkV3>,
    start_ambiguity: Option<AmbiguityV4>,
    goal_ambiguity: Option<AmbiguityV4>,
}

#[derive(Serialize, Deserialize)]
enum AmbiguityV4 {
    Repeated([u32; 2]),
    Hidden([u32; 2]),
    Missing,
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
            Moves::Octile | Moves::AnyAngle => MovesV1::Octile,
            Moves::OctileCutCorners => MovesV1::OctileCutCorners,
            Moves::King => MovesV1::King,
            Moves::HexOddR => MovesV1::HexOddR,
            Moves::HexEvenR => MovesV1::HexEvenR,
            Moves::HexOddQ => MovesV1::HexOddQ,
            Moves::HexEvenQ => MovesV1::HexEvenQ,
            Moves::HexAxial => MovesV1::HexAxial,
        },
        start: maze.markers.start.map(pair),
        goals: maze.markers.goals.iter().copied().map(pair).collect(),
        costs: match maze.terrain.cells() {
            CellCosts::Classes { palette, .. } => palette.given.clone(),
            CellCosts::PerCell(_) => Vec::new(),
        },
    };
    let size = [header.rows, header.cols];
    let mut bytes = postcard::to_extend(
        &(size, PlanesV7::of(maze), preface(maze), header),
        vec![NEWEST_FORMAT],
    )
    .expect("plain numbers always encode");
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

/// About the length of a compacted maze's record. Unlike that, it stays the same when costs or links only move.
pub(super) fn nominal_bytes(maze: &Maze) -> u64 {
    const BYTES_A_LINK: usize = 17;
    let links = maze.links.as_ref().map_or(0, |links| links.given.len());
    (maze.rows() * maze.cols().div_ceil(8)
        + maze.terrain.byte_count()
        + PlanesV6::bytes_for(maze)
        + links * BYTES_A_LINK) as u64
}

fn pair(cell: Cell) -> [u32; 2] {
    [cell.row as u32, cell.col as u32]
}

fn preface(maze: &Maze) -> PrefaceV4 {
    let link = |link: &Link| LinkV3 {
        from: pair(link.from),
        to: pair(link.to),
        length: link.length,
        is_one_way: link.is_one_way,
    };
    let ambiguity = |ambiguity| match ambiguity {
        MarkerAmbiguity::Repeated(cell) => AmbiguityV4::Repeated(pair(cell)),
        MarkerAmbiguity::Hidden(cell) => AmbiguityV4::Hidden(pair(cell)),
        MarkerAmbiguity::Missing => AmbiguityV4::Missing,
    };
    PrefaceV4 {
        links: maze
            .links
            .iter()
            .flat_map(|links| &links.given)
            .map(link)
            .collect(),
        start_ambiguity: maze.markers.start_ambiguity.map(ambiguity),
        goal_ambiguity: maze.markers.goal_ambiguity.map(ambiguity),
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Maze, MapError> {
    let ((planes, preface), rest) = split_preface(bytes)?;
    let mut maze = read(preface, rest).ok_or(MapError::Damaged)?;
    planes.add_to(&mut maze).ok_or(MapError::Damaged)?;
    Ok(maze)
}

/// It needs only the start of the record, unless that is in format 3 or 4 and has many links.
pub(super) fn size_of_record(bytes: &[u8]) -> Result<Size, MapError> {
    let size = match bytes {
        [5..=7, size @ ..] => size,
        _ => split_preface(bytes)?.1,
    };
    let [rows, cols]: [u32; 2] = postcard::from_bytes(size).map_err(|_| MapError::Damaged)?;
    Ok(Size {
        rows: rows as usize,
        cols: cols as usize,
    })
}

fn split_preface(bytes: &[u8]) -> Result<((PlanesV7, PrefaceV4), &[u8]), MapError> {
    if let [7, rest @ ..] = bytes {
        let ((_size, parts), rest): (([u32; 2], _), _) =
            postcard::take_from_bytes(rest).map_err(|_| MapError::Damaged)?;
        return Ok((parts, rest));
    }
    if let [6, rest @ ..] = bytes {
        let ((_size, planes, preface), rest): (([u32; 2], PlanesV6, _), _) =
            postcard::take_from_bytes(rest).map_err(|_| MapError::Damaged)?;
        return Ok(((planes.into(), preface), rest));
    }
    let parts = match *bytes {
        [1 | 2, ref rest @ ..] => Ok((PrefaceV4::default(), rest)),
        [3, ref rest @ ..] => {
            postcard::take_from_bytes(rest).map(|(PrefaceV3 { links, .. }, rest)| {
                (
                    PrefaceV4 {
                        links,
                        ..PrefaceV4::default()
                    },
                    rest,
                )
            })
        }
        [4, ref rest @ ..] => postcard::take_from_bytes(rest),
        [5, ref rest @ ..] => postcard::take_from_bytes::<[u32; 2]>(rest)
            .and_then(|(_size, rest)| postcard::take_from_bytes(rest)),
        [found, ..] if found > NEWEST_FORMAT => {
            return Err(MapError::NewerFormat {
                found,
                known: NEWEST_FORMAT,
            });
        }
        _ => return Err(MapError::Damaged),
    };
    let (preface, rest) = parts.map_err(|_| MapError::Damaged)?;
    Ok(((PlanesV6::default().into(), preface), rest))
}

fn read(preface: PrefaceV4, bytes: &[u8]) -> Option<Maze> {
    let (header, cells) = postcard::take_from_bytes::<HeaderV1>(bytes).ok()?;
    let size = Size {
        rows: header.rows as usize,
        cols: header.cols as usize,
    };
    if size.check_sides().is_err() || !(1..=MAX_CELLS).contains(&size.cells()) {
        return None;
    }
    let (bits, costs) = cells.split_at_checked(size.rows * size.cols.div_ceil(8))?;
    let open = open_cells(bits, size);
    let costs = if header.costs.is_empty() && !costs.is_empty() {
        per_cell_costs(costs, &open)?
    } else {
        classes_of(header.costs, costs, size)?
    };
    let cell = |[row, col]: [u32; 2]| size.checked_cell("cell", row, col).ok();
    let ambiguity = |ambiguity| match ambiguity {
        AmbiguityV4::Repeated(place) => cell(place).map(MarkerAmbiguity::Repeated),
        AmbiguityV4::Hidden(place) => cell(place).map(MarkerAmbiguity::Hidden),
        AmbiguityV4::Missing => Some(MarkerAmbiguity::Missing),
    };
    let markers = Markers {
        start: if_present(header.start, cell)?,
        goals: header.goals.into_iter().map(cell).collect::<Option<_>>()?,
        start_ambiguity: if_present(preface.start_ambiguity, ambiguity)?,
        goal_ambiguity: if_present(preface.goal_ambiguity, ambiguity)?,
    };
    let link = |stored: &LinkV3| {
        Some(Link {
            from: cell(stored.from)?,
            to: cell(stored.to)?,
            length: Some(stored.length).filter(|length| LINK_LENGTHS.contains(length))?,
            is_one_way: stored.is_one_way,
        })
    };
    let links: Vec<Link> = preface.links.iter().map(link).collect::<Option<_>>()?;
    let moves = match header.moves {
        MovesV1::Cardinal => Moves::Cardinal,
        MovesV1::Octile => Moves::Octile,
        MovesV1::King => Moves::King,
        MovesV1::OctileCutCorners => Moves::OctileCutCorners,
        MovesV1::HexOddR => Moves::HexOddR,
        MovesV1::HexEvenR => Moves::HexEvenR,
        MovesV1::HexOddQ => Moves::HexOddQ,
        MovesV1::HexEvenQ => Moves::HexEvenQ,
        MovesV1::HexAxial => Moves::HexAxial,
    };
    let terrain = Terrain::under(&open, costs);
    let mut maze = Maze::new(open, terrain, markers, moves);
    maze.add_links(&links, &Cancel::default()).ok()?;
    Some(maze)
}

/// `None` if the part is there, but cannot be read.
fn if_present<S, T>(stored: Option<S>, read: impl Fn(S) -> Option<T>) -> Option<Option<T>> {
    stored.map_or(Some(None), |stored| read(stored).map(Some))
}

fn per_cell_costs(bytes: &[u8], open: &BitGrid) -> Option<CellCosts> {
    let (numbers, []) = bytes.as_chunks() else {
        return None;
    };
    let size = open.size();
    let costs: Vec<f64> = numbers.iter().copied().map(f64::from_le_bytes).collect();
    let is_sound = costs.len() == size.cells()
        && open
            .cells()
            .all(|cell| COSTS.contains(&costs[size.index(cell)]));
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
            maze.markers = Markers {
                start: Some(maze.goal()),
                goals: vec![maze.start()],
                start_ambiguity: Some(MarkerAmbiguity::Repeated(maze.goal())),
                goal_ambiguity: has_link.then_some(MarkerAmbiguity::Missing),
            };
            maze.moves = Moves::ON_SQUARES[usize::from(byte) % Moves::ON_SQUARES.len()];
            let link = Link { from: maze.start(), to: maze.goal(), length: 2.5, is_one_way: true };
            maze.add_links(has_link.then_some(link).as_slice(), &Cancel::default()).unwrap();
            maze.compact();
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
