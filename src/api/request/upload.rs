//! Receiving a body within its limits.

use std::time::Duration;

use axum::body::Body;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use http_body_util::BodyExt;
use hyper::body::Body as _;
use tokio::time::timeout;

use crate::api::app::App;
use crate::api::problem::{Code, Problem, Result};
use crate::api::work::{MIB, Share};
use crate::solver::excerpt;

/// How long a client may go without sending its body or reading its answer.
pub(in crate::api) const STALL_LIMIT: Duration = Duration::from_secs(10);

/// Bytes that stay within the body limit, and are paid for from the budget.
pub(super) struct Upload {
    pub bytes: Vec<u8>,
    pub share: Share,
    max_length: usize,
}

impl Upload {
    pub fn empty(app: &App) -> Self {
        Self {
            bytes: Vec::new(),
            share: app.budget.empty_share(),
            max_length: app.max_body,
        }
    }

    pub async fn receive(mut body: Body, app: &App) -> Result<Self> {
        let mut upload = Self::empty(app);
        let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
        upload.admit(declared)?;
        upload.bytes.reserve_exact(declared);
        while let Some(frame) = timeout(STALL_LIMIT, body.frame())
            .await
            .map_err(|_| stalled())?
        {
            let frame = frame.map_err(|error| {
                Code::MALFORMED_BODY.because(format!("The body broke off: {error}."))
            })?;
            if let Some(data) = frame.data_ref() {
                upload.append(data)?;
            }
        }
        Ok(upload)
    }

    pub fn append(&mut self, data: &[u8]) -> Result<()> {
        self.admit(self.bytes.len() + data.len())?;
        self.bytes.extend_from_slice(data);
        Ok(())
    }

    fn admit(&mut self, length: usize) -> Result<()> {
        if length > self.max_length {
            return Err(Code::BODY_TOO_LARGE.because(format!(
                "The body is over the limit of {} MiB, counted after gzip decoding. Send less, or \
                 raise --max-body-mb.",
                self.max_length / MIB
            )));
        }
        self.share.grow_to(length)
    }
}

pub(super) fn is_gzipped(headers: &HeaderMap) -> Result<bool> {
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

fn stalled() -> Problem {
    Code::TIMEOUT.because(format!(
        "No more of the body arrived for {} s.",
        STALL_LIMIT.as_secs()
    ))
}
