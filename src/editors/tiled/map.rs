//! From a Tiled map to a scene.

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use super::data::Data;
use super::format::{self, parse, properties_of};
use super::objects;
use super::parts::Parts;
use super::stagger::Stagger;
use super::tileset::Tilesets;
use crate::editors::scene::{
    Block, Layer, LayerTraits, Object, Result, Scene, checked_cell, checked_size,
};
use crate::editors::shape::Point;
use crate::editors::vocabulary::Vocabulary;
use crate::input::grid::CellLimit;
use crate::solver::grid::Size;

/// A small file can hold many compressed layers.
const MOST_TILES: usize = 4 * CellLimit::USUAL_CELLS;

pub(in crate::editors) fn read_map(path: &Path, file: &[u8], parts: &mut Parts) -> Result<Scene> {
    let map: format::Map = parse(file)?;
    let is_isometric = match map.orientation.as_deref() {
        None | Some("orthogonal" | "hexagonal") => false,
        Some("isometric") => true,
        Some(other) => {
            return Err(format!(
                "The map is {other:?}, so its cells are neither squares nor hexagons."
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
    let is_hexagonal = map.orientation.as_deref() == Some("hexagonal");
    let stagger = is_hexagonal.then(|| Stagger::of(&map)).transpose()?;
    let size = (!map.infinite)
        .then(|| checked_size(map.width as usize, map.height as usize))
        .transpose()?;
    let tilesets = parts.tilesets(path, map.tilesets)?;
    let mut vocabulary = Vocabulary::default();
    tilesets.add_to(&mut vocabulary);
    let mut reader = LayerReader {
        path,
        parts,
        vocabulary,
        templates_met: HashSet::new(),
        tilesets,
        size,
        cell,
        is_isometric,
        stagger,
        tiles_so_far: 0,
        layers: Vec::new(),
    };
    reader.add_all(map.layers, &[], [0.0; 2])?;
    Ok(Scene {
        name: None,
        file: path.to_owned(),
        extent: size.map(|size| [size.cols as f64 * cell[0], size.rows as f64 * cell[1]]),
        cell,
        stagger,
        layers: reader.layers,
        vocabulary: reader.vocabulary,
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
    stagger: Option<Stagger>,
    tiles_so_far: usize,
    layers: Vec<Layer>,
    vocabulary: Vocabulary,
    /// Those whose words are in the vocabulary.
    templates_met: HashSet<String>,
}

impl LayerReader<'_> {
    fn add_all(
        &mut self,
        layers: Vec<format::Layer>,
        groups: &[Rc<LayerTraits>],
        group_offset: Point,
    ) -> Result<()> {
        for saved in layers
            .into_iter()
            .filter(|saved| saved.r#type != "imagelayer")
        {
            let offset = [
                group_offset[0] + saved.offsetx,
                group_offset[1] + saved.offsety,
            ];
            let own = LayerTraits {
                name: saved.name.clone(),
                properties: properties_of(&saved.properties),
            };
            self.vocabulary.layers.insert(own.name.clone());
            self.vocabulary.add_properties(&own.properties);
            let path = [groups, &[own.into()]].concat();
            if saved.r#type == "group" {
                self.add_all(saved.layers, &path, offset)?;
            } else {
                self.add(saved, path, offset)?;
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        mut saved: format::Layer,
        path: Vec<Rc<LayerTraits>>,
        offset: Point,
    ) -> Result<()> {
        let blocks = self
            .blocks_of(&mut saved)
            .map_err(|fault| format!("The layer {:?} {fault}.", saved.name))?;
        let is_projected = self.is_isometric || self.stagger.is_some();
        let objects = saved.objects.iter().map(|object| self.object(object));
        let mut layer = Layer {
            objects: objects.collect::<Result<_>>()?,
            path,
            offset,
            cell: self.cell,
            blocks,
            is_projected,
            ..Layer::default()
        };
        layer.describe_tiles(|gid| self.tilesets.tile_in_a_layer(gid, self.cell, is_projected));
        self.layers.push(layer);
        Ok(())
    }

    fn blocks_of(&mut self, layer: &mut format::Layer) -> Result<Vec<Block>> {
        let (data, chunks) = (layer.data.take(), std::mem::take(&mut layer.chunks));
        let is_empty = self.size.is_none() && data.as_ref().is_none_or(Data::is_blank);
        if layer.r#type == "objectgroup" || !chunks.is_empty() || is_empty {
            let block = |chunk: format::Chunk| {
                self.block(
                    [chunk.x, chunk.y],
                    [chunk.width, chunk.height],
                    chunk.data,
                    layer,
                )
            };
            return chunks.into_iter().map(block).collect();
        }
        let of_map = self.size.map(|size| [size.cols as u32, size.rows as u32]);
        let [cols, rows] = of_map.unwrap_or_default();
        let own @ [width, height] = [layer.width.unwrap_or(cols), layer.height.unwrap_or(rows)];
        if of_map.is_some_and(|of_map| of_map != own) {
            return Err(format!(
                "is {width} by {height} tiles, and the map is {cols} by {rows}"
            ));
        }
        Ok(vec![self.block(
            [0, 0],
            own,
            data.ok_or("has no data")?,
            layer,
        )?])
    }

    fn block(
        &mut self,
        corner: [i32; 2],
        sides: [u32; 2],
        data: Data,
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
            tiles: data.decode(&layer.encoding, &layer.compression, count)?,
            shift: [0.0; 2],
        })
    }

    fn object(&mut self, saved: &format::Object) -> Result<Object> {
        let mut template = None;
        if let Some(source) = &saved.template {
            let template = template.insert(self.parts.template(self.path, source)?);
            if self.templates_met.insert(source.clone()) {
                template.tilesets.add_to(&mut self.vocabulary);
                self.vocabulary.add_properties(&template.properties);
            }
        }
        let object = objects::resolve(
            saved,
            template.as_deref(),
            &self.tilesets,
            self.is_isometric,
            &mut self.vocabulary,
        );
        Ok(match self.stagger {
            Some(stagger) => stagger.place(object),
            None => object,
        })
    }
}
