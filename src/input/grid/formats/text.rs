//! Lines of text: find what separates the cells, measure the rows, then paint what is inside the
//! margins.

use std::ops::Range;

use super::table;
use crate::input::grid::canvas::{Canvas, Vocabulary};
use crate::input::grid::layout::joined::unjoin;
use crate::input::grid::layout::labels;
use crate::input::grid::layout::lines::after_characters;
use crate::input::grid::layout::margins::{self, Crop};
use crate::input::grid::layout::painting::Painting;
use crate::input::grid::layout::places::{Places, Spacing};
use crate::input::grid::layout::separators::{Separator, not_a_cell};
use crate::input::grid::layout::survey::Survey;
use crate::input::grid::legend::Role;
use crate::input::grid::note::Note;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::symbol::Symbol;
use crate::solver::{Cell, Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    OneString,
    /// Each row was quoted on purpose, so its blanks are never layout.
    List,
}

pub(super) struct TextReader<'a, V> {
    pub origin: Origin,
    pub vocabulary: &'a V,
    pub options: &'a ReadOptions,
}

impl<V: Vocabulary> TextReader<'_, V> {
    /// Reads lines that may have labels above them.
    pub fn read(&self, lines: &[&str]) -> Result<Painting<V::Canvas>> {
        refuse_escaped_line_ends(lines, self.vocabulary)?;
        let outcome = self.read_rows(lines);
        if self.options.skip.is_some() {
            return outcome;
        }
        match outcome {
            Ok(mut painting) if V::HAS_CHARACTER_CELLS => {
                let doubt = labels::possible_label(lines, painting.canvas.size(), self.vocabulary);
                painting.notes.extend(doubt);
                Ok(painting)
            }
            Ok(heights) => Ok(heights),
            Err(refusal) => {
                labels::read_below(lines, self.vocabulary, refusal, |rows| self.read_rows(rows))
            }
        }
    }

    /// Reads lines that are all rows, or blank.
    pub fn read_rows(&self, lines: &[&str]) -> Result<Painting<V::Canvas>> {
        let skipped = self.options.skip.unwrap_or_default().cols;
        let may_trim = self.origin == Origin::OneString;
        let separator = Separator::detect(lines, skipped, self.vocabulary, &self.options.work)?;
        let mark = separator.and_then(|separator| separator.mark);
        if V::HAS_CHARACTER_CELLS
            && mark.is_none()
            && let Some(unjoined) = unjoin(lines, skipped, may_trim, self.vocabulary)
        {
            let rows: Vec<&str> = unjoined.rows.iter().map(String::as_str).collect();
            return self.paint(
                &rows,
                &unjoined.originals,
                Spacing::Every(2),
                unjoined.notes,
            );
        }

        let mut notes = Vec::new();
        if let Some(separator) = separator {
            let message = format!("Cells were separated by {}.", separator.plural_name());
            notes.push(Note::new("separator", message));
        }
        let mut lines = lines.to_vec();
        if may_trim && mark != Some('\t') && !self.vocabulary.names(Symbol::TAB) {
            margins::drop_tab_indentation(&mut lines, &mut notes);
        }
        if skipped > 0 {
            for line in &mut lines {
                *line = skip_cells(line, separator, skipped);
            }
        }
        if let Some(mark) = mark
            && !self.options.locate
            && let Some((canvas, note)) = table::read(&lines, mark, self.vocabulary, self.options)
        {
            notes.extend(note);
            return Ok(Painting {
                canvas,
                notes,
                places: None,
            });
        }
        self.paint(
            &lines,
            &lines,
            separator.map_or(Spacing::Every(1), Spacing::Separated),
            notes,
        )
    }

    /// `originals` are the `lines` as they stand in the text, with their cells at that `spacing`.
    fn paint(
        &self,
        lines: &[&str],
        originals: &[&str],
        spacing: Spacing,
        mut notes: Vec<Note>,
    ) -> Result<Painting<V::Canvas>> {
        let work = &self.options.work;
        let separator = match spacing {
            Spacing::Every(_) => None,
            Spacing::Separated(separator) => Some(separator),
        };
        let survey = match separator {
            None => Survey::of_characters(lines, self.vocabulary),
            Some(separator) => {
                Survey::of_fields(lines, separator, self.vocabulary, work, &mut notes)?
            }
        };
        let crop = self.choose_crop(&survey, &mut notes)?;

        let mut canvas = self.vocabulary.canvas(crop.size(), self.options);
        let mut symbols = Vec::new();
        for row in crop.rows.clone() {
            work.cancel().check()?;
            let cols = crop.clip(survey.outlines[row].len);
            match separator {
                Some(separator) => {
                    separator.read(lines[row], &mut symbols)?;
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
        let places = self
            .options
            .locate
            .then(|| Places::new(&originals[crop.rows], crop.cols.start, spacing));
        Ok(Painting {
            canvas,
            notes,
            places,
        })
    }

    /// Decides which part of the text is the grid, and checks that it is a rectangle of cells.
    fn choose_crop(&self, survey: &Survey, notes: &mut Vec<Note>) -> Result<Crop> {
        let blanks = self.role_of_blanks(survey);
        let crop = match (blanks, self.origin) {
            (Some(role), _) => margins::keep(&survey.outlines, role, notes),
            (None, Origin::OneString) => margins::trim(&survey.outlines, notes),
            (None, Origin::List) => Crop::whole(&survey.outlines),
        };
        if let Some((place, field)) = survey.misfit {
            let cell = Cell::new(place.row - crop.rows.start, place.col - crop.cols.start);
            return Err(not_a_cell(field, cell));
        }
        if crop.size().cells() == 0 {
            return Err(self.options.empty_grid());
        }
        self.options.limit.check(crop.size())?;
        if blanks.is_none() {
            margins::check_even(&survey.row_lengths(&crop))?;
        }
        Ok(crop)
    }

    /// What the grid draws with spaces, if anything. Otherwise those around it are only layout.
    fn role_of_blanks(&self, survey: &Survey) -> Option<Role> {
        let role = self.vocabulary.role(Symbol::SPACE);
        let is_named_wall = role == Some(Role::Wall) && self.vocabulary.names(Symbol::SPACE);
        (is_named_wall || !survey.has_visible_floor).then_some(role.unwrap_or(Role::Floor))
    }
}

fn skip_cells(line: &str, separator: Option<Separator>, count: usize) -> &str {
    match separator {
        Some(separator) => separator.skip(line, count),
        None => after_characters(line, count),
    }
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
