//! A craft over a surface, flown turn by turn until it lands, crashes or is lost.

use serde::Serialize;

use super::physics::{Command, Craft, Exact, State};
use super::surface::{Point, Surface};

/// The highest printed speeds of a landing.
pub(crate) const MAX_LANDING_H_SPEED: i32 = 20;
pub(crate) const MAX_LANDING_V_SPEED: i32 = 40;

/// How a flight stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = FlightStatus))]
#[non_exhaustive]
pub enum Status {
    /// It has not ended.
    Flying,
    /// It met a pad, upright and slowly enough.
    Landed,
    /// It met the ground in any other way.
    Crashed,
    /// It left the zone.
    Lost,
}

/// Why touching the ground was a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = CrashReason))]
#[non_exhaustive]
pub enum CrashReason {
    /// The ground there was not a pad.
    NotFlat,
    /// The craft was not upright.
    Tilted,
    /// It was over 40 m/s up or down.
    TooFastVertically,
    /// It was over 20 m/s sideways.
    TooFastHorizontally,
}

/// What makes it a crash for `craft` to touch the ground. Nothing does for a landing.
#[inline]
pub(super) fn faults(craft: &Craft, on_pad: bool) -> impl Iterator<Item = CrashReason> + use<> {
    let State {
        h_speed,
        v_speed,
        rotate,
        ..
    } = craft.printed();
    [
        (!on_pad, CrashReason::NotFlat),
        (rotate != 0, CrashReason::Tilted),
        (
            v_speed.abs() > MAX_LANDING_V_SPEED,
            CrashReason::TooFastVertically,
        ),
        (
            h_speed.abs() > MAX_LANDING_H_SPEED,
            CrashReason::TooFastHorizontally,
        ),
    ]
    .into_iter()
    .filter_map(|(applies, reason)| applies.then_some(reason))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Touched { at: Point, on_pad: bool },
    LeftZone,
}

/// The flight at the end of one turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub(crate) struct Frame {
    pub turn: u32,
    /// The command as it was requested. Absent at turn 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(nullable = false))]
    pub command: Option<Command>,
    pub state: State,
    pub exact: Exact,
}

/// One flight of the Mars lander.
///
/// ```
/// use wayfare::{Cancel, Effort, Flight, Status};
///
/// let mut flight = Flight::scenario("episode-2-1")?;
/// for command in flight.plan(Effort::Quick, 0, &Cancel::default())? {
///     flight.step(command);
/// }
/// assert_eq!(flight.status(), Status::Landed);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    pub(crate) surface: Surface,
    pub(crate) craft: Craft,
    pub(crate) turn: u32,
    pub(crate) ending: Option<Ending>,
}

impl Flight {
    /// Flies one turn. It does nothing once the flight has ended.
    pub fn step(&mut self, command: Command) {
        if self.is_over() {
            return;
        }
        let from = self.craft.exact.position();
        self.craft.advance(command);
        self.turn += 1;
        let to = self.craft.exact.position();
        self.ending = match self.surface.contact(self.surface.segments(), from, to) {
            Some(contact) => Some(Ending::Touched {
                at: contact.at,
                on_pad: self.surface.is_pad(contact.segment) && contact.is_met_from_above(from),
            }),
            None => (!to.in_zone()).then_some(Ending::LeftZone),
        };
    }

    /// How many turns it has flown.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The state as the game would print it.
    pub fn state(&self) -> State {
        match self.ending {
            Some(Ending::Touched { at, .. }) => State {
                x: at.x,
                y: at.y,
                ..self.craft.printed()
            },
            _ => self.craft.printed(),
        }
    }

    /// The points of the ground, each as `[x, y]`.
    pub fn surface(&self) -> Vec<[i32; 2]> {
        self.surface
            .points()
            .iter()
            .map(|point| [point.x, point.y])
            .collect()
    }

    /// Whether it is still flying, or how it ended.
    pub fn status(&self) -> Status {
        match self.ending {
            None => Status::Flying,
            Some(Ending::LeftZone) => Status::Lost,
            Some(Ending::Touched { .. }) if self.reasons().is_empty() => Status::Landed,
            Some(Ending::Touched { .. }) => Status::Crashed,
        }
    }

    pub(crate) fn starting(surface: Surface, craft: Craft) -> Self {
        Self {
            surface,
            craft,
            turn: 0,
            ending: None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// Why it crashed. Empty if it did not.
    pub fn reasons(&self) -> Vec<CrashReason> {
        match self.ending {
            Some(Ending::Touched { on_pad, .. }) => faults(&self.craft, on_pad).collect(),
            _ => Vec::new(),
        }
    }

    /// The present moment, reached by `command`.
    pub(crate) fn frame(&self, command: Option<Command>) -> Frame {
        Frame {
            turn: self.turn,
            command,
            state: self.state(),
            exact: self.craft.exact,
        }
    }

    /// Flies `commands` until they or the flight end.
    pub(crate) fn fly(&mut self, commands: &[Command]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for &command in commands {
            if self.is_over() {
                break;
            }
            self.step(command);
            frames.push(self.frame(Some(command)));
        }
        frames
    }
}
