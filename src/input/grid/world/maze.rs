//! From tiles or costs to a maze.

use super::blanks::Blanks;
use crate::input::grid::advice::with_advice;
use crate::input::grid::cells::Margins;
use crate::input::grid::options::{Purpose, ReadOptions, Source};
use crate::input::grid::reading::Reading;
use crate::input::grid::roles::{Layer, Numbers, Tiles, Values, cost_of};
use crate::input::grid::symbols::{Alphabet, Authority, Dialect, Legend};
use crate::input::grid::{clean, pipeline};
use crate::solver::grid::BitGrid;
use crate::solver::maze::{MarkerAmbiguity, Markers, Maze, Moves};
use crate::solver::{Cell, Result, Role, Setting, WorkLimit};

pub(crate) fn read_maze(
    source: Source,
    legend: &Legend,
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<Reading<Maze>> {
    with_advice(source, legend, options, |legend, options| {
        let read = if options.numbers_are_costs {
            of_costs
        } else {
            of_tiles
        };
        read(source, legend, purpose, options)
    })
}

fn of_tiles(
    source: Source,
    legend: &Legend,
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<Reading<Maze>> {
    clean::read(
        source,
        Alphabet::new(Dialect::Maze, legend),
        options,
        |tiles, margins| {
            maze_of(
                tiles,
                margins,
                purpose,
                &WorkLimit::unlimited(&options.cancel),
            )
        },
    )
}

/// `legend` may name numbers as floor or walls.
fn of_costs(
    source: Source,
    legend: &Legend,
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<Reading<Maze>> {
    let alphabet = Alphabet::new(Dialect::Costs, legend);
    pipeline::read(source, alphabet, options, |numbers: Numbers<f64>, _| {
        let alphabet = numbers.alphabet;
        let reading = numbers.into_reading(|size, values| match values {
            Values::Small(numbers) => Maze::of_codes(
                size,
                numbers,
                std::array::from_fn(|number| cost_of(number as f64, alphabet)),
            ),
            Values::Any(mut numbers) => {
                for number in &mut numbers {
                    *number = cost_of(*number, alphabet);
                }
                Maze::of_table(size, numbers)
            }
        });
        let Maze { markers, open, .. } = &reading.world;
        check_ends(markers, open, purpose)?;
        Ok(reading)
    })
}

fn maze_of(
    mut tiles: Tiles,
    margins: &Margins,
    purpose: &Purpose,
    work: &WorkLimit,
) -> Result<Reading<Maze>> {
    tiles.seen.refuse_ambiguities(tiles.alphabet, false)?;
    let markers = markers_of(&mut tiles);
    let mut open = tiles.take_or_empty(Layer::Open);

    let blanks = Blanks::take(&mut tiles, margins);
    if blanks.are_ambiguous() {
        let corners = markers.in_corners(purpose.default_ends);
        let everywhere = purpose
            .digs
            .then(|| BitGrid::from_fn(open.size(), |_| true));
        let walk = blanks.walk(
            &open,
            everywhere.as_ref().unwrap_or(&open),
            corners,
            purpose,
            work,
        )?;
        walk.refuse_ambiguities(&tiles)?;
        open = open.without(&walk.outside(false, work)?);
    }
    check_ends(&markers, &open, purpose).map_err(|error| {
        let is_top_left_one = tiles.seen.first('1', Authority::BuiltIn) == Some(Cell::new(0, 0));
        match is_top_left_one && markers == Markers::default() {
            true => error.remedy(
                "If 0 and 1 are the other way round",
                Setting::SwapZeroAndOne,
            ),
            false => error,
        }
    })?;

    let moves = match tiles.alphabet.dialect {
        Dialect::MovingAi => Moves::Octile,
        _ => Moves::Cardinal,
    };
    let terrain = tiles.take_terrain(&open);
    let mut maze = Maze::new(open, terrain, markers, moves);
    if let Some(cells) = tiles.kinds.take() {
        maze.set_kinds(tiles.alphabet.legend.kinds.clone(), cells);
    }
    Ok(tiles.into_reading(maze))
}

fn check_ends(markers: &Markers, open: &BitGrid, purpose: &Purpose) -> Result<()> {
    match purpose.digs {
        true => markers.check_ambiguities(purpose.default_ends),
        false => markers.check(purpose.default_ends, open),
    }
}

/// The markers that were painted, and why any that is absent may have been meant.
fn markers_of(tiles: &mut Tiles) -> Markers {
    let mut markers = std::mem::take(&mut tiles.markers);
    let ambiguity = |end: Role, built_in: char| {
        if tiles.alphabet.legend.replaces(end) {
            return Some(MarkerAmbiguity::Missing);
        }
        let hidden = tiles.seen.first(built_in, Authority::Other);
        hidden
            .filter(|_| tiles.alphabet.dialect == Dialect::Maze)
            .map(MarkerAmbiguity::Hidden)
    };
    if markers.start.is_none() {
        markers.start_ambiguity = markers.start_ambiguity.or(ambiguity(Role::Start, 'S'));
    }
    if markers.goals.is_empty() {
        markers.goal_ambiguity = markers.goal_ambiguity.or(ambiguity(Role::Goal, 'E'));
    }
    markers
}
