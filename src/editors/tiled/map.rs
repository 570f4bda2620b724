//! From a Tiled map to a scene.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::value::RawValue;

use super::format::{self, flags, parse};
use super::parts::{Parts, Tilesets};
use super::{data, objects};
use crate::editors::scene::{Block, Layer, Object, Result, Scene, checked_cell, checked_size};
use crate::editors::shape::Point;
use crate::input::grid::CellLimit;
use crate::solver::grid::Size;

/// A small file can hold many compressed layers.
const MOST_TILES: usize = 4 * CellLimit::USUAL_CELLS;

pub(in crate::editors) fn read_map(path: &Path, file: &[u8], parts: &mut Parts) -> Result<Scene> {
    let map: format::Map = parse(file)?;
    let is_isometric = match map.orientation.as_deref() {
        None | Some("orthogonal") => false,
        Some("isometric") => true,
        Some(other) => {
            return Err(format!(
                "The map is {other:?}, so its cells are no grid of squares."
            ));
        }
    };
    // An isometric map measures both of its axes by the height of a tile.
    let cell = checked_cell([
        if is_isometric {
            map.tileheight
        } else {
            map.tilewidth
        },
        map.tileheight,
    ])?;
    let size = (!map.infinite)
        .then(|| checked_size(map.width as usize, map.height as usize))
        .transpose()?;
    let tilesets = parts.tilesets(path, map.tilesets)?;
    let mut reader = LayerReader {
        path,
        parts,
        names: tilesets.names().collect(),
        tilesets,
        size,
        cell,
        is_isometric,
        tiles_so_far: 0,
        layers: Vec::new(),
    };
    reader.add_all(map.layers, [0.0; 2])?;
    Ok(Scene {
        name: None,
        file: path.to_owned(),
        extent: size.map(|size| [size.cols as f64 * cell[0], size.rows as f64 * cell[1]]),
        cell,
        layers: reader.layers,
        names: reader.names,
    })
}

struct LayerReader<'a> {
    path: &'a Path,
    parts: &'a mut Parts,
    tilesets: Tilesets,
    /// An infinite map has none.
    size: Option<Size>,
    cell: Point,
    is_isometric: bool,
    tiles_so_far: usize,
    layers: Vec<Layer>,
    names: BTreeSet<String>,
}

impl LayerReader<'_> {
    fn add_all(&mut self, layers: Vec<format::Layer>, group_offset: Point) -> Result<()> {
        for saved in layers {
            let offset = [
                group_offset[0] + saved.offsetx,
                group_offset[1] + saved.offsety,
            ];
            match saved.r#type.as_str() {
                "group" => self.add_all(saved.layers, offset)?,
                "imagelayer" => {}
                _ => self.add(saved, offset)?,
            }
        }
        Ok(())
    }

    fn add(&mut self, saved: format::Layer, offset: Point) -> Result<()> {
        let blocks = self
            .blocks_of(&saved)
            .map_err(|fault| format!("The layer {:?} {fault}.", saved.name))?;
        let objects = saved.objects.into_iter().map(|object| self.object(object));
        let mut layer = Layer {
            objects: objects.collect::<Result<_>>()?,
            name: saved.name,
            offset,
            cell: self.cell,
            blocks,
            misfit: (self.is_isometric && offset != [0.0; 2])
                .then_some("is offset on an isometric map"),
            ..Layer::default()
        };
        layer.name_tiles(|gid| self.tilesets.names_of(gid));
        self.names.insert(layer.name.clone());
        self.layers.push(layer);
        Ok(())
    }

    fn blocks_of(&mut self, layer: &format::Layer) -> Result<Vec<Block>> {
        if layer.r#type == "objectgroup" {
            return Ok(Vec::new());
        }
        let Some(size) = self.size.filter(|_| layer.chunks.is_empty()) else {
            let chunks = layer.chunks.iter();
            return chunks
                .map(|chunk| {
                    self.block(
                        [chunk.x, chunk.y],
                        [chunk.width, chunk.height],
                        &chunk.data,
                        layer,
                    )
                })
                .collect();
        };
        let sides = [size.cols as u32, size.rows as u32];
        let own = [
            layer.width.unwrap_or(sides[0]),
            layer.height.unwrap_or(sides[1]),
        ];
        if own != sides {
            return Err(format!(
                "is {} by {} tiles, and the map is {} by {}",
                own[0], own[1], sides[0], sides[1]
            ));
        }
        let data = layer.data.as_ref().ok_or("has no data")?;
        Ok(vec![self.block([0, 0], sides, data, layer)?])
    }

    fn block(
        &mut self,
        corner: [i32; 2],
        sides: [u32; 2],
        data: &RawValue,
        layer: &format::Layer,
    ) -> Result<Block> {
        let [width, height] = sides.map(|side| side as usize);
        let count = width.saturating_mul(height);
        if count > CellLimit::USUAL_CELLS {
            return Err(format!(
                "passes the limit of {} cells",
                CellLimit::USUAL_CELLS
            ));
        }
        self.tiles_so_far += count;
        if self.tiles_so_far > MOST_TILES {
            return Err(format!(
                "takes the map past the limit of {MOST_TILES} cells in all its layers"
            ));
        }
        Ok(Block {
            corner: corner.map(i64::from),
            width,
            tiles: data::decode(data, layer, count)?,
        })
    }

    fn object(&mut self, saved: format::Object) -> Result<Object> {
        let template = saved
            .template
            .as_ref()
            .map(|source| self.parts.template(self.path, source))
            .transpose()?;
        self.names.extend(
            template
                .iter()
                .flat_map(|template| template.tilesets.names()),
        );
        self.names
            .extend(flags(&saved.properties).into_keys().cloned());
        let object = objects::resolve(
            saved,
            template.as_deref(),
            &self.tilesets,
            self.is_isometric,
        );
        self.names.extend(object.names.iter().cloned());
        Ok(object)
    }
}
