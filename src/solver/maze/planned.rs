//! A path that was planned earlier, in either of the forms in which a route is listed.

use super::data::Maze;
use super::steps::Steps;
use crate::solver::grid::{LINK, Leg, STAY, Size};
use crate::solver::{Cell, Direction, Error, Result, excerpt};

/// A path for [`Router::check`](crate::Router::check) to follow.
///
/// ```
/// use wayfare::{Cancel, Cell, Maze, Moves, PathCheck, PlannedPath};
///
/// let maze: Maze = "#..\n...".parse()?;
/// let path = PlannedPath::from_directions(Cell::new(0, 0), "6526", &[]).leaving_start();
/// assert_eq!(maze.router(Moves::Cardinal).check(&path, &Cancel::default())?, PathCheck::Open(3.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedPath<'a> {
    pub(super) form: Form<'a>,
    pub(crate) leaves_start: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form<'a> {
    Cells(&'a [Cell]),
    Directions {
        start: Cell,
        directions: &'a str,
        links: &'a [(Cell, Cell)],
    },
}

/// How a path gets from one of its cells to the next.
#[derive(Clone, Copy)]
pub(super) enum Hop {
    OnFoot(Leg),
    ByLink(Cell),
    /// By a link or a straight line, whichever is open and cheaper.
    Anyhow(Cell),
}

impl<'a> PlannedPath<'a> {
    /// As [`Route::cells`](crate::Route::cells) or [`Route::corners`](crate::Route::corners) gives them. Each two in a
    /// row are joined by a link or a straight line, whichever is open and cheaper.
    pub fn through(cells: &'a [Cell]) -> Self {
        Self {
            form: Form::Cells(cells),
            leaves_start: false,
        }
    }

    /// As [`Route::directions`](crate::Route::directions) and [`Route::links`](crate::Route::links) give them. A `5` is
    /// a wait, which costs nothing.
    pub fn from_directions(start: Cell, directions: &'a str, links: &'a [(Cell, Cell)]) -> Self {
        Self {
            form: Form::Directions {
                start,
                directions,
                links,
            },
            leaves_start: false,
        }
    }

    /// As [`Query::leaving_start`](crate::Query::leaving_start).
    #[must_use]
    pub fn leaving_start(self) -> Self {
        Self {
            leaves_start: true,
            ..self
        }
    }

    pub(super) fn start(&self, size: Size) -> Result<Cell> {
        match self.form {
            Form::Cells([]) => Err(Error::request("path", "A path needs at least one cell.")),
            Form::Cells(cells) => size.check_inside("cell", cells).map(|()| cells[0]),
            Form::Directions { start, .. } => size.check_inside("start", &[start]).map(|()| start),
        }
    }

    /// Each leads to another cell of the grid.
    pub(super) fn hops(&self, size: Size) -> Result<Vec<Hop>> {
        match self.form {
            Form::Cells(cells) => {
                let moves = cells.array_windows().filter(|[from, to]| from != to);
                Ok(moves.map(|&[_, to]| Hop::Anyhow(to)).collect())
            }
            Form::Directions {
                start,
                directions,
                links,
            } => hops_of(start, directions, links, size),
        }
    }
}

fn hops_of(mut at: Cell, directions: &str, links: &[(Cell, Cell)], size: Size) -> Result<Vec<Hop>> {
    let (mut hops, mut links_left) = (Vec::new(), links.iter());
    let miscounted = || {
        let message = format!(
            "`directions` has {} of `{LINK}`, and `links_taken` has {} links. Give one for each.",
            directions.matches(LINK).count(),
            links.len()
        );
        Error::request("links_taken", message)
    };
    for (index, symbol) in directions
        .char_indices()
        .filter(|&(_, symbol)| symbol != STAY)
    {
        if symbol == LINK {
            let &(from, to) = links_left.next().ok_or_else(miscounted)?;
            size.check_inside("end of a link", &[to])
                .map_err(|error| error.in_field("links_taken"))?;
            if from != at {
                let message = format!(
                    "The `{LINK}` at index {index} of `directions` leaves {at}, but its link is from {from}."
                );
                return Err(Error::request("links_taken", message));
            }
            hops.push(Hop::ByLink(to));
            at = to;
            continue;
        }
        let Some(direction) = Direction::of_keypad_digit(symbol) else {
            let message = format!(
                "`directions` has {} at index {index}. Write a digit from 1 to 9 for each step, or `{LINK}` for a link.",
                excerpt(&symbol.to_string())
            );
            return Err(Error::request("directions", message));
        };
        if !size.contains(at.step(direction)) {
            let message =
                format!("The step at index {index} of `directions` leaves the grid, from {at}.");
            return Err(Error::request("directions", message));
        }
        at = at.step(direction);
        match hops.last_mut() {
            Some(Hop::OnFoot(leg)) if leg.direction == direction => leg.steps += 1,
            _ => hops.push(Hop::OnFoot(Leg {
                direction,
                steps: 1,
            })),
        }
    }
    links_left.next().map_or(Ok(hops), |_| Err(miscounted()))
}

/// How many straight and diagonal steps some directions take, if they are plainly open. It has no branch that depends on
/// their turns, and leaves any doubt to `hops`, its reference implementation.
pub(super) fn open_steps(
    maze: &Maze,
    steps: Steps,
    start: Cell,
    directions: &str,
) -> Option<[usize; 2]> {
    /// What a symbol adds to a bit index, for the cell that it enters and for the two that it passes.
    #[derive(Clone, Copy)]
    struct Move {
        strides: [isize; 3],
        /// 1 for a straight step, and 1 in the upper half for a diagonal one.
        count: u64,
    }
    let (squares, open) = (steps.squares()?, &maze.open);
    // Any other symbol leads far outside the grid.
    let mut moves = [Move {
        strides: [isize::MIN; 3],
        count: 0,
    }; 11];
    moves[usize::from(STAY as u8 - b'0')].strides = [0; 3];
    for way in Direction::ALL
        .into_iter()
        .filter(|way| steps.has_diagonals() || !way.is_diagonal())
    {
        let turn = i8::from(way.is_diagonal() && !squares.passes_corners);
        moves[usize::from(way.keypad_digit() as u8 - b'0')] = Move {
            strides: [0, turn, -turn].map(|turn| open.bit_stride(way.turn(turn))),
            count: 1 << (32 * u32::from(way.is_diagonal())),
        };
    }
    let (mut bit, mut counts) = (open.bit_index(start), 0);
    for symbol in directions.bytes() {
        let Move { strides, count } = moves[usize::from(symbol.wrapping_sub(b'0').min(10))];
        let mut are_open = 1;
        for stride in strides {
            let next = bit.wrapping_add_signed(stride);
            are_open &= open.words().get(next / 64)? >> (next % 64);
        }
        if are_open == 0 {
            return None;
        }
        bit = bit.wrapping_add_signed(strides[0]);
        counts += count;
    }
    Some([counts as u32 as usize, (counts >> 32) as usize])
}
