//! The fuel that the planner leaves, and the time that it takes.
//!
//! `cargo bench --bench planner [-- quick|normal|thorough|random|jagged]`

use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use wayfare::{Cancel, Effort, Flight, Status};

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

    fn opening_input(&self) -> String {
        let points: String = self.0.iter().map(|[x, y]| format!("{x} {y}\n")).collect();
        format!(
            "{}\n{points}{}",
            self.0.len(),
            self.1.map(|field| field.to_string()).join(" ")
        )
    }

    /// The fuel left if it lands, and the seconds taken.
    fn plan(&self, effort: Effort) -> (Option<i32>, f64) {
        let mut flight = Flight::parse(&self.opening_input()).expect("a valid map");
        let began = Instant::now();
        let commands = flight.plan(effort, 0, &Cancel::default()).expect("a plan");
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

/// Uneven ground from `left` up to `right`.
fn hills(left: i32, right: i32, highest: i32, random: &mut Random) -> Vec<[i32; 2]> {
    let mut points = Vec::new();
    let mut x = left;
    while x < right {
        points.push([x, random.random_range(100..highest)]);
        x += random.random_range(200..700);
    }
    points
}

fn random_start(random: &mut Random) -> [i32; 7] {
    let x = random.random_range(500..6500);
    let inward = if x < 3500 { 1 } else { -1 };
    [
        x,
        random.random_range(2600..2850),
        inward * random.random_range(-10..60),
        0,
        3000,
        random.random_range(-3..=3) * 15,
        0,
    ]
}

fn hill_map(random: &mut Random) -> Map {
    let left = random.random_range(300..5600);
    let height = random.random_range(100..2000);
    let right = left + random.random_range(500..1100);
    let mut surface = hills(0, left - 50, 2300, random);
    surface.extend([[left, height], [right, height]]);
    surface.extend(hills(right + 200, 6900, 2300, random));
    surface.push([6999, random.random_range(100..2300)]);
    Map(surface, random_start(random))
}

/// The pad lies under a roof that reaches out past it. The start may be on either side.
fn cave_map(random: &mut Random) -> Map {
    let back = random.random_range(800..3200);
    let floor = random.random_range(100..500);
    let pad_end = back + 100 + random.random_range(600..1100);
    let tip = pad_end + random.random_range(-100..700);
    let ceiling = floor + random.random_range(700..1400);
    let roof = ceiling + random.random_range(200..450);
    let mut surface = hills(0, back - 400, 1900, random);
    surface.extend([
        [back - 200, roof],
        [tip - 100, roof + 60],
        [tip, ceiling],
        [back + 50, ceiling - 70],
        [back, floor + 300],
    ]);
    surface.extend([[back + 100, floor], [pad_end, floor]]);
    surface.extend(hills(pad_end + 300, tip + 800, floor + 250, random));
    surface.extend(hills(tip + 1000, 6900, 1700, random));
    surface.push([6999, random.random_range(100..1700)]);
    let mut map = Map(surface, random_start(random));
    // Half the flights start at rest behind the cave, and must go over it and turn back.
    if random.random() {
        map.1 = [
            random.random_range(100..back - 300),
            random.random_range(2250..2800),
            0,
            0,
            3000,
            0,
            0,
        ];
    }
    if random.random() { map.mirrored() } else { map }
}

fn fuel_row(label: &str, effort: Effort, prepare: fn(Map) -> Map) {
    let flights = MAPS.map(|name| prepare(Map::built_in(name)).plan(effort));
    let cells = flights.map(|(fuel, seconds)| {
        format!(
            "{} ({seconds:.2} s)",
            fuel.map_or("no landing".to_owned(), |fuel| fuel.to_string())
        )
    });
    let episode_2: i32 = flights[1..6].iter().filter_map(|(fuel, _)| *fuel).sum();
    println!("| {label} | {} | {episode_2} |", cells.join(" | "));
}

fn random_maps() {
    let mut random = Random::seed_from_u64(1);
    for (kind, make) in [
        ("hill", hill_map as fn(&mut Random) -> Map),
        ("cave", cave_map),
    ] {
        let flights: Vec<_> = (0..50)
            .map(|_| make(&mut random).plan(Effort::Normal))
            .collect();
        let landed = flights.iter().filter(|(fuel, _)| fuel.is_some()).count();
        let slowest = flights
            .iter()
            .map(|(_, seconds)| *seconds)
            .fold(0.0, f64::max);
        println!(
            "Random {kind} maps at normal: {landed} of {} landed, the slowest in {slowest:.2} s",
            flights.len()
        );
    }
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
    let (fuel, seconds) = Map(surface, [500, 2700, 0, 0, 10_000, 0, 0]).plan(Effort::Normal);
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
    if wanted("random") {
        random_maps();
    }
    if wanted("jagged") {
        jagged_map();
    }
}
