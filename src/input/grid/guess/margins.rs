//! Which of the blanks around a grid are cells, decided from the outline of each row.

use crate::input::grid::canvas::Vocabulary;
use crate::input::grid::layout::lines::Line;
use crate::input::grid::layout::outline::{Crop, Outline};
use crate::input::grid::layout::survey::Survey;
use crate::input::grid::legend::Role;
use crate::input::grid::note::Note;
use crate::input::grid::symbol::Symbol;

/// What the grid draws with spaces, if anything. Otherwise those around it are only layout.
pub(in crate::input::grid) fn role_of_blanks(
    survey: &Survey,
    vocabulary: &impl Vocabulary,
) -> Option<Role> {
    let role = vocabulary.role(Symbol::SPACE);
    let is_named_wall = role == Some(Role::Wall) && vocabulary.names(Symbol::SPACE);
    (is_named_wall || !survey.has_visible_floor).then_some(role.unwrap_or(Role::Floor))
}

/// For a grid in which every blank is a cell. `role` is what they stand for.
pub(in crate::input::grid) fn keep(
    outlines: &[Outline],
    role: Role,
    notes: &mut Vec<Note>,
) -> Crop {
    let crop = Crop::whole(outlines);
    let short = outlines
        .iter()
        .filter(|row| row.len < crop.cols.end)
        .count();
    if short > 0 {
        let message = format!(
            "Spaces are the {role} here, so short rows ({short} of them) were padded to {} columns. \
             An empty line inside would be read as a row too.",
            crop.cols.end
        );
        notes.push(Note::new("padded_rows", message));
    }
    if Crop::tight(outlines).size() != crop.size() {
        notes.push(Note::new(
            "blank_margin",
            format!("Spaces are the {role} here, so the blank margin was kept as cells."),
        ));
    }
    crop
}

/// For a grid that has a visible floor: the blanks around it are layout.
pub(in crate::input::grid) fn trim(outlines: &[Outline], notes: &mut Vec<Note>) -> Crop {
    let crop = Crop::tight(outlines);
    if crop.rows.len() < outlines.len() {
        notes.push(blank_lines_note());
    }
    if crop.cols.start > 0 {
        notes.push(indentation_note(crop.cols.start));
    }
    if outlines[crop.rows.clone()]
        .iter()
        .any(|row| row.len > crop.cols.end)
    {
        notes.push(Note::new(
            "trailing_blanks",
            "Blanks after the last column were dropped.",
        ));
    }
    crop
}

/// Drops the tabs that all lines start with. Unlike spaces, they are never floor.
pub(in crate::input::grid) fn drop_tab_indentation(lines: &mut Vec<Line>, notes: &mut Vec<Note>) {
    let tabs = |line: &Line| line.bytes().take_while(|&byte| byte == b'\t').count();
    let is_filled = |line: &Line| tabs(line) < line.len();
    let shared = lines
        .iter()
        .filter(|line| is_filled(line))
        .map(tabs)
        .min()
        .unwrap_or(0);
    if shared == 0 {
        return;
    }
    notes.push(indentation_note(shared));
    let first = lines.iter().position(is_filled).unwrap_or(0);
    let last = lines.iter().rposition(is_filled).unwrap_or(0);
    *lines = lines[first..=last]
        .iter()
        .map(|line| line.after(shared.min(line.len())))
        .collect();
}

pub(in crate::input::grid) fn empty_list_rows_note() -> Note {
    Note::new(
        "blank_lines",
        "Empty rows at the start of the list were dropped.",
    )
}

pub(in crate::input::grid) fn skipped_empty_lines_note() -> Note {
    let message = "The text starts with empty lines, which counted towards `skip_rows`.";
    Note::new("blank_lines", message)
}

pub(super) fn blank_lines_note() -> Note {
    Note::new(
        "blank_lines",
        "Blank lines before or after the grid were dropped.",
    )
}

pub(super) fn indentation_note(width: usize) -> Note {
    Note::new(
        "indentation",
        format!("An indentation of {width}, shared by all rows, was dropped."),
    )
}
