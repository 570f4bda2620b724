//! Cutting a line into fields at its separators, and reading each field as a cell.

use crate::input::grid::symbols::{Alphabet, Symbol};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Separator {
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

    pub fn fields(self, line: &str) -> Fields<'_> {
        // A blank line has no cells, rather than one empty cell.
        let is_blank = line.bytes().all(|byte| byte == b' ');
        Fields {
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
        fields.rest.unwrap_or(&line[line.len()..])
    }
}

pub(crate) struct Fields<'t> {
    separator: Separator,
    rest: Option<&'t str>,
}

impl<'t> Iterator for Fields<'t> {
    type Item = &'t str;

    /// Fields are a byte or two long, so testing each byte beats searching for the next separator.
    #[inline]
    fn next(&mut self) -> Option<&'t str> {
        let mut text = self.rest.take()?;
        let length = match self.separator.mark {
            Some(mark) => {
                let quoted = quoted_length(text, mark).filter(|_| !self.separator.quotes_are_cells);
                let from = quoted.unwrap_or(0);
                let rest = text.bytes().skip(from).position(|byte| byte == mark as u8);
                rest.map(|rest| from + rest)
            }
            None => {
                text = Some(text.trim_ascii_start()).filter(|text| !text.is_empty())?;
                text.bytes().position(|byte| byte.is_ascii_whitespace())
            }
        };
        self.rest = length.map(|length| &text[length + 1..]);
        Some(&text[..length.unwrap_or(text.len())])
    }
}

/// Where the quotes end, if `text` starts with the mark itself in quotes, or with such as `"1,200"`.
#[inline]
fn quoted_length(text: &str, mark: char) -> Option<usize> {
    const LONGEST_NUMBER: usize = 40;
    let (&quote @ (b'"' | b'\''), inside) =
        text.trim_start_matches(' ').as_bytes().split_first()?
    else {
        return None;
    };
    let length = inside
        .iter()
        .take(LONGEST_NUMBER)
        .position(|&byte| byte == quote)?;
    let start = text.len() - inside.len();
    let content = &text[start..start + length];
    (content.chars().eq([mark]) || has_comma_in_number(content)).then_some(start + length + 1)
}

/// What is between a field's quotes, if it has any.
#[inline]
pub(crate) fn unquoted(field: &str) -> Option<&str> {
    let inside = |quote| field.trim_ascii().strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\''))
}

/// One symbol, one number or nothing, perhaps in quotes.
#[inline]
pub(crate) fn parse_cell(field: &str, alphabet: Alphabet) -> Option<Symbol> {
    match unquoted(field).unwrap_or(field.trim_ascii()) {
        "" => Some(Symbol::SPACE),
        "\"\"" => Some(Symbol::Char('"')),
        text if alphabet.has_decimals() => Symbol::parse_with_decimals(text),
        text => Symbol::parse(text),
    }
}

/// Whether a field is a number such as `21,5`, `1.021,5` or `1,200,000`.
pub(crate) fn has_comma_in_number(field: &str) -> bool {
    let number = unquoted(field).unwrap_or(field.trim_ascii());
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    let has_one_comma = mantissa.matches(',').count() == 1;
    let has_thousands =
        mantissa.contains(',') && mantissa.split(',').skip(1).all(|group| group.len() >= 3);
    (has_one_comma || has_thousands)
        && mantissa
            .trim_start_matches('-')
            .split([',', '.'])
            .all(is_digits)
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
