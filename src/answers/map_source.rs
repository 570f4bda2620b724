//! A stored map as the body of a request that would store it again.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cost::CostNumber;
use super::links::StoredLink;
use crate::input::request::{MAX_LEGEND_COSTS, named_values};
use crate::solver::grid::Window;
use crate::solver::maze::{Barrier, Kind, Maze, Moves};
use crate::solver::{Cell, Result, Stop};

/// Letters that are no maze's built-in symbol in either case, so that a grid without its legend is refused.
const LETTERS: &str = "abcdfghijklmnopqrtuvyzABCDFGHIJKLMNOPQRTUVYZ";
/// The largest block of letters in Unicode.
const FURTHER_SYMBOLS: std::ops::RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

/// What to list beside a map's summary.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub(crate) enum MapInclude {
    Source,
    None,
}

named_values!(MapInclude);

impl TryFrom<String> for MapInclude {
    type Error = &'static str;

    fn try_from(name: String) -> std::result::Result<Self, Self::Error> {
        match name.as_str() {
            "source" => Ok(Self::Source),
            "none" => Ok(Self::None),
            _ => Err("it is `source` or `none`; for a map's cells, ask for `include=source`"),
        }
    }
}

/// A body for `PUT /maze/maps/{id}` that gives the same map.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct MapSource {
    /// Rows of `.`, `#`, `S`, `E` and the legend's symbols. Only a map of over 10,000 different costs has rows of
    /// costs, with -1 for a wall.
    #[schema(value_type = Value)]
    grid: SourceGrid,
    /// `costs`, beside rows of costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legend: Option<SourceLegend>,
    /// If `S` and `E` cannot show them.
    #[serde(skip_serializing_if = "Option::is_none")]
    markers: Option<SourceMarkers>,
    moves: Moves,
    /// Rows of hex digits, if there are any thin walls.
    #[serde(skip_serializing_if = "Option::is_none")]
    thin_walls: Option<Vec<String>>,
    /// The same for sides with no exit.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_exit: Option<Vec<String>>,
    /// All of the map's, even with a `window`.
    links: Vec<StoredLink>,
    /// The part that was asked for. `PUT` refuses it.
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<Window>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum SourceGrid {
    Symbols(Vec<String>),
    Costs(Vec<Vec<CostNumber>>),
}

#[derive(Clone, Serialize, ToSchema)]
struct SourceLegend {
    costs: Vec<SourceCost>,
}

#[derive(Clone, Serialize, ToSchema)]
struct SourceCost {
    #[schema(value_type = String)]
    symbols: char,
    #[schema(value_type = f64)]
    cost: CostNumber,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opaque: Option<bool>,
}

#[derive(Clone, Serialize, ToSchema)]
struct SourceMarkers {
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Cell>,
    goals: Vec<Cell>,
    needs_start: bool,
    needs_goal: bool,
}

impl MapSource {
    /// The most memory that it takes, for a window of this maze.
    pub fn most_bytes(maze: &Maze, window: Window) -> usize {
        let bytes_a_cell = (3 * maze.terrain.byte_count() / maze.size().cells()).clamp(1, 8);
        let for_edges = if maze.edges.is_empty() { 0 } else { 2 };
        window.size().cells() * (bytes_a_cell + for_edges) + window.rows * size_of::<String>()
    }

    pub fn of(maze: &Maze, part: Option<Window>, stop: &impl Stop) -> Result<Self> {
        let window = part.unwrap_or(Window::whole(maze.size()));
        let markers = SourceMarkers::of(maze);
        let mut source = Self {
            grid: SourceGrid::Symbols(Vec::new()),
            numbers: None,
            legend: None,
            markers: None,
            moves: maze.moves,
            thin_walls: rows_of_masks(maze, window, Barrier::ThinWall),
            no_exit: rows_of_masks(maze, window, Barrier::NoExit),
            links: StoredLink::list(maze.links.iter().flat_map(|links| &links.given)),
            window: part,
        };
        let Some(costs) = legend_costs(maze, window, stop)? else {
            source.grid = SourceGrid::Costs(rows_of_costs(maze, window));
            (source.numbers, source.markers) = (Some("costs"), Some(markers));
            return Ok(source);
        };
        let shows_markers = markers.have_symbols(maze);
        source.grid =
            SourceGrid::Symbols(rows_of_symbols(maze, window, &costs, shows_markers, stop)?);
        source.legend = (!costs.is_empty()).then_some(SourceLegend { costs });
        source.markers = (!shows_markers).then_some(markers);
        Ok(source)
    }
}

impl SourceMarkers {
    fn of(maze: &Maze) -> Self {
        let markers = &maze.markers;
        Self {
            start: markers.start,
            goals: markers.goals.clone(),
            needs_start: markers.start.is_none() && markers.start_ambiguity.is_some(),
            needs_goal: markers.goals.is_empty() && markers.goal_ambiguity.is_some(),
        }
    }

    /// `S` and `E` are floor of cost 1, and each may stand once.
    fn have_symbols(&self, maze: &Maze) -> bool {
        let mut cells = self.start.iter().chain(&self.goals);
        cells.all(|&cell| cost_without_kind(maze, cell) == Some(1.0))
            && self.goals.len() <= 1
            && self.start.is_none_or(|start| !self.goals.contains(&start))
            && !self.needs_start
            && !self.needs_goal
    }
}

fn cost_without_kind(maze: &Maze, cell: Cell) -> Option<f64> {
    maze.cost_at(cell)
        .filter(|_| maze.kinds.place_at(maze.size().index(cell)).is_none())
}

/// A symbol for each kind, and then for each cost but 1, the cheapest first. `None` if there are too many for a legend.
fn legend_costs(maze: &Maze, window: Window, stop: &impl Stop) -> Result<Option<Vec<SourceCost>>> {
    // The bits of positive numbers are in their order.
    let mut costs = BTreeSet::new();
    for row in window.row_range().filter(|_| !maze.terrain.is_plain()) {
        stop.check()?;
        let mut previous = 1.0;
        for cost in window
            .col_range()
            .filter_map(|col| cost_without_kind(maze, Cell::new(row, col)))
        {
            if cost != previous && cost != 1.0 {
                costs.insert(cost.to_bits());
                previous = cost;
            }
        }
        if costs.len() > MAX_LEGEND_COSTS {
            return Ok(None);
        }
    }
    let of_kinds = maze
        .kinds
        .declared
        .iter()
        .map(|kind| (kind.cost, Some(kind)));
    let others = costs.into_iter().map(|bits| (f64::from_bits(bits), None));
    let entry = |(symbols, (cost, kind)): (char, (f64, Option<&Kind>))| SourceCost {
        symbols,
        cost: CostNumber(cost),
        kind: kind.map(|kind| kind.name.to_string()),
        opaque: kind.is_some_and(|kind| kind.is_opaque).then_some(true),
    };
    let symbols = LETTERS.chars().chain(FURTHER_SYMBOLS);
    Ok(Some(
        symbols.zip(of_kinds.chain(others)).map(entry).collect(),
    ))
}

fn rows_of_symbols(
    maze: &Maze,
    window: Window,
    costs: &[SourceCost],
    shows_markers: bool,
    stop: &impl Stop,
) -> Result<Vec<String>> {
    let symbols: HashMap<u64, char> = costs
        .iter()
        .filter(|entry| entry.kind.is_none())
        .map(|entry| (entry.cost.0.to_bits(), entry.symbols))
        .collect();
    let start = maze.markers.start.filter(|_| shows_markers);
    let goal = maze
        .markers
        .goals
        .first()
        .copied()
        .filter(|_| shows_markers);
    let symbol_at = |cell| match maze.cost_at(cell) {
        _ if let Some(place) = maze.kinds.place_at(maze.size().index(cell)) => costs[place].symbols,
        None => '#',
        Some(1.0) if Some(cell) == start => 'S',
        Some(1.0) if Some(cell) == goal => 'E',
        Some(1.0) => '.',
        Some(cost) => symbols[&cost.to_bits()],
    };
    let text_of = |row| {
        stop.check()?;
        Ok(window
            .col_range()
            .map(|col| symbol_at(Cell::new(row, col)))
            .collect())
    };
    window.row_range().map(text_of).collect()
}

/// `None` if no side in the window has this barrier.
fn rows_of_masks(maze: &Maze, window: Window, barrier: Barrier) -> Option<Vec<String>> {
    let mask_at = |cell| maze.edges.mask_at(maze.size().index(cell), barrier);
    let digits_of = |row| {
        let digit = |col| char::from_digit(mask_at(Cell::new(row, col)).into(), 16);
        window.col_range().filter_map(digit).collect()
    };
    let has_any = !maze.edges.is_empty() && window.cells().any(|cell| mask_at(cell) != 0);
    has_any.then(|| window.row_range().map(digits_of).collect())
}

/// A wall is not 0, which would be floor without `numbers`.
fn rows_of_costs(maze: &Maze, window: Window) -> Vec<Vec<CostNumber>> {
    let costs_of = |row| {
        let cost_at = |col| CostNumber(maze.cost_at(Cell::new(row, col)).unwrap_or(-1.0));
        window.col_range().map(cost_at).collect()
    };
    window.row_range().map(costs_of).collect()
}
