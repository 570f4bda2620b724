//! Wayfare's grid solvers beside their peers: one thread, text in to answer out.
//!
//! `scripts/bench.sh grids [corners|interior|gold|octile]`

mod kinds;
mod peers;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use wayfare::{Cancel, Cell, Dungeon, Maze, Moves, Query};

const RUNS: usize = 7;

/// The answer, and the least milliseconds that it took.
fn timed<T>(runs: usize, work: impl Fn() -> T) -> (T, f64) {
    let run = |_| {
        let began = Instant::now();
        (black_box(work()), began.elapsed().as_secs_f64() * 1000.0)
    };
    (0..runs)
        .map(run)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("at least one run")
}

fn print_header(columns: &[&str]) {
    println!(
        "\n| {} | Wayfare ms | times faster |\n{}|",
        columns.join(" | "),
        "|---".repeat(columns.len() + 2)
    );
}

/// Returns how many times faster Wayfare is than the best peer.
fn print_row(label: &str, peers: &[f64], ours: f64) -> f64 {
    let ratio = peers.iter().copied().fold(f64::MAX, f64::min) / ours;
    let peers: String = peers.iter().map(|time| format!("{time:.1} | ")).collect();
    println!("| {label} | {peers}{ours:.2} | {ratio:.1} |");
    ratio
}

fn print_summary(ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "\nLeast {:.1}, geometric mean {mean:.1}.",
        ratios.iter().copied().fold(f64::MAX, f64::min)
    );
}

fn reachability(from_corners: bool) {
    print_header(if from_corners {
        &["maze", "floodFill ms", "connectedComponents ms", "BFS ms"]
    } else {
        &["maze", "BFS ms"]
    });
    let mut ratios = Vec::new();
    for side in [1024, 4096] {
        let ends = if from_corners {
            [0, side - 1]
        } else {
            [side / 4, side * 3 / 4]
        };
        let [start, goal] = ends.map(|end| Cell::new(end, end));
        for kind in kinds::MAZE_KINDS {
            let text_of = |split, seed| {
                let mut maze = kinds::maze(kind, side, split, seed);
                // Clearings keep the ends out of the small pockets of scattered walls.
                ends.into_iter().for_each(|end| {
                    maze.clear_around(end, if kind.ends_with("walls") { 16 } else { 1 })
                });
                maze.text()
            };
            let seed = (0..)
                .find(|&seed| peers::bfs_reachable(&text_of(false, seed), start, goal))
                .expect("a seed");
            for split in [false, true] {
                let text = text_of(split, seed);
                let cancel = Cancel::default();
                let (answer, ours) = timed(RUNS, || {
                    Maze::parse(&text)?.reachable(start, goal, Moves::Cardinal, &cancel)
                });
                let (expected, bfs) = timed(RUNS, || peers::bfs_reachable(&text, start, goal));
                assert_eq!((answer, expected), (Ok(!split), !split));
                let mut times = if from_corners {
                    peers::opencv_times(&text, expected).to_vec()
                } else {
                    Vec::new()
                };
                times.push(bfs);
                ratios.push(print_row(
                    &format!("{side}, {kind}{}", if split { ", split" } else { "" }),
                    &times,
                    ours,
                ));
            }
        }
    }
    print_summary(&ratios);
}

fn gold() {
    print_header(&["dungeon", "BFS ms"]);
    for percent in [1, 5, 10, 15, 30] {
        let text = kinds::dungeon(4096, percent).text();
        let (answer, ours) = timed(RUNS, || Dungeon::parse(&text)?.gold(&Cancel::default()));
        let (expected, bfs) = timed(RUNS, || peers::bfs_gold(&text));
        assert_eq!(answer, Ok(expected));
        print_row(
            &format!("{percent}% monsters, {expected} pieces collected"),
            &[bfs],
            ours,
        );
    }
}

fn octile() {
    const QUERIES: usize = 200;
    let folder = std::env::var("MOVINGAI_DIR")
        .map_or(PathBuf::from("../shared/grids/movingai"), PathBuf::from);
    let files = std::fs::read_dir(&folder)
        .expect("Moving AI maps in MOVINGAI_DIR")
        .map(|entry| entry.expect("a file").path());
    let mut maps: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "map"))
        .collect();
    maps.sort();

    print_header(&["map", "`pathfinding` A* ms"]);
    let mut ratios = Vec::new();
    for path in maps {
        let map = std::fs::read_to_string(&path).expect("a map");
        let scenarios =
            std::fs::read_to_string(path.with_extension("map.scen")).expect("its scenarios");
        let rows: Vec<_> = scenarios.lines().skip(1).collect();
        let query = |index: usize| {
            let fields: Vec<usize> = rows[index * rows.len() / QUERIES]
                .split('\t')
                .skip(4)
                .flat_map(str::parse)
                .collect();
            (
                Cell::new(fields[1], fields[0]),
                Cell::new(fields[3], fields[2]),
            )
        };
        let queries: Vec<_> = (0..QUERIES).map(query).collect();
        let batch: Vec<_> = queries
            .iter()
            .map(|&(start, goal)| Query::between(start, goal))
            .collect();
        let (lengths, ours) = timed(3, || {
            let maze = Maze::parse(&map).expect("a valid map");
            let cancel = Cancel::default();
            let mut router = maze.router(Moves::Octile);
            let routes = router
                .answers(&batch, &cancel)
                .map(|outcome| outcome.ok()?.route);
            routes
                .map(|route| route.expect("a route").length())
                .collect::<Vec<_>>()
        });
        let (expected, astar) = timed(3, || peers::astar_lengths(&map, &queries));
        assert!(
            lengths
                .iter()
                .zip(expected)
                .all(|(ours, theirs)| (ours - theirs).abs() < 1e-6)
        );
        ratios.push(print_row(
            &path.file_stem().unwrap_or_default().to_string_lossy(),
            &[astar],
            ours,
        ));
    }
    print_summary(&ratios);
}

fn main() {
    let chosen: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let tables: [(&str, fn()); 4] = [
        ("corners", || reachability(true)),
        ("interior", || reachability(false)),
        ("gold", gold),
        ("octile", octile),
    ];
    for (_, print) in tables
        .iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name))
    {
        print();
    }
}
