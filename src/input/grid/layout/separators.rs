//! What stands between the cells of a line, if anything does.

use memchr::memchr;

use super::lines::MAX_UNTRIMMED;
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::symbol::Symbol;
use crate::solver::grid::too_long_a_side;
use crate::solver::{Cell, Error, Result, WorkLimit, excerpt};

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input::grid) struct Separator {
    /// `None` for runs of spaces.
    pub mark: Option<char>,
    /// Whether `","` is two quotes with a separator between them, and not one cell.
    quotes_are_cells: bool,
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

    /// `None` if each character is a cell. The first `skipped` fields of a line may be anything.
    pub fn detect<V: Vocabulary>(
        lines: &[&str],
        skipped: usize,
        vocabulary: &V,
        work: &WorkLimit,
    ) -> Result<Option<Self>> {
        for mark in ['\t', ';', ','] {
            work.cancel().check()?;
            if separates(mark, lines, vocabulary) {
                return Ok(Some(Self::by(mark).minding_quotes(lines, vocabulary)));
            }
        }
        let spaced = if V::HAS_CHARACTER_CELLS {
            !vocabulary.names(Symbol::SPACE) && is_spaced(lines, skipped, vocabulary, work)?
        } else {
            lines
                .iter()
                .any(|line| line.trim_matches(BLANKS).contains(' '))
        };
        Ok(spaced.then(|| Self::SPACES.minding_quotes(lines, vocabulary)))
    }

    /// A quote is a cell if the legend names it, or if one stands alone somewhere.
    fn minding_quotes(self, lines: &[&str], vocabulary: &impl Vocabulary) -> Self {
        let is_cell = |quote: char| {
            let mut quoting = lines.iter().filter(|line| line.contains(quote)).peekable();
            let is_alone = |field: &str| field.trim_ascii().chars().eq([quote]);
            quoting.peek().is_some() && vocabulary.names(Symbol::Char(quote))
                || quoting.any(|line| self.fields(line).any(is_alone))
        };
        Self {
            quotes_are_cells: is_cell('"') || is_cell('\''),
            ..self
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
    pub fn read<'l>(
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
            let symbol = parse_cell(field);
            if symbol.is_none() {
                misfit.get_or_insert((symbols.len(), field));
            }
            symbols.push(symbol.unwrap_or(Symbol::Char(char::REPLACEMENT_CHARACTER)));
        }
        Ok(misfit)
    }

    pub fn plural_name(self) -> &'static str {
        match self.mark {
            Some('\t') => "tabs",
            Some(';') => "semicolons",
            Some(_) => "commas",
            None => "spaces",
        }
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
pub(in crate::input::grid) fn parse_cell(field: &str) -> Option<Symbol> {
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
pub(in crate::input::grid) fn not_a_cell(field: &str, cell: Cell) -> Error {
    Error::grid(format!(
        "{} at {cell} is not one symbol or one whole number. Use one separator, and remove any \
         title or labels, or give `skip_rows` and `skip_cols`.",
        excerpt(field)
    ))
    .at(cell)
}

/// Whether `mark` stands between two cells somewhere, and is neither a cell nor a margin.
fn separates(mark: char, lines: &[&str], vocabulary: &impl Vocabulary) -> bool {
    let parts_cells = |line: &&str| {
        memchr(mark as u8, line.as_bytes()).is_some() && has_neighbouring_cells(line, mark)
    };
    let is_quoted = |line: &&str| {
        let mut fields = Separator::by(mark).fields(line);
        fields.any(|field| parse_cell(field) == Some(Symbol::Char(mark)))
    };
    let is_a_cell = vocabulary.names(Symbol::Char(mark))
        && (vocabulary.names(Symbol::Char('"'))
            || !lines
                .iter()
                .any(|line| line.contains('"') && is_quoted(line)));
    !is_a_cell
        && lines.iter().any(parts_cells)
        && !(mark == '\t' && tabs_are_margins(lines, vocabulary))
}

fn has_neighbouring_cells(line: &str, separator: char) -> bool {
    let mut after_cell = false;
    for field in Separator::by(separator).fields(line) {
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
fn is_spaced(
    lines: &[&str],
    skipped: usize,
    vocabulary: &impl Vocabulary,
    work: &WorkLimit,
) -> Result<bool> {
    let mut symbols = Vec::new();
    let mut has_visible_floor = false;
    for line in lines.iter().filter(|line| !line.trim_ascii().is_empty()) {
        work.cancel().check()?;
        let cells = Separator::SPACES.skip(line, skipped).trim_ascii();
        if !cells.contains(' ') || Separator::SPACES.read(cells, &mut symbols) != Ok(None) {
            return Ok(false);
        }
        has_visible_floor = has_visible_floor
            || symbols
                .iter()
                .any(|&symbol| vocabulary.is_visible_floor(symbol));
    }
    Ok(has_visible_floor)
}
