//! A user's own symbols.

use std::collections::BTreeMap;

use super::symbol::Symbol;
use crate::solver::{Error, Result};

/// What a symbol stands for. Each is also the legend's key for such symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Role {
    Floor,
    Wall,
    Start,
    Goal,
    Rogue,
    Gold,
    Monster,
}

impl Role {
    #[inline]
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Wall | Self::Monster)
    }
}

/// Symbols that add to the built-in ones, or override them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    named: BTreeMap<Symbol, Role>,
    /// The role of every symbol that is not named. Setting it turns the built-in symbols off.
    pub other: Option<Role>,
}

impl Legend {
    pub fn name(&mut self, symbols: &[Symbol], role: Role) -> Result<()> {
        const LARGEST: u64 = 1 << 32;
        let refuse = |message| Err(Error::request(format!("legend.{role}"), message));
        for &symbol in symbols {
            if symbol
                .as_number()
                .is_some_and(|number| number.unsigned_abs() > LARGEST)
            {
                return refuse(format!(
                    "The legend's number {symbol} is beyond ±{LARGEST}."
                ));
            }
            let earlier = self.named.insert(symbol, role);
            if earlier.is_some_and(|earlier| earlier != role) {
                return refuse(format!(
                    "The legend gives {symbol} two roles. Name it under one key only."
                ));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn role(&self, symbol: Symbol) -> Option<Role> {
        self.named.get(&symbol).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.other.is_none()
    }
}
