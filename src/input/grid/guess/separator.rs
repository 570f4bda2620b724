//! What stands between the cells of a line, if anything does.

use memchr::memchr;

use super::labels::may_be_label;
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::layout::lines::Line;
use crate::input::grid::layout::separators::{
    Separator, WORK_FOR_A_BYTE, has_decimal_comma, parse_cell,
};
use crate::input::grid::layout::survey::Survey;
use crate::input::grid::note::Note;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::symbol::Symbol;
use crate::solver::{Result, WorkLimit};

const BLANKS: [char; 2] = [' ', '\t'];

/// `None` if each character is a cell. The first `skipped` fields of a line may be anything.
pub(in crate::input::grid) fn detect<V: Vocabulary>(
    lines: &[Line],
    skipped: usize,
    vocabulary: &V,
    work: &WorkLimit,
) -> Result<Option<Separator>> {
    for mark in ['\t', ';', ','] {
        if separates(mark, lines, vocabulary, work)? {
            return minding_quotes(Separator::by(mark), lines, vocabulary, work).map(Some);
        }
    }
    let is_spaced = if V::HAS_CHARACTER_CELLS {
        !vocabulary.names(Symbol::SPACE) && is_spaced(lines, skipped, vocabulary, work)?
    } else {
        lines
            .iter()
            .any(|line| line.trim_matches(BLANKS).contains(' '))
    };
    if !is_spaced {
        return Ok(None);
    }
    minding_quotes(Separator::SPACES, lines, vocabulary, work).map(Some)
}

pub(in crate::input::grid) fn note(separator: Separator) -> Note {
    let name = match separator.mark {
        Some('\t') => "tabs",
        Some(';') => "semicolons",
        Some(_) => "commas",
        None => "spaces",
    };
    Note::new("separator", format!("Cells were separated by {name}."))
}

/// Lines such as `12` are rows of digits, unless `cols` is 1 or each has a decimal point.
pub(in crate::input::grid) fn for_one_column<V: Vocabulary>(
    lines: &[Line],
    options: &ReadOptions,
) -> Option<Separator> {
    let is_decimal = |line: &Line| line.contains('.') && parse_cell::<V>(line).is_some();
    let has_numbers = !V::HAS_CHARACTER_CELLS && options.cols == Some(1);
    (has_numbers || V::HAS_DECIMALS && lines.iter().all(is_decimal)).then_some(Separator::SPACES)
}

/// Spreadsheets that part cells with semicolons also write seven thousand as `7.000`.
pub(in crate::input::grid) fn possible_thousands(
    separator: Separator,
    lines: &[Line],
    work: &WorkLimit,
) -> Result<Option<Note>> {
    if separator.mark != Some(';') {
        return Ok(None);
    }
    let mut example = None;
    for line in lines.iter().filter(|line| line.contains('.')) {
        work.spend(WORK_FOR_A_BYTE * line.len())?;
        let fields = separator
            .fields(line)
            .map(|field| field.trim_matches([' ', '"']));
        for field in fields.filter(|field| field.contains('.')) {
            // One such as 0.5 shows that the point is a decimal one.
            if !may_have_thousands(field) {
                return Ok(None);
            }
            example.get_or_insert(field);
        }
    }
    Ok(example.map(|example| {
        let message = format!(
            "The point in numbers such as {example} was read as a decimal point. If it parts \
             thousands, save the file without it."
        );
        Note::new("possible_thousands", message)
    }))
}

fn may_have_thousands(number: &str) -> bool {
    let Some((leading, last)) = number.trim_start_matches('-').split_once('.') else {
        return false;
    };
    let mut digits = leading.bytes().chain(last.bytes());
    (1..=3).contains(&leading.len())
        && !leading.starts_with('0')
        && last.len() == 3
        && digits.all(|byte| byte.is_ascii_digit())
}

/// Where no cell inside the grid is empty, an empty last field is only a separator too many.
pub(in crate::input::grid) fn drop_trailing(survey: &mut Survey, notes: &mut Vec<Note>) {
    if survey.has_gaps || survey.outlines.iter().all(|row| row.len == row.content.end) {
        return;
    }
    for row in &mut survey.outlines {
        row.len = row.content.end;
    }
    notes.push(trailing_note());
}

pub(in crate::input::grid) fn trailing_note() -> Note {
    Note::new(
        "trailing_separator",
        "Separators at the ends of rows were dropped.",
    )
}

/// Whether any line that has the character `wanted` passes `test`, which reads its fields.
fn any_line_with(
    wanted: char,
    lines: &[Line],
    work: &WorkLimit,
    test: impl Fn(&str) -> bool,
) -> Result<bool> {
    for line in lines {
        if memchr(wanted as u8, line.as_bytes()).is_some() {
            work.spend(WORK_FOR_A_BYTE * line.len())?;
            if test(line) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// A quote is a cell if the legend names it, or if one stands alone somewhere.
fn minding_quotes(
    separator: Separator,
    lines: &[Line],
    vocabulary: &impl Vocabulary,
    work: &WorkLimit,
) -> Result<Separator> {
    let is_cell = |quote: char| {
        let is_named = vocabulary.names(Symbol::Char(quote));
        let is_alone = |field: &str| field.trim_ascii().chars().eq([quote]);
        any_line_with(quote, lines, work, |line| {
            is_named || separator.fields(line).any(is_alone)
        })
    };
    Ok(Separator {
        quotes_are_cells: is_cell('"')? || is_cell('\'')?,
        ..separator
    })
}

/// Whether `mark` stands between two cells somewhere, and is neither a cell nor a margin.
fn separates<V: Vocabulary>(
    mark: char,
    lines: &[Line],
    vocabulary: &V,
    work: &WorkLimit,
) -> Result<bool> {
    let quotes_mark = |line: &str| {
        let mut fields = Separator::by(mark).fields(line);
        fields.any(|field| parse_cell::<V>(field) == Some(Symbol::Char(mark)))
    };
    let is_a_cell = vocabulary.names(Symbol::Char(mark))
        && (vocabulary.names(Symbol::Char('"')) || !any_line_with('"', lines, work, quotes_mark)?);
    Ok(!is_a_cell
        && any_line_with(mark, lines, work, |line| {
            has_neighbouring_cells::<V>(line, mark)
        })?
        && (mark == '\t' || is_in_every_row(mark, lines, vocabulary))
        && !(mark == '\t' && tabs_are_margins(lines, vocabulary, work)?))
}

/// A comma or a semicolon that some row lacks is only a symbol.
fn is_in_every_row<V: Vocabulary>(mark: char, lines: &[Line], vocabulary: &V) -> bool {
    let filled = lines
        .iter()
        .map(|line| line.trim_ascii())
        .filter(|line| !line.is_empty());
    let is_label = |line: &&str| !line.contains(mark) && may_be_label(line, vocabulary);
    let rows: Vec<&str> = filled.skip_while(is_label).collect();
    // A single column may have the mark after only some of its rows.
    let is_one_cell = |row: &&str| parse_cell::<V>(row.trim_end_matches(mark)).is_some();
    rows.iter().all(|row| row.contains(mark)) || rows.iter().all(is_one_cell)
}

fn has_neighbouring_cells<V: Vocabulary>(line: &str, separator: char) -> bool {
    let mut after_cell = false;
    for field in Separator::by(separator).fields(line) {
        // A number with a decimal comma is no cell, but it shows what parts the cells.
        let is_cell = parse_cell::<V>(field).is_some() || has_decimal_comma(field);
        if after_cell && is_cell {
            return true;
        }
        after_cell = is_cell;
    }
    false
}

/// Whether tabs only stand around the rows, and some row is longer than a cell.
fn tabs_are_margins<V: Vocabulary>(
    lines: &[Line],
    vocabulary: &V,
    work: &WorkLimit,
) -> Result<bool> {
    // Digits such as 010 are a row, unless the legend makes them one tile.
    let is_one_cell = |text: &str| {
        let is_tile = |symbol| text.starts_with('"') || vocabulary.names(symbol);
        V::HAS_CHARACTER_CELLS
            && (text.chars().nth(1).is_none() || parse_cell::<V>(text).is_some_and(is_tile))
    };
    let has_inner_tabs = |line: &str| has_neighbouring_cells::<V>(line.trim_matches(BLANKS), '\t');
    let mut texts = lines.iter().map(|line| line.trim_matches(BLANKS));
    Ok(!any_line_with('\t', lines, work, has_inner_tabs)? && !texts.all(is_one_cell))
}

/// Whether every row is several cells with spaces between them, and one of the cells is a visible
/// floor.
fn is_spaced<V: Vocabulary>(
    lines: &[Line],
    skipped: usize,
    vocabulary: &V,
    work: &WorkLimit,
) -> Result<bool> {
    let mut symbols = Vec::new();
    let mut has_visible_floor = false;
    for line in lines.iter().filter(|line| !line.trim_ascii().is_empty()) {
        if !line.contains(' ') {
            return Ok(false);
        }
        work.spend(WORK_FOR_A_BYTE * line.len())?;
        let cells = Separator::SPACES.skip(line, skipped).trim_ascii();
        if !cells.contains(' ') || Separator::SPACES.read::<V>(cells, &mut symbols) != Ok(None) {
            return Ok(false);
        }
        has_visible_floor = has_visible_floor
            || symbols
                .iter()
                .any(|&symbol| vocabulary.is_visible_floor(symbol));
    }
    Ok(has_visible_floor)
}
