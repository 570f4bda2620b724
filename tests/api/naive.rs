//! A maze with costs, and the plainest search over it, for answers to be held equal to.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use serde_json::Value;

pub type Place = (usize, usize);

pub fn place_of(cell: &Value) -> Place {
    (
        cell["row"].as_u64().unwrap() as usize,
        cell["col"].as_u64().unwrap() as usize,
    )
}

/// The cells under a square unit.
pub fn under((row, col): Place, size: usize) -> impl Iterator<Item = Place> {
    (0..size * size).map(move |index| (row + index / size, col + index % size))
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-6 * expected,
        "{found} is not {expected}"
    );
}

#[derive(Clone)]
pub struct NaiveMaze {
    /// `None` is a wall.
    pub costs: Vec<Vec<Option<f64>>>,
    pub moves: &'static str,
    /// Each way across a link, with its length.
    pub links: Vec<(Place, Place, f64)>,
}

impl NaiveMaze {
    pub fn cost(&self, (row, col): Place) -> Option<f64> {
        *self.costs.get(row)?.get(col)?
    }

    /// The places where a square unit can stand, each at the cost of the costliest cell under it.
    pub fn for_size(&self, size: usize) -> Self {
        let mut places = self.clone();
        for (row, line) in places.costs.iter_mut().enumerate() {
            for (col, cost) in line.iter_mut().enumerate() {
                *cost = under((row, col), size)
                    .try_fold(0.0, |most: f64, cell| Some(most.max(self.cost(cell)?)));
            }
        }
        places
    }

    /// The cheapest link from one cell to another, if there is one.
    pub fn link(&self, from: Place, to: Place) -> Option<f64> {
        let cost = self.cost(from).and(self.cost(to))?;
        let fitting = self
            .links
            .iter()
            .filter(|link| (link.0, link.1) == (from, to));
        fitting.map(|link| link.2 * cost).reduce(f64::min)
    }

    /// `None` for a step that is not allowed.
    pub fn step(&self, from: Place, to: Place) -> Option<f64> {
        self.cost(from)?;
        let has_open_sides = || {
            self.cost((from.0, to.1))
                .and(self.cost((to.0, from.1)))
                .is_some()
        };
        let length = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1), self.moves) {
            (0, 1, _) | (1, 0, _) | (1, 1, "king") => 1.0,
            (1, 1, "octile") if has_open_sides() => SQRT_2,
            (1, 1, "octile_cut_corners") => SQRT_2,
            _ => return None,
        };
        Some(length * self.cost(to)?)
    }

    /// Dijkstra's search from `sources`, or with every step reversed, towards them.
    pub fn search(&self, sources: &[Place], is_reversed: bool) -> BTreeMap<Place, f64> {
        let open = sources
            .iter()
            .filter(|&&source| self.cost(source).is_some());
        let mut frontier: Vec<_> = open.map(|&source| (0.0, source)).collect();
        let mut settled = BTreeMap::new();
        loop {
            frontier.sort_by(|a: &(f64, Place), b| b.0.total_cmp(&a.0));
            let Some((cost, here)) = frontier.pop() else {
                return settled;
            };
            if settled.contains_key(&here) {
                continue;
            }
            settled.insert(here, cost);
            for row in here.0.saturating_sub(1)..=here.0 + 1 {
                for col in here.1.saturating_sub(1)..=here.1 + 1 {
                    let next = (row, col);
                    let step = if is_reversed {
                        self.step(next, here)
                    } else {
                        self.step(here, next)
                    };
                    frontier.extend(step.map(|step| (cost + step, next)));
                }
            }
            for &(from, to, _) in &self.links {
                let (near, far) = if is_reversed { (to, from) } else { (from, to) };
                if near == here {
                    frontier.extend(self.link(from, to).map(|step| (cost + step, far)));
                }
            }
        }
    }
}
