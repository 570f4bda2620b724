//! The shared store: Valkey or Redis.

mod connections;
mod scripts;

use uuid::Uuid;

use self::connections::ConnectionPool;
use self::scripts::Lua;
use super::interface::{
    Kind, Lease, MAP_OVERHEAD, PURGE_BATCH, Record, Result, Store, StoreError, Usage, now_ms,
};

pub(super) struct Valkey {
    connections: ConnectionPool,
}

impl Valkey {
    pub fn connect(url: &str) -> Result<Self> {
        let connections = ConnectionPool::new(url)?;
        // A user who may not ask this will find out from the checks that follow.
        let about: Result<String> =
            connections.read(|connection| redis::cmd("INFO").arg("cluster").query(connection));
        if about.is_ok_and(|about| about.contains("cluster_enabled:1")) {
            return Err(StoreError(
                "the server is in cluster mode; use one with `cluster-enabled no`".to_owned(),
            ));
        }
        let store = Self { connections };
        store.usage()?;
        Ok(store)
    }

    fn write_if(&self, script: &Lua, key: String, record: &Record, condition: u64) -> Result<bool> {
        let lifetime = (record.expires_at_ms - now_ms()).max(1);
        let mut call = script.call();
        call.key(key)
            .arg(record.turn)
            .arg(&record.bytes)
            .arg(lifetime)
            .arg(condition)
            .arg(MAP_OVERHEAD);
        self.connections.write(|connection| call.invoke(connection))
    }

    /// A write is never repeated, so one that follows no read first drops any dead connection.
    fn ping(&self) -> Result<()> {
        self.connections
            .read(|connection| redis::cmd("PING").exec(connection))
    }
}

fn key(kind: Kind, id: Uuid) -> String {
    match kind {
        Kind::Session => format!("wayfare:session:{id}"),
        Kind::Map => format!("wayfare:map:{id}"),
    }
}

impl Store for Valkey {
    fn create(&self, kind: Kind, id: Uuid, record: &Record, capacity: u64) -> Result<bool> {
        let script = match kind {
            Kind::Session => &scripts::CREATE_SESSION,
            Kind::Map => &scripts::CREATE_MAP,
        };
        self.ping()?;
        self.write_if(script, key(kind, id), record, capacity)
    }

    fn get(&self, kind: Kind, id: Uuid) -> Result<Option<Vec<u8>>> {
        self.connections.read(|connection| {
            redis::cmd("HGET")
                .arg(key(kind, id))
                .arg("record")
                .query(connection)
        })
    }

    fn replace_if(&self, id: Uuid, turn: u32, record: &Record) -> Result<bool> {
        self.write_if(
            &scripts::REPLACE_SESSION,
            key(Kind::Session, id),
            record,
            turn.into(),
        )
    }

    fn delete(&self, kind: Kind, id: Uuid) -> Result<bool> {
        let script = match kind {
            Kind::Session => &scripts::DELETE_SESSION,
            Kind::Map => &scripts::DELETE_MAP,
        };
        self.ping()?;
        self.connections
            .write(|connection| script.call().key(key(kind, id)).invoke(connection))
    }

    fn prolong(&self, leases: &[Lease]) -> Result<Vec<Option<i64>>> {
        let now = now_ms();
        let mut call = scripts::PROLONG.call();
        for lease in leases {
            call.key(key(Kind::Map, lease.id)).arg(lease.until_ms - now);
        }
        let lifetimes: Vec<i64> = self
            .connections
            .read(|connection| call.invoke(connection))?;
        Ok(lifetimes
            .into_iter()
            .map(|left| (left >= 0).then_some(now + left))
            .collect())
    }

    fn usage(&self) -> Result<Usage> {
        let (sessions, maps, map_bytes) = self
            .connections
            .read(|connection| scripts::USAGE.call().invoke(connection))?;
        Ok(Usage::new(sessions, maps, map_bytes))
    }

    fn try_a_write(&self) -> Result<()> {
        self.connections.read(|connection| {
            scripts::TRY_A_WRITE
                .call()
                .key("wayfare:probe")
                .invoke(connection)
        })
    }

    fn name(&self) -> &'static str {
        "valkey"
    }

    fn parallel_calls(&self) -> usize {
        16
    }

    fn purge_expired(&self) -> Result<bool> {
        let purged: usize = self
            .connections
            .read(|connection| scripts::PURGE.call().arg(PURGE_BATCH).invoke(connection))?;
        Ok(purged > 0)
    }
}
