//! The flights that the flags ask for.

use std::collections::HashSet;

use bytes::Bytes;

use super::log::Log;
use super::options::Options;
use crate::cli::files;
use crate::cli::output::Output;
use crate::cli::process::Failure;
use crate::input::request::{self, SetupRequest};
use crate::solver::lander::{Flight, SCENARIOS};

const LONGEST_RANGE: u32 = 100_000;

#[derive(Clone)]
pub(super) struct Start {
    /// No other map has it, so it can name files, and be found in a baseline.
    pub name: String,
    pub flight: Flight,
}

pub(super) fn starts(options: &Options) -> Result<Vec<Start>, Failure> {
    let mut starts = Vec::new();
    for name in scenario_names(options)? {
        let flight = Flight::scenario(&name).map_err(|error| format!("--scenario: {error}"))?;
        starts.push(Start { name, flight });
    }
    let mut taken: HashSet<String> = starts.iter().map(|start| start.name.clone()).collect();
    for mut file in options.input.iter().flat_map(|path| files::find(path)) {
        let bytes = file.read();
        // A folder of set-ups may also be the one for --svg and --logs.
        let is_output = |bytes: &Bytes| {
            !bytes.is_empty() && (Output::FlightDrawing.is(bytes) || Output::FlightLog.is(bytes))
        };
        if !file.is_named && (bytes.as_ref().is_ok_and(is_output) || Log::is_input(&file.path)) {
            continue;
        }
        let stem = file
            .name
            .with_extension("")
            .to_string_lossy()
            .replace(['/', '\\'], "-")
            .replace(char::is_control, "-");
        let numbered = (2..).map(|number| format!("{stem}.{number}"));
        let name = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| !taken.contains(name))
            .unwrap_or_default();
        taken.insert(name.clone());
        let shown = file.shown();
        let flight =
            read_setup(bytes).map_err(|cause| format!("cannot use {shown} (--input): {cause}"))?;
        starts.push(Start { name, flight });
    }
    if starts.is_empty() {
        return Err("--input: those folders hold only drawings and logs".into());
    }
    Ok(starts)
}

fn scenario_names(options: &Options) -> Result<Vec<String>, Failure> {
    if options.scenario.is_empty() && options.input.is_empty() {
        return Ok(SCENARIOS
            .iter()
            .map(|scenario| scenario.name.to_owned())
            .collect());
    }
    let mut names = Vec::new();
    for given in &options.scenario {
        if !given.contains("..") {
            names.push(given.clone());
            continue;
        }
        names.extend(expand(given).ok_or_else(|| {
            format!("--scenario: {given:?} is not a range such as hills-0..99, of up to {LONGEST_RANGE} maps")
        })?);
    }
    Ok(names)
}

/// Both ends are included.
fn expand(range: &str) -> Option<impl Iterator<Item = String>> {
    let (kind, numbers) = range.rsplit_once('-')?;
    let (first, last) = numbers.split_once("..")?;
    let first: u32 = first.parse().ok()?;
    let last: u32 = last.parse().ok()?;
    (last.checked_sub(first)? < LONGEST_RANGE)
        .then(|| (first..=last).map(move |number| format!("{kind}-{number}")))
}

/// A file holds what `POST /lander/sessions` would take.
fn read_setup(file: Result<Bytes, String>) -> Result<Flight, Failure> {
    let bytes = file?;
    if bytes.trim_ascii().is_empty() {
        return Err("The file is empty.".into());
    }
    Ok(request::parse::<SetupRequest>(&bytes, Vec::new())?.into_flight()?)
}
