//! The forgiving reader of lines: it finds the cells, measures the rows, then paints what is inside the margins.

use fearless_simd::Level;

use super::canvas::Canvas;
use super::margins::{self, Frame, Outline};
use super::pack::ByteSet;
use super::separators::Separator;
use super::symbols::{Alphabet, Symbol};
use super::{Note, Options, empty_grid};
use crate::solver::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    OneString,
    /// Each row was quoted on purpose, so its blanks are never layout.
    List,
}

pub(super) struct TextReader<'a> {
    /// Heights have none.
    pub alphabet: Option<&'a Alphabet<'a>>,
    pub origin: Origin,
    pub options: &'a Options<'a>,
}

/// What a first pass over the cells finds.
struct Survey {
    outlines: Vec<Outline>,
    visible_floor: bool,
    /// A spreadsheet saves an empty line as a row of separators. Where no other row has gaps, that is not floor.
    blank_rows_are_empty: bool,
}

impl TextReader<'_> {
    pub fn read(&self, lines: &[&str], canvas: &mut impl Canvas) -> Result<Vec<Note>> {
        self.refuse_escaped_line_ends(lines)?;
        let separator = Separator::detect(lines, self.alphabet, self.options.cancel)?;
        let mut notes = Vec::new();
        notes.extend(separator.map(|by| {
            Note::new(
                "separator",
                format!("Cells were separated by {}.", by.name()),
            )
        }));
        let lines = self.drop_tab_indentation(lines, separator, &mut notes);
        let survey = match separator {
            None => self.survey_characters(&lines),
            Some(separator) => self.survey_fields(&lines, separator, &mut notes)?,
        };
        let frame = self.frame(&survey, &mut notes)?;

        canvas.begin(frame.size());
        let mut symbols = Vec::new();
        for row in frame.rows.clone() {
            self.options.cancel.check()?;
            let (line, len) = (lines[row], survey.outlines[row].len);
            let cols = frame.clip(len);
            if let Some(separator) = separator {
                separator.read(line, row, &mut symbols)?;
                canvas.push_symbols(&symbols[cols])?;
            } else if line.len() == len {
                canvas.push_ascii(&line.as_bytes()[cols])?;
            } else {
                symbols.clear();
                symbols.extend(
                    line.chars()
                        .take(cols.end)
                        .skip(cols.start)
                        .map(Symbol::Char),
                );
                canvas.push_symbols(&symbols)?;
            }
        }
        Ok(notes)
    }

    /// Decides which part of the text is the grid, and checks that it is a rectangle of an allowed size.
    fn frame(&self, survey: &Survey, notes: &mut Vec<Note>) -> Result<Frame> {
        let frame = match (survey.visible_floor, self.origin) {
            (false, _) => margins::keep(&survey.outlines, notes),
            (true, Origin::OneString) => margins::trim(&survey.outlines, notes),
            (true, Origin::List) => Frame::whole(&survey.outlines),
        };
        if frame.size().cells() == 0 {
            return Err(empty_grid());
        }
        frame.size().check_limits(self.options.max_cells)?;
        if survey.visible_floor {
            let len = |row: &Outline| {
                if row.is_blank() && survey.blank_rows_are_empty {
                    0
                } else {
                    frame.clip(row.len).len()
                }
            };
            margins::check_even(survey.outlines[frame.rows.clone()].iter().map(len))?;
        }
        Ok(frame)
    }

    fn in_legend(&self, char: char) -> bool {
        self.alphabet
            .is_some_and(|alphabet| alphabet.legend_names(Symbol::Char(char)))
    }

    fn is_visible_floor(&self, symbol: Symbol) -> bool {
        self.alphabet
            .is_none_or(|alphabet| alphabet.is_visible_floor(symbol))
    }

    fn refuse_escaped_line_ends(&self, lines: &[&str]) -> Result<()> {
        match lines {
            [only] if !self.in_legend('\\') && only.contains(r"\n") => Err(Error::grid(
                r"The grid is one line with a literal backslash-n (\n) in it. Its line breaks were escaped twice: send real ones.",
            )),
            _ => Ok(()),
        }
    }

    /// Tabs that do not separate cells are never floor, even where spaces are.
    fn drop_tab_indentation<'l>(
        &self,
        lines: &[&'l str],
        separator: Option<Separator>,
        notes: &mut Vec<Note>,
    ) -> Vec<&'l str> {
        let tabs = |line: &str| line.bytes().take_while(|&byte| byte == b'\t').count();
        let filled = |line: &&str| tabs(line) < line.len();
        let shared = lines
            .iter()
            .copied()
            .filter(filled)
            .map(tabs)
            .min()
            .unwrap_or(0);
        if shared == 0
            || self.origin == Origin::List
            || separator == Some(Separator::Mark('\t'))
            || self.in_legend('\t')
        {
            return lines.to_vec();
        }
        notes.push(margins::indentation_note(shared));
        let (first, last) = (
            lines.iter().position(filled).unwrap_or(0),
            lines.iter().rposition(filled).unwrap_or(0),
        );
        lines[first..=last]
            .iter()
            .map(|line| &line[shared.min(line.len())..])
            .collect()
    }

    fn survey_characters(&self, lines: &[&str]) -> Survey {
        let blanks: &[char] = if self.in_legend('\t') {
            &[' ']
        } else {
            &[' ', '\t']
        };
        let outline = |line: &&str| {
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
        };
        let ascii_floor = ByteSet::of(|byte| self.is_visible_floor(Symbol::Char(char::from(byte))));
        let level = Level::new();
        let shows_floor = |line: &&str| match line.is_ascii() {
            true => ascii_floor.occurs_in(level, line.as_bytes()),
            false => line
                .chars()
                .any(|char| self.is_visible_floor(Symbol::Char(char))),
        };
        Survey {
            outlines: lines.iter().map(outline).collect(),
            visible_floor: lines.iter().any(shows_floor),
            blank_rows_are_empty: false,
        }
    }

    fn survey_fields(
        &self,
        lines: &[&str],
        separator: Separator,
        notes: &mut Vec<Note>,
    ) -> Result<Survey> {
        let mut survey = Survey {
            outlines: Vec::new(),
            visible_floor: false,
            blank_rows_are_empty: true,
        };
        let (mut symbols, mut any_gap) = (Vec::new(), false);
        let filled = |symbol: &Symbol| *symbol != Symbol::SPACE;
        for (row, line) in lines.iter().enumerate() {
            self.options.cancel.check()?;
            separator.read(line, row, &mut symbols)?;
            let first = symbols.iter().position(filled).unwrap_or(0);
            let end = symbols.iter().rposition(filled).map_or(0, |last| last + 1);
            let has_gap = !symbols.iter().rev().skip(1).all(filled);
            any_gap |= has_gap;
            survey.blank_rows_are_empty &= !has_gap || end == 0;
            survey.visible_floor =
                survey.visible_floor || symbols.iter().any(|&symbol| self.is_visible_floor(symbol));
            survey.outlines.push(Outline {
                len: symbols.len(),
                content: first..end,
            });
        }
        if !any_gap {
            drop_trailing_separators(&mut survey.outlines, notes);
        }
        Ok(survey)
    }
}

fn drop_trailing_separators(outlines: &mut [Outline], notes: &mut Vec<Note>) {
    if outlines.iter().any(|row| row.len > row.content.end) {
        outlines
            .iter_mut()
            .for_each(|row| row.len = row.content.end);
        notes.push(Note::new(
            "trailing_separator",
            "Separators at the ends of rows were dropped.",
        ));
    }
}
