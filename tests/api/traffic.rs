//! `POST /maze/traffic`

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Value, json};

use crate::client::Server;
use crate::lanes::occupy_heavy_worker;
use crate::plain_world::{At, Unit, World, at, rectangle};
use crate::random_orders::merged;
use crate::random_worlds::{Generator, cell};
use crate::traffic_referee::{cells_of, is_possible, referee};

const FOUR_WAYS: Unit = Unit {
    moves: "cardinal",
    size: 1,
};

fn trip(start: At, goal: At) -> Value {
    json!({"start": cell(start), "goal": cell(goal)})
}

fn world_of(grid: &[impl AsRef<str>]) -> World {
    let mut world = World::default();
    for (row, text) in (0..).zip(grid) {
        for (col, symbol) in (0..).zip(text.as_ref().chars()) {
            world.set(
                [row, col],
                if symbol == '#' { "wall" } else { "floor" },
                None,
            );
        }
    }
    world
}

impl Generator {
    /// A world with every feature, and the request that has it, with a profile and edits.
    fn traffic_world(&mut self, server: &Server) -> (World, Value) {
        self.unit.size = 1;
        self.change_profile();
        let (world, mut body) = self.world();
        if self.random.random() {
            body = json!({"map_id": server.store_map(body)});
        }
        let (edits, mut world) = (self.edits(true), world.with_profile(&self.profile));
        edits.iter().for_each(|edit| world.edit(edit));
        (
            world,
            merged(
                body,
                &json!({"moves": self.unit.moves, "profile": self.profile, "edits": edits}),
            ),
        )
    }

    fn floor_of(&mut self, world: &World) -> Vec<At> {
        let cells = rectangle([0, 0], self.sides[0], self.sides[1]);
        let mut floor: Vec<At> = cells
            .filter(|&at| world.cost_of_place(&self.unit, at).is_some())
            .collect();
        floor.shuffle(&mut self.random);
        floor
    }

    /// Their goals differ. Some have none, and some goals are walls.
    fn units(&mut self, world: &World, most: usize) -> Vec<Value> {
        let starts = self.floor_of(world);
        let mut goals: Vec<At> = rectangle([0, 0], self.sides[0], self.sides[1]).collect();
        goals.shuffle(&mut self.random);
        let unit = |(start, goal)| match self.random.random_range(0..6) {
            0 => json!({"start": cell(start)}),
            1 => merged(trip(start, goal), &json!({"priority": 7})),
            _ => trip(start, goal),
        };
        starts.into_iter().zip(goals).take(most).map(unit).collect()
    }
}

#[test]
fn every_plan_obeys_the_rules_and_a_unit_alone_takes_a_cheapest_route() {
    let server = Server::start(&[]);
    let mut incomplete = 0;
    for seed in 0..90 {
        let mut generator = Generator::new(seed, 3..11);
        let (world, body) = generator.traffic_world(&server);
        let most = *[1, 1, 4, 8, 12].choose(&mut generator.random).unwrap();
        let units = generator.units(&world, most);
        if units.is_empty() {
            continue;
        }
        let effort = if seed % 4 == 0 { "normal" } else { "quick" };
        let path_format = ["cells", "directions"].choose(&mut generator.random);
        let request = merged(
            body,
            &json!({"units": units, "effort": effort, "seed": seed, "path_format": path_format}),
        );
        let answer = server.post("/maze/traffic", request.clone()).ok();
        referee(&world, &generator.unit, &request, &answer);
        incomplete += usize::from(answer["complete"] == false);
        if let ([only], Some(_)) = (&units[..], answer["results"][0].get("arrival")) {
            let path = cells_of(&answer["results"][0]);
            let steps = path
                .array_windows()
                .map(|&[from, to]| world.cost_of_step(&generator.unit, from, to).unwrap());
            let least = world.field(&generator.unit, path[0], false)[&at(&only["goal"])];
            assert!((steps.sum::<f64>() - least).abs() < 1e-6, "{request}");
        }

        let crowd = generator.units(&world, 60);
        let request = merged(request, &json!({"units": crowd, "horizon": 1 + seed % 20}));
        referee(
            &world,
            &generator.unit,
            &request,
            &server.post("/maze/traffic", request.clone()).ok(),
        );
    }
    assert!(incomplete > 0);
}

#[test]
fn an_exhaustive_search_agrees_about_which_tiny_worlds_are_possible() {
    let server = Server::start(&[]);
    let mut impossible = 0;
    for seed in 0..360 {
        let mut generator = Generator::new(seed, 1..4);
        let (world, body) = generator.traffic_world(&server);
        let units = generator.units(&world, 2 + seed as usize % 2);
        if units.is_empty() {
            continue;
        }
        let request = merged(body, &json!({"units": units}));
        let answer = server.post("/maze/traffic", request.clone()).ok();
        referee(&world, &generator.unit, &request, &answer);
        let starts: Vec<_> = units.iter().map(|unit| at(&unit["start"])).collect();
        let goal = |(index, unit): (usize, &Value)| {
            unit.get("goal")
                .filter(|_| answer["results"][index]["reason"].is_null())
                .map(at)
        };
        let goals: Vec<_> = units.iter().enumerate().map(goal).collect();
        let expected =
            (!is_possible(&world, &generator.unit, &starts, &goals)).then_some("impossible");
        assert_eq!(answer["reason"].as_str(), expected, "{request}");
        impossible += usize::from(expected.is_some());
    }
    assert!(impossible > 10, "{impossible}");
}

#[test]
fn with_a_horizon_the_unit_that_has_waited_longest_arrives_wherever_it_can() {
    let server = Server::start(&[]);
    let mut arrivals = 0;
    for seed in 0..80 {
        // A third of these cells are walls, which leaves dead ends, trees and small loops.
        let mut generator = Generator::new(9 * seed, 4..8);
        generator.unit = FOUR_WAYS;
        let mut row = |_| {
            String::from_iter((0..generator.sides[1]).map(|_| {
                if generator.random.random_bool(0.36) {
                    '#'
                } else {
                    '.'
                }
            }))
        };
        let grid: Vec<String> = (0..generator.sides[0]).map(&mut row).collect();
        let world = world_of(&grid);
        let mut floor = generator.floor_of(&world);
        let region = world.field(&FOUR_WAYS, floor[0], false);
        floor.retain(|at| region.contains_key(at));
        let mut units: Vec<_> = floor
            .iter()
            .take(floor.len().div_ceil(2).min(4))
            .map(|&at| trip(at, floor[0]))
            .collect();
        for _ in 0..60 {
            let request =
                json!({"grid": grid, "skip_rows": 0, "units": units, "horizon": 1 + seed % 5});
            let answer = server.post("/maze/traffic", request.clone()).ok();
            let ends = referee(&world, &FOUR_WAYS, &request, &answer);
            for ((unit, result), &end) in units
                .iter_mut()
                .zip(answer["results"].as_array().unwrap())
                .zip(&ends)
            {
                (unit["start"], unit["priority"]) = (cell(end), result["priority"].clone());
                if result["arrival"].is_u64() {
                    unit["goal"] = cell(*floor.choose(&mut generator.random).unwrap());
                    arrivals += 1;
                }
            }
            let longest = units
                .iter()
                .map(|unit| unit["priority"].as_i64().unwrap())
                .max()
                .unwrap();
            if longest > 100 {
                let is_stuck = |stuck: &Value| {
                    let goals: Vec<_> = units
                        .iter()
                        .map(|unit| (unit == stuck).then(|| at(&unit["goal"])))
                        .collect();
                    stuck["priority"] == longest && !is_possible(&world, &FOUR_WAYS, &ends, &goals)
                };
                assert!(units.iter().any(is_stuck), "{request}");
                break;
            }
        }
    }
    assert!(arrivals > 2000, "{arrivals}");
}

#[test]
fn a_stuck_pair_is_proved_so_while_the_units_of_another_region_arrive() {
    let server = Server::start(&[]);
    let grid = ["...#......", "####......", "####......"];
    let mut units = vec![trip([0, 0], [0, 2]), trip([0, 2], [0, 0])];
    units.extend((4..10).map(|col| trip([0, col], [2, 13 - col])));
    let request = json!({"grid": grid, "units": units});
    let answer = server
        .post("/maze/traffic", request.clone())
        .has(json!({"complete": false, "reason": "impossible"}))
        .ok();
    referee(&world_of(&grid), &FOUR_WAYS, &request, &answer);
    assert!((2..8).all(|unit| answer["results"][unit]["arrival"].is_u64()));
}

#[test]
fn a_search_that_gives_up_still_brings_the_others_to_their_goals() {
    let server = Server::start(&[]);
    // Two units must swap in a dead end that the rest could enter, but that they can never leave.
    let grid = ["........", "........", "........", "#####..."];
    let no_exit = ["00000000", "00000000", "00000000", "00000111"];
    let mut units = vec![trip([3, 5], [3, 7]), trip([3, 7], [3, 5])];
    units.extend((0..8).map(|col| trip([0, col], [2, 7 - col])));
    let request = json!({"grid": grid, "no_exit": no_exit, "units": units, "effort": "quick"});
    let answer = server
        .post("/maze/traffic", request)
        .has(json!({"reason": "out_of_effort"}))
        .ok();
    assert!(
        (2..10).all(|unit| answer["results"][unit]["arrival"].is_u64()),
        "{answer}"
    );
    assert!(answer["ticks"].as_u64() < Some(40), "{answer}");
}

#[test]
fn a_bystander_moves_only_if_it_is_in_the_way_and_a_higher_priority_goes_first() {
    let server = Server::start(&[]);
    let units = [
        trip([0, 0], [0, 4]),
        json!({"start": cell([0, 2])}),
        json!({"start": cell([1, 0])}),
    ];
    for options in [
        json!({"effort": "quick"}),
        json!({"effort": "normal"}),
        json!({"horizon": 6}),
    ] {
        let request = merged(
            json!({"grid": [".....", ".#.##"], "units": units}),
            &options,
        );
        let results = server.post("/maze/traffic", request).ok()["results"].take();
        assert_eq!(
            results[1]["directions"].as_str().unwrap().replace('5', ""),
            "2",
            "{options}"
        );
        assert_eq!(
            (&results[0]["arrival"], &results[2]["directions"]),
            (&json!(4), &json!("")),
            "{options}"
        );

        for first in 0..2 {
            let mut units = [trip([1, 0], [1, 2]), trip([0, 1], [2, 1])];
            units[first]["priority"] = json!(1);
            let request = merged(
                json!({"grid": ["#.#", "...", "#.#"], "units": units}),
                &options,
            );
            assert_eq!(
                server.post("/maze/traffic", request).ok()["results"][first]["arrival"],
                2,
                "{options}"
            );
        }
    }
}

#[test]
fn more_effort_makes_a_crowds_plan_shorter_and_one_request_always_gets_one_plan() {
    let server = Server::start(&[]);
    let grid = ["....#....", ".........", "....#....", "....#...."];
    let units: Vec<_> = rectangle([0, 0], 4, 2)
        .flat_map(|[row, col]| {
            [
                trip([row, col], [row, 8 - col]),
                trip([row, 8 - col], [row, col]),
            ]
        })
        .collect();
    let plan = |effort| {
        let request = json!({"grid": grid, "units": units, "effort": effort});
        let answer = server
            .post("/maze/traffic", request.clone())
            .has(json!({"complete": true}))
            .ok();
        referee(&world_of(&grid), &FOUR_WAYS, &request, &answer);
        answer
    };
    let sum = |answer: &Value| -> u64 {
        answer["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|unit| unit["arrival"].as_u64().unwrap())
            .sum()
    };
    let (quick, normal) = (plan("quick"), plan("normal"));
    assert!(sum(&normal) < sum(&quick));
    assert_eq!(plan("normal"), normal);
}

#[test]
fn a_chain_of_ten_thousand_pushes_overflows_no_stack() {
    let server = Server::start(&[]);
    let mut units: Vec<_> = (0..10_000)
        .map(|col| json!({"start": cell([0, col])}))
        .collect();
    units[0] = trip([0, 0], [0, 2]);
    for options in [json!({"effort": "quick"}), json!({"horizon": 2})] {
        let request = merged(
            json!({"grid": [".".repeat(10_002)], "units": units}),
            &options,
        );
        let answer = server
            .post("/maze/traffic", request)
            .has(json!({"ticks": 2}))
            .ok();
        assert_eq!(answer["results"][9999]["directions"], "66");
    }
}

#[test]
fn what_cannot_be_planned_is_refused_by_its_field() {
    let server = Server::start(&[]);
    let one = [trip([0, 0], [0, 1])];
    for (fields, field, cause) in [
        (json!({"units": []}), "units", "1 to 10000"),
        (
            json!({"units": [trip([0, 2], [0, 0])]}),
            "units[0].start",
            "cannot stand",
        ),
        (
            json!({"units": [trip([0, 0], [1, 0])]}),
            "units[0].goal",
            "outside the grid",
        ),
        (
            json!({"units": [one[0], trip([0, 0], [0, 0])]}),
            "units[1].start",
            "both start",
        ),
        (
            json!({"units": [one[0], trip([0, 1], [0, 1])]}),
            "units[1].goal",
            "`horizon`",
        ),
        (
            json!({"units": one, "horizon": 1001}),
            "horizon",
            "1 to 1000",
        ),
        (json!({"units": one, "size": 2}), "size", "one cell"),
        (
            json!({"units": one, "path_format": "corners"}),
            "path_format",
            "directions",
        ),
    ] {
        let answer = server.post("/maze/traffic", merged(json!({"grid": ["..#"]}), &fields));
        assert_eq!(
            answer.problem(422, "invalid_request", cause).json["field"],
            field
        );
    }

    let units: Vec<_> = rectangle([0, 0], 5, 2000)
        .map(|[row, col]| trip([row, col], [1999 - row, col]))
        .collect();
    let request = json!({"grid": vec![".".repeat(2000); 2000], "moves": "octile", "units": units});
    server
        .post("/maze/traffic", request)
        .problem(422, "limit_exceeded", "512 MiB");
}

#[test]
fn a_plan_is_heavy_and_stops_when_its_client_hangs_up() {
    let server = Server::start(&["--workers", "1", "--timeout-secs", "600"]);
    let units: Vec<_> = rectangle([0, 0], 40, 50)
        .map(|[row, col]| trip([row, col], [59 - row, 49 - col]))
        .collect();
    let request = json!({"grid": vec![".".repeat(50); 60], "units": units, "effort": "thorough"});
    drop(occupy_heavy_worker(
        &server,
        "/maze/traffic",
        &request.to_string(),
    ));
    server.await_log("/maze/traffic");
    let next = json!({"grid": [".."], "units": [trip([0, 0], [0, 1])]});
    server.post("/maze/traffic", next).has(json!({"ticks": 1}));
    assert!(
        server.process.log().contains("499"),
        "{}",
        server.process.log()
    );
}

#[test]
fn a_drawing_moves_each_unit_that_moves_and_shows_it_at_its_start() {
    let server = Server::start(&[]);
    let units = [trip([0, 0], [0, 2]), json!({"start": cell([1, 2])})];
    let drawing = server
        .post(
            "/maze/traffic?format=svg",
            json!({"grid": ["...", "..."], "units": units}),
        )
        .text;
    let drawing = roxmltree::Document::parse(&drawing).unwrap();
    let animations: Vec<_> = drawing
        .descendants()
        .filter(|node| node.has_tag_name("animateTransform"))
        .collect();
    assert_eq!(animations.len(), 1);
    assert_eq!(
        animations[0].attribute("values"),
        Some("0 0;0 0;1 0;2 0;2 0")
    );
    assert_eq!(animations[0].parent().unwrap().attribute("cx"), Some("0.5"));
}
