//! What it costs to enter each cell.

use std::ops::RangeInclusive;

use crate::solver::grid::{Around, around};
use crate::solver::{Error, Result};

pub(crate) const COSTS: RangeInclusive<f64> = 0.01..=10_000.0;
const MAX_COSTS: usize = 250;

/// A maze's different costs, so that a cell needs only a byte: its class.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Palette {
    /// The costs of the classes from 1 up. Class 0 is plain floor, and walls.
    pub given: Vec<f64>,
}

impl Palette {
    /// The class of a cost, which is added if it is new.
    pub fn class_of(&mut self, cost: f64) -> Result<u8> {
        let known = self.given.iter().position(|&given| given == cost);
        let place = known.unwrap_or(self.given.len());
        if place == MAX_COSTS {
            return Err(Error::limit(format!(
                "The maze has more different costs than the limit of {MAX_COSTS}, edits included. \
                 Round them."
            )));
        }
        if known.is_none() {
            self.given.push(cost);
        }
        Ok(place as u8 + 1)
    }

    /// The cost of each class, from 0 up.
    pub fn costs(&self) -> impl Iterator<Item = f64> {
        std::iter::once(1.0).chain(self.given.iter().copied())
    }

    /// A value for each class, made from its cost.
    pub fn table<T: Copy + Default>(&self, value: impl Fn(f64) -> T) -> [T; 256] {
        let mut table = [T::default(); 256];
        for (class, cost) in self.costs().enumerate() {
            table[class] = value(cost);
        }
        table
    }

    pub fn cheapest(&self) -> f64 {
        self.costs().fold(1.0, f64::min)
    }

    pub fn dearest(&self) -> f64 {
        self.costs().fold(1.0, f64::max)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terrain {
    pub palette: Palette,
    /// In reading order. It may be empty if every cell is of class 0.
    pub classes: Vec<u8>,
}

impl Terrain {
    /// Whether every step costs only its length.
    pub fn is_plain(&self) -> bool {
        self.palette.given.iter().all(|&cost| cost == 1.0)
    }

    #[inline]
    pub fn class_at(&self, index: usize) -> u8 {
        self.classes.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn cost_at(&self, index: usize) -> f64 {
        match self.class_at(index) {
            0 => 1.0,
            class => self.palette.given[usize::from(class) - 1],
        }
    }

    #[inline(always)]
    pub fn classes_around(&self, index: usize, cols: usize) -> Around<u8> {
        around(&self.classes, index, cols)
    }

    /// Forgets the costs that edits have painted over.
    pub fn drop_unused_costs(&mut self) {
        let mut is_used = [false; 256];
        for &class in &self.classes {
            is_used[usize::from(class)] = true;
        }
        let mut kept = Vec::new();
        let mut new_classes = [0; 256];
        for (class, cost) in self.palette.costs().enumerate().skip(1) {
            if is_used[class] {
                kept.push(cost);
                new_classes[class] = kept.len() as u8;
            }
        }
        if kept.is_empty() {
            self.classes = Vec::new();
        }
        for class in &mut self.classes {
            *class = new_classes[usize::from(*class)];
        }
        self.palette.given = kept;
    }
}
