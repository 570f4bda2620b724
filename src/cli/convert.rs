//! `wayfare convert`: a file and its flags, as one JSON body for the service.

use std::collections::BTreeMap;
use std::io::stdout;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::files::FoundFile;
use super::grids::{Finding, GridFile, GridReader, ReadingFlags, RouteRequest, cell_as_json};
use super::process::Failure;
use super::terminal::print_json;
use crate::editors::World;
use crate::input::grid::{Purpose, array_as_json};
use crate::input::request::DungeonInput;

#[derive(Args)]
pub(super) struct Options {
    /// A map from Tiled or LDtk, or a maze or dungeon in any other form; - is stdin
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags<RouteRequest>,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Failure> {
    let mut found = FoundFile::named(&options.file);
    let (mut file, world) = GridReader::only_grid(&mut found, options.reading, |legend| {
        legend.map_or(World::Maze, World::of_legend)
    })?;
    // A map that has been painted is sound, though its ends may be left to each request.
    if file.origin.is_none() {
        check_text(&mut file, world)?;
    }
    print_json(stdout(), &body_of(&file)?)?;
    Ok(ExitCode::SUCCESS)
}

/// Text in the built-in symbols may be of either world.
fn check_text(file: &mut GridFile, world: World) -> Result<(), Finding> {
    let as_dungeon = file.request().and_then(|DungeonInput { grid, reader }| {
        file.read(&grid, |source, options| reader.read(source, options))
    });
    if as_dungeon.is_ok() || world == World::Dungeon {
        return as_dungeon.map(drop);
    }
    let as_maze = file
        .request()
        .and_then(|request: RouteRequest| request.read(file, Purpose::default()));
    match as_maze {
        // Gold suggests that a dungeon was meant, so its error is the one to show.
        Err(_) if file.body.contains(&b'$') => as_dungeon.map(drop),
        outcome => outcome.map(drop),
    }
}

fn body_of(file: &GridFile) -> Result<BTreeMap<String, Box<RawValue>>, Failure> {
    let with_grid = |grid| BTreeMap::from([("grid".to_owned(), grid)]);
    let opening = file
        .body
        .trim_ascii_start()
        .first()
        .filter(|_| !file.is_bare_text);
    let mut body = match (array_as_json(&file.body), opening) {
        (Some(matrix), _) => with_grid(RawValue::from_string(matrix)?),
        (_, Some(b'{')) => serde_json::from_slice(&file.body)?,
        (_, Some(b'[')) => with_grid(serde_json::from_slice(&file.body)?),
        _ => with_grid(to_raw_value(str::from_utf8(&file.body)?)?),
    };
    for (name, text) in &file.options {
        let value = match name.as_str() {
            "start" | "goal" => cell_as_json(text)?,
            _ => serde_json::from_str::<Value>(text).unwrap_or(json!(text)),
        };
        body.insert(name.to_owned(), to_raw_value(&value)?);
    }
    Ok(body)
}
