//! The rules of traffic, written as plainly as they are stated, and an exhaustive search under them.

use std::collections::HashSet;

use serde_json::Value;

use crate::plain_world::{At, Unit, World, at, rectangle};

/// A result's cell at each tick up to its last step, from either form of listing.
pub fn cells_of(result: &Value) -> Vec<At> {
    if let Some(path) = result["path"].as_array() {
        return path.iter().map(at).collect();
    }
    let mut links = result["links_taken"].as_array().unwrap().iter();
    let mut cells = vec![at(&result["start"])];
    for symbol in result["directions"].as_str().unwrap().chars() {
        let [row, col] = cells[cells.len() - 1];
        cells.push(match symbol.to_digit(10).map(i64::from) {
            Some(digit) => [row + 1 - (digit - 1) / 3, col + (digit - 1) % 3 - 1],
            None => {
                let link = links.next().unwrap();
                assert_eq!(at(&link["from"]), [row, col]);
                at(&link["to"])
            }
        });
    }
    assert!(links.next().is_none());
    cells
}

/// Whether two units' moves in one tick break a rule.
fn collide([from, to]: [At; 2], [other_from, other_to]: [At; 2]) -> bool {
    let is_diagonal = (from[0] - to[0]).abs() == 1 && (from[1] - to[1]).abs() == 1;
    let other_diagonal = HashSet::from([[from[0], to[1]], [to[0], from[1]]]);
    to == other_to
        || (to == other_from && from == other_to)
        || is_diagonal && other_diagonal == HashSet::from([other_from, other_to])
}

/// Panics unless `answer` is a sound plan for `request`. Returns where the units end.
pub fn referee(world: &World, unit: &Unit, request: &Value, answer: &Value) -> Vec<At> {
    let context = format!("{request}\n{answer}");
    let (asked, results) = (
        request["units"].as_array().unwrap(),
        answer["results"].as_array().unwrap(),
    );
    let paths: Vec<_> = results.iter().map(cells_of).collect();
    let (ticks, horizon) = (
        answer["ticks"].as_u64().unwrap() as usize,
        request["horizon"].as_u64(),
    );
    let longest = paths.iter().map(|path| path.len() - 1).max().unwrap();
    assert_eq!(
        (results.len(), ticks),
        (asked.len(), horizon.map_or(longest, |ticks| ticks as usize)),
        "{context}"
    );
    assert!(longest <= ticks, "{context}");

    let mut all_arrive = true;
    for ((asked, result), path) in asked.iter().zip(results).zip(&paths) {
        assert_eq!(path[0], at(&asked["start"]), "{context}");
        assert!(
            !matches!(path[..], [.., one, other] if one == other),
            "{context}"
        );
        for &[from, to] in path.array_windows().filter(|[from, to]| from != to) {
            assert!(
                world.cost_of_step(unit, from, to).is_some(),
                "{from:?} to {to:?} in {context}"
            );
        }
        let goal = asked.get("goal").map(at);
        let reason = goal.and_then(|goal| match world.cost_of_place(unit, goal) {
            None => Some("goal_blocked"),
            Some(_) => {
                (!world.field(unit, path[0], false).contains_key(&goal)).then_some("no_route")
            }
        });
        let arrival = match horizon {
            Some(_) => path.iter().position(|&cell| Some(cell) == goal),
            None => (path.last().copied() == goal).then_some(path.len() - 1),
        };
        assert_eq!(result["reason"].as_str(), reason, "{context}");
        assert_eq!(
            result["arrival"].as_u64().map(|tick| tick as usize),
            arrival,
            "{context}"
        );
        assert_eq!(result["priority"].is_i64(), horizon.is_some(), "{context}");
        all_arrive &= goal.is_none() || reason.is_some() || arrival.is_some();
    }
    assert_eq!(
        answer["complete"].as_bool(),
        horizon.is_none().then_some(all_arrive),
        "{context}"
    );
    assert_eq!(
        answer["reason"].is_string(),
        answer["complete"] == false,
        "{context}"
    );

    let cell_at = |path: &Vec<At>, tick: usize| path[tick.min(path.len() - 1)];
    for tick in 0..ticks {
        let moves: Vec<_> = paths
            .iter()
            .map(|path| [cell_at(path, tick), cell_at(path, tick + 1)])
            .collect();
        for (index, &one) in moves.iter().enumerate() {
            let is_clear = moves[..index].iter().all(|&other| !collide(one, other));
            assert!(is_clear, "unit {index} after tick {tick} in {context}");
        }
    }
    paths.iter().map(|path| cell_at(path, ticks)).collect()
}

/// Whether any ticks lead from `starts` to where each unit is at its goal, if it has one.
pub fn is_possible(world: &World, unit: &Unit, starts: &[At], goals: &[Option<At>]) -> bool {
    let moves_from = |from: At| -> Vec<[At; 2]> {
        let near = rectangle([from[0] - 1, from[1] - 1], 3, 3)
            .chain(world.links.iter().map(|link| link.1));
        let is_move = |&to: &At| to == from || world.cost_of_step(unit, from, to).is_some();
        near.filter(is_move).map(|to| [from, to]).collect()
    };
    let (mut seen, mut to_visit) = (HashSet::from([starts.to_vec()]), vec![starts.to_vec()]);
    while let Some(cells) = to_visit.pop() {
        if cells
            .iter()
            .zip(goals)
            .all(|(&cell, goal)| goal.is_none_or(|goal| goal == cell))
        {
            return true;
        }
        let mut ticks: Vec<Vec<[At; 2]>> = vec![Vec::new()];
        for &cell in &cells {
            let (moves, mut longer) = (moves_from(cell), Vec::new());
            for tick in ticks {
                let fitting = moves
                    .iter()
                    .filter(|&&one| tick.iter().all(|&other| !collide(one, other)));
                longer.extend(fitting.map(|&one| [&tick[..], &[one]].concat()));
            }
            ticks = longer;
        }
        let next = ticks
            .into_iter()
            .map(|tick| Vec::from_iter(tick.into_iter().map(|[_, to]| to)));
        to_visit.extend(next.filter(|cells| seen.insert(cells.clone())));
    }
    false
}
