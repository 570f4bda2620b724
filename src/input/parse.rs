//! The library's way to read a grid: the service's reader, with its options as builders.

use std::str::FromStr;
use std::sync::Arc;

use super::grid::{
    Dialect, Legend, Purpose, Question, ReadOptions, SentLevel, Source, Symbol, read_dungeon,
    read_heights, read_maze,
};
use super::text::without_variation_selectors;
use crate::solver::dungeon::{Dungeon, LevelCheck};
use crate::solver::grid::MAX_SIDE;
use crate::solver::maze::{DefaultEnds, Heights, Kind, Maze, check_cost};
use crate::solver::{Cancel, Cell, Error, Result, Role};

/// How to read a grid. Each option settles some refusal, as [`Error::remedies`] says.
///
/// ```
/// use wayfare::{Cell, Legend, Maze, ParseOptions, Refusal, Role};
///
/// let text = "S#x\n.~E";
/// assert_eq!(Maze::parse(text).unwrap_err().refusal(), Some(Refusal::UnknownSymbol));
///
/// let legend = Legend::new().with(Role::Floor, "x")?.with_cost("~", 6.0)?;
/// let maze = Maze::parse_with(text, &ParseOptions::new().legend(legend))?;
/// assert_eq!(maze.cost(Cell::new(1, 1)), Some(6.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ParseOptions {
    legend: Legend,
    cols: Option<usize>,
    skip_rows: Option<usize>,
    skip_cols: Option<usize>,
    start: Option<Cell>,
    goal: Option<Cell>,
}

impl ParseOptions {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Your own symbols.
    pub fn legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
    }

    /// The length of a row. A text of one line is cut into rows of this length.
    pub fn cols(self, count: usize) -> Self {
        Self {
            cols: Some(count),
            ..self
        }
    }

    /// Drops this many lines from the top. Even 0 says that no other line is a title.
    pub fn skip_rows(self, count: usize) -> Self {
        Self {
            skip_rows: Some(count),
            ..self
        }
    }

    /// Drops this many cells from the start of each row. Even 0 says that no other cell is a label.
    pub fn skip_cols(self, count: usize) -> Self {
        Self {
            skip_cols: Some(count),
            ..self
        }
    }

    /// A maze's start or a dungeon's rogue, in place of any that the text marks.
    pub fn start(self, cell: Cell) -> Self {
        Self {
            start: Some(cell),
            ..self
        }
    }

    /// A maze's goal, in place of any that the text marks.
    pub fn goal(self, cell: Cell) -> Self {
        Self {
            goal: Some(cell),
            ..self
        }
    }

    fn checked_for(&self, dialect: Dialect) -> Result<ReadOptions> {
        let legend = &self.legend;
        if let Some(role) = legend
            .roles
            .iter()
            .find(|role| !dialect.roles().contains(role))
        {
            return Err(Error::request(
                "legend",
                format!("The legend names a {role}, which this kind of grid has none of."),
            ));
        }
        let takes_other = matches!(dialect, Dialect::Maze | Dialect::Dungeon);
        if legend.has_costs() && dialect != Dialect::Maze || legend.other.is_some() && !takes_other
        {
            return Err(Error::request(
                "legend",
                "This kind of grid takes no costs, and no role for all other symbols, from a legend.",
            ));
        }
        let sides = [self.cols, self.skip_rows, self.skip_cols];
        if self.cols == Some(0) || sides.into_iter().flatten().any(|count| count > MAX_SIDE) {
            return Err(Error::request(
                "cols",
                format!("A row has 1 to {MAX_SIDE} cells, and no more than that can be skipped."),
            ));
        }
        Ok(ReadOptions {
            cols: self.cols,
            skip_rows: self.skip_rows,
            skip_cols: self.skip_cols,
            numbers_are_costs: dialect == Dialect::Costs,
            ..ReadOptions::default()
        })
    }

    fn purpose(ends: &[Option<Cell>]) -> Purpose {
        let coordinate = |index: usize| i64::try_from(index).unwrap_or(i64::MAX);
        Purpose {
            cells: ends
                .iter()
                .flatten()
                .map(|cell| [cell.row, cell.col].map(coordinate))
                .collect(),
            ..Purpose::default()
        }
    }

    /// `Maze::start` and `Maze::goal` cannot fail, so an ambiguous marker is refused here.
    fn with_ends(&self, mut maze: Maze) -> Result<Maze> {
        maze.size().check_inside("start", self.start.as_slice())?;
        maze.size().check_inside("goal", self.goal.as_slice())?;
        let markers = &mut maze.markers;
        if self.start.is_some() {
            (markers.start, markers.start_ambiguity) = (self.start, None);
        }
        if let Some(goal) = self.goal {
            (markers.goals, markers.goal_ambiguity) = (vec![goal], None);
        }
        let ambiguous = DefaultEnds {
            start: markers.start_ambiguity.is_some(),
            goal: markers.goal_ambiguity.is_some(),
        };
        markers.check(ambiguous, &maze.open)?;
        Ok(maze)
    }
}

impl Legend {
    /// A legend that names nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives each character of `symbols` a role.
    ///
    /// # Errors
    ///
    /// If one of them already has another role.
    pub fn with(mut self, role: Role, symbols: &str) -> Result<Self> {
        let symbols = self.characters_of(symbols);
        self.name(&symbols, role).map(|()| self)
    }

    /// Gives each of the numbers a role, as for the tiles of a CSV file.
    ///
    /// # Errors
    ///
    /// As [`Legend::with`], or if a number is beyond ±2³².
    pub fn with_numbers(mut self, role: Role, numbers: &[i64]) -> Result<Self> {
        self.name(&as_symbols(numbers), role).map(|()| self)
    }

    /// Makes each character of `symbols` floor that costs this much to enter.
    ///
    /// # Errors
    ///
    /// If one of them already has another role or cost, or the cost is not from 0.01 to 10,000.
    pub fn with_cost(mut self, symbols: &str, cost: f64) -> Result<Self> {
        check_cost(cost)?;
        let symbols = self.characters_of(symbols);
        self.price(&symbols, cost).map(|()| self)
    }

    /// As [`Legend::with_cost`], for numbers.
    ///
    /// # Errors
    ///
    /// As that, or if a number is beyond ±2³².
    pub fn with_cost_of_numbers(mut self, numbers: &[i64], cost: f64) -> Result<Self> {
        check_cost(cost)?;
        self.price(&as_symbols(numbers), cost).map(|()| self)
    }

    /// Gives each character of `symbols` a kind, which a [`Profile`](crate::Profile) can price. A cost of 0 is impassable.
    ///
    /// # Errors
    ///
    /// As [`Legend::with_cost`], or if the kind has another cost already, or its name is built in or not of 1 to 32
    /// letters, digits, `-` and `_`.
    pub fn with_kind(mut self, symbols: &str, name: &str, cost: f64) -> Result<Self> {
        let symbols = self.characters_of(symbols);
        self.declare_kind(&symbols, Kind::new(name, cost)?)
            .map(|()| self)
    }

    /// As [`Legend::with_kind`], for numbers.
    ///
    /// # Errors
    ///
    /// As that, or if a number is beyond ±2³².
    pub fn with_kind_of_numbers(mut self, numbers: &[i64], name: &str, cost: f64) -> Result<Self> {
        self.declare_kind(&as_symbols(numbers), Kind::new(name, cost)?)
            .map(|()| self)
    }

    /// Makes a kind block a [line of sight](crate::Query::in_sight), as a wall does. Call it after the kind has all its symbols.
    ///
    /// # Errors
    ///
    /// If it has no kind of that name.
    pub fn with_opaque_kind(mut self, name: &str) -> Result<Self> {
        let kind = self
            .kinds
            .iter_mut()
            .find(|kind| kind.name.to_string() == name);
        let unknown = || Error::request("kind", format!("The legend has no kind {name:?}."));
        kind.ok_or_else(unknown)?.is_opaque = true;
        Ok(self)
    }

    /// Gives a role to every symbol that is not named. That turns the built-in symbols off.
    ///
    /// # Errors
    ///
    /// Unless the role is floor or wall.
    pub fn with_other(mut self, role: Role) -> Result<Self> {
        if !role.is_ground() {
            return Err(Error::request(
                "legend.other",
                "All other symbols can only be floor, or walls.",
            ));
        }
        self.other = Some(role);
        Ok(self)
    }

    fn characters_of(&mut self, text: &str) -> Vec<Symbol> {
        self.notice_numbers_in(text);
        without_variation_selectors(text)
            .chars()
            .map(Symbol::Char)
            .collect()
    }
}

fn as_symbols(numbers: &[i64]) -> Vec<Symbol> {
    numbers.iter().copied().map(Symbol::number).collect()
}

impl Maze {
    /// Reads a maze from text, by the same rules as the service.
    ///
    /// # Errors
    ///
    /// If the text cannot be read without guessing, or has over 25,000,000 cells.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &ParseOptions::new())
    }

    /// As [`Maze::parse`], with a legend or other options.
    ///
    /// # Errors
    ///
    /// As that, or if an option does not suit a maze.
    pub fn parse_with(text: &str, options: &ParseOptions) -> Result<Self> {
        let (source, purpose) = (
            Source::Text(text.as_bytes()),
            ParseOptions::purpose(&[options.start, options.goal]),
        );
        let reading = read_maze(
            source,
            &options.legend,
            &purpose,
            &options.checked_for(Dialect::Maze)?,
        )?;
        options.with_ends(reading.world)
    }

    /// Reads a table of numbers, such as CSV, in which each is its cell's cost. Zero or less is a
    /// wall, and so is `inf`.
    ///
    /// # Errors
    ///
    /// As [`Maze::parse`], or if a cost is not from 0.01 to 10,000.
    pub fn parse_costs(text: &str) -> Result<Self> {
        Self::parse_costs_with(text, &ParseOptions::new())
    }

    /// As [`Maze::parse_costs`], with options. A legend may name numbers as floor or as walls.
    ///
    /// # Errors
    ///
    /// As that, or if an option does not suit a table of costs.
    pub fn parse_costs_with(text: &str, options: &ParseOptions) -> Result<Self> {
        let source = Source::Text(text.as_bytes());
        let reading = read_maze(
            source,
            &options.legend,
            &Purpose::default(),
            &options.checked_for(Dialect::Costs)?,
        )?;
        options.with_ends(reading.world)
    }
}

impl Heights {
    /// Reads heights from digits, or from a table of whole numbers.
    ///
    /// # Errors
    ///
    /// As [`Maze::parse`], or if a height is beyond ±1,000,000.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &ParseOptions::new())
    }

    /// As [`Heights::parse`], with options. Heights have no legend and no markers.
    ///
    /// # Errors
    ///
    /// As that, or if the options have a legend.
    pub fn parse_with(text: &str, options: &ParseOptions) -> Result<Self> {
        let source = Source::Text(text.as_bytes());
        Ok(read_heights(source, &options.checked_for(Dialect::Heights)?)?.world)
    }
}

impl Dungeon {
    /// Reads a dungeon from text, by the same rules as the service.
    ///
    /// # Errors
    ///
    /// If the text cannot be read without guessing, or has over 25,000,000 cells.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &ParseOptions::new())
    }

    /// As [`Dungeon::parse`], with a legend or other options.
    ///
    /// # Errors
    ///
    /// As that, or if an option does not suit a dungeon.
    pub fn parse_with(text: &str, options: &ParseOptions) -> Result<Self> {
        let (source, purpose) = (
            Source::Text(text.as_bytes()),
            ParseOptions::purpose(&[options.start]),
        );
        let read_options = options.checked_for(Dialect::Dungeon)?;
        let read = |question| {
            read_dungeon(source, &options.legend, &purpose, question, &read_options)
                .map(|reading| reading.world)
        };
        // Counting gold needs less to be certain, so a refusal as a level waits for `Dungeon::check`.
        read(Question::Level).or_else(|refusal| {
            Ok(Dungeon {
                level_ambiguity: Some(Arc::new(refusal)),
                ..read(Question::Gold)?
            })
        })
    }

    /// Repairs the level in `text`, as [`LevelCheck::with_repair`] does. Returns the text with only the repaired
    /// cells changed, and the options under which that is read.
    ///
    /// ```
    /// use wayfare::{Cancel, Dungeon, LevelCheck, ParseOptions};
    ///
    /// let (check, cancel) = (LevelCheck::new(), Cancel::default());
    /// let (text, options) = Dungeon::repair_text("Hall\n\n@,.,#,$\n", &ParseOptions::new(), check, &cancel)?;
    /// assert_eq!(text, "Hall\n\n@,.,.,$\n");
    /// assert!(Dungeon::parse_with(&text, &options)?.check(check, &cancel)?.is_ok());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Dungeon::parse_with`] and [`Dungeon::check`].
    pub fn repair_text(
        text: &str,
        options: &ParseOptions,
        check: LevelCheck,
        cancel: &Cancel,
    ) -> Result<(String, ParseOptions)> {
        let level = Self::parse_with(text, options)?;
        let report = level.check(check.only_the_rules().with_repair(), cancel)?;
        let sent = SentLevel {
            source: Source::Text(text.as_bytes()),
            legend: &options.legend,
            purpose: &ParseOptions::purpose(&[options.start]),
            options: &ReadOptions {
                cancel: cancel.clone(),
                ..options.checked_for(Dialect::Dungeon)?
            },
            check,
        };
        let repaired = sent.repaired(&level, &report.repair.unwrap_or_default())?;
        let read_with = repaired.read_with.map(|settings| ParseOptions {
            legend: settings.legend,
            cols: settings.options.cols,
            skip_rows: settings.options.skip_rows,
            skip_cols: settings.options.skip_cols,
            ..*options
        });
        Ok((repaired.grid, read_with.unwrap_or_else(|| options.clone())))
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl FromStr for Dungeon {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}
