//! The folder that `--svg` draws into.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::files::cannot_write;
use crate::render::is_own_drawing;

pub(super) struct Drawings {
    folder: PathBuf,
    written: HashSet<PathBuf>,
}

impl Drawings {
    pub fn create(folder: &Path) -> Result<Self, String> {
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, "--svg", &error))?;
        Ok(Self {
            folder: folder.to_owned(),
            written: HashSet::new(),
        })
    }

    /// `caves/1.txt` is drawn as `caves/1.svg`, or if that is taken, as `caves/1.2.svg`.
    pub fn write(&mut self, level_name: &Path, drawing: &str) -> Result<(), String> {
        let named = self.folder.join(level_name);
        let mut path = named.with_extension("svg");
        let mut number = 1;
        while self.is_taken(&path) {
            number += 1;
            path = named.with_extension(format!("{number}.svg"));
        }
        let folder_made = path.parent().map_or(Ok(()), fs::create_dir_all);
        folder_made
            .and_then(|()| fs::write(&path, drawing))
            .map_err(|error| cannot_write(&path, "--svg", &error))?;
        self.written.insert(path);
        Ok(())
    }

    /// Only a drawing from an earlier run may be overwritten.
    fn is_taken(&self, path: &Path) -> bool {
        let is_drawing =
            || path.is_file() && fs::read(path).is_ok_and(|file| is_own_drawing(&file));
        self.written.contains(path) || path.exists() && !is_drawing()
    }
}
