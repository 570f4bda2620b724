//! What stands between the cells of a line, if anything does.

use memchr::memchr;

use super::joined;
use crate::input::grid::reading::Note;
use crate::input::grid::symbols::{Alphabet, Symbol};
use crate::input::grid::text::{
    BLANKS, Context, Line, Separator, Spacing, has_comma_in_number, parse_cell, unquoted,
};
use crate::solver::{Error, Refusal, Result, Role};

/// As `detect_spacing`, for the grid's own rows. It refuses what may be a separator of another kind.
pub(crate) fn find_spacing(lines: &[Line], context: Context) -> Result<Spacing> {
    let alphabet = context.alphabet;
    let spacing = detect_spacing(lines, context);
    let is_markdown_rule = |line: &Line| line.contains('|') && line.contains("--");
    let mut rows = lines
        .iter()
        .filter(|line| !line.is_blank() && !is_markdown_rule(line));
    let (Spacing::Adjacent, Some(first)) = (spacing, rows.next()) else {
        return Ok(spacing);
    };
    let ambiguity = |mark: char, message: String| {
        let setting = Symbol::Char(mark).named_as(&[Role::Floor, Role::Wall]);
        let error = Error::refused(Refusal::Separator, message)
            .at_row(0)
            .at_position(first.position());
        Err(if alphabet.is_numeric() {
            error
        } else {
            error.remedy("If it is a cell", setting)
        })
    };
    if let Some(mark) = hidden_separator(first, alphabet)
        && rows.all(|row| hidden_separator(row, alphabet) == Some(mark))
    {
        return ambiguity(
            mark,
            format!(
                "'{mark}' stands between the cells, as a separator would. Separate them with commas."
            ),
        );
    }
    if !context.is_list
        && !alphabet.names(' ')
        && joined::rows(lines, context)
            .is_some_and(|rows| joined::has_joined_walls(&rows, alphabet))
    {
        let message = "Every second column is blank, so a space may stand between the cells. If so, separate them with commas.";
        return ambiguity(' ', message.to_owned());
    }
    Ok(spacing)
}

/// A mark that parts all the cells of `line`, though it is not read as a separator.
pub(crate) fn hidden_separator(line: &str, alphabet: Alphabet) -> Option<char> {
    ['|', ':', '/'].into_iter().find(|&mark| {
        let mut fields = Separator::by(mark).fields(line.trim_ascii().trim_matches(mark));
        memchr(mark as u8, line.as_bytes()).is_some()
            && !alphabet.names(mark)
            && has_neighbouring_cells(line.trim_ascii().trim_matches(mark), mark, alphabet)
            && fields.all(|field| !field.is_empty() && parse_cell(field, alphabet).is_some())
    })
}

pub(crate) fn detect_spacing(lines: &[Line], context: Context) -> Spacing {
    let alphabet = context.alphabet;
    let separated = |mark| {
        let separator = Separator {
            mark,
            quotes_are_cells: false,
        };
        let quotes_are_cells = ['"', '\'']
            .into_iter()
            .any(|quote| is_a_cell(quote, separator, lines, alphabet));
        Spacing::Separated(Separator {
            mark,
            quotes_are_cells,
        })
    };
    let mark = ['\t', ';', ',']
        .into_iter()
        .find(|&mark| separates(mark, lines, alphabet));
    if mark.is_some() {
        separated(mark)
    } else if joined::rows(lines, context).is_some_and(|rows| joined::is_walled(&rows, alphabet)) {
        Spacing::Joined
    } else if is_spaced(lines, context) || is_one_column(lines, context) {
        separated(None)
    } else {
        Spacing::Adjacent
    }
}

pub(super) fn note(spacing: Spacing) -> Option<Note> {
    let name = match spacing {
        Spacing::Adjacent => return None,
        Spacing::Joined => "single spaces, so every second column was dropped",
        Spacing::Separated(separator) => match separator.mark {
            Some('\t') => "tabs",
            Some(';') => "semicolons",
            Some(_) => "commas",
            None => "spaces",
        },
    };
    Some(Note::new(
        "separator",
        format!("Cells were separated by {name}."),
    ))
}

fn lines_with<'l, 't>(wanted: char, lines: &'l [Line<'t>]) -> impl Iterator<Item = &'l Line<'t>> {
    lines
        .iter()
        .filter(move |line| memchr(wanted as u8, line.as_bytes()).is_some())
}

/// A quote is a cell if the legend names it, or if one stands alone somewhere.
fn is_a_cell(quote: char, separator: Separator, lines: &[Line], alphabet: Alphabet) -> bool {
    let is_alone = |field: &str| field.trim_ascii().chars().eq([quote]);
    lines_with(quote, lines)
        .any(|line| alphabet.names(quote) || separator.fields(line).any(is_alone))
}

/// Whether `mark` stands between two cells somewhere, and is neither a cell nor a margin.
fn separates(mark: char, lines: &[Line], alphabet: Alphabet) -> bool {
    let quotes_mark = |line: &Line| {
        let mut fields = Separator::by(mark).fields(line);
        fields.any(|field| parse_cell(field, alphabet) == Some(Symbol::Char(mark)))
    };
    let is_a_cell =
        alphabet.names(mark) && (alphabet.names('"') || !lines_with('"', lines).any(quotes_mark));
    !is_a_cell
        && lines_with(mark, lines).any(|line| has_neighbouring_cells(line, mark, alphabet))
        && match mark {
            '\t' => !tabs_are_margins(lines, alphabet),
            _ => is_in_every_row(mark, lines, alphabet),
        }
}

/// A comma or a semicolon that some row lacks is only a symbol, unless no symbol can be a cell.
fn is_in_every_row(mark: char, lines: &[Line], alphabet: Alphabet) -> bool {
    let rows = || lines.iter().filter(|line| !line.is_blank());
    // A single column may have the mark after only some of its rows.
    let is_one_cell =
        |row: &Line| parse_cell(row.trim_ascii().trim_end_matches(mark), alphabet).is_some();
    alphabet.is_numeric() || rows().all(|row| row.contains(mark)) || rows().all(is_one_cell)
}

fn has_neighbouring_cells(line: &str, mark: char, alphabet: Alphabet) -> bool {
    let mut after_cell = false;
    for field in Separator::by(mark).fields(line) {
        // A number with a comma is no cell, but it shows what parts the cells.
        let is_cell = parse_cell(field, alphabet).is_some() || has_comma_in_number(field);
        if after_cell && is_cell {
            return true;
        }
        after_cell = is_cell;
    }
    false
}

/// Whether tabs only stand around the rows, and some row is longer than a cell.
fn tabs_are_margins(lines: &[Line], alphabet: Alphabet) -> bool {
    // Digits such as 010 are a row, unless the legend makes them one tile.
    let is_one_cell = |text: &str| {
        let is_tile = |symbol| text.starts_with('"') || alphabet.legend.role(symbol).is_some();
        !alphabet.is_numeric()
            && (text.chars().nth(1).is_none() || parse_cell(text, alphabet).is_some_and(is_tile))
    };
    let has_inner_tabs =
        |line: &Line| has_neighbouring_cells(line.trim_matches(BLANKS), '\t', alphabet);
    !lines_with('\t', lines).any(has_inner_tabs)
        && !lines
            .iter()
            .all(|line| is_one_cell(line.trim_matches(BLANKS)))
}

/// Among numbers, any space parts cells. Otherwise every row must be several cells with spaces
/// between them, and one of the cells a visible floor.
fn is_spaced(
    lines: &[Line],
    Context {
        alphabet, options, ..
    }: Context,
) -> bool {
    if alphabet.is_numeric() {
        return lines
            .iter()
            .any(|line| line.trim_matches(BLANKS).contains(' '));
    }
    let mut has_visible_floor = false;
    let mut is_cell = |field: &str| {
        let symbol = parse_cell(field, alphabet);
        has_visible_floor =
            has_visible_floor || symbol.is_some_and(|symbol| alphabet.is_visible_floor(symbol));
        symbol.is_some()
    };
    let is_row = |line: &Line| {
        let cells = Separator::SPACES
            .skip(line.text, options.skipped_cols())
            .trim_ascii();
        cells.contains(' ') && Separator::SPACES.fields(cells).all(&mut is_cell)
    };
    !alphabet.names(' ')
        && lines.iter().filter(|line| !line.is_blank()).all(is_row)
        && has_visible_floor
}

/// Lines such as `12` are rows of digits, unless `cols` is 1, or each is quoted or has a decimal point.
fn is_one_column(
    lines: &[Line],
    Context {
        alphabet, options, ..
    }: Context,
) -> bool {
    let is_decimal = |line: &Line| {
        alphabet.has_decimals() && line.contains('.') && parse_cell(line, alphabet).is_some()
    };
    let is_quoted = |line: &Line| unquoted(line).is_some();
    alphabet.is_numeric()
        && (options.cols == Some(1) || lines.iter().all(is_decimal) || lines.iter().any(is_quoted))
}
