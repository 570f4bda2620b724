//! The Lua for named maps.
//!
//! A map is one hash, so that eviction takes all of it or none. The hash has the fields of a `Head`, the base as
//! `record`, and any writer's turn. Each change stands there as `after:PARENT`, with its own version in 16 digits
//! and then its record. `oldest` is the parent of the first.
//!
//! After the shared keys, each script gets that hash, the key of its log in layout 1, and the highest version that
//! a deleted map had. Its first argument is the name. Versions stay text, since Lua would print them rounded.

use super::receipts::RECEIPTS;
use super::scripts::{Lua, lua};

/// Layout 1 had a `stamp`, and its log in a sorted set: each change by its version, after 16 digits of stamp.
const MIGRATE: &str = "
    local old_log, last_version = KEYS[7], KEYS[8]
    name = ARGV[1]
    local function field(field) return redis.call('HGET', key, field) end
    if field('stamp') then
        -- A server that is out of memory refuses only a script's first write, and only if that may grow it.
        redis.call('HDEL', key, 'stamp')
        local entries = redis.call('ZRANGEBYSCORE', old_log, '-inf', '+inf', 'WITHSCORES')
        for place = 1, #entries, 2 do
            local version = entries[place + 1]
            local change = string.format('%016.0f', version) .. string.sub(entries[place], 17)
            redis.call('HSET', key, 'after:' .. text(version - 1), change)
        end
        redis.call('HSET', key, 'oldest', entries[2] and text(entries[2] - 1) or field('version'))
        redis.call('DEL', old_log)
    end";

const HEAD: &str = "
    local version = field('version')
    local base_bytes, log_bytes = redis.call('HSTRLEN', key, 'record'), tonumber(field('log_bytes') or 0)
    local turn = tonumber(field('turn_until') or 0) > now and field('turn_ticket')

    local function head()
        local bytes = redis.call('HSTRLEN', key, 'record')
        return {field('version') or 0, field('base_version') or 0, bytes, field('log_bytes') or 0, field('replay_cost') or 0}
    end
    local function goes_on_from(parent) return parent == version or redis.call('HSTRLEN', key, 'after:' .. parent) > 0 end
    local function change_after(parent)
        local change = field('after:' .. parent)
        if change then return text(tonumber(string.sub(change, 1, 16))), string.sub(change, 17) end
    end
    local function changes_after(parent, limit)
        local changes, bytes = {}, 0
        while #changes < limit do
            local child, record = change_after(parent)
            if not child then break end
            changes[#changes + 1], bytes, parent = {child, record}, bytes + #record, child
        end
        return changes, bytes
    end";

/// Takes the fields of a `Write`, each empty if it is absent, and then the capacity and the overhead of a change.
/// Returns an outcome and the head.
pub(super) static WRITE: Lua = lua!(
    MIGRATE,
    HEAD,
    RECEIPTS,
    "local parent, base, change, dropped_through, replay_cost, ticket, capacity, change_overhead = unpack(ARGV, 2, 9)
    if parent ~= (version or '') or turn and ticket ~= '' and ticket ~= turn then return {'conflict', head()} end

    local oldest, dropped, kept_bytes = field('oldest'), {}, log_bytes
    while oldest and tonumber(oldest) < tonumber(dropped_through) do
        local child, record = change_after(oldest)
        if not child then break end
        dropped[#dropped + 1], kept_bytes, oldest = 'after:' .. oldest, kept_bytes - #record - change_overhead, child
    end
    local new_log_bytes = change == '' and 0 or kept_bytes + #change + change_overhead
    local growth = new_log_bytes - log_bytes + (base == '' and 0 or #base - base_bytes)
    if not has_room(growth + (version and 0 or MAP_OVERHEAD), capacity) then return {'full', head()} end

    local last = tonumber(version or redis.call('GET', last_version) or 0)
    local new_version = text(math.max(last + 1, time[1] * 1000000 + time[2]))
    redis.call('ZADD', names, 0, name)
    for _, field in ipairs(dropped) do redis.call('HDEL', key, field) end
    if base ~= '' then
        redis.call('HSET', key, 'base_version', new_version, 'record', base)
        keep_start(key, base)
    end
    if change ~= '' then
        redis.call('HSET', key, 'after:' .. parent, string.format('%016.0f', new_version) .. change)
    end
    redis.call('HSET', key, 'version', new_version, 'oldest', change == '' and new_version or oldest,
        'log_bytes', new_log_bytes, 'replay_cost', replay_cost, 'turn_until', 0)
    add_map_bytes(growth)
    add_receipt(new_version)
    return {'done', head()}"
);

/// Takes the reader's version, and the most bytes that it expects. Returns how many it needs, the head, and unless
/// those bytes are too many, any base and the changes.
pub(super) static READ: Lua = lua!(
    MIGRATE,
    HEAD,
    "if not version then return false end
    local needs_base = not goes_on_from(ARGV[2])
    local changes, bytes = changes_after(needs_base and field('base_version') or ARGV[2], math.huge)
    if needs_base then bytes = bytes + base_bytes end
    if bytes > tonumber(ARGV[3]) then return {bytes, head(), false, {}} end
    return {bytes, head(), needs_base and field('record'), changes}"
);

/// Takes a version, which is empty for the oldest, and a limit. Returns the latest version, and any changes.
pub(super) static READ_LOG: Lua = lua!(
    MIGRATE,
    HEAD,
    "if not version then return false end
    local after = ARGV[2] == '' and field('oldest') or ARGV[2]
    return {version, goes_on_from(after) and (changes_after(after, tonumber(ARGV[3])))}"
);

/// Takes the version that the map must be at, which is empty for any. Returns whether it did, and the version.
pub(super) static DELETE: Lua = lua!(
    MIGRATE,
    HEAD,
    RECEIPTS,
    "if not version or ARGV[2] ~= '' and ARGV[2] ~= version then return {0, version} end
    redis.call('ZREM', names, name)
    redis.call('DEL', key)
    add_map_bytes(-base_bytes - log_bytes)
    redis.call('SET', last_version, text(math.max(version, redis.call('GET', last_version) or 0)))
    add_receipt()
    return {1, version}"
);

/// Takes a ticket and its lease.
pub(super) static CLAIM_TURN: Lua = lua!(
    MIGRATE,
    HEAD,
    "local ticket, lease = ARGV[2], tonumber(ARGV[3])
    if turn and (turn < ticket or turn > ticket and lease == 0) then return 0 end
    if version then redis.call('HSET', key, 'turn_ticket', ticket, 'turn_until', text(now + lease)) end
    return 1"
);
