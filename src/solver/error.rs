//! The one error type of the core.

use super::cell::Cell;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is neither text nor JSON.
    Malformed,
    /// An option is out of range or at odds with another.
    InvalidRequest,
    /// The grid cannot be read without guessing.
    InvalidGrid,
    /// The lander's surface or start is not one that can be flown.
    InvalidScenario,
    /// The input or the answer is larger than allowed.
    LimitExceeded,
    /// The caller gave up.
    Cancelled,
}

/// Why there is no answer. Its message names the cause and how to mend it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// Only a caller inside the crate can set a work limit, so this is no public `ErrorKind`.
    is_out_of_work: bool,
    pub(crate) field: Option<String>,
    pub(crate) row: Option<usize>,
    pub(crate) col: Option<usize>,
    pub(crate) position: Option<InputPosition>,
}

/// Where a mistake stands in the input that was being read. Offsets are in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputPosition {
    /// In a line of the grid's text or a string of its list, so many characters past an offset.
    Line {
        line: u32,
        offset: u32,
        characters: u32,
    },
    Grid {
        offset: usize,
    },
    #[cfg(feature = "server")]
    Body {
        offset: usize,
    },
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cell at fault, if the error is about one.
    pub fn cell(&self) -> Option<Cell> {
        Some(Cell::new(self.row?, self.col?))
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            is_out_of_work: false,
            field: None,
            row: None,
            col: None,
            position: None,
        }
    }

    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    pub(crate) fn request(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidRequest, message).in_field(field)
    }

    pub(crate) fn grid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidGrid, message)
    }

    pub(crate) fn scenario(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidScenario, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::LimitExceeded, message)
    }

    #[cold]
    pub(crate) fn out_of_work() -> Self {
        Self {
            is_out_of_work: true,
            ..Self::limit("The work limit was reached.")
        }
    }

    /// Whether the job would have gone on under a higher `WorkLimit`.
    pub(crate) fn is_out_of_work(&self) -> bool {
        self.is_out_of_work
    }

    pub(crate) fn in_field(self, field: impl Into<String>) -> Self {
        Self {
            field: Some(field.into()),
            ..self
        }
    }

    /// Makes the field's path start at `parent`, as for one item of a list.
    #[cfg(feature = "server")]
    pub(crate) fn under(self, parent: &str) -> Self {
        let path = self
            .field
            .as_ref()
            .map_or(parent.to_owned(), |field| format!("{parent}.{field}"));
        self.in_field(path)
    }

    pub(crate) fn at_position(self, position: Option<InputPosition>) -> Self {
        Self { position, ..self }
    }

    pub(crate) fn at_row(self, row: usize) -> Self {
        Self {
            row: Some(row),
            ..self
        }
    }

    pub(crate) fn at(self, cell: Cell) -> Self {
        Self {
            col: Some(cell.col),
            ..self.at_row(cell.row)
        }
    }
}

/// Quotes the start of a user's text, with control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    const KEPT: usize = 40;
    match text.char_indices().nth(KEPT) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
