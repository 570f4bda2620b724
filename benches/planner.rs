//! The fuel that the planner leaves, and the time that it takes.
//!
//! `cargo bench --bench planner [-- quick|normal|thorough|generated|hard|jagged|tight]`

use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::Value;
use wayfare::{Cancel, Effort, Flight, State, Status};

const MAPS: [&str; 8] = [
    "episode-1",
    "episode-2-1",
    "episode-2-2",
    "episode-2-3",
    "episode-2-4",
    "episode-2-5",
    "episode-3-1",
    "episode-3-2",
];

/// A surface and the seven numbers of a start.
#[derive(Clone)]
struct Map(Vec<[i32; 2]>, [i32; 7]);

impl Map {
    fn built_in(name: &str) -> Self {
        let flight = Flight::scenario(name).expect("a built-in scenario");
        let state = flight.state();
        Self(
            flight.surface(),
            [
                state.x,
                state.y,
                state.h_speed,
                state.v_speed,
                state.fuel,
                state.rotate,
                state.power,
            ],
        )
    }

    fn mirrored(self) -> Self {
        let Self(surface, [x, y, h_speed, v_speed, fuel, rotate, power]) = self;
        let surface = surface
            .into_iter()
            .rev()
            .map(|[x, y]| [6999 - x, y])
            .collect();
        Self(
            surface,
            [6999 - x, y, -h_speed, v_speed, fuel, -rotate, power],
        )
    }

    fn with_fuel(&self, fuel: i32) -> Self {
        let mut map = self.clone();
        map.1[4] = fuel;
        map
    }

    fn flight(&self) -> Flight {
        let [x, y, h_speed, v_speed, fuel, rotate, power] = self.1;
        let mut start = State::at_rest(x, y, fuel);
        start.h_speed = h_speed;
        start.v_speed = v_speed;
        start.rotate = rotate;
        start.power = power;
        Flight::new(&self.0, start).expect("a valid map")
    }

    /// The fuel left if it lands, and the seconds taken.
    fn plan(&self, effort: Effort, seed: u64) -> (Option<i32>, f64) {
        let mut flight = self.flight();
        let began = Instant::now();
        let commands = flight
            .plan(effort, seed, &Cancel::default())
            .expect("a plan");
        let seconds = began.elapsed().as_secs_f64();
        for command in commands {
            flight.step(command);
        }
        (
            (flight.status() == Status::Landed).then(|| flight.state().fuel),
            seconds,
        )
    }
}

fn fuel_row(label: &str, effort: Effort, prepare: fn(Map) -> Map) {
    let flights = MAPS.map(|name| prepare(Map::built_in(name)).plan(effort, 0));
    let cells = flights.map(|(fuel, seconds)| {
        format!(
            "{} ({seconds:.2} s)",
            fuel.map_or("no landing".to_owned(), |fuel| fuel.to_string())
        )
    });
    let episode_2: i32 = flights[1..6].iter().filter_map(|(fuel, _)| *fuel).sum();
    println!("| {label} | {} | {episode_2} |", cells.join(" | "));
}

/// Maps `items` on every core, and keeps their order.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|threads| {
        let shares = items.chunks(items.len().div_ceil(cores));
        let running: Vec<_> = shares
            .map(|share| threads.spawn(|| share.iter().map(&work).collect::<Vec<_>>()))
            .collect();
        running
            .into_iter()
            .flat_map(|thread| thread.join().expect("no panic"))
            .collect()
    })
}

/// Plans each map with its seed at normal effort, and names those that fail.
fn landing_row(label: &str, trials: &[(String, Map, u64)]) {
    let flights = in_parallel(trials, |(_, map, seed)| map.plan(Effort::Normal, *seed));
    let missed = trials
        .iter()
        .zip(&flights)
        .filter(|(_, (fuel, _))| fuel.is_none());
    let missed: Vec<_> = missed.map(|((name, ..), _)| name).collect();
    let slowest = flights
        .iter()
        .map(|(_, seconds)| *seconds)
        .fold(0.0, f64::max);
    let least_fuel = flights
        .iter()
        .filter_map(|(fuel, _)| *fuel)
        .min()
        .unwrap_or(0);
    println!(
        "{label}: {} of {} landed, with at least {least_fuel} litres, the slowest in {slowest:.2} \
         s; missed {missed:?}",
        trials.len() - missed.len(),
        trials.len()
    );
}

fn generated_maps() {
    for kind in ["hills", "cave"] {
        let names = (0..300).map(|number| format!("{kind}-{number}"));
        let trials: Vec<_> = names
            .map(|name| (name.clone(), Map::built_in(&name), 0))
            .collect();
        landing_row(kind, &trials);
    }
}

/// Set-ups that are known to land, each with what is hard about it.
fn hard_maps() -> Vec<(String, Map)> {
    let folder = std::env::var("SHARED_DIR").unwrap_or("../shared".to_owned());
    let path = format!("{folder}/lander/hard-starts.json");
    let Ok(json) = std::fs::read(&path) else {
        println!("hard set-ups: not flown, since {path} is missing; set SHARED_DIR");
        return Vec::new();
    };
    let setups: Vec<Value> = serde_json::from_slice(&json).expect("JSON");
    let named_map = |setup: Value| {
        let fields = ["x", "y", "h_speed", "v_speed", "fuel", "rotate", "power"];
        let start = fields.map(|field| setup["state"][field].as_i64().expect("a number") as i32);
        let surface = serde_json::from_value(setup["surface"].clone()).expect("points");
        (
            setup["what"].as_str().unwrap_or_default().to_owned(),
            Map(surface, start),
        )
    };
    setups.into_iter().map(named_map).collect()
}

/// Each hard set-up and its mirror image, on eight seeds.
fn hard_starts() {
    for (what, map) in hard_maps() {
        let mut trials = Vec::new();
        for seed in 0..8 {
            trials.push((format!("seed {seed}"), map.clone(), seed));
            trials.push((
                format!("seed {seed}, mirrored"),
                map.clone().mirrored(),
                seed,
            ));
        }
        landing_row(&what, &trials);
    }
}

/// Peaks of any height, a narrow pad, and a start that may be low, fast or tilted.
fn rough_map(seed: u64) -> Map {
    let mut random = Random::seed_from_u64(seed);
    let mut heights: [i32; 11] = std::array::from_fn(|_| random.random_range(100..2600));
    let pad = random.random_range(0..10);
    heights[pad + 1] = heights[pad];
    let over = random.random_range(1..10);
    let start = [
        over as i32 * 699,
        random.random_range(heights[over] + 150..2900),
        random.random_range(-50..=50),
        random.random_range(-15..=15),
        0,
        random.random_range(-45..=45),
        0,
    ];
    Map(
        (0..)
            .step_by(699)
            .zip(heights)
            .map(<[i32; 2]>::from)
            .collect(),
        start,
    )
}

fn tight_starts() {
    let mut usual = Vec::new();
    for number in 0..50 {
        for name in [format!("hills-{number}"), format!("cave-{number}")] {
            usual.push((name.clone(), Map::built_in(&name)));
        }
        usual.push((format!("rough {number}"), rough_map(number)));
    }
    tight_row("generated and rough maps", usual);

    let mut hard = Vec::new();
    for change in [-10, -6, -3, 0, 3, 6, 10] {
        for (what, mut map) in hard_maps() {
            let [_, _, h_speed, ..] = &mut map.1;
            *h_speed += change;
            hard.push((format!("{what}, {change:+} m/s"), map));
        }
    }
    if !hard.is_empty() {
        tight_row("hard set-ups at other speeds", hard);
    }
}

/// Each map gets 5 litres more than a thorough search needed with another seed, and is also mirrored.
fn tight_row(label: &str, maps: Vec<(String, Map)>) {
    const AMPLE: i32 = 10_000;
    let landings = in_parallel(&maps, |(_, map)| {
        map.with_fuel(AMPLE).plan(Effort::Thorough, 1)
    });
    let mut trials = Vec::new();
    for ((name, map), (left, _)) in maps.into_iter().zip(landings) {
        if let Some(left) = left {
            let tight = map.with_fuel(AMPLE - left + 5);
            trials.push((format!("{name}, mirrored"), tight.clone().mirrored(), 0));
            trials.push((name, tight, 0));
        }
    }
    landing_row(&format!("{label}, with 5 litres to spare"), &trials);
}

fn jagged_map() {
    let mut random = Random::seed_from_u64(1);
    let height = |point: i32, random: &mut Random| {
        if (700..800).contains(&point) {
            300
        } else {
            random.random_range(100..1800)
        }
    };
    let surface = (0..1000)
        .map(|point| [point * 7, height(point, &mut random)])
        .collect();
    let (fuel, seconds) = Map(surface, [500, 2700, 0, 0, 10_000, 0, 0]).plan(Effort::Normal, 0);
    println!("1,000 jagged points at normal: fuel left {fuel:?} in {seconds:.2} s");
}

fn main() {
    let chosen: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let wanted = |part: &str| chosen.is_empty() || chosen.iter().any(|name| name == part);
    println!(
        "| effort | {} | Episode 2 sum |\n{}|",
        MAPS.join(" | "),
        "|---".repeat(MAPS.len() + 2)
    );
    for (name, effort) in [
        ("quick", Effort::Quick),
        ("normal", Effort::Normal),
        ("thorough", Effort::Thorough),
    ] {
        if wanted(name) {
            fuel_row(name, effort, |map| map);
            fuel_row(&format!("{name}, mirrored"), effort, Map::mirrored);
        }
    }
    if wanted("generated") {
        generated_maps();
    }
    if wanted("hard") {
        hard_starts();
    }
    if wanted("jagged") {
        jagged_map();
    }
    if wanted("tight") {
        tight_starts();
    }
}
