//! Wayfare's grid solvers beside their peers: one thread, text in to answer out.
//!
//! `scripts/bench.sh grids [corners|interior|gold|octile|angles|fields|walks|mixes]`

mod kinds;
mod peers;
mod theta;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use wayfare::{
    Cancel, Cell, Dungeon, Edge, Edit, FieldQuery, LevelCheck, Maze, Moves, Profile, Query, Side,
    TableQuery,
};

const RUNS: usize = 7;

/// The answer, and the least milliseconds that it took.
fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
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
    let peers: String = peers.iter().map(|time| format!("{time:.2} | ")).collect();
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

/// Each has a start and a goal.
type Queries = Vec<(Cell, Cell)>;

/// Each Moving AI map: its name, its text, and 200 evenly spread queries.
fn moving_ai_maps() -> Vec<(String, String, Queries)> {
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

    let read = |path: PathBuf| {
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
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        (name, map, (0..QUERIES).map(query).collect())
    };
    maps.into_iter().map(read).collect()
}

fn route_lengths(map: &str, queries: &[(Cell, Cell)], moves: Moves) -> Vec<f64> {
    let batch: Vec<_> = queries
        .iter()
        .map(|&(start, goal)| Query::between(start, goal))
        .collect();
    let maze = Maze::parse(map).expect("a valid map");
    let cancel = Cancel::default();
    let mut router = maze.router(moves);
    let routes = router
        .answers(&batch, &cancel)
        .map(|outcome| outcome.ok()?.route);
    routes
        .map(|route| route.expect("a route").length())
        .collect()
}

fn octile() {
    print_header(&["map", "`pathfinding` A* ms"]);
    let mut ratios = Vec::new();
    for (name, map, queries) in moving_ai_maps() {
        let (lengths, ours) = timed(3, || route_lengths(&map, &queries, Moves::Octile));
        let (expected, astar) = timed(3, || peers::astar_lengths(&map, &queries));
        assert!(
            lengths
                .iter()
                .zip(expected)
                .all(|(ours, theirs)| (ours - theirs).abs() < 1e-6)
        );
        ratios.push(print_row(&name, &[astar], ours));
    }
    print_summary(&ratios);
}

fn angles() {
    print_header(&["map", "Theta* ms"]);
    let mut ratios = Vec::new();
    for (name, map, queries) in moving_ai_maps() {
        let (lengths, ours) = timed(3, || route_lengths(&map, &queries, Moves::AnyAngle));
        let (expected, theta) = timed(1, || theta::lengths(&map, &queries));
        let share = lengths.iter().sum::<f64>() / expected.iter().sum::<f64>();
        assert!((0.97..1.03).contains(&share));
        ratios.push(print_row(
            &format!("{name}, {share:.4} of its length"),
            &[theta],
            ours,
        ));
    }
    print_summary(&ratios);

    println!(
        "\n| cells for a pillar | length | octile µs | any-angle µs | added ns a cell |\n|---|---|---|---|---|"
    );
    let cancel = Cancel::default();
    for spacing in [100, 10_000, 1_000_000] {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let maze = Maze::from_fn(4096, 4096, |cell| {
            cell.col % 64 == 0 || random.random_range(0..spacing) > 0
        })
        .expect("a maze");
        for cols in [256, 1024, 4032] {
            let [octile, any_angle] = [Moves::Octile, Moves::AnyAngle].map(|moves| {
                let (mut router, goal) = (maze.router(moves), Cell::new(cols * 2 / 5, cols));
                1000.0 * timed(RUNS, || router.route(Cell::new(0, 0), goal, &cancel)).1
            });
            let added = 1000.0 * (any_angle - octile) / cols as f64;
            println!("| {spacing} | {cols} | {octile:.0} | {any_angle:.0} | {added:.0} |");
        }
    }
}

/// Each starts with its maze read, and with the memory of an earlier search.
fn fields() {
    print_header(&["cardinal moves", "BFS ms"]);
    let cancel = Cancel::default();
    for side in [250, 1000] {
        for kind in kinds::MAZE_KINDS {
            let mut square = kinds::maze(kind, side, false, 0);
            square.clear_around(side / 2, 16);
            let (text, middle) = (square.text(), Cell::new(side / 2, side / 2));
            let maze = Maze::parse(&text).expect("a valid maze");
            let (mut router, mut bfs) =
                (maze.router(Moves::Cardinal), peers::Distances::new(&text));
            let query = FieldQuery::new([middle]);
            let field = router.field(&query, &cancel).expect("a field");
            let reached: Vec<_> = field.cells().collect();
            bfs.measure(middle);
            assert!(reached.iter().all(|&(cell, cost)| cost == bfs.to(cell)));
            let (_, ours) = timed(RUNS, || router.field(&query, &cancel).is_ok());
            let (_, theirs) = timed(RUNS, || bfs.measure(middle));
            print_row(&format!("field, {side}, {kind}"), &[theirs], ours);

            let cells: Vec<_> = reached
                .iter()
                .step_by(reached.len() / 20)
                .map(|&(cell, _)| cell)
                .collect();
            let query = TableQuery::new(cells.clone(), cells.clone());
            let (table, ours) = timed(3, || router.table(&query, &cancel));
            let mut row = |&source: &Cell| {
                bfs.measure(source);
                cells.iter().map(|&cell| Some(bfs.to(cell))).collect()
            };
            let (expected, theirs) = timed(3, || cells.iter().map(&mut row).collect());
            assert_eq!(table, Ok(expected));
            print_row(&format!("table, {side}, {kind}"), &[theirs], ours);
        }
    }
}

fn walks() {
    print_header(&["16 pieces", "BFS and Held-Karp ms"]);
    for (side, percent) in [(40, 1), (200, 1), (200, 8), (1000, 1), (1000, 8)] {
        let mut square = kinds::dungeon(side, percent);
        let report = Dungeon::parse(&square.text())
            .and_then(|all| all.check(LevelCheck::new(), &Cancel::default()));
        for fault in report.expect("a report").faults {
            square.set(fault.cell.row, fault.cell.col, b'.');
        }
        square.keep_gold(16);
        let text = square.text();
        let (report, ours) = timed(3, || {
            Dungeon::parse(&text)?.check(LevelCheck::new().with_walk(), &Cancel::default())
        });
        let (expected, theirs) = timed(3, || peers::shortest_walk(&text));
        let report = report.expect("a report");
        assert_eq!(
            (report.gold, report.walk.map(|walk| walk.route.steps())),
            (16, Some(expected))
        );
        print_row(&format!("{side}, {percent}% monsters"), &[theirs], ours);
    }
}

/// One route across a maze, on a new router.
fn mixes() {
    print_header(&["30% walls", "plain king moves ms"]);
    let cancel = Cancel::default();
    for side in [64, 1024] {
        let mut square = kinds::maze("30% walls", side, false, 0);
        let [start, goal] = [4, side - 5].map(|at| {
            square.clear_around(at, 4);
            Cell::new(at, at)
        });
        let plain = Maze::parse(&square.text()).expect("a valid maze");
        let time = |maze: &Maze, moves| {
            let (route, ms) = timed(RUNS, || maze.router(moves).route(start, goal, &cancel));
            assert!(route.is_ok_and(|route| route.is_some()));
            ms
        };
        let with_edges = |every: usize| {
            let cells = (0..side * side)
                .step_by(every)
                .map(|index| Cell::new(index / side, index % side));
            let edits: Vec<_> = cells
                .map(|cell| Edit::edge(cell, Side::Right, Edge::Wall))
                .collect();
            let mut maze = plain.clone();
            maze.edit(&edits, &cancel).expect("edits inside it");
            maze
        };
        let doubled = Profile::new()
            .with_cost("floor", 2.0)
            .and_then(|profile| plain.clone().with_profile(&profile, &cancel));
        for (label, maze, moves) in [
            ("a profile", doubled.expect("a profile"), Moves::King),
            (
                "a thin wall on one cell in 1,000",
                with_edges(997),
                Moves::King,
            ),
            ("a thin wall on one cell in 20", with_edges(19), Moves::King),
            ("hexagons", plain.clone(), Moves::HexOddR),
        ] {
            print_row(
                &format!("{side}, {label}"),
                &[time(&plain, Moves::King)],
                time(&maze, moves),
            );
        }
    }
}

fn main() {
    let chosen: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let tables: [(&str, fn()); 8] = [
        ("corners", || reachability(true)),
        ("interior", || reachability(false)),
        ("gold", gold),
        ("octile", octile),
        ("angles", angles),
        ("fields", fields),
        ("walks", walks),
        ("mixes", mixes),
    ];
    for (_, print) in tables
        .iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name))
    {
        print();
    }
}
