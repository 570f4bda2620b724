//! Lines of text: find what separates the cells, measure the rows, then paint what is inside the
//! margins.

use std::ops::Range;

use crate::input::grid::canvas::{Canvas, Painting, Vocabulary};
use crate::input::grid::layout::margins::{self, Crop};
use crate::input::grid::layout::separators::Separator;
use crate::input::grid::layout::survey::Survey;
use crate::input::grid::note::Note;
use crate::input::grid::options::{ReadOptions, empty_grid};
use crate::input::grid::symbol::Symbol;
use crate::solver::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    OneString,
    /// Each row was quoted on purpose, so its blanks are never layout.
    List,
}

pub(super) fn read<V: Vocabulary>(
    lines: &[&str],
    origin: Origin,
    vocabulary: &V,
    options: &ReadOptions,
) -> Result<Painting<V::Canvas>> {
    refuse_escaped_line_ends(lines, vocabulary)?;
    let mut notes = Vec::new();
    let separator = Separator::detect(lines, vocabulary, &options.cancel)?;
    if let Some(separator) = separator {
        let message = format!("Cells were separated by {}.", separator.plural_name());
        notes.push(Note::new("separator", message));
    }

    let tabs_are_layout = origin == Origin::OneString
        && separator != Some(Separator::Mark('\t'))
        && !vocabulary.names(Symbol::TAB);
    let mut lines = lines.to_vec();
    if tabs_are_layout {
        margins::drop_tab_indentation(&mut lines, &mut notes);
    }

    let survey = match separator {
        None => Survey::of_characters(&lines, vocabulary),
        Some(separator) => {
            Survey::of_fields(&lines, separator, vocabulary, &options.cancel, &mut notes)?
        }
    };
    let crop = choose_crop(&survey, origin, options, &mut notes)?;

    let mut canvas = vocabulary.canvas(crop.size());
    let mut symbols = Vec::new();
    for row in crop.rows.clone() {
        options.cancel.check()?;
        let cols = crop.clip(survey.outlines[row].len);
        match separator {
            Some(separator) => {
                separator.read(lines[row], row, &mut symbols)?;
                canvas.push_symbols(&symbols[cols])?;
            }
            None if lines[row].len() == survey.outlines[row].len => {
                canvas.push_ascii(&lines[row].as_bytes()[cols])?;
            }
            None => {
                read_characters(lines[row], cols, &mut symbols);
                canvas.push_symbols(&symbols)?;
            }
        }
    }
    Ok(Painting { canvas, notes })
}

fn read_characters(line: &str, cols: Range<usize>, symbols: &mut Vec<Symbol>) {
    symbols.clear();
    symbols.extend(
        line.chars()
            .take(cols.end)
            .skip(cols.start)
            .map(Symbol::Char),
    );
}

/// Decides which part of the text is the grid, and checks that it is a rectangle of an allowed
/// size.
fn choose_crop(
    survey: &Survey,
    origin: Origin,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Crop> {
    let crop = match (survey.has_visible_floor, origin) {
        (false, _) => margins::keep(&survey.outlines, notes),
        (true, Origin::OneString) => margins::trim(&survey.outlines, notes),
        (true, Origin::List) => Crop::whole(&survey.outlines),
    };
    if crop.size().cells() == 0 {
        return Err(empty_grid());
    }
    options.limit.check(crop.size())?;
    if survey.has_visible_floor {
        margins::check_even(&survey.row_lengths(&crop))?;
    }
    Ok(crop)
}

fn refuse_escaped_line_ends(lines: &[&str], vocabulary: &impl Vocabulary) -> Result<()> {
    match lines {
        [only] if only.contains(r"\n") && !vocabulary.names(Symbol::Char('\\')) => {
            Err(Error::grid(
                "The grid is one line with a literal backslash-n (\\n) in it. Its line breaks were \
             escaped twice: send real ones.",
            ))
        }
        _ => Ok(()),
    }
}
