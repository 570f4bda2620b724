//! Column names that count up, and the row labels that may go with them.
//!
//! ```text
//!   12345      ,0,1,2           A  B  C
//! a @...$      0,10,12,11    1  4  5  6
//! b ..#..      1,15,11,14    2  7  8  9
//! ```

use crate::input::grid::layout::lines::Line;
use crate::input::grid::layout::separators::Separator;

pub(super) struct Ruler<'l> {
    line: &'l str,
    /// `None` if each character names a column.
    separator: Option<Separator>,
    pub cols: usize,
}

impl<'l> Ruler<'l> {
    pub fn find(line: &'l str) -> Option<Self> {
        let text = line.trim_ascii();
        let mark = ['\t', ';', ',']
            .into_iter()
            .find(|&mark| text.contains(mark));
        let spaces = text.contains(' ').then_some(Separator::SPACES);
        let separator = mark.map(Separator::by).or(spaces);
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
    pub fn strip_row_labels(&self, rows: &[Line<'l>]) -> Option<Vec<Line<'l>>> {
        let indent = self.line.len() - self.line.trim_ascii_start().len();
        let cut_first_field = |separator: Separator| {
            strip(rows, |row| {
                Some((separator.fields(row).next()?, separator.skip(row, 1)))
            })
        };
        match self.separator {
            Some(separator) if separator.mark.is_some() => {
                let corner = separator.fields(self.line).next()?;
                cut_first_field(separator).filter(|_| bare(corner).is_empty())
            }
            _ if indent == 0 => None,
            // Numbers that are aligned to the right may start before their column's name does.
            Some(spaces) => {
                let cut_at_gap = |row: &'l str| {
                    row.split_at_checked(indent)
                        .filter(|(label, _)| label.ends_with([' ', '|']))
                };
                strip(rows, cut_at_gap).or_else(|| cut_first_field(spaces))
            }
            None => strip(rows, |row| {
                Some(row.split_at_checked(indent).unwrap_or((row, "")))
            }),
        }
    }
}

/// `cut` parts a row into its label and its cells.
fn strip<'l>(
    rows: &[Line<'l>],
    cut: impl Fn(&'l str) -> Option<(&'l str, &'l str)>,
) -> Option<Vec<Line<'l>>> {
    let filled = rows.iter().rposition(|row| !row.trim_ascii().is_empty())? + 1;
    let (labels, cells): (Vec<_>, Vec<_>) = rows[..filled]
        .iter()
        .map(|row| {
            let (label, cells) = cut(row.text)?;
            Some((label, row.after(row.len() - cells.len())))
        })
        .collect::<Option<_>>()?;
    count_up(labels.into_iter())?;
    Some(cells)
}

/// A name without the blanks, quotes and punctuation around it.
fn bare(name: &str) -> &str {
    name.trim_matches([' ', '\t', '"', '\'', ':', '|'])
}

/// How many names there are, if they count up from 0, 1 or A. They may share a prefix, as `col1`
/// and `col2` do, and single digits may start again after 9.
fn count_up<'n>(names: impl Iterator<Item = &'n str>) -> Option<usize> {
    let mut names = names.map(bare);
    let first = names.next()?;
    let prefix = first.trim_end_matches(|char: char| char.is_ascii_digit());
    let is_lettered = first.eq_ignore_ascii_case("a");
    let start: usize = if is_lettered {
        0
    } else {
        first[prefix.len()..].parse().ok()?
    };
    if start > 1
        || !prefix
            .chars()
            .all(|char| char.is_alphabetic() || " _".contains(char))
    {
        return None;
    }
    let mut count = 1;
    for name in names {
        let expected = start + count;
        let fits = if is_lettered {
            name.eq_ignore_ascii_case(&spreadsheet_letters(expected))
        } else {
            let digits = name.strip_prefix(prefix)?;
            digits.parse()
                == Ok(if digits.len() == 1 {
                    expected % 10
                } else {
                    expected
                })
        };
        if !fits {
            return None;
        }
        count += 1;
    }
    Some(count)
}

/// A to Z for 0 to 25, then AA.
fn spreadsheet_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => last.to_string(),
        rounds => format!("{}{last}", spreadsheet_letters(rounds - 1)),
    }
}
