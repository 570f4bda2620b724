//! Other people's data, which is not part of the repository. `SHARED_DIR` says where it is.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use wayfare::{Cancel, Cell, Maze, Moves, Unit};

use crate::client::{Server, cell};

pub fn shared(path: &str) -> PathBuf {
    std::env::var_os("SHARED_DIR")
        .map_or(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared"),
            PathBuf::from,
        )
        .join(path)
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(shared(folder))
        .expect(folder)
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs the shared data"]
fn the_built_in_scenarios_are_the_official_ones() {
    Server::start(&[])
        .get("/lander/scenarios")
        .has(json!({"scenarios": read_json(&shared("lander/scenarios.json"))}));
}

#[test]
#[ignore = "needs the shared data"]
fn every_recorded_flight_replays_exactly() {
    let server = Server::start(&[]);
    let traces = files("lander/traces", "json");
    let mut recorded_rows = 0;
    for path in &traces {
        let trace = read_json(path);
        let id = server.create(json!({"surface": trace["surface"], "state": trace["state"]}));
        for (command, row) in trace["commands"]
            .as_array()
            .unwrap()
            .iter()
            .zip(trace["states"].as_array().unwrap())
        {
            let answer = server
                .step(&id, json!({"rotate": command[0], "power": command[1]}))
                .ok();
            let fields = ["x", "y", "h_speed", "v_speed", "fuel", "rotate", "power"]
                .into_iter()
                .zip(row.as_array().into_iter().flatten());
            for (field, recorded) in fields.filter(|(_, recorded)| !recorded.is_null()) {
                assert_eq!(
                    &answer["state"][field],
                    recorded,
                    "{field} at turn {} of {}",
                    answer["turn"],
                    path.display()
                );
            }
            recorded_rows += usize::from(row.is_array());
        }
        server
            .session(&id)
            .has(json!({"status": trace["outcome"].as_str().unwrap_or("flying")}));
    }
    assert_eq!((traces.len(), recorded_rows), (16, 601));
}

#[test]
#[ignore = "needs the shared data"]
fn every_moving_ai_scenario_gets_its_published_length_prepared_and_not() {
    let server = Server::start(&["--timeout-secs", "120"]);
    let maps = files("grids/movingai", "map");
    let mut checked = 0;
    for path in &maps {
        let (map, scenarios) = (
            std::fs::read_to_string(path).unwrap(),
            std::fs::read_to_string(path.with_extension("map.scen")).unwrap(),
        );
        let rows: Vec<Vec<f64>> = scenarios
            .lines()
            .skip(1)
            .map(|row| row.split('\t').skip(4).flat_map(str::parse).collect())
            .collect();
        let cancel = Cancel::default();
        let maze = Maze::parse(&map).unwrap();
        let prepared = maze.prepare(Unit::new(Moves::Octile), &cancel).unwrap();
        let mut router = prepared.router();
        for row in &rows {
            let end = |x: f64, y: f64| Cell::new(y as usize, x as usize);
            let route = router.route(end(row[0], row[1]), end(row[2], row[3]), &cancel);
            let cost = route.unwrap().unwrap().cost();
            assert!(
                (cost - row[4]).abs() < 0.01,
                "{row:?} on {}: {cost}",
                path.display()
            );
        }
        for batch in rows.chunks(2000) {
            let end = |x: f64, y: f64| cell(y as usize, x as usize);
            let queries: Vec<_> = batch
                .iter()
                .map(|row| json!({"start": end(row[0], row[1]), "goal": end(row[2], row[3])}))
                .collect();
            let answer = server
                .post("/maze/paths", json!({"grid": map, "queries": queries}))
                .ok();
            for (row, result) in batch.iter().zip(answer["results"].as_array().unwrap()) {
                assert!(
                    (result["cost"].as_f64().unwrap() - row[4]).abs() < 0.01,
                    "{row:?} on {}: {result}",
                    path.display()
                );
                checked += 1;
            }
        }
    }
    assert_eq!((maps.len(), checked), (7, 27_350));
}

/// The Grid-based Path Planning Competition's dynamic track. Each change of the map is stored.
#[test]
#[ignore = "needs the published data"]
fn gppc_queries_get_their_lengths_as_the_map_changes() {
    let read = |name: &str| std::fs::read_to_string(shared("grids/gppc").join(name)).expect(name);
    let patch_file = read("dao_arena2.patch");
    let is_row = |line: &&str| line.starts_with(['.', '@']);
    let patches: Vec<Vec<&str>> = patch_file
        .split("map")
        .skip(1)
        .map(|patch| patch.lines().filter(is_row).collect())
        .collect();

    let server = Server::start(&[]);
    let mut map_id = server.store_map(json!({"grid": vec![".".repeat(281); 209]}));
    let mut checked = 0;
    for line in read("dao_arena2.scen").lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let number = |index: usize| words[index].parse::<usize>().unwrap();
        if line.starts_with("P ") {
            let mut edits = Vec::new();
            for (down, row) in patches[number(2)].iter().enumerate() {
                for (across, symbol) in row.chars().enumerate() {
                    let tile = if symbol == '.' { "floor" } else { "wall" };
                    edits.push(
                        json!({"row": number(4) + down, "col": number(3) + across, "tile": tile}),
                    );
                }
            }
            let changed = server.store_map(json!({"map_id": map_id, "edits": edits}));
            assert_eq!(server.delete_map(&map_id).status, 204);
            map_id = changed;
        } else if line.starts_with("Q ") {
            let query = json!({"map_id": map_id, "start": cell(number(3), number(2)), "goal": cell(number(5), number(4))});
            let answer = server
                .post("/maze/path?moves=octile&path_format=none", query)
                .ok();
            let published: f64 = words[6].parse().unwrap();
            let found = answer["cost"].as_f64().unwrap_or(0.0);
            assert!((found - published).abs() < 1e-6, "{line}: {answer}");
            checked += 1;
        }
    }
    assert_eq!(checked, 2000);
}
