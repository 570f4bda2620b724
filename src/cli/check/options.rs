//! The flags of `wayfare check`, which `wayfare.toml` may also give.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::grids::{Config, ReadingFlags};
use crate::input::request::{DungeonInput, GivenRules, MAX_LISTED, Value};
use crate::solver::dungeon::LevelCheck;

#[derive(Args)]
pub(in crate::cli) struct Options {
    /// Levels, or folders of them [default: the levels of wayfare.toml]
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// The project's settings, which flags override [default: wayfare.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    #[command(flatten)]
    pub(super) flags: Flags,
}

#[derive(Args)]
pub(super) struct Flags {
    #[command(flatten)]
    pub reading: ReadingFlags<DungeonInput>,
    /// Further rules, separated by commas: exit, gold, all_exits, connected, enclosed
    #[arg(long, value_name = "RULES", value_parser = GivenRules::from_query)]
    require: Vec<GivenRules>,
    /// Propose edits that fix each failing level
    #[arg(long)]
    repair: bool,
    /// Write each repaired level into this folder, unless it is an editor's map
    #[arg(long, value_name = "DIR")]
    pub repaired: Option<PathBuf>,
    /// Give the length of a walk over each level's gold and to its exit
    #[arg(long)]
    walk: bool,
    /// Draw each level into this folder
    #[arg(long, value_name = "DIR")]
    pub svg: Option<PathBuf>,
    /// How to print what is found [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// A line for each finding
    Text,
    /// A list of answers
    Json,
    /// Annotations for GitHub Actions
    Github,
}

impl Flags {
    pub fn or_those_of(self, config: &Config) -> Result<Self, String> {
        let other: Self = config.flags()?;
        Ok(Self {
            format: self.chosen_format().or(other.chosen_format()),
            json: false,
            reading: self.reading.or(other.reading),
            require: if self.require.is_empty() {
                other.require
            } else {
                self.require
            },
            repair: self.repair || other.repair,
            repaired: self
                .repaired
                .or(other.repaired.map(|folder| config.resolve(&folder))),
            walk: self.walk || other.walk,
            svg: self.svg.or(other.svg.map(|folder| config.resolve(&folder))),
        })
    }

    fn chosen_format(&self) -> Option<Format> {
        self.format.or(self.json.then_some(Format::Json))
    }

    pub fn format(&self) -> Format {
        self.chosen_format().unwrap_or(Format::Text)
    }

    pub fn question(&self) -> LevelCheck {
        let rules = self.require.iter().flat_map(|rules| rules.0);
        LevelCheck {
            required: rules.collect(),
            walk: self.walk,
            repair: self.repair || self.repaired.is_some(),
            most_listed: MAX_LISTED,
        }
    }
}
