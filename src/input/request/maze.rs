//! The options that say what a maze's symbols mean.

use serde::Deserialize;
use utoipa::ToSchema;

use super::fields::{Fields, named_values};
use super::legend::MazeLegend;
use crate::input::grid::{Legend, Purpose, ReadOptions, Reading, Source, read_maze};
use crate::solver::Result;
use crate::solver::maze::Maze;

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
        Self { legend, numbers }
    }

    /// The first of its options that was given, for a request that may have none.
    pub fn first_given(&self) -> Option<&'static str> {
        let legend = self.legend.as_ref().map(|_| "legend");
        legend.or(self.numbers.map(|_| "numbers"))
    }

    pub fn read(
        &self,
        source: Source,
        purpose: &Purpose,
        options: &ReadOptions,
    ) -> Result<Reading<Maze>> {
        let built_in = Legend::default();
        let legend = self.legend.as_ref().unwrap_or(&built_in);
        let options = ReadOptions {
            numbers_are_costs: self.numbers == Some(Numbers::Costs),
            ..options.clone()
        };
        read_maze(source, legend, purpose, &options)
    }
}
