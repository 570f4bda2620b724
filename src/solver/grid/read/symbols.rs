//! What stands in a cell, and what it means.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};

use crate::solver::number::{parse_whole, whole};
use crate::solver::{Error, Result};

/// The content of one cell. Numbers from 0 to 9 are kept as digits, so `1`, `"1"` and `true` are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Char(char),
    Number(i64),
}

impl Symbol {
    pub const SPACE: Self = Self::Char(' ');

    #[inline]
    pub fn number(number: i64) -> Self {
        match number {
            0..=9 => Self::Char(char::from(b'0' + number as u8)),
            _ => Self::Number(number),
        }
    }

    /// Reads one character, one whole number or a spreadsheet's `TRUE` or `FALSE`.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        let mut chars = text.chars();
        match (chars.next()?, chars.next()) {
            (only, None) => Some(Self::Char(only)),
            _ if text.eq_ignore_ascii_case("true") => Some(Self::number(1)),
            _ if text.eq_ignore_ascii_case("false") => Some(Self::number(0)),
            // "0." and ".0" are two cells of a maze sooner than they are a number.
            _ if text.starts_with('.') || text.ends_with('.') => None,
            _ => parse_whole(text).map(Self::number),
        }
    }

    #[inline]
    pub fn as_number(self) -> Option<i64> {
        match self {
            Self::Char(digit) => digit.to_digit(10).map(i64::from),
            Self::Number(number) => Some(number),
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Char(char) if char.is_ascii() => write!(f, "{char:?}"),
            Self::Char(char) => write!(f, "{char:?} (U+{:04X})", u32::from(char)),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

impl<'de> Deserialize<'de> for Symbol {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(SymbolVisitor)
    }
}

struct SymbolVisitor;

impl Visitor<'_> for SymbolVisitor {
    type Value = Symbol;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one character, a whole number or a boolean")
    }

    fn visit_bool<E>(self, value: bool) -> std::result::Result<Symbol, E> {
        Ok(Symbol::number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> std::result::Result<Symbol, E> {
        Ok(Symbol::number(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> std::result::Result<Symbol, E> {
        i64::try_from(value)
            .map(Symbol::number)
            .map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> std::result::Result<Symbol, E> {
        whole(value)
            .map(Symbol::number)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Symbol, E> {
        Symbol::parse(text).ok_or_else(|| {
            E::invalid_value(de::Unexpected::Other(&crate::solver::excerpt(text)), &self)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Floor,
    Wall,
    /// A maze's `S` or a dungeon's rogue.
    Start,
    Goal,
    Gold,
    Monster,
}

/// A request's own symbols, which add to the built-in ones or override them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    named: BTreeMap<Symbol, Role>,
    /// The role of every symbol that is not named. Setting it turns the built-in symbols off.
    pub other: Option<Role>,
}

impl Legend {
    /// Gives `symbols` a role. `key` is the legend's name for that role.
    pub fn name(&mut self, key: &str, symbols: &[Symbol], role: Role) -> Result<()> {
        const LARGEST: i64 = 1 << 32;
        let refuse = |message| Err(Error::request(format!("legend.{key}"), message));
        for &symbol in symbols {
            if symbol
                .as_number()
                .is_some_and(|number| !(-LARGEST..=LARGEST).contains(&number))
            {
                return refuse(format!(
                    "The legend's number {symbol} is beyond ±{LARGEST}."
                ));
            }
            if self
                .named
                .insert(symbol, role)
                .is_some_and(|earlier| earlier != role)
            {
                return refuse(format!(
                    "The legend gives {symbol} two roles. Name it under one key only."
                ));
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.other.is_none()
    }
}

/// Which built-in symbols apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Maze,
    MovingAi,
    Dungeon,
}

impl Dialect {
    fn role(self, symbol: char) -> Option<Role> {
        Some(match (self, symbol) {
            (Self::Maze, '.' | ' ' | '0')
            | (Self::MovingAi, '.' | 'G' | 'S')
            | (Self::Dungeon, '.' | ' ') => Role::Floor,
            (Self::Maze, 'W' | 'w' | '#' | 'X' | 'x' | '█' | '1')
            | (Self::MovingAi, '@' | 'O' | 'T' | 'W')
            | (Self::Dungeon, '#') => Role::Wall,
            (Self::Maze, 'S') | (Self::Dungeon, '@') => Role::Start,
            (Self::Maze, 'E') => Role::Goal,
            (Self::Dungeon, '$') => Role::Gold,
            (Self::Dungeon, 'a'..='z' | 'A'..='Z' | '*' | '&') => Role::Monster,
            _ => return None,
        })
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Maze => {
                "A maze has . 0 or space for floor, W w # X x █ or 1 for walls, and the markers S and E"
            }
            Self::MovingAi => "A Moving AI map has . G or S for floor and @ O T or W for walls",
            Self::Dungeon => {
                "A dungeon has . or space for floor, # for walls, @, $, and letters, * or & for monsters"
            }
        }
    }
}

/// The built-in symbols and the legend together.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    pub dialect: Dialect,
    legend: &'a Legend,
    ascii: [Option<Role>; 128],
}

impl<'a> Alphabet<'a> {
    pub fn new(dialect: Dialect, legend: &'a Legend) -> Self {
        let mut alphabet = Self {
            dialect,
            legend,
            ascii: [None; 128],
        };
        alphabet.ascii =
            std::array::from_fn(|byte| alphabet.look_up(Symbol::Char(char::from(byte as u8))));
        alphabet
    }

    #[inline]
    pub fn role(&self, symbol: Symbol) -> Option<Role> {
        match symbol {
            Symbol::Char(char) if char.is_ascii() => self.ascii[char as usize],
            _ => self.look_up(symbol),
        }
    }

    #[inline]
    fn look_up(&self, symbol: Symbol) -> Option<Role> {
        self.legend
            .named
            .get(&symbol)
            .copied()
            .or(self.legend.other)
            .or_else(|| match symbol {
                Symbol::Char(char) => self.dialect.role(char),
                Symbol::Number(_) => None,
            })
    }

    pub fn legend_names(&self, symbol: Symbol) -> bool {
        self.legend.named.contains_key(&symbol)
    }

    /// A grid that has such a symbol does not draw its floor with spaces.
    #[inline]
    pub fn is_visible_floor(&self, symbol: Symbol) -> bool {
        self.role(symbol) == Some(Role::Floor)
            && !matches!(symbol, Symbol::Char(' ' | '\t' | 'S' | 'E'))
    }
}
