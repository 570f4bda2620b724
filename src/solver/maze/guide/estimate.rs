//! A lower bound on the price from a cell to the nearest of some goals.

use super::even_ground::half_of;
use super::landmarks::{Bearing, Landmarks};
use crate::solver::Cell;
use crate::solver::grid::Window;
use crate::solver::maze::ground::Ground;
use crate::solver::maze::world::Maze;

pub(in crate::solver::maze) struct Estimate<'a> {
    maze: &'a Maze,
    /// It holds every goal.
    window: Window,
    /// The prices of a straight step and of a diagonal one on the cheapest ground.
    cheapest: [u64; 2],
    by_landmarks: Option<ByLandmarks>,
}

/// What turns a price on even ground into a true one.
struct ByLandmarks {
    bearing: Bearing,
    /// Half of each class's price, and the least of those among the goals.
    halves: [u64; 256],
    goal_half: u64,
}

impl ByLandmarks {
    fn new(ground: &Ground, goals: &[Cell], landmarks: &Landmarks) -> Self {
        let terrain = &ground.maze.terrain;
        let size = ground.maze.size();
        let bearing = landmarks.towards(goals, ground.scale as u64);
        let half_price = |cost| half_of(cost, landmarks.units) * bearing.unit_price;
        let halves = terrain.palette.table(half_price);
        let half_at = |&goal| halves[usize::from(terrain.class_at(size.index(goal)))];
        Self {
            bearing,
            halves,
            goal_half: goals.iter().map(half_at).min().unwrap_or(0),
        }
    }
}

impl<'a> Estimate<'a> {
    /// `window` holds the `goals`.
    pub fn new(
        ground: &Ground<'a>,
        goals: &[Cell],
        window: Window,
        landmarks: Option<&Landmarks>,
    ) -> Self {
        Self {
            maze: ground.maze,
            window,
            cheapest: ground.cheapest,
            by_landmarks: landmarks.map(|landmarks| ByLandmarks::new(ground, goals, landmarks)),
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u64 {
        let unhindered = unhindered_price(self.window.gap_to(cell), self.cheapest);
        let Some(known) = &self.by_landmarks else {
            return unhindered;
        };
        let index = self.maze.size().index(cell);
        let own_half = known.halves[usize::from(self.maze.terrain.class_at(index))];
        let even_price = known.bearing.least_price(index);
        unhindered.max((even_price + known.goal_half).saturating_sub(own_half))
    }
}

/// The price of crossing so many rows and columns, if nothing were in the way.
#[inline(always)]
pub(in crate::solver::maze) fn unhindered_price(
    (down, across): (usize, usize),
    [straight, diagonal]: [u64; 2],
) -> u64 {
    down.abs_diff(across) as u64 * straight + down.min(across) as u64 * diagonal
}
