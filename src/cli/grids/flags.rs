//! The flags that say how to read a file. Each stands for the service's option of the same name.

use clap::Args;
use serde_json::{Map, Value};

use crate::input::request::{GivenCell, Value as _};

#[derive(Args, Clone)]
pub(in crate::cli) struct ReadingFlags {
    /// Your own symbols, as in '{"floor": "+"}', or an editor's names, as in '{"wall": ["Walls"]}'
    #[arg(long, value_name = "JSON", value_parser = json_object)]
    pub legend: Option<Map<String, Value>>,
    /// One level of an LDtk project
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Where to start, if not at the marker. Both count from 0
    #[arg(long, value_name = "ROW,COL")]
    start: Option<String>,
    /// king or cardinal, and in a maze also octile or octile_cut_corners [default: king in a dungeon, and
    /// cardinal in a maze]
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// The length of a row, as for a flat JSON list or a single line
    #[arg(long, value_name = "N")]
    cols: Option<String>,
    /// How many lines to drop from the top
    #[arg(long, value_name = "N")]
    skip_rows: Option<String>,
    /// How many cells to drop from the start of each row
    #[arg(long, value_name = "N")]
    skip_cols: Option<String>,
}

// Only a maze has costs, so `check` does not take this.
#[derive(Args)]
pub(in crate::cli) struct NumbersFlag {
    /// costs makes each number its cell's cost, and zero or less a wall
    #[arg(long, value_name = "KIND")]
    numbers: Option<String>,
}

impl NumbersFlag {
    pub fn option(&self) -> (&'static str, &Option<String>) {
        ("numbers", &self.numbers)
    }
}

/// Options by their names, as text.
pub(in crate::cli) type Given = Vec<(&'static str, String)>;

impl ReadingFlags {
    pub fn or(self, other: Self) -> Self {
        Self {
            legend: self.legend.or(other.legend),
            level: self.level.or(other.level),
            start: self.start.or(other.start),
            moves: self.moves.or(other.moves),
            cols: self.cols.or(other.cols),
            skip_rows: self.skip_rows.or(other.skip_rows),
            skip_cols: self.skip_cols.or(other.skip_cols),
        }
    }

    /// All but the legend and the level.
    pub(super) fn given(&self) -> Given {
        Self::those_given([
            ("start", &self.start),
            ("moves", &self.moves),
            ("cols", &self.cols),
            ("skip_rows", &self.skip_rows),
            ("skip_cols", &self.skip_cols),
        ])
    }

    pub fn those_given<'a>(
        options: impl IntoIterator<Item = (&'static str, &'a Option<String>)>,
    ) -> Given {
        options
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.clone()?)))
            .collect()
    }
}

pub(super) fn as_query(given: &Given) -> String {
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(given)
        .finish()
}

fn json_object(text: &str) -> Result<Map<String, Value>, String> {
    serde_json::from_str(text)
        .map_err(|_| r#"it must be a JSON object, such as '{"wall": "*"}'"#.to_owned())
}

pub(in crate::cli) fn cell_as_json(text: &str) -> Result<Value, String> {
    let [row, col] = GivenCell::from_query(text)?.coordinates();
    Ok(serde_json::json!({"row": row, "col": col}))
}
