//! What each symbol of a maze or a dungeon means.

use super::legend::{Legend, Role};
use super::symbol::Symbol;
use crate::solver::{Cell, Error};

/// Which built-in symbols apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Maze,
    MovingAi,
    Dungeon,
}

impl Dialect {
    pub fn role(self, symbol: Symbol) -> Option<Role> {
        let Symbol::Char(char) = symbol else {
            return None;
        };
        match (self, char) {
            (Self::Maze, '.' | ' ' | '0') => Some(Role::Floor),
            (Self::Maze, 'W' | 'w' | '#' | 'X' | 'x' | '█' | '1') => Some(Role::Wall),
            (Self::Maze, 'S') => Some(Role::Start),
            (Self::Maze, 'E') => Some(Role::Goal),
            (Self::MovingAi, '.' | 'G' | 'S') => Some(Role::Floor),
            (Self::MovingAi, '@' | 'O' | 'T' | 'W') => Some(Role::Wall),
            (Self::Dungeon, '.' | ' ') => Some(Role::Floor),
            (Self::Dungeon, '#') => Some(Role::Wall),
            (Self::Dungeon, '@') => Some(Role::Rogue),
            (Self::Dungeon, '$') => Some(Role::Gold),
            (Self::Dungeon, '>') => Some(Role::Exit),
            (Self::Dungeon, 'a'..='z' | 'A'..='Z' | '*' | '&') => Some(Role::Monster),
            _ => None,
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Maze => {
                "A maze has . 0 or space for floor, W w # X x █ or 1 for walls, and the markers \
                 S and E"
            }
            Self::MovingAi => "A Moving AI map has . G or S for floor and @ O T or W for walls",
            Self::Dungeon => {
                "A dungeon has . or space for floor, # for walls, @, $, >, and letters, * or & for \
                 monsters"
            }
        }
    }
}

/// What a symbol stands for, and on whose word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Meaning {
    /// The symbol itself, or the tile that it is a flipped form of.
    pub tile: Symbol,
    pub role: Role,
    pub authority: Authority,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Authority {
    Named,
    /// The legend's `other`.
    Other,
    BuiltIn,
}

/// The built-in symbols and the legend together.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    pub dialect: Dialect,
    pub legend: &'a Legend,
}

impl Alphabet<'_> {
    pub fn meaning(&self, symbol: Symbol) -> Option<Meaning> {
        let own = self.own_meaning(symbol);
        let flipped = || self.own_meaning(symbol.unflipped()?);
        let other = || {
            Some(Meaning {
                tile: symbol,
                role: self.legend.other?,
                authority: Authority::Other,
            })
        };
        own.or_else(flipped).or_else(other)
    }

    /// `None` unless the legend gives it a cost.
    pub fn cost(&self, symbol: Symbol) -> Option<f64> {
        self.legend.cost(self.meaning(symbol)?.tile)
    }

    /// The role that a symbol would have if the legend had no `other`, and did not name it.
    pub fn built_in_role(&self, symbol: Symbol) -> Option<Role> {
        self.dialect
            .role(symbol)
            .filter(|&role| !self.legend.replaces(role))
    }

    fn own_meaning(&self, tile: Symbol) -> Option<Meaning> {
        let (role, authority) = match self.legend.role(tile) {
            Some(role) => (role, Authority::Named),
            None if self.legend.other.is_some() => return None,
            None => (self.built_in_role(tile)?, Authority::BuiltIn),
        };
        Some(Meaning {
            tile,
            role,
            authority,
        })
    }

    /// Only in a maze may a number be its cell's cost.
    pub fn advice_on_numbers(&self) -> &'static str {
        match self.dialect {
            Dialect::Maze => " If each number is its cell's cost, give `numbers` as `costs`.",
            _ => "",
        }
    }

    pub fn unknown(&self, symbol: Symbol, cell: Cell) -> Error {
        let advice = match self.dialect.role(symbol) {
            Some(role) => {
                format!("`legend.{role}` has taken its place. Name it under another key.")
            }
            None if self.legend.only_spells(symbol) => {
                format!(
                    "A string in `legend` names single characters. Write [{symbol}] for the number."
                )
            }
            None => format!("{}. Name any others in `legend`.", self.dialect.summary()),
        };
        let more = symbol.as_number().map_or("", |_| self.advice_on_numbers());
        Error::grid(format!("Unknown symbol {symbol} at {cell}. {advice}{more}")).at(cell)
    }
}
