//! Connecting, and sessions and snapshots.

use std::time::Instant;

use parking_lot::Mutex;
use redis::ScriptInvocation;
use uuid::Uuid;

use super::connections::{ConnectionPool, transferring};
use super::permissions::check_permissions;
use super::scripts::{self, Lua, SNAPSHOT_PREFIX};
use crate::store::error::{Result, StoreError};
use crate::store::interface::{
    Kind, Lease, MapExpiries, NEVER_MS, PURGE_BATCH, Record, Store, Usage, now_ms,
};
use crate::store::receipt::{Receipt, StoredReceipt};

/// Long enough for a write's reply to arrive, and for the request that follows it.
const UNCONFIRMED_LIFE_MS: i64 = 4000;

pub(in crate::store) struct Valkey {
    pub(super) connections: ConnectionPool,
    pub(super) next_recount_at: Mutex<Instant>,
}

impl Valkey {
    pub fn connect(url: &str) -> Result<Self> {
        let connections = ConnectionPool::new(url)?;
        // A user who may not ask this will find out from the checks that follow.
        let about: Result<String> =
            connections.read(|connection| redis::cmd("INFO").arg("cluster").query(connection));
        if about.is_ok_and(|about| about.contains("cluster_enabled:1")) {
            return Err(StoreError::Other(
                "the server is in cluster mode; use one with `cluster-enabled no`".to_owned(),
            ));
        }
        check_permissions(&connections)?;
        let store = Self {
            connections,
            next_recount_at: Mutex::new(Instant::now()),
        };
        store.usage()?;
        Ok(store)
    }

    /// A write that times out may still land, and nobody would know that map's id. So a map gets its
    /// full life only once its write has been confirmed, unless a retry can learn the id from a receipt.
    fn create_map(
        &self,
        id: Uuid,
        record: &Record,
        capacity: u64,
        receipt: Option<&Receipt>,
    ) -> Result<bool> {
        let script = &scripts::CREATE_MAP;
        // A server that lacked the script would make us send the whole map twice.
        self.connections
            .read(|connection| script.call().load(connection))?;
        let until_ms = record.expires_at_ms;
        let attempt = || {
            let first_expiry_ms = receipt.map_or(now_ms() + UNCONFIRMED_LIFE_MS, |_| until_ms);
            let call = writing(
                script,
                key(Kind::Map, id),
                record,
                first_expiry_ms,
                capacity,
            );
            self.write_once::<bool>(call, record.bytes.len(), receipt)
        };
        if !(attempt()? || self.recount_maps()? && attempt()?) {
            return Ok(false);
        }
        match self.prolong(Kind::Map, &[Lease { id, until_ms }])?[..] {
            [Some(_)] => Ok(true),
            _ => Err(StoreError::Other(
                "it was too slow to confirm the new map".to_owned(),
            )),
        }
    }

    /// A write is never repeated, so one that follows no read first drops any dead connection.
    pub(super) fn ping(&self) -> Result<()> {
        self.connections
            .read(|connection| redis::cmd("PING").exec(connection))
    }
}

fn writing<'a>(
    script: &'a Lua,
    key: String,
    record: &Record,
    expiry_ms: i64,
    condition: u64,
) -> ScriptInvocation<'a> {
    let mut call = script.call();
    call.key(key)
        .arg(record.turn)
        .arg(&record.bytes)
        .arg((expiry_ms - now_ms()).max(1))
        .arg(condition);
    call
}

fn key(kind: Kind, id: Uuid) -> String {
    match kind {
        Kind::Session => format!("wayfare:session:{id}"),
        Kind::Map => format!("{SNAPSHOT_PREFIX}{id}"),
    }
}

impl Store for Valkey {
    fn create(
        &self,
        kind: Kind,
        id: Uuid,
        record: &Record,
        capacity: u64,
        receipt: Option<&Receipt>,
    ) -> Result<bool> {
        match kind {
            Kind::Session => {
                self.ping()?;
                let call = writing(
                    &scripts::CREATE_SESSION,
                    key(kind, id),
                    record,
                    record.expires_at_ms,
                    capacity,
                );
                self.write_once(call, record.bytes.len(), receipt)
            }
            Kind::Map => self.create_map(id, record, capacity, receipt),
        }
    }

    fn get(&self, kind: Kind, id: Uuid) -> Result<Option<Vec<u8>>> {
        let about_record = |command| redis::cmd(command).arg(key(kind, id)).arg("record").take();
        self.connections.read(|connection| {
            // A session is never large, and a step should not wait for a second round trip.
            let bytes = match kind {
                Kind::Session => 0,
                Kind::Map => about_record("HSTRLEN").query(connection)?,
            };
            transferring(bytes, connection, |connection| {
                about_record("HGET").query(connection)
            })
        })
    }

    fn replace_if(&self, id: Uuid, turn: u32, record: &Record) -> Result<bool> {
        let key = key(Kind::Session, id);
        let call = writing(
            &scripts::REPLACE_SESSION,
            key,
            record,
            record.expires_at_ms,
            turn.into(),
        );
        self.connections.write(|connection| {
            transferring(record.bytes.len(), connection, |connection| {
                call.invoke(connection)
            })
        })
    }

    fn delete(&self, kind: Kind, id: Uuid, receipt: Option<&Receipt>) -> Result<bool> {
        let script = match kind {
            Kind::Session => &scripts::DELETE_SESSION,
            Kind::Map => &scripts::DELETE_MAP,
        };
        self.ping()?;
        let mut call = script.call();
        call.key(key(kind, id));
        self.write_once(call, 0, receipt)
    }

    fn find_receipt(&self, key: Uuid, name: Option<&str>) -> Result<Option<StoredReceipt>> {
        self.receipt(key, name)
    }

    fn prolong(&self, kind: Kind, leases: &[Lease]) -> Result<Vec<Option<i64>>> {
        let now = now_ms();
        let mut call = match kind {
            Kind::Session => scripts::PROLONG_SESSIONS.call(),
            Kind::Map => scripts::PROLONG_MAPS.call(),
        };
        for lease in leases {
            call.key(key(kind, lease.id)).arg(lease.until_ms - now);
        }
        let lifetimes: Vec<i64> = self
            .connections
            .read(|connection| call.invoke(connection))?;
        Ok(lifetimes
            .into_iter()
            .map(|left| (left >= 0).then_some(NEVER_MS.min(now + left)))
            .collect())
    }

    fn move_map_expiries(&self, change: &MapExpiries) -> Result<bool> {
        let mut call = scripts::MOVE_MAP_EXPIRIES.call();
        call.arg(change.among_ms.start())
            .arg(change.among_ms.end())
            .arg(change.to_ms)
            .arg(PURGE_BATCH);
        self.connections.read(|connection| call.invoke(connection))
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
        self.index_snapshots()?;
        let purged: usize = self
            .connections
            .read(|connection| scripts::PURGE.call().arg(PURGE_BATCH).invoke(connection))?;
        Ok(self.purge_receipts()? || purged > 0)
    }
}
