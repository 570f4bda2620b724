//! A way through a grid, kept as straight legs. Links part it into several sections.

use std::f64::consts::SQRT_2;
use std::iter::{once, repeat_n};

use crate::solver::{Cell, Direction};

/// Among a number pad's digits: staying in place, and a step across a link.
pub(crate) const STAY: char = '5';
pub(crate) const LINK: char = 'L';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub direction: Direction,
    pub steps: u32,
}

impl Leg {
    /// The cells that it enters.
    #[inline]
    pub fn cells_from(self, from: Cell) -> impl Iterator<Item = Cell> {
        (1..self.steps as usize + 1).map(move |steps| from.advance(self.direction, steps))
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self {
            direction: self.direction.reverse(),
            ..self
        }
    }
}

/// A sequence of steps, each between neighbouring cells or across a link. Under [`Moves::AnyAngle`](crate::Moves::AnyAngle),
/// a step is a straight segment of any length, and its cells and corners alike are the waypoints.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves};
///
/// let maze = Maze::from_costs(&[[1.0, 2.0, 4.0]])?;
/// let mut router = maze.router(Moves::Cardinal);
/// let route = router.route(maze.start(), maze.goal(), &Cancel::default())?.unwrap();
/// assert_eq!((route.steps(), route.cost()), (2, 6.0));
/// assert!(route.corners().eq([Cell::new(0, 0), Cell::new(0, 2)]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// All of it, unless it takes a link.
    first: Section,
    /// For each link that it takes, that link's length and the section that starts at its far end.
    onward: Vec<(f64, Section)>,
    /// `None` where every step costs 1.
    cost: Option<f64>,
}

/// Steps between neighbouring cells. It may have none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Section {
    pub start: Cell,
    pub legs: Vec<Leg>,
    /// Once it has been pulled taut, the end of each segment. These then stand for its legs.
    pub waypoints: Vec<Cell>,
}

impl Route {
    /// How many moves it takes.
    pub fn steps(&self) -> usize {
        self.sections().map(Section::steps).sum::<usize>() + self.onward.len()
    }

    /// Its length as a line through the cells' centres, which is its cost under octile moves where
    /// every cell costs 1. A link counts as its own length.
    pub fn length(&self) -> f64 {
        let legs = || self.sections().flat_map(Section::standing_legs);
        let steps = |is_diagonal| {
            let alike = legs().filter(|leg| leg.direction.is_diagonal() == is_diagonal);
            alike.map(|leg| leg.steps as usize).sum::<usize>() as f64
        };
        let links: f64 = self.onward.iter().map(|(length, _)| length).sum();
        let segments = self
            .sections()
            .flat_map(|section| section.waypoints.iter().zip(section.corners()));
        let slanting: f64 = segments.map(|(&to, from)| from.distance(to)).sum();
        steps(false) + steps(true) * SQRT_2 + links + slanting
    }

    /// Every cell on it, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.sections().flat_map(Section::cells)
    }

    /// Its ends, each cell where it turns, and both ends of each link.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        self.sections().flat_map(Section::corners)
    }

    /// A character for each step: a number pad's digit, where `8` is up and `3` is down and right, or `L` for the next
    /// of its [`links`](Self::links). For an any-angle route, they are the steps of the octile route that was pulled taut.
    pub fn directions(&self) -> String {
        /// Most legs are no longer, and filling a fixed length takes no branch.
        const SHORT_LEG: usize = 16;
        let steps: usize = self
            .sections()
            .map(|section| steps_in(&section.legs) + 1)
            .sum();
        let mut text = vec![0; steps + SHORT_LEG];
        let mut end = 0;
        for section in self.sections() {
            for leg in &section.legs {
                let (digit, steps) = (leg.direction.keypad_digit() as u8, leg.steps as usize);
                text[end..][..SHORT_LEG].fill(digit);
                if steps > SHORT_LEG {
                    text[end..][..steps].fill(digit);
                }
                end += steps;
            }
            text[end] = LINK as u8;
            end += 1;
        }
        text.truncate(end - 1);
        String::from_utf8(text).expect("they are ASCII")
    }

    /// The sum of each step's length times the cost of the cell that it enters.
    pub fn cost(&self) -> f64 {
        self.cost.unwrap_or_else(|| self.steps() as f64)
    }

    /// The links that it takes, in order, each as the cell that it leaves and the one it enters.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let pairs = self.sections().zip(&self.onward);
        pairs.map(|(before, (_, after))| (before.end(), after.start))
    }

    /// Its first cell.
    pub fn start(&self) -> Cell {
        self.first.start
    }

    /// Its last cell.
    pub fn end(&self) -> Cell {
        self.last_section().end()
    }

    pub(crate) fn starting_at(start: Cell) -> Self {
        Self {
            first: Section::starting_at(start),
            onward: Vec::new(),
            cost: None,
        }
    }

    /// As `starting_at`, for one that will have about so many legs.
    pub(crate) fn with_room(start: Cell, legs: usize) -> Self {
        let mut route = Self::starting_at(start);
        route.first.legs.reserve_exact(legs);
        route
    }

    pub(crate) fn costing(self, cost: f64) -> Self {
        Self {
            cost: Some(cost),
            ..self
        }
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = &Section> {
        once(&self.first).chain(self.onward.iter().map(|(_, section)| section))
    }

    pub(crate) fn sections_mut(&mut self) -> impl Iterator<Item = &mut Section> {
        once(&mut self.first).chain(self.onward.iter_mut().map(|(_, section)| section))
    }

    /// Each leg, with the cell that it leaves.
    #[inline]
    pub(crate) fn placed_legs(&self) -> impl Iterator<Item = (Cell, Leg)> {
        self.sections().flat_map(|section| {
            section.legs.iter().scan(section.start, |at, &leg| {
                let to = at.advance(leg.direction, leg.steps as usize);
                Some((std::mem::replace(at, to), leg))
            })
        })
    }

    /// Each link that it takes, as its length and the cell that it enters.
    pub(crate) fn link_steps(&self) -> impl Iterator<Item = (f64, Cell)> {
        self.onward
            .iter()
            .map(|(length, section)| (*length, section.start))
    }

    pub(crate) fn corner_count(&self) -> usize {
        self.sections()
            .map(|section| section.standing_legs().len() + section.waypoints.len() + 1)
            .sum()
    }

    /// Those since the last link.
    #[inline]
    pub(crate) fn legs(&self) -> &[Leg] {
        &self.last_section().legs
    }

    #[inline]
    pub(crate) fn heading(&self) -> Option<Direction> {
        self.legs().last().map(|leg| leg.direction)
    }

    #[inline]
    pub(crate) fn extend(&mut self, direction: Direction, steps: u32) {
        let legs = self.legs_mut();
        match legs.last_mut() {
            Some(last) if last.direction == direction => last.steps += steps,
            _ => legs.push(Leg { direction, steps }),
        }
    }

    /// As `extend`, for legs of which no two in a row have one direction.
    #[inline]
    pub(crate) fn follow(&mut self, mut legs: impl Iterator<Item = Leg>) {
        if let Some(first) = legs.next() {
            self.extend(first.direction, first.steps);
            self.legs_mut().extend(legs);
        }
    }

    pub(crate) fn take_link(&mut self, to: Cell, length: f64) {
        self.onward.push((length, Section::starting_at(to)));
    }

    pub(crate) fn drop_last_legs(&mut self, count: usize) {
        let legs = self.legs_mut();
        legs.truncate(legs.len() - count);
    }

    pub(crate) fn reversed(mut self) -> Self {
        let mut section = self.first.reversed();
        // Each length now goes with the section that came before it.
        for (_, next) in &mut self.onward {
            section = std::mem::replace(next, section).reversed();
        }
        self.onward.reverse();
        Self {
            first: section,
            ..self
        }
    }

    #[inline]
    fn last_section(&self) -> &Section {
        self.onward
            .last()
            .map_or(&self.first, |(_, section)| section)
    }

    #[inline]
    fn legs_mut(&mut self) -> &mut Vec<Leg> {
        match self.onward.last_mut() {
            Some((_, section)) => &mut section.legs,
            None => &mut self.first.legs,
        }
    }
}

fn steps_in(legs: &[Leg]) -> usize {
    legs.iter().map(|leg| leg.steps as usize).sum()
}

impl Section {
    fn starting_at(start: Cell) -> Self {
        Self {
            start,
            legs: Vec::new(),
            waypoints: Vec::new(),
        }
    }

    /// Its legs, unless waypoints stand for them.
    fn standing_legs(&self) -> &[Leg] {
        if self.waypoints.is_empty() {
            &self.legs
        } else {
            &[]
        }
    }

    pub fn steps(&self) -> usize {
        steps_in(self.standing_legs()) + self.waypoints.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let steps = self
            .standing_legs()
            .iter()
            .flat_map(|leg| repeat_n((leg.direction, 1), leg.steps as usize));
        self.cells_after(steps)
    }

    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        self.cells_after(
            self.standing_legs()
                .iter()
                .map(|leg| (leg.direction, leg.steps as usize)),
        )
    }

    fn cells_after(
        &self,
        moves: impl Iterator<Item = (Direction, usize)>,
    ) -> impl Iterator<Item = Cell> {
        once(self.start)
            .chain(moves.scan(self.start, |cell, (direction, steps)| {
                *cell = cell.advance(direction, steps);
                Some(*cell)
            }))
            .chain(self.waypoints.iter().copied())
    }

    fn end(&self) -> Cell {
        self.corners().last().unwrap_or(self.start)
    }

    fn reversed(mut self) -> Self {
        self.start = self.end();
        self.legs.reverse();
        for leg in &mut self.legs {
            *leg = leg.reversed();
        }
        self
    }
}
