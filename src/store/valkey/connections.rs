//! Connections to Valkey, and how they fail.

use std::io::ErrorKind::TimedOut;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use redis::{Client, Connection, RedisError, RedisResult};

use crate::store::error::{Result, StoreError};

const TIMEOUT: Duration = Duration::from_secs(1);
/// A large record gets as much longer as it would take over a link of this speed.
const SLOWEST_BYTES_A_SECOND: f64 = 50_000.0;
/// A server that refuses may have been replaced under the same name. This is how often to find out.
const REDIAL_INTERVAL: Duration = Duration::from_secs(2);
/// A firewall may drop a connection in silence. One that has been idle for this long must answer a ping
/// within as long again, before it is given a request.
const TRUSTED_IDLE_TIME: Duration = Duration::from_millis(200);

impl From<RedisError> for StoreError {
    fn from(error: RedisError) -> Self {
        let cause = error.to_string();
        Self::Other(if error.is_timeout() {
            "the server does not answer".to_owned()
        } else if cause.contains("CertificateRequired") {
            "the server asks for a client certificate; give it `tls-auth-clients no`".to_owned()
        } else {
            cause
        })
    }
}

pub(super) struct ConnectionPool {
    client: Client,
    pool: Mutex<PoolState>,
}

#[derive(Default)]
struct PoolState {
    /// Each with the time of its last answer.
    idle: Vec<(Connection, Instant)>,
    /// After a new connection has timed out, calls fail at once for a while, so that a queue of them
    /// does not wait one by one.
    timed_out_at: Option<Instant>,
    redialled_at: Option<Instant>,
}

impl ConnectionPool {
    pub fn new(url: &str) -> Result<Self> {
        // The parser's own message could quote the URL.
        let client = Client::open(url).ok().filter(|_| !has_split_password(url)).ok_or_else(|| {
            StoreError::Other(
                "the URL is not valkey:// or redis://[USER:PASSWORD@]HOST[:PORT][/DB]; a password needs \
                 percent-encoding, as in %2F for /, %23 for #, %3F for ? and %25 for %"
                    .to_owned(),
            )
        })?;
        Ok(Self {
            client,
            pool: Mutex::default(),
        })
    }

    /// Makes one attempt. A write may have happened even if it fails.
    pub fn write<T>(&self, request: impl Fn(&mut Connection) -> RedisResult<T>) -> Result<T> {
        Ok(self.call(request)?)
    }

    /// For what is safe to repeat, which hides a connection that died while it was idle.
    pub fn read<T>(&self, request: impl Fn(&mut Connection) -> RedisResult<T>) -> Result<T> {
        match self.call(&request) {
            Err(error) if !is_refusal(&error) => Ok(self.call(&request)?),
            outcome => Ok(outcome?),
        }
    }

    fn call<T>(&self, request: impl Fn(&mut Connection) -> RedisResult<T>) -> RedisResult<T> {
        let mut connection = match self.take_idle()? {
            Some(connection) => connection,
            None => self.connect().inspect_err(|error| {
                self.drop_all();
                self.pool.lock().timed_out_at = error.is_timeout().then(Instant::now);
            })?,
        };
        let outcome = request(&mut connection);
        match &outcome {
            Err(error) if !is_refusal(error) || self.is_time_to_redial() => self.drop_all(),
            _ => self.pool.lock().idle.push((connection, Instant::now())),
        }
        outcome
    }

    fn take_idle(&self) -> RedisResult<Option<Connection>> {
        let mut pool = self.pool.lock();
        if pool
            .timed_out_at
            .is_some_and(|then| then.elapsed() < TIMEOUT)
        {
            return Err(timed_out());
        }
        let Some((mut connection, answered_at)) = pool.idle.pop() else {
            return Ok(None);
        };
        drop(pool);
        if answered_at.elapsed() < TRUSTED_IDLE_TIME
            || ping(&mut connection, TRUSTED_IDLE_TIME).is_ok()
        {
            return Ok(Some(connection));
        }
        self.drop_all();
        Ok(None)
    }

    fn is_time_to_redial(&self) -> bool {
        let redialled_at = self.pool.lock().redialled_at;
        redialled_at.is_none_or(|then| then.elapsed() > REDIAL_INTERVAL)
    }

    /// The other connections most likely lead to the same dead or demoted server.
    fn drop_all(&self) {
        let mut pool = self.pool.lock();
        pool.idle.clear();
        pool.redialled_at = Some(Instant::now());
    }

    /// Looking up a name has no time limit of its own, so it gets a thread that can be left behind.
    fn connect(&self) -> RedisResult<Connection> {
        let client = self.client.clone();
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || _ = sender.send(client.get_connection_with_timeout(TIMEOUT)))?;
        let mut connection = receiver.recv_timeout(TIMEOUT).map_err(|_| timed_out())??;
        // A server that hangs still accepts connections.
        ping(&mut connection, TIMEOUT)?;
        Ok(connection)
    }
}

/// Whether the URL's host has been taken from the middle of a password.
fn has_split_password(url: &str) -> bool {
    let (_, after_scheme) = url.split_once("://").unwrap_or_default();
    after_scheme
        .rsplit_once('@')
        .is_some_and(|(user, _)| user.contains(['/', '#', '?']))
}

/// Any answer will do, even a refusal.
fn ping(connection: &mut Connection, timeout: Duration) -> RedisResult<()> {
    set_timeout(connection, timeout)?;
    match redis::cmd("PING").exec(connection) {
        Err(error) if !is_refusal(&error) => Err(error),
        _ => set_timeout(connection, TIMEOUT),
    }
}

/// Makes a request that sends or receives so many `bytes`, and allows it the time for that.
pub(super) fn transferring<T>(
    bytes: usize,
    connection: &mut Connection,
    request: impl FnOnce(&mut Connection) -> RedisResult<T>,
) -> RedisResult<T> {
    let extra = Duration::from_secs_f64(bytes as f64 / SLOWEST_BYTES_A_SECOND);
    // Changing the timeout takes four system calls, which a small record does not repay.
    if extra < TIMEOUT / 10 {
        return request(connection);
    }
    set_timeout(connection, TIMEOUT + extra)?;
    let outcome = request(connection);
    set_timeout(connection, TIMEOUT)?;
    outcome
}

fn set_timeout(connection: &Connection, timeout: Duration) -> RedisResult<()> {
    connection.set_read_timeout(Some(timeout))?;
    connection.set_write_timeout(Some(timeout))
}

/// Whether the server itself said no, which leaves the connection sound.
fn is_refusal(error: &RedisError) -> bool {
    error.code().is_some()
}

fn timed_out() -> RedisError {
    std::io::Error::from(TimedOut).into()
}
