//! The Lua that keeps records and their indices in step, by the server's clock.
//!
//! A record is a hash that the server expires by itself. For each kind, a sorted set holds every
//! record by its expiry, for the cap. A map stands there as `KEY SIZE`, so that its bytes can be
//! taken off their total once it is gone.
//!
//! Every script gets the session index, the map index, that total and the set of names as its first
//! keys, and any records after them. A command that is new here also belongs in `permissions`, and in the manual.

use std::sync::LazyLock;

use redis::{Script, ScriptInvocation};

pub(super) const SNAPSHOTS: &str = "wayfare:maps";
pub(super) const NAMES: &str = "wayfare:names";
const SHARED_KEYS: [&str; 4] = ["wayfare:sessions", SNAPSHOTS, "wayfare:map-bytes", NAMES];

pub(super) const PRELUDE: &str = "
    local sessions, maps, map_bytes, names, key = unpack(KEYS, 1, 5)
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)

    local function alive(index) return redis.call('ZCOUNT', index, now + 1, '+inf') end
    local function map_entry(key) return key .. ' ' .. redis.call('HSTRLEN', key, 'record') end
    local function size_of(entry) return tonumber(string.match(entry, '%d+$')) end
    local function expired_maps(most)
        return redis.call('ZRANGEBYSCORE', maps, '-inf', now, 'LIMIT', 0, most)
    end
    local function alive_map_bytes()
        local bytes = tonumber(redis.call('GET', map_bytes) or 0)
        for _, entry in ipairs(expired_maps(-1)) do bytes = bytes - size_of(entry) end
        return bytes
    end
    local function map_count() return alive(maps) + redis.call('ZCOUNT', names, 0, 0) end
    local function has_room(growth, overhead, capacity)
        return growth <= 0 or alive_map_bytes() + map_count() * overhead + growth <= tonumber(capacity)
    end
    local function add_map_bytes(bytes)
        if redis.call('INCRBY', map_bytes, bytes) <= 0 then redis.call('DEL', map_bytes) end
    end
    local function forget_map(entry)
        if redis.call('ZREM', maps, entry) == 1 then add_map_bytes(-size_of(entry)) end
    end
    local function write(index, entry, turn, record, lifetime)
        redis.call('HSET', key, 'turn', turn, 'record', record)
        redis.call('PEXPIRE', key, lifetime)
        redis.call('ZADD', index, now + lifetime, entry)
        return 1
    end
    local function prolong(index, entry_of)
        local lifetimes = {}
        for place, wanted in ipairs(ARGV) do
            local record = KEYS[4 + place]
            lifetimes[place] = redis.call('PTTL', record)
            if lifetimes[place] >= 0 and lifetimes[place] < tonumber(wanted) then
                redis.call('PEXPIRE', record, wanted)
                redis.call('ZADD', index, 'XX', now + wanted, entry_of(record))
                lifetimes[place] = tonumber(wanted)
            end
        end
        return lifetimes
    end";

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
            script: std::sync::LazyLock::new(|| redis::Script::new(&[PRELUDE, $($part),+].join("\n"))),
        }
    };
}

pub(super) use lua;

// The three writes take a turn, a record, a lifetime, and what their condition needs: a capacity or
// a turn, and a map's overhead.

pub(super) static CREATE_SESSION: Lua = lua!(
    "if alive(sessions) >= tonumber(ARGV[4]) then return 0 end
    return write(sessions, key, ARGV[1], ARGV[2], ARGV[3])"
);

pub(super) static REPLACE_SESSION: Lua = lua!(
    "if redis.call('HGET', key, 'turn') ~= ARGV[4] then return 0 end
    return write(sessions, key, ARGV[1], ARGV[2], ARGV[3])"
);

pub(super) static CREATE_MAP: Lua = lua!(
    "local size = #ARGV[2]
    if not has_room(size + ARGV[5], ARGV[5], ARGV[4]) then return 0 end
    add_map_bytes(size)
    return write(maps, key .. ' ' .. size, ARGV[1], ARGV[2], ARGV[3])"
);

pub(super) static DELETE_SESSION: Lua = lua!(
    "redis.call('ZREM', sessions, key)
    return redis.call('DEL', key)"
);

pub(super) static DELETE_MAP: Lua = lua!(
    "forget_map(map_entry(key))
    return redis.call('DEL', key)"
);

// These two take a lifetime for each record. They return what each then has, which is negative if it
// is gone.

pub(super) static PROLONG_SESSIONS: Lua = lua!("return prolong(sessions, tostring)");

pub(super) static PROLONG_MAPS: Lua = lua!("return prolong(maps, map_entry)");

/// Takes the first and the last expiry to move, where to, and the most maps. Returns whether it found any.
pub(super) static MOVE_MAP_EXPIRIES: Lua = lua!(
    "local entries = redis.call('ZRANGEBYSCORE', maps, ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[4])
    local lifetime = string.format('%.0f', math.max(ARGV[3] - now, 1))
    for _, entry in ipairs(entries) do
        if redis.call('PEXPIRE', string.match(entry, '^%S+'), lifetime) == 1 then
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
