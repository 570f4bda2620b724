//! What stands between the cells of a line, if anything does.

use memchr::memchr;

use super::lines::MAX_UNTRIMMED;
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::symbol::Symbol;
use crate::solver::grid::too_long_a_side;
use crate::solver::{Cancel, Cell, Error, Result, excerpt};

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input::grid) enum Separator {
    Mark(char),
    /// One or more.
    Spaces,
}

impl Separator {
    /// `None` if each character is a cell.
    pub fn detect<V: Vocabulary>(
        lines: &[&str],
        vocabulary: &V,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        for mark in ['\t', ';', ','] {
            cancel.check()?;
            if separates(mark, lines, vocabulary) {
                return Ok(Some(Self::Mark(mark)));
            }
        }
        let spaced = if V::HAS_CHARACTER_CELLS {
            !vocabulary.names(Symbol::SPACE) && is_spaced(lines, vocabulary, cancel)?
        } else {
            lines
                .iter()
                .any(|line| line.trim_matches(BLANKS).contains(' '))
        };
        Ok(spaced.then_some(Self::Spaces))
    }

    /// Replaces `symbols` with the cells of `line`, which is row `row`.
    pub fn read(self, line: &str, row: usize, symbols: &mut Vec<Symbol>) -> Result<()> {
        symbols.clear();
        let take = |field: &str| {
            if symbols.len() >= MAX_UNTRIMMED {
                return Err(too_long_a_side("columns"));
            }
            let symbol = parse_cell(field)
                .ok_or_else(|| not_a_cell(field, Cell::new(row, symbols.len())))?;
            symbols.push(symbol);
            Ok(())
        };
        match self {
            // A blank line has no cells, rather than one empty cell.
            Self::Mark(_) if line.bytes().all(|byte| byte == b' ') => {}
            Self::Mark(separator) => fields(line, separator).try_for_each(take)?,
            Self::Spaces => line.split_ascii_whitespace().try_for_each(take)?,
        }
        Ok(())
    }

    pub fn plural_name(self) -> &'static str {
        match self {
            Self::Mark('\t') => "tabs",
            Self::Mark(';') => "semicolons",
            Self::Mark(_) => "commas",
            Self::Spaces => "spaces",
        }
    }
}

/// Fields are a byte or two long, so testing each character beats searching for the next separator.
fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    line.split([separator])
}

/// One symbol, one number or nothing, perhaps in quotes.
#[inline]
fn parse_cell(field: &str) -> Option<Symbol> {
    let unquote = |quote| field.trim_ascii().strip_prefix(quote)?.strip_suffix(quote);
    match unquote('"')
        .or_else(|| unquote('\''))
        .unwrap_or(field.trim_ascii())
    {
        "" => Some(Symbol::SPACE),
        "\"\"" => Some(Symbol::Char('"')),
        text => Symbol::parse(text),
    }
}

#[cold]
fn not_a_cell(field: &str, cell: Cell) -> Error {
    Error::grid(format!(
        "{} at {cell} is not one symbol or one whole number. Remove any title, header or labels, \
         and use one separator.",
        excerpt(field)
    ))
    .at(cell)
}

/// Whether `mark` stands between two cells somewhere, and is neither a cell nor a margin.
fn separates(mark: char, lines: &[&str], vocabulary: &impl Vocabulary) -> bool {
    let parts_cells = |line: &&str| {
        memchr(mark as u8, line.as_bytes()).is_some() && has_neighbouring_cells(line, mark)
    };
    !vocabulary.names(Symbol::Char(mark))
        && lines.iter().any(parts_cells)
        && !(mark == '\t' && tabs_are_margins(lines, vocabulary))
}

fn has_neighbouring_cells(line: &str, separator: char) -> bool {
    let mut after_cell = false;
    for field in fields(line, separator) {
        let is_cell = parse_cell(field).is_some();
        if after_cell && is_cell {
            return true;
        }
        after_cell = is_cell;
    }
    false
}

/// Whether tabs only stand around the rows, and some row is longer than a cell.
fn tabs_are_margins<V: Vocabulary>(lines: &[&str], vocabulary: &V) -> bool {
    let texts = || lines.iter().map(|line| line.trim_matches(BLANKS));
    // Digits such as 010 are a row, unless the legend makes them one tile.
    let is_one_cell = |text: &str| {
        let is_tile = |symbol| text.starts_with('"') || vocabulary.names(symbol);
        V::HAS_CHARACTER_CELLS
            && (text.chars().nth(1).is_none() || parse_cell(text).is_some_and(is_tile))
    };
    let has_inner_tabs = |text: &str| text.contains('\t') && has_neighbouring_cells(text, '\t');
    !texts().any(has_inner_tabs) && !texts().all(is_one_cell)
}

/// Whether every row is several cells with spaces between them, and one of the cells is a visible
/// floor.
fn is_spaced(lines: &[&str], vocabulary: &impl Vocabulary, cancel: &Cancel) -> Result<bool> {
    let mut symbols = Vec::new();
    let mut visible_floor = false;
    for line in lines
        .iter()
        .map(|line| line.trim_ascii())
        .filter(|line| !line.is_empty())
    {
        cancel.check()?;
        if !line.contains(' ') || Separator::Spaces.read(line, 0, &mut symbols).is_err() {
            return Ok(false);
        }
        visible_floor = visible_floor
            || symbols
                .iter()
                .any(|&symbol| vocabulary.is_visible_floor(symbol));
    }
    Ok(visible_floor)
}
