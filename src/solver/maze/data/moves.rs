//! The ways of moving through a maze.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use crate::solver::grid::{BitGrid, Leg, Route};
use crate::solver::{Cell, Direction};

/// How one may move: `cardinal` is four ways at cost 1. `octile` adds diagonals that cost √2 and
/// need both side cells open. `king` is eight ways at cost 1, and may pass corners.
/// `octile_cut_corners` has diagonals that cost √2 and may pass corners, as in Godot and libtcod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Moves {
    /// Four ways.
    Cardinal,
    /// Eight ways, never past a corner.
    Octile,
    /// Eight ways, all at one cost.
    King,
    /// Eight ways, with diagonals that cost √2 and may pass corners.
    OctileCutCorners,
}

impl Moves {
    pub(crate) const ALL: [Self; 4] = [
        Self::Cardinal,
        Self::Octile,
        Self::King,
        Self::OctileCutCorners,
    ];

    /// An octile diagonal can always be walked as two straight steps, so only diagonals that pass
    /// corners connect more cells.
    pub(crate) fn passes_corners(self) -> bool {
        matches!(self, Self::King | Self::OctileCutCorners)
    }

    pub(crate) fn has_long_diagonals(self) -> bool {
        matches!(self, Self::Octile | Self::OctileCutCorners)
    }

    /// Whether a step may be taken, given which neighbours are open.
    #[inline(always)]
    pub(crate) fn allows(self, is_open: impl Fn(Direction) -> bool, direction: Direction) -> bool {
        if !is_open(direction) {
            return false;
        }
        match self {
            _ if !direction.is_diagonal() => true,
            Self::Cardinal => false,
            Self::Octile => is_open(direction.turn(1)) && is_open(direction.turn(-1)),
            Self::King | Self::OctileCutCorners => true,
        }
    }

    /// Whether each step of the `legs` is legal. None may lead more than a step outside the grid.
    #[inline]
    pub(crate) fn allows_legs(self, open: &BitGrid, mut at: Cell, legs: &[Leg]) -> bool {
        for leg in legs {
            let steps = leg.steps as usize;
            let stays_open = |near| open.has_line(at.step(near), leg.direction, steps);
            if !self.allows(stays_open, leg.direction) {
                return false;
            }
            at = at.advance(leg.direction, steps);
        }
        true
    }

    pub(crate) fn diagonal_length(self) -> f64 {
        if self.has_long_diagonals() {
            SQRT_2
        } else {
            1.0
        }
    }

    /// What a route costs where every cell costs 1.
    pub(crate) fn cost(self, route: &Route) -> f64 {
        if self.has_long_diagonals() {
            route.length()
        } else {
            route.steps() as f64
        }
    }
}
