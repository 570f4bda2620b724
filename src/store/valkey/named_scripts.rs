//! The Lua for named maps.
//!
//! A map is a hash with its head and its base record, and a sorted set with its log. Each change stands
//! there by its version, as the stamp of its parent in 16 digits, and then its record.
//!
//! After the shared keys, each script gets that hash, that log, and the highest version that a deleted
//! map had. Its first argument is the name.

use super::scripts::{Lua, PRELUDE, lua};

const HEAD: &str = "
    local log, last_version, name = KEYS[6], KEYS[7], ARGV[1]
    local function field(field) return tonumber(redis.call('HGET', key, field)) end
    local version, stamp, log_bytes = field('version'), field('stamp'), field('log_bytes') or 0
    local base_bytes = redis.call('HSTRLEN', key, 'record')

    local function changes_after(after) return redis.call('ZRANGEBYSCORE', log, after + 1, '+inf') end
    local function descends_from(its_version, its_stamp)
        if its_version == version then return its_stamp == stamp end
        local child = redis.call('ZRANGEBYSCORE', log, its_version + 1, its_version + 1)[1]
        return child and tonumber(string.sub(child, 1, 16)) == its_stamp
    end
    local function delete()
        redis.call('ZREM', names, name)
        redis.call('DEL', key, log)
        add_map_bytes(-base_bytes - log_bytes)
        redis.call('SET', last_version, math.max(version, tonumber(redis.call('GET', last_version)) or 0))
    end";

/// Each write takes a record, a new stamp, the capacity, the overheads of a map and of a change, and a
/// version and a stamp as its condition. It returns an outcome and the head.
const WRITE: &str = "
    local record, new_stamp, capacity = ARGV[2], ARGV[3], ARGV[4]
    local overhead, change_overhead = tonumber(ARGV[5]), tonumber(ARGV[6])
    local given_version, given_stamp = tonumber(ARGV[7]), tonumber(ARGV[8])
    local function answer(outcome)
        local bytes = redis.call('HSTRLEN', key, 'record')
        return {outcome, field('version') or 0, field('stamp') or 0, bytes, field('log_bytes') or 0}
    end";

/// A version of 0 stands for no map.
pub(super) static PUT_BASE: Lua = lua!(HEAD, WRITE,
    "if given_version ~= (version or 0) then return answer('conflict') end
    local growth = #record - base_bytes - log_bytes + (version and 0 or overhead)
    if not has_room(growth, overhead, capacity) then return answer('full') end
    -- A server that is out of memory refuses only a script's first write, and only if that may grow it.
    redis.call('ZADD', names, 0, name)
    if version then delete() end
    version = (tonumber(redis.call('GET', last_version)) or 0) + 1
    redis.call('HSET', key, 'version', version, 'base_version', version, 'stamp', new_stamp, 'record', record)
    redis.call('ZADD', names, 0, name)
    add_map_bytes(#record)
    return answer('done')"
);

pub(super) static APPEND: Lua = lua!(HEAD, WRITE,
    "if given_version ~= version or given_stamp ~= stamp then return answer('conflict') end
    local bytes = #record + change_overhead
    if not has_room(bytes, overhead, capacity) then return answer('full') end
    redis.call('ZADD', log, version + 1, string.format('%016.0f', stamp) .. record)
    redis.call('HSET', key, 'version', version + 1, 'stamp', new_stamp, 'log_bytes', log_bytes + bytes)
    add_map_bytes(bytes)
    return answer('done')"
);

/// It also takes how many bytes of the log to keep.
pub(super) static FOLD: Lua = lua!(
    HEAD,
    WRITE,
    "local is_known = version and descends_from(given_version, given_stamp)
    if not is_known or given_version < field('base_version') then return answer('conflict') end
    local dropped, left = 0, log_bytes
    for _, change in ipairs(redis.call('ZRANGEBYSCORE', log, 0, given_version)) do
        if left <= tonumber(ARGV[9]) then break end
        dropped, left = dropped + 1, left - (#change - 16) - change_overhead
    end
    local growth = #record + left - base_bytes - log_bytes
    if not has_room(growth, overhead, capacity) then return answer('full') end
    redis.call('HSET', key, 'base_version', given_version, 'log_bytes', left, 'record', record)
    if dropped > 0 then redis.call('ZREMRANGEBYRANK', log, 0, dropped - 1) end
    add_map_bytes(growth)
    return answer('done')"
);

/// Takes the reader's version and stamp, and the most bytes that it expects. Returns how many it needs,
/// the revision, and unless those bytes are too many, any base and the changes.
pub(super) static READ: Lua = lua!(
    HEAD,
    "if not version then return false end
    local needs_base = not descends_from(tonumber(ARGV[2]), tonumber(ARGV[3]))
    local changes = changes_after(needs_base and field('base_version') or ARGV[2])
    local bytes = needs_base and base_bytes or 0
    for place, change in ipairs(changes) do
        bytes, changes[place] = bytes + #change, string.sub(change, 17)
    end
    if bytes > tonumber(ARGV[4]) then return {bytes, version, stamp, false, {}} end
    return {bytes, version, stamp, needs_base and redis.call('HGET', key, 'record'), changes}"
);

pub(super) static DELETE: Lua = lua!(
    HEAD,
    "if version then delete() end
    return version ~= nil"
);

/// Takes maps of either kind as keys, and how much of each record to give. Returns the version, the
/// lifetime, the size and that much of the record, for each that is still there.
pub(super) static DESCRIBE: Lua = lua!(
    "local maps = {}
    for place = 5, #KEYS do
        local function field(field) return redis.call('HGET', KEYS[place], field) end
        local record = field('record')
        maps[place - 4] = record and {
            field('version'), redis.call('PTTL', KEYS[place]), #record + (field('log_bytes') or 0),
            string.sub(record, 1, ARGV[1])
        }
    end
    return maps"
);
