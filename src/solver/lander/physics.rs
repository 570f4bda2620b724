//! How the craft moves in one turn, the ground aside.

use std::sync::LazyLock;

use serde::Serialize;

use super::surface::Point;

const GRAVITY: f64 = 3.711;
pub(super) const MAX_TILT: i32 = 90;
pub(super) const MAX_POWER: i32 = 4;
pub(super) const MAX_TILT_CHANGE: i32 = 15;

/// The sine and cosine of each tilt. The last bit decides roundings, so they come from a portable
/// implementation.
static SINE_AND_COSINE: LazyLock<[(f64, f64); 181]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let radians = f64::from(index as i32 - MAX_TILT).to_radians();
        (libm::sin(radians), libm::cos(radians))
    })
});

/// What the pilot asks for. The craft moves at most 15 degrees and 1 power towards it in a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Command {
    /// The tilt in degrees, from -90 to 90. A positive tilt pushes to the left.
    pub(crate) rotate: i8,
    /// The thrust in m/s², from 0 to 4. It burns as many litres.
    pub(crate) power: u8,
}

impl Command {
    /// `None` unless `rotate` is from -90 to 90 and `power` from 0 to 4.
    pub fn new(rotate: i32, power: i32) -> Option<Self> {
        let in_range = (-MAX_TILT..=MAX_TILT).contains(&rotate) && (0..=MAX_POWER).contains(&power);
        in_range.then(|| Self::clamped(rotate, power))
    }

    /// The tilt asked for, in degrees.
    pub fn rotate(self) -> i32 {
        self.rotate.into()
    }

    /// The thrust asked for.
    pub fn power(self) -> i32 {
        self.power.into()
    }

    #[inline]
    pub(crate) fn clamped(rotate: i32, power: i32) -> Self {
        Self {
            rotate: rotate.clamp(-MAX_TILT, MAX_TILT) as i8,
            power: power.clamp(0, MAX_POWER) as u8,
        }
    }
}

/// The seven whole numbers that the game prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct State {
    /// Metres from the left edge.
    pub x: i32,
    /// Metres from the bottom.
    pub y: i32,
    /// Metres a second, positive to the right.
    pub h_speed: i32,
    /// Metres a second, positive upward.
    pub v_speed: i32,
    /// Litres left.
    pub fuel: i32,
    /// The tilt in degrees.
    pub rotate: i32,
    /// The thrust in m/s².
    pub power: i32,
}

/// The unrounded position and speeds at the end of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub(crate) struct Exact {
    pub x: f64,
    pub y: f64,
    pub h_speed: f64,
    pub v_speed: f64,
}

impl Exact {
    #[inline]
    pub fn position(&self) -> Point {
        Point {
            x: round(self.x),
            y: round(self.y),
        }
    }
}

/// All that carries over from one turn to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Craft {
    pub exact: Exact,
    pub fuel: i32,
    pub rotate: i32,
    pub power: i32,
}

impl Craft {
    /// A craft that is exactly where `state` says.
    pub fn at(state: State) -> Self {
        let State {
            x,
            y,
            h_speed,
            v_speed,
            fuel,
            rotate,
            power,
        } = state;
        let exact = Exact {
            x: x.into(),
            y: y.into(),
            h_speed: h_speed.into(),
            v_speed: v_speed.into(),
        };
        Self {
            exact,
            fuel,
            rotate,
            power,
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, command: Command) {
        self.rotate = command
            .rotate()
            .max(self.rotate - MAX_TILT_CHANGE)
            .min(self.rotate + MAX_TILT_CHANGE);
        self.power = if self.fuel == 0 {
            0
        } else {
            command.power().max(self.power - 1).min(self.power + 1)
        };
        self.fuel = (self.fuel - self.power).max(0);

        let (sine, cosine) = SINE_AND_COSINE[(self.rotate + MAX_TILT) as usize];
        let thrust = f64::from(self.power);
        let across = -thrust * sine;
        let up = thrust * cosine - GRAVITY;
        let exact = &mut self.exact;
        exact.x += exact.h_speed + across / 2.0;
        exact.y += exact.v_speed + up / 2.0;
        exact.h_speed += across;
        exact.v_speed += up;
    }

    #[inline]
    pub fn printed(&self) -> State {
        let Self {
            exact,
            fuel,
            rotate,
            power,
        } = *self;
        let Point { x, y } = exact.position();
        State {
            x,
            y,
            h_speed: round(exact.h_speed),
            v_speed: round(exact.v_speed),
            fuel,
            rotate,
            power,
        }
    }
}

/// Rounds half away from zero. It equals `f64::round`, which is a slow library call on baseline
/// x86-64.
#[inline]
pub(super) fn round(value: f64) -> i32 {
    (value + 0.5f64.next_down().copysign(value)) as i32
}
