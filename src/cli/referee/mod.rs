//! `wayfare referee`: the game's side of the text protocol.

mod player;

use crate::input::game_text;
use std::ffi::OsString;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use self::player::Player;
use super::process::{Failure, interruption};
use crate::input::request::{self, SetupRequest};
use crate::render;
use crate::solver::lander::{Flight, Frame, SCENARIOS, Status};

#[derive(Args)]
pub(super) struct Options {
    /// A built-in scenario to fly; may be repeated [default: all of them, unless --input is given]
    #[arg(long, value_name = "NAME")]
    scenario: Vec<String>,
    /// A file with the game's opening input, or a JSON set-up
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Print JSON, with every frame, in place of a table
    #[arg(long)]
    json: bool,
    /// Draw each flight into this folder
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
    /// How long the bot may take over one command
    #[arg(long, value_name = "MS", default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..))]
    turn_timeout_ms: u32,
    /// The bot and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Serialize)]
struct Verdict {
    scenario: String,
    status: &'static str,
    reasons: Vec<&'static str>,
    turns: u32,
    fuel: i32,
    frames: Vec<Frame>,
    error: Option<String>,
}

pub(super) async fn run(options: Options) -> Result<(), Failure> {
    // The bot has a process group of its own, so Ctrl-C does not reach it. Dropping the match ends
    // it.
    tokio::select! {
        biased;
        () = interruption()? => Err("interrupted".into()),
        outcome = judge_all(&options) => outcome,
    }
}

async fn judge_all(options: &Options) -> Result<(), Failure> {
    let starts = starts(options)?;
    let cannot_draw =
        |path: &Path, error| format!("cannot write {} (--svg): {error}", path.display());
    if let Some(folder) = &options.svg {
        std::fs::create_dir_all(folder).map_err(|error| cannot_draw(folder, error))?;
    }
    let mut verdicts = Vec::new();
    for (scenario, mut flight) in starts {
        let start = flight.state();
        let mut frames = Vec::new();
        let error = play(&mut flight, &mut frames, options)
            .await
            .err()
            .map(|cause| format!("turn {}: {cause}", flight.turn + 1));
        if let Some(path) = options
            .svg
            .as_ref()
            .map(|folder| folder.join(format!("{scenario}.svg")))
        {
            std::fs::write(&path, render::flight(&flight, start, &frames))
                .map_err(|error| cannot_draw(&path, error))?;
        }
        let status = if error.is_some() {
            "bot_error"
        } else {
            flight.status().into()
        };
        let reasons = flight.reasons().into_iter().map(Into::into).collect();
        verdicts.push(Verdict {
            scenario,
            status,
            reasons,
            turns: flight.turn,
            fuel: flight.state().fuel,
            frames,
            error,
        });
    }

    writeln!(
        stdout(),
        "{}",
        if options.json {
            serde_json::to_string(&verdicts)?
        } else {
            table(&verdicts)
        }
    )?;
    match verdicts
        .iter()
        .filter(|verdict| verdict.status != <&str>::from(Status::Landed))
        .count()
    {
        0 => Ok(()),
        failed => Err(format!("{failed} of {} flights did not land", verdicts.len()).into()),
    }
}

/// Each flight to be flown, with its name.
fn starts(options: &Options) -> Result<Vec<(String, Flight)>, Failure> {
    let mut names: Vec<&str> = options.scenario.iter().map(String::as_str).collect();
    if names.is_empty() && options.input.is_none() {
        names.extend(SCENARIOS.iter().map(|scenario| scenario.name));
    }
    let mut starts = Vec::new();
    for name in names {
        starts.push((
            name.to_owned(),
            Flight::scenario(name).map_err(|error| format!("--scenario: {error}"))?,
        ));
    }
    if let Some(path) = &options.input {
        let flight = read_setup(path);
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        starts.push((
            name,
            flight.map_err(|cause| format!("cannot use {} (--input): {cause}", path.display()))?,
        ));
    }
    Ok(starts)
}

/// Reads a file that holds what `POST /lander/sessions` would take.
fn read_setup(path: &Path) -> Result<Flight, Failure> {
    let bytes = std::fs::read(path)?.into();
    Ok(request::parse::<SetupRequest>(&bytes, "")?.into_flight()?)
}

/// Flies to the end, or until the bot fails.
async fn play(
    flight: &mut Flight,
    frames: &mut Vec<Frame>,
    options: &Options,
) -> Result<(), String> {
    let mut player = Player::start(&options.command)?;
    let turn_timeout = Duration::from_millis(options.turn_timeout_ms.into());
    let mut prompt = flight.to_string();
    let outcome = async {
        while !flight.is_over() {
            let reply = player.ask(&prompt, turn_timeout).await?;
            frames.extend(
                flight.fly(&[game_text::parse_command(&reply).map_err(|error| error.to_string())?]),
            );
            prompt = format!("{}\n", flight.state());
        }
        Ok(())
    };
    let outcome = outcome.await;
    player.end().await;
    outcome
}

fn table(verdicts: &[Verdict]) -> String {
    let width = verdicts
        .iter()
        .map(|verdict| verdict.scenario.chars().count())
        .fold("scenario".len(), usize::max);
    let row = |verdict: &Verdict| {
        let Verdict {
            scenario,
            status,
            turns,
            fuel,
            ..
        } = verdict;
        let why = verdict
            .error
            .clone()
            .unwrap_or_else(|| verdict.reasons.join(", "));
        format!("\n{scenario:width$}  {status:9}  {turns:5}  {fuel:5}  {why}")
            .trim_end()
            .to_owned()
    };
    format!(
        "{:width$}  status     turns   fuel{}",
        "scenario",
        verdicts.iter().map(row).collect::<String>()
    )
}
