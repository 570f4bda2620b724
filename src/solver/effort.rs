//! How long a planner searches.

use serde::Deserialize;

/// How hard a planner searches. On one core, `quick` takes about 0.1 s, `normal` 1 s and
/// `thorough` up to 10 s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "server", derive(clap::ValueEnum, utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effort {
    /// About a tenth of a second.
    Quick,
    /// About a second.
    #[default]
    Normal,
    /// Up to ten seconds.
    Thorough,
}
