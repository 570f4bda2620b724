//! A flight with its history, and the pure rules for stepping it.

use std::collections::VecDeque;

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::SessionError;
use crate::solver::Cancel;
use crate::solver::lander::{Autopilot, Command, Craft, Flight, Frame, Pilot};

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

/// Whether this thread may spend a second or so on a plan.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Search {
    Allowed,
    Forbidden,
}

pub(super) enum Applied {
    Flown(Vec<Frame>),
    /// The session is unchanged, and these are the frames that the same step flew before.
    Repeated(Vec<Frame>),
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
    /// `flight` must be at turn 0.
    pub(super) fn new(flight: Flight, expires_at: Timestamp) -> Self {
        Self {
            start: flight.craft,
            commands: Vec::new(),
            flight,
            plan: VecDeque::new(),
            latest_step: None,
            expires_at,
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

    /// A copy as it stood at `turn`, which must not be in the future.
    pub(super) fn copy_at(mut self, turn: u32) -> Self {
        if turn < self.flight.turn {
            self.commands.truncate(turn as usize);
            self.flight = self.restarted();
            self.flight.fly(&self.commands);
            self.plan.clear();
        }
        Self {
            latest_step: None,
            ..self
        }
    }

    /// After an error the session must be discarded, not stored.
    pub(super) fn apply(
        &mut self,
        step: &Step,
        search: Search,
        cancel: &Cancel,
    ) -> Result<Applied, SessionError> {
        let turn = self.flight.turn;
        let digest = step.digest();
        match step.expected_turn {
            Some(expected) if expected < turn && digest == self.latest_step => {
                return Ok(Applied::Repeated(
                    self.history()
                        .into_iter()
                        .skip(expected as usize + 1)
                        .collect(),
                ));
            }
            Some(expected) if expected != turn => {
                return Err(SessionError::TurnConflict { expected, turn });
            }
            _ => self.check_flying()?,
        }
        let frames = match step.action {
            Action::Commands(ref commands) => self.flight.fly(commands),
            Action::Pilot { pilot, turns } => {
                let mut autopilot = Autopilot {
                    pilot,
                    plan: self.plan.clone(),
                    ..Autopilot::default()
                };
                if autopilot.must_search() && search == Search::Forbidden {
                    return Err(SessionError::NeedsSearch);
                }
                let frames = autopilot.fly(&mut self.flight, turns as usize, cancel)?;
                if pilot == Pilot::Planner {
                    self.plan = frames
                        .iter()
                        .filter_map(|frame| frame.command)
                        .chain(autopilot.plan)
                        .collect();
                }
                frames
            }
        };
        for command in frames.iter().filter_map(|frame| frame.command) {
            self.commands.push(command);
            if self.plan.pop_front() != Some(command) {
                self.plan.clear();
            }
        }
        self.latest_step = digest;
        Ok(Applied::Flown(frames))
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
