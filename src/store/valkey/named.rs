//! Named maps.

use redis::ScriptInvocation;
use uuid::Uuid;

use super::connections::transferring;
use super::named_scripts::{CLAIM_TURN, DELETE, READ, READ_LOG, WRITE};
use super::records::Valkey;
use super::scripts::{Lua, NAMED_PREFIX, NAMES, SNAPSHOT_IDS, SNAPSHOT_PREFIX};
use crate::store::error::Result;
use crate::store::named::{
    CHANGE_OVERHEAD, Deleted, Head, Listed, Log, LoggedChange, NamedMaps, TurnTicket, Update,
    Write, Written,
};
use crate::store::receipt::Receipt;

/// So few bytes need no more time than any call gets.
const SMALL_BYTES: usize = 4096;

type HeadReply = (u64, u64, u64, u64, u64);
type ChangesReply = Vec<(u64, Vec<u8>)>;

fn call_on<'a>(script: &'a Lua, name: &str) -> ScriptInvocation<'a> {
    let mut call = script.call();
    call.key(format!("{NAMED_PREFIX}{name}"))
        .key(format!("wayfare:changes:{name}"))
        .key("wayfare:last-version")
        .arg(name);
    call
}

fn or_empty(version: Option<u64>) -> String {
    version
        .map(|version| version.to_string())
        .unwrap_or_default()
}

fn head_of((version, base_version, base_bytes, log_bytes, replay_cost): HeadReply) -> Head {
    Head {
        version,
        base_version,
        base_bytes,
        log_bytes,
        replay_cost,
    }
}

fn changes_of(reply: ChangesReply) -> Vec<LoggedChange> {
    let change = |(version, record)| LoggedChange { version, record };
    reply.into_iter().map(change).collect()
}

impl NamedMaps for Valkey {
    fn read_named(&self, name: &str, known_version: Option<u64>) -> Result<Option<Update>> {
        type Reply = Option<(usize, HeadReply, Option<Vec<u8>>, ChangesReply)>;
        let mut most_bytes = SMALL_BYTES;
        loop {
            let mut call = call_on(&READ, name);
            call.arg(or_empty(known_version)).arg(most_bytes);
            let reply: Reply = self.connections.read(|connection| {
                transferring(most_bytes, connection, |connection| call.invoke(connection))
            })?;
            match reply {
                // The map may grow a little before the next call.
                Some((bytes, ..)) if bytes > most_bytes => most_bytes = bytes + bytes / 4,
                Some((_, head, base, changes)) => {
                    return Ok(Some(Update {
                        base,
                        changes: changes_of(changes),
                        head: head_of(head),
                    }));
                }
                None => return Ok(None),
            }
        }
    }

    fn read_log(&self, name: &str, after: Option<u64>, limit: usize) -> Result<Option<Log>> {
        let mut call = call_on(&READ_LOG, name);
        call.arg(or_empty(after)).arg(limit);
        // The time allowed is for each read from the socket, so even a long log needs no more.
        let reply: Option<(u64, Option<ChangesReply>)> = self
            .connections
            .read(|connection| call.invoke(connection))?;
        Ok(reply.map(|(latest_version, changes)| Log {
            latest_version,
            changes: changes.map(changes_of),
        }))
    }

    fn write_named(&self, name: &str, write: &Write, capacity: u64) -> Result<Written> {
        let [base, change] =
            [&write.base, &write.change].map(|record| record.as_deref().unwrap_or_default());
        // A change follows a read, which has dropped any dead connection. A base should not be sent twice.
        if !base.is_empty() {
            self.connections
                .read(|connection| WRITE.call().load(connection))?;
        }
        let attempt = || {
            let mut call = call_on(&WRITE, name);
            call.arg(or_empty(write.parent))
                .arg(base)
                .arg(change)
                .arg(&[write.dropped_through, write.replay_cost])
                .arg(write.ticket.as_ref().map_or("", |ticket| &ticket.0))
                .arg(&[capacity, CHANGE_OVERHEAD]);
            let (outcome, head): (String, HeadReply) =
                self.write_once(call, base.len() + change.len(), write.receipt.as_ref())?;
            let head = head_of(head);
            Ok(match outcome.as_str() {
                "done" => Written::Done(head),
                "full" => Written::Full,
                _ => Written::Conflict((head.version > 0).then_some(head.version)),
            })
        };
        match attempt()? {
            Written::Full if self.recount_maps()? => attempt(),
            written => Ok(written),
        }
    }

    fn delete_named(
        &self,
        name: &str,
        if_version: Option<u64>,
        receipt: Option<&Receipt>,
    ) -> Result<Deleted> {
        self.ping()?;
        let mut call = call_on(&DELETE, name);
        call.arg(or_empty(if_version));
        Ok(match self.write_once(call, 0, receipt)? {
            (true, _) => Deleted::Done,
            (false, version) => Deleted::Conflict(version),
        })
    }

    fn claim_turn(&self, name: &str, ticket: &TurnTicket, lease_ms: i64) -> Result<bool> {
        let mut call = call_on(&CLAIM_TURN, name);
        call.arg(&ticket.0).arg(lease_ms);
        self.connections.read(|connection| call.invoke(connection))
    }

    fn list_named(&self, after: &str, limit: usize) -> Result<Vec<Listed>> {
        self.list(NAMES, NAMED_PREFIX, after, limit)
    }

    fn list_snapshots(&self, after: Uuid, limit: usize) -> Result<Vec<Listed>> {
        self.index_snapshots()?;
        self.list(SNAPSHOT_IDS, SNAPSHOT_PREFIX, &after.to_string(), limit)
    }
}
