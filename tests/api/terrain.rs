//! Costs, edits, goals and distances, sent and stored.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::{Server, cell};
use crate::naive::{NaiveMaze, Place, assert_close, place_of};

const SEEDS: u64 = 300;
const COSTS: [f64; 9] = [0.01, 0.1, 0.5, 1.0, 1.3, 2.0, 8.0, 777.777_777_7, 10_000.0];

/// A random maze, and the fields that give it to the server.
pub struct Case {
    pub random: Random,
    pub naive: NaiveMaze,
    pub fields: Value,
}

impl Case {
    /// Each of costs, edits, being stored and edits before that is there about half the time.
    fn new(seed: u64, server: &Server) -> Self {
        let mut case = Self::sent(Random::seed_from_u64(seed));
        if case.random.random() {
            case.add_edits();
            case.fields = json!({"map_id": server.store_map(case.fields)});
        }
        case.add_edits();
        case.fields["moves"] = json!(case.naive.moves);
        case
    }

    pub fn sent(mut random: Random) -> Self {
        let rows = random.random_range(1..14);
        let cols = *[1, 5, 9, 13, 66].choose(&mut random).unwrap();
        let symbols = *[&b"..#"[..], b"....#", b"..ab#", b"abc", b".abc##"]
            .choose(&mut random)
            .unwrap();
        let prices = [(); 3].map(|()| *COSTS.choose(&mut random).unwrap());
        let mut line = || {
            (0..cols)
                .map(|_| char::from(*symbols.choose(&mut random).unwrap()))
                .collect()
        };
        let grid: Vec<Vec<char>> = (0..rows).map(|_| line()).collect();
        let cost_of = |&symbol: &char| match symbol {
            '#' => None,
            '.' => Some(1.0),
            _ => Some(prices[symbol as usize - 'a' as usize]),
        };
        let naive = NaiveMaze {
            costs: grid
                .iter()
                .map(|row| row.iter().map(cost_of).collect())
                .collect(),
            moves: ["cardinal", "octile", "king", "octile_cut_corners"]
                .choose(&mut random)
                .unwrap(),
            links: Vec::new(),
        };
        let costs =
            [0, 1, 2].map(|index| json!({"symbols": &"abc"[index..=index], "cost": prices[index]}));
        let lines: Vec<String> = grid.iter().map(String::from_iter).collect();
        let grid = if random.random() {
            json!(grid)
        } else {
            json!(lines)
        };
        Self {
            random,
            naive,
            fields: json!({"grid": grid, "legend": {"costs": costs}}),
        }
    }

    pub fn add_edits(&mut self) {
        let mut edits = Vec::new();
        for _ in 0..*[0, 0, 1, 6].choose(&mut self.random).unwrap() {
            let (row, col) = self.place();
            let rows = self
                .random
                .random_range(1..=(self.naive.costs.len() - row).min(3));
            let cols = self
                .random
                .random_range(1..=self.naive.costs[0].len() - col);
            let (tile, cost) = match self.random.random_range(0..3) {
                0 => ("wall", None),
                1 => ("floor", None),
                _ => ("floor", COSTS.choose(&mut self.random).copied()),
            };
            for line in &mut self.naive.costs[row..row + rows] {
                line[col..col + cols].fill((tile == "floor").then_some(cost.unwrap_or(1.0)));
            }
            edits.push(json!({"row": row, "col": col, "rows": rows, "cols": cols, "tile": tile, "cost": cost}));
        }
        self.fields["edits"] = json!(edits);
    }

    pub fn place(&mut self) -> Place {
        (
            self.random.random_range(0..self.naive.costs.len()),
            self.random.random_range(0..self.naive.costs[0].len()),
        )
    }

    pub fn places(&mut self) -> Vec<Place> {
        (0..self.random.random_range(1..5))
            .map(|_| self.place())
            .collect()
    }

    pub fn ask(&self, server: &Server, route: &str, more: &Value) -> Value {
        let mut body = self.fields.clone();
        for (name, value) in more.as_object().unwrap() {
            body[name] = value.clone();
        }
        server.post(route, body).ok()
    }

    fn query(&mut self) -> Value {
        let (row, col) = self.place();
        let goals = cells(&self.places());
        if self.random.random() {
            json!({"start": cell(row, col), "goals": goals})
        } else {
            json!({"start": cell(row, col), "goal": goals[0]})
        }
    }

    fn check_route(&self, query: &Value, answer: &Value, allow_partial: bool) {
        let start = place_of(&query["start"]);
        let goals: Vec<_> = match query["goals"].as_array() {
            Some(goals) => goals.iter().map(place_of).collect(),
            None => vec![place_of(&query["goal"])],
        };
        let costs = self.naive.search(&[start], false);
        let least = goals
            .iter()
            .filter_map(|goal| costs.get(goal))
            .copied()
            .reduce(f64::min);
        let reason = match least {
            Some(_) => None,
            None if costs.is_empty() => Some("start_blocked"),
            None if goals.iter().all(|&goal| self.naive.cost(goal).is_none()) => {
                Some("goal_blocked")
            }
            None => Some("no_route"),
        };
        assert_eq!(
            answer["reason"].as_str(),
            reason,
            "{query} on {}",
            self.fields
        );
        if least.is_none() && (!allow_partial || costs.is_empty()) {
            return assert!(answer["path"].is_null());
        }

        let path: Vec<_> = answer["path"]
            .as_array()
            .unwrap()
            .iter()
            .map(place_of)
            .collect();
        let end = path[path.len() - 1];
        assert_eq!((path[0], &answer["steps"]), (start, &json!(path.len() - 1)));
        let walked: f64 = path
            .windows(2)
            .map(|step| self.naive.step(step[0], step[1]).unwrap())
            .sum();
        assert_close(walked, least.unwrap_or(costs[&end]));
        assert_close(answer["cost"].as_f64().unwrap(), walked);
        assert_eq!(answer["goal"].is_object(), query["goals"].is_array());
        if least.is_some() {
            assert!(goals.contains(&end));
            assert!(answer.get("goal").is_none_or(|goal| place_of(goal) == end));
        } else {
            let gap = |place: &Place| {
                place.0.abs_diff(goals[0].0).pow(2) + place.1.abs_diff(goals[0].1).pow(2)
            };
            assert_eq!(place_of(&answer["nearest"]), end);
            assert_eq!(Some(gap(&end)), costs.keys().map(gap).min());
            let equally_near = costs.iter().filter(|(place, _)| gap(place) == gap(&end));
            assert_close(
                walked,
                equally_near.map(|(_, &cost)| cost).fold(f64::MAX, f64::min),
            );
        }
    }
}

pub fn cells(places: &[Place]) -> Vec<Value> {
    places.iter().map(|&(row, col)| cell(row, col)).collect()
}

#[test]
fn routes_are_as_cheap_as_a_naive_search_finds() {
    let server = Server::start(&[]);
    for seed in 0..SEEDS {
        let mut case = Case::new(seed, &server);
        let query = case.query();
        let answer = case.ask(&server, "/maze/path", &query);
        case.check_route(&query, &answer, false);
        assert_eq!(
            case.ask(&server, "/maze/reachable", &query)["reason"],
            answer["reason"]
        );

        let mut queries: Vec<_> = (0..8).map(|_| case.query()).collect();
        let allow_partial = seed % 3 == 0;
        queries.retain(|query| !allow_partial || query["goals"].is_null());
        let batch =
            json!({"queries": queries, "path_format": "cells", "allow_partial": allow_partial});
        let results = case.ask(&server, "/maze/paths", &batch)["results"].take();
        for (index, query) in queries.iter().enumerate() {
            case.check_route(query, &results[index], allow_partial);
        }
    }
}

#[test]
fn fields_match_a_naive_search_and_each_arrow_agrees_with_the_costs() {
    let server = Server::start(&[]);
    for seed in 0..SEEDS {
        let mut case = Case::new(seed, &server);
        let sources = case.places();
        let is_reversed = seed % 2 == 0;
        let mut costs = case.naive.search(&sources, is_reversed);
        // A bound that some cell meets exactly.
        let max_cost = costs.get(&case.place()).copied();
        let direction = if is_reversed { "to" } else { "from" };
        let question = json!({"sources": cells(&sources), "direction": direction, "max_cost": max_cost, "include": "both"});
        let answer = case.ask(&server, "/maze/distances", &question);
        if costs.is_empty() {
            assert!(
                answer["reached"] == 0
                    && ["window", "costs", "flow"]
                        .iter()
                        .all(|name| answer.get(name).is_none())
            );
            continue;
        }

        let (top, left) = place_of(&answer["window"]);
        let listed = |(row, col): Place| {
            answer["costs"][row.checked_sub(top)?][col.checked_sub(left)?].as_f64()
        };
        // Within a millionth above the bound, either answer is right.
        let bound = max_cost.unwrap_or(f64::MAX);
        costs.retain(|&place, cost| {
            *cost <= bound || *cost <= bound * 1.000_001 && listed(place).is_some()
        });
        let flow: Vec<&str> = answer["flow"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap())
            .collect();
        assert_eq!(answer["reached"], costs.len());
        assert_eq!(flow.concat().replace('#', "").len(), costs.len());
        let rows = costs.keys().map(|place| place.0);
        let cols = costs.keys().map(|place| place.1);
        assert_eq!(
            (rows.clone().min(), cols.clone().min()),
            (Some(top), Some(left))
        );
        assert_eq!(
            (rows.max(), cols.max()),
            (Some(top + flow.len() - 1), Some(left + flow[0].len() - 1))
        );

        for (&here, &cost) in &costs {
            assert_close(listed(here).unwrap(), cost);
            let key = usize::from(flow[here.0 - top].as_bytes()[here.1 - left] - b'1');
            let next = (here.0 + 1 - key / 3, here.1 + key % 3 - 1);
            assert_eq!(next == here, sources.contains(&here));
            let step = if is_reversed {
                case.naive.step(here, next)
            } else {
                case.naive.step(next, here)
            };
            assert!(next == here || step.is_some());
            assert_close(costs[&next] + step.unwrap_or(0.0), cost);
        }
    }
}

#[test]
fn a_legends_own_goal_may_mark_several_cells() {
    let server = Server::start(&[]);
    let legend = json!({"goal": "*", "costs": [{"symbols": "~", "cost": 2.5}]});
    let sent = json!({"grid": "*~S..*", "legend": legend});
    let stored = json!({"map_id": server.store_map(sent.clone())});
    for body in [sent, stored] {
        server
            .post("/maze/path", body.clone())
            .has(json!({"goal": cell(0, 5), "cost": 3, "notes": []}));
        server
            .post("/maze/path?goal=0,0", body.clone())
            .has(json!({"goal": null, "cost": 3.5}));
        server.post("/maze/path?allow_partial=true", body).problem(
            422,
            "invalid_request",
            "one `goal`",
        );
    }
    server
        .post_raw("/maze/path", "E.E")
        .problem(422, "invalid_grid", "second goal");

    let echoed = server
        .post(
            "/maze/reachable",
            json!({"grid": "~~", "legend": legend, "echo": true, "goal": cell(0, 1)}),
        )
        .ok();
    assert_eq!(
        echoed["read_as"]["symbols"],
        json!([{"symbol": "~", "role": "floor", "cost": 2.5}])
    );
}

#[test]
fn each_mistake_is_named() {
    let server = Server::start(&["--max-cells", "600"]);
    let priced = |cost: Value| json!({"costs": [{"symbols": "~", "cost": cost}]});
    let whole = json!({"row": 0, "col": 0, "rows": 2, "cols": 2, "tile": "wall"});
    let origin = cell(0, 0);
    for (route, mut body, code, field, cause) in [
        (
            "path",
            json!({"legend": priced(json!(0))}),
            "invalid_request",
            "legend.costs[0].cost",
            "use `wall`",
        ),
        (
            "path",
            json!({"legend": priced(json!(10_001))}),
            "invalid_request",
            "legend.costs[0].cost",
            "to 10000",
        ),
        (
            "path",
            json!({"legend": {"wall": "~", "costs": priced(json!(2))["costs"]}}),
            "invalid_request",
            "legend.costs[0]",
            "two roles",
        ),
        (
            "path",
            json!({"edits": [{"row": 2, "col": 0, "tile": "wall"}]}),
            "invalid_request",
            "edits[0]",
            "outside the grid",
        ),
        (
            "path",
            json!({"edits": [{"row": 1, "col": 0, "rows": 2, "tile": "wall"}]}),
            "invalid_request",
            "edits[0]",
            "outside the grid",
        ),
        (
            "path",
            json!({"edits": [{"row": 0, "col": 0, "tile": "wall", "cost": 2}]}),
            "invalid_request",
            "edits[0].cost",
            "goes with `floor`",
        ),
        (
            "path",
            json!({"edits": vec![&whole; 151]}),
            "limit_exceeded",
            "edits",
            "--max-cells",
        ),
        (
            "path",
            json!({"edits": vec![&whole; 10_001]}),
            "limit_exceeded",
            "edits",
            "10000",
        ),
        (
            "path",
            json!({"goals": []}),
            "invalid_request",
            "goals",
            "empty",
        ),
        (
            "path",
            json!({"goals": [origin], "goal": origin}),
            "invalid_request",
            "goals",
            "not both",
        ),
        (
            "path",
            json!({"goals": [origin, cell(0, 2)]}),
            "invalid_request",
            "goals[1]",
            "outside",
        ),
        (
            "path",
            json!({"map_id": "any"}),
            "invalid_request",
            "map_id",
            "not both",
        ),
        (
            "paths",
            json!({"queries": [{"start": origin}]}),
            "invalid_request",
            "queries[0].goal",
            "missing",
        ),
        (
            "paths",
            json!({"queries": vec![json!({"start": origin, "goals": vec![&origin; 50_001]}); 2]}),
            "limit_exceeded",
            "queries",
            "100000",
        ),
        (
            "distances",
            json!({"max_cost": -1}),
            "invalid_request",
            "max_cost",
            "0 or more",
        ),
        (
            "distances",
            json!({"start": origin, "sources": [origin]}),
            "invalid_request",
            "sources",
            "not both",
        ),
    ] {
        body["grid"] = json!("..\n..");
        server
            .post(&format!("/maze/{route}"), body)
            .problem(422, code, cause)
            .has(json!({"field": field}));
    }
}

#[test]
fn a_flow_field_has_any_size_and_costs_have_a_limit() {
    let server = Server::start(&[]);
    let grid = |rows| (".".repeat(1024) + "\n").repeat(rows);
    server
        .post_raw("/maze/distances", grid(1025))
        .problem(422, "limit_exceeded", "1048576");
    server
        .post_raw("/maze/distances?max_cost=2", grid(1025))
        .has(json!({"costs": [[0, 1, 2], [1, 2, null], [2, null, null]]}));
    let flow = server
        .post_raw("/maze/distances?include=flow", grid(1025))
        .ok()["flow"]
        .take();
    assert_eq!(flow.as_array().unwrap().len(), 1025);
    let heat_map = server.post_raw("/maze/distances?format=svg", grid(1024));
    roxmltree::Document::parse(&heat_map.text).unwrap();
    assert!(heat_map.text.contains("1048576 cells reached"));
}

#[test]
fn a_legend_may_have_any_number_of_costs() {
    let server = Server::start(&[]);
    let tiles: Vec<_> = (10..=410).collect();
    let costs: Vec<_> = tiles
        .iter()
        .map(|tile| json!({"symbols": [tile], "cost": tile - 9}))
        .collect();
    let sent = json!({"grid": [tiles], "legend": {"costs": costs}});
    for body in [json!({"map_id": server.store_map(sent.clone())}), sent] {
        server.post("/maze/path", body).has(json!({"cost": 80_600}));
    }
}
