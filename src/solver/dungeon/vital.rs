//! The dug cells that a mended level plainly needs, found all at once and not by a flood for each.
//!
//! Such a cell is a cut vertex: every way from the rogue to something that it must reach leads through it. One depth-first
//! search finds them all (Hopcroft and Tarjan, 1973).

use super::draft::Draft;
use super::rules::LevelRule;
use crate::solver::grid::{Adjacency, BitGrid};
use crate::solver::{Cell, Directions, Result, Work, WorkLimit};

/// It has some other cells too, but no monster's.
pub(super) fn vital_removals(draft: &Draft, work: &WorkLimit) -> Result<BitGrid> {
    let level = &draft.level;
    let mut vital = cut_vertices(&level.safe_moves(), level.rogue, &level.gold, work)?;
    if draft.rules.contains(LevelRule::Connected) {
        let not_wall = level.not_wall();
        let areas = Adjacency::between(&not_wall, level.has_diagonals(), work)?;
        vital = vital.with(&cut_vertices(&areas, level.rogue, &not_wall, work)?);
    }
    // A monster that is put back parts no areas.
    Ok(vital.without(&draft.original.monsters))
}

/// A cell on the search's way down.
struct Visit {
    cell: Cell,
    untried: Directions,
    /// The earliest cell that a move leads to, from it or from below it.
    earliest: u32,
    has_target: bool,
}

/// The cells without which `root` no longer reaches some other of `targets`.
fn cut_vertices(
    adjacency: &Adjacency,
    root: Cell,
    targets: &BitGrid,
    work: &WorkLimit,
) -> Result<BitGrid> {
    let (size, moves) = (adjacency.size(), adjacency.moves_by_cell());
    let mut cuts = BitGrid::empty(size);
    // The order in which it has found each cell, from 1.
    let mut numbers = vec![0_u32; size.cells()];
    let (mut stack, mut found) = (Vec::<Visit>::new(), 0);
    let mut entered = Some(root);
    loop {
        if let Some(cell) = entered.take() {
            work.spend(Work::CELL)?;
            found += 1;
            numbers[size.index(cell)] = found;
            stack.push(Visit {
                cell,
                untried: Directions::of_bits(moves[size.index(cell)]),
                earliest: found,
                has_target: targets.get(cell),
            });
        }
        let visit = stack.last_mut().expect("the root is the last to go");
        if let Some(way) = visit.untried.next() {
            let next = visit.cell.step(way);
            match numbers[size.index(next)] {
                0 => entered = Some(next),
                number => visit.earliest = visit.earliest.min(number),
            }
            continue;
        }
        let (Some(done), Some(parent)) = (stack.pop(), stack.last_mut()) else {
            return Ok(cuts);
        };
        if done.has_target && done.earliest >= numbers[size.index(parent.cell)] {
            cuts.set(parent.cell);
        }
        parent.earliest = parent.earliest.min(done.earliest);
        parent.has_target |= done.has_target;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::testing::*;

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_cut_vertex_is_a_cell_without_which_a_flood_misses_a_target(
            (maze, root, _) in maze_with_ends(),
            has_diagonals: bool,
        ) {
            let (open, work) = (maze.bits(), WorkLimit::default());
            let targets = BitGrid::from_fn(open.size(), |cell| (cell.row + 3 * cell.col) % 7 == 0);
            let adjacency = |open: &BitGrid| Adjacency::between(open, has_diagonals, &work).unwrap();
            let reached = adjacency(&open).flood(root, &work).unwrap();
            let cuts = cut_vertices(&adjacency(&open), root, &targets, &work).unwrap();
            for cell in reached.cells().filter(|&cell| cell != root).take(300) {
                let mut others = reached.clone();
                others.clear(cell);
                let missed = others.without(&adjacency(&others).flood(root, &work).unwrap());
                prop_assert_eq!(cuts.get(cell), missed.count_shared(&targets) > 0);
            }
        }
    }
}
