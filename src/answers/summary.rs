//! The part of a response that says how its grid was read.

use serde::Serialize;
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::listing::Allowance;
use crate::input::grid::{Echo, Note, Symbol};
use crate::solver::grid::Size;
use crate::solver::{Cell, Role};

/// How the grid was read.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct GridSummary {
    rows: usize,
    cols: usize,
    /// Of a named map: the version that this response is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
    /// Whatever was dropped. Empty for a clean grid.
    pub notes: Vec<Note>,
    #[serde(skip_serializing_if = "Option::is_none")]
    read_as: Option<ReadAs>,
}

/// With `echo`: the grid as it was read.
#[derive(Clone, Serialize, ToSchema)]
struct ReadAs {
    /// Each cell's own symbol. `true` is `"1"`, and padding is a space.
    #[schema(value_type = Vec<Vec<String>>)]
    cells: Vec<Vec<Symbol>>,
    /// What each of those symbols means. Absent for heights, and for numbers as costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<Vec<SymbolMeaning>>,
    /// The start that was used, or the rogue.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Cell>,
    /// The goal that was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Cell>,
}

#[derive(Clone, Serialize, ToSchema)]
struct SymbolMeaning {
    #[schema(value_type = String)]
    symbol: Symbol,
    /// `floor`, `wall`, `start`, `goal`, `rogue`, `gold`, `monster` or `exit`. More may be added.
    role: &'static str,
    /// What it costs to enter. Absent if it cannot be entered.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    cost: Option<CostNumber>,
}

impl GridSummary {
    pub fn new(Size { rows, cols }: Size, notes: Vec<Note>, echo: Option<Echo>) -> Self {
        let read_as = echo.map(|echo| ReadAs::new(echo, cols));
        Self {
            rows,
            cols,
            version: None,
            notes,
            read_as,
        }
    }

    /// A stored map was not read for this request, so it gets no notes.
    pub fn of_stored(size: Size, version: Option<u64>) -> Self {
        Self {
            version,
            ..Self::new(size, Vec::new(), None)
        }
    }

    pub fn size(&self) -> Size {
        Size {
            rows: self.rows,
            cols: self.cols,
        }
    }

    pub fn has_echo(&self) -> bool {
        self.read_as.is_some()
    }

    /// Shows the start and the goal in the echo, if there is one.
    pub fn echo_ends(&mut self, start: Option<Cell>, goal: Option<Cell>) {
        if let Some(read_as) = &mut self.read_as {
            read_as.start = start;
            read_as.goal = goal;
        }
    }

    pub fn echoed_cells(&self) -> usize {
        if self.has_echo() {
            self.size().cells()
        } else {
            0
        }
    }

    pub fn echo_bytes(&self) -> usize {
        self.echoed_cells() * size_of::<Symbol>()
    }

    /// What the rest of the response may list.
    pub(super) fn allowance(&self) -> Allowance {
        Allowance::after(self.echoed_cells())
    }
}

impl ReadAs {
    fn new(echo: Echo, cols: usize) -> Self {
        let meaning = |(symbol, (role, cost)): (Symbol, (Role, f64))| SymbolMeaning {
            symbol,
            role: role.into(),
            cost: role.is_open().then_some(CostNumber(cost)),
        };
        Self {
            cells: echo.cells.chunks(cols).map(<[Symbol]>::to_vec).collect(),
            symbols: echo
                .meanings
                .map(|meanings| meanings.into_iter().map(meaning).collect()),
            start: None,
            goal: None,
        }
    }
}
