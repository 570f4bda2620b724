//! The Lua that keeps records and their indices in step, by the server's clock.
//!
//! A record is a hash that the server expires by itself, and one that never expires has no TTL. For each kind, a
//! sorted set holds every record by its expiry, for the cap. A map stands there as `KEY SIZE`, so that its bytes can
//! be taken off their total once it is gone.
//!
//! Every script gets the `SHARED_KEYS` first, and any records after them. A command that is new here also belongs in
//! `permissions`, and in the manual.

use std::sync::LazyLock;

use redis::{Script, ScriptInvocation};

use super::receipts::RECEIPTS;
use crate::store::interface::{AS_GOOD_AS_NEVER_MS, MAP_OVERHEAD, NEVER_MS};
use crate::store::named::LISTED_BYTES;

pub(super) const SNAPSHOT_PREFIX: &str = "wayfare:map:";
pub(super) const NAMED_PREFIX: &str = "wayfare:named:";
/// These two have their members in order, for listing.
pub(super) const NAMES: &str = "wayfare:names";
pub(super) const SNAPSHOT_IDS: &str = "wayfare:map-ids";
const SHARED_KEYS: [&str; 5] = [
    "wayfare:sessions",
    "wayfare:maps",
    "wayfare:map-bytes",
    NAMES,
    SNAPSHOT_IDS,
];

const PRELUDE: &str = "
    local sessions, maps, map_bytes, names, snapshot_ids, key = unpack(KEYS, 1, 6)
    local name -- Only the scripts for named maps have one.
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)

    local function text(number) return string.format('%.0f', number) end
    local function alive(index) return redis.call('ZCOUNT', index, now + 1, '+inf') end
    local function map_entry(key) return key .. ' ' .. redis.call('HSTRLEN', key, 'record') end
    local function key_of(entry) return string.match(entry, '^%S+') end
    local function id_of(entry) return string.sub(key_of(entry), #SNAPSHOT_PREFIX + 1) end
    local function size_of(entry) return tonumber(string.match(entry, '%d+$')) end
    local function expired_maps(most)
        return redis.call('ZRANGEBYSCORE', maps, '-inf', now, 'LIMIT', 0, most)
    end
    local function alive_map_bytes()
        local bytes = tonumber(redis.call('GET', map_bytes) or 0)
        for _, entry in ipairs(expired_maps(-1)) do bytes = bytes - size_of(entry) end
        return math.max(bytes, 0)
    end
    local function map_count() return alive(maps) + redis.call('ZCOUNT', names, 0, 0) end
    local function has_room(growth, capacity)
        return growth <= 0 or alive_map_bytes() + map_count() * MAP_OVERHEAD + growth <= tonumber(capacity)
    end
    local function add_map_bytes(bytes)
        if bytes ~= 0 and redis.call('INCRBY', map_bytes, text(bytes)) <= 0 then redis.call('DEL', map_bytes) end
    end
    local function forget_map(entry)
        redis.call('ZREM', snapshot_ids, id_of(entry))
        if redis.call('ZREM', maps, entry) == 1 then add_map_bytes(-size_of(entry)) end
    end
    local function lifetime_of(record)
        local lifetime = redis.call('PTTL', record)
        return lifetime == -1 and NEVER_MS or lifetime
    end
    local function set_lifetime(record, lifetime)
        if tonumber(lifetime) > AS_GOOD_AS_NEVER_MS then return redis.call('PERSIST', record) end
        redis.call('PEXPIRE', record, text(lifetime))
    end
    -- A listing can afford to read a short record whole.
    local function keep_start(map, record)
        if #record <= 8 * LISTED_BYTES then return redis.pcall('HDEL', map, 'start') end
        redis.pcall('HSET', map, 'start', string.sub(record, 1, LISTED_BYTES))
    end
    local function receipt_of(id, name)
        return redis.call('GET', 'wayfare:receipt:' .. id) or name and redis.call('HGET', NAMED_PREFIX .. name, 'receipt:' .. id)
    end
    local function write(index, entry, turn, record, lifetime)
        redis.call('HSET', key, 'turn', turn, 'record', record)
        set_lifetime(key, lifetime)
        redis.call('ZADD', index, now + lifetime, entry)
        return 1
    end
    local function prolong(index, entry_of)
        local lifetimes = {}
        for place, wanted in ipairs(ARGV) do
            local record = KEYS[5 + place]
            lifetimes[place] = lifetime_of(record)
            if lifetimes[place] >= 0 and lifetimes[place] < tonumber(wanted) then
                set_lifetime(record, wanted)
                redis.call('ZADD', index, 'XX', now + wanted, entry_of(record))
                lifetimes[place] = tonumber(wanted)
            end
        end
        return lifetimes
    end";

/// A script of these parts, after the constants and the prelude.
pub(super) fn script(parts: &[&str]) -> Script {
    let constants = format!(
        "local MAP_OVERHEAD, LISTED_BYTES = {MAP_OVERHEAD}, {LISTED_BYTES}
        local NEVER_MS, AS_GOOD_AS_NEVER_MS = {NEVER_MS}, {AS_GOOD_AS_NEVER_MS}
        local SNAPSHOT_PREFIX, NAMED_PREFIX = '{SNAPSHOT_PREFIX}', '{NAMED_PREFIX}'"
    );
    Script::new(&[&[&constants, PRELUDE], parts].concat().join("\n"))
}

pub(super) struct Lua {
    pub script: LazyLock<Script>,
}

impl Lua {
    pub fn call(&self) -> ScriptInvocation<'_> {
        self.script.key(&SHARED_KEYS)
    }
}

macro_rules! lua {
    ($($part:expr),+) => {
        Lua {
            script: std::sync::LazyLock::new(|| $crate::store::valkey::scripts::script(&[$($part),+])),
        }
    };
}

pub(super) use lua;

// The three writes take a turn, a record, a lifetime, and what their condition needs: a capacity or a turn.

pub(super) static CREATE_SESSION: Lua = lua!(
    RECEIPTS,
    "if alive(sessions) >= tonumber(ARGV[4]) then return 0 end
    add_receipt()
    return write(sessions, key, ARGV[1], ARGV[2], ARGV[3])"
);

pub(super) static REPLACE_SESSION: Lua = lua!(
    "if redis.call('HGET', key, 'turn') ~= ARGV[4] then return 0 end
    return write(sessions, key, ARGV[1], ARGV[2], ARGV[3])"
);

pub(super) static CREATE_MAP: Lua = lua!(
    RECEIPTS,
    "local size = #ARGV[2]
    if not has_room(size + MAP_OVERHEAD, ARGV[4]) then return 0 end
    add_receipt()
    add_map_bytes(size)
    redis.call('ZADD', snapshot_ids, 0, id_of(key))
    keep_start(key, ARGV[2])
    return write(maps, key .. ' ' .. size, ARGV[1], ARGV[2], ARGV[3])"
);

pub(super) static DELETE_SESSION: Lua = lua!(
    RECEIPTS,
    "redis.call('ZREM', sessions, key)
    if redis.call('DEL', key) == 0 then return 0 end
    add_receipt()
    return 1"
);

pub(super) static DELETE_MAP: Lua = lua!(
    RECEIPTS,
    "forget_map(map_entry(key))
    if redis.call('DEL', key) == 0 then return 0 end
    add_receipt()
    return 1"
);

// These two take a lifetime for each record. They return what each then has, which is negative if it
// is gone.

pub(super) static PROLONG_SESSIONS: Lua = lua!("return prolong(sessions, tostring)");

pub(super) static PROLONG_MAPS: Lua = lua!("return prolong(maps, map_entry)");

/// Takes the first and the last expiry to move, where to, and the most maps. Returns whether it found any.
pub(super) static MOVE_MAP_EXPIRIES: Lua = lua!(
    "local entries = redis.call('ZRANGEBYSCORE', maps, ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[4])
    for _, entry in ipairs(entries) do
        if lifetime_of(key_of(entry)) >= 0 then
            set_lifetime(key_of(entry), math.max(ARGV[3] - now, 1))
            redis.call('ZADD', maps, ARGV[3], entry)
        else
            forget_map(entry)
        end
    end
    return #entries > 0"
);

pub(super) static USAGE: Lua = lua!("return {alive(sessions), map_count(), alive_map_bytes()}");

/// Takes the most of each kind to purge. Returns how many it did.
pub(super) static PURGE: Lua = lua!(
    "local most = tonumber(ARGV[1])
    local gone_sessions = math.min(redis.call('ZCOUNT', sessions, '-inf', now), most)
    if gone_sessions > 0 then redis.call('ZREMRANGEBYRANK', sessions, 0, gone_sessions - 1) end
    local gone_maps = expired_maps(most)
    for _, entry in ipairs(gone_maps) do forget_map(entry) end
    return gone_sessions + #gone_maps"
);

pub(super) static TRY_A_WRITE: Lua = lua!(
    "redis.call('SET', key, 1)
    redis.call('DEL', key)"
);
