//! The further rules that a level may be held to.

use enumset::{EnumSet, EnumSetType};

/// A further rule for a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumSetType, strum::Display, strum::IntoStaticStr)]
#[enumset(no_ops, no_super_impls)]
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
    /// No cell on the grid's edge can be walked to, whatever the monsters do.
    Enclosed,
    /// It has gold or an exit, and so something to check. This holds by default, unless `Exit`,
    /// `Gold` or `Connected` is required.
    GoldOrExit,
}

pub(crate) type Rules = EnumSet<LevelRule>;

/// Those that are `required`, and `GoldOrExit` if a level could otherwise pass with nothing checked.
pub(super) fn in_force(required: Rules) -> Rules {
    let enough = Rules::from([LevelRule::Exit, LevelRule::Gold, LevelRule::Connected]);
    if required.is_disjoint(enough) {
        required | LevelRule::GoldOrExit
    } else {
        required
    }
}
