//! The server's flags, each also an environment variable.

use std::ops::RangeInclusive;
use std::time::Duration;

use axum::http::uri::Authority;
use axum::http::{HeaderValue, Uri};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser, RangedU64ValueParser};
use clap::{Args, ValueEnum};

use crate::input::grid::CellLimit;
use crate::solver::grid::MAX_CELLS;

const TEN_YEARS: u64 = 10 * 365 * 24 * 3600;

#[derive(Args)]
pub(crate) struct Address {
    /// The address to serve on; port 0 picks a free one
    #[arg(
        long,
        env = "WAYFARE_LISTEN",
        value_name = "HOST:PORT",
        default_value = "127.0.0.1:8080"
    )]
    pub listen: String,
}

/// It has no `Debug`, since the store and the keys are secrets.
#[derive(Args)]
pub(crate) struct Settings {
    #[command(flatten)]
    pub address: Address,

    /// Where sessions and maps live: an SQLite file, `memory`, or a valkey://, valkeys://, redis://
    /// or rediss:// URL
    #[arg(
        long,
        env = "WAYFARE_STORE",
        hide_env_values = true,
        default_value = "wayfare.db",
        value_parser = NonEmptyStringValueParser::new()
    )]
    pub store: String,

    /// How long a session lives after it was last stepped or read
    #[arg(
        long,
        env = "WAYFARE_SESSION_TTL_SECS",
        value_name = "N",
        default_value_t = 3600,
        value_parser = within(1..=TEN_YEARS)
    )]
    pub session_ttl_secs: usize,

    /// The most live sessions in the store, forks included
    #[arg(
        long,
        env = "WAYFARE_MAX_SESSIONS",
        value_name = "N",
        default_value_t = 100_000,
        value_parser = within(1..=u32::MAX.into())
    )]
    pub max_sessions: usize,

    /// The most idempotency keys in the store. Each is kept for 11 minutes
    #[arg(
        long,
        env = "WAYFARE_MAX_IDEMPOTENCY_KEYS",
        value_name = "N",
        default_value_t = 500_000,
        value_parser = within(1..=u32::MAX.into())
    )]
    pub max_idempotency_keys: usize,

    /// Lets a snapshot expire once no request has named it for this long [default: never]
    #[arg(
        long,
        env = "WAYFARE_MAP_TTL_SECS",
        value_name = "N",
        value_parser = within(1..=TEN_YEARS)
    )]
    pub map_ttl_secs: Option<usize>,

    /// The most MiB of maps in the store
    #[arg(
        long,
        env = "WAYFARE_MAX_MAPS_MB",
        value_name = "N",
        default_value_t = 256,
        value_parser = within(1..=1 << 20)
    )]
    pub max_maps_mb: usize,

    /// The most MiB of maps in this process's cache
    #[arg(
        long,
        env = "WAYFARE_MAP_CACHE_MB",
        value_name = "N",
        default_value_t = 256,
        value_parser = within(0..=1 << 20)
    )]
    pub map_cache_mb: usize,

    /// The largest request body in MiB, after gzip decoding
    #[arg(
        long,
        env = "WAYFARE_MAX_BODY_MB",
        value_name = "N",
        default_value_t = 64,
        value_parser = within(1..=1 << 20)
    )]
    pub max_body_mb: usize,

    /// The most MiB of requests and unsent responses held at once
    #[arg(
        long,
        env = "WAYFARE_MAX_BUFFERED_MB",
        value_name = "N",
        default_value_t = 256,
        value_parser = within(1..=1 << 20)
    )]
    pub max_buffered_mb: usize,

    /// The most cells in a grid
    #[arg(
        long,
        env = "WAYFARE_MAX_CELLS",
        value_name = "N",
        default_value_t = CellLimit::USUAL_CELLS,
        value_parser = within(1..=MAX_CELLS as u64)
    )]
    pub max_cells: usize,

    /// The time allowed for one request, upload and queueing included
    #[arg(
        long,
        env = "WAYFARE_TIMEOUT_SECS",
        value_name = "N",
        default_value_t = 20,
        value_parser = within(1..=TEN_YEARS)
    )]
    pub timeout_secs: usize,

    /// How long a connection may stay idle, or take to send a request's headers
    #[arg(
        long,
        env = "WAYFARE_IDLE_TIMEOUT_SECS",
        value_name = "N",
        default_value_t = 75,
        value_parser = within(1..=TEN_YEARS)
    )]
    pub idle_timeout_secs: usize,

    /// How long requests are still served after SIGTERM, while /readyz is 503
    #[arg(
        long,
        env = "WAYFARE_DRAIN_SECS",
        value_name = "N",
        default_value_t = 0,
        value_parser = within(0..=TEN_YEARS)
    )]
    pub drain_secs: usize,

    /// How many large requests are solved at once, and how many lander plans [default: the number
    /// of cores]
    #[arg(long, env = "WAYFARE_WORKERS", value_name = "N", value_parser = within(1..=1024))]
    pub workers: Option<usize>,

    /// Keys, comma-separated, one of which callers must send as `Authorization: Bearer KEY`
    #[arg(
        long,
        env = "WAYFARE_API_KEY",
        hide_env_values = true,
        value_name = "KEY",
        value_delimiter = ',',
        value_parser = api_key
    )]
    pub api_key: Vec<String>,

    /// Serve an address other than loopback with no API key, to all who can reach it
    #[arg(long, env = "WAYFARE_ALLOW_ANONYMOUS", value_parser = BoolishValueParser::new())]
    pub allow_anonymous: bool,

    /// With no API key: public host names that the server is reached by, comma-separated
    #[arg(
        long,
        env = "WAYFARE_ALLOWED_HOST",
        value_name = "HOST",
        value_delimiter = ',',
        value_parser = allowed_host
    )]
    pub allowed_host: Vec<String>,

    /// Origins that browsers may call from, comma-separated, or `*`
    #[arg(
        long,
        env = "WAYFARE_CORS_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ',',
        value_parser = origin
    )]
    pub cors_origin: Vec<HeaderValue>,

    /// How log lines are written
    #[arg(
        long,
        env = "WAYFARE_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text"
    )]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

pub(super) fn seconds(count: usize) -> Duration {
    Duration::from_secs(count as u64)
}

fn within(range: RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

fn api_key(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned())
        .filter(|key| !key.is_empty())
        .ok_or("a key must not be empty")
}

/// In lower case, with no port and no final dot.
pub(super) fn host_name(authority: &[u8]) -> Option<String> {
    let authority = Authority::try_from(authority).ok()?;
    Some(authority.host().trim_end_matches('.').to_ascii_lowercase())
}

fn allowed_host(text: &str) -> Result<String, &'static str> {
    host_name(text.trim().as_bytes())
        .filter(|name| !name.contains('*'))
        .ok_or("expected a host name such as maps.example.com")
}

fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    // Browsers send an origin in lower case, with no final slash and no default port.
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let default_port = if text.starts_with("https:") {
        ":443"
    } else {
        ":80"
    };
    let text = text.strip_suffix(default_port).unwrap_or(&text);
    let is_origin = text == "*"
        || text
            .parse::<Uri>()
            .is_ok_and(|uri| uri.scheme().is_some() && uri.path() == "/");
    text.parse()
        .ok()
        .filter(|_| is_origin)
        .ok_or("expected `*` or an origin such as https://example.com")
}
