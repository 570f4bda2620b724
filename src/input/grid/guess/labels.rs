//! Lines above a grid that are not part of it.
//!
//! They are dropped only from text that would otherwise be refused, and one at a time, so that no
//! more goes than must.

use super::ruler::Ruler;
use super::title::{has_word, is_half_ground, is_row_of_letters, is_title};
use crate::input::grid::alphabet::Authority;
use crate::input::grid::canvas::{Canvas, Vocabulary};
use crate::input::grid::layout::lines::{Line, after_empty_lines};
use crate::input::grid::layout::painting::Painting;
use crate::input::grid::note::Note;
use crate::input::grid::numbers::NumberKind;
use crate::input::grid::symbol::Symbol;
use crate::solver::grid::Size;
use crate::solver::{Error, ErrorKind, Result, Work, WorkLimit, excerpt};

/// Enough for a title of two lines, a size and a ruler.
const MOST_LABELS: usize = 4;

enum Label<'l> {
    Title,
    /// Rows and columns, in either order.
    Size([usize; 2]),
    Ruler(Ruler<'l>),
}

impl<'l> Label<'l> {
    /// `1 2` is both a size and a ruler. It counts as a size where it is that of the rest.
    fn find(
        line: &'l str,
        below: &[Line],
        vocabulary: &impl Vocabulary,
        work: &WorkLimit,
    ) -> Result<Option<Self>> {
        // Each kind of label takes a pass over the line, and a title is compared with the next.
        let next = below.iter().find(|line| !is_blank(line));
        let bytes = line.len() + next.map_or(0, |next| next.len());
        work.spend(Work(60) * bytes + Work(50) * below.len())?;
        let rows = below.iter().filter(|line| !is_blank(line)).count();
        let size = parse_size(line);
        let label = size
            .filter(|sides| sides.contains(&rows))
            .map(Self::Size)
            .or_else(|| Ruler::find(line).map(Self::Ruler))
            .or(size
                .filter(|sides| sides.contains(&rows.wrapping_sub(1)))
                .map(Self::Size));
        if label.is_some() {
            return Ok(label);
        }
        Ok(is_title(line, below, vocabulary, work)?.then_some(Self::Title))
    }

    fn suits(&self, Size { rows, cols }: Size) -> bool {
        match self {
            Self::Title => true,
            Self::Size(sides) => *sides == [rows, cols] || *sides == [cols, rows],
            Self::Ruler(ruler) => ruler.cols == cols,
        }
    }

    fn describe(&self, line: &str) -> String {
        let kind = match self {
            Self::Title => "title",
            Self::Size(_) => "size",
            Self::Ruler(_) => "header",
        };
        format!("the {kind} {}", excerpt(line.trim_ascii()))
    }
}

/// Tries `read` below each label in turn. `refusal` is why it failed on all the lines.
pub(in crate::input::grid) fn read_below<C: Canvas>(
    lines: &[Line],
    vocabulary: &impl Vocabulary,
    work: &WorkLimit,
    mut refusal: Error,
    read: impl Fn(&[Line]) -> Result<Painting<C>>,
) -> Result<Painting<C>> {
    let mut rest = lines.to_vec();
    let mut labels = Vec::new();
    let mut dropped = Vec::new();
    while refusal.kind() == ErrorKind::InvalidGrid
        && labels.len() < MOST_LABELS
        && let Some(top) = rest.iter().position(|line| !is_blank(line))
        && let Some(label) = Label::find(rest[top].text, &rest[top + 1..], vocabulary, work)?
    {
        if matches!(label, Label::Title) {
            work.spend(rest.iter().map(|line| Work(8) * line.len()).sum())?;
            if is_row_of_letters(&rest[top], &rest[top + 1..], vocabulary) {
                break;
            }
        }
        dropped.push(label.describe(&rest[top]));
        rest = after_empty_lines(&rest[top + 1..]).to_vec();
        if let Label::Ruler(ruler) = &label
            && let Some(cells) = ruler.strip_row_labels(&rest)
        {
            dropped.push("the row labels".to_owned());
            rest = cells;
        }
        labels.push(label);

        match read(&rest) {
            Ok(mut painting)
                if labels
                    .iter()
                    .all(|label| label.suits(painting.canvas.size())) =>
            {
                let message = format!(
                    "Dropped as not part of the grid: {}. Give `skip_rows` and `skip_cols` to choose \
                     what is dropped.",
                    dropped.join(", ")
                );
                painting.notes.insert(0, Note::new("labels", message));
                return Ok(painting);
            }
            Ok(_) => break,
            Err(error) if error.is_out_of_work() => return Err(error),
            // The line was not the trouble, so it is a row after all.
            Err(error) if is_same_mistake(&refusal, &error) => break,
            Err(error) => refusal = error,
        }
    }
    Err(refusal)
}

fn is_same_mistake(with_line: &Error, without: &Error) -> bool {
    without.row.is_none() && without.kind() == ErrorKind::InvalidGrid
        || with_line.row == without.row.map(|row| row + 1) && with_line.col == without.col
}

/// Where letters are monsters, or `other` takes any symbol, a label can be read as tiles.
pub(in crate::input::grid) fn possible_label(
    lines: &[Line],
    size: Size,
    vocabulary: &impl Vocabulary,
    work: &WorkLimit,
) -> Result<Option<Note>> {
    let Some(top) = lines.iter().position(|line| !is_blank(line)) else {
        return Ok(None);
    };
    let line = lines[top].text;
    if !may_be_label(line, vocabulary) {
        return Ok(None);
    }
    let Some(label) = Label::find(line, &lines[top + 1..], vocabulary, work)? else {
        return Ok(None);
    };
    let is_plausible = match &label {
        Label::Ruler(ruler) => ruler.cols >= 3 && size.rows > 1,
        _ => label.suits(Size {
            rows: size.rows - 1,
            ..size
        }),
    };
    let message = format!(
        "The first row was read as cells, but may be {}. Give `skip_rows` as 1 to drop it, or as 0 \
         to keep it.",
        label.describe(line)
    );
    Ok(is_plausible.then(|| Note::new("possible_labels", message)))
}

/// Any number can be a cell here, so labels in separated text can only be suspected.
pub(in crate::input::grid) fn possible_labels_among<K: NumberKind>(
    size: Size,
    values: &[K::Value],
) -> Option<Note> {
    let Size { rows, cols } = size;
    let first_row: Vec<f64> = values[..cols].iter().map(|&value| value.into()).collect();
    let first_col: Vec<f64> = values
        .iter()
        .step_by(cols)
        .map(|&value| value.into())
        .collect();
    let rest = [rows as f64 - 1.0, cols as f64];
    let mut doubts = Vec::new();
    if counts_up(&first_row) {
        doubts
            .push("The first row counts up, as a header would. Give `skip_rows` as 1 to drop it.");
    }
    if first_row == rest || first_row == [rest[1], rest[0]] {
        doubts.push("The first row is the size of the rest. Give `skip_rows` as 1 to drop it.");
    }
    if counts_up(&first_col) {
        doubts
            .push("The first column counts up, as labels would. Give `skip_cols` as 1 to drop it.");
    }
    let message = format!(
        "{} Every cell was read as a {}, which a skip of 0 confirms.",
        doubts.join(" "),
        K::NOUN
    );
    (!doubts.is_empty()).then(|| Note::new("possible_labels", message))
}

fn counts_up(values: &[f64]) -> bool {
    let is_from = |first: u32| {
        let mut pairs = values.iter().zip(first..);
        pairs.all(|(&value, count)| value == f64::from(count))
    };
    values.len() >= 3 && (is_from(0) || is_from(1))
}

/// A quick test that nearly every first row of tiles fails.
pub(in crate::input::grid) fn may_be_label(line: &str, vocabulary: &impl Vocabulary) -> bool {
    let own_role = |symbol: Symbol| {
        let meaning = vocabulary.meaning(symbol)?;
        (meaning.authority != Authority::Other).then_some(meaning.role)
    };
    // A title that is longer than this is told by its start.
    let start = &line[..line.floor_char_boundary(200)];
    let is_tile = |char: char| !char.is_alphabetic() && own_role(Symbol::Char(char)).is_some();
    let is_plainly_a_row = !start.contains([' ', '\t', ',', ';']) && start.contains(is_tile);
    let is_wordy = !is_plainly_a_row && has_word(start) && !is_half_ground(start, own_role);
    let has_stray_digit = || {
        start
            .chars()
            .any(|char| char.is_ascii_digit() && own_role(Symbol::Char(char)).is_none())
    };
    is_wordy || has_stray_digit() && (Ruler::find(line).is_some() || parse_size(line).is_some())
}

fn is_blank(line: &str) -> bool {
    line.trim_matches([' ', '\t', ',', ';']).is_empty()
}

/// Reads `3 4`, `3,4`, `3x4`, or the `5` of a square.
fn parse_size(line: &str) -> Option<[usize; 2]> {
    let words = line
        .split([' ', '\t', ',', ';', 'x', '×'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words
        .take(3)
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    match numbers[..] {
        [side] => Some([side, side]),
        [first, second] => Some([first, second]),
        _ => None,
    }
}
