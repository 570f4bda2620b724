//! Seeded square grids, as text.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

pub const MAZE_KINDS: [&str; 5] = [
    "open",
    "30% walls",
    "40% walls",
    "perfect maze",
    "vertical corridors",
];

pub struct Square {
    pub side: usize,
    cells: Vec<u8>,
}

impl Square {
    fn from_fn(side: usize, mut symbol: impl FnMut(usize, usize) -> u8) -> Self {
        Self {
            side,
            cells: (0..side * side)
                .map(|index| symbol(index / side, index % side))
                .collect(),
        }
    }

    pub fn set(&mut self, row: usize, col: usize, symbol: u8) {
        self.cells[row * self.side + col] = symbol;
    }

    /// Fills the square that reaches `radius` cells from a centre.
    pub fn clear_around(&mut self, centre: usize, radius: usize) {
        let span = centre.saturating_sub(radius)..(centre + radius + 1).min(self.side);
        for row in span.clone() {
            for col in span.clone() {
                self.set(row, col, b'.');
            }
        }
    }

    /// Leaves only so many pieces of gold, from all over it.
    pub fn keep_gold(&mut self, count: usize) {
        let mut pieces: Vec<_> = self
            .cells
            .iter_mut()
            .filter(|cell| **cell == b'$')
            .collect();
        pieces.iter_mut().for_each(|cell| **cell = b'.');
        let step = pieces.len() / count;
        pieces
            .into_iter()
            .step_by(step)
            .take(count)
            .for_each(|cell| *cell = b'$');
    }

    pub fn text(&self) -> String {
        self.cells
            .chunks(self.side)
            .map(|row| String::from_utf8_lossy(row) + "\n")
            .collect()
    }
}

/// With `split`, a wall parts the maze into a left and a right half, and each half is whole by
/// itself.
pub fn maze(kind: &str, side: usize, split: bool, seed: u64) -> Square {
    let mut random = Random::seed_from_u64(seed);
    let mut scattered = |percent: u32| {
        Square::from_fn(side, |_, _| {
            if random.random_ratio(percent, 100) {
                b'W'
            } else {
                b'.'
            }
        })
    };
    let wall = (side / 2) | 1;
    let mut maze = match kind {
        "open" => scattered(0),
        "30% walls" => scattered(30),
        "40% walls" => scattered(40),
        "perfect maze" => perfect(side, split.then_some(wall), &mut random),
        // One corridor that winds up and down through the whole square.
        _ => Square::from_fn(side, |row, col| {
            let gap = if col % 4 == 1 { side - 1 } else { 0 };
            if col % 2 == 0 || row == gap || col == side - 1 {
                b'.'
            } else {
                b'W'
            }
        }),
    };
    if split {
        for row in 0..side {
            maze.set(row, wall, b'W');
        }
    }
    maze
}

/// Carves by depth-first search, on each side of `wall` if there is one.
fn perfect(side: usize, wall: Option<usize>, random: &mut Random) -> Square {
    let mut maze = Square::from_fn(side, |_, _| b'W');
    for cols in wall.map_or([0..side, 0..0], |wall| [0..wall, wall + 1..side]) {
        let mut trail = vec![(0usize, cols.start)];
        while let Some(&(row, col)) = trail.last() {
            maze.set(row, col, b'.');
            let ways: Vec<_> = [
                (row + 2, col),
                (row.wrapping_sub(2), col),
                (row, col + 2),
                (row, col.wrapping_sub(2)),
            ]
            .into_iter()
            .filter(|&(row, col)| {
                row < side && cols.contains(&col) && maze.cells[row * side + col] == b'W'
            })
            .collect();
            if ways.is_empty() {
                trail.pop();
            } else {
                let next = ways[random.random_range(0..ways.len())];
                maze.set((row + next.0) / 2, (col + next.1) / 2, b'.');
                trail.push(next);
            }
        }
    }
    maze
}

/// 10% walls, 2% gold, and the rogue in a clearing in the middle.
pub fn dungeon(side: usize, percent_monsters: u32) -> Square {
    let mut random = Random::seed_from_u64(1);
    let mut dungeon = Square::from_fn(side, |_, _| match random.random_range(0..100) {
        0..10 => b'#',
        10..12 => b'$',
        roll if roll < 12 + percent_monsters => random.random_range(b'a'..=b'z'),
        _ => b'.',
    });
    dungeon.clear_around(side / 2, 8);
    dungeon.set(side / 2, side / 2, b'@');
    dungeon
}
