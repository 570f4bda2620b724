//! The options that say what a maze's symbols mean, and what lies between its cells.

use serde::Deserialize;
use utoipa::ToSchema;

use super::fields::{Fields, named_values};
use super::legend::MazeLegend;
use super::masks::Masks;
use crate::input::grid::{Legend, Purpose, ReadOptions, Reading, Source, read_maze};
use crate::solver::Result;
use crate::solver::maze::{Maze, Profile};

/// What a number in a maze is. With `symbols` it is a tile: 0 is floor, 1 is a wall, and `legend`
/// names any others. With `costs` it is what its cell costs to enter, from 0.01 to 10,000, and zero,
/// less or `inf` is a wall.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Numbers {
    Symbols,
    Costs,
}

named_values!(Numbers);

pub(crate) struct MazeReader {
    legend: Option<Legend>,
    numbers: Option<Numbers>,
    thin_walls: Option<Masks>,
    no_exit: Option<Masks>,
}

impl MazeReader {
    pub fn declare(fields: &mut impl Fields) -> Self {
        let given = MazeLegend::declare(fields);
        let numbers = fields.option(
            "numbers",
            "`costs` makes each number its cell's cost, and zero or less a wall. Default: `symbols`.",
        );
        let legend = given.map(|given| match numbers {
            Some(Numbers::Costs) => fields.checked(given.into_numbers()),
            _ => fields.checked(given.into_legend()),
        });
        Self {
            legend,
            numbers,
            thin_walls: fields.in_body(
                "thin_walls",
                "Rows of hex digits, or a matrix of numbers from 0 to 15, of the grid's size. Bit 1 is a cell's top \
                 side, 2 its right, 4 its bottom and 8 its left. A marked side cannot be crossed.",
            ),
            no_exit: fields.in_body(
                "no_exit",
                "As `thin_walls`, for sides through which a unit may enter the cell, but not leave it.",
            ),
        }
    }

    /// The first of its options that was given, for a request that may have none.
    pub fn first_given(&self) -> Option<&'static str> {
        let options = [
            ("legend", self.legend.is_some()),
            ("numbers", self.numbers.is_some()),
            ("thin_walls", self.thin_walls.is_some()),
            ("no_exit", self.no_exit.is_some()),
        ];
        options
            .into_iter()
            .find_map(|(name, is_given)| is_given.then_some(name))
    }

    pub fn read(
        &self,
        source: Source,
        purpose: &Purpose,
        profile: &Profile,
        options: &ReadOptions,
    ) -> Result<Reading<Maze>> {
        let built_in = Legend::default();
        let legend = self.legend.as_ref().unwrap_or(&built_in);
        let options = ReadOptions {
            numbers_are_costs: self.numbers == Some(Numbers::Costs),
            ..options.clone()
        };
        let purpose = Purpose {
            digs: profile.digs(),
            ..purpose.clone()
        };
        let mut reading = read_maze(source, legend, &purpose, &options)?;
        if let Some(masks) = &self.thin_walls {
            reading.world.add_thin_walls(&masks.rows())?;
        }
        if let Some(masks) = &self.no_exit {
            reading.world.add_no_exit(&masks.rows())?;
        }
        reading.world = reading.world.with_profile(profile, &options.cancel)?;
        Ok(reading)
    }
}
