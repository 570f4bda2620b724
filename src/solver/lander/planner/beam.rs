//! A search turn by turn, for landings that no sketch can draw, as through a winding tunnel.
//!
//! It flies many craft side by side, and lets each try many commands. Keeping only those nearest
//! the pad would keep only those too fast to stop. So it keeps the nearest few at each velocity.

use std::collections::{HashMap, HashSet};

use rand::RngExt;

use super::evaluator::{Ending, Evaluator};
use super::sketch::Random;
use crate::solver::lander::physics::{Command, Craft};
use crate::solver::{Cancel, Result};

/// The tilts that are tried at full power, before a little chance is added.
const TILTS: [i32; 9] = [0, 4, -4, 11, -11, 21, -21, 45, -45];
/// The work of ranking one craft, in simulated turns.
const WORK_PER_CRAFT: u64 = 14;

/// A craft, and how it came from one of the generation before.
#[derive(Clone, Copy)]
struct Branch {
    craft: Craft,
    parent: u32,
    command: Command,
    metres_to_go: u32,
}

struct Beam {
    /// How many craft go on from each generation.
    width: usize,
    /// How many turns each command is held.
    hold: usize,
    /// Speeds that differ by less than this, in m/s, count as one velocity.
    speed_step: f64,
    /// For each generation, how each of its craft came about.
    history: Vec<Vec<(u32, Command)>>,
}

/// Makes one attempt, and gives `evaluator` any landing that burns at most `fuel`.
pub(super) fn try_beam(
    evaluator: &mut Evaluator,
    fuel: i32,
    until: u64,
    random: &mut Random,
    cancel: &Cancel,
) -> Result<()> {
    let affordable_width = until.saturating_sub(evaluator.work) / 20_000;
    let mut beam = Beam {
        width: affordable_width.min(random.random_range(700..1800)) as usize,
        hold: random.random_range(2..=4_u32) as usize,
        speed_step: random.random_range(2.0..5.0),
        history: Vec::new(),
    };
    let mut alive = vec![evaluator.start];
    while !alive.is_empty() && evaluator.work < until {
        cancel.check()?;
        let Some(branches) = beam.branch_out(&alive, evaluator, fuel, random) else {
            return Ok(());
        };
        evaluator.work += WORK_PER_CRAFT * branches.len() as u64;
        alive = beam.advance(branches);
    }
    Ok(())
}

fn commands_to_try(random: &mut Random) -> impl Iterator<Item = Command> + use<> {
    let nudge = random.random_range(-3..=3);
    let burning = TILTS.map(|tilt| Command::clamped(if tilt == 0 { 0 } else { tilt + nudge }, 4));
    let easing = [
        Command::clamped(0, 3),
        Command::clamped(random.random_range(-30..=30), 3),
        Command::clamped(0, 0),
    ];
    burning.into_iter().chain(easing)
}

/// Grows with speed, and most with vertical speed.
fn danger(craft: &Craft) -> u32 {
    20 + (craft.exact.h_speed.abs() + 3.0 * craft.exact.v_speed.abs()) as u32
}

impl Beam {
    /// Lets each craft try its commands. Returns `None` once one has landed, and `evaluator` has it.
    fn branch_out(
        &self,
        alive: &[Craft],
        evaluator: &mut Evaluator,
        fuel: i32,
        random: &mut Random,
    ) -> Option<Vec<Branch>> {
        let mut branches = Vec::new();
        for (parent, &craft) in alive.iter().enumerate() {
            for command in commands_to_try(random) {
                let (ending, craft, turns) = evaluator.hold(craft, command, self.hold);
                match ending {
                    _ if evaluator.burnt(&craft) > fuel => {}
                    Ending::Flying => branches.push(Branch {
                        craft,
                        parent: parent as u32,
                        command,
                        metres_to_go: evaluator.metres_to_go(&craft),
                    }),
                    Ending::Landed => {
                        let mut commands = self.commands_of(parent);
                        commands.extend(std::iter::repeat_n(command, turns));
                        evaluator.offer(evaluator.burnt(&craft), &commands);
                        return None;
                    }
                    Ending::Lost => {}
                }
            }
        }
        Some(branches)
    }

    /// Keeps the best at each velocity, then the second best, and so on while there is room.
    fn advance(&mut self, mut branches: Vec<Branch>) -> Vec<Craft> {
        branches.sort_by_key(|branch| branch.metres_to_go);
        let mut seen = HashSet::with_capacity(branches.len());
        let mut rivals = HashMap::new();
        let mut ranked = Vec::new();
        for branch in &branches {
            let exact = branch.craft.exact;
            let velocity = [exact.h_speed, exact.v_speed]
                .map(|speed| (speed / self.speed_step).floor() as i16);
            // Near duplicates would crowd out all variety.
            let place = [exact.x, exact.y].map(|metres| (metres / (4.0 * self.speed_step)) as i16);
            if seen.insert([velocity, place]) {
                let rank: &mut u32 = rivals.entry(velocity).or_default();
                ranked.push((*rank, branch));
                *rank += 1;
            }
        }
        // Where even the best of each do not fit, the slower ones are the safer.
        ranked.sort_by_key(|&(rank, branch)| (rank + 1) * danger(&branch.craft));
        ranked.truncate(self.width);
        self.history.push(
            ranked
                .iter()
                .map(|(_, branch)| (branch.parent, branch.command))
                .collect(),
        );
        ranked.iter().map(|(_, branch)| branch.craft).collect()
    }

    /// The commands that led to a craft of the latest generation.
    fn commands_of(&self, mut index: usize) -> Vec<Command> {
        let mut commands = Vec::new();
        for generation in self.history.iter().rev() {
            let (parent, command) = generation[index];
            commands.extend(std::iter::repeat_n(command, self.hold));
            index = parent as usize;
        }
        commands.reverse();
        commands
    }
}
