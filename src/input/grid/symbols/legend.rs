//! A user's own symbols.

use std::collections::{BTreeMap, BTreeSet};

use super::symbol::Symbol;
use crate::solver::maze::{Kind, check_kind_count};
use crate::solver::{Error, Result, Role};

/// Symbols that add to the built-in ones, or override them. [`ParseOptions`](crate::ParseOptions)
/// has an example.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    named: BTreeMap<Symbol, Role>,
    /// Floor that was named with its cost.
    costs: BTreeMap<Symbol, f64>,
    pub(crate) kinds: Vec<Kind>,
    /// Each is a place in `kinds`, plus 1.
    kinds_of_symbols: BTreeMap<Symbol, u8>,
    /// The roles that were given.
    pub(crate) roles: Vec<Role>,
    /// Numbers that were written in a string, which names only their digits.
    spelled: BTreeSet<i64>,
    /// The role of every symbol that is not named. Setting it turns the built-in symbols off.
    pub(crate) other: Option<Role>,
}

impl Legend {
    pub(crate) fn name(&mut self, symbols: &[Symbol], role: Role) -> Result<()> {
        // An empty list of monsters says that no letter is one.
        if !symbols.is_empty() || role == Role::Monster {
            self.roles.push(role);
        }
        self.assign(symbols, role)
    }

    /// Makes `symbols` floor at `cost`.
    pub(crate) fn price(&mut self, symbols: &[Symbol], cost: f64) -> Result<()> {
        self.price_as(symbols, cost, 0)
    }

    /// Those of an impassable kind are read as floor, since some profile may cross them.
    pub(crate) fn declare_kind(&mut self, symbols: &[Symbol], kind: Kind) -> Result<()> {
        let known = self.kinds.iter().position(|other| other.name == kind.name);
        let place = known.unwrap_or(self.kinds.len());
        check_kind_count(place + 1, std::iter::empty())?;
        self.kinds.extend(known.is_none().then_some(kind));
        if self.kinds[place] != kind {
            let name = kind.name;
            let message = match self.kinds[place].cost == kind.cost {
                true => format!(
                    "The kind `{name}` is `opaque` in only some of the legend's entries. Make them agree."
                ),
                false => format!("The legend gives the kind `{name}` two costs. Give it one."),
            };
            return Err(Error::request("legend.costs", message));
        }
        self.price_as(
            symbols,
            if kind.cost == 0.0 { 1.0 } else { kind.cost },
            place as u8 + 1,
        )
    }

    fn price_as(&mut self, symbols: &[Symbol], cost: f64, kind: u8) -> Result<()> {
        for &symbol in symbols {
            let earlier = self.costs.insert(symbol, cost);
            if earlier.is_some_and(|earlier| earlier != cost || self.kind_number(symbol) != kind) {
                let message = format!("The legend gives {symbol} two costs or kinds. Give it one.");
                return Err(Error::request("legend.costs", message));
            }
            self.kinds_of_symbols
                .extend((kind > 0).then_some((symbol, kind)));
        }
        self.assign(symbols, Role::Floor)
    }

    /// Its kind's place in `kinds` plus 1, or 0.
    pub(crate) fn kind_number(&self, symbol: Symbol) -> u8 {
        self.kinds_of_symbols.get(&symbol).copied().unwrap_or(0)
    }

    pub(crate) fn is_impassable(&self, symbol: Symbol) -> bool {
        let place = usize::from(self.kind_number(symbol)).checked_sub(1);
        place.is_some_and(|place| self.kinds[place].cost == 0.0)
    }

    pub(crate) fn check_kind_count(&self) -> Result<()> {
        let without_kinds = self
            .costs
            .iter()
            .filter(|&(&symbol, _)| self.kind_number(symbol) == 0);
        check_kind_count(self.kinds.len(), without_kinds.map(|(_, &cost)| cost))
            .map_err(|error| error.in_field("legend.costs"))
    }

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

    /// Remembers the numbers in a string such as "17" or "4, 17".
    pub(crate) fn notice_numbers_in(&mut self, text: &str) {
        let words = text.split(|char: char| !char.is_ascii_digit() && char != '-');
        self.spelled
            .extend(words.filter_map(|word| word.parse::<i64>().ok()));
    }

    #[inline]
    pub(crate) fn role(&self, symbol: Symbol) -> Option<Role> {
        self.named.get(&symbol).copied()
    }

    /// Those that it names, with their roles.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (Symbol, Role)> {
        self.named.iter().map(|(&symbol, &role)| (symbol, role))
    }

    pub(crate) fn cost(&self, symbol: Symbol) -> Option<f64> {
        self.costs.get(&symbol).copied()
    }

    pub(crate) fn costs(&self) -> impl Iterator<Item = f64> {
        self.costs.values().copied()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.named.is_empty()
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// Whether it gives a cost to a number or a digit.
    pub(crate) fn prices_numbers(&self) -> bool {
        self.costs.keys().any(|symbol| symbol.as_number().is_some())
    }

    /// Whether the user seems to have meant to name this number.
    pub(crate) fn only_spells(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Number(number) if self.spelled.contains(&number))
            && self.role(symbol).is_none()
    }

    /// Whether the user's own symbols take the place of the built-in ones for `role`.
    pub(crate) fn replaces(&self, role: Role) -> bool {
        matches!(role, Role::Start | Role::Goal | Role::Monster) && self.roles.contains(&role)
    }
}
