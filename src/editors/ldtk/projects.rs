//! Finding the levels of a project, and the project of a level.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::format::{Definitions, Level, Project};
use super::level::scene_of;
use crate::editors::scene::{Result, Scene, from_json, read_part};

/// What the projects define whose level files have been read by themselves.
#[derive(Default)]
pub(in crate::editors) struct Projects(HashMap<PathBuf, Definitions>);

/// Enough to tell a level's own file from a project.
#[derive(Deserialize)]
struct Outline {
    #[serde(rename = "layerInstances")]
    layers: Option<IgnoredAny>,
}

impl Projects {
    pub fn scenes(&mut self, path: &Path, file: &[u8], wanted: Option<&str>) -> Result<Vec<Scene>> {
        if from_json::<Outline>(file)?.layers.is_some() {
            let level: Level = from_json(file)?;
            let levels = vec![(level.identifier.clone(), level)];
            return scenes_of(levels, self.definitions_for(path)?, path, wanted);
        }
        let Project {
            defs,
            levels,
            worlds,
        } = from_json(file)?;
        let mut levels: Vec<_> = levels
            .into_iter()
            .map(|level| (level.identifier.clone(), level))
            .collect();
        let has_several_worlds = worlds.len() > 1;
        for world in worlds {
            let prefix = if has_several_worlds {
                world.identifier + "/"
            } else {
                String::new()
            };
            levels.extend(
                world
                    .levels
                    .into_iter()
                    .map(|level| (format!("{prefix}{}", level.identifier), level)),
            );
        }
        scenes_of(levels, &defs, path, wanted)
    }

    /// LDtk keeps the levels of `world.ldtk` in the folder `world`. Without its project, a level's IntGrid
    /// values have only their numbers.
    fn definitions_for(&mut self, level: &Path) -> Result<&Definitions> {
        let level = level.canonicalize().unwrap_or_default();
        let path = level
            .parent()
            .unwrap_or(&level)
            .with_added_extension("ldtk");
        if path.exists() && !self.0.contains_key(&path) {
            let project: Project = read_part("project", &path, from_json)?;
            self.0.insert(path.clone(), project.defs);
        }
        Ok(self.0.entry(path).or_default())
    }
}

/// Each level comes with its full name.
fn scenes_of(
    mut levels: Vec<(String, Level)>,
    definitions: &Definitions,
    path: &Path,
    wanted: Option<&str>,
) -> Result<Vec<Scene>> {
    let names: Vec<_> = levels.iter().map(|(name, _)| name.clone()).collect();
    levels.retain(|(name, level)| {
        wanted.is_none_or(|wanted| wanted == name || wanted == level.identifier)
    });
    if levels.is_empty() {
        return Err(match wanted {
            Some(wanted) => format!(
                "It has no level {wanted:?}. Its levels are {}.",
                names.join(", ")
            ),
            None => "The project has no level.".to_owned(),
        });
    }
    let read =
        |(name, level): (String, Level)| match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(relative)) => {
                let file = path.with_file_name(relative);
                scene_of(
                    name,
                    read_part("level", &file, from_json)?,
                    definitions,
                    file,
                )
            }
            _ => scene_of(name, level, definitions, path.to_owned()),
        };
    levels.into_iter().map(read).collect()
}
