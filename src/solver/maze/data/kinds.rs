//! What a maze's cells are, apart from what they cost.
//!
//! No search reads this. A maze's open cells and its terrain always have the kinds' costs in them, and each edit is
//! priced before it is made.

use std::collections::HashSet;
use std::fmt;

use super::edit::{Edit, Tile};
use super::maze::Maze;
use super::profile::Profile;
use super::terrain::{COSTS, CellCosts};
use crate::solver::grid::{BitGrid, Size};
use crate::solver::{Error, Result};

const LONGEST_NAME: usize = 32;
const MOST_KINDS_AND_COSTS: usize = 250;

/// It is padded with zeros, so that an edit can hold one and still be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct KindName([u8; LONGEST_NAME]);

impl KindName {
    pub const WALL: Self = Self::padded("wall");
    pub const FLOOR: Self = Self::padded("floor");

    pub fn new(name: &str) -> Result<Self> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        if (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_allowed) {
            return Ok(Self::padded(name));
        }
        let message =
            format!("A kind's name has 1 to {LONGEST_NAME} letters, digits, `-` and `_`.");
        Err(Error::request("kind", message))
    }

    const fn padded(name: &str) -> Self {
        let mut bytes = [0; LONGEST_NAME];
        bytes
            .split_at_mut(name.len())
            .0
            .copy_from_slice(name.as_bytes());
        Self(bytes)
    }

    fn is_built_in(self) -> bool {
        self == Self::WALL || self == Self::FLOOR
    }
}

impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.0).trim_end_matches('\0'))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kind {
    pub name: KindName,
    /// 0 is impassable.
    pub cost: f64,
    /// Whether it blocks a line of sight.
    pub is_opaque: bool,
}

impl Kind {
    pub fn new(name: &str, cost: f64) -> Result<Self> {
        let name = KindName::new(name)?;
        if name.is_built_in() {
            return Err(Error::request(
                "kind",
                format!("The kind `{name}` is built in, so it cannot be declared."),
            ));
        }
        check_cost_of_kind(cost).map(|()| Self {
            name,
            cost,
            is_opaque: false,
        })
    }

    pub fn opaque_if(self, is_opaque: bool) -> Self {
        Self { is_opaque, ..self }
    }
}

pub(super) fn check_cost_of_kind(cost: f64) -> Result<()> {
    if cost == 0.0 || COSTS.contains(&cost) {
        return Ok(());
    }
    let (least, most) = COSTS.into_inner();
    let message = format!("A kind's cost is 0, or from {least} to {most}, not {cost:?}.");
    Err(Error::request("cost", message))
}

/// `costs` are those of floor that has no kind.
pub(crate) fn check_kind_count(kinds: usize, costs: impl Iterator<Item = f64>) -> Result<()> {
    if kinds == 0 {
        return Ok(());
    }
    let mut different = HashSet::new();
    let mut previous = 1.0;
    for cost in costs {
        // Neighbours mostly cost the same, and a run needs only one look-up.
        if cost != 1.0 && cost != previous {
            different.insert(cost.to_bits());
            previous = cost;
        }
        if kinds + different.len() > MOST_KINDS_AND_COSTS {
            break;
        }
    }
    if kinds + different.len() > MOST_KINDS_AND_COSTS {
        let message = format!(
            "A map with kinds has at most {MOST_KINDS_AND_COSTS} different kinds and costs at once."
        );
        return Err(Error::limit(message));
    }
    Ok(())
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Kinds {
    pub declared: Vec<Kind>,
    /// In reading order: each cell's place in `declared` plus 1, or 0. It is empty if there are no kinds, or if the
    /// maze is only a copy for searches.
    pub cells: Vec<u8>,
    /// That which the maze's costs are for.
    pub profile: Profile,
    /// The cells that are not opaque. Without kinds or a profile, those are the open ones, and this is `None`.
    pub(super) clear: Option<BitGrid>,
}

impl Kinds {
    /// In `declared`.
    #[inline]
    pub fn place_at(&self, index: usize) -> Option<usize> {
        usize::from(*self.cells.get(index)?).checked_sub(1)
    }

    fn place_of(&self, name: KindName) -> Option<usize> {
        self.declared.iter().position(|kind| kind.name == name)
    }

    pub(super) fn byte_count(&self) -> usize {
        self.cells.len() + self.clear.as_ref().map_or(0, BitGrid::byte_count)
    }

    pub(super) fn forget_cells(&mut self) {
        self.cells = Vec::new();
    }

    pub(super) fn check_known(&self, name: KindName) -> Result<()> {
        if name.is_built_in() || self.place_of(name).is_some() {
            return Ok(());
        }
        let declared: String = self
            .declared
            .iter()
            .map(|kind| format!(", `{}`", kind.name))
            .collect();
        let message = format!("The map has no kind `{name}`. It has `wall`, `floor`{declared}.");
        Err(Error::request("kind", message))
    }

    /// The edit as walls and costs. Its kind is known.
    pub(super) fn priced(&self, edit: &Edit) -> Edit {
        let declared = |name| Some(self.declared[self.place_of(name)?].cost);
        let cost = match edit.tile {
            Tile::Wall => self.profile.cost_of(KindName::WALL),
            Tile::Floor { .. } => self.profile.cost_of(KindName::FLOOR),
            Tile::Kind(name) => self.profile.cost_of(name).or_else(|| declared(name)),
            Tile::AddCost(_) | Tile::Edge(..) => None,
        };
        let tile = match cost {
            None => edit.tile,
            Some(0.0) => Tile::Wall,
            cost => Tile::Floor { cost },
        };
        Edit { tile, ..*edit }
    }

    /// Notes what an edit makes of its cells.
    pub(super) fn record(&mut self, size: Size, &Edit { window, tile }: &Edit) {
        let place = match tile {
            Tile::AddCost(_) | Tile::Edge(..) => return,
            Tile::Wall | Tile::Floor { .. } => None,
            Tile::Kind(name) => self.place_of(name),
        };
        if let Some(clear) = &mut self.clear {
            let is_opaque = place.map_or(matches!(tile, Tile::Wall), |place| {
                self.declared[place].is_opaque
            });
            clear.fill(window, !is_opaque);
        }
        if !self.cells.is_empty() {
            for row in window.row_range() {
                self.cells[row * size.cols..][window.col_range()]
                    .fill(place.map_or(0, |place| place as u8 + 1));
            }
        }
    }
}

impl Maze {
    /// Gives it kinds, and closes the cells of those that are impassable. The others have their costs already.
    pub(crate) fn set_kinds(&mut self, declared: Vec<Kind>, cells: Vec<u8>) {
        (self.kinds.declared, self.kinds.cells) = (declared, cells);
        if self.kinds.declared.is_empty() {
            return;
        }
        let mut clear = self.open.clone();
        if self
            .kinds
            .declared
            .iter()
            .any(|kind| kind.cost == 0.0 || kind.is_opaque)
        {
            for cell in self.size().all_cells() {
                if let Some(place) = self.kinds.place_at(self.size().index(cell)) {
                    let kind = self.kinds.declared[place];
                    clear.put(cell, !kind.is_opaque);
                    self.set_open(cell, kind.cost > 0.0);
                }
            }
        }
        self.kinds.clear = Some(clear);
    }

    /// The cells that a line of sight may enter.
    pub(crate) fn clear_cells(&self) -> &BitGrid {
        self.kinds.clear.as_ref().unwrap_or(&self.open)
    }

    fn cost_of_kind_at(&self, index: usize) -> Option<f64> {
        Some(self.kinds.declared[self.kinds.place_at(index)?].cost)
    }

    /// Whether it may be stored: each kind has one cost, and there are not too many.
    pub(crate) fn check_kinds(&self) -> Result<()> {
        if self.kinds.declared.is_empty() {
            return Ok(());
        }
        let size = self.size();
        let is_costlier = |index| {
            self.cost_of_kind_at(index)
                .is_some_and(|cost| cost != self.terrain.cost_at(index))
        };
        if let Some(cell) = self
            .open
            .cells()
            .find(|&cell| is_costlier(size.index(cell)))
        {
            let message = "A kind has one cost, so a map cannot be stored with `add_cost` on a cell that has a kind.";
            return Err(Error::request("edits", message).at(cell));
        }
        let floor = self.open.cells().map(|cell| size.index(cell));
        let without_kinds = floor.filter(|&index| self.kinds.place_at(index).is_none());
        check_kind_count(
            self.kinds.declared.len(),
            without_kinds.map(|index| self.terrain.cost_at(index)),
        )
    }

    /// Whether `edits` could make `check_kinds` fail. It reads no cell.
    pub(crate) fn may_get_too_many_costs(&self, edits: &[Edit]) -> bool {
        let added = edits.iter().filter_map(|edit| match edit.tile {
            Tile::Floor { cost } => cost,
            _ => None,
        });
        let kinds = self.kinds.declared.len();
        match self.terrain.cells() {
            _ if kinds == 0 || added.clone().next().is_none() => false,
            CellCosts::Classes { palette, .. } => {
                check_kind_count(kinds, palette.costs().chain(added)).is_err()
            }
            CellCosts::PerCell(_) => true,
        }
    }
}
