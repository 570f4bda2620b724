//! What users would write or embed in Wayfare's place. Each takes text and validates every byte.

use std::path::Path;
use std::process::Command;

use pathfinding::prelude::astar;
use wayfare::Cell;

const WALL: u8 = 0;
const FLOOR: u8 = 1;
const GOLD: u8 = 2;
const MONSTER: u8 = 4;
const UNKNOWN: u8 = 128;

/// One byte for each cell, inside a border of walls.
struct Flat {
    cells: Vec<u8>,
    width: usize,
}

impl Flat {
    fn parse(text: &str, class: impl Fn(u8) -> u8) -> Self {
        let width = text.lines().next().map_or(0, str::len) + 2;
        let mut cells = Vec::with_capacity(text.len() + 4 * width);
        cells.resize(width, WALL);
        for line in text.lines() {
            assert_eq!(line.len() + 2, width);
            cells.push(WALL);
            cells.extend(line.bytes().map(&class));
            cells.push(WALL);
        }
        cells.resize(cells.len() + width, WALL);
        assert!(cells.iter().fold(0, |all, cell| all | cell) < UNKNOWN);
        Self { cells, width }
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.width + cell.col + 1
    }
}

pub fn bfs_reachable(text: &str, start: Cell, goal: Cell) -> bool {
    let mut maze = Flat::parse(text, |byte| {
        if byte == b'.' {
            FLOOR
        } else if byte == b'W' {
            WALL
        } else {
            UNKNOWN
        }
    });
    let start = maze.index(start);
    let goal = maze.index(goal);
    let width = maze.width;
    let mut front = vec![start as u32];
    let mut next_front = Vec::new();
    maze.cells[start] = WALL;
    while !front.is_empty() && maze.cells[goal] == FLOOR {
        for at in front.drain(..).map(|at| at as usize) {
            for next in [at + 1, at + width, at - 1, at - width] {
                if maze.cells[next] == FLOOR {
                    maze.cells[next] = WALL;
                    next_front.push(next as u32);
                }
            }
        }
        std::mem::swap(&mut front, &mut next_front);
    }
    maze.cells[goal] == WALL
}

/// A breadth-first search of a whole maze, as ten lines of C would have it.
pub struct Distances {
    maze: Flat,
    steps: Vec<i32>,
    queue: Vec<u32>,
}

impl Distances {
    pub fn new(text: &str) -> Self {
        let maze = Flat::parse(text, |byte| if byte == b'.' { FLOOR } else { WALL });
        Self {
            steps: vec![0; maze.cells.len()],
            queue: vec![0; maze.cells.len()],
            maze,
        }
    }

    pub fn measure(&mut self, source: Cell) {
        let Self { maze, steps, queue } = self;
        steps.fill(-1);
        (steps[maze.index(source)], queue[0]) = (0, maze.index(source) as u32);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let at = queue[head] as usize;
            head += 1;
            for next in [at + 1, at + maze.width, at - 1, at - maze.width] {
                if maze.cells[next] == FLOOR && steps[next] < 0 {
                    (steps[next], queue[tail]) = (steps[at] + 1, next as u32);
                    tail += 1;
                }
            }
        }
    }

    pub fn to(&self, cell: Cell) -> f64 {
        self.steps[self.maze.index(cell)].into()
    }
}

fn around(at: usize, width: usize) -> [usize; 8] {
    let (above, below) = (at - width, at + width);
    [
        at + 1,
        at - 1,
        below,
        above,
        below + 1,
        below - 1,
        above + 1,
        above - 1,
    ]
}

/// A dungeon's cells, the monsters that watch each, and the rogue's index. A monster's bit comes from its row and column
/// modulo 4, so two that watch neighbouring cells never share one.
fn read_dungeon(text: &str) -> (Flat, Vec<u16>, usize) {
    let classes: [u8; 256] = std::array::from_fn(|byte| match byte as u8 {
        b'#' => WALL,
        b'.' | b'@' => FLOOR,
        b'$' => FLOOR | GOLD,
        b'a'..=b'z' | b'A'..=b'Z' => MONSTER,
        _ => UNKNOWN,
    });
    let Flat { cells, width } = Flat::parse(text, |byte| classes[usize::from(byte)]);
    let mut watchers = vec![0u16; cells.len()];
    for at in memchr::memchr_iter(MONSTER, &cells) {
        let bit = 1 << (at / width % 4 * 4 + at % width % 4);
        for near in around(at, width) {
            watchers[near] |= bit;
        }
    }
    let rogue = text.find('@').expect("a rogue");
    let start = (rogue / (width - 1) + 1) * width + rogue % (width - 1) + 1;
    (Flat { cells, width }, watchers, start)
}

/// The steps of the shortest walk over all the gold, which must be in reach.
pub fn shortest_walk(text: &str) -> usize {
    let (Flat { cells, width }, watchers, start) = read_dungeon(text);
    let pieces: Vec<usize> = memchr::memchr_iter(FLOOR | GOLD, &cells).collect();
    let (mut steps, mut queue) = (vec![0; cells.len()], Vec::with_capacity(cells.len()));
    let mut to_pieces = |origin: usize| -> Vec<u32> {
        steps.fill(u32::MAX);
        steps[origin] = 0;
        queue.clear();
        queue.push(origin as u32);
        let mut head = 0;
        while let Some(at) = queue.get(head).map(|&at| at as usize) {
            head += 1;
            for next in around(at, width) {
                if steps[next] == u32::MAX
                    && cells[next] & FLOOR != 0
                    && watchers[at] & watchers[next] == 0
                {
                    steps[next] = steps[at] + 1;
                    queue.push(next as u32);
                }
            }
        }
        pieces.iter().map(|&piece| steps[piece]).collect()
    };
    let between: Vec<_> = pieces.iter().map(|&piece| to_pieces(piece)).collect();
    let (first, count) = (to_pieces(start), pieces.len());
    let members = |set: usize| {
        let rest = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
        rest.take_while(|&rest| rest != 0)
            .map(|rest| rest.trailing_zeros() as usize)
    };
    let mut best = vec![0; count << count];
    for set in 1..1 << count {
        for last in members(set) {
            let rest = set ^ 1 << last;
            let ways =
                members(rest).map(|before| best[rest * count + before] + between[last][before]);
            best[set * count + last] = ways.min().unwrap_or(first[last]);
        }
    }
    *best[best.len() - count..].iter().min().expect("some gold") as usize
}

pub fn bfs_gold(text: &str) -> usize {
    let (Flat { mut cells, width }, watchers, start) = read_dungeon(text);
    let mut front = vec![start as u32];
    let mut next_front = Vec::new();
    let mut gold = 0;
    cells[start] = WALL;
    while !front.is_empty() {
        for at in front.drain(..).map(|at| at as usize) {
            for next in around(at, width) {
                if cells[next] & FLOOR != 0 && watchers[at] & watchers[next] == 0 {
                    gold += usize::from(cells[next] & GOLD != 0);
                    cells[next] = WALL;
                    next_front.push(next as u32);
                }
            }
        }
        std::mem::swap(&mut front, &mut next_front);
    }
    gold
}

/// The length of each query's route on a Moving AI map, by the `pathfinding` crate's A*.
pub fn astar_lengths(map: &str, queries: &[(Cell, Cell)]) -> Vec<f64> {
    const STRAIGHT: u32 = 195_025;
    const DIAGONAL: u32 = 275_807;
    let rows = map.splitn(5, '\n').last().expect("a header");
    let maze = Flat::parse(rows, |byte| match byte {
        b'.' | b'G' | b'S' => FLOOR,
        b'@' | b'O' | b'T' | b'W' => WALL,
        _ => UNKNOWN,
    });
    let width = maze.width as u32;
    let is_open = |at: u32| maze.cells[at as usize] == FLOOR;
    let successors = |&at: &u32| {
        let straight = [at + 1, at - 1, at + width, at - width]
            .into_iter()
            .filter(|&next| is_open(next));
        let sides = [
            (at + 1, at + width),
            (at + 1, at - width),
            (at - 1, at + width),
            (at - 1, at - width),
        ];
        let diagonal = sides
            .into_iter()
            .filter(move |&(a, b)| is_open(a) && is_open(b) && is_open(a + b - at));
        straight
            .map(|next| (next, STRAIGHT))
            .chain(diagonal.map(move |(a, b)| (a + b - at, DIAGONAL)))
    };
    let length = |&(start, goal): &(Cell, Cell)| {
        let start = maze.index(start) as u32;
        let goal = maze.index(goal) as u32;
        let estimate = |&at: &u32| {
            let down = (at / width).abs_diff(goal / width);
            let across = (at % width).abs_diff(goal % width);
            down.abs_diff(across) * STRAIGHT + down.min(across) * DIAGONAL
        };
        let (_, cost) = astar(&start, successors, estimate, |&at| at == goal).expect("a route");
        f64::from(cost) / f64::from(STRAIGHT)
    };
    queries.iter().map(length).collect()
}

/// The milliseconds of `floodFill` and of `connectedComponents`, which must both give the
/// `expected` answer.
pub fn opencv_times(text: &str, expected: bool) -> [f64; 2] {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, text).expect("room for the maze");
    let output = Command::new(std::env::var("PYTHON").unwrap_or("python3".to_owned()))
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/grids/opencv.py"))
        .arg(file.path())
        .arg(expected.to_string())
        .output()
        .expect("Python; scripts/bench.sh sets it up");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).expect("two times")
}
