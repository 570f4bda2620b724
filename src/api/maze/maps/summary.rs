//! A map's id in a path, and its summary in a response.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

use crate::answers::{GridSummary, MapSource};
use crate::api::app::App;
use crate::api::problem::{Problem, Result};
use crate::input::request::{Fields, Whole};
use crate::maps::MapId;
use crate::store::NEVER_MS;

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(in crate::api) struct MapPath(
    /// A name of your choice, or the `map_id` that `POST /maze/maps` answered. Store the map first,
    /// since the example names none.
    #[param(example = "world")]
    pub String,
);

impl<S: Send + Sync> FromRequestParts<S> for MapPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        Ok(Self(path.map(|path| path.0).unwrap_or_default()))
    }
}

/// Every language's JSON holds it exactly.
pub(super) type Version = Whole<u64, 0, { (1 << 53) - 1 }>;

pub(super) fn if_version(fields: &mut impl Fields, about: &str) -> Option<u64> {
    let version = fields.option::<Version>("if_version", about);
    version.map(|version| version.0)
}

#[derive(Clone, Serialize, ToSchema)]
pub(super) struct MapAnswer {
    /// Its name, or for a snapshot an id that cannot be guessed. Whoever has it can query or delete the map.
    map_id: String,
    /// In the year 9999, except for a snapshot under `--map-ttl-secs`. Then it is the earliest that the
    /// map can expire, and each request that names the map makes it later.
    #[schema(format = DateTime)]
    expires_at: String,
    #[serde(flatten)]
    pub grid: GridSummary,
    /// With `include=source`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<MapSource>,
}

impl MapAnswer {
    /// It must be made before the map is stored or named, which is what keeps its promise.
    pub fn new(id: &MapId, grid: GridSummary, app: &App) -> Self {
        let expiry_ms = match id {
            MapId::Snapshot(_) => app.maps.promised_expiry_ms(),
            MapId::Named(_) => NEVER_MS,
        };
        Self::expiring(id.to_string(), expiry_ms, grid)
    }

    pub fn without_echo(&self) -> Self {
        Self {
            map_id: self.map_id.clone(),
            expires_at: self.expires_at.clone(),
            grid: GridSummary::new(self.grid.size(), self.grid.notes.clone(), None),
            source: None,
        }
    }

    pub fn expiring(map_id: String, expiry_ms: i64, grid: GridSummary) -> Self {
        let expires_at = Timestamp::from_millisecond(expiry_ms).unwrap_or(Timestamp::MAX);
        Self {
            map_id,
            expires_at: format!("{expires_at:.3}"),
            grid,
            source: None,
        }
    }
}
