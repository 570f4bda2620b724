//! A way through a grid, kept as straight legs.

use std::f64::consts::SQRT_2;
use std::iter::{once, repeat_n};

use crate::solver::{Cell, Direction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub direction: Direction,
    pub steps: u32,
}

/// A sequence of steps between neighbouring cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    start: Cell,
    legs: Vec<Leg>,
    /// `None` where every step costs 1.
    cost: Option<f64>,
}

impl Route {
    /// How many moves it takes.
    pub fn steps(&self) -> usize {
        self.legs.iter().map(|leg| leg.steps as usize).sum()
    }

    /// Its length as a line through the cells' centres, which is its cost under octile moves.
    pub fn length(&self) -> f64 {
        let diagonal: usize = self
            .legs
            .iter()
            .filter(|leg| leg.direction.is_diagonal())
            .map(|leg| leg.steps as usize)
            .sum();
        (self.steps() - diagonal) as f64 + diagonal as f64 * SQRT_2
    }

    /// Every cell on it, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let steps = self
            .legs
            .iter()
            .flat_map(|leg| repeat_n((leg.direction, 1), leg.steps as usize));
        self.follow(steps)
    }

    /// Its ends and each cell where it turns.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        self.follow(
            self.legs
                .iter()
                .map(|leg| (leg.direction, leg.steps as usize)),
        )
    }

    fn follow(
        &self,
        moves: impl Iterator<Item = (Direction, usize)>,
    ) -> impl Iterator<Item = Cell> {
        once(self.start).chain(moves.scan(self.start, |cell, (direction, steps)| {
            *cell = cell.advance(direction, steps);
            Some(*cell)
        }))
    }

    pub(crate) fn starting_at(start: Cell) -> Self {
        Self {
            start,
            legs: Vec::new(),
            cost: None,
        }
    }

    pub(crate) fn costing(self, cost: f64) -> Self {
        Self {
            cost: Some(cost),
            ..self
        }
    }

    /// The sum of each step's length times the cost of the cell that it enters.
    pub(crate) fn cost(&self) -> f64 {
        self.cost.unwrap_or_else(|| self.steps() as f64)
    }

    pub(crate) fn start(&self) -> Cell {
        self.start
    }

    pub(crate) fn end(&self) -> Cell {
        self.corners().last().unwrap_or(self.start)
    }

    pub(crate) fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub(crate) fn heading(&self) -> Option<Direction> {
        self.legs.last().map(|leg| leg.direction)
    }

    pub(crate) fn extend(&mut self, direction: Direction, steps: u32) {
        match self.legs.last_mut() {
            Some(last) if last.direction == direction => last.steps += steps,
            _ => self.legs.push(Leg { direction, steps }),
        }
    }

    pub(crate) fn drop_last_legs(&mut self, count: usize) {
        self.legs.truncate(self.legs.len() - count);
    }

    pub(crate) fn reversed(mut self) -> Self {
        self.start = self.end();
        self.legs.reverse();
        for leg in &mut self.legs {
            leg.direction = leg.direction.reverse();
        }
        self
    }
}
