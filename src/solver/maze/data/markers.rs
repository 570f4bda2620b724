//! The start and the goals that a grid marks, and when they may stand in for a query's own.

use crate::solver::grid::BitGrid;
use crate::solver::{Cell, Error, Refusal, Remedy, Result, Role, Setting};

/// The cells that a grid marks as its start and its goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Markers {
    pub start: Option<Cell>,
    /// Only a user's own marker may stand in several cells.
    pub goals: Vec<Cell>,
    pub start_ambiguity: Option<MarkerAmbiguity>,
    pub goal_ambiguity: Option<MarkerAmbiguity>,
}

/// Why a grid has no marker to go by, though it seems meant to. That matters only to a query that
/// leaves out that end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MarkerAmbiguity {
    /// It stands for the second time at this cell.
    Repeated(Cell),
    /// The legend makes the built-in one at this cell plain floor or a wall, without naming it.
    Hidden(Cell),
    /// The legend names one that the grid lacks.
    Missing,
}

/// Whether a query leaves its start, and its goal, to the maze.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DefaultEnds {
    pub start: bool,
    pub goal: bool,
}

impl Markers {
    /// Those of `ends` that have no marker, and so fall back to a corner.
    pub fn in_corners(&self, ends: DefaultEnds) -> DefaultEnds {
        DefaultEnds {
            start: ends.start && self.start.is_none(),
            goal: ends.goal && self.goals.is_empty(),
        }
    }

    /// Refuses to fall back to a corner that was probably not meant. `open` is the maze before edits.
    pub fn check(&self, ends: DefaultEnds, open: &BitGrid) -> Result<()> {
        self.check_ambiguities(ends)?;
        let corners = self.in_corners(ends);
        let top_left = Cell::new(0, 0);
        if corners.start
            && corners.goal
            && !open.get(top_left)
            && !open.get(open.size().bottom_right())
        {
            let message = "No start and no goal are given or marked, and both corners that would \
                           stand in for them are walls.";
            let both = Setting::End(Role::Start).and(Setting::End(Role::Goal));
            return Err(Error::refused(Refusal::Ends, message)
                .at(top_left)
                .remedy("To choose their cells", both));
        }
        Ok(())
    }

    /// As `check`, for a unit that a wall may not stop.
    pub fn check_ambiguities(&self, ends: DefaultEnds) -> Result<()> {
        let corners = self.in_corners(ends);
        let start = check_corner(
            Role::Start,
            self.start_ambiguity,
            self.goals.first().copied(),
        );
        let goal = check_corner(Role::Goal, self.goal_ambiguity, self.start);
        match (
            start.err().filter(|_| corners.start),
            goal.err().filter(|_| corners.goal),
        ) {
            (Some(start), Some(goal)) => return Err(settling_both(start, &goal)),
            (Some(error), None) | (None, Some(error)) => return Err(error),
            (None, None) => {}
        }
        Ok(())
    }
}

/// The start's refusal, with choices that also settle the goal. Each has its likeliest first, and ends with giving
/// its cell, so they are paired in order.
fn settling_both(start: Error, goal: &Error) -> Error {
    let choices = |error: &Error| -> Vec<Setting> {
        let settings = error.remedies().iter().map(|remedy| &remedy.setting);
        settings.flat_map(Setting::choices).collect()
    };
    let (mut for_start, for_goal) = (choices(&start), choices(goal));
    if for_start.len() != for_goal.len() {
        for_start.drain(..for_start.len() - 1);
    }
    let paired = for_goal.len() - for_start.len();
    let pairs = for_start.into_iter().zip(&for_goal[paired..]);
    let remedies = pairs.map(|(first, second)| Remedy {
        condition: "The goal is unclear too. To settle both",
        setting: first.and(second.clone()),
    });
    start.with_remedies(remedies.collect())
}

fn check_corner(
    end: Role,
    ambiguity: Option<MarkerAmbiguity>,
    other_end: Option<Cell>,
) -> Result<()> {
    let refused = |message: String| Error::refused(Refusal::Ends, message);
    let name = |symbols, roles| Setting::Legend { symbols, roles };
    let error = match (ambiguity, other_end) {
        (Some(MarkerAmbiguity::Repeated(cell)), _) => {
            refused(format!("There is a second {end} here. Keep only one.")).at(cell)
        }
        (Some(MarkerAmbiguity::Hidden(cell)), _) => {
            let symbol = if end == Role::Start { "S" } else { "E" };
            let message = format!(
                "The legend gives all other symbols one role, which would hide the {end}, '{symbol}'."
            );
            let roles = vec![end, Role::Floor, Role::Wall];
            refused(message)
                .at(cell)
                .remedy("To say what it is", name(vec![symbol.to_owned()], roles))
        }
        (Some(MarkerAmbiguity::Missing), _) => refused(format!(
            "The map should have a marker for the {end}, but its grid has none."
        )),
        (None, Some(cell)) => {
            let message = format!("The grid has one marker here, but no {end}.");
            refused(message).at(cell).remedy(
                "If it has a marker of your own",
                name(Vec::new(), vec![end]),
            )
        }
        (None, None) => return Ok(()),
    };
    Err(error.remedy("To choose the cell", Setting::End(end)))
}
