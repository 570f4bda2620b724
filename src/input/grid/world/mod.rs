//! Reading a maze, a table of costs, a dungeon or heights. `blanks` serves the first and the third.

mod blanks;
mod dungeon;
mod maze;

pub(crate) use self::dungeon::read_dungeon;
pub(crate) use self::maze::read_maze;
use super::advice::with_advice;
use super::options::{ReadOptions, Source};
use super::pipeline;
use super::reading::Reading;
use super::roles::Numbers;
use super::symbols::{Alphabet, Dialect, Legend};
use crate::solver::Result;
use crate::solver::maze::Heights;

pub(crate) fn read_heights(source: Source, options: &ReadOptions) -> Result<Reading<Heights>> {
    with_advice(source, &Legend::default(), options, |legend, options| {
        let alphabet = Alphabet::new(Dialect::Heights, legend);
        pipeline::read(source, alphabet, options, |numbers: Numbers<i32>, _| {
            Ok(numbers.into_reading(|size, values| Heights {
                size,
                values: values.into_vec(),
            }))
        })
    })
}
