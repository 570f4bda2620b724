//! Blanks that may be floor, rock or only layout. They matter only if one could walk into them, and
//! otherwise they lie outside the walls.

use crate::input::grid::cells::Margins;
use crate::input::grid::options::Purpose;
use crate::input::grid::roles::{Canvas, Layer, SpaceAmbiguity, Tiles};
use crate::input::grid::symbols::{Authority, Symbol};
use crate::solver::grid::{Adjacency, BitGrid, Size};
use crate::solver::maze::DefaultEnds;
use crate::solver::{Cell, Error, Refusal, Result, Role, Setting, WorkLimit};

pub(super) struct Blanks<'m> {
    size: Size,
    cells: Option<BitGrid>,
    space_ambiguity: SpaceAmbiguity,
    margins: &'m Margins,
}

impl<'m> Blanks<'m> {
    pub fn take(tiles: &mut Tiles, margins: &'m Margins) -> Self {
        Self {
            size: tiles.size(),
            cells: tiles.take(Layer::Blanks),
            space_ambiguity: tiles.seen.space_ambiguity(tiles.alphabet),
            margins,
        }
    }

    pub fn is_space_ambiguous(&self) -> bool {
        self.space_ambiguity != SpaceAmbiguity::Nowhere
    }

    pub fn are_ambiguous(&self) -> bool {
        self.is_space_ambiguous() || self.margins.were_dropped() || !self.margins.lengths.is_empty()
    }

    pub fn touch_the_edge(&self) -> bool {
        self.cells
            .as_ref()
            .is_some_and(|cells| self.size.edge().any(|cell| cells.get(cell)))
    }

    /// Walks through `passable` from each end, and from each `open` cell that is not blank.
    pub fn walk(
        self,
        open: &BitGrid,
        passable: &BitGrid,
        corners: DefaultEnds,
        purpose: &Purpose,
        work: &WorkLimit,
    ) -> Result<Walk<'m>> {
        let Self { size, margins, .. } = self;
        let blanks = self.cells.unwrap_or_else(|| BitGrid::empty(size));
        let mut starts = open.without(&blanks);
        let mut ambiguous = match self.space_ambiguity {
            SpaceAmbiguity::Anywhere => blanks.clone(),
            SpaceAmbiguity::AtTheEdge if has_rooms(&starts) => on_edge(&blanks),
            _ => BitGrid::empty(size),
        };
        for (row, &length) in margins.lengths.iter().enumerate() {
            ambiguous.fill_run(row, length..size.cols, true);
        }
        let passable = passable.with(&ambiguous);

        let given = purpose
            .cells
            .iter()
            .map(|&[row, col]| size.checked_cell("", row, col).ok());
        let corner_cells = [
            corners.start.then_some(Cell::new(0, 0)),
            corners.goal.then_some(size.bottom_right()),
        ];
        let is_unmarked =
            starts.count() == 0 && purpose.cells.is_empty() && !corners.start && !corners.goal;
        if is_unmarked {
            starts = passable.clone();
        }
        for end in given
            .clone()
            .chain(corner_cells)
            .flatten()
            .filter(|&end| passable.get(end))
        {
            starts.set(end);
        }
        // Where the ends are told by their rows and columns, a margin moves them.
        let counts_cells = is_unmarked || !purpose.cells.is_empty();
        let are_ends_moved = (margins.top || margins.left) && counts_cells
            || margins.were_dropped()
                && (corners.start || corners.goal || given.clone().any(|end| end.is_none()));

        let moves = Adjacency::between(&passable, !purpose.avoids_corners, work)?;
        Ok(Walk {
            reached: moves.flood_from(&starts, work)?,
            blanks,
            ambiguous,
            moves,
            margins,
            space_ambiguity: self.space_ambiguity,
            are_ends_moved,
        })
    }
}

/// Where one could get to if every ambiguous blank were floor.
pub(super) struct Walk<'m> {
    pub reached: BitGrid,
    blanks: BitGrid,
    ambiguous: BitGrid,
    moves: Adjacency,
    margins: &'m Margins,
    space_ambiguity: SpaceAmbiguity,
    are_ends_moved: bool,
}

impl Walk<'_> {
    pub fn refuse_ambiguities(&self, tiles: &Tiles) -> Result<()> {
        let (margins, size) = (self.margins, self.reached.size());
        let is_beside_margin = |cell: &Cell| {
            margins.top && cell.row == 0
                || margins.left && cell.col == 0
                || margins.bottom && cell.row + 1 == size.rows
                || margins.right && cell.col + 1 == size.cols
        };
        let mut beside_margin = size.edge().filter(is_beside_margin);
        if let Some(cell) =
            beside_margin.find(|&cell| self.are_ends_moved || self.reached.get(cell))
        {
            let message = "The floor is blank, so the blanks beside this cell may be floor, or may be \
                           indentation or a stray space.";
            let error = Error::refused(Refusal::BlankMargin, message).at(cell);
            return Err(name_the_space(
                error.remedy("If they are not cells", Setting::Cols(Some(size.cols))),
            ));
        }
        let Some(cell) = self.reached.shared_with(&self.ambiguous).cells().next() else {
            return Ok(());
        };
        if margins
            .lengths
            .get(cell.row)
            .is_none_or(|&length| cell.col < length)
        {
            return Err(ambiguous_space(cell, tiles));
        }
        let message = "One could walk past the end of this short row. It may have lost its blanks or a \
                       cell, or a longer row may have a stray space.";
        let mut error = Error::refused(Refusal::BlankMargin, message).at(cell);
        if self.space_ambiguity == SpaceAmbiguity::Nowhere {
            error = error.remedy("If it has only lost blanks", Setting::Cols(Some(size.cols)));
        }
        Err(name_the_space(error))
    }

    /// The blanks that lie with the ambiguous ones, or with any on the grid's edge if it `is_walled`.
    pub fn outside(&self, is_walled: bool, work: &WorkLimit) -> Result<BitGrid> {
        let mut starts = self.ambiguous.clone();
        if is_walled {
            starts = starts.with(&on_edge(&self.blanks));
        }
        Ok(self
            .moves
            .flood_from(&starts, work)?
            .shared_with(&self.blanks))
    }

    /// Whether blanks are floor: by the legend, in some `open` cell, or for want of any other.
    pub fn has_blank_floor(&self, open: &BitGrid, tiles: &Tiles) -> bool {
        tiles.alphabet.names(' ')
            || open.count_shared(&self.blanks) > 0
            || self.space_ambiguity == SpaceAmbiguity::Nowhere
    }

    /// An ambiguous blank that walls shut in is either rock, or an area that is cut off.
    pub fn ambiguity_about_pockets(
        &self,
        tiles: &Tiles,
        work: &WorkLimit,
    ) -> Result<Option<Error>> {
        if self.space_ambiguity != SpaceAmbiguity::Anywhere {
            return Ok(None);
        }
        let among_blanks = Adjacency::between(&self.blanks, true, work)?;
        let pockets = self
            .blanks
            .without(&among_blanks.flood_from(&on_edge(&self.blanks), work)?);
        Ok(pockets
            .cells()
            .next()
            .map(|cell| ambiguous_space(cell, tiles)))
    }
}

/// Whether some of the cells stand side by side, as those of a floor do and doors do not.
fn has_rooms(cells: &BitGrid) -> bool {
    cells
        .derive(|at| cells.words()[at] & cells.east_of(at))
        .count()
        >= 2
}

fn on_edge(cells: &BitGrid) -> BitGrid {
    let mut edge = BitGrid::empty(cells.size());
    for cell in cells.size().edge() {
        edge.put(cell, cells.get(cell));
    }
    edge
}

fn ambiguous_space(cell: Cell, tiles: &Tiles) -> Error {
    let message = "The grid has a floor of its own, so a space or an empty cell may be floor, or may be rock.";
    let error = Error::refused(Refusal::DoubtfulSymbol, message).at(cell);
    if tiles.alphabet.legend.prices_numbers() {
        return tiles.alphabet.suggest_costs(name_the_space(error));
    }
    match tiles.seen.first('0', Authority::BuiltIn) {
        Some(_) => name_the_space(error).remedy(
            "If 0 draws the walls",
            Symbol::Char('0').named_as(&[Role::Wall]),
        ),
        None => error.remedy(
            "To say what blanks are",
            Symbol::SPACE.named_as(&[Role::Wall, Role::Floor]),
        ),
    }
}

fn name_the_space(error: Error) -> Error {
    error.remedy(
        "To say what blanks are",
        Symbol::SPACE.named_as(&[Role::Floor, Role::Wall]),
    )
}
