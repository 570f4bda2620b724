//! Which steps a maze has, and which quick methods that allows.
//!
//! Dijkstra's search works with any `Steps`. The quicker methods read only the open cells, so they take their input
//! as `Squares` or as `PlainGround`. A maze that they would get wrong cannot be made into those.

use super::data::{Barrier, Edges, Maze, Moves};
use super::pruning::Pruning;
use crate::solver::grid::{BitGrid, Hexagons, Leg, Regions};
use crate::solver::{Cell, Directions, Result, WorkLimit};

#[derive(Clone, Copy)]
pub(super) struct Steps<'a> {
    open: &'a BitGrid,
    moves: Moves,
    legal: &'static [Directions; 512],
    mask: Option<Mask<'a>>,
}

/// What takes away some of the steps that the open cells would allow.
#[derive(Clone, Copy)]
enum Mask<'a> {
    Hexagons(Hexagons),
    Edges(&'a Edges),
}

/// Cells whose steps go both ways, and follow from which of them are open.
#[derive(Clone, Copy)]
pub(super) struct Squares<'a> {
    pub open: &'a BitGrid,
    pub passes_corners: bool,
}

/// Such cells, which also all cost 1.
#[derive(Clone, Copy)]
pub(super) struct PlainGround<'a> {
    maze: &'a Maze,
    moves: Moves,
}

impl<'a> Steps<'a> {
    pub fn new(maze: &'a Maze, moves: Moves) -> Self {
        let edges = (!maze.edges.is_empty()).then_some(Mask::Edges(&maze.edges));
        Self {
            open: &maze.open,
            moves,
            legal: &Pruning::of(moves).legal,
            mask: moves.hexagons().map(Mask::Hexagons).or(edges),
        }
    }

    #[inline(always)]
    pub fn out_of(&self, cell: Cell) -> Directions {
        self.crossing(cell, &[Barrier::NoExit])
    }

    /// The directions of the neighbours that lead to `cell` if it `is_inward`, and else of those that it leads to.
    #[inline(always)]
    pub fn at(&self, cell: Cell, is_inward: bool) -> Directions {
        self.crossing(
            cell,
            &[if is_inward {
                Barrier::NoEntry
            } else {
                Barrier::NoExit
            }],
        )
    }

    #[inline(always)]
    pub fn either_way(&self, cell: Cell) -> Directions {
        self.crossing(cell, &[Barrier::NoExit, Barrier::NoEntry])
    }

    /// Those that get past any one of the `barriers`.
    #[inline(always)]
    fn crossing(&self, cell: Cell, barriers: &[Barrier]) -> Directions {
        let by_cells = self.legal[self.open.neighbourhood(cell)];
        match self.mask {
            None => by_cells,
            Some(Mask::Hexagons(hexagons)) => by_cells.and(hexagons.steps_from(cell)),
            Some(Mask::Edges(edges)) => {
                let size = self.open.size();
                let past = |&barrier| edges.steps(size.index(cell), size.cols, barrier, self.moves);
                by_cells.and(
                    barriers
                        .iter()
                        .map(past)
                        .fold(Directions::default(), Directions::or),
                )
            }
        }
    }

    /// Whether each step of a leg can be taken. None may lead more than a step outside the grid.
    #[inline]
    pub fn allows(&self, from: Cell, leg: Leg) -> bool {
        match self.mask {
            None => self.moves.allows_legs(self.open, from, &[leg]),
            Some(_) => self.first_blocked(from, leg).is_none(),
        }
    }

    /// The first cell of a leg that cannot be stepped to.
    pub fn first_blocked(&self, from: Cell, leg: Leg) -> Option<Cell> {
        let back = leg.direction.reverse();
        leg.cells_from(from)
            .find(|cell| !self.out_of(cell.step(back)).contains(leg.direction))
    }

    pub fn has_diagonals(&self) -> bool {
        self.moves != Moves::Cardinal
    }

    pub fn squares(&self) -> Option<Squares<'a>> {
        self.mask.is_none().then_some(Squares {
            open: self.open,
            passes_corners: self.moves.passes_corners(),
        })
    }

    /// No route joins two of them. Within one there is always a route, unless some edge is one-way.
    pub fn regions(&self, work: &WorkLimit) -> Result<Regions> {
        match self.squares() {
            Some(squares) => Regions::label(squares.open, squares.passes_corners, work),
            None => Regions::joined_by(self.open, |cell| self.either_way(cell), work),
        }
    }
}

impl<'a> PlainGround<'a> {
    pub fn of(maze: &'a Maze, moves: Moves) -> Option<Self> {
        let is_plain = maze.terrain.is_plain() && Steps::new(maze, moves).squares().is_some();
        is_plain.then_some(Self { maze, moves })
    }

    pub fn maze(self) -> &'a Maze {
        self.maze
    }

    pub fn moves(self) -> Moves {
        self.moves
    }
}
