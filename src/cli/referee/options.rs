//! The referee's flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

#[derive(Args)]
pub(in crate::cli) struct Options {
    /// A scenario, or a range such as hills-0..99; may be repeated [default: the official ones,
    /// unless --input is given]
    #[arg(long, value_name = "NAME")]
    pub scenario: Vec<String>,
    /// A file with the game's opening input or a JSON set-up, or a folder of them; may be repeated
    #[arg(long, value_name = "PATH")]
    pub input: Vec<PathBuf>,
    /// How many flights to fly at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: u16,
    /// Print JSON, with every frame, in place of a table
    #[arg(long)]
    pub json: bool,
    /// An earlier --json output: say what was fixed, what broke, and the change in fuel
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// With --baseline: exit 1 only for what got worse
    #[arg(long, value_name = "WHAT", requires = "baseline")]
    pub fail_on: Option<Regression>,
    /// Draw each flight into this folder
    #[arg(long, value_name = "DIR")]
    pub svg: Option<PathBuf>,
    /// Write each turn's input, stderr and command into this folder, and each flight's input to replay
    #[arg(long, value_name = "DIR")]
    pub logs: Option<PathBuf>,
    /// How long the bot may take over each command after its first; the default is the game's
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pub turn_timeout_ms: u32,
    /// The same for its first, start-up included [default: 5000, or the turn timeout if that is more]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    pub first_turn_timeout_ms: Option<u32>,
    /// The bot and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(in crate::cli) enum Regression {
    /// A flight that does not land, unless it did not land in the baseline either
    Broke,
    /// That, or less fuel in all over the flights that landed both times
    Fuel,
}
