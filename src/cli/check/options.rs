//! The flags of `wayfare check`, which stand for the fields of `POST /roguelike/check`.

use std::path::PathBuf;

use clap::Args;

use crate::input::request::{self, DungeonInput, GivenRules, MAX_LISTED, Value};
use crate::solver::dungeon::LevelCheck;

#[derive(Args)]
pub(in crate::cli) struct Options {
    /// Levels, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Your own symbols, such as '{"floor": "+", "exit": "%"}'
    #[arg(long, value_name = "JSON")]
    legend: Option<String>,
    /// Further rules, separated by commas: exit, gold, all_exits, connected
    #[arg(long, value_name = "RULES", value_parser = GivenRules::from_query)]
    require: Vec<GivenRules>,
    /// How the rogue moves: king, which is the default, or cardinal
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Where the rogue is, if not at the @. Both count from 0
    #[arg(long, value_name = "ROW,COL")]
    start: Option<String>,
    /// The length of a row, as for a level that is a flat JSON list or a single line
    #[arg(long, value_name = "N")]
    cols: Option<String>,
    /// How many lines to drop from the top of each level
    #[arg(long, value_name = "N")]
    skip_rows: Option<String>,
    /// How many cells to drop from the start of each row
    #[arg(long, value_name = "N")]
    skip_cols: Option<String>,
    /// Propose edits that fix each failing level
    #[arg(long)]
    repair: bool,
    /// Draw each level into this folder
    #[arg(long, value_name = "DIR")]
    pub svg: Option<PathBuf>,
    /// Print a JSON list of answers in place of lines
    #[arg(long)]
    pub json: bool,
}

/// The flags that say how to read a level.
pub(super) struct ReadingFlags {
    /// They, as a request would give them for a bare file.
    pub query: String,
    /// Those of `{` and `[` that the legend makes tiles.
    pub bracket_tiles: Vec<u8>,
}

impl Options {
    pub(super) fn reading_flags(&self) -> Result<ReadingFlags, String> {
        let fields = [
            ("legend", &self.legend),
            ("moves", &self.moves),
            ("start", &self.start),
            ("cols", &self.cols),
            ("skip_rows", &self.skip_rows),
            ("skip_cols", &self.skip_cols),
        ];
        let given = fields
            .into_iter()
            .filter_map(|(field, value)| Some((field, value.as_ref()?)));
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(given)
            .finish();
        let DungeonInput { reader, .. } = request::parse(&"".into(), &query).map_err(|error| {
            let field = error.field.as_deref().unwrap_or_default();
            let name = field.split(['.', '[']).next().unwrap_or_default();
            format!("{}: {error}", flag_for(name))
        })?;
        let brackets = b"{[".iter().copied();
        let bracket_tiles = brackets
            .filter(|&bracket| reader.names(bracket.into()))
            .collect();
        Ok(ReadingFlags {
            query,
            bracket_tiles,
        })
    }

    pub(super) fn question(&self) -> LevelCheck {
        let rules = self.require.iter().flat_map(|rules| rules.0);
        LevelCheck {
            required: rules.collect(),
            walk: false,
            repair: self.repair,
            most_listed: MAX_LISTED,
        }
    }
}

fn flag_for(field: &str) -> String {
    format!("--{}", field.replace('_', "-"))
}
