//! Any-angle routes, against a plain sweep of the unit's square.

use serde_json::{Value, json};

use crate::client::Server;
use crate::plain_world::{At, Unit, World, at, beside, rectangle};
use crate::random_orders::merged;
use crate::random_worlds::{Generator, cell};

/// A segment's top left at many moments, in so many parts of a cell. They lie between all the moments at which it can meet a
/// line of cells or of half cells, so each thing that it overlaps is overlapped at one of them.
pub fn sweep(from: At, to: At) -> (impl Iterator<Item = At>, i64) {
    let way = [to[0] - from[0], to[1] - from[1]];
    let parts = 4 * way[0].abs().max(1) * way[1].abs().max(1);
    let at_moment = move |moment| [0, 1].map(|axis| from[axis] * parts + way[axis] * moment);
    ((1..parts).step_by(2).map(at_moment), parts)
}

impl World {
    fn is_swept_clear(&self, unit: &Unit, from: At, to: At) -> bool {
        let (mut moments, parts) = sweep(from, to);
        let ways = [
            [(to[0] - from[0]).signum(), 0],
            [0, (to[1] - from[1]).signum()],
        ];
        moments.all(|place| {
            let [rows, cols] = place.map(|part| unit.size + i64::from(part % parts != 0));
            let under: Vec<At> = rectangle(place.map(|part| part / parts), rows, cols).collect();
            let is_inside = |&(_, next): &(At, At)| under.contains(&next);
            let pairs = |way: At| {
                under
                    .iter()
                    .map(move |&cell| (cell, beside(cell, way)))
                    .filter(is_inside)
            };
            let mut sides = pairs([0, 1]).chain(pairs([1, 0]));
            under.iter().all(|cell| self.costs.get(cell) > Some(&0.0))
                && sides.all(|(cell, next)| !self.has_thin_wall(cell, next))
                && ways
                    .into_iter()
                    .flat_map(pairs)
                    .all(|pair| !self.no_exit.contains(&pair))
        })
    }

    /// `None` unless it is open, or a link.
    fn cost_of_segment(&self, unit: &Unit, from: At, to: At) -> Option<f64> {
        let spans = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
        let along = usize::from(spans[1] >= spans[0]);
        let on_foot = self.is_swept_clear(unit, from, to).then(|| {
            let (moments, parts) = sweep(from, to);
            let crossed: Vec<At> = moments
                .map(|place| place.map(|part| (part + parts / 2) / parts))
                .collect();
            let cost_of_part = |part: i64| {
                let line = from[along] + part * (to[along] - from[along]).signum();
                let in_line = crossed.iter().filter(|place| place[along] == line);
                in_line
                    .map(|&place| self.cost_of_place(unit, place).unwrap())
                    .fold(0.0, f64::max)
            };
            (1..=spans[along]).map(cost_of_part).sum::<f64>() * unit.distance(from, to)
                / spans[along].max(1) as f64
        });
        on_foot
            .into_iter()
            .chain(self.cost_of_step(unit, from, to))
            .reduce(f64::min)
    }
}

pub fn assert_near(found: &Value, expected: Option<f64>, body: &Value) {
    let gap = found.as_f64().unwrap_or(-1.0) - expected.unwrap_or(-1.0);
    assert!(gap.abs() < 1e-4, "{found}, not {expected:?}, for {body}");
}

#[test]
fn each_segment_is_open_and_no_route_costs_more_than_the_octile_one() {
    let (server, mut shortened) = (Server::start(&[]), 0);
    for seed in 0..120 {
        // This seed's moves are octile.
        let mut generator = Generator::new(9 * seed + 1, 5..19);
        generator.change_profile();
        let (world, mut body) = generator.world();
        if seed % 2 == 0 {
            body = json!({"map_id": server.store_map(body)});
        }
        let (edits, mut world) = (
            generator.edits(true),
            world.with_profile(&generator.profile),
        );
        edits.iter().for_each(|edit| world.edit(edit));
        let body = merged(
            generator.for_the_unit(body),
            &json!({"edits": edits, "moves": "any_angle"}),
        );
        let (start, goals) = (generator.cell(), [(); 6].map(|()| generator.cell()));
        let (unit, totals) = (&generator.unit, world.field(&generator.unit, start, false));

        let queries = goals.map(|goal| json!({"start": cell(start), "goal": cell(goal)}));
        let asked = merged(
            body.clone(),
            &json!({"queries": queries, "path_format": "cells"}),
        );
        let found = server.post("/maze/paths", asked.clone()).ok();
        for (goal, route) in goals.iter().zip(found["results"].as_array().unwrap()) {
            assert_eq!(route["reachable"], totals.contains_key(goal), "{asked}");
            let Some(path) = route["path"].as_array() else {
                continue;
            };
            let points: Vec<At> = path.iter().map(at).collect();
            assert_eq!([points[0], points[points.len() - 1]], [start, *goal]);
            assert_eq!(route["steps"], points.len() - 1);
            let swept = points
                .windows(2)
                .map(|ends| world.cost_of_segment(unit, ends[0], ends[1]));
            assert_near(&route["cost"], swept.sum(), &asked);
            let saving = totals[goal] - route["cost"].as_f64().unwrap();
            assert!(saving > -1e-9, "{asked}");
            shortened += usize::from(saving > 0.01);
        }

        let lines = goals.map(|goal| json!({"path": [cell(start), cell(goal)]}));
        let asked = merged(body, &json!({"routes": lines}));
        let checked = server.post("/maze/paths/check", asked.clone()).ok();
        for (index, &goal) in goals.iter().enumerate() {
            let expected = world
                .cost_of_place(unit, start)
                .and_then(|_| world.cost_of_segment(unit, start, goal));
            assert_near(&checked["results"][index]["cost"], expected, &asked);
        }
    }
    assert!(shortened > 150, "{shortened}");
}

#[test]
fn on_open_ground_a_route_is_one_segment() {
    let body = json!({"grid": vec![".".repeat(41); 21], "moves": "any_angle"});
    let expected =
        json!({"steps": 1, "cost": 2000_f64.sqrt(), "path": [cell([0, 0]), cell([20, 40])]});
    Server::start(&[]).post("/maze/path", body).has(expected);
}

#[test]
fn a_smoothed_route_is_not_joined_under_other_moves() {
    let server = Server::start(&[]);
    let body = json!({"grid": ["....", "....", "...#"], "routes": [
        {"path": [cell([0, 0]), cell([1, 3])]},
        {"path": [cell([2, 0]), cell([1, 3])]},
    ]});
    let checked = server
        .post("/maze/paths/check?moves=octile", body.clone())
        .ok();
    assert_eq!(
        checked["results"][0],
        json!({"open": false, "blocked_at": cell([1, 3]), "reason": "not_joined"})
    );
    assert!(
        checked["notes"][0]["message"]
            .as_str()
            .unwrap()
            .contains("`any_angle`")
    );
    let results =
        json!([{"open": true, "cost": 10_f64.sqrt()}, {"open": false, "blocked_at": cell([2, 3])}]);
    server
        .post("/maze/paths/check?moves=any_angle", body)
        .has(json!({"results": results, "notes": []}));
}

#[test]
fn what_is_made_of_single_steps_refuses_any_angle() {
    let (server, corner) = (Server::start(&[]), cell([0, 0]));
    for (endpoint, question) in [
        ("path", json!({"path_format": "directions"})),
        (
            "paths",
            json!({"path_format": "directions", "queries": [{"start": corner}]}),
        ),
        (
            "paths/check",
            json!({"routes": [{"start": corner, "directions": "6"}]}),
        ),
        ("distances", json!({})),
        ("table", json!({"sources": [corner]})),
        (
            "traffic",
            json!({"units": [{"start": corner, "goal": cell([1, 1])}]}),
        ),
        ("maps", json!({})),
    ] {
        let body = merged(
            json!({"grid": ["..", ".."], "moves": "any_angle"}),
            &question,
        );
        server.post(&format!("/maze/{endpoint}"), body).problem(
            422,
            "invalid_request",
            "`any_angle`",
        );
    }
}
