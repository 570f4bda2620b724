//! Options in the query string.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use super::body::invalid_field;
use super::problem::{Problem, Result};
use crate::input::json::cause_of;
use crate::solver::excerpt;

pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let pairs = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
            .map(Self)
            .map_err(|error| {
                invalid_field(
                    error.path(),
                    &error
                        .inner()
                        .to_string()
                        .replace("unknown field", "unknown query key"),
                )
            })
    }
}

/// For a route that takes no query keys, so that a stray one is refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoOptions {}

/// Reads a number or a flag as it would be read in JSON. Python's `True` passes too.
pub(super) fn scalar<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> std::result::Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    serde_json::from_str(&text.to_ascii_lowercase()).map_err(|error| match error.is_data() {
        true => D::Error::custom(cause_of(&error)),
        false => D::Error::custom(format!("{} is not a number, true or false", excerpt(&text))),
    })
}

/// The one value of an option that may stand in the body, in the query, or in both alike.
pub(super) fn agree<T: PartialEq>(
    name: &str,
    in_body: Option<T>,
    in_query: Option<T>,
) -> Result<Option<T>> {
    match (in_body, in_query) {
        (Some(a), Some(b)) if a != b => Err(Problem::invalid(
            name,
            format!("`{name}` differs between the JSON and the query. Give it once."),
        )),
        (in_body, in_query) => Ok(in_body.or(in_query)),
    }
}
