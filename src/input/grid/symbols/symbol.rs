//! What stands in a cell.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use crate::input::number::{parse_whole, whole};
use crate::input::text::is_variation_selector;
use crate::solver::{Error, Refusal, Role, Setting, excerpt};

/// The content of one cell. Numbers from 0 to 9 are kept as digits, so `1`, `"1"` and `true` are
/// equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Char(char),
    Number(i64),
    /// The bits of any other `f64`. Only a table of costs has these.
    Decimal(i64),
}

impl Symbol {
    pub const SPACE: Self = Self::Char(' ');
    /// Holds the place of a field that is no symbol.
    pub const NOT_A_CELL: Self = Self::Char(char::REPLACEMENT_CHARACTER);

    #[inline]
    pub fn ascii(byte: u8) -> Self {
        Self::Char(char::from(byte))
    }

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
        let mut chars = text.chars().filter(|&char| !is_variation_selector(char));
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
    pub fn float(value: f64) -> Self {
        whole(value).map_or(Self::Decimal(value.to_bits().cast_signed()), Self::number)
    }

    /// As `parse`, and also any other number. The usual words for a missing one read as NaN.
    #[inline]
    pub fn parse_with_decimals(text: &str) -> Option<Self> {
        const MISSING: [&str; 5] = ["null", "none", "na", "n/a", "#n/a"];
        let is_missing = || MISSING.iter().any(|word| text.eq_ignore_ascii_case(word));
        let number = text.parse().ok().map(Self::float);
        number
            .or_else(|| Self::parse(text))
            .or_else(|| is_missing().then(|| Self::float(f64::NAN)))
    }

    #[inline]
    pub fn as_float(self) -> Option<f64> {
        match self {
            Self::Decimal(bits) => Some(f64::from_bits(bits.cast_unsigned())),
            _ => self.as_number().map(|number| number as f64),
        }
    }

    /// The tile that this is, if it is a 32-bit number with any of Tiled's four flip bits set.
    pub fn unflipped(self) -> Option<Self> {
        const FLIP_BITS: u32 = 0xf000_0000;
        let number = self.as_number()?;
        let signed = i32::try_from(number).map(i32::cast_unsigned);
        let bits = u32::try_from(number).or(signed).ok()?;
        (bits & FLIP_BITS != 0).then(|| Self::number((bits & !FLIP_BITS).into()))
    }

    /// For a tile, a number of its own, never 0, whose low bits pick a slot in a table. Finding and
    /// comparing these takes no branch on the kind of symbol.
    #[inline]
    pub fn code(self) -> u128 {
        match self {
            Self::Char(char) => 1 << 64 | u128::from(char),
            // Past the ASCII characters, with which small numbers would share slots.
            Self::Number(number) | Self::Decimal(number) => {
                2 << 64 | u128::from(number.cast_unsigned().wrapping_add(128))
            }
        }
    }

    /// As a legend's list has it.
    pub fn text(self) -> String {
        self.as_char()
            .map_or_else(|| self.to_string(), String::from)
    }

    /// The inverse of `text`.
    pub fn from_text(text: &str) -> Option<Self> {
        Self::parse(text).or_else(|| Self::parse_with_decimals(text))
    }

    /// The setting that names it as one of `roles`.
    pub fn named_as(self, roles: &[Role]) -> Setting {
        Setting::Legend {
            symbols: vec![self.text()],
            roles: roles.to_vec(),
        }
    }

    /// The refusal of a number that the legend has only in a string.
    pub fn only_spelled(self) -> Error {
        let message = format!(
            "A string in the legend names single characters, so it does not name {self}. Put the \
             number in a list, as [{self}]."
        );
        Error::refused(Refusal::Misnamed, message)
    }

    #[inline]
    pub fn as_char(self) -> Option<char> {
        match self {
            Self::Char(char) => Some(char),
            _ => None,
        }
    }

    #[inline]
    pub fn as_number(self) -> Option<i64> {
        match self {
            Self::Char(digit) => digit.to_digit(10).map(i64::from),
            Self::Number(number) => Some(number),
            Self::Decimal(_) => None,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Char(char) if char.is_ascii() => write!(f, "{char:?}"),
            Self::Char(char) => write!(f, "{char:?} (U+{:04X})", u32::from(char)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Decimal(bits) => write!(f, "{:?}", f64::from_bits(bits.cast_unsigned())),
        }
    }
}

/// Always a string, so that a client has one type to handle.
impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Char(char) => serializer.serialize_char(*char),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Symbol {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SymbolReader {
            takes_decimals: false,
        }
        .deserialize(deserializer)
    }
}

/// Reads one symbol from JSON.
#[derive(Clone, Copy)]
pub(crate) struct SymbolReader {
    pub takes_decimals: bool,
}

impl<'de> DeserializeSeed<'de> for SymbolReader {
    type Value = Symbol;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Symbol, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Visitor<'_> for SymbolReader {
    type Value = Symbol;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.takes_decimals {
            "a number or one character"
        } else {
            "one character, a whole number or a boolean"
        })
    }

    fn visit_bool<E>(self, value: bool) -> Result<Symbol, E> {
        Ok(Symbol::number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Symbol, E> {
        Ok(Symbol::number(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Symbol, E> {
        i64::try_from(value)
            .map(Symbol::number)
            .map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Symbol, E> {
        if self.takes_decimals {
            return Ok(Symbol::float(value));
        }
        whole(value)
            .map(Symbol::number)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Symbol, E> {
        let symbol = if self.takes_decimals {
            Symbol::parse_with_decimals(text)
        } else {
            Symbol::parse(text)
        };
        symbol.ok_or_else(|| E::invalid_value(de::Unexpected::Other(&excerpt(text)), &self))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Symbol, E> {
        if self.takes_decimals {
            return Ok(Symbol::float(f64::NAN));
        }
        Err(E::invalid_type(de::Unexpected::Unit, &self))
    }
}
