//! Two replicas against a model of one named map, while responses are lost, backups restored and keys evicted.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use reqwest::Method;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::client::Server;
use crate::idempotency::{is_replayed, with_key};
use crate::valkey::Valkey;

const PATH: &str = "/maze/maps/world";
const COLS: usize = 6;

trait Troubled {
    type Backup: Clone;

    fn start(&self) -> Server;
    fn back_up(&self) -> Self::Backup;
    fn restore(&self, backup: Self::Backup, replicas: &mut Vec<Server>);
    /// Returns whether it has taken the map.
    fn evict(&self, random: &mut Random) -> bool;
}

impl Troubled for tempfile::TempDir {
    type Backup = Vec<u8>;

    fn start(&self) -> Server {
        Server::start(&["--store", self.path().join("store.db").to_str().unwrap()])
    }

    fn back_up(&self) -> Vec<u8> {
        let backup = self.path().join(Uuid::new_v4().to_string());
        let connection = rusqlite::Connection::open(self.path().join("store.db")).unwrap();
        connection
            .execute("VACUUM INTO ?", [backup.to_str()])
            .unwrap();
        std::fs::read(backup).unwrap()
    }

    fn restore(&self, backup: Vec<u8>, replicas: &mut Vec<Server>) {
        replicas.clear();
        for log in ["store.db-wal", "store.db-shm"] {
            _ = std::fs::remove_file(self.path().join(log));
        }
        std::fs::write(self.path().join("store.db"), backup).unwrap();
        replicas.extend([self.start(), self.start()]);
    }

    fn evict(&self, _: &mut Random) -> bool {
        false
    }
}

fn keys_of(valkey: &Valkey) -> Vec<String> {
    let mut keys: Vec<String> = valkey.run("KEYS *");
    keys.retain(|key| key != "wayfare:probe");
    keys.sort();
    keys
}

impl Troubled for Valkey {
    type Backup = Vec<(String, Vec<u8>)>;

    fn start(&self) -> Server {
        Server::start(&["--store", &self.url()])
    }

    fn back_up(&self) -> Self::Backup {
        let dump = |key: String| (key.clone(), self.run(&format!("DUMP {key}")));
        keys_of(self).into_iter().map(dump).collect()
    }

    /// As after a failover, the replicas go on with what they have cached.
    fn restore(&self, backup: Self::Backup, _: &mut Vec<Server>) {
        let mut commands = redis::pipe();
        commands.atomic().cmd("FLUSHALL");
        for (key, dump) in backup {
            commands.cmd("RESTORE").arg(key).arg(0).arg(dump);
        }
        commands.exec(&mut self.connection()).unwrap();
    }

    fn evict(&self, random: &mut Random) -> bool {
        let mut victims = keys_of(self);
        victims.retain(|_| random.random_bool(0.3));
        for key in &victims {
            self.run::<()>(&format!("DEL {key}"));
        }
        victims.iter().any(|key| key == "wayfare:named:world")
    }
}

/// What the store should have.
#[derive(Clone)]
struct World {
    row: Vec<u8>,
    version: u64,
    /// The version that each request has made.
    made: HashMap<Uuid, u64>,
}

#[derive(Clone)]
struct Change {
    key: Uuid,
    col: usize,
    is_wall: bool,
}

impl Change {
    fn body(&self) -> Value {
        json!({"edits": [{"row": 0, "col": self.col, "tile": if self.is_wall { "wall" } else { "floor" }}]})
    }

    /// It hangs up at once, so the change may be made, or not, or still be on its way.
    fn send_and_lose(&self, server: &Server) {
        let (key, body) = (self.key, self.body().to_string());
        let head = format!(
            "PATCH {PATH} HTTP/1.1\r\nhost: test\r\nidempotency-key: {key}\r\ncontent-length: {}",
            body.len()
        );
        server.connect(format!("{head}\r\n\r\n{body}"));
    }

    /// Returns the version, if that is a new one.
    fn send(&self, server: &Server, world: &mut World, may_have_landed: bool) -> Option<u64> {
        let answer = with_key(server, self.key, Method::PATCH, PATH, &self.body());
        let (was_replayed, version) = (is_replayed(&answer), answer.version());
        if let Some(&first) = world.made.get(&self.key) {
            assert_eq!((was_replayed, version), (true, first));
            return None;
        }
        assert!(may_have_landed || !was_replayed);
        world.row[self.col] = if self.is_wall { b'#' } else { b'.' };
        world.version = version;
        world.made.insert(self.key, version);
        Some(version)
    }
}

fn new_world(server: &Server) -> World {
    World {
        row: vec![b'.'; COLS],
        version: server
            .put_map("world", json!({"grid": ".".repeat(COLS)}))
            .version(),
        made: HashMap::new(),
    }
}

fn holds_to_the_model(store: &impl Troubled) {
    let mut random = Random::seed_from_u64(1);
    let mut replicas = vec![store.start(), store.start()];
    let mut world = new_world(&replicas[0]);
    let mut backup = (store.back_up(), world.clone());
    let (mut sent, mut highest_version) = (Vec::<Change>::new(), world.version);
    for _ in 0..1200 {
        let [one, other] = [(); 2].map(|()| random.random_range(0..2));
        let change = Change {
            key: Uuid::new_v4(),
            col: random.random_range(0..COLS),
            is_wall: random.random(),
        };
        let mut new_version = None;
        match random.random_range(0..100) {
            0 => replicas[one] = store.start(),
            1..4 => backup = (store.back_up(), world.clone()),
            4..6 => {
                store.restore(backup.0.clone(), &mut replicas);
                world = backup.1.clone();
                // Those that it has lost may be of a map that was evicted since, and have a receipt still.
                sent.retain(|change| world.made.contains_key(&change.key));
            }
            6..9 if store.evict(&mut random) => {
                replicas[one].get(PATH).problem(404, "map_not_found", "");
                (world, sent) = (new_world(&replicas[other]), Vec::new());
                new_version = Some(world.version);
            }
            9..40 if !sent.is_empty() => {
                new_version =
                    sent.choose(&mut random)
                        .unwrap()
                        .send(&replicas[one], &mut world, false);
            }
            chance => {
                if chance > 70 {
                    change.send_and_lose(&replicas[other]);
                }
                new_version = change.send(&replicas[one], &mut world, chance > 70);
                if chance > 70 {
                    // The first has ended, if a later write to its replica has.
                    change.send(&replicas[other], &mut world, false);
                    replicas[other]
                        .patch_map("world", json!({"if_version": 0}))
                        .problem(409, "version_conflict", "");
                }
                sent.push(change);
            }
        }
        if let Some(version) = new_version {
            assert!(version > highest_version);
            highest_version = version;
        }
        let read = replicas[other]
            .get(&format!("{PATH}?include=source"))
            .has(json!({"version": world.version}));
        assert_eq!(
            read.json["source"]["grid"][0].as_str().unwrap().as_bytes(),
            world.row
        );
    }
}

#[test]
fn sqlite_holds_to_the_model() {
    holds_to_the_model(&tempfile::TempDir::new().unwrap());
}

#[test]
#[ignore = "needs Valkey or Redis"]
fn valkey_holds_to_the_model() {
    holds_to_the_model(&Valkey::start());
}
