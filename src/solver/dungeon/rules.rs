//! The further rules that a level may be held to.

use strum::VariantArray;

/// A further rule for a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum LevelRule {
    /// It has an exit.
    Exit,
    /// It has some gold.
    Gold,
    /// Each of its exits can be reached.
    AllExits,
    /// Walls alone part no area from the rogue.
    Connected,
    /// It has gold or an exit, and so something to check. This holds by default, unless `Exit`,
    /// `Gold` or `Connected` is required.
    GoldOrExit,
}

/// A set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rules(u8);

impl Rules {
    pub fn contains(self, rule: LevelRule) -> bool {
        self.0 >> rule as u8 & 1 == 1
    }

    pub fn with(self, rule: LevelRule) -> Self {
        Self(self.0 | 1 << rule as u8)
    }

    /// These, and `GoldOrExit` if a level could otherwise pass with nothing checked.
    pub(super) fn in_force(self) -> Self {
        let enough = [LevelRule::Exit, LevelRule::Gold, LevelRule::Connected];
        if enough.into_iter().any(|rule| self.contains(rule)) {
            return self;
        }
        self.with(LevelRule::GoldOrExit)
    }

    /// In the order in which `LevelRule` lists them.
    pub fn iter(self) -> impl Iterator<Item = LevelRule> {
        let all = LevelRule::VARIANTS.iter().copied();
        all.filter(move |&rule| self.contains(rule))
    }
}

impl FromIterator<LevelRule> for Rules {
    fn from_iter<I: IntoIterator<Item = LevelRule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::default(), Self::with)
    }
}
