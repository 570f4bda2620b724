//! Making a write only once, however often it is sent with the same `Idempotency-Key`.
//!
//! The write stores a receipt: a digest of the request, and the response. A repeat finds that and replays it. Two that
//! race both try to write, and the store refuses the second, which then finds the receipt too.

use axum::extract::FromRequestParts;
use axum::http::header::IF_MATCH;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, Method, Uri};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::job::Job;
use crate::api::app::App;
use crate::api::problem::{Code, Problem, Result};
use crate::api::reply::Reply;
use crate::api::work::{Estimate, Lane, Ticket, estimate};
use crate::sessions::SessionError;
use crate::store::{Receipt, StoredReceipt};

pub(in crate::api) const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
pub(in crate::api) const IDEMPOTENT_REPLAYED: HeaderName =
    HeaderName::from_static("idempotent-replayed");

/// A receipt's record is this byte, the request's digest, and then the response as JSON.
const FORMAT: u8 = 1;

/// The head of a request that creates, changes or deletes something.
pub(in crate::api) struct WriteHead {
    key: Option<(Uuid, Method, Uri)>,
}

/// A request's key, if it has one. Its write must store the `receipt`.
#[derive(Clone, Copy, Default)]
pub(in crate::api) struct Key(Option<KeyInUse>);

#[derive(Clone, Copy)]
struct KeyInUse {
    id: Uuid,
    digest: [u8; 32],
    capacity: u64,
}

/// Never edit it: add a format.
#[derive(Serialize, Deserialize)]
struct ResponseV1 {
    /// That of a 201.
    location: Option<String>,
    /// `null` for a 204.
    body: Value,
}

impl<S: Send + Sync> FromRequestParts<S> for WriteHead {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        if head
            .headers
            .get_all(IF_MATCH)
            .iter()
            .any(|tags| tags != "*")
        {
            return Err(Code::PRECONDITION_FAILED.because(
                "Nothing here has an ETag, so If-Match cannot hold. Give a named map's `version` as `if_version`, \
                 or a session's `turn` as `expected_turn`.",
            ));
        }
        let mut values = head.headers.get_all(IDEMPOTENCY_KEY).iter();
        let Some(value) = values.next() else {
            return Ok(Self { key: None });
        };
        // The header's draft standard has it in quotes.
        let id = value
            .to_str()
            .map(|text| Uuid::try_parse(text.trim_matches('"')));
        match (id, values.next()) {
            (Ok(Ok(id)), None) => Ok(Self {
                key: Some((id, head.method.clone(), head.uri.clone())),
            }),
            _ => Err(Code::INVALID_REQUEST
                .because(
                    "Idempotency-Key must be one UUID. Make a random one for each new request.",
                )
                .in_field("Idempotency-Key".to_owned())),
        }
    }
}

impl WriteHead {
    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// Runs `write`, unless it has been made before. `name` is that of the map which it is to, if that is named.
    pub async fn once<F: Future<Output = Result<Response>>>(
        self,
        mut job: Job,
        name: Option<&str>,
        write: impl FnOnce(Job, Key) -> F,
    ) -> Result<Response> {
        let Some((id, method, uri)) = self.key else {
            return write(job, Key::default()).await;
        };
        let (app, body) = (job.app.clone(), job.body());
        // A deletion makes room, so it is never refused for the want of it.
        let capacity = if method == Method::DELETE {
            u64::MAX
        } else {
            app.max_idempotency_keys
        };
        let hashing = Estimate::About(estimate::json(body.len()));
        let digest = job.run_once(hashing, move |_, _| {
            let head = format!(
                "{method} {}?{}\n",
                uri.path(),
                uri.query().unwrap_or_default()
            );
            Ok(Sha256::new_with_prefix(head)
                .chain_update(body)
                .finalize()
                .into())
        });
        let key = KeyInUse {
            id,
            digest: digest.await?,
            capacity,
        };
        if let Some(response) = key.replay(&app, name).await? {
            return Ok(response);
        }
        match write(job, Key(Some(key))).await {
            // A duplicate that was still on its way may be the cause.
            Err(problem) => key.replay(&app, name).await?.ok_or(problem),
            response => response,
        }
    }
}

impl Key {
    /// `reply` makes the response, without a named map's new version and without anything large.
    pub fn receipt<T: Serialize>(self, reply: impl FnOnce() -> Reply<T>) -> Option<Receipt> {
        let key = self.0?;
        let (location, body) = match reply() {
            Reply::Created { location, body } => (Some(location), Some(body)),
            Reply::Json(body) => (None, Some(body)),
            Reply::Svg(_) | Reply::Npy(_) | Reply::NoContent => (None, None),
        };
        let body = serde_json::to_value(body).expect("a response is JSON");
        let mut record = [&[FORMAT][..], &key.digest].concat();
        serde_json::to_writer(&mut record, &ResponseV1 { location, body })
            .expect("a response is JSON");
        Some(Receipt {
            key: key.id,
            record,
            capacity: key.capacity,
        })
    }

    pub fn receipt_of_deletion(self) -> Option<Receipt> {
        self.receipt(|| Reply::<()>::NoContent)
    }
}

impl KeyInUse {
    async fn replay(self, app: &App, name: Option<&str>) -> Result<Option<Response>> {
        let (shared, name) = (app.clone(), name.map(str::to_owned));
        let finding = app.pool.run(Ticket::new(Lane::Store), move || {
            let receipt = shared.store.find_receipt(self.id, name.as_deref())?;
            receipt
                .map(|receipt| self.response_of(receipt, &shared))
                .transpose()
        });
        finding.await?
    }

    fn response_of(self, receipt: StoredReceipt, app: &App) -> Result<Response> {
        let unreadable = || {
            Code::STORE_UNAVAILABLE.because("This Idempotency-Key was stored by a newer Wayfare.")
        };
        let record = receipt
            .record
            .strip_prefix(&[FORMAT])
            .ok_or_else(unreadable)?;
        let Some(json) = record.strip_prefix(&self.digest) else {
            return Err(Code::IDEMPOTENCY_KEY_REUSED.because(
                "This Idempotency-Key was used with another method, path, query string or body. Make a random one \
                 for each new request, and repeat a request byte for byte.",
            ));
        };
        let ResponseV1 { location, mut body } =
            serde_json::from_slice(json).map_err(|_| Problem::bug())?;
        if let Some(version) = receipt.version {
            body["version"] = version.into();
        }
        renew_what_was_created(&mut body, app)?;
        let reply = match location {
            Some(location) => Reply::Created { location, body },
            None if body.is_null() => Reply::NoContent,
            None => Reply::Json(body),
        };
        let mut response = reply.encode(Default::default(), &app.budget)?;
        response
            .headers_mut()
            .insert(IDEMPOTENT_REPLAYED, HeaderValue::from_static("true"));
        Ok(response)
    }
}

/// The caller learns its id only now, so its lifetime starts anew. A session also gives its surface back.
fn renew_what_was_created(body: &mut Value, app: &App) -> Result<()> {
    let id_in = |field| Uuid::try_parse(body[field].as_str()?).ok();
    if let Some(id) = id_in("map_id") {
        app.maps.prolong(id)?;
    } else if let Some(id) = id_in("session_id") {
        match app.sessions.read(id) {
            Ok(session) => body["surface"] = serde_json::json!(session.flight.surface()),
            Err(SessionError::NotFound) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
