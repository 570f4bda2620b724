//! A whole flight in a few numbers.
//!
//! A thrifty flight coasts, then burns at full power while its tilt changes smoothly. So a sketch
//! is a length, the start of the burn, two later coasts, and the tilt at evenly spaced knots.

use rand::RngExt;

use crate::solver::lander::physics::{Command, MAX_POWER, MAX_TILT, MAX_TILT_CHANGE, round};

pub(super) type Random = rand_xoshiro::Xoshiro256PlusPlus;

const TIMING_GENES: usize = 6;
const KNOTS: usize = 9;
const LONGEST_FIRST_COAST: f64 = 45.0;
const LONGEST_LATER_COAST: f64 = 30.0;
// Below its threshold, the gene for a coast's length means no coast at all, which is often best.
const FIRST_COAST_THRESHOLD: f64 = 0.15;
const SECOND_COAST_THRESHOLD: f64 = 0.5;
const THIRD_COAST_THRESHOLD: f64 = 0.7;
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

    /// One that has about the length, the first coast and the tilts of these commands, of which there
    /// is at least one.
    pub fn resembling(commands: &[Command]) -> Self {
        let turns = commands.len();
        let coasted = commands
            .iter()
            .take_while(|command| command.power == 0)
            .count();
        let horizon = turns as f64 * 1.5;
        // Both later coasts stay below their thresholds.
        let mut genes = [0.25; TIMING_GENES + KNOTS];
        let [length, burn_start, _, _, _, _, knots @ ..] = &mut genes;
        *length = turns as f64 / horizon;
        let share_of_longest = (coasted as f64 / LONGEST_FIRST_COAST).min(1.0);
        *burn_start = FIRST_COAST_THRESHOLD + (1.0 - FIRST_COAST_THRESHOLD) * share_of_longest;
        for (index, knot) in knots.iter_mut().enumerate() {
            let (middle, reach) = (index * (turns - 1) / (KNOTS - 1), turns / (2 * KNOTS));
            let near = &commands[middle.saturating_sub(reach)..turns.min(middle + reach + 1)];
            let tilts = near.iter().map(|command| f64::from(command.rotate));
            *knot = 0.5 + tilts.sum::<f64>() / near.len() as f64 / f64::from(2 * MAX_TILT);
        }
        Self { genes, horizon }
    }

    /// A copy with each gene moved by up to `reach`.
    pub fn shaken(mut self, reach: f64, random: &mut Random) -> Self {
        for gene in &mut self.genes {
            *gene = (*gene + random.random_range(-reach..reach)).clamp(0.0, 1.0);
        }
        self
    }

    /// A copy with one of its later coasts drawn anew, most likely short and near the end. Shaking
    /// seldom starts a coast, since a gene has to pass its threshold for that.
    pub fn with_late_coast(mut self, random: &mut Random) -> Self {
        let mut mostly_small = || random.random::<f64>() * random.random::<f64>();
        let [_, _, start, length, ..] = &mut self.genes;
        *start = 1.0 - mostly_small();
        *length = SECOND_COAST_THRESHOLD + (1.0 - SECOND_COAST_THRESHOLD) * mostly_small();
        self
    }

    /// Replaces `commands` with this flight's.
    pub fn draw(&self, commands: &mut Vec<Command>) {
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

        let above = |gene: f64, threshold: f64| (gene - threshold).max(0.0) / (1.0 - threshold);
        coast(
            commands,
            0.0,
            above(burn_start, FIRST_COAST_THRESHOLD) * LONGEST_FIRST_COAST,
        );
        coast(
            commands,
            start_a * turns,
            above(length_a, SECOND_COAST_THRESHOLD) * LONGEST_LATER_COAST,
        );
        coast(
            commands,
            start_b * turns,
            above(length_b, THIRD_COAST_THRESHOLD) * LONGEST_LATER_COAST,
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
