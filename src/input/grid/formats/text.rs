//! Lines of text: find what separates the cells, measure the rows, then paint what is inside the
//! margins.

use std::ops::Range;

use super::table;
use crate::input::grid::canvas::{Canvas, Vocabulary};
use crate::input::grid::guess::joined::unjoin;
use crate::input::grid::guess::{labels, margins, separator};
use crate::input::grid::layout::lines::Line;
use crate::input::grid::layout::outline::{Crop, check_even};
use crate::input::grid::layout::painting::Painting;
use crate::input::grid::layout::positions::{Positions, Spacing};
use crate::input::grid::layout::separators::{Separator, WORK_FOR_A_BYTE, not_a_cell};
use crate::input::grid::layout::survey::Survey;
use crate::input::grid::note::Note;
use crate::input::grid::options::ReadOptions;
use crate::input::grid::symbol::Symbol;
use crate::solver::{Cell, Error, Result, Work};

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
    pub fn read(&self, lines: &[Line]) -> Result<Painting<V::Canvas>> {
        refuse_escaped_line_ends(lines, self.vocabulary)?;
        let work = &self.options.work;
        let outcome = self.read_rows(lines);
        if self.options.skip.is_some() {
            return outcome;
        }
        match outcome {
            Ok(mut painting) if V::HAS_CHARACTER_CELLS => {
                let doubt =
                    labels::possible_label(lines, painting.canvas.size(), self.vocabulary, work)?;
                painting.notes.extend(doubt);
                Ok(painting)
            }
            Ok(heights) => Ok(heights),
            Err(refusal) => labels::read_below(lines, self.vocabulary, work, refusal, |rows| {
                self.read_rows(rows)
            }),
        }
    }

    /// Reads lines that are all rows, or blank.
    pub fn read_rows(&self, lines: &[Line]) -> Result<Painting<V::Canvas>> {
        let skipped = self.options.skip.unwrap_or_default().cols;
        let may_trim = self.origin == Origin::OneString;
        let work = &self.options.work;
        let separator = separator::detect(lines, skipped, self.vocabulary, work)?
            .or_else(|| separator::for_one_column::<V>(lines, self.options));
        let mark = separator.and_then(|separator| separator.mark);
        if V::HAS_CHARACTER_CELLS
            && mark.is_none()
            && let Some(unjoined) = unjoin(lines, skipped, may_trim, self.vocabulary, work)
        {
            return self.paint(&unjoined.lines(), Spacing::Every(2), unjoined.notes.clone());
        }

        let mut notes = Vec::from_iter(separator.map(separator::note));
        let mut lines = lines.to_vec();
        if may_trim && mark != Some('\t') && !self.vocabulary.names(Symbol::TAB) {
            margins::drop_tab_indentation(&mut lines, &mut notes);
        }
        if skipped > 0 {
            for line in &mut lines {
                *line = skip_cells(*line, separator, skipped);
            }
        }
        if let Some(separator) = separator {
            notes.extend(separator::possible_thousands(separator, &lines, work)?);
        }
        if let Some(separator) = separator
            && !self.options.locate
            && let Some((canvas, note)) = table::read(
                &lines,
                separator.mark.unwrap_or(' '),
                self.vocabulary,
                self.options,
            )
        {
            notes.extend(note);
            return Ok(Painting {
                canvas,
                notes,
                positions: None,
            });
        }
        self.paint(
            &lines,
            separator.map_or(Spacing::Every(1), Spacing::Separated),
            notes,
        )
    }

    /// `spacing` is how the cells follow each other where the `lines` stand in the text.
    fn paint(
        &self,
        lines: &[Line],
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
                let mut survey = Survey::of_fields(lines, separator, self.vocabulary, work)?;
                separator::drop_trailing(&mut survey, &mut notes);
                survey
            }
        };
        let crop = self.choose_crop(&survey, &mut notes);
        let with_position = |error: Error| {
            let line = error.row.and_then(|row| lines.get(crop.rows.start + row));
            let col = crop.cols.start + error.col.unwrap_or(0);
            error.at_position(line.map(|&line| spacing.position_in(line, col)))
        };
        self.check_crop(&survey, &crop).map_err(with_position)?;
        let canvas = self
            .paint_crop(lines, separator, &survey, &crop)
            .map_err(with_position)?;
        let positions = self
            .options
            .locate
            .then(|| Positions::new(&lines[crop.rows], crop.cols.start, spacing));
        Ok(Painting {
            canvas,
            notes,
            positions,
        })
    }

    fn paint_crop(
        &self,
        lines: &[Line],
        separator: Option<Separator>,
        survey: &Survey,
        crop: &Crop,
    ) -> Result<V::Canvas> {
        let work = &self.options.work;
        self.vocabulary.pay_to_paint(crop.size(), self.options)?;
        let mut canvas = self.vocabulary.canvas(crop.size(), self.options);
        let mut symbols = Vec::new();
        for row in crop.rows.clone() {
            let line = lines[row].text;
            let cols = crop.clip(survey.outlines[row].len);
            match separator {
                Some(separator) => {
                    work.spend(WORK_FOR_A_BYTE * line.len())?;
                    separator.read::<V>(line, &mut symbols)?;
                    canvas.push_symbols(&symbols[cols])?;
                }
                None if line.len() == survey.outlines[row].len => {
                    work.spend(Work::copying(line.len()))?;
                    canvas.push_ascii(&line.as_bytes()[cols])?;
                }
                None => {
                    work.spend(WORK_FOR_A_BYTE * line.len())?;
                    read_characters(line, cols, &mut symbols);
                    canvas.push_symbols(&symbols)?;
                }
            }
        }
        Ok(canvas)
    }

    /// Decides which part of the text is the grid.
    fn choose_crop(&self, survey: &Survey, notes: &mut Vec<Note>) -> Crop {
        match (
            margins::role_of_blanks(survey, self.vocabulary),
            self.origin,
        ) {
            (Some(role), _) => margins::keep(&survey.outlines, role, notes),
            (None, Origin::OneString) => margins::trim(&survey.outlines, notes),
            (None, Origin::List) => Crop::whole(&survey.outlines),
        }
    }

    /// Checks that it is a rectangle of cells.
    fn check_crop(&self, survey: &Survey, crop: &Crop) -> Result<()> {
        if let Some((place, field)) = survey.misfit {
            let cell = Cell::new(place.row - crop.rows.start, place.col - crop.cols.start);
            return Err(not_a_cell(field, cell, self.vocabulary));
        }
        if crop.size().cells() == 0 {
            return Err(self.options.empty_grid());
        }
        self.options.limit.check(crop.size())?;
        if margins::role_of_blanks(survey, self.vocabulary).is_none() {
            check_even(&survey.row_lengths(crop))?;
        }
        Ok(())
    }
}

fn skip_cells(line: Line<'_>, separator: Option<Separator>, count: usize) -> Line<'_> {
    match separator {
        Some(separator) => line.after_fields(separator, count),
        None => line.after_characters(count),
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

fn refuse_escaped_line_ends(lines: &[Line], vocabulary: &impl Vocabulary) -> Result<()> {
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
