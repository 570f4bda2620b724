//! Telling which editor a file is from, and reading it.

use std::path::Path;

use serde::Deserialize;

use super::scene::{Result, Scene, from_json};
use super::{ldtk, tiled};
use crate::input::grid::{Editor, editor_of};
use crate::input::request::to_utf8;

/// What lies beside maps, and is no level.
const COMPANIONS: [&str; 16] = [
    "tsx",
    "tsj",
    "tx",
    "tj",
    "tiled-project",
    "tiled-session",
    "world",
    "png",
    "jpg",
    "jpeg",
    "gif",
    "bmp",
    "webp",
    "ase",
    "aseprite",
    "toml",
];

/// It reads each tileset, template and project once.
#[derive(Default)]
pub(crate) struct Loader {
    tiled: tiled::Parts,
    ldtk: ldtk::Projects,
}

impl Loader {
    /// Every level of a file, or only the one that is named. `path` is where its other files are found.
    pub fn scenes(
        &mut self,
        editor: Editor,
        path: &Path,
        file: &[u8],
        level: Option<&str>,
    ) -> Result<Vec<Scene>> {
        match (editor, level) {
            (Editor::Ldtk, _) => self.ldtk.scenes(path, file, level),
            (Editor::Tiled, None) => Ok(vec![tiled::read_map(path, file, &mut self.tiled)?]),
            (Editor::Tiled, Some(_)) => {
                Err("A Tiled map is one level. Leave out --level.".to_owned())
            }
        }
    }
}

pub(crate) fn editor_of_file(path: &Path, file: &[u8]) -> Option<Editor> {
    match extension(path).as_str() {
        "tmx" | "tmj" => Some(Editor::Tiled),
        "ldtk" | "ldtkl" => Some(Editor::Ldtk),
        _ => editor_of(&to_utf8(file).ok()?),
    }
}

/// Whether it is a tileset, a template, an image, a backup or the like. Only a `.json` file is opened to tell.
pub(crate) fn is_companion(path: &Path) -> bool {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    let is_part = |file: Vec<u8>| {
        from_json(&file)
            .is_ok_and(|Typed { r#type }| ["tileset", "template"].contains(&r#type.as_str()))
    };
    match extension(path).as_str() {
        _ if ldtk::is_written_beside_a_project(path) => true,
        "json" => path.is_file() && std::fs::read(path).is_ok_and(is_part),
        extension => COMPANIONS.contains(&extension),
    }
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}
