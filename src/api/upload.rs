//! Receiving a body within its limits, and later, on a worker, undoing its compression and
//! encoding.

use std::borrow::Cow;
use std::io::Read;

use axum::extract::{FromRequest, Request};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use flate2::read::MultiGzDecoder;
use http_body_util::BodyExt;
use hyper::body::Body as _;

use super::budget::{MIB, Share};
use super::job::Job;
use super::problem::{Code, Problem, Result};
use super::{App, STALL_LIMIT};
use crate::input::text::to_utf8;
use crate::solver::{Cancel, excerpt};

/// A larger body is solved in the heavy lane, since parsing it is real work.
const QUICK_BODY: usize = 256 * 1024;

/// A request's body as it arrived.
#[derive(Default)]
pub(super) struct Upload {
    bytes: Vec<u8>,
    gzipped: bool,
    _share: Option<Share>,
}

impl FromRequest<App> for Upload {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let gzipped = is_gzipped(request.headers())?;
        let mut body = request.into_body();
        let mut share = app.budget.empty_share();
        let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
        admit(declared, &mut share, app)?;

        let mut bytes = Vec::with_capacity(declared);
        while let Some(frame) = tokio::time::timeout(STALL_LIMIT, body.frame())
            .await
            .map_err(|_| stalled())?
        {
            let frame = frame.map_err(|error| {
                Code::MALFORMED_BODY.because(format!("The body broke off: {error}."))
            })?;
            if let Some(data) = frame.data_ref() {
                admit(bytes.len() + data.len(), &mut share, app)?;
                bytes.extend_from_slice(data);
            }
        }
        Ok(Self {
            bytes,
            gzipped,
            _share: Some(share),
        })
    }
}

impl Upload {
    pub fn is_small(&self) -> bool {
        self.bytes.len() <= QUICK_BODY
    }

    /// The body with no compression, no byte order mark, and not in UTF-16. `share` pays for what
    /// gzip expands to.
    pub fn decode(&self, job: &Job, share: &mut Share) -> Result<Cow<'_, [u8]>> {
        match self.gzipped {
            true => Ok(Cow::Owned(
                to_utf8(&gunzip(&self.bytes, job, share)?)?.into_owned(),
            )),
            false => Ok(to_utf8(&self.bytes)?),
        }
    }
}

fn is_gzipped(headers: &HeaderMap) -> Result<bool> {
    let encodings: Vec<_> = headers
        .get_all(CONTENT_ENCODING)
        .iter()
        .map(|value| String::from_utf8_lossy(value.as_bytes()))
        .collect();
    match encodings.join(", ").trim().to_ascii_lowercase().as_str() {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => Err(Code::UNSUPPORTED_ENCODING.because(format!(
            "The Content-Encoding {} is not supported. Use gzip, or none.",
            excerpt(other)
        ))),
    }
}

fn admit(length: usize, share: &mut Share, app: &App) -> Result<()> {
    if length > app.max_body {
        return Err(Code::BODY_TOO_LARGE.because(format!(
            "The body is over the limit of {} MiB, counted after gzip decoding. Send less, or \
             raise --max-body-mb.",
            app.max_body / MIB
        )));
    }
    share.grow_to(length)
}

fn stalled() -> Problem {
    Code::TIMEOUT.because(format!(
        "No more of the body arrived for {} s.",
        STALL_LIMIT.as_secs()
    ))
}

fn gunzip(compressed: &[u8], job: &Job, share: &mut Share) -> Result<Vec<u8>> {
    const STEP: u64 = 64 * 1024;
    let mut decoder = MultiGzDecoder::new(Cancellable(compressed, job.cancel));
    let mut bytes = Vec::new();
    let broken =
        |error| Code::MALFORMED_BODY.because(format!("The body is not valid gzip: {error}."));
    while decoder
        .by_ref()
        .take(STEP)
        .read_to_end(&mut bytes)
        .map_err(broken)?
        > 0
    {
        job.heavy_if(bytes.len() > QUICK_BODY)?;
        admit(bytes.len(), share, job.app)?;
    }
    Ok(bytes)
}

/// Polls on the input side, since a long run of empty gzip members gives no output at all.
struct Cancellable<'a>(&'a [u8], &'a Cancel);

impl Read for Cancellable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.1.check().map_err(std::io::Error::other)?;
        self.0.read(buffer)
    }
}
