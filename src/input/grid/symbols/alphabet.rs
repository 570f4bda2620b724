//! What each symbol means.

use super::legend::Legend;
use super::symbol::Symbol;
use crate::solver::{Error, Role, Setting};

/// Which built-in symbols apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Maze,
    MovingAi,
    Dungeon,
    Heights,
    Costs,
}

impl Dialect {
    pub fn role(self, symbol: Symbol) -> Option<Role> {
        if matches!(self, Self::Heights | Self::Costs) {
            return symbol.as_float().map(|_| Role::Floor);
        }
        match (self, symbol.as_char()?) {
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

    /// The roles that its legend may name.
    pub fn roles(self) -> &'static [Role] {
        use Role::*;
        match self {
            Self::Maze | Self::MovingAi => &[Floor, Wall, Start, Goal],
            Self::Dungeon => &[Floor, Wall, Rogue, Gold, Monster, Exit],
            Self::Costs => &[Floor, Wall],
            Self::Heights => &[],
        }
    }

    fn summary(self) -> &'static str {
        match self {
            Self::MovingAi => "A Moving AI map has . G or S for floor and @ O T or W for walls.",
            Self::Dungeon => {
                "A dungeon has . or space for floor, # for walls, @, $, >, and letters, * or & for \
                 monsters."
            }
            _ => {
                "A maze has . 0 or space for floor, W w # X x █ or 1 for walls, and the markers \
                 S and E."
            }
        }
    }
}

/// What a symbol stands for, and on whose word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Meaning {
    /// The symbol itself, or the tile that it is a flipped form of.
    pub tile: Symbol,
    pub role: Role,
    pub authority: Authority,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Authority {
    Named,
    /// The legend's `other`.
    Other,
    BuiltIn,
}

/// The built-in symbols and the legend together.
#[derive(Clone, Copy)]
pub(crate) struct Alphabet<'a> {
    pub dialect: Dialect,
    pub legend: &'a Legend,
    /// What a raster has where nothing was measured.
    pub no_data: Option<Symbol>,
}

impl<'a> Alphabet<'a> {
    pub fn new(dialect: Dialect, legend: &'a Legend) -> Self {
        Self {
            dialect,
            legend,
            no_data: None,
        }
    }

    /// Whether every cell is a number. If not, any character can be one, and so can a space.
    pub fn is_numeric(self) -> bool {
        matches!(self.dialect, Dialect::Heights | Dialect::Costs)
    }

    #[inline]
    pub fn has_decimals(self) -> bool {
        self.dialect == Dialect::Costs
    }

    /// `None` for a symbol that cannot be a cell.
    pub fn meaning(self, symbol: Symbol) -> Option<Meaning> {
        let flipped = || self.own_meaning(symbol.unflipped()?);
        let other = || {
            Some(Meaning {
                tile: symbol,
                role: self.legend.other?,
                authority: Authority::Other,
            })
        };
        self.own_meaning(symbol).or_else(flipped).or_else(other)
    }

    /// What a symbol means in its own right, and not as one of all the others.
    pub fn own_meaning(self, tile: Symbol) -> Option<Meaning> {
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

    pub fn role(self, symbol: Symbol) -> Option<Role> {
        self.meaning(symbol).map(|meaning| meaning.role)
    }

    /// The role that a symbol would have if the legend had no `other`, and did not name it.
    pub fn built_in_role(self, symbol: Symbol) -> Option<Role> {
        let role = self.dialect.role(symbol)?;
        (!self.legend.replaces(role)).then_some(role)
    }

    /// Whether the user named the character, which makes it a cell and not layout.
    pub fn names(self, char: char) -> bool {
        self.legend.role(Symbol::Char(char)).is_some()
    }

    /// `None` unless the legend gives it a cost.
    pub fn cost(self, symbol: Symbol) -> Option<f64> {
        self.legend.cost(self.meaning(symbol)?.tile)
    }

    /// A grid that has such a symbol need not draw its floor with spaces.
    pub fn is_visible_floor(self, symbol: Symbol) -> bool {
        !matches!(symbol, Symbol::Char(' ' | '\t' | 'S' | 'E'))
            && self.role(symbol) == Some(Role::Floor)
    }

    /// Whether a symbol is a cell only because any number, any letter or any symbol is, if at all.
    pub fn may_be_a_label(self, symbol: Symbol) -> bool {
        let is_tile = |meaning: Meaning| {
            meaning.role != Role::Monster || meaning.authority == Authority::Named
        };
        self.is_numeric() || !self.own_meaning(symbol).is_some_and(is_tile)
    }

    /// The legend's letter, if it has `symbol` only in the other case.
    pub fn other_case(self, symbol: Symbol) -> Option<Symbol> {
        let letter = symbol.as_char()?;
        let mut cases = letter.to_lowercase().chain(letter.to_uppercase());
        cases
            .find(|&case| case != letter && self.names(case))
            .map(Symbol::Char)
    }

    /// Why a symbol has no meaning.
    pub fn why_unknown(self, symbol: Symbol) -> String {
        match (self.other_case(symbol), self.dialect.role(symbol)) {
            (Some(named), _) => format!("The legend has {named}, in the other case."),
            (None, Some(role)) => format!("The legend has its own symbols for the {role}."),
            (None, None) => self.dialect.summary().to_owned(),
        }
    }

    /// Only in a maze may a number be its cell's cost.
    pub fn suggest_costs(self, error: Error) -> Error {
        if self.dialect != Dialect::Maze {
            return error;
        }
        let condition = "If each number is its cell's cost, and 0 is then a wall";
        error.remedy(condition, Setting::NumbersAsCosts)
    }
}
