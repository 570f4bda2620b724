//! A user's own symbols.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::symbol::Symbol;
use crate::solver::maze::Palette;
#[cfg(feature = "server")]
use crate::solver::{Error, Result};

/// What a symbol stands for. Each is also the legend's key for such symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Role {
    Floor,
    Wall,
    Start,
    Goal,
    Rogue,
    Gold,
    Monster,
    Exit,
}

impl Role {
    #[inline]
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Wall | Self::Monster)
    }

    /// Whether each cell with this role must be recorded.
    #[inline]
    pub fn is_marker(self) -> bool {
        matches!(self, Self::Start | Self::Goal | Self::Rogue)
    }
}

/// Symbols that add to the built-in ones, or override them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Legend {
    named: BTreeMap<Symbol, Role>,
    /// Floor that was named with its cost.
    costs: BTreeMap<Symbol, f64>,
    /// Their different costs, to keep those within the limit.
    palette: Palette,
    /// The roles that have named symbols.
    roles: Vec<Role>,
    /// Numbers that were written in a string, which names only their digits.
    spelled: BTreeSet<i64>,
    /// The role of every symbol that is not named. Setting it turns the built-in symbols off.
    pub other: Option<Role>,
}

impl Legend {
    #[cfg(feature = "server")]
    pub fn name(&mut self, symbols: &[Symbol], role: Role) -> Result<()> {
        if !symbols.is_empty() {
            self.roles.push(role);
        }
        self.assign(symbols, role)
    }

    /// Makes `symbols` floor at `cost`.
    #[cfg(feature = "server")]
    pub fn price(&mut self, symbols: &[Symbol], cost: f64) -> Result<()> {
        self.palette.class_of(cost)?;
        for &symbol in symbols {
            let earlier = self.costs.insert(symbol, cost);
            if earlier.is_some_and(|earlier| earlier != cost) {
                let message = format!("The legend gives {symbol} two costs. Give it one.");
                return Err(Error::request("legend.costs", message));
            }
        }
        self.assign(symbols, Role::Floor)
    }

    pub fn cost(&self, symbol: Symbol) -> Option<f64> {
        self.costs.get(&symbol).copied()
    }

    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// Whether it gives a cost to a number or a digit.
    pub fn prices_numbers(&self) -> bool {
        self.costs.keys().any(|symbol| symbol.as_number().is_some())
    }

    #[cfg(feature = "server")]
    fn assign(&mut self, symbols: &[Symbol], role: Role) -> Result<()> {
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

    /// Remembers the numbers in a string such as "17" or "4, 17".
    #[cfg(feature = "server")]
    pub fn notice_numbers_in(&mut self, text: &str) {
        let words = text.split(|char: char| !char.is_ascii_digit() && char != '-');
        self.spelled
            .extend(words.filter_map(|word| word.parse::<i64>().ok()));
    }

    pub fn has_spelled_numbers(&self) -> bool {
        !self.spelled.is_empty()
    }

    /// Whether the user seems to have meant to name this number.
    pub fn only_spells(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Number(number) if self.spelled.contains(&number))
            && self.role(symbol).is_none()
    }

    /// Whether the user's own symbols take the place of the built-in one for `role`.
    pub fn replaces(&self, role: Role) -> bool {
        matches!(role, Role::Start | Role::Goal) && self.names_any(role)
    }

    pub fn names_any(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// Whether it could have turned walls into something else.
    pub fn bears_on_walls(&self) -> bool {
        self.other.is_some()
            || self
                .roles
                .iter()
                .any(|role| !matches!(role, Role::Start | Role::Goal | Role::Exit))
    }
}
