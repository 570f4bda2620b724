//! What a cell of a maze or a dungeon is.

/// What a symbol stands for. Over HTTP, each is also the legend's key for such symbols.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// A cell that can be entered.
    Floor,
    /// A cell that cannot.
    Wall,
    /// Where a maze's route starts.
    Start,
    /// Where it ends.
    Goal,
    /// Where a dungeon's rogue starts.
    Rogue,
    /// A piece of gold.
    Gold,
    /// A sleeping monster.
    Monster,
    /// A dungeon's exit.
    Exit,
}

impl Role {
    #[inline]
    pub(crate) fn is_open(self) -> bool {
        !matches!(self, Self::Wall | Self::Monster)
    }

    /// Whether it is plain floor or a wall.
    pub(crate) fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Wall)
    }

    /// Whether each cell with this role must be recorded.
    #[inline]
    pub(crate) fn is_marker(self) -> bool {
        matches!(self, Self::Start | Self::Goal | Self::Rogue)
    }
}
