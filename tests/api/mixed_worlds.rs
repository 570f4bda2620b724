//! Every feature of a maze in random mixes, on every endpoint, against a plain Dijkstra.

use rand::RngExt;
use serde_json::{Value, json};

use crate::client::Server;
use crate::plain_world::{World, at, rectangle};
use crate::process::eventually;
use crate::random_orders::merged;
use crate::random_worlds::{Generator, MOVES, cell};

impl Generator {
    /// Puts a question to each endpoint, about the `world` that `body` has or names.
    fn check(&mut self, server: &Server, body: &Value, world: &World) {
        let (edits, mut world) = (self.edits(true), world.with_profile(&self.profile));
        edits.iter().for_each(|edit| world.edit(edit));
        let body = merged(self.for_the_unit(body.clone()), &json!({"edits": edits}));
        let ask = |endpoint: &str, question: Value| {
            server
                .post(
                    &format!("/maze/{endpoint}"),
                    merged(body.clone(), &question),
                )
                .ok()
        };
        let assert_cost = |found: &Value, expected: Option<f64>, what: &str| {
            let gap = found.as_f64().unwrap_or(-1.0) - expected.unwrap_or(-1.0);
            assert!(
                gap.abs() < 1e-4,
                "{what}: {found}, not {expected:?}, for {body}"
            );
        };
        let (start, goals) = (self.cell(), [(); 4].map(|()| self.cell()));
        let (unit, goal) = (&self.unit, goals[0]);
        let totals = world.field(unit, start, false);
        let ends = json!({"start": cell(start), "goal": cell(goal)});
        assert_eq!(
            ask("reachable", ends.clone())["reachable"],
            totals.contains_key(&goal),
            "{body}"
        );

        let route = ask(
            "path",
            merged(ends.clone(), &json!({"allow_partial": true})),
        );
        if let Some(least) = totals
            .keys()
            .map(|&place| unit.distance(place, goal))
            .reduce(f64::min)
        {
            let nearest = totals
                .iter()
                .filter(|&(&place, _)| unit.distance(place, goal) < least + 1e-6);
            let expected = nearest.map(|(_, &total)| total).reduce(f64::min);
            assert_cost(&route["cost"], expected, "path");
            let path: Vec<_> = route["path"].as_array().unwrap().iter().map(at).collect();
            let walked = path
                .windows(2)
                .map(|step| world.cost_of_step(unit, step[0], step[1]))
                .sum();
            assert_cost(&route["cost"], walked, "its steps");
        }
        for next in rectangle([start[0] - 1, start[1] - 1], 3, 3)
            .filter(|next| *next != start && world.costs.contains_key(next))
            .take(4)
        {
            let checked = ask(
                "paths/check",
                json!({"routes": [{"path": [cell(start), cell(next)]}]}),
            );
            let expected = world
                .cost_of_place(unit, start)
                .and(world.cost_of_step(unit, start, next));
            assert_cost(&checked["results"][0]["cost"], expected, "check");
        }

        let range = self.random.random_range(0..3);
        let queries = goals.map(|goal| json!({"start": cell(start), "goal": cell(goal)}));
        let batch = ask("paths", json!({"queries": queries}));
        let table = ask(
            "table",
            json!({"sources": [cell(start)], "targets": goals.map(cell), "within": range}),
        );
        let in_range = ask("paths", json!({"queries": queries, "within": range}));
        for (index, goal) in goals.into_iter().enumerate() {
            assert_cost(
                &batch["results"][index]["cost"],
                totals.get(&goal).copied(),
                "paths",
            );
            let near = rectangle([goal[0] - 5, goal[1] - 5], 9, 9)
                .filter(|&place| unit.is_within(range, place, goal));
            let expected = near
                .filter_map(|place| totals.get(&place).copied())
                .reduce(f64::min);
            assert_cost(&table["costs"][0][index], expected, "table");
            assert_cost(&in_range["results"][index]["cost"], expected, "within");
        }

        let totals = world.field(unit, start, true);
        let field = ask(
            "distances",
            json!({"start": cell(start), "direction": "to", "include": "both"}),
        );
        assert_eq!(field["reached"], totals.len(), "{body}");
        for (&place, &total) in &totals {
            let [row, col] = [0, 1].map(|axis| (place[axis] - at(&field["window"])[axis]) as usize);
            assert_cost(&field["costs"][row][col], Some(total), "field");
            let digit = field["flow"][row].as_str().unwrap().as_bytes()[col];
            if place != start && digit != b'L' {
                let key = i64::from(digit - b'1');
                let next = [place[0] + 1 - key / 3, place[1] + key % 3 - 1];
                let by_the_arrow = world
                    .cost_of_step(unit, place, next)
                    .map(|step| step + totals[&next]);
                assert_cost(&json!(total), by_the_arrow, "flow");
            }
        }
    }

    pub fn change(&mut self, server: &Server, name: &str, world: &mut World) {
        let edits = self.edits(false);
        edits.iter().for_each(|edit| world.edit(edit));
        if !edits.is_empty() {
            server.patch_map(name, json!({"edits": edits})).ok();
        }
    }
}

#[test]
fn small_worlds_agree_when_sent_stored_changed_and_stored_again_from_their_source() {
    let server = Server::start(&[]);
    for seed in 0..72 {
        let mut generator = Generator::new(seed, 3..13);
        let (mut world, body) = generator.world();
        generator.change_profile();
        generator.check(&server, &body, &world);
        let name = format!("world-{seed}");
        server.put_map(&name, body).version();
        for round in 0..4 {
            if round == 2 {
                generator.change_profile();
            }
            generator.check(&server, &json!({"map_id": name}), &world);
            generator.change(&server, &name, &mut world);
        }
        let source = server
            .get(&format!("/maze/maps/{name}?include=source"))
            .ok()["source"]
            .take();
        generator.check(
            &server,
            &json!({"map_id": server.store_map(source)}),
            &world,
        );
    }
}

#[test]
fn preprocessed_worlds_agree_as_they_change() {
    for seed in [0, 1, 2, 3, 4, 7, 10, 11] {
        let server = Server::start(&[]);
        let mut generator = Generator::new(seed, 128..132);
        generator.change_profile();
        generator.unit.size = if seed == 10 { 2 } else { 1 };
        let (mut world, body) = generator.world();
        server.put_map("world", body).version();
        let named = json!({"map_id": "world"});
        eventually(|| {
            let queries = [(); 30]
                .map(|()| json!({"start": cell(generator.cell()), "goal": cell(generator.cell())}));
            server
                .post(
                    "/maze/paths",
                    merged(
                        generator.for_the_unit(named.clone()),
                        &json!({"queries": queries}),
                    ),
                )
                .ok();
            server
                .process
                .log()
                .contains("prepared a map")
                .then_some(())
        });
        for _ in 0..3 {
            generator.check(&server, &named, &world);
            generator.change(&server, "world", &mut world);
        }
    }
}

#[test]
fn a_large_unit_does_not_go_with_hexagons() {
    let body = json!({"grid": ["..", ".."], "moves": "hex_axial", "size": 2});
    Server::start(&[])
        .post("/maze/path", body)
        .problem(422, "invalid_request", "hexagonal");
}

#[test]
fn bad_edges_are_refused_and_change_nothing() {
    let server = Server::start(&[]);
    let edge = |fields| json!({"edits": [merged(json!({"row": 0, "col": 0}), &fields)]});
    let wall = edge(json!({"side": "right", "edge": "wall"}));
    for (fields, cause) in [
        (json!({"thin_walls": ["2g"]}), "hex digit"),
        (json!({"thin_walls": [[2, 16]]}), "0 to 15"),
        (json!({"no_exit": ["200"]}), "3 cells in row 0"),
        (json!({"no_exit": "20\n00"}), "2 rows"),
        (
            json!({"thin_walls": ["20"], "moves": "hex_axial"}),
            "hexagonal",
        ),
        (edge(json!({"side": "right"})), "`edge`"),
        (
            edge(json!({"side": "right", "edge": "wall", "tile": "wall"})),
            "two edits",
        ),
    ] {
        let body = merged(json!({"grid": [".."]}), &fields);
        server
            .post("/maze/path", body.clone())
            .problem(422, "invalid_request", cause);
        server
            .put_map("bad", body)
            .problem(422, "invalid_request", cause);
    }
    let version = server
        .put_map("hex", json!({"grid": [".."], "moves": "hex_axial"}))
        .version();
    server
        .patch_map("hex", wall)
        .problem(422, "invalid_request", "hexagonal");
    assert_eq!(server.get("/maze/maps/hex").version(), version);
}

#[test]
fn each_kind_of_moves_is_stored_as_a_maps_default() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maps.db");
    let start = || Server::start(&["--store", path.to_str().unwrap()]);
    let writer = start();
    let ids = MOVES.map(|moves| writer.store_map(json!({"grid": [".."], "moves": moves})));
    drop(writer);
    let reader = start();
    for (id, moves) in ids.iter().zip(MOVES) {
        let map = reader.get(&format!("/maze/maps/{id}?include=source")).ok();
        assert_eq!(map["source"]["moves"], moves);
    }
}
