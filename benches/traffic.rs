//! The traffic planner beside Keisuke Okumura's lacam0 and lacam3.
//!
//! `scripts/bench.sh traffic [first|normal|fleets] [PART OF A NAME]`. `LACAM0` and `LACAM3` are the paths of those programs,
//! which are left out unless they are set. `TRAFFIC_DIR` has `NAME.map` and `NAME-UNITS.scen` files.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use wayfare::{Cancel, Cell, Effort, Maze, Moves, TrafficQuery, TrafficUnit};

/// More units than this get only a first plan.
const MOST_TO_IMPROVE: usize = 2000;

fn folder() -> PathBuf {
    std::env::var("TRAFFIC_DIR").map_or(PathBuf::from("../shared/traffic"), PathBuf::from)
}

fn read_map(path: &Path) -> Maze {
    Maze::parse(&std::fs::read_to_string(path).expect("a map in TRAFFIC_DIR")).expect("a valid map")
}

struct Instance {
    name: String,
    files: [PathBuf; 2],
    maze: Maze,
    trips: Vec<(Cell, Cell)>,
}

impl Instance {
    fn all(part_of_name: &str) -> Vec<Self> {
        let files = std::fs::read_dir(folder())
            .expect("TRAFFIC_DIR")
            .map(|entry| entry.expect("a file").path());
        let mut scenarios: Vec<_> = files
            .filter(|path| path.extension().is_some_and(|end| end == "scen"))
            .collect();
        scenarios.sort();
        scenarios
            .into_iter()
            .map(Self::read)
            .filter(|instance| instance.name.contains(part_of_name))
            .collect()
    }

    fn read(scenario: PathBuf) -> Self {
        let name = scenario
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let map = folder().join(format!(
            "{}.map",
            name.rsplit_once('-').expect("a number of units").0
        ));
        let trip = |line: &str| {
            let fields: Vec<usize> = line.split('\t').skip(4).flat_map(str::parse).collect();
            (
                Cell::new(fields[1], fields[0]),
                Cell::new(fields[3], fields[2]),
            )
        };
        Self {
            trips: std::fs::read_to_string(&scenario)
                .expect("its units")
                .lines()
                .skip(1)
                .map(trip)
                .collect(),
            maze: read_map(&map),
            files: [map, scenario],
            name,
        }
    }

    /// The sum of the units' distances alone.
    fn lower_bound(&self) -> f64 {
        let mut router = self.maze.router(Moves::Cardinal);
        let steps = |&(start, goal): &(Cell, Cell)| {
            router
                .route(start, goal, &Cancel::default())
                .ok()?
                .map(|route| route.cost())
        };
        self.trips.iter().filter_map(steps).sum()
    }

    /// The milliseconds, and the sum of the arrivals.
    fn plan(&self, effort: Effort) -> (f64, f64) {
        let units = self
            .trips
            .iter()
            .map(|&(start, goal)| TrafficUnit::at(start).going_to(goal));
        let (query, began) = (TrafficQuery::new(units).with_effort(effort), Instant::now());
        let plan = self
            .maze
            .router(Moves::Cardinal)
            .traffic(&query, &Cancel::default())
            .expect("a plan");
        let ms = began.elapsed().as_secs_f64() * 1000.0;
        assert_eq!(plan.incomplete, None, "{}", self.name);
        (
            ms,
            plan.units
                .iter()
                .filter_map(|unit| unit.arrival)
                .sum::<usize>() as f64,
        )
    }

    /// The same as a peer reports them. `None` if it is not set, or finds no plan.
    fn by_peer(&self, variable: &str, flags: &[&str]) -> Option<(f64, f64)> {
        let report = tempfile::NamedTempFile::new().expect("a temporary file");
        let mut command = Command::new(std::env::var(variable).ok()?);
        command
            .arg("-m")
            .arg(&self.files[0])
            .arg("-i")
            .arg(&self.files[1])
            .arg("-o")
            .arg(report.path());
        command
            .args(["-l", "-N", &self.trips.len().to_string()])
            .args(flags)
            .output()
            .expect("the peer's program");
        let report = std::fs::read_to_string(report.path()).ok()?;
        let number = |name: &str| {
            report
                .lines()
                .find_map(|line| line.strip_prefix(name)?.parse::<f64>().ok())
        };
        number("comp_time=")
            .zip(number("soc="))
            .filter(|_| number("solved=") == Some(1.0))
    }
}

/// The most MB that this process has had resident, on Linux.
fn peak_megabytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(
        status
            .split("VmHWM:")
            .nth(1)?
            .split_whitespace()
            .next()?
            .parse::<usize>()
            .ok()?
            * 1024
            / 1_000_000,
    )
}

fn first_plans(part_of_name: &str) {
    println!(
        "\n| map and units | lacam0, ms | Wayfare, ms | times faster | quality | peak so far, MB |\n|---|---|---|---|---|---|"
    );
    for instance in Instance::all(part_of_name) {
        let modes = [&["-t", "60"][..], &["-t", "60", "--no_dist_table_init"]];
        let peer = modes
            .into_iter()
            .filter_map(|flags| Some(instance.by_peer("LACAM0", flags)?.0))
            .fold(f64::NAN, f64::min);
        let runs = [(); 3].map(|()| instance.plan(Effort::Quick));
        let ms = runs.iter().map(|&(ms, _)| ms).fold(f64::MAX, f64::min);
        let (quality, peak) = (
            runs[0].1 / instance.lower_bound(),
            peak_megabytes().unwrap_or(0),
        );
        println!(
            "| {} | {peer:.0} | {ms:.1} | {:.1} | {quality:.3} | {peak} |",
            instance.name,
            peer / ms
        );
    }
}

fn normal_effort(part_of_name: &str) {
    println!(
        "\n| map and units | lacam3's quality at 3 s | Wayfare's | its ms |\n|---|---|---|---|"
    );
    for instance in Instance::all(part_of_name)
        .iter()
        .filter(|instance| instance.trips.len() <= MOST_TO_IMPROVE)
    {
        let (least, (ms, sum)) = (instance.lower_bound(), instance.plan(Effort::Normal));
        let peer = instance
            .by_peer("LACAM3", &["-t", "3"])
            .map_or(f64::NAN, |(_, sum)| sum);
        println!(
            "| {} | {:.3} | {:.3} | {ms:.0} |",
            instance.name,
            peer / least,
            sum / least
        );
    }
}

/// A tenth of the units have no goal, and the rest get a random new one after they arrive.
fn fleets(part_of_name: &str) {
    const HORIZON: usize = 5;
    const TICKS: usize = 10_000;
    println!(
        "\n| map and units | goals a tick | longest wait, ticks | ms a call |\n|---|---|---|---|"
    );
    let fleets = [
        ("warehouse-10-20-10-2-1", 500),
        ("random-32-32-20", 200),
        ("dead-ends", 150),
    ];
    for (name, count) in fleets
        .into_iter()
        .filter(|(name, _)| name.contains(part_of_name))
    {
        let (maze, mut random) = (
            read_map(&folder().join(format!("{name}.map"))),
            Random::seed_from_u64(1),
        );
        let cells =
            (0..maze.rows()).flat_map(|row| (0..maze.cols()).map(move |col| Cell::new(row, col)));
        let mut floor: Vec<Cell> = cells.filter(|&cell| maze.is_open(cell)).collect();
        floor.shuffle(&mut random);
        let mut new_goal = || *floor.choose(&mut random).expect("some floor");
        let mut goals: Vec<Cell> = (count / 10..count).map(|_| new_goal()).collect();
        let mut states: Vec<(Cell, i32)> = floor[..count].iter().map(|&cell| (cell, 0)).collect();
        let (mut router, began) = (maze.router(Moves::Cardinal), Instant::now());
        let (mut reached, mut longest_wait) = (0, 0);
        for _ in 0..TICKS / HORIZON {
            let units = states.iter().enumerate().map(|(index, &(cell, priority))| {
                let unit = TrafficUnit::at(cell).with_priority(priority);
                goals.get(index).map_or(unit, |&goal| unit.going_to(goal))
            });
            let plan = router
                .traffic(
                    &TrafficQuery::new(units).with_horizon(HORIZON),
                    &Cancel::default(),
                )
                .expect("a plan");
            for (index, unit) in plan.units.iter().enumerate() {
                longest_wait =
                    longest_wait.max(states[index].1 as usize + unit.arrival.unwrap_or(0));
                states[index] = (unit.cells().last().expect("a start"), unit.priority);
                if unit.arrival.is_some() || unit.obstacle.is_some() {
                    goals[index] = new_goal();
                    reached += usize::from(unit.arrival.is_some());
                }
            }
        }
        let ms = began.elapsed().as_secs_f64() * 1000.0 / (TICKS / HORIZON) as f64;
        println!(
            "| {name}-{count} | {:.2} | {longest_wait} | {ms:.2} |",
            reached as f64 / TICKS as f64
        );
    }
}

fn main() {
    type Table = fn(&str);
    let tables: [(&str, Table); 3] = [
        ("first", first_plans),
        ("normal", normal_effort),
        ("fleets", fleets),
    ];
    let arguments = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'));
    let (chosen, names): (Vec<_>, Vec<_>) =
        arguments.partition(|argument| tables.iter().any(|(name, _)| name == argument));
    for (name, print) in tables {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            print(names.first().map_or("", String::as_str));
        }
    }
}
