//! A first pass over the cells, which finds the outline of each row.

use fearless_simd::Level;

use super::lines::Line;
use super::outline::{Crop, Outline};
use super::separators::{Separator, WORK_FOR_A_BYTE};
use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::pack::ByteSet;
use crate::input::grid::symbol::Symbol;
use crate::solver::{Cell, Result, WorkLimit};

pub(in crate::input::grid) struct Survey<'l> {
    pub outlines: Vec<Outline>,
    pub has_visible_floor: bool,
    /// Whether some field is empty, other than the last of its row.
    pub has_gaps: bool,
    /// The first field that is not a cell, and its place before any cropping.
    pub misfit: Option<(Cell, &'l str)>,
    /// A spreadsheet saves an empty line as a row of separators. Where no other row has gaps, such
    /// a row is not floor.
    blank_rows_are_empty: bool,
}

impl<'l> Survey<'l> {
    /// For lines in which each character is a cell.
    pub fn of_characters(lines: &[Line], vocabulary: &impl Vocabulary) -> Self {
        let blanks: &[char] = if vocabulary.names(Symbol::TAB) {
            &[' ']
        } else {
            &[' ', '\t']
        };
        Self {
            outlines: lines.iter().map(|line| outline_of(line, blanks)).collect(),
            has_visible_floor: shows_floor(lines, vocabulary),
            has_gaps: false,
            misfit: None,
            blank_rows_are_empty: false,
        }
    }

    pub fn of_fields<V: Vocabulary>(
        lines: &[Line<'l>],
        separator: Separator,
        vocabulary: &V,
        work: &WorkLimit,
    ) -> Result<Self> {
        let mut survey = Self {
            outlines: Vec::new(),
            has_visible_floor: false,
            has_gaps: false,
            misfit: None,
            blank_rows_are_empty: true,
        };
        let mut symbols = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            work.spend(WORK_FOR_A_BYTE * line.len())?;
            if let Some((col, field)) = separator.read::<V>(line.text, &mut symbols)? {
                survey.misfit.get_or_insert((Cell::new(row, col), field));
            }
            let outline = Outline::of(&symbols);
            // An empty last field may be only a separator too many.
            let has_gap = symbols[..symbols.len().saturating_sub(1)].contains(&Symbol::SPACE);
            survey.has_gaps |= has_gap;
            if has_gap && !outline.is_blank() {
                survey.blank_rows_are_empty = false;
            }
            if !survey.has_visible_floor {
                survey.has_visible_floor = symbols
                    .iter()
                    .any(|&symbol| vocabulary.is_visible_floor(symbol));
            }
            survey.outlines.push(outline);
        }
        Ok(survey)
    }

    /// How many cells each row has inside `crop`.
    pub fn row_lengths(&self, crop: &Crop) -> Vec<usize> {
        let length = |row: &Outline| {
            if row.is_blank() && self.blank_rows_are_empty {
                0
            } else {
                crop.clip(row.len).len()
            }
        };
        self.outlines[crop.rows.clone()]
            .iter()
            .map(length)
            .collect()
    }
}

fn outline_of(line: &str, blanks: &[char]) -> Outline {
    let len = if line.is_ascii() {
        line.len()
    } else {
        line.chars().count()
    };
    let indent = line.len() - line.trim_start_matches(blanks).len();
    let trailing = line.len() - line.trim_end_matches(blanks).len();
    Outline {
        len,
        content: indent..len - trailing,
    }
}

fn shows_floor(lines: &[Line], vocabulary: &impl Vocabulary) -> bool {
    let not_floor = ByteSet::of(|byte| !vocabulary.is_visible_floor(Symbol::ascii(byte)));
    let level = Level::new();
    lines.iter().any(|line| {
        // The vector scan stops at floor, or at the first character beyond ASCII.
        let place = not_floor.first_outside(level, line.as_bytes());
        let rest = &line[place.unwrap_or(line.len())..];
        rest.chars()
            .any(|char| vocabulary.is_visible_floor(Symbol::Char(char)))
    })
}
