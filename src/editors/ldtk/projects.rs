//! Finding the levels of a project, and the project of a level.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::catalogue::Catalogue;
use super::format::{Level, Project};
use super::level::scene_of;
use crate::editors::scene::{Result, Scene, from_json, read_part};

/// What the projects define whose level files have been read by themselves.
#[derive(Default)]
pub(in crate::editors) struct Projects(HashMap<PathBuf, Catalogue>);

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
            return scenes_of(levels, self.catalogue_for(path)?, path, wanted);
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
        scenes_of(levels, &defs.into(), path, wanted)
    }

    /// Only the project says what a level's tiles and values are.
    fn catalogue_for(&mut self, level: &Path) -> Result<&Catalogue> {
        let level = level.canonicalize().unwrap_or_default();
        let path = level.parent().and_then(project_of).ok_or(
            "This is a level of an LDtk project, and that was not found. Keep the level in the folder that has its \
             project's name, beside the .ldtk or .json file.",
        )?;
        if !self.0.contains_key(&path) {
            let project: Project = read_part("project", &path, from_json)?;
            self.0.insert(path.clone(), project.defs.into());
        }
        Ok(&self.0[&path])
    }
}

/// LDtk keeps all the other files of `world.ldtk`, or of `world.json`, in the folder `world`.
fn project_of(folder: &Path) -> Option<PathBuf> {
    let paths = ["ldtk", "json"].map(|extension| folder.with_added_extension(extension));
    paths.into_iter().find(|path| path.is_file())
}

/// Whether a file is one of a project's backups, or a part of its simplified export.
pub(in crate::editors) fn is_written_beside_a_project(file: &Path) -> bool {
    let file = std::path::absolute(file).unwrap_or_default();
    file.ancestors().skip(1).any(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_its_own = ["backups", "simplified"].contains(&name.as_ref());
        is_its_own && folder.parent().and_then(project_of).is_some() || is_a_backups_name(&name)
    })
}

/// Backups may be kept anywhere, each in a folder named after its project's id and the time.
fn is_a_backups_name(name: &str) -> bool {
    let name = name.trim_end_matches("_crash");
    let [id, date, time] = name.split('_').collect::<Vec<_>>()[..] else {
        return false;
    };
    uuid::Uuid::try_parse(id).is_ok()
        && date.len() == "2026-01-31".len()
        && time.len() == "23-59-59".len()
}

/// Each level comes with its full name.
fn scenes_of(
    mut levels: Vec<(String, Level)>,
    catalogue: &Catalogue,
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
                scene_of(name, read_part("level", &file, from_json)?, catalogue, file)
            }
            _ => scene_of(name, level, catalogue, path.to_owned()),
        };
    levels.into_iter().map(read).collect()
}
