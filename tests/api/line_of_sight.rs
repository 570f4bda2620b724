//! Ranges that need a clear shot, against a plain ray.

use rand::RngExt;
use serde_json::json;

use crate::any_angle::{assert_near, sweep};
use crate::client::Server;
use crate::plain_world::{At, Unit, World, at};
use crate::random_orders::merged;
use crate::random_worlds::{Generator, cell};

/// Its cost is that of plain floor, so only its kind tells the two apart.
const OPAQUE_KIND: (usize, &str) = (2, "door");

impl World {
    fn sees(&self, from: At, to: At) -> bool {
        let (moments, parts) = sweep(from, to);
        let crossed = moments.map(|point| point.map(|part| (part + parts / 2) / parts));
        let mut cells: Vec<At> = [from].into_iter().chain(crossed).chain([to]).collect();
        cells.dedup();
        let is_clear = |cell: At| {
            [from, to].contains(&cell) || !["wall", OPAQUE_KIND.1].contains(&&*self.kinds[&cell])
        };
        let passes = |one: At, other: At| is_clear(other) && !self.has_thin_wall(one, other);
        cells.array_windows().all(|&[one, other]| {
            let corners = [[one[0], other[1]], [other[0], one[1]]];
            match corners.contains(&one) {
                true => passes(one, other),
                false => corners
                    .iter()
                    .any(|&corner| passes(one, corner) && passes(corner, other)),
            }
        })
    }
}

#[test]
fn routes_and_tables_stop_at_the_cheapest_place_with_a_clear_shot() {
    let (server, mut hidden) = (Server::start(&[]), 0);
    // These seeds' moves are on squares.
    for seed in (0..300).filter(|seed| seed % 9 < 4) {
        let mut generator = Generator::new(seed, 5..16);
        generator.change_profile();
        let (mut world, mut body) = generator.world();
        body["legend"]["costs"][OPAQUE_KIND.0]["opaque"] = json!(true);
        if seed % 2 == 0 {
            let name = format!("world-{seed}");
            server.put_map(&name, body).version();
            body = json!({"map_id": name});
            // The profile's copy of the map must follow the change.
            server
                .post(
                    "/maze/table",
                    merged(
                        generator.for_the_unit(body.clone()),
                        &json!({"sources": [cell([0, 0])]}),
                    ),
                )
                .ok();
            generator.change(&server, &name, &mut world);
        }
        let world = world.with_profile(&generator.profile);
        // The second request must not see the edits of the first.
        for _ in 0..2 {
            let (edits, mut world) = (generator.edits(true), world.clone());
            edits.iter().for_each(|edit| world.edit(edit));
            let within = generator.random.random_range(0..9);
            let options = json!({"edits": edits, "within": within, "line_of_sight": true});
            let body = merged(generator.for_the_unit(body.clone()), &options);
            let (starts, goals) = (
                [(); 3].map(|()| generator.cell()),
                [(); 4].map(|()| generator.cell()),
            );
            let unit = &generator.unit;
            let of_a_cell = Unit { size: 1, ..*unit };
            let has_shot = |place: At, goal: At| {
                unit.body(place)
                    .any(|cell| of_a_cell.is_within(within, cell, goal) && world.sees(cell, goal))
            };
            let ask = |endpoint: &str, question| {
                server.post(endpoint, merged(body.clone(), &question)).ok()
            };
            let table = ask(
                "/maze/table",
                json!({"sources": starts.map(cell), "targets": goals.map(cell)}),
            );
            let backwards = ask(
                "/maze/table",
                json!({"sources": starts.map(cell), "targets": [cell(goals[0])]}),
            );
            for (row, start) in starts.into_iter().enumerate() {
                let totals = world.field(unit, start, false);
                let least = |counts: &dyn Fn(At) -> bool| {
                    totals
                        .iter()
                        .filter(|&(&place, _)| counts(place))
                        .map(|(_, &total)| total)
                        .reduce(f64::min)
                };
                let costs = goals.map(|goal| least(&|place| has_shot(place, goal)));
                for (col, cost) in costs.into_iter().enumerate() {
                    assert_near(&table["costs"][row][col], cost, &body);
                    hidden += usize::from(
                        cost != least(&|place| unit.is_within(within, place, goals[col])),
                    );
                }
                assert_near(&backwards["costs"][row][0], costs[0], &body);
                let route = ask(
                    "/maze/path",
                    json!({"start": cell(start), "goals": goals.map(cell)}),
                );
                assert_near(
                    &route["cost"],
                    costs.into_iter().flatten().reduce(f64::min),
                    &body,
                );
                assert!(
                    route["cost"].is_null() || has_shot(at(&route["end"]), at(&route["goal"])),
                    "{body}"
                );
            }
        }
    }
    assert!(hidden > 300, "{hidden}");
}

#[test]
fn sight_is_symmetric() {
    let server = Server::start(&[]);
    for seed in (0..180).filter(|seed| seed % 9 == 1) {
        let mut generator = Generator::new(seed, 8..14);
        let (_, body) = generator.world();
        let cells = [(); 30].map(|()| cell(generator.cell()));
        // Any cell can be stood on, and a shot from there costs nothing.
        let question = json!({"sources": cells, "within": 14, "line_of_sight": true, "max_cost": 0, "profile": {"wall": 1, "water": 1}});
        let costs = server.post("/maze/table", merged(body, &question)).ok()["costs"].take();
        for (one, other) in (0..30).flat_map(|one| (0..one).map(move |other| (one, other))) {
            assert_eq!(costs[one][other], costs[other][one], "seed {seed}");
        }
    }
}

#[test]
fn a_line_of_sight_that_cannot_be_had_is_refused() {
    let server = Server::start(&[]);
    let ask = |options| {
        server.post(
            "/maze/path",
            merged(
                json!({"grid": ["..", ".."], "line_of_sight": true}),
                &options,
            ),
        )
    };
    ask(json!({})).problem(422, "invalid_request", "give `within`");
    ask(json!({"within": 1, "moves": "hex_axial"})).problem(422, "invalid_request", "hexagonal");
    ask(json!({"within": 64, "goals": vec![cell([1, 1]); 301]})).problem(
        422,
        "limit_exceeded",
        "5000000",
    );
    let no_kind = json!({"costs": [{"symbols": "T", "cost": 2, "opaque": true}]});
    ask(json!({"within": 1, "legend": no_kind})).problem(422, "invalid_request", "a `kind`");
}
