//! A flight with its history, and the pure rules for stepping it.

use std::collections::VecDeque;

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::error::SessionError;
use crate::solver::lander::{Autopilot, Command, Craft, Flight, Frame, Pilot};
use crate::solver::{Cancel, Error};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Session {
    pub(super) start: Craft,
    /// Frames are replayed from these, which take a fraction of the room.
    pub(super) commands: Vec<Command>,
    pub flight: Flight,
    /// What the planner still means to do.
    pub(super) plan: VecDeque<Command>,
    /// The digest of the latest step, if it named its turn and so may be repeated.
    pub(super) latest_step: Option<[u8; 32]>,
    pub expires_at: Timestamp,
}

pub(crate) struct Step {
    pub expected_turn: Option<u32>,
    pub action: Action,
}

pub(crate) enum Action {
    Commands(Vec<Command>),
    Pilot { pilot: Pilot, turns: u32 },
}

/// A session after a step.
pub(crate) struct Stepped {
    pub session: Session,
    pub frames: Vec<Frame>,
    /// The turn that it began at. `None` for a repeat, which changed nothing.
    pub(super) flown_from: Option<u32>,
}

impl Step {
    /// Stored in sessions, so these bytes are part of the format.
    fn digest(&self) -> Option<[u8; 32]> {
        let mut hasher = Sha256::new_with_prefix(self.expected_turn?.to_le_bytes());
        match &self.action {
            Action::Commands(commands) => {
                hasher.update([0]);
                for command in commands.iter() {
                    hasher.update([command.rotate.cast_unsigned(), command.power])
                }
            }
            Action::Pilot { pilot, turns } => {
                hasher.update(match pilot {
                    Pilot::Descent => [1],
                    Pilot::Planner => [2],
                });
                hasher.update(turns.to_le_bytes());
            }
        }
        Some(hasher.finalize().into())
    }
}

impl Session {
    /// `flight` must be at turn 0. The session gets its expiry when it is stored.
    pub fn new(flight: Flight) -> Self {
        Self {
            start: flight.craft,
            commands: Vec::new(),
            flight,
            plan: VecDeque::new(),
            latest_step: None,
            expires_at: Timestamp::MAX,
        }
    }

    /// Every frame from turn 0.
    pub fn history(&self) -> Vec<Frame> {
        let mut replay = self.restarted();
        [vec![replay.frame(None)], replay.fly(&self.commands)].concat()
    }

    fn restarted(&self) -> Flight {
        Flight::starting(self.flight.surface.clone(), self.start)
    }

    /// A copy as it stood at `turn`.
    pub fn copy_at(mut self, turn: u32) -> Result<Self, Error> {
        let now = self.flight.turn;
        if turn > now {
            let message =
                format!("The session is at turn {now}, so it cannot be forked at turn {turn}.");
            return Err(Error::request("turn", message));
        }
        if turn < now {
            self.commands.truncate(turn as usize);
            self.flight = self.restarted();
            self.flight.fly(&self.commands);
            self.plan.clear();
        }
        self.latest_step = None;
        Ok(self)
    }

    /// About how many turns `apply` will simulate, or `None` if it must search.
    pub fn turns_to_fly(&self, step: &Step) -> Option<usize> {
        if self.repeated_from(step).is_some() {
            return Some(self.commands.len());
        }
        match step.action {
            _ if self.check_ready(step).is_err() => Some(0),
            Action::Commands(ref commands) => Some(commands.len()),
            Action::Pilot { pilot, turns } => self
                .autopilot(pilot)
                .turns_ahead(&self.flight, turns as usize),
        }
    }

    pub fn apply(mut self, step: &Step, cancel: &Cancel) -> Result<Stepped, SessionError> {
        if let Some(turn) = self.repeated_from(step) {
            let frames = self.history().split_off(turn as usize + 1);
            return Ok(Stepped {
                session: self,
                frames,
                flown_from: None,
            });
        }
        self.check_ready(step)?;
        let flown_from = Some(self.flight.turn);
        let frames = match step.action {
            Action::Commands(ref commands) => self.flight.fly(commands),
            Action::Pilot { pilot, turns } => self.fly_by(pilot, turns, cancel)?,
        };
        for command in frames.iter().filter_map(|frame| frame.command) {
            self.commands.push(command);
            let planned = self.plan.pop_front();
            if planned != Some(command) {
                self.plan.clear();
            }
        }
        self.latest_step = step.digest();
        Ok(Stepped {
            session: self,
            frames,
            flown_from,
        })
    }

    /// The turn that `step` began at, if it is the latest step over again.
    fn repeated_from(&self, step: &Step) -> Option<u32> {
        let expected = step.expected_turn?;
        (expected < self.flight.turn && step.digest() == self.latest_step).then_some(expected)
    }

    fn check_ready(&self, step: &Step) -> Result<(), SessionError> {
        let turn = self.flight.turn;
        match step.expected_turn {
            Some(expected) if expected != turn => {
                Err(SessionError::TurnConflict { expected, turn })
            }
            _ => self.check_flying(),
        }
    }

    fn autopilot(&self, pilot: Pilot) -> Autopilot {
        Autopilot {
            pilot,
            plan: self.plan.clone(),
            ..Autopilot::default()
        }
    }

    /// The planner's whole plan, with the part just flown, becomes the session's.
    fn fly_by(&mut self, pilot: Pilot, turns: u32, cancel: &Cancel) -> Result<Vec<Frame>, Error> {
        let mut autopilot = self.autopilot(pilot);
        let frames = autopilot.fly(&mut self.flight, turns as usize, cancel)?;
        if pilot == Pilot::Planner {
            let flown = frames.iter().filter_map(|frame| frame.command);
            self.plan = flown.chain(autopilot.plan).collect();
        }
        Ok(frames)
    }

    pub fn check_flying(&self) -> Result<(), SessionError> {
        match self.flight.is_over() {
            true => Err(SessionError::FlightOver {
                turn: self.flight.turn,
                status: self.flight.status().into(),
            }),
            false => Ok(()),
        }
    }
}
