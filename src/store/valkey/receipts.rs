//! Receipts, as a part of the scripts that write.
//!
//! A receipt is a key that expires, with any version, a space and its record. That of a named map's write also stands
//! in the map's hash, so that eviction cannot take it and leave the map. A sorted set has each by its expiry, for the
//! cap and for the purge, as `KEY` or as `KEY NAME`.

use redis::{FromRedisValue, ScriptInvocation};
use uuid::Uuid;

use super::connections::transferring;
use super::records::Valkey;
use super::scripts::{Lua, lua};
use crate::store::error::{Result, StoreError};
use crate::store::interface::PURGE_BATCH;
use crate::store::receipt::{RECEIPT_LIFE_MS, Receipt, StoredReceipt};

const INDEX: &str = "wayfare:receipts";

/// A script with this part gets its last key and its last four arguments from `Valkey::write_once`. The rest of it
/// runs only if the receipt can be added, and calls `add_receipt` once it has written. A `name` before it is that of
/// its named map.
pub(super) const RECEIPTS: &str = "
    local receipts, receipt_id, receipt, most_receipts, receipt_life = KEYS[#KEYS], unpack(ARGV, #ARGV - 3)
    if receipt_id ~= '' and receipt_of(receipt_id, name) then return {'key_taken'} end
    if receipt_id ~= '' and alive(receipts) >= tonumber(most_receipts) then return {'too_many_keys'} end

    -- A write that leaves a named map gives its version.
    local function add_receipt(version)
        if receipt_id == '' then return end
        local value = (version or '') .. ' ' .. receipt
        redis.call('SET', 'wayfare:receipt:' .. receipt_id, value, 'PX', receipt_life)
        redis.call('ZADD', receipts, now + receipt_life, version and receipt_id .. ' ' .. name or receipt_id)
        if version then redis.call('HSET', key, 'receipt:' .. receipt_id, value) end
    end";

/// Takes an idempotency key, and perhaps a name.
static FIND: Lua = lua!("return receipt_of(ARGV[1], ARGV[2])");

/// Takes the most to purge. Returns whether it found any.
static PURGE: Lua = lua!(
    "local entries = redis.call('ZRANGEBYSCORE', key, '-inf', now, 'LIMIT', 0, ARGV[1])
    for _, entry in ipairs(entries) do
        local id, name = string.match(entry, '^(%S+) (%S+)$')
        if name then redis.call('HDEL', NAMED_PREFIX .. name, 'receipt:' .. id) end
        redis.call('ZREM', key, entry)
    end
    return #entries > 0"
);

impl Valkey {
    /// Makes one attempt at a script that has `RECEIPTS`, and that sends so many `bytes`.
    pub(super) fn write_once<T: FromRedisValue>(
        &self,
        mut call: ScriptInvocation,
        bytes: usize,
        receipt: Option<&Receipt>,
    ) -> Result<T> {
        let capacity = receipt.map_or(0, |receipt| receipt.capacity);
        call.key(INDEX)
            .arg(
                receipt
                    .map(|receipt| receipt.key.to_string())
                    .unwrap_or_default(),
            )
            .arg(receipt.map_or(&[][..], |receipt| &receipt.record))
            .arg(capacity)
            .arg(RECEIPT_LIFE_MS);
        let reply: redis::Value = self.connections.write(|connection| {
            transferring(bytes, connection, |connection| call.invoke(connection))
        })?;
        match reply.as_sequence() {
            Some([redis::Value::BulkString(refusal)]) if refusal == b"key_taken" => {
                Err(StoreError::KeyTaken)
            }
            Some([_]) => Err(StoreError::TooManyKeys(capacity)),
            _ => T::from_redis_value(reply).map_err(|error| StoreError::Other(error.to_string())),
        }
    }

    pub(super) fn receipt(&self, key: Uuid, name: Option<&str>) -> Result<Option<StoredReceipt>> {
        let mut call = FIND.call();
        call.arg(key.to_string()).arg(name);
        let value: Option<Vec<u8>> = self
            .connections
            .read(|connection| call.invoke(connection))?;
        Ok(value.map(|value| {
            let mut parts = value.splitn(2, |&byte| byte == b' ');
            let version = String::from_utf8_lossy(parts.next().unwrap_or_default());
            StoredReceipt {
                version: version.parse().ok(),
                record: parts.next().unwrap_or_default().to_vec(),
            }
        }))
    }

    /// Returns whether there may be more.
    pub(super) fn purge_receipts(&self) -> Result<bool> {
        self.connections
            .read(|connection| PURGE.call().key(INDEX).arg(PURGE_BATCH).invoke(connection))
    }
}
