//! The one error type of the core.

use std::fmt;

use super::cell::Cell;
use super::refusal::{Refusal, Remedy, Setting};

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
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    /// For a refusal, this names neither its place nor an option.
    message: String,
    refusal: Option<Refusal>,
    remedies: Box<[Remedy]>,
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
    /// In a line of the grid's text or a string of its list. Both count from 0, in characters.
    Line {
        line: u32,
        column: u32,
    },
    Grid {
        offset: usize,
    },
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

    /// Why a grid was refused, if one was.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// The options that could settle that refusal, with the likeliest first.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }

    /// The cause and the remedies, with each setting as `instruction` words it.
    pub(crate) fn worded(&self, instruction: impl Fn(&Setting) -> String) -> String {
        let mut text = self.message.clone();
        for alternatives in self.remedies.chunk_by(|a, b| a.condition == b.condition) {
            let words = alternatives
                .iter()
                .map(|remedy| instruction(&remedy.setting));
            let words = Vec::from_iter(words).join("; or ");
            text += &format!(" {}, {words}.", alternatives[0].condition);
        }
        text
    }

    /// What goes before those words for someone who counts rows and columns from 0.
    pub(crate) fn place(&self) -> String {
        match (self.refusal, self.row, self.col) {
            (Some(_), Some(row), Some(col)) => format!("At {}: ", Cell::new(row, col)),
            (Some(_), Some(row), None) => format!("At row {row}: "),
            _ => String::new(),
        }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            refusal: None,
            remedies: Box::default(),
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

    pub(crate) fn refused(refusal: Refusal, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidGrid, message).because(refusal)
    }

    pub(crate) fn because(self, refusal: Refusal) -> Self {
        Self {
            refusal: Some(refusal),
            ..self
        }
    }

    pub(crate) fn remedy(self, condition: &'static str, setting: Setting) -> Self {
        let remedies = [&self.remedies[..], &[Remedy { condition, setting }]].concat();
        self.with_remedies(remedies)
    }

    /// As `remedy`, for one that is likelier than those that it has.
    pub(crate) fn likeliest_remedy(self, condition: &'static str, setting: Setting) -> Self {
        let remedies = [&[Remedy { condition, setting }], &self.remedies[..]].concat();
        self.with_remedies(remedies)
    }

    pub(crate) fn with_remedies(self, remedies: Vec<Remedy>) -> Self {
        Self {
            remedies: remedies.into(),
            ..self
        }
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
    pub(crate) fn under(self, parent: &str) -> Self {
        let path = self
            .field
            .as_ref()
            .map_or(parent.to_owned(), |field| format!("{parent}.{field}"));
        self.in_field(path)
    }

    pub(crate) fn at_position(self, position: InputPosition) -> Self {
        Self {
            position: Some(position),
            ..self
        }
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.place(),
            self.worded(Setting::for_the_library)
        )
    }
}

impl std::error::Error for Error {}

/// Quotes the start of a user's text, with control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    const KEPT: usize = 40;
    match text.char_indices().nth(KEPT) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
