//! Listing maps from their indices, and mending those after an eviction.

use std::time::Instant;

use super::records::Valkey;
use super::scripts::{Lua, lua};
use crate::store::error::Result;
use crate::store::interface::{NEVER_MS, now_ms};
use crate::store::named::Listed;

/// A recount holds up the server, so a full store spends at most this part of its time on them.
const PARTS_OF_THE_TIME: u32 = 100;

/// Takes an index, the prefix of its members' keys, an id and a limit. Returns the last id that it has looked at,
/// and the id, the version, the expiry, the size and the record's start of each map that is still there.
///
/// A large map that was stored without a `start` gets one. That reads its whole record, and so ends the call early.
static LIST: Lua = lua!(
    "local page, last, bytes_read = {}, false, 0
    for _, id in ipairs(redis.call('ZRANGEBYLEX', key, '(' .. ARGV[2], '+', 'LIMIT', 0, ARGV[3])) do
        if bytes_read > 1e6 then break end
        local map = ARGV[1] .. id
        local function field(field) return redis.call('HGET', map, field) end
        local bytes, start = redis.call('HSTRLEN', map, 'record'), field('start')
        if bytes > 0 and not start then
            local record = field('record')
            start, bytes_read = string.sub(record, 1, LISTED_BYTES), bytes_read + bytes
            keep_start(map, record)
        end
        if bytes > 0 then
            page[#page + 1] = {id, field('version'), lifetime_of(map), bytes + (field('log_bytes') or 0), start}
        end
        last = id
    end
    return {last, page}"
);

/// Makes the snapshots' ids anew if there are too few: they were evicted, or never made. Snapshots
/// that were stored without them had a TTL even if they never expire.
static INDEX_SNAPSHOTS: Lua = lua!(
    "if redis.call('ZCOUNT', maps, '-inf', '+inf') <= redis.call('ZCOUNT', snapshot_ids, 0, 0) then return end
    redis.call('DEL', snapshot_ids)
    for _, entry in ipairs(redis.call('ZRANGEBYSCORE', maps, '-inf', '+inf')) do
        redis.call('ZADD', snapshot_ids, 0, id_of(entry))
        if redis.call('PTTL', key_of(entry)) > AS_GOOD_AS_NEVER_MS then redis.call('PERSIST', key_of(entry)) end
    end"
);

/// Forgets the maps that were evicted. Returns whether that has freed any room.
static RECOUNT: Lua = lua!(
    "local before, bytes = alive_map_bytes() + map_count() * MAP_OVERHEAD, 0
    for _, entry in ipairs(redis.call('ZRANGEBYSCORE', maps, '-inf', '+inf')) do
        if redis.call('PTTL', key_of(entry)) == -2 then forget_map(entry) else bytes = bytes + size_of(entry) end
    end
    for _, name in ipairs(redis.call('ZRANGEBYLEX', names, '-', '+')) do
        local base_bytes = redis.call('HSTRLEN', NAMED_PREFIX .. name, 'record')
        if base_bytes == 0 then redis.call('ZREM', names, name) end
        bytes = bytes + base_bytes + (redis.call('HGET', NAMED_PREFIX .. name, 'log_bytes') or 0)
    end
    redis.call('DEL', map_bytes)
    add_map_bytes(bytes)
    return alive_map_bytes() + map_count() * MAP_OVERHEAD < before"
);

impl Valkey {
    /// Each member of `index` makes its key with `prefix`.
    pub(super) fn list(
        &self,
        index: &str,
        prefix: &str,
        after: &str,
        limit: usize,
    ) -> Result<Vec<Listed>> {
        type Reply = (
            Option<String>,
            Vec<(String, Option<u64>, i64, u64, Vec<u8>)>,
        );
        let (mut listed, mut next) = (Vec::new(), Some(after.to_owned()));
        while let Some(after) = next.filter(|_| listed.len() < limit) {
            let mut call = LIST.call();
            call.key(index)
                .arg(prefix)
                .arg(after)
                .arg(limit - listed.len());
            let (last, page): Reply = self
                .connections
                .read(|connection| call.invoke(connection))?;
            listed.extend(page.into_iter().map(
                |(id, version, lifetime_ms, bytes, record_start)| Listed {
                    id,
                    version,
                    expires_at_ms: NEVER_MS.min(now_ms() + lifetime_ms),
                    bytes,
                    record_start,
                },
            ));
            next = last;
        }
        Ok(listed)
    }

    pub(super) fn index_snapshots(&self) -> Result<()> {
        self.connections
            .read(|connection| INDEX_SNAPSHOTS.call().invoke(connection))
    }

    /// For a store that seems full. Returns whether it has found room.
    pub(super) fn recount_maps(&self) -> Result<bool> {
        let (mut next_recount_at, began) = (self.next_recount_at.lock(), Instant::now());
        if began < *next_recount_at {
            return Ok(false);
        }
        let has_found_room = self
            .connections
            .read(|connection| RECOUNT.call().invoke(connection));
        *next_recount_at = began + began.elapsed() * PARTS_OF_THE_TIME;
        has_found_room
    }
}
