//! Finding out at start-up whether a restricted user may do all that the store needs.

use redis::Script;

use super::connections::ConnectionPool;
use crate::store::error::{Result, StoreError};

/// Each command that the store or its scripts use, with arguments of the right form. Running the
/// check itself takes `EVALSHA` and `SCRIPT LOAD`.
const COMMANDS: [&str; 19] = [
    "del wayfare:probe",
    "get wayfare:map-bytes",
    "hdel wayfare:named:a stamp",
    "hget wayfare:session:0 record",
    "hset wayfare:session:0 turn 0",
    "hstrlen wayfare:map:0 record",
    "incrby wayfare:map-bytes 1",
    "persist wayfare:map:0",
    "pexpire wayfare:map:0 1",
    "ping",
    "pttl wayfare:map:0",
    "set wayfare:probe 1",
    "time",
    "zadd wayfare:maps 1 a",
    "zcount wayfare:sessions 0 1",
    "zrangebylex wayfare:names - +",
    "zrangebyscore wayfare:maps 0 1",
    "zrem wayfare:maps a",
    "zremrangebyrank wayfare:sessions 0 1",
];

/// It runs none of the commands. Redis 6 cannot be asked, and so passes.
const LIST_DENIED: &str = "
    local denied = {}
    for _, command in ipairs(ARGV) do
        local words = {}
        for word in string.gmatch(command, '%S+') do table.insert(words, word) end
        if redis.acl_check_cmd and not redis.acl_check_cmd(unpack(words)) then
            table.insert(denied, '+' .. words[1])
        end
    end
    return denied";

pub(super) fn check_permissions(connections: &ConnectionPool) -> Result<()> {
    let script = Script::new(LIST_DENIED);
    // Calling it would not load it, if another user had.
    connections.read(|connection| script.prepare_invoke().load(connection))?;
    let denied: Vec<String> =
        connections.read(|connection| script.arg(&COMMANDS[..]).invoke(connection))?;
    if denied.is_empty() {
        return Ok(());
    }
    Err(StoreError::Other(format!(
        "its user lacks a permission; allow {} on the keys ~wayfare:* with ACL SETUSER",
        denied.join(" ")
    )))
}
