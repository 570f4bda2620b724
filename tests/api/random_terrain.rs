//! Routes and fields over random costs and edits, sent and stored, against a naive search.

use rand::RngExt;
use serde_json::{Value, json};

use crate::client::{Server, cell};
use crate::naive::{Place, assert_close, place_of};
use crate::random_maze::{Case, cells};

const SEEDS: u64 = 300;

impl Case {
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
