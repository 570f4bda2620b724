//! Flies sketches, prices them in litres, counts the work done and remembers the best landing.

use rand::RngExt;

use super::coarse_map::CoarseMap;
use super::sketch::{LEVELLING_TURNS, Random, Sketch, level_out};
use crate::solver::lander::flight::{Flight, MAX_LANDING_H_SPEED, MAX_LANDING_V_SPEED, faults};
use crate::solver::lander::physics::{Command, Craft, Exact, MAX_TILT_CHANGE};
use crate::solver::lander::surface::Contact;

/// Sketches fly on a tank that cannot run dry, so that a thirsty one still shows the way.
pub(super) const BOTTOMLESS: i32 = 1 << 20;
/// The fixed work of breeding and pricing a sketch, in simulated turns.
const WORK_PER_SKETCH: u64 = 30;

/// The litres charged for a metre short of the pad: steep until there is a landing, then mild, so
/// that near misses can lead to thriftier ones.
pub(super) const METRE_PRICE_WHILE_SEEKING: f64 = 2.5;
pub(super) const METRE_PRICE_WHILE_SAVING: f64 = 0.5;

// The prices of falling short, in litres. Each is above what it would cost in fuel to mend.
const EXCESS_SPEED_PRICE: f64 = 8.0;
const TILTED_TURN_PRICE: f64 = 8.0;
/// Without this, hitting a cliff just under a pad's edge would look as good as a landing.
const OFF_PAD_PRICE: f64 = 10.0;
// Room to spare earns a little, which leads from one landing towards the next cheaper one.
const SPARE_SPEED_CREDIT: f64 = 0.3;
const SPARE_TURN_CREDIT: f64 = 2.0;

pub(super) struct Landing {
    pub burnt: i32,
    pub commands: Vec<Command>,
}

pub(super) enum Ending {
    Flying,
    Landed,
    /// It crashed, or left the zone.
    Lost,
}

/// How a trial flight ended: on the ground, out of the zone, or out of commands.
struct Evaluation {
    turns: usize,
    before: Exact,
    craft: Craft,
    contact: Option<Contact>,
    on_pad: bool,
}

pub(super) struct Evaluator<'a> {
    coarse_map: CoarseMap<'a>,
    pub start: Craft,
    commands: Vec<Command>,
    /// The litres charged for each metre that a flight ends short of a pad.
    pub metre_price: f64,
    /// Simulated turns and collision tests so far.
    pub work: u64,
    /// The thriftiest landing seen, whether or not the real tank would last for it.
    pub best: Option<Landing>,
}

impl<'a> Evaluator<'a> {
    pub fn new(flight: &'a Flight) -> Self {
        let start = Craft {
            fuel: BOTTOMLESS,
            ..flight.craft
        };
        Self {
            coarse_map: CoarseMap::new(&flight.surface),
            start,
            commands: Vec::new(),
            metre_price: 0.0,
            work: 0,
            best: None,
        }
    }

    /// About how far the start is from a pad, through open sky.
    pub fn distance_to_go(&self) -> f64 {
        self.coarse_map
            .distance_to_pad(&self.start.exact, self.start.exact.x, self.start.exact.y)
    }

    pub fn has_landing_within(&self, fuel: i32) -> bool {
        self.best
            .as_ref()
            .is_some_and(|landing| landing.burnt <= fuel)
    }

    /// The most turns that a fresh sketch should last, once some have been tried.
    pub fn horizon(&self, random: &mut Random) -> f64 {
        match &self.best {
            Some(landing) => landing.commands.len() as f64 * 1.5 + 10.0,
            None => random.random_range(40.0..450.0),
        }
    }

    pub fn burnt(&self, craft: &Craft) -> i32 {
        BOTTOMLESS - craft.fuel
    }

    pub fn metres_to_go(&self, craft: &Craft) -> u32 {
        self.coarse_map.metres_through_sky(&craft.exact)
    }

    /// Remembers a landing, if it is the thriftiest so far.
    pub fn offer(&mut self, burnt: i32, commands: &[Command]) {
        if self.best.as_ref().is_none_or(|best| burnt < best.burnt) {
            self.best = Some(Landing {
                burnt,
                commands: commands.to_vec(),
            });
        }
    }

    /// Flies one command for up to `turns`, and also returns how many it flew.
    pub fn hold(
        &mut self,
        mut craft: Craft,
        command: Command,
        turns: usize,
    ) -> (Ending, Craft, usize) {
        for turn in 1..=turns {
            let before = craft.exact;
            craft.advance(command);
            self.work += 1;
            if self.coarse_map.is_surely_clear(&before, &craft.exact) {
                continue;
            }
            let from = before.position();
            let to = craft.exact.position();
            match self.coarse_map.contact(from, to, &mut self.work) {
                Some(contact)
                    if faults(&craft, self.coarse_map.is_on_pad(contact, from))
                        .next()
                        .is_none() =>
                {
                    return (Ending::Landed, craft, turn);
                }
                None if to.in_zone() => {}
                _ => return (Ending::Lost, craft, turn),
            }
        }
        (Ending::Flying, craft, turns)
    }

    pub fn price(&mut self, sketch: &Sketch) -> f64 {
        sketch.draw(&mut self.commands);
        self.work += WORK_PER_SKETCH + self.commands.len() as u64 / 3;
        let mut outcome = self.fly_from(0);
        if outcome.on_pad && outcome.craft.rotate != 0 {
            // Now that the moment of touchdown is known, be upright for it. That may put it off by
            // a turn.
            self.commands.truncate(outcome.turns);
            level_out(&mut self.commands);
            self.commands.push(self.commands[outcome.turns - 1]);
            outcome = self.fly_from(outcome.turns.saturating_sub(LEVELLING_TURNS));
        }
        let burnt = self.burnt(&outcome.craft);
        if self.best.as_ref().is_none_or(|best| burnt < best.burnt)
            && faults(&outcome.craft, outcome.on_pad).next().is_none()
        {
            self.best = Some(Landing {
                burnt,
                commands: self.commands[..outcome.turns].to_vec(),
            });
        }
        f64::from(burnt) + self.penalty(&outcome)
    }

    /// Flies the commands. Those before `first` are known to meet nothing.
    fn fly_from(&mut self, first: usize) -> Evaluation {
        let mut craft = self.start;
        for &command in &self.commands[..first] {
            craft.advance(command);
        }
        let mut turns = first;
        let mut before = craft.exact;
        let mut contact = None;
        let mut tests = 0;
        for &command in &self.commands[first..] {
            before = craft.exact;
            craft.advance(command);
            turns += 1;
            if !self.coarse_map.is_surely_clear(&before, &craft.exact) {
                let to = craft.exact.position();
                tests += 4;
                contact = self.coarse_map.contact(before.position(), to, &mut tests);
                if contact.is_some() || !to.in_zone() {
                    break;
                }
            }
        }
        self.work += (turns - first / 2) as u64 + tests / 2;
        let on_pad =
            contact.is_some_and(|contact| self.coarse_map.is_on_pad(contact, before.position()));
        Evaluation {
            turns,
            before,
            craft,
            contact,
            on_pad,
        }
    }

    /// The litres charged for falling short of a landing.
    fn penalty(&self, outcome: &Evaluation) -> f64 {
        let Evaluation {
            before,
            craft,
            contact,
            on_pad,
            ..
        } = *outcome;
        let over = |speed: f64, limit: i32| speed.abs() - (f64::from(limit) + 0.499);
        let over_h = over(craft.exact.h_speed, MAX_LANDING_H_SPEED);
        let over_v = over(craft.exact.v_speed, MAX_LANDING_V_SPEED);
        let speed = EXCESS_SPEED_PRICE * (over_h.max(0.0) + over_v.max(0.0))
            + SPARE_SPEED_CREDIT * over_v.clamp(-2.0, 0.0);
        match contact {
            Some(Contact {
                moment: (flown, whole),
                ..
            }) if on_pad => {
                let tilt = f64::from(craft.rotate.abs()) / f64::from(MAX_TILT_CHANGE);
                speed + TILTED_TURN_PRICE * tilt
                    - SPARE_TURN_CREDIT * (1.0 - flown as f64 / whole as f64)
            }
            _ => {
                let (x, y) = contact
                    .map_or((craft.exact.x, craft.exact.y), |Contact { at, .. }| {
                        (at.x.into(), at.y.into())
                    });
                speed
                    + OFF_PAD_PRICE
                    + self.metre_price * self.coarse_map.distance_to_pad(&before, x, y)
            }
        }
    }
}
