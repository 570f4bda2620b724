//! The tilesets and templates that a map refers to.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::data::TILE_BITS;
use super::format::{self, flags, parse};
use crate::editors::scene::{Result, read_part};
use crate::editors::shape::Point;

/// Those that have been read so far.
#[derive(Default)]
pub(in crate::editors) struct Parts {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
}

pub(super) struct Tileset {
    tiles: HashMap<u32, format::Tile>,
    /// Each class and boolean property of its tiles.
    names: BTreeSet<String>,
    pub tile_size: Point,
    /// Where a tile object's position lies in it.
    pub pivot: Point,
}

/// A file's tilesets, each with the number of its first tile.
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

pub(super) struct Template {
    pub object: format::Object,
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
                Some(source) => self.tileset_in(beside(file, source))?,
                None => Rc::new(entry.into()),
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

impl From<format::Tileset> for Tileset {
    fn from(saved: format::Tileset) -> Self {
        let mut names = BTreeSet::new();
        for tile in &saved.tiles {
            names.extend(tile.class().cloned());
            names.extend(flags(&tile.properties).into_keys().cloned());
        }
        let side = |low: &str, high: &str, unspecified: f64| match saved.objectalignment.as_str() {
            "" | "unspecified" => unspecified,
            alignment if alignment.contains(low) => 0.0,
            alignment if alignment.contains(high) => 1.0,
            _ => 0.5,
        };
        Self {
            names,
            tile_size: [saved.tilewidth, saved.tileheight],
            pivot: [side("left", "right", 0.0), side("top", "bottom", 1.0)],
            tiles: saved
                .tiles
                .into_iter()
                .map(|tile| (tile.id, tile))
                .collect(),
        }
    }
}

impl format::Tile {
    pub(super) fn class(&self) -> Option<&String> {
        [&self.r#type, &self.class]
            .into_iter()
            .find(|class| !class.is_empty())
    }
}

impl Tilesets {
    /// A tileset saves only the tiles that have something to say.
    pub fn find(&self, gid: u32) -> Option<(&Tileset, Option<&format::Tile>)> {
        let gid = gid & TILE_BITS;
        let (first, tileset) = self.0.iter().rfind(|&&(first, _)| first <= gid)?;
        Some((tileset, tileset.tiles.get(&(gid - first))))
    }

    /// A tile's class, and its properties that are true.
    pub fn names_of(&self, gid: u32) -> Vec<String> {
        let Some((_, Some(tile))) = self.find(gid) else {
            return Vec::new();
        };
        let set = format::true_flags(&tile.properties);
        tile.class().into_iter().chain(set).cloned().collect()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .flat_map(|(_, tileset)| tileset.names.iter().cloned())
    }
}
