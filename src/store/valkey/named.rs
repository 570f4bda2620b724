//! Named maps, and the listing of all maps.

use redis::{Commands, ScriptInvocation};
use uuid::Uuid;

use super::connections::transferring;
use super::named_scripts::{APPEND, DELETE, DESCRIBE, FOLD, PUT_BASE, READ};
use super::records::{SNAPSHOT_PREFIX, Valkey};
use super::scripts::{Lua, NAMES, SNAPSHOTS};
use crate::store::error::Result;
use crate::store::interface::{MAP_OVERHEAD, NEVER_MS, now_ms};
use crate::store::named::{
    CHANGE_OVERHEAD, Head, LISTED_BYTES, Listed, NamedMaps, Revision, Update, Write, Written,
    new_stamp,
};

const NAMED_PREFIX: &str = "wayfare:named:";
/// So few bytes need no more time than any call gets.
const SMALL_BYTES: usize = 4096;
/// No map has it.
const NO_REVISION: Revision = Revision {
    version: 0,
    stamp: 0,
};

fn call_on<'a>(script: &'a Lua, name: &str) -> ScriptInvocation<'a> {
    let mut call = script.call();
    call.key(format!("{NAMED_PREFIX}{name}"))
        .key(format!("wayfare:changes:{name}"))
        .key("wayfare:last-version")
        .arg(name);
    call
}

impl NamedMaps for Valkey {
    fn read_named(&self, name: &str, known: Option<Revision>) -> Result<Option<Update>> {
        type Answer = Option<(usize, u64, u64, Option<Vec<u8>>, Vec<Vec<u8>>)>;
        let known = known.unwrap_or(NO_REVISION);
        let mut most_bytes = SMALL_BYTES;
        loop {
            let mut call = call_on(&READ, name);
            call.arg(known.version).arg(known.stamp).arg(most_bytes);
            let answer: Answer = self.connections.read(|connection| {
                transferring(most_bytes, connection, |connection| call.invoke(connection))
            })?;
            match answer {
                // The map may grow a little before the next call.
                Some((bytes, ..)) if bytes > most_bytes => most_bytes = bytes + bytes / 4,
                Some((_, version, stamp, base, changes)) => {
                    return Ok(Some(Update {
                        base,
                        changes,
                        revision: Revision { version, stamp },
                    }));
                }
                None => return Ok(None),
            }
        }
    }

    fn write_named(
        &self,
        name: &str,
        write: Write,
        record: &[u8],
        capacity: u64,
    ) -> Result<Written> {
        let (script, condition, kept_bytes) = match write {
            Write::Base { replacing } => {
                // Versions start at 1, so a map that is expected at 0 must match nothing.
                let version =
                    replacing.map_or(0, |version| if version == 0 { u64::MAX } else { version });
                (&PUT_BASE, Revision { version, stamp: 0 }, 0)
            }
            Write::Change { parent } => (&APPEND, parent, 0),
            Write::Fold { at, kept_bytes } => (&FOLD, at, kept_bytes),
        };
        // A change follows a read, which has dropped any dead connection.
        if !matches!(write, Write::Change { .. }) {
            self.connections
                .read(|connection| script.call().load(connection))?;
        }
        let mut call = call_on(script, name);
        call.arg(record)
            .arg(&[new_stamp(), capacity, MAP_OVERHEAD, CHANGE_OVERHEAD])
            .arg(&[condition.version, condition.stamp, kept_bytes]);
        let (outcome, version, stamp, base_bytes, log_bytes): (String, _, _, _, _) =
            self.connections.write(|connection| {
                transferring(record.len(), connection, |connection| {
                    call.invoke(connection)
                })
            })?;
        let revision = Revision { version, stamp };
        Ok(match outcome.as_str() {
            "done" => Written::Done(Head {
                revision,
                base_bytes,
                log_bytes,
            }),
            "full" => Written::Full { log_bytes },
            _ => Written::Conflict((version > 0).then_some(version)),
        })
    }

    fn delete_named(&self, name: &str) -> Result<bool> {
        self.ping()?;
        self.connections
            .write(|connection| call_on(&DELETE, name).invoke(connection))
    }

    fn list_named(&self, after: &str, limit: usize) -> Result<Vec<Listed>> {
        self.list(NAMED_PREFIX, self.members(NAMES, 0)?, after, limit)
    }

    fn list_snapshots(&self, after: Uuid, limit: usize) -> Result<Vec<Listed>> {
        let entries = self.members(SNAPSHOTS, now_ms())?;
        let id_of = |entry: &String| {
            Some(
                entry
                    .strip_prefix(SNAPSHOT_PREFIX)?
                    .split_once(' ')?
                    .0
                    .to_owned(),
            )
        };
        let ids = entries.iter().filter_map(id_of).collect();
        self.list(SNAPSHOT_PREFIX, ids, &after.to_string(), limit)
    }
}

impl Valkey {
    fn members(&self, index: &str, least_score: i64) -> Result<Vec<String>> {
        const BYTES_A_MEMBER: usize = 70;
        self.connections.read(|connection| {
            let count: usize = connection.zcount(index, least_score, "+inf")?;
            transferring(count * BYTES_A_MEMBER, connection, |connection| {
                connection.zrangebyscore(index, least_score, "+inf")
            })
        })
    }

    /// Each of the `ids` makes its key with `prefix`.
    fn list(
        &self,
        prefix: &str,
        mut ids: Vec<String>,
        after: &str,
        limit: usize,
    ) -> Result<Vec<Listed>> {
        type Description = Option<(Option<u64>, i64, u64, Vec<u8>)>;
        ids.retain(|id| id.as_str() > after);
        ids.sort_unstable();
        let (mut listed, mut ids) = (Vec::new(), ids.into_iter());
        // Any that have gone meanwhile leave room for more.
        while listed.len() < limit && ids.len() > 0 {
            let batch: Vec<String> = ids.by_ref().take(limit - listed.len()).collect();
            let mut call = DESCRIBE.call();
            for id in &batch {
                call.key(format!("{prefix}{id}"));
            }
            call.arg(LISTED_BYTES);
            let descriptions: Vec<Description> = self.connections.read(|connection| {
                transferring(batch.len() * LISTED_BYTES, connection, |connection| {
                    call.invoke(connection)
                })
            })?;
            for (id, description) in batch.into_iter().zip(descriptions) {
                if let Some((version, lifetime_ms, bytes, record_start)) = description {
                    let expires_at_ms = version.map_or(now_ms() + lifetime_ms, |_| NEVER_MS);
                    listed.push(Listed {
                        id,
                        version,
                        expires_at_ms,
                        bytes,
                        record_start,
                    });
                }
            }
        }
        Ok(listed)
    }
}
