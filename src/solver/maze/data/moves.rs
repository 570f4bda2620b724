//! The ways of moving through a maze.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use crate::solver::grid::{BitGrid, Hexagons, Leg, Route};
use crate::solver::{Cell, Direction, Error, Result};

/// How one may move: `cardinal` is four ways at cost 1. `octile` adds diagonals that cost √2 and
/// need both side cells open. `king` is eight ways at cost 1, and may pass corners.
/// `octile_cut_corners` has diagonals that cost √2 and may pass corners, as in Godot and libtcod.
/// `any_angle` is the cheapest `octile` route pulled taut, for routes and their checks.
/// The rest are six ways at cost 1, on hexagons. `hex_odd_r` and `hex_even_r` shift the odd or the even rows right, and
/// `hex_odd_q` and `hex_even_q` shift those columns down. `hex_axial` shifts each row right of the one above.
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
    /// Hexagons, whose odd rows lie half a cell to the right.
    HexOddR,
    /// Hexagons, whose even rows lie half a cell to the right.
    HexEvenR,
    /// Hexagons, whose odd columns lie half a cell lower.
    HexOddQ,
    /// Hexagons, whose even columns lie half a cell lower.
    HexEvenQ,
    /// Hexagons, whose neighbours are the four sides, up and right, and down and left.
    HexAxial,
    /// The cheapest octile route, pulled taut into straight segments. It costs no more than that route, but may not be the
    /// cheapest. Fields, tables and traffic refuse it.
    AnyAngle,
}

impl Moves {
    pub(crate) const ON_SQUARES: [Self; 4] = [
        Self::Cardinal,
        Self::Octile,
        Self::King,
        Self::OctileCutCorners,
    ];

    #[inline(always)]
    pub(crate) fn hexagons(self) -> Option<Hexagons> {
        match self {
            Self::HexOddR => Some(Hexagons::Rows(1)),
            Self::HexEvenR => Some(Hexagons::Rows(0)),
            Self::HexOddQ => Some(Hexagons::Columns(1)),
            Self::HexEvenQ => Some(Hexagons::Columns(0)),
            Self::HexAxial => Some(Hexagons::Axial),
            Self::Cardinal
            | Self::Octile
            | Self::King
            | Self::OctileCutCorners
            | Self::AnyAngle => None,
        }
    }

    /// Refuses the edges of a maze, if it has any and its cells are no squares.
    pub(crate) fn check_edges(self, has_edges: bool) -> Result<()> {
        if has_edges && self.hexagons().is_some() {
            let message = "`thin_walls`, `no_exit` and an edit's `edge` are sides of squares, so they do not go with hexagonal `moves`.";
            return Err(Error::request("moves", message));
        }
        Ok(())
    }

    /// The moves that its searches use. No search sees `AnyAngle`.
    pub(crate) fn on_grid(self) -> Self {
        if self == Self::AnyAngle {
            Self::Octile
        } else {
            self
        }
    }

    /// Refuses `AnyAngle` for something that is made of single steps, such as "A field".
    pub(crate) fn check_on_grid(self, subject: &str) -> Result<()> {
        if self == Self::AnyAngle {
            let message = format!(
                "{subject} goes from cell to cell, so it does not go with `any_angle`. Use `octile` moves."
            );
            return Err(Error::request("moves", message));
        }
        Ok(())
    }

    /// The moves on squares that have all its steps.
    pub(crate) fn on_squares(self) -> Self {
        self.hexagons().map_or(self, |_| Self::King)
    }

    /// Between the centres of two cells.
    pub(crate) fn squared_distance(self, one: Cell, other: Cell) -> u64 {
        match self.hexagons() {
            Some(hexagons) => hexagons.squared_distance(one, other),
            None => one.squared_distance(other),
        }
    }

    /// An octile diagonal can always be walked as two straight steps, so only diagonals that pass
    /// corners connect more cells.
    pub(crate) fn passes_corners(self) -> bool {
        !matches!(self, Self::Cardinal | Self::Octile | Self::AnyAngle)
    }

    pub(crate) fn has_long_diagonals(self) -> bool {
        matches!(self, Self::Octile | Self::OctileCutCorners)
    }

    /// Whether a step on squares may be taken, given which neighbours are open.
    #[inline(always)]
    pub(crate) fn allows(self, is_open: impl Fn(Direction) -> bool, direction: Direction) -> bool {
        if !is_open(direction) {
            return false;
        }
        match self {
            _ if !direction.is_diagonal() => true,
            Self::Cardinal => false,
            Self::Octile => is_open(direction.turn(1)) && is_open(direction.turn(-1)),
            _ => true,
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
