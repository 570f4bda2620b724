//! The endless maps `hills-N` and `cave-N`.
//!
//! A name means the same map in every release, so nothing here may change what it draws, or in what
//! order. For that reason it has its own dice, and uses only whole numbers.

use super::physics::State;
use super::surface::ZONE_WIDTH;

const LAST_X: i32 = ZONE_WIDTH - 1;

/// A kind of generated map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Landscape {
    /// Open ground, with the pad on a plain, down a canyon or up on a mesa.
    Hills,
    /// The pad lies under rock.
    Cave,
}

pub(super) struct Map {
    pub surface: Vec<[i32; 2]>,
    pub start: State,
}

pub(super) fn generate(landscape: Landscape, number: u32) -> Map {
    let mut dice = Dice((landscape as u64) << 32 | u64::from(number));
    let map = match landscape {
        Landscape::Hills => hills(&mut dice),
        Landscape::Cave => cave(&mut dice),
    };
    if dice.one_in(2) { map.mirrored() } else { map }
}

/// Open ground with the pad on a plain, down a canyon or up on a mesa.
fn hills(dice: &mut Dice) -> Map {
    let width = dice.between(1000, 1500);
    let left = dice.between(200, LAST_X - width - 200);
    let right = left + width;
    let (pad, lowest, highest) = match dice.between(0, 2) {
        0 => (dice.between(100, 700), 100, dice.between(800, 1700)),
        1 => (dice.between(100, 500), 700, dice.between(1500, 2250)),
        _ => (dice.between(1100, 2000), 100, dice.between(900, 1800)),
    };
    let mut ground = SurfaceBuilder::new(dice.between(300, 800));
    ground.rough_until(left - 150, lowest, highest, dice);
    ground.add_pad(left, right, pad);
    ground.rough_until(LAST_X, lowest, highest, dice);
    let surface = ground.finish(lowest, highest, dice);

    // Few starts are over the pad, where merely falling would do.
    let mut x = dice.between(400, LAST_X - 400);
    while (left - 300..right + 300).contains(&x) && !dice.one_in(8) {
        x = dice.between(400, LAST_X - 400);
    }
    let y = dice.between((highest.max(pad) + 600).clamp(2200, 2800), 2850);
    let mut start = moving_start(x, y, dice);
    // Falling costs nothing but height, which a high pad or high ground does not leave.
    if highest.max(pad) < 1300 {
        start.v_speed = dice.between(-20, 5);
    }
    start.fuel = fuel_for((x - (left + right) / 2).abs(), 450, start, dice);
    Map { surface, start }
}

/// The pad lies under a roof, which reaches out over it from a wall on its left.
///
/// ```text
///          ______
///         /  ____\  tip
///   _/\__/  /
///           \____/\__/\_
///         back  pad
/// ```
fn cave(dice: &mut Dice) -> Map {
    let back = dice.between(1300, 3300);
    let floor = dice.between(100, 600);
    let left = back + dice.between(50, 250);
    let right = left + dice.between(1000, 1300);
    let tip = right + dice.between(20, 600);
    let ceiling = floor + dice.between(700, 1250);
    let roof = ceiling + dice.between(150, 300);

    let mut ground = SurfaceBuilder::new(dice.between(450, 800));
    ground.rough_until(back - 500, 100, dice.between(700, 1800), dice);
    ground.add(back - dice.between(150, 350), roof - dice.between(1, 100));
    ground.add((back + tip) / 2, roof + dice.between(1, 80));
    ground.add(tip - dice.between(50, 200), roof - dice.between(1, 60));
    ground.add(tip, ceiling + dice.between(1, 50));
    ground.add((back + tip) / 2, ceiling - dice.between(1, 100));
    ground.add(back + dice.between(1, 40), ceiling - dice.between(101, 200));
    ground.add(back - dice.between(0, 100), floor + dice.between(150, 400));
    ground.add_pad(left, right, floor);
    ground.rough_until(tip + 800, (floor - 200).max(50), floor + 200, dice);
    let highest = dice.between(700, 1700);
    ground.rough_until(LAST_X, 100, highest, dice);
    let surface = ground.finish(100, highest, dice);

    // From behind the cave, one must go over it and turn back.
    let is_behind = dice.one_in(2);
    let x = if is_behind {
        dice.between(400, back - 300)
    } else {
        dice.between(tip + 200, LAST_X - 400)
    };
    let mut start = moving_start(x, dice.between((roof + 500).max(2200), 2850), dice);
    start.h_speed /= 2;
    let way = (x - tip).abs() + tip - right;
    start.fuel = fuel_for(way, if is_behind { 800 } else { 600 }, start, dice);
    Map { surface, start }
}

/// At rest, or moving no faster than it could stop in the room ahead of it.
fn moving_start(x: i32, y: i32, dice: &mut Dice) -> State {
    let mut start = State::at_rest(x, y, 0);
    if dice.one_in(4) {
        return start;
    }
    let (sign, room) = if dice.one_in(2) {
        (1, LAST_X - x)
    } else {
        (-1, x)
    };
    let fastest = (room - 350).max(0).isqrt() * 5 / 4;
    start.h_speed = sign * dice.between(fastest / 3, fastest);
    start.rotate = 15 * dice.between(-3, 3);
    start
}

/// Enough for the way and for undoing the first speed, with a margin that varies.
fn fuel_for(metres: i32, base: i32, start: State, dice: &mut Dice) -> i32 {
    let litres = base + metres / 15 + 3 * start.h_speed.abs() + dice.between(0, 200);
    (litres / 10 * 10).min(2000)
}

impl Map {
    fn mirrored(mut self) -> Self {
        self.surface.reverse();
        for [x, _] in &mut self.surface {
            *x = LAST_X - *x;
        }
        self.start.x = LAST_X - self.start.x;
        self.start.h_speed = -self.start.h_speed;
        self.start.rotate = -self.start.rotate;
        self
    }
}

/// A surface as it is drawn from the left. Only its pad is level.
struct SurfaceBuilder {
    points: Vec<[i32; 2]>,
    /// The least distance between two points of rough ground.
    grain: i32,
}

impl SurfaceBuilder {
    fn new(grain: i32) -> Self {
        Self {
            points: Vec::new(),
            grain,
        }
    }

    fn add(&mut self, x: i32, y: i32) {
        let is_level = self.points.last().is_some_and(|&[_, last]| last == y);
        self.points.push([x, y + i32::from(is_level)]);
    }

    fn add_pad(&mut self, left: i32, right: i32, y: i32) {
        self.add(left, y);
        let [_, level] = self.points[self.points.len() - 1];
        self.points.push([right, level]);
    }

    fn rough_until(&mut self, end: i32, lowest: i32, highest: i32, dice: &mut Dice) {
        loop {
            let stride = dice.between(self.grain, self.grain * 3 / 2);
            let x = self.points.last().map_or(0, |&[x, _]| x + stride);
            if x >= end {
                return;
            }
            self.add(x, dice.between(lowest, highest));
        }
    }

    fn finish(mut self, lowest: i32, highest: i32, dice: &mut Dice) -> Vec<[i32; 2]> {
        self.add(LAST_X, dice.between(lowest, highest));
        self.points
    }
}

/// SplitMix64, by Steele, Lea and Flood.
struct Dice(u64);

impl Dice {
    /// Both ends are included.
    fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^= mixed >> 31;
        least + (mixed % (most - least + 1) as u64) as i32
    }

    fn one_in(&mut self, count: i32) -> bool {
        self.between(1, count) == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::lander::flight::Flight;

    #[test]
    fn every_map_keeps_the_games_limits() {
        for number in (0..20_000).chain(u32::MAX - 100..=u32::MAX) {
            for landscape in [Landscape::Hills, Landscape::Cave] {
                let Map { surface, start } = generate(landscape, number);
                let name = format!("{landscape}-{number}");
                let flight = Flight::new(&surface, start).expect(&name);
                let level: Vec<_> = surface
                    .windows(2)
                    .filter(|ends| ends[0][1] == ends[1][1])
                    .collect();
                let [&[[left, y], [right, _]]] = level[..] else {
                    panic!("{name} has {} level segments", level.len());
                };
                assert!(
                    surface.len() < 30 && right - left >= 1000 && start.fuel <= 2000,
                    "{name}"
                );
                assert!(
                    surface[0][0] == 0 && surface[surface.len() - 1][0] == LAST_X,
                    "{name}"
                );
                assert!(!flight.surface.crosses_itself(), "{name}");
                let middle = (left + right) / 2;
                let is_overhead = |ends: &[[i32; 2]]| {
                    (ends[0][0] < middle) != (ends[1][0] < middle) && ends[0][1] > y
                };
                assert_eq!(
                    surface.windows(2).any(is_overhead),
                    matches!(landscape, Landscape::Cave),
                    "{name}"
                );
            }
        }
    }
}
