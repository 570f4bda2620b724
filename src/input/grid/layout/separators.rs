//! Cutting a line into fields at its separators, and reading each field as a cell.

use super::lines::MAX_UNTRIMMED;
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::symbol::Symbol;
use crate::solver::grid::too_long_a_side;
use crate::solver::{Cell, Error, Result, Work, excerpt};

/// Cutting out and reading fields, for each byte of their line.
pub(in crate::input::grid) const WORK_FOR_A_BYTE: Work = Work(15);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input::grid) struct Separator {
    /// `None` for runs of spaces.
    pub mark: Option<char>,
    /// Whether `","` is two quotes with a separator between them, and not one cell.
    pub quotes_are_cells: bool,
}

impl Separator {
    pub const SPACES: Self = Self {
        mark: None,
        quotes_are_cells: false,
    };

    pub const fn by(mark: char) -> Self {
        Self {
            mark: Some(mark),
            ..Self::SPACES
        }
    }

    pub fn fields(self, line: &str) -> FieldIter<'_> {
        // A blank line has no cells, rather than one empty cell.
        let is_blank = line.bytes().all(|byte| byte == b' ');
        FieldIter {
            separator: self,
            rest: (!is_blank).then_some(line),
        }
    }

    /// What is left of `line` after `count` fields.
    pub fn skip(self, line: &str, count: usize) -> &str {
        let mut fields = self.fields(line);
        if let Some(last) = count.checked_sub(1) {
            fields.nth(last);
        }
        fields.rest.unwrap_or_default()
    }

    /// Replaces `symbols` with the cells of `line`. Returns the first field that is not one, with
    /// its column. Such a field only holds its place.
    pub fn read<'l, V: Vocabulary>(
        self,
        line: &'l str,
        symbols: &mut Vec<Symbol>,
    ) -> Result<Option<(usize, &'l str)>> {
        symbols.clear();
        let mut misfit = None;
        for field in self.fields(line) {
            if symbols.len() >= MAX_UNTRIMMED {
                return Err(too_long_a_side("columns"));
            }
            let symbol = parse_cell::<V>(field);
            if symbol.is_none() {
                misfit.get_or_insert((symbols.len(), field));
            }
            symbols.push(symbol.unwrap_or(Symbol::Char(char::REPLACEMENT_CHARACTER)));
        }
        Ok(misfit)
    }
}

pub(in crate::input::grid) struct FieldIter<'l> {
    separator: Separator,
    rest: Option<&'l str>,
}

impl<'l> Iterator for FieldIter<'l> {
    type Item = &'l str;

    #[inline]
    fn next(&mut self) -> Option<&'l str> {
        let mut text = self.rest.take()?;
        let Separator {
            mark,
            quotes_are_cells,
        } = self.separator;
        let length = match mark {
            Some(mark) => {
                field_length(text.as_bytes(), quotes_are_cells, |byte| byte == mark as u8)
            }
            None => {
                text = Some(text.trim_ascii_start()).filter(|text| !text.is_empty())?;
                field_length(text.as_bytes(), quotes_are_cells, |byte| {
                    byte.is_ascii_whitespace()
                })
            }
        };
        self.rest = text.get(length + 1..);
        Some(&text[..length])
    }
}

/// Fields are a byte or two long, so testing each byte beats searching for the next separator.
#[inline]
fn field_length(text: &[u8], quotes_are_cells: bool, is_separator: impl Fn(u8) -> bool) -> usize {
    let until_separator = |from: usize| {
        let place = text[from..].iter().position(|&byte| is_separator(byte));
        place.map_or(text.len(), |place| from + place)
    };
    let length = until_separator(0);
    // A separator between two quotes, as in `0,",",0`, is itself the cell.
    if let [quote @ (b'"' | b'\'')] = text[..length].trim_ascii()
        && length < text.len()
        && !quotes_are_cells
    {
        let longer = until_separator(length + 1);
        if text[length - 1] == *quote && text[length + 1..longer].trim_ascii_end() == [*quote] {
            return longer;
        }
    }
    length
}

/// One symbol, one number or nothing, perhaps in quotes.
#[inline]
pub(in crate::input::grid) fn parse_cell<V: Vocabulary>(field: &str) -> Option<Symbol> {
    let unquote = |quote| field.trim_ascii().strip_prefix(quote)?.strip_suffix(quote);
    match unquote('"')
        .or_else(|| unquote('\''))
        .unwrap_or(field.trim_ascii())
    {
        "" => Some(Symbol::SPACE),
        "\"\"" => Some(Symbol::Char('"')),
        text if V::HAS_DECIMALS => Symbol::parse_with_decimals(text),
        text => Symbol::parse(text),
    }
}

/// Whether a field is a number such as `21,5` or `1.021,5`.
pub(in crate::input::grid) fn has_decimal_comma(field: &str) -> bool {
    let Some((whole, fraction)) = field.trim_ascii().trim_matches('"').split_once(',') else {
        return false;
    };
    let starts_with_digit = |text: &str| text.starts_with(|char: char| char.is_ascii_digit());
    let with_point = || format!("{}.{fraction}", whole.replace('.', ""));
    starts_with_digit(whole.trim_start_matches('-'))
        && starts_with_digit(fraction)
        && with_point().parse::<f64>().is_ok()
}

#[cold]
pub(in crate::input::grid) fn not_a_cell<V: Vocabulary>(
    field: &str,
    cell: Cell,
    vocabulary: &V,
) -> Error {
    const LAYOUT: &str =
        "Use one separator, and remove any title or labels, or give `skip_rows` and `skip_cols`.";
    let is_number = field.trim_ascii().parse::<f64>().is_ok();
    let complaint = if has_decimal_comma(field) {
        "has a decimal comma. Write numbers with a decimal point, and with no mark between thousands.".to_owned()
    } else if V::HAS_DECIMALS {
        format!("is not a number. Write a decimal point, and not a decimal comma. {LAYOUT}")
    } else {
        let advice = if is_number {
            vocabulary.advice_on_numbers()
        } else {
            ""
        };
        format!("is not one symbol or one whole number. {LAYOUT}{advice}")
    };
    Error::grid(format!("{} at {cell} {complaint}", excerpt(field))).at(cell)
}
