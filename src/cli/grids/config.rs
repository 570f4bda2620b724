//! `wayfare.toml`: a project's levels, and the flags to check them with.

use std::path::{Path, PathBuf};

use clap::{Args, FromArgMatches, ValueEnum};
use serde_json::{Map, Value};

use crate::cli::files::{self, FoundFile};
use crate::cli::process::on_one_line;
use crate::editors::Placement;
use crate::input::request::to_utf8;

const USUAL_NAME: &str = "wayfare.toml";

pub(in crate::cli) struct Config {
    path: PathBuf,
    globs: Vec<String>,
    /// The other keys.
    options: Map<String, Value>,
}

impl Config {
    /// `None` if no file is named, and the current folder has none.
    pub fn find(named: Option<&Path>) -> Result<Option<Self>, String> {
        let path = named.unwrap_or(USUAL_NAME.as_ref());
        if named.is_none() && !path.exists() {
            return Ok(None);
        }
        Self::read(path)
            .map(Some)
            .map_err(|cause| format!("{}: {cause}", path.display()))
    }

    fn read(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let text = String::from_utf8_lossy(&to_utf8(&std::fs::read(path)?)?).into_owned();
        let mut options: Map<String, Value> = toml::from_str(&text).map_err(|error| {
            let before = text.bytes().take(error.span().unwrap_or_default().start);
            format!(
                "line {}: {}",
                before.filter(|&byte| byte == b'\n').count() + 1,
                error.message()
            )
        })?;
        let globs = match options.remove("levels") {
            None => Vec::new(),
            Some(Value::String(glob)) => vec![glob],
            Some(globs) => serde_json::from_value(globs)
                .map_err(|_| r#"levels must be a list such as ["levels/*.tmx"]"#)?,
        };
        Ok(Self {
            path: path.to_owned(),
            globs,
            options,
        })
    }

    pub fn legend(&self) -> Option<Map<String, Value>> {
        self.options.get("legend")?.as_object().cloned()
    }

    pub fn tiles(&self) -> Option<Placement> {
        Placement::from_str(self.options.get("tiles")?.as_str()?, false).ok()
    }

    /// Its other keys, read as the flags `F`.
    pub fn flags<F: Args + FromArgMatches>(&self) -> Result<F, String> {
        let refuse = |cause| format!("{}: {cause}", self.path.display());
        let command = F::augment_args(clap::Command::new("").no_binary_name(true));
        let known: Vec<_> = command
            .get_arguments()
            .filter_map(clap::Arg::get_long)
            .collect();
        let mut words = Vec::new();
        for (key, value) in &self.options {
            let flag = key.replace('_', "-");
            if !known.contains(&flag.as_str()) {
                return Err(refuse(format!(
                    "unknown key {key:?}; the keys are levels, {}",
                    known.join(", ")
                )));
            }
            words.extend(match value {
                Value::Bool(is_set) => is_set.then(|| format!("--{flag}")),
                Value::Array(items) if items.is_empty() => None,
                _ => Some(format!("--{flag}={}", as_argument(value))),
            });
        }
        let matches = command.try_get_matches_from(words);
        matches
            .and_then(|found| F::from_arg_matches(&found))
            .map_err(|error| refuse(on_one_line(&error)))
    }

    /// Its paths start from its own folder.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.path.with_file_name(path)
    }

    /// A glob that matches nothing is an error, since a gate must not pass on no levels.
    pub fn levels(&self) -> Result<Vec<FoundFile>, String> {
        let folder = glob::Pattern::escape(&self.resolve("".as_ref()).to_string_lossy());
        let options = glob::MatchOptions {
            require_literal_leading_dot: true,
            ..glob::MatchOptions::new()
        };
        let mut found = Vec::new();
        for given in &self.globs {
            let refuse = |cause: &dyn std::fmt::Display| {
                format!("{}: {given:?} in levels: {cause}", self.path.display())
            };
            let pattern = Path::new(&folder).join(given);
            let matches = glob::glob_with(&pattern.to_string_lossy(), options)
                .map_err(|error| refuse(&error.msg))?;
            let paths: Vec<_> = matches
                .collect::<Result<_, _>>()
                .map_err(|error| refuse(&error))?;
            if paths.is_empty() {
                return Err(refuse(&"it matches no file"));
            }
            found.extend(
                paths
                    .iter()
                    .flat_map(|path| files::find(path))
                    .map(FoundFile::unnamed),
            );
        }
        Ok(found)
    }
}

fn as_argument(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_argument).collect::<Vec<_>>().join(","),
        _ => value.to_string(),
    }
}
