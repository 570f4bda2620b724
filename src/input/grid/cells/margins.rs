//! Which of the blanks around a grid are cells, and which of its lines are only spacing.

use std::ops::Range;

use super::survey::{Row, Survey};
use crate::input::grid::reading::Note;
use crate::input::grid::symbols::Symbol;
use crate::input::grid::text::{Context, Line, Spacing, trim_lines};
use crate::solver::Role;

/// The blanks that may be floor, or only layout. The grid is refused if they could change its answer.
#[derive(Default)]
pub(crate) struct Margins {
    /// Whether blanks were dropped on each side.
    pub top: bool,
    pub bottom: bool,
    pub left: bool,
    pub right: bool,
    /// How many cells each row has before its padding. Empty if no padding is ambiguous.
    pub lengths: Vec<usize>,
    pub is_list: bool,
}

impl Margins {
    pub fn were_dropped(&self) -> bool {
        self.top || self.bottom || self.left || self.right
    }
}

/// Drops the indentation that cannot be cells: tabs, and whatever comes before joined cells.
pub(super) fn drop_indentation(
    lines: &mut Vec<Line>,
    spacing: Spacing,
    context: Context,
    notes: &mut Vec<Note>,
) {
    let has_tab_cells = context.alphabet.names('\t')
        || spacing
            .separator()
            .is_some_and(|separator| separator.mark == Some('\t'));
    if context.is_list || has_tab_cells {
        return;
    }
    let indent = |line: &Line| match spacing {
        Spacing::Joined => line.indent(),
        _ => line.len() - line.trim_start_matches('\t').len(),
    };
    let is_filled = |line: &Line| indent(line) < line.len();
    let shared = lines
        .iter()
        .filter(|line| is_filled(line))
        .map(indent)
        .min();
    if let Some(shared @ 1..) = shared {
        notes.push(indentation_note(shared));
        trim_lines(lines, is_filled);
        for line in lines {
            *line = line.after(shared);
        }
    }
}

/// Leaves only the grid's rows in `survey`, and returns its columns.
pub(super) fn crop(
    survey: &mut Survey,
    spacing: Spacing,
    context: Context,
    notes: &mut Vec<Note>,
) -> (Range<usize>, Margins) {
    let Context {
        alphabet,
        options,
        is_list,
    } = context;
    let is_named = alphabet.names(' ');
    let are_blanks_cells =
        is_named && (alphabet.role(Symbol::SPACE) == Some(Role::Wall) || !survey.has_visible_floor);
    let (tight, longest) = (survey.tight_cols(), survey.longest_row());
    let given = options
        .cols
        .filter(|cols| (tight.end..=longest).contains(cols));
    let mut margins = Margins {
        is_list,
        ..Margins::default()
    };

    let cols = if is_list
        || are_blanks_cells
        || !survey.has_visible_floor && spacing.separator().is_some()
    {
        drop_blank_rows(survey, |row| row.len == 0, notes);
        0..longest
    } else if survey.has_visible_floor {
        drop_blank_rows(survey, |_| true, notes);
        tight.clone()
    } else {
        let cols = given.map_or(tight.clone(), |cols| 0..cols);
        let is_settled = options.cols == Some(cols.len());
        // A blank row as long as the others is floor, unless the text may be indented.
        let is_layout = |row: &Row| row.len < cols.end || cols.start > 0 && !is_settled;
        let (top, bottom) = drop_blank_rows(survey, is_layout, notes);
        if !is_settled {
            (margins.top, margins.bottom) = (top, bottom);
            (margins.left, margins.right) = (cols.start > 0, survey.longest_row() > cols.end);
        }
        cols
    };
    drop_double_spacing(survey, spacing, is_named, notes);

    if cols.start > 0 {
        notes.push(indentation_note(cols.start));
    }
    if survey.longest_row() > cols.end {
        notes.push(Note::new(
            "trailing_blanks",
            "Blanks after the last column were dropped.",
        ));
    }
    if survey.rows.iter().any(|row| row.len < cols.end) {
        notes.push(Note::new(
            "padded_rows",
            format!(
                "Short rows were padded with spaces to {} columns.",
                cols.len()
            ),
        ));
        if !is_named && options.cols != Some(cols.len()) {
            let length = |row: &Row| row.len.clamp(cols.start, cols.end) - cols.start;
            margins.lengths = survey.rows.iter().map(length).collect();
        }
    }
    let has_blank_end = [survey.rows.first(), survey.rows.last()]
        .into_iter()
        .flatten()
        .any(Row::is_blank);
    if !survey.has_visible_floor && (cols != tight || has_blank_end) {
        notes.push(Note::new(
            "blank_margin",
            "The blank margin was kept as cells.",
        ));
    }
    (cols, margins)
}

/// Drops blank rows from the top and from the bottom while each `is_layout`. Returns whether it
/// dropped any there.
fn drop_blank_rows(
    survey: &mut Survey,
    is_layout: impl Fn(&Row) -> bool,
    notes: &mut Vec<Note>,
) -> (bool, bool) {
    let is_dropped = |row: &&Row| row.is_blank() && is_layout(row);
    let rows = &mut survey.rows;
    let below = rows.iter().rev().take_while(is_dropped).count();
    rows.truncate(rows.len() - below);
    let above = rows.iter().take_while(is_dropped).count();
    rows.drain(..above);
    let (top, bottom) = (above > 0, below > 0);
    if top || bottom {
        notes.push(Note::new(
            "blank_lines",
            "Blank lines before or after the grid were dropped.",
        ));
    }
    (top, bottom)
}

/// Whether a row stands for no cells. A spreadsheet saves an empty line as a row of separators.
pub(super) fn is_empty(row: &Row, survey: &Survey, is_space_named: bool) -> bool {
    row.line.is_empty() || row.is_blank() && survey.has_visible_floor && !is_space_named
}

fn drop_double_spacing(
    survey: &mut Survey,
    spacing: Spacing,
    is_space_named: bool,
    notes: &mut Vec<Note>,
) {
    // A single empty line may as well be a row of blanks that an editor has stripped.
    let may_be_a_row = is_space_named || !survey.has_visible_floor && spacing.separator().is_none();
    let fewest_lines = if may_be_a_row { 5 } else { 3 };
    let mut rows = survey.rows.iter().enumerate();
    let count = survey.rows.len();
    if count < fewest_lines
        || count.is_multiple_of(2)
        || !rows.all(|(index, row)| is_empty(row, survey, is_space_named) == (index % 2 == 1))
    {
        return;
    }
    survey.rows = survey.rows.drain(..).step_by(2).collect();
    notes.push(Note::new(
        "blank_lines",
        "Every second line was empty, and was dropped.",
    ));
}

fn indentation_note(width: usize) -> Note {
    Note::new(
        "indentation",
        format!("An indentation of {width}, shared by all rows, was dropped."),
    )
}
