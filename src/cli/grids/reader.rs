//! From a file to its grids.

use std::collections::HashSet;
use std::path::PathBuf;

use bytes::Bytes;
use serde_json::{Map, Value, json};

use super::config::Config;
use super::file::GridFile;
use super::finding::Finding;
use super::flags::{Given, ReadingFlags, as_query};
use super::maze::RouteRequest;
use crate::cli::files::FoundFile;
use crate::cli::process::Failure;
use crate::cli::remedies::{blaming_a_flag, flag_for};
use crate::editors::{Loader, NameLegend, Placement, Scene, Vocabulary, World, editor_of_file};
use crate::input::request::{self, DungeonInput, Request, to_utf8};
use crate::input::text::{BYTE_ORDER_MARK, without_variation_selectors};

/// These say how text becomes cells.
const ONLY_FOR_TEXT: [&str; 4] = ["cols", "skip_rows", "skip_cols", "numbers"];

/// A file's levels, or `None` if it is not an editor's.
type Scenes = Result<Option<Vec<Scene>>, String>;

pub(in crate::cli) struct GridReader {
    world: World,
    options: Given,
    level: Option<String>,
    /// The legend for text, and the one for editors' maps. Each is there only if it may be needed.
    symbols: Option<Map<String, Value>>,
    names: Option<NameLegend>,
    placement: Option<Placement>,
    loader: Loader,
    /// The first map whose names were looked at, so that it is not parsed again.
    parsed: Option<(PathBuf, Vec<Scene>)>,
    /// A level may be found both through its project and by its own file.
    seen_levels: HashSet<(PathBuf, Option<String>)>,
}

impl GridReader {
    /// `has_maps` is whether any file is an editor's.
    pub fn new(
        flags: &ReadingFlags<impl Request>,
        world: World,
        has_maps: bool,
    ) -> Result<Self, String> {
        let in_legend = |cause| format!("--legend: {cause}");
        flags
            .legend
            .iter()
            .try_for_each(|legend| world.check_keys(legend))
            .map_err(in_legend)?;
        let names = flags
            .legend
            .as_ref()
            .filter(|_| has_maps)
            .map(|legend| NameLegend::new(legend, world));
        let names = names.transpose().map_err(in_legend)?;
        let is_only_for_maps = names
            .as_ref()
            .is_some_and(|names| !names.may_have_symbols());
        let reader = Self {
            world,
            options: flags.options.given.clone(),
            level: flags.level.clone(),
            symbols: flags.legend.clone().filter(|_| !is_only_for_maps),
            names,
            placement: flags.tiles,
            loader: Loader::default(),
            parsed: None,
            seen_levels: HashSet::new(),
        };
        let options = if has_maps {
            reader.options.clone()
        } else {
            reader.options_for_text()
        };
        check_options(&options, world).map_err(|error| {
            let has_names = reader
                .symbols
                .as_ref()
                .is_some_and(|legend| NameLegend::new(legend, world).is_ok());
            let is_in_legend = error
                .field
                .as_ref()
                .is_some_and(|field| field.starts_with("legend"));
            let hint = " Names go only with a map from Tiled or LDtk, and no such map was found.";
            blaming_a_flag(&error) + if has_names && is_in_legend { hint } else { "" }
        })?;
        Ok(reader)
    }

    /// Whether a legend is sound as an editor's names, and cannot be read as symbols.
    pub fn is_only_of_names(legend: &Map<String, Value>, world: World) -> bool {
        let given = vec![("legend".to_owned(), json!(legend).to_string())];
        world
            .check_keys(legend)
            .and(NameLegend::new(legend, world))
            .is_ok()
            && check_options(&given, world).is_err()
    }

    pub fn is_a_map(file: &mut FoundFile) -> bool {
        let bytes = file.read().unwrap_or_default();
        editor_of_file(&file.path, &bytes).is_some()
    }

    /// Refuses a legend with a name that none of these files defines. It reads only as many as it must.
    pub fn check_names<'a>(
        &mut self,
        files: impl IntoIterator<Item = &'a mut FoundFile>,
    ) -> Result<(), String> {
        let mut defined = Vocabulary::default();
        let undefined = |reader: &Self, defined: &_| reader.names.as_ref()?.undefined_in(defined);
        for file in files {
            if undefined(self, &defined).is_none() {
                break;
            }
            // A file that cannot be read may have them, and will be reported itself.
            let Ok(scenes) = self.scenes(file, None) else {
                return Ok(());
            };
            scenes
                .iter()
                .flatten()
                .for_each(|scene| defined.extend(&scene.vocabulary));
            self.parsed = self
                .parsed
                .take()
                .or(scenes.map(|scenes| (file.path.clone(), scenes)));
        }
        undefined(self, &defined).map_or(Ok(()), Err)
    }

    /// One for each of its levels that no earlier file had.
    pub fn grids_in(&mut self, file: &mut FoundFile) -> Vec<Result<GridFile, Finding>> {
        let scenes = self.scenes(file, self.level.clone().as_deref());
        self.grids_of(scenes, file)
    }

    fn grids_of(&mut self, scenes: Scenes, file: &mut FoundFile) -> Vec<Result<GridFile, Finding>> {
        let shown = file.shown();
        match scenes {
            Ok(Some(mut scenes)) => {
                let identity = |scene: &Scene| {
                    (
                        scene.file.canonicalize().unwrap_or_default(),
                        scene.name.clone(),
                    )
                };
                scenes.retain(|scene| self.seen_levels.insert(identity(scene)));
                scenes
                    .iter()
                    .map(|scene| self.painted(&shown, scene))
                    .collect()
            }
            Ok(None) => vec![
                self.plain(file)
                    .map_err(|cause| Finding::error(&shown, cause)),
            ],
            Err(cause) => vec![Err(Finding::error(&shown, cause))],
        }
    }

    /// The grid of a command that takes just one. With no legend, an editor's map gets its project's.
    pub fn only_grid(
        file: &mut FoundFile,
        mut flags: ReadingFlags<RouteRequest>,
        world: impl Fn(Option<&Map<String, Value>>) -> World,
    ) -> Result<(GridFile, World), Failure> {
        file.read()
            .map_err(|cause| Finding::error(&file.shown(), cause))?;
        let is_a_map = Self::is_a_map(file);
        let config = if is_a_map && flags.legend.is_none() {
            Config::find(None)?
        } else {
            None
        };
        flags.legend = flags.legend.or(config.as_ref().and_then(Config::legend));
        flags.tiles = flags.tiles.or(config.as_ref().and_then(Config::tiles));
        let world = world(flags.legend.as_ref());
        let mut reader = Self::new(&flags, world, is_a_map)?;
        let mut others = config
            .and_then(|config| config.levels().ok())
            .unwrap_or_default();
        reader.check_names([&mut *file].into_iter().chain(&mut others))?;
        let scenes = reader.scenes(file, flags.level.as_deref());
        if let Ok(Some(several @ [_, _, ..])) = scenes.as_ref().map(Option::as_deref) {
            return Err(Finding::error(&file.shown(), reader.ask_for_a_level(several)).into());
        }
        let grid = reader.grids_of(scenes, file).remove(0)?;
        grid.note_on_origin()
            .map_or(Ok(()), |note| note.print(std::io::stderr()))?;
        Ok((grid, world))
    }

    fn ask_for_a_level(&self, scenes: &[Scene]) -> String {
        let names: Vec<_> = scenes
            .iter()
            .filter_map(|scene| scene.name.as_deref())
            .collect();
        let message = format!("Choose a level with --level: {}.", names.join(", "));
        match self.names {
            Some(_) => message,
            None => format!("{message} {}", scenes[0].ask_for_legend(self.world)),
        }
    }

    fn scenes(&mut self, file: &mut FoundFile, level: Option<&str>) -> Scenes {
        if let Some((_, scenes)) = self
            .parsed
            .take_if(|(path, _)| *path == file.path && level.is_none())
        {
            return Ok(Some(scenes));
        }
        let bytes = file.read()?;
        let editor = editor_of_file(&file.path, &bytes);
        editor
            .map(|editor| self.loader.scenes(editor, &file.path, &bytes, level))
            .transpose()
    }

    fn painted(&self, shown: &str, scene: &Scene) -> Result<GridFile, Finding> {
        let refuse = |message| Finding {
            level: scene.name.clone(),
            ..Finding::error(shown, message)
        };
        if let Some((option, _)) = self
            .options
            .iter()
            .find(|(option, _)| ONLY_FOR_TEXT.contains(&option.as_str()))
        {
            return Err(refuse(format!(
                "{} does not go with an editor's map.",
                flag_for(option)
            )));
        }
        let legend = self
            .names
            .as_ref()
            .ok_or_else(|| refuse(scene.ask_for_legend(self.world)))?;
        let grid = scene.paint(legend, self.placement).map_err(refuse)?;
        Ok(GridFile {
            shown: shown.to_owned(),
            level: scene.name.clone(),
            origin: Some(grid.origin),
            body: grid.to_body(legend).to_string().into(),
            partly_covered: grid.partly_covered,
            is_bare_text: false,
            options: self.options.clone(),
            json_span: None,
        })
    }

    fn plain(&self, file: &mut FoundFile) -> Result<GridFile, String> {
        if self.level.is_some() {
            return Err("Only an LDtk project has levels. Leave out --level.".to_owned());
        }
        let body = as_the_reader_sees_it(&file.read()?)?;
        let opening = body.trim_ascii_start().first().copied().map(char::from);
        let is_symbol = |bracket| {
            self.symbols
                .iter()
                .flat_map(Map::values)
                .any(|value| has_symbol(value, bracket))
        };
        Ok(GridFile {
            shown: file.shown(),
            level: None,
            origin: None,
            partly_covered: Vec::new(),
            is_bare_text: opening.is_some_and(|first| "{[".contains(first) && is_symbol(first)),
            body,
            options: self.options_for_text(),
            json_span: None,
        })
    }

    fn options_for_text(&self) -> Given {
        let legend = self
            .symbols
            .iter()
            .map(|legend| ("legend".to_owned(), json!(legend).to_string()));
        self.options.iter().cloned().chain(legend).collect()
    }
}

fn check_options(options: &Given, world: World) -> crate::solver::Result<()> {
    let (no_file, query) = (Bytes::new(), as_query(options));
    match world {
        World::Maze => request::parse::<RouteRequest>(&no_file, query).map(drop),
        World::Dungeon => request::parse::<DungeonInput>(&no_file, query).map(drop),
    }
}

fn has_symbol(part_of_legend: &Value, symbol: char) -> bool {
    match part_of_legend {
        Value::String(symbols) => symbols.contains(symbol),
        Value::Array(parts) => parts.iter().any(|part| has_symbol(part, symbol)),
        Value::Object(parts) => parts.values().any(|part| has_symbol(part, symbol)),
        _ => false,
    }
}

/// Positions count in the text after these steps, so the reader must not take them on its own copy.
fn as_the_reader_sees_it(file: &[u8]) -> Result<Bytes, String> {
    let recoded = to_utf8(file).map_err(|error| error.to_string())?;
    let Ok(text) = str::from_utf8(&recoded) else {
        return Ok(Bytes::copy_from_slice(&recoded));
    };
    let text = without_variation_selectors(text.trim_start_matches(BYTE_ORDER_MARK));
    Ok(text.into_owned().into())
}
