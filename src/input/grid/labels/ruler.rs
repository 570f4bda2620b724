//! Column names that count up, and the row labels that may go with them.
//!
//! ```text
//!   12345      ,0,1,2           A  B  C
//! a @...$      0,10,12,11    1  4  5  6
//! b ..#..      1,15,11,14    2  7  8  9
//! ```

use crate::input::grid::text::{Line, Separator};
use crate::input::number::parse_whole;

pub(super) struct Ruler<'t> {
    line: Line<'t>,
    /// `None` if each character names a column.
    separator: Option<Separator>,
    pub cols: usize,
}

impl<'t> Ruler<'t> {
    pub fn find(line: Line<'t>) -> Option<Self> {
        let text = line.trim_ascii();
        let separator = separator_in(text);
        let cols = match separator {
            Some(separator) => {
                count_up(separator.fields(text).filter(|name| !bare(name).is_empty()))
            }
            None => count_up(text.split_inclusive(|_| true)),
        }?;
        (cols >= 2).then_some(Self {
            line,
            separator,
            cols,
        })
    }

    /// The rows without their labels, if those count up and the ruler leaves their place blank.
    pub fn strip_row_labels(&self, rows: &[Line<'t>]) -> Option<Vec<Line<'t>>> {
        let indent = self.line.indent();
        let cut_first_field = |separator: Separator| {
            strip(rows, |row| {
                Some((separator.fields(row).next()?, separator.skip(row, 1)))
            })
        };
        match self.separator {
            Some(separator) if separator.mark.is_some() => {
                let corner = separator.fields(&self.line).next()?;
                bare(corner)
                    .is_empty()
                    .then(|| cut_first_field(separator))?
            }
            _ if indent == 0 => None,
            // Numbers that are aligned to the right may start before their column's name does.
            Some(spaces) => {
                let cut_at_gap = |row: &'t str| {
                    row.split_at_checked(indent)
                        .filter(|(label, _)| label.ends_with([' ', '|']))
                };
                strip(rows, cut_at_gap).or_else(|| cut_first_field(spaces))
            }
            None => strip(rows, |row| {
                Some(
                    row.split_at_checked(indent)
                        .unwrap_or((row, &row[row.len()..])),
                )
            }),
        }
    }
}

/// Whether a header's names count up from its second column on, and not from its first.
pub(super) fn has_corner(header: &str) -> bool {
    separator_in(header.trim_ascii()).is_some_and(|separator| {
        count_up(separator.fields(header)).is_none()
            && count_up(separator.fields(header).skip(1)) >= Some(2)
    })
}

fn separator_in(text: &str) -> Option<Separator> {
    let mark = ['\t', ';', ',']
        .into_iter()
        .find(|&mark| text.contains(mark));
    mark.map(Separator::by)
        .or(text.contains(' ').then_some(Separator::SPACES))
}

/// `cut` parts a row into its label and its cells.
fn strip<'t>(
    rows: &[Line<'t>],
    cut: impl Fn(&'t str) -> Option<(&'t str, &'t str)>,
) -> Option<Vec<Line<'t>>> {
    let filled = rows.iter().rposition(|row| !row.is_blank())? + 1;
    let mut labels = Vec::new();
    let mut stripped = Vec::new();
    for &row in &rows[..filled] {
        if row.is_empty() {
            stripped.push(row);
            continue;
        }
        let (label, cells) = cut(row.text)?;
        labels.push(label);
        stripped.push(row.part(cells));
    }
    count_up(labels.into_iter()).map(|_| stripped)
}

/// A name without the blanks, quotes and punctuation around it.
fn bare(name: &str) -> &str {
    name.trim_matches([' ', '\t', '"', '\'', ':', '|'])
}

/// How many names there are, if they count up from 0, 1 or A. They may share a prefix, as `col1`
/// and `col2` do, and single digits may start again after 9.
pub(super) fn count_up<'n>(names: impl Iterator<Item = &'n str>) -> Option<usize> {
    let mut names = names.map(bare).peekable();
    let first = *names.peek()?;
    if first.eq_ignore_ascii_case("a") {
        return names.try_fold(0, |count, name| {
            name.eq_ignore_ascii_case(&spreadsheet_letters(count))
                .then_some(count + 1)
        });
    }
    let digits = first.trim_start_matches(|char: char| char.is_alphabetic() || " _".contains(char));
    let prefix = &first[..first.len() - digits.len()];
    let start = parse_whole(digits).filter(|start| (0..=1).contains(start))?;
    names.try_fold(0, |count, name| {
        let (digits, expected) = (name.strip_prefix(prefix)?, start + count as i64);
        let expected = if digits.len() == 1 {
            expected % 10
        } else {
            expected
        };
        (parse_whole(digits)? == expected).then_some(count + 1)
    })
}

/// A to Z for 0 to 25, then AA.
fn spreadsheet_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => last.to_string(),
        rounds => format!("{}{last}", spreadsheet_letters(rounds - 1)),
    }
}
