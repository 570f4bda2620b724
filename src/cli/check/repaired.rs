//! `--repaired`: writing a level with its repair made, saved as it was.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::cli::files::FoundFile;
use crate::cli::grids::GridFile;
use crate::cli::process::Failure;
use crate::input::grid::{ReadOptions, array_as_json};
use crate::input::request::{DungeonInput, to_utf8};
use crate::solver::dungeon::{Dungeon, Fix, LevelCheck};

/// A level that has been read, and the repair that a `check` has found for it.
pub(super) struct Repair<'a> {
    pub file: &'a GridFile,
    pub level: &'a Dungeon,
    pub check: LevelCheck,
    pub fixes: &'a [Fix],
}

impl Repair<'_> {
    /// Returns where it is, and whether it needs further options to be read.
    pub fn write(&self, found: &mut FoundFile, folder: &Path) -> Result<(PathBuf, bool), Failure> {
        let saved = found.read()?;
        // The body that was checked lacks what only says how an emoji is drawn.
        let whole = GridFile {
            body: to_utf8(&saved)?.into_owned().into(),
            ..self.file.clone()
        };
        let sent = whole.request::<DungeonInput>()?.into_level();
        let repaired = sent.repaired(self.level, self.check, self.fixes, ReadOptions::default())?;
        let mut path = folder.join(relative_path(found));
        let bytes = match (array_as_json(&saved), sent.grid.json_span()) {
            (Some(_), _) => {
                path.add_extension("json");
                repaired.grid.into_bytes()
            }
            (None, span) => {
                let mut text = String::from_utf8_lossy(&whole.body).into_owned();
                text.replace_range(span.unwrap_or(0..text.len()), &repaired.grid);
                encoded_like(&saved, &text)
            }
        };
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            File::create_new(&path)?.write_all(&bytes)
        };
        if let Err(error) = write()
            && !(path.is_file() && fs::read(&path).is_ok_and(|earlier| earlier == bytes))
        {
            return Err(format!("cannot write {} (--repaired): {error}", path.display()).into());
        }
        Ok((path, repaired.read_with.is_some()))
    }
}

/// Its path below the folder that was named. A file that was named keeps its own, if that leads only down.
fn relative_path(found: &FoundFile) -> &Path {
    let leads_down = found
        .path
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !found.is_in_named_folder && leads_down {
        &found.path
    } else {
        &found.name
    }
}

/// With the byte order mark of the file that was `saved`, and in its encoding.
fn encoded_like(saved: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(saved).unwrap_or((UTF_8, 0));
    let mut bytes = saved[..mark_length].to_vec();
    let to_bytes = if encoding == UTF_16BE {
        u16::to_be_bytes
    } else {
        u16::to_le_bytes
    };
    if encoding == UTF_8 {
        bytes.extend(text.bytes());
    } else {
        bytes.extend(text.encode_utf16().flat_map(to_bytes));
    }
    bytes
}
