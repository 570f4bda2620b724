//! Sizes, ranges, occupied starts, links and tables, in every combination, against a naive search.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::client::{Server, cell};
use crate::naive::{NaiveMaze, Place, assert_close, place_of, under};
use crate::random_maze::{Case, cells};

const SEEDS: u64 = 400;

/// A random maze with links, and a unit with its options.
struct Orders {
    case: Case,
    size: usize,
    leaves_start: bool,
}

impl Orders {
    fn new(seed: u64, server: &Server) -> Self {
        let mut case = Case::sent(Random::seed_from_u64(seed));
        if case.random.random() {
            case.add_edits();
            add_links(&mut case);
            case.fields = json!({"map_id": server.store_map(case.fields)});
        }
        case.add_edits();
        case.add_crowd();
        add_links(&mut case);
        let size = *[1, 1, 2, 2, 3].choose(&mut case.random).unwrap();
        case.fields["moves"] = json!(case.naive.moves);
        case.fields["size"] = json!(size);
        let leaves_start = case.random.random();
        Self {
            case,
            size,
            leaves_start,
        }
    }

    /// The places of a unit that starts at `start`.
    fn places(&self, start: Place) -> NaiveMaze {
        let mut floor = self.case.naive.clone();
        for (row, col) in under(start, self.size).filter(|_| self.leaves_start) {
            if let Some(cost) = floor.costs.get_mut(row).and_then(|line| line.get_mut(col)) {
                cost.get_or_insert(1.0);
            }
        }
        floor.for_size(self.size)
    }

    fn covers(&self, place: Place, goal: Place, within: Option<usize>) -> bool {
        let Some(within) = within else {
            return place == goal;
        };
        under(place, self.size).any(|(row, col)| {
            let (down, across) = (row.abs_diff(goal.0), col.abs_diff(goal.1));
            let is_cardinal = self.case.naive.moves == "cardinal";
            within
                >= if is_cardinal {
                    down + across
                } else {
                    down.max(across)
                }
        })
    }

    fn check_route(&self, query: &Value, options: &Value, answer: &Value) {
        let start = place_of(&query["start"]);
        let goals: Vec<_> = match query["goals"].as_array() {
            Some(goals) => goals.iter().map(place_of).collect(),
            None => vec![place_of(&query["goal"])],
        };
        let within = options["within"].as_u64().map(|within| within as usize);
        let places = self.places(start);
        let max_cost = options["max_cost"].as_f64();
        let mut costs = places.search(&[start], false);
        costs.retain(|_, cost| max_cost.is_none_or(|most| *cost <= most));
        let least = cheapest(&costs, |place| {
            goals.iter().any(|&goal| self.covers(place, goal, within))
        });
        let reason = match least {
            Some(_) => None,
            None if costs.is_empty() => Some("start_blocked"),
            None if within.is_none() && goals.iter().all(|&goal| places.cost(goal).is_none()) => {
                Some("goal_blocked")
            }
            None => Some(max_cost.map_or("no_route", |_| "too_far")),
        };
        assert_eq!(
            answer["reason"].as_str(),
            reason,
            "{query} {options} on {}",
            self.case.fields
        );
        if least.is_none() && (options["allow_partial"] != true || costs.is_empty()) {
            return assert!(answer["path"].is_null() && answer["end"].is_null());
        }

        let (end, walked) = walk(&places, start, answer);
        assert_close(answer["cost"].as_f64().unwrap(), walked);
        assert_eq!(answer.get("end").map(place_of), within.map(|_| end));
        if let Some(least) = least {
            assert_close(walked, least);
            let goal = if query["goals"].is_array() {
                place_of(&answer["goal"])
            } else {
                goals[0]
            };
            assert!(goals.contains(&goal) && self.covers(end, goal, within));
        } else {
            let gap = |place: Place| {
                place.0.abs_diff(goals[0].0).pow(2) + place.1.abs_diff(goals[0].1).pow(2)
            };
            let least_gap = costs.keys().copied().map(gap).min().unwrap();
            assert_eq!((place_of(&answer["nearest"]), gap(end)), (end, least_gap));
            assert_close(
                walked,
                cheapest(&costs, |place| gap(place) == least_gap).unwrap(),
            );
        }
    }
}

/// None, a few, or more than a heuristic keeps apart.
fn add_links(case: &mut Case) {
    let mut links = Vec::new();
    for _ in 0..*[0, 0, 1, 5, 40].choose(&mut case.random).unwrap() {
        let (from, to) = (case.place(), case.place());
        let length = [1.0_f64, 1.0, 2.5, 10_000.0]
            .choose(&mut case.random)
            .copied();
        let length = length.filter(|_| case.random.random::<bool>());
        let is_one_way: bool = case.random.random();
        case.naive.links.push((from, to, length.unwrap_or(1.0)));
        if !is_one_way {
            case.naive.links.push((to, from, length.unwrap_or(1.0)));
        }
        links.push(json!({"from": cell(from.0, from.1), "to": cell(to.0, to.1), "length": length, "one_way": is_one_way}));
    }
    case.fields["links"] = json!(links);
}

fn cheapest(costs: &BTreeMap<Place, f64>, is_wanted: impl Fn(Place) -> bool) -> Option<f64> {
    let wanted = costs.iter().filter(|&(&place, _)| is_wanted(place));
    wanted.map(|(_, &cost)| cost).reduce(f64::min)
}

fn links_taken(answer: &Value) -> Vec<(Place, Place)> {
    let links = answer["links_taken"].as_array().unwrap().iter();
    links
        .map(|link| (place_of(&link["from"]), place_of(&link["to"])))
        .collect()
}

/// Checks that each step is legal. Returns where the route ends, and what it costs.
fn walk(places: &NaiveMaze, start: Place, answer: &Value) -> (Place, f64) {
    let path: Vec<_> = answer["path"]
        .as_array()
        .unwrap()
        .iter()
        .map(place_of)
        .collect();
    assert_eq!((path[0], &answer["steps"]), (start, &json!(path.len() - 1)));

    let mut links = links_taken(answer).into_iter().peekable();
    let mut cost = 0.0;
    for &[from, to] in path.array_windows() {
        cost += match links.next_if_eq(&(from, to)) {
            Some(_) => places.link(from, to).unwrap(),
            None => places.step(from, to).unwrap(),
        };
    }
    assert_eq!(links.next(), None);
    (path[path.len() - 1], cost)
}

pub fn merged(mut fields: Value, more: &Value) -> Value {
    fields
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    fields
}

#[test]
fn routes_with_any_options_are_as_cheap_as_a_naive_search_finds() {
    let server = Server::start(&[]);
    for seed in 0..SEEDS {
        let mut orders = Orders::new(seed, &server);
        let allow_partial = seed % 3 == 0;
        let within = [None, None, Some(0), Some(1), Some(4)][seed as usize % 5];
        let max_cost = [
            None,
            None,
            None,
            None,
            Some(0.0),
            Some(4.000_1),
            Some(30.000_1),
        ][seed as usize % 7];
        let ends =
            json!({"within": within, "max_cost": max_cost, "leave_start": orders.leaves_start});
        let options = merged(
            json!({"allow_partial": allow_partial, "path_format": "cells"}),
            &ends,
        );
        let mut queries = Vec::new();
        for _ in 0..6 {
            let (start, goals) = (orders.case.place(), cells(&orders.case.places()));
            queries.push(match allow_partial || goals.len() == 1 {
                true => json!({"start": cell(start.0, start.1), "goal": goals[0]}),
                false => json!({"start": cell(start.0, start.1), "goals": goals}),
            });
        }

        let ask = |route, fields: &Value, more| {
            orders
                .case
                .ask(&server, route, &merged(fields.clone(), more))
        };
        let batch = ask("/maze/paths", &json!({"queries": queries}), &options);
        for (index, query) in queries.iter().enumerate() {
            orders.check_route(query, &options, &batch["results"][index]);
            let reachable = ask("/maze/reachable", query, &ends);
            assert_eq!(reachable["reason"], batch["results"][index]["reason"]);
        }
        orders.check_route(
            &queries[0],
            &options,
            &ask("/maze/path", &queries[0], &options),
        );
    }
}

#[test]
fn fields_with_any_options_match_a_naive_search() {
    let server = Server::start(&[]);
    for seed in 0..SEEDS {
        let mut orders = Orders::new(seed, &server);
        let (start, is_reversed) = (orders.case.place(), seed % 2 == 0);
        let places = orders.places(start);
        let costs = places.search(&[start], is_reversed);
        let question = json!({
            "start": cell(start.0, start.1),
            "direction": if is_reversed { "to" } else { "from" },
            "leave_start": orders.leaves_start,
            "include": "both",
        });
        let answer = orders.case.ask(&server, "/maze/distances", &question);
        assert_eq!(
            answer["reached"],
            costs.len(),
            "{question} on {}",
            orders.case.fields
        );

        if costs.is_empty() {
            continue;
        }
        let mut links = BTreeMap::from_iter(links_taken(&answer));
        for (&here, &cost) in &costs {
            let (top, left) = place_of(&answer["window"]);
            let (row, col) = (here.0 - top, here.1 - left);
            assert_close(answer["costs"][row][col].as_f64().unwrap(), cost);
            let symbol = answer["flow"][row].as_str().unwrap().as_bytes()[col];
            let key = usize::from(symbol - b'1');
            let (next, price): (_, fn(&NaiveMaze, Place, Place) -> _) = match symbol {
                b'L' => (links.remove(&here).unwrap(), NaiveMaze::link),
                _ => (
                    (here.0 + 1 - key / 3, here.1 + key % 3 - 1),
                    NaiveMaze::step,
                ),
            };
            assert_eq!(next == here, here == start);
            if here != start {
                let step = if is_reversed {
                    price(&places, here, next)
                } else {
                    price(&places, next, here)
                };
                assert_close(costs[&next] + step.unwrap(), cost);
            }
        }
        assert!(links.is_empty());
    }
}

#[test]
fn tables_with_any_options_match_a_naive_search() {
    let server = Server::start(&[]);
    for seed in 0..SEEDS {
        let mut orders = Orders::new(seed, &server);
        let sources = orders.case.places();
        let targets = (seed % 4 > 0).then(|| orders.case.places());
        let max_cost = (seed % 3 == 0).then_some(7.000_1);
        let within = [None, None, Some(0), Some(2), Some(20)][seed as usize % 5];
        let question = json!({"sources": cells(&sources), "targets": targets.as_deref().map(cells), "max_cost": max_cost, "within": within});
        let answer = orders.case.ask(&server, "/maze/table", &question);
        let table: Vec<Vec<Option<f64>>> = serde_json::from_value(answer["costs"].clone()).unwrap();

        let places = orders.case.naive.for_size(orders.size);
        let targets = targets.as_ref().unwrap_or(&sources);
        assert_eq!(
            (table.len(), table[0].len()),
            (sources.len(), targets.len())
        );
        for (&source, row) in sources.iter().zip(table.clone()) {
            let costs = places.search(&[source], false);
            for (target, found) in targets.iter().zip(row) {
                let expected = cheapest(&costs, |place| orders.covers(place, *target, within))
                    .filter(|&cost| cost <= max_cost.unwrap_or(f64::MAX));
                assert_eq!(
                    found.is_some(),
                    expected.is_some(),
                    "{question} on {}",
                    orders.case.fields
                );
                assert_close(found.unwrap_or(0.0), expected.unwrap_or(0.0));
            }
        }

        let count = 1 + seed as usize % 2;
        let question = merged(question, &json!({"nearest": count}));
        let nearest = orders.case.ask(&server, "/maze/table", &question);
        for (source, row) in table.iter().enumerate() {
            let mut expected: Vec<_> = (0..)
                .zip(row)
                .filter_map(|(target, cost)| Some((target, (*cost)?)))
                .collect();
            expected.sort_by(|one, other| one.1.total_cmp(&other.1));
            expected.truncate(count);
            let listed = nearest["nearest"][source].as_array().unwrap().iter();
            let found: Vec<_> = listed
                .map(|near| {
                    (
                        near["target"].as_u64().unwrap(),
                        near["cost"].as_f64().unwrap(),
                    )
                })
                .collect();
            assert_eq!(found, expected, "{question} on {}", orders.case.fields);
        }
    }
}

#[test]
fn a_planned_path_is_open_at_its_cost_until_an_edit_blocks_it() {
    let server = Server::start(&[]);
    let mut blocked = 0;
    for seed in 0..SEEDS {
        let mut orders = Orders::new(seed, &server);
        let ends = cells(&[orders.case.place(), orders.case.place()]);
        let [by_cells, by_corners] = ["cells", "corners"].map(|format| {
            let query = json!({"start": ends[0], "goal": ends[1], "path_format": format});
            orders.case.ask(&server, "/maze/path", &query)
        });
        if by_cells["reachable"] == false {
            continue;
        }
        let routes = json!({"routes": [{"path": by_cells["path"]}, {"path": by_corners["path"]}]});
        let answer = orders.case.ask(&server, "/maze/paths/check", &routes);
        for result in answer["results"].as_array().unwrap() {
            assert_close(
                result["cost"].as_f64().unwrap(),
                by_cells["cost"].as_f64().unwrap(),
            );
        }

        let (row, col) = orders.case.place();
        orders.case.naive.costs[row][col] = None;
        let edits = orders.case.fields["edits"].as_array_mut().unwrap();
        edits.push(json!({"row": row, "col": col, "tile": "wall"}));
        let places = orders.case.naive.for_size(orders.size);
        let path: Vec<_> = by_cells["path"]
            .as_array()
            .unwrap()
            .iter()
            .map(place_of)
            .collect();
        let is_blocked = |&(index, &place): &(usize, &Place)| match index {
            0 => places.cost(place).is_none(),
            _ => places
                .step(path[index - 1], place)
                .or(places.link(path[index - 1], place))
                .is_none(),
        };
        let expected = path
            .iter()
            .enumerate()
            .find(is_blocked)
            .map(|(_, &place)| place);
        let answer = orders.case.ask(&server, "/maze/paths/check", &routes);
        assert_eq!(
            answer["results"][0].get("blocked_at").map(place_of),
            expected
        );
        blocked += usize::from(expected.is_some());
    }
    assert!(blocked > 10, "{blocked}");
}
