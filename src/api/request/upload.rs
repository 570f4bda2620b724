//! Receiving a body within its limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_ENCODING;
use headers::{ContentType, HeaderMapExt, Mime};
use http_body_util::BodyExt;
use hyper::body::Body as _;
use tokio::time::{Instant, timeout, timeout_at};

use crate::api::app::App;
use crate::api::problem::{Code, Problem, Result};
use crate::api::work::{MIB, Permit, SMALL_BYTES};
use crate::solver::excerpt;

/// How long a client may go without sending its body or reading its response.
pub(in crate::api) const STALL_LIMIT: Duration = Duration::from_secs(10);

/// A body that is still unfinished after this is a slow one.
const PROMPT: Duration = Duration::from_millis(25);

/// Shows the layers around a handler whether it received the whole body.
#[derive(Clone, Default)]
pub(in crate::api) struct BodyReceived(Arc<AtomicBool>);

impl BodyReceived {
    pub fn attach(request: &mut Request) -> Self {
        request
            .extensions_mut()
            .get_or_insert_default::<Self>()
            .clone()
    }

    pub(super) fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Bytes that stay within the body limit, and are paid for from the budget.
pub(super) struct Upload {
    pub bytes: Vec<u8>,
    pub permit: Permit,
    /// What the permit also pays for: the gzip that these bytes come from.
    pub other_bytes: usize,
    max_length: usize,
}

impl Upload {
    pub async fn receive(mut body: Body, app: &App) -> Result<Self> {
        let mut upload = Self {
            bytes: Vec::new(),
            permit: app.budget.empty_permit(),
            other_bytes: 0,
            max_length: app.max_body,
        };
        // A body that would not fit as things stand is refused early, but counts only as it arrives.
        let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
        check_length(declared, app.max_body)?;
        app.budget.empty_permit().cover(declared)?;
        let (prompt_until, mut slow_permit) =
            (Instant::now() + PROMPT, app.slow_bodies.empty_permit());
        while !body.is_end_stream() {
            let frame = match timeout_at(prompt_until, body.frame()).await {
                Ok(frame) => frame,
                Err(_) => {
                    let small_bytes =
                        Some(upload.bytes.len()).filter(|&bytes| bytes <= SMALL_BYTES);
                    let counted = slow_permit.resize(small_bytes.unwrap_or(0));
                    counted.map_err(|_| too_many_slow())?;
                    timeout(STALL_LIMIT, body.frame())
                        .await
                        .map_err(|_| stalled())?
                }
            };
            let Some(frame) = frame.transpose().map_err(broken_off)? else {
                break;
            };
            if let Some(data) = frame.data_ref() {
                upload.make_room(data.len(), declared);
                upload.append(data)?;
            }
        }
        Ok(upload)
    }

    pub fn append(&mut self, data: &[u8]) -> Result<()> {
        let length = self.bytes.len() + data.len();
        check_length(length, self.max_length)?;
        self.permit.cover(self.other_bytes + length)?;
        self.bytes.extend_from_slice(data);
        Ok(())
    }

    /// Grows towards the declared length in long strides, but only as the client keeps its word.
    fn make_room(&mut self, more: usize, declared: usize) {
        let needed = self.bytes.len() + more;
        if needed <= self.bytes.capacity() || needed > declared {
            return;
        }
        let room = declared.min(16 * needed);
        self.bytes.reserve_exact(room - self.bytes.len());
    }
}

fn check_length(length: usize, max_length: usize) -> Result<()> {
    if length > max_length {
        return Err(Code::BODY_TOO_LARGE.because(format!(
            "The body is over the limit of {} MiB, counted after gzip decoding. Send less, or raise --max-body-mb.",
            max_length / MIB
        )));
    }
    Ok(())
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

fn too_many_slow() -> Problem {
    Code::OVERLOADED.because("Too many bodies are arriving slowly. Try again shortly.")
}

fn stalled() -> Problem {
    Code::TIMEOUT.because(format!(
        "No more of the body arrived for {} s.",
        STALL_LIMIT.as_secs()
    ))
}

fn broken_off(error: axum::Error) -> Problem {
    Code::MALFORMED_BODY.because(format!("The body broke off: {error}."))
}

pub(super) fn is_form(headers: &HeaderMap) -> bool {
    headers
        .typed_get::<ContentType>()
        .is_some_and(|media_type| {
            Mime::from(media_type).essence_str() == "application/x-www-form-urlencoded"
        })
}
