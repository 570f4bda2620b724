//! What it costs to enter each cell.

use std::ops::{Range, RangeInclusive};

use super::palette::Palette;
use crate::solver::grid::{BitGrid, Size, Window};
use crate::solver::{Error, Result};

pub(crate) const COSTS: RangeInclusive<f64> = 0.01..=10_000.0;

pub(crate) fn check_cost(cost: f64) -> Result<()> {
    if COSTS.contains(&cost) {
        return Ok(());
    }
    let (least, most) = COSTS.into_inner();
    let message = format!("A cost is from {least} to {most}, not {cost:?}.");
    Err(Error::request("cost", message))
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terrain {
    cells: CellCosts,
    /// No floor is cheaper, and none costlier.
    cheapest: f64,
    costliest: f64,
}

/// Both forms lie in reading order. What either says of a wall means nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CellCosts {
    /// A byte for each cell. `classes` may be empty if every cell is of class 0.
    Classes { palette: Palette, classes: Vec<u8> },
    /// Eight bytes for each cell, for a maze with too many different costs for a palette.
    PerCell(Vec<f64>),
}

impl CellCosts {
    /// `cost` is that of `class`, for the form that has no classes.
    #[inline]
    pub(super) fn set(&mut self, index: usize, class: u8, cost: impl FnOnce() -> f64) {
        match self {
            Self::Classes { classes, .. } if classes.is_empty() => {}
            Self::Classes { classes, .. } => classes[index] = class,
            Self::PerCell(costs) => costs[index] = cost(),
        }
    }
}

impl Default for Terrain {
    fn default() -> Self {
        Self::of_classes(Palette::default(), Vec::new())
    }
}

impl Terrain {
    /// `has_plain_floor` says whether any floor may be of class 0.
    fn new(cells: CellCosts, has_plain_floor: bool) -> Self {
        let floor_costs = match &cells {
            CellCosts::Classes { palette, .. } => &palette.given,
            CellCosts::PerCell(costs) => costs,
        };
        let given = floor_costs.iter().copied().filter(|&cost| cost > 0.0);
        let (cheapest, costliest) = range_of(given.chain(has_plain_floor.then_some(1.0)));
        Self {
            cheapest,
            costliest,
            cells,
        }
    }

    /// `costs` are those of all its floor.
    pub(super) fn set_range(&mut self, costs: impl Iterator<Item = f64>) {
        (self.cheapest, self.costliest) = range_of(costs);
    }

    /// The terrain of the cells that are `open`, whatever `cells` says of the others.
    pub fn under(open: &BitGrid, mut cells: CellCosts) -> Self {
        let size = open.size();
        let has_plain_floor = match &mut cells {
            CellCosts::Classes { classes, .. } => {
                classes.is_empty() || open.cells().any(|cell| classes[size.index(cell)] == 0)
            }
            CellCosts::PerCell(costs) => {
                for wall in size.all_cells().filter(|&cell| !open.get(cell)) {
                    costs[size.index(wall)] = 0.0;
                }
                false
            }
        };
        Self::new(cells, has_plain_floor)
    }

    pub fn of_classes(palette: Palette, mut classes: Vec<u8>) -> Self {
        if palette.given.is_empty() {
            classes = Vec::new();
        }
        Self::new(CellCosts::Classes { palette, classes }, true)
    }

    /// Each cost is within `COSTS`, or 0 for a wall.
    pub fn of_table(costs: Vec<f64>) -> Self {
        match Palette::classify(&costs) {
            Some((palette, classes)) => Self::of_palette(palette, classes, costs.contains(&1.0)),
            None => Self::new(CellCosts::PerCell(costs), false),
        }
    }

    /// Some cell has each of the palette's costs.
    pub(super) fn of_palette(palette: Palette, classes: Vec<u8>, has_plain_floor: bool) -> Self {
        match palette.given.is_empty() {
            true => Self::default(),
            false => Self::new(CellCosts::Classes { palette, classes }, has_plain_floor),
        }
    }

    #[inline]
    pub fn cells(&self) -> &CellCosts {
        &self.cells
    }

    #[inline]
    pub(super) fn cells_mut(&mut self) -> &mut CellCosts {
        &mut self.cells
    }

    pub(super) fn into_cells(self) -> CellCosts {
        self.cells
    }

    pub fn cheapest(&self) -> f64 {
        self.cheapest
    }

    pub fn costliest(&self) -> f64 {
        self.costliest
    }

    /// Whether all floor is known to cost the same.
    pub fn is_uniform(&self) -> bool {
        self.cheapest == self.costliest
    }

    /// Whether every step costs only its length.
    pub fn is_plain(&self) -> bool {
        self.cheapest == 1.0 && self.costliest == 1.0
    }

    #[inline]
    pub fn cost_at(&self, index: usize) -> f64 {
        match &self.cells {
            CellCosts::Classes { palette, classes } => {
                palette.cost_of(classes.get(index).copied().unwrap_or(0))
            }
            CellCosts::PerCell(costs) => costs[index],
        }
    }

    pub fn byte_count(&self) -> usize {
        match &self.cells {
            CellCosts::Classes { classes, .. } => classes.len(),
            CellCosts::PerCell(costs) => size_of_val(&costs[..]),
        }
    }

    /// As `under`, in the least memory, without the costs that edits have painted over.
    pub fn compacted(cells: CellCosts, open: &BitGrid) -> Self {
        let terrain = Self::under(open, cells);
        let narrowest = match terrain.cells {
            CellCosts::PerCell(costs) => Self::of_table(costs),
            CellCosts::Classes { .. } => terrain,
        };
        let CellCosts::Classes {
            mut palette,
            mut classes,
        } = narrowest.cells
        else {
            return narrowest;
        };
        palette.drop_unused(&mut classes);
        Self::under(open, CellCosts::Classes { palette, classes })
    }

    /// Gives a rectangle one cost. `None` is for walls.
    pub(super) fn fill(&mut self, size: Size, window: Window, cost: Option<f64>) {
        if let Some(cost) = cost {
            self.cheapest = self.cheapest.min(cost);
            self.costliest = self.costliest.max(cost);
        }
        match &mut self.cells {
            CellCosts::PerCell(costs) => {
                for span in spans(size, window) {
                    costs[span].fill(cost.unwrap_or(0.0));
                }
            }
            CellCosts::Classes { palette, classes } => {
                let class = match cost {
                    None | Some(1.0) => Some(0),
                    Some(cost) => palette.class_of(cost),
                };
                let Some(class) = class else {
                    self.cells = CellCosts::PerCell(cost_of_each(palette, classes, size.cells()));
                    return self.fill(size, window, cost);
                };
                if classes.is_empty() && class > 0 {
                    *classes = vec![0; size.cells()];
                }
                if !classes.is_empty() {
                    for span in spans(size, window) {
                        classes[span].fill(class);
                    }
                }
            }
        }
    }

    /// Readies an inflated maze's terrain to take cells from that of its `floor`, which edits may have
    /// given more costs.
    pub(super) fn take_form_of(&mut self, floor: &Self) {
        (self.cheapest, self.costliest) = (floor.cheapest, floor.costliest);
        match (&mut self.cells, &floor.cells) {
            (CellCosts::PerCell(_), _) => {}
            (
                CellCosts::Classes { palette, classes },
                CellCosts::Classes {
                    palette: floor_palette,
                    classes: floor_classes,
                },
            ) => {
                palette.clone_from(floor_palette);
                if classes.len() < floor_classes.len() {
                    *classes = vec![0; floor_classes.len()];
                }
            }
            (CellCosts::Classes { palette, classes }, CellCosts::PerCell(costs)) => {
                self.cells = CellCosts::PerCell(cost_of_each(palette, classes, costs.len()));
            }
        }
    }

    /// Undoes `fill` on a copy of `original`. It keeps any memory that it has gained, since the next
    /// edit may need that again.
    pub(super) fn revert(&mut self, size: Size, window: Window, original: &Self) {
        (self.cheapest, self.costliest) = (original.cheapest, original.costliest);
        match (&mut self.cells, &original.cells) {
            (
                CellCosts::Classes { palette, classes },
                CellCosts::Classes {
                    palette: first_palette,
                    classes: first_classes,
                },
            ) => {
                palette.given.clone_from(&first_palette.given);
                classes.resize(classes.len().max(first_classes.len()), 0);
                if classes.is_empty() {
                    return;
                }
                for span in spans(size, window) {
                    match first_classes.get(span.clone()) {
                        Some(first) => classes[span].copy_from_slice(first),
                        None => classes[span].fill(0),
                    }
                }
            }
            (CellCosts::PerCell(costs), _) => {
                for index in spans(size, window).flatten() {
                    costs[index] = original.cost_at(index);
                }
            }
            (CellCosts::Classes { .. }, CellCosts::PerCell(_)) => *self = original.clone(),
        }
    }
}

fn range_of(costs: impl Iterator<Item = f64>) -> (f64, f64) {
    // The bits of positive numbers are in their order, and compare sooner.
    let range = costs
        .map(|cost| (cost.to_bits(), cost.to_bits()))
        .reduce(|(least, most), (bits, _)| (least.min(bits), most.max(bits)));
    range.map_or((1.0, 1.0), |(least, most)| {
        (f64::from_bits(least), f64::from_bits(most))
    })
}

/// Where each row of `window` lies in reading order.
fn spans(size: Size, window: Window) -> impl Iterator<Item = Range<usize>> {
    window.row_range().map(move |row| {
        let first = row * size.cols + window.col;
        first..first + window.cols
    })
}

fn cost_of_each(palette: &Palette, classes: &[u8], cells: usize) -> Vec<f64> {
    let mut costs: Vec<f64> = classes
        .iter()
        .map(|&class| palette.cost_of(class))
        .collect();
    costs.resize(cells, 1.0);
    costs
}
