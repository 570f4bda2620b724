//! The `links` field.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::cell::GivenCell;
use super::fields::{Fields, named_values};
use super::object::object_only;
use crate::solver::grid::Size;
use crate::solver::maze::{LINK_LENGTHS, Link, MAX_LINKS};
use crate::solver::{Cell, Result};

/// One step between two cells that need not be neighbours: stairs, a teleporter, or the edge of a
/// world that wraps. The unit must be able to stand at both ends.
#[derive(Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
#[schema(as = Link)]
struct GivenLink {
    #[schema(value_type = Cell)]
    from: GivenCell,
    #[schema(value_type = Cell)]
    to: GivenCell,
    /// The step costs this times the cost of the cell that it enters. Default: 1.
    #[schema(value_type = Option<f64>, minimum = 1, maximum = 10_000)]
    length: Option<Length>,
    /// Whether it leads only from `from` to `to`. Default: false.
    one_way: Option<bool>,
}

object_only!(GivenLink, "a link with `from` and `to`");
named_values!(GivenLink);

#[derive(Clone, Copy)]
struct Length(f64);

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let length = f64::deserialize(deserializer)?;
        if LINK_LENGTHS.contains(&length) {
            return Ok(Self(length));
        }
        let (least, most) = LINK_LENGTHS.into_inner();
        Err(D::Error::custom(format!(
            "a length is from {least} to {most}, not {length:?}"
        )))
    }
}

pub(crate) struct GivenLinks(Vec<GivenLink>);

impl GivenLinks {
    pub fn declare(fields: &mut impl Fields) -> Self {
        let about = "Stairs, teleporters, or the edges of a world that wraps. They add to any that \
                     a stored map has, within the same limit.";
        Self(
            fields
                .list::<_, MAX_LINKS>("links", about)
                .unwrap_or_default(),
        )
    }

    pub fn declare_removed(fields: &mut impl Fields) -> Self {
        let about = "Removes each link that leads from `from` to `to`, whatever its length, before any \
                     are added. One that leads both ways goes whole.";
        Self(
            fields
                .list::<_, MAX_LINKS>("remove_links", about)
                .unwrap_or_default(),
        )
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The row and column of each one's ends.
    pub fn ends(&self) -> impl Iterator<Item = [i64; 2]> {
        self.0
            .iter()
            .flat_map(|link| [link.from, link.to])
            .map(GivenCell::coordinates)
    }

    /// The links, if their ends all lie inside a maze of this `size`. `field` is their list's name.
    pub fn checked(&self, size: Size, field: &str) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        for (index, given) in self.0.iter().enumerate() {
            let end = |cell: GivenCell, name: &str| {
                let inside = cell.within(size, "end of a link");
                inside.map_err(|error| error.in_field(format!("{field}[{index}].{name}")))
            };
            links.push(Link {
                from: end(given.from, "from")?,
                to: end(given.to, "to")?,
                length: given.length.map_or(1.0, |length| length.0),
                is_one_way: given.one_way.unwrap_or(false),
            });
        }
        Ok(links)
    }
}
