//! A maze as one unit sees it, with edits that leave the original alone.

use super::edit::{Difference, Edit, Tile};
use super::effect::{Effect, places_over};
use super::maze::Maze;
use crate::solver::grid::Window;
use crate::solver::{Cell, Result, Stop};

pub(crate) struct View<'a> {
    size: usize,
    floor: CopyOnWrite<'a>,
    /// The inflated maze, for a unit that is larger than a cell.
    inflated: Option<CopyOnWrite<'a>>,
    /// The places that its edits have opened or made cheaper. `None` once there have been too many to list.
    eased: Option<Vec<Cell>>,
}

const MOST_EASED: usize = 400;

/// What a view edits: copies of its floor and of its inflated maze, each made when it is first needed.
#[derive(Default)]
pub(crate) struct WorkingCopy {
    floor: Option<Maze>,
    inflated: Option<Maze>,
}

impl WorkingCopy {
    /// Makes it equal its originals again, after edits of those had this `effect`.
    pub fn follow(&mut self, floor: &Maze, inflated: Option<&Maze>, size: usize, effect: &Effect) {
        if let Some(copy) = &mut self.floor {
            copy.revert(&effect.changed, floor);
            copy.links.clone_from(&floor.links);
        }
        match (&mut self.inflated, inflated) {
            (Some(copy), Some(inflated)) => {
                copy.revert(&places_over(&effect.changed, size), inflated)
            }
            _ => self.inflated = None,
        }
    }

    pub fn byte_count(&self) -> usize {
        self.floor
            .iter()
            .chain(&self.inflated)
            .map(Maze::byte_count)
            .sum()
    }
}

/// Reverting this many cells at once takes about as long as reverting one small edit.
const CELLS_FOR_A_LISTED_EDIT: usize = 64;

struct CopyOnWrite<'a> {
    original: &'a Maze,
    copy: Option<Maze>,
    /// Where the copy may differ from the original.
    touched: Vec<Window>,
}

impl<'a> CopyOnWrite<'a> {
    fn new(original: &'a Maze) -> Self {
        Self {
            original,
            copy: None,
            touched: Vec::new(),
        }
    }

    #[inline]
    fn get(&self) -> &Maze {
        self.copy.as_ref().unwrap_or(self.original)
    }

    /// The copy, which is about to change within `windows`.
    fn copy_for(&mut self, windows: &[Window]) -> &mut Maze {
        self.touched.extend(windows);
        // A router may be edited for ever, so the list must not outgrow the maze.
        let size = self.original.size();
        if self.touched.len() > size.cells() / CELLS_FOR_A_LISTED_EDIT {
            self.touched = vec![Window::whole(size)];
        }
        self.copy.get_or_insert_with(|| {
            let mut copy = self.original.clone();
            copy.kinds.forget_cells();
            copy
        })
    }

    fn revert(&mut self) {
        if let Some(copy) = &mut self.copy {
            copy.revert(&self.touched, self.original);
        }
        self.touched.clear();
    }
}

impl<'a> View<'a> {
    /// For a unit of one cell.
    pub fn of(floor: &'a Maze) -> Self {
        Self::of_inflated(floor, floor, 1)
    }

    /// `inflated` is `floor` as a unit of this `size` sees it.
    pub fn of_inflated(floor: &'a Maze, inflated: &'a Maze, size: usize) -> Self {
        Self {
            size,
            floor: CopyOnWrite::new(floor),
            inflated: (size > 1).then(|| CopyOnWrite::new(inflated)),
            eased: Some(Vec::new()),
        }
    }

    /// Undoes every edit, and trades its working copy for one that equals its mazes.
    pub fn swap_copy(&mut self, other: &mut WorkingCopy) {
        self.revert();
        std::mem::swap(&mut self.floor.copy, &mut other.floor);
        if let Some(inflated) = &mut self.inflated {
            std::mem::swap(&mut inflated.copy, &mut other.inflated);
        }
    }

    pub fn unit_size(&self) -> usize {
        self.size
    }

    /// The maze's own cells, with the edits.
    pub fn floor(&self) -> &Maze {
        self.floor.get()
    }

    /// The places where the unit can stand, which is the maze that searches run on.
    #[inline]
    pub fn places(&self) -> &Maze {
        self.inflated.as_ref().unwrap_or(&self.floor).get()
    }

    /// The edits have been priced. Returns how the places that they touch now differ from the original ones.
    pub fn apply(&mut self, edits: &[Edit], stop: &impl Stop) -> Result<Difference> {
        if edits.is_empty() {
            return Ok(Difference::None);
        }
        let may_be_easier = edits
            .iter()
            .any(|edit| matches!(edit.tile, Tile::Floor { .. } | Tile::Edge(..)));
        let grid = self.floor().size();
        let mut windows = Window::covering(edits.iter().map(|edit| edit.reach(grid)), 0);
        let copy = self.floor.copy_for(&windows);
        edits
            .iter()
            .try_for_each(|edit| stop.check().and_then(|()| copy.make(edit)))?;
        let mut places = &self.floor;
        if let Some(inflated) = &mut self.inflated {
            windows = places_over(&windows, self.size);
            inflated
                .copy_for(&windows)
                .reinflate(self.floor.get(), self.size, &windows, stop)?;
            places = inflated;
        }
        let (now, original) = (places.get(), places.original);
        let difference = now.difference_from(original, &windows, may_be_easier);
        if let Some(eased) = &mut self.eased {
            let is_eased = |cell: &Cell| now.is_easier_than(original, *cell);
            eased.retain(is_eased);
            if difference == Difference::Easier {
                let cells = windows.iter().flat_map(|window| window.cells());
                let most = MOST_EASED + 1 - eased.len();
                eased.extend(cells.filter(is_eased).take(most));
            }
        }
        self.eased.take_if(|eased| eased.len() > MOST_EASED);
        Ok(difference)
    }

    /// Notes what the latest edits, as they were before they were priced, make of their cells.
    pub fn record_kinds(&mut self, edits: &[Edit]) {
        if let Some(copy) = &mut self.floor.copy {
            edits
                .iter()
                .for_each(|edit| copy.kinds.record(copy.size(), edit));
        }
    }

    /// The places that its edits have opened or made cheaper, unless there have been too many. One may come twice.
    pub fn eased_places(&self) -> Option<&[Cell]> {
        self.eased.as_deref()
    }

    /// Where its places may differ from the original ones.
    pub fn touched_places(&self) -> &[Window] {
        &self.inflated.as_ref().unwrap_or(&self.floor).touched
    }

    /// Undoes every edit.
    pub fn revert(&mut self) {
        self.eased = Some(Vec::new());
        self.floor.revert();
        if let Some(inflated) = &mut self.inflated {
            inflated.revert();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::maze::testing::{edited, edits_in, maze_with_terrain};
    use crate::solver::testing::seeded;

    fn costs(maze: &Maze) -> Vec<f64> {
        let cost = |cell| maze.cost_at(cell).unwrap_or(f64::INFINITY);
        maze.size().all_cells().map(cost).collect()
    }

    proptest! {
        #![proptest_config(seeded(250))]

        #[test]
        fn a_view_that_is_edited_and_reverted_again_and_again_acts_as_a_fresh_one(
            (floor, requests) in maze_with_terrain().prop_flat_map(|maze| {
                (Just(maze.clone()), prop::collection::vec(edits_in(maze.size(), 4), 3))
            }),
            size in 1..6usize,
        ) {
            let work = crate::Cancel::default();
            let inflated = floor.inflated(size, &work).unwrap();
            let mut view = View::of_inflated(&floor, &inflated, size);
            view.places().columns();
            for edits in requests {
                let difference = view.apply(&edits, &work).unwrap();
                let fresh = edited(&floor, &edits).inflated(size, &work).unwrap();
                prop_assert_eq!(costs(view.places()), costs(&fresh));
                prop_assert_eq!(view.places().columns(), fresh.columns());

                let pairs = || costs(&fresh).into_iter().zip(costs(&inflated));
                let expected = if pairs().any(|(now, before)| now < before) {
                    Difference::Easier
                } else if pairs().any(|(now, before)| now > before) {
                    Difference::Harder
                } else {
                    Difference::None
                };
                prop_assert_eq!(difference, expected);

                view.revert();
                prop_assert_eq!(costs(view.floor()), costs(&floor));
                prop_assert_eq!(costs(view.places()), costs(&inflated));
                prop_assert_eq!(view.places().terrain.is_plain(), inflated.terrain.is_plain());
                prop_assert_eq!(view.places().columns(), inflated.columns());
            }
        }
    }
}
