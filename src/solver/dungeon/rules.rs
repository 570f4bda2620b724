//! The further rules that a level may be held to.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// A further rule for a level. `exit`: it has one. `gold`: it has some. `all_exits`: each can be
/// reached. `connected`: walls alone part no area from the rogue.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray, strum::Display,
)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum LevelRule {
    Exit,
    Gold,
    AllExits,
    Connected,
}

/// A set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rules(u8);

impl Rules {
    pub fn contains(self, rule: LevelRule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    /// In the order in which `LevelRule` lists them.
    pub fn iter(self) -> impl Iterator<Item = LevelRule> {
        let all = LevelRule::VARIANTS.iter().copied();
        all.filter(move |&rule| self.contains(rule))
    }
}

impl FromIterator<LevelRule> for Rules {
    fn from_iter<I: IntoIterator<Item = LevelRule>>(rules: I) -> Self {
        Self(rules.into_iter().fold(0, |set, rule| set | 1 << rule as u8))
    }
}
