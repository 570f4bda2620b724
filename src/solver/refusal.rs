//! Why a grid was refused and what would settle it, as data that each front end puts in its own words.

use super::role::Role;

/// Why a grid cannot be read without guessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// It is an image, or an editor's whole file.
    ForeignFile,
    /// It is gzip data.
    Compressed,
    /// It has no cells.
    EmptyGrid,
    /// Its line ends were removed or escaped on the way.
    LostLineEnds,
    /// A Moving AI or ESRI header is in the way, or disagrees with the cells.
    Header,
    /// The first row may be a title or a header.
    Title,
    /// The first column may be labels.
    RowLabels,
    /// A line below the grid is not a row.
    Footer,
    /// There is an empty line between two rows.
    EmptyLine,
    /// The rows differ in length.
    UnevenRows,
    /// A character may stand between the cells, or be a cell.
    Separator,
    /// Each line may be one number, or a row of digits.
    NumberOrRow,
    /// A number has a comma, or a point that may part thousands.
    NumberFormat,
    /// A field is not a symbol, a height or a cost.
    NotACell,
    /// One could walk into blanks that may be only layout.
    BlankMargin,
    /// Nothing says what a symbol means.
    UnknownSymbol,
    /// A symbol may mean something other than it does by default.
    DoubtfulSymbol,
    /// The legend seems meant to name a symbol, but does not.
    Misnamed,
    /// The start, the goal or the rogue is missing, or marked twice.
    Ends,
}

/// One way to settle a [`Refusal`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Remedy {
    /// When it is the right one, as in "If it is a title".
    pub condition: &'static str,
    /// What to add to the options.
    pub setting: Setting,
}

/// An option for reading a grid, with the value that settles a refusal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setting {
    /// Drop this many lines.
    SkipRows(usize),
    /// Drop this many cells of each row.
    SkipCols(usize),
    /// Give the length of a row. `None` if only the user can know it.
    Cols(Option<usize>),
    /// Name some symbols in the legend.
    Legend {
        /// Each is one character or one whole number. There are none if only the user knows them.
        symbols: Vec<String>,
        /// The roles to choose from.
        roles: Vec<Role>,
    },
    /// Name 1 as floor, and 0 as a wall.
    SwapZeroAndOne,
    /// Read each number as its cell's cost.
    NumbersAsCosts,
    /// Give the cell of the start or the goal.
    End(Role),
    /// Make all of these settings.
    Several(Vec<Setting>),
}

impl Setting {
    /// This and `other` together. Where both skip rows, or both skip columns, `other` counts.
    pub(crate) fn and(self, other: Self) -> Self {
        let mut parts = self.parts().to_vec();
        for new in other.parts() {
            if !parts.iter_mut().any(|part| part.absorb(new)) {
                parts.push(new.clone());
            }
        }
        match <[Self; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => Self::Several(parts),
        }
    }

    /// Returns whether the two are about the same option, and have become one.
    fn absorb(&mut self, new: &Self) -> bool {
        match (&mut *self, new) {
            (Self::SkipRows(_), Self::SkipRows(_)) | (Self::SkipCols(_), Self::SkipCols(_)) => {
                *self = new.clone();
            }
            (
                Self::Legend { symbols, roles },
                Self::Legend {
                    symbols: more,
                    roles: same,
                },
            ) if roles == same => symbols.extend_from_slice(more),
            _ => return false,
        }
        true
    }

    /// The single settings that it is made of.
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Several(parts) => parts,
            single => std::slice::from_ref(single),
        }
    }

    /// One for each of the roles that it leaves to choose from.
    pub(crate) fn choices(&self) -> Vec<Self> {
        let Self::Legend { symbols, roles } = self else {
            return vec![self.clone()];
        };
        let with_role = |&role| Self::Legend {
            symbols: symbols.clone(),
            roles: vec![role],
        };
        roles.iter().map(with_role).collect()
    }

    /// Its parts, each as `instruction` words it.
    pub(crate) fn in_words(&self, instruction: impl Fn(&Self) -> String) -> String {
        Vec::from_iter(self.parts().iter().map(instruction)).join(" and ")
    }

    /// What a user of the library does about it.
    pub(super) fn for_the_library(&self) -> String {
        match self {
            Self::SkipRows(count) => format!("use `ParseOptions::skip_rows({count})`"),
            Self::SkipCols(count) => format!("use `ParseOptions::skip_cols({count})`"),
            Self::Cols(Some(count)) => format!("use `ParseOptions::cols({count})`"),
            Self::Cols(None) => "use `ParseOptions::cols`".to_owned(),
            Self::Legend { symbols, roles } => {
                let roles = either(roles, |role| format!("`Role::{role:?}`"));
                format!("name {} as {roles} in a `Legend`", quoted(symbols))
            }
            Self::SwapZeroAndOne => "name 1 as floor and 0 as a wall in a `Legend`".to_owned(),
            Self::NumbersAsCosts => "use `Maze::parse_costs`".to_owned(),
            Self::End(end) => format!("use `ParseOptions::{end}`"),
            Self::Several(_) => self.in_words(Self::for_the_library),
        }
    }
}

/// The roles in words, as in "floor, wall or exit".
pub(crate) fn either(roles: &[Role], word: impl Fn(Role) -> String) -> String {
    let mut words: Vec<String> = roles.iter().copied().map(word).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() {
        return last;
    }
    format!("{} or {last}", words.join(", "))
}

/// A setting's symbols in words, with control characters escaped.
pub(crate) fn quoted(symbols: &[String]) -> String {
    const MOST_LISTED: usize = 10;
    let word = |symbol: &String| match symbol.parse::<char>() {
        Ok(' ') => "the space".to_owned(),
        Ok(char) => format!("{char:?}"),
        Err(_) => format!("[{symbol}]"),
    };
    match symbols {
        [] => "its symbol".to_owned(),
        _ if symbols.len() > MOST_LISTED => format!(
            "{} and {} more",
            quoted(&symbols[..MOST_LISTED]),
            symbols.len() - MOST_LISTED
        ),
        _ => symbols.iter().map(word).collect::<Vec<_>>().join(", "),
    }
}
