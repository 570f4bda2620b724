//! The tilesets and templates that a map refers to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::format::{self, parse, properties_of};
use super::tileset::{Tileset, Tilesets};
use crate::editors::scene::{Result, read_part};
use crate::editors::traits::Properties;

/// A tileset that is built into Tiled has such a path. It only has tiles for writing automapping rules.
const BUILT_IN: &str = ":/";

/// Those that have been read so far.
#[derive(Default)]
pub(in crate::editors) struct Parts {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
}

pub(super) struct Template {
    pub object: format::Object,
    pub properties: Rc<Properties>,
    pub tilesets: Tilesets,
}

impl Parts {
    /// `file` is the one that lists them.
    pub(super) fn tilesets(
        &mut self,
        file: &Path,
        listed: impl IntoIterator<Item = format::Tileset>,
    ) -> Result<Tilesets> {
        let mut tilesets = Vec::new();
        for entry in listed {
            let first = entry.firstgid;
            let tileset = match &entry.source {
                Some(source) if !source.starts_with(BUILT_IN) => {
                    self.tileset_in(beside(file, source))?
                }
                _ => Rc::new(entry.into()),
            };
            tilesets.push((first, tileset));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(tilesets))
    }

    fn tileset_in(&mut self, path: PathBuf) -> Result<Rc<Tileset>> {
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let tileset: format::Tileset = read_part("tileset", &path, parse)?;
        Ok(self
            .tilesets
            .entry(path)
            .or_insert(Rc::new(tileset.into()))
            .clone())
    }

    pub(super) fn template(&mut self, map: &Path, source: &str) -> Result<Rc<Template>> {
        let path = beside(map, source);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let format::Template { object, tileset } = read_part("template", &path, parse)?;
        let template = Template {
            properties: properties_of(&object.properties).into(),
            object,
            tilesets: self.tilesets(&path, tileset)?,
        };
        Ok(self
            .templates
            .entry(path)
            .or_insert(Rc::new(template))
            .clone())
    }
}

fn beside(file: &Path, relative: &str) -> PathBuf {
    file.with_file_name(relative.replace('\\', "/"))
}
