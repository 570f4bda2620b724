//! The shared store: Valkey or Redis.
//!
//! A session is a hash that the server expires by itself. One sorted set holds every id by its
//! expiry, for the cap. Lua scripts keep the two in step, by the server's clock.

use std::sync::LazyLock;

use redis::Script;
use uuid::Uuid;

use super::interface::{PURGE_BATCH, Record, Result, Store, StoreError, Usage, now_ms};
use super::valkey_link::Link;

const INDEX_KEY: &str = "wayfare:sessions";
const PROBE_KEY: &str = "wayfare:probe";

/// Every script gets the index as its first key, and any session as its second.
fn script(body: &str) -> Script {
    Script::new(&format!(
        "local time = redis.call('TIME')
        local now = time[1] * 1000 + math.floor(time[2] / 1000)
        local function count() return redis.call('ZCOUNT', KEYS[1], now + 1, '+inf') end
        local function write(turn, record, lifetime)
            redis.call('HSET', KEYS[2], 'turn', turn, 'record', record)
            redis.call('PEXPIRE', KEYS[2], lifetime)
            redis.call('ZADD', KEYS[1], now + lifetime, KEYS[2])
            return 1
        end
        {body}"
    ))
}

static CREATE: LazyLock<Script> = LazyLock::new(|| {
    script("return count() < tonumber(ARGV[4]) and write(ARGV[1], ARGV[2], ARGV[3]) or 0")
});
static REPLACE_IF: LazyLock<Script> = LazyLock::new(|| {
    script(
        "return redis.call('HGET', KEYS[2], 'turn') == ARGV[4] and write(ARGV[1], ARGV[2], \
         ARGV[3]) or 0",
    )
});
static DELETE: LazyLock<Script> = LazyLock::new(|| {
    script("redis.call('ZREM', KEYS[1], KEYS[2]) return redis.call('DEL', KEYS[2])")
});
static COUNT: LazyLock<Script> = LazyLock::new(|| script("return count()"));
static PURGE: LazyLock<Script> = LazyLock::new(|| {
    script(
        "local expired = math.min(redis.call('ZCOUNT', KEYS[1], '-inf', now), tonumber(ARGV[1]))
        return expired > 0 and redis.call('ZREMRANGEBYRANK', KEYS[1], 0, expired - 1) or 0",
    )
});

static TRY_A_WRITE: LazyLock<Script> =
    LazyLock::new(|| Script::new("redis.call('SET', KEYS[1], 1) redis.call('DEL', KEYS[1])"));

pub(super) struct Valkey {
    link: Link,
}

impl Valkey {
    pub fn connect(url: &str) -> Result<Self> {
        let link = Link::new(url)?;
        // A user who may not ask this will find out from the checks that follow.
        let about: Result<String> =
            link.read(|connection| redis::cmd("INFO").arg("cluster").query(connection));
        if about.is_ok_and(|about| about.contains("cluster_enabled:1")) {
            return Err(StoreError(
                "the server is in cluster mode; use one with `cluster-enabled no`".to_owned(),
            ));
        }
        let store = Self { link };
        store.usage()?;
        Ok(store)
    }

    fn write_if(&self, script: &Script, id: Uuid, record: &Record, condition: u64) -> Result<bool> {
        let lifetime = (record.expires_at_ms - now_ms()).max(1);
        let mut invocation = script.key(INDEX_KEY);
        invocation
            .key(key(id))
            .arg(record.turn)
            .arg(&record.bytes)
            .arg(lifetime)
            .arg(condition);
        self.link.write(|connection| invocation.invoke(connection))
    }
}

fn key(id: Uuid) -> String {
    format!("wayfare:session:{id}")
}

impl Store for Valkey {
    fn create(&self, id: Uuid, record: &Record, capacity: u64) -> Result<bool> {
        // Other writes follow a read, which has already found a live connection.
        self.link
            .read(|connection| redis::cmd("PING").exec(connection))?;
        self.write_if(&CREATE, id, record, capacity)
    }

    fn get(&self, id: Uuid) -> Result<Option<Vec<u8>>> {
        self.link.read(|connection| {
            redis::cmd("HGET")
                .arg(key(id))
                .arg("record")
                .query(connection)
        })
    }

    fn replace_if(&self, id: Uuid, turn: u32, record: &Record) -> Result<bool> {
        self.write_if(&REPLACE_IF, id, record, turn.into())
    }

    fn delete(&self, id: Uuid) -> Result<bool> {
        self.link
            .write(|connection| DELETE.key(INDEX_KEY).key(key(id)).invoke(connection))
    }

    fn usage(&self) -> Result<Usage> {
        let sessions = self
            .link
            .read(|connection| COUNT.key(INDEX_KEY).invoke(connection))?;
        Ok(Usage { sessions })
    }

    fn try_a_write(&self) -> Result<()> {
        self.link
            .read(|connection| TRY_A_WRITE.key(PROBE_KEY).invoke(connection))
    }

    fn kind(&self) -> &'static str {
        "valkey"
    }

    fn parallel_calls(&self) -> usize {
        16
    }

    fn purge_expired(&self) -> Result<bool> {
        self.link
            .read(|connection| {
                PURGE
                    .key(INDEX_KEY)
                    .arg(PURGE_BATCH)
                    .invoke::<usize>(connection)
            })
            .map(|purged| purged > 0)
    }
}
