//! What a request calls a stored map.

use std::fmt;
use std::sync::Arc;

use uuid::Uuid;

use super::error::MapError;

const LONGEST_NAME: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MapId {
    Snapshot(Uuid),
    Named(Arc<str>),
}

impl MapId {
    /// What is neither an id nor a name names no map.
    pub fn parse(text: &str) -> Result<Self, MapError> {
        match Uuid::try_parse(text) {
            Ok(id) => Ok(Self::Snapshot(id)),
            Err(_) => parse_name(text)
                .map(Self::Named)
                .map_err(|_| MapError::NotFound),
        }
    }
}

pub(crate) fn parse_name(text: &str) -> Result<Arc<str>, MapError> {
    let is_name = text.len() <= LONGEST_NAME
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text
            .chars()
            .all(|each| each.is_ascii_alphanumeric() || "-_.".contains(each))
        && Uuid::try_parse(text).is_err();
    is_name.then(|| text.into()).ok_or(MapError::BadName)
}

impl fmt::Display for MapId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Snapshot(id) => id.fmt(f),
            Self::Named(name) => name.fmt(f),
        }
    }
}
