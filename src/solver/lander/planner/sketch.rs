//! A whole flight in a few numbers.
//!
//! A thrifty flight coasts, then burns at full power while its tilt changes smoothly. So a sketch
//! is a length, the start of the burn, two later coasts, and the tilt at evenly spaced knots.

use rand::RngExt;

use crate::solver::lander::physics::{Command, MAX_POWER, MAX_TILT, MAX_TILT_CHANGE, round};

pub(super) type Random = rand_xoshiro::Xoshiro256PlusPlus;

const TIMING_GENES: usize = 6;
const KNOTS: usize = 9;
/// How many turns it takes to right the craft from its steepest tilt.
pub(super) const LEVELLING_TURNS: usize = (MAX_TILT / MAX_TILT_CHANGE) as usize;

#[derive(Clone, Copy)]
pub(super) struct Sketch {
    /// Each is from 0 to 1.
    pub genes: [f64; TIMING_GENES + KNOTS],
    /// The most turns that it can last.
    horizon: f64,
}

impl Sketch {
    pub fn random(horizon: f64, random: &mut Random) -> Self {
        let mut sketch = Self {
            genes: std::array::from_fn(|_| random.random()),
            horizon,
        };
        // Steep tilts cannot hold the craft up, so start with fewer of them.
        let spread: f64 = random.random();
        for tilt in &mut sketch.genes[TIMING_GENES..] {
            *tilt = 0.5 + (*tilt - 0.5) * spread;
        }
        sketch
    }

    /// A copy with each gene moved by up to `reach`.
    pub fn shaken(mut self, reach: f64, random: &mut Random) -> Self {
        for gene in &mut self.genes {
            *gene = (*gene + random.random_range(-reach..reach)).clamp(0.0, 1.0);
        }
        self
    }

    /// Replaces `commands` with this flight's.
    pub fn draw(&self, commands: &mut Vec<Command>) {
        const LONGEST_FIRST_COAST: f64 = 45.0;
        const LONGEST_LATER_COAST: f64 = 30.0;
        let [
            length,
            burn_start,
            start_a,
            length_a,
            start_b,
            length_b,
            knots @ ..,
        ] = self.genes;
        let turns = 1.0 + length * self.horizon;

        let tilts = knots.map(|knot| (knot * 2.0 - 1.0) * f64::from(MAX_TILT));
        let knots_per_turn = (KNOTS - 1) as f64 / turns;
        commands.clear();
        commands.extend((0..turns as i32).map(|turn| {
            let place = f64::from(turn) * knots_per_turn;
            let knot = place as i32;
            let before = tilts[knot as usize];
            let after = tilts[knot as usize + 1];
            Command {
                rotate: round(before + (after - before) * (place - f64::from(knot))) as i8,
                power: MAX_POWER as u8,
            }
        }));

        // The low part of each length gene means no coast at all, which is often best.
        let above = |gene: f64, threshold: f64| (gene - threshold).max(0.0) / (1.0 - threshold);
        coast(commands, 0.0, above(burn_start, 0.15) * LONGEST_FIRST_COAST);
        coast(
            commands,
            start_a * turns,
            above(length_a, 0.5) * LONGEST_LATER_COAST,
        );
        coast(
            commands,
            start_b * turns,
            above(length_b, 0.7) * LONGEST_LATER_COAST,
        );
        level_out(commands);
    }
}

/// Cuts the engine for `length` turns. A fraction of a turn becomes eased power, which keeps the
/// cost nearly continuous.
fn coast(commands: &mut [Command], start: f64, length: f64) {
    let whole = length as usize;
    let quarters = (length * 4.0) as usize % 4;
    let mut turns = commands.iter_mut().skip(start as usize);
    for command in turns.by_ref().take(whole) {
        command.power = 0;
    }
    // While the engine is still picking up, easing it would change nothing.
    let picking_up = if start == 0.0 {
        3
    } else {
        whole.saturating_sub(1).min(3)
    };
    for command in turns.skip(picking_up).take(quarters) {
        command.power = command.power.min(3);
    }
}

/// Limits the last tilts, so that the craft is upright when the commands end.
pub(super) fn level_out(commands: &mut [Command]) {
    for (turns_left, command) in commands.iter_mut().rev().take(LEVELLING_TURNS).enumerate() {
        let room = turns_left as i8 * MAX_TILT_CHANGE as i8;
        command.rotate = command.rotate.clamp(-room, room);
    }
}
