//! The shared store: Valkey or Redis.
//!
//! A session is a hash that the server expires by itself. One sorted set holds every id by its
//! expiry, for the cap. Lua scripts keep the two in step, by the server's clock.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use redis::{Client, Connection, RedisError, RedisResult, Script};
use uuid::Uuid;

use super::interface::{PURGE_BATCH, Record, Result, Store, StoreError, now_ms};

const INDEX_KEY: &str = "wayfare:sessions";
const TIMEOUT: Duration = Duration::from_secs(1);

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

impl From<RedisError> for StoreError {
    fn from(error: RedisError) -> Self {
        Self(if error.is_timeout() {
            "the server does not answer".to_owned()
        } else {
            error.to_string()
        })
    }
}

pub(super) struct Valkey {
    client: Client,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    idle: Vec<Connection>,
    /// After a timeout, calls fail at once until then, so that a queue of them does not wait one by
    /// one.
    resting_until: Option<Instant>,
}

impl Valkey {
    pub fn connect(url: &str) -> Result<Self> {
        // The parser's own message could quote the URL.
        let client = Client::open(url).map_err(|_| {
            StoreError("the URL is not redis://[USER:PASSWORD@]HOST[:PORT][/DB]".to_owned())
        })?;
        let store = Self {
            client,
            pool: Mutex::default(),
        };
        store.count().map(|_| store)
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes one attempt. A write may have happened even if it fails.
    fn call<T>(&self, request: impl Fn(&mut Connection) -> RedisResult<T>) -> Result<T> {
        let idle = match &mut *self.pool() {
            Pool {
                resting_until: Some(until),
                ..
            } if Instant::now() < *until => {
                return Err(StoreError("the server does not answer".to_owned()));
            }
            pool => pool.idle.pop(),
        };
        let outcome = idle
            .map_or_else(|| self.new_connection(), Ok)
            .and_then(|mut connection| {
                let answer = request(&mut connection)?;
                self.pool().idle.push(connection);
                Ok(answer)
            });
        if let Err(error) = &outcome {
            // The other connections most likely lead to the same dead or demoted server.
            *self.pool() = Pool {
                idle: Vec::new(),
                resting_until: error.is_timeout().then(|| Instant::now() + TIMEOUT),
            };
        }
        Ok(outcome?)
    }

    /// A read is safe to repeat, which hides a connection that died while it was idle.
    fn read<T>(&self, request: impl Fn(&mut Connection) -> RedisResult<T>) -> Result<T> {
        self.call(&request).or_else(|_| self.call(&request))
    }

    fn new_connection(&self) -> RedisResult<Connection> {
        let connection = self.client.get_connection_with_timeout(TIMEOUT)?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        connection.set_write_timeout(Some(TIMEOUT))?;
        Ok(connection)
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
        self.call(|connection| invocation.invoke(connection))
    }
}

fn key(id: Uuid) -> String {
    format!("wayfare:session:{id}")
}

impl Store for Valkey {
    fn create(&self, id: Uuid, record: &Record, capacity: u64) -> Result<bool> {
        // Other writes follow a read, which has already found a live connection.
        self.read(|connection| redis::cmd("PING").exec(connection))?;
        self.write_if(&CREATE, id, record, capacity)
    }

    fn get(&self, id: Uuid) -> Result<Option<Vec<u8>>> {
        self.read(|connection| {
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
        self.call(|connection| DELETE.key(INDEX_KEY).key(key(id)).invoke(connection))
    }

    fn count(&self) -> Result<u64> {
        self.read(|connection| COUNT.key(INDEX_KEY).invoke(connection))
    }

    fn parallel_calls(&self) -> usize {
        16
    }

    fn purge_expired(&self) -> Result<bool> {
        self.read(|connection| {
            PURGE
                .key(INDEX_KEY)
                .arg(PURGE_BATCH)
                .invoke::<usize>(connection)
        })
        .map(|purged| purged > 0)
    }
}
