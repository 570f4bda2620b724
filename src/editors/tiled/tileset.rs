//! What a tileset says of its tiles, and where it draws them.

use std::collections::HashMap;
use std::rc::Rc;

use super::data::{TILE_BITS, TRANSPOSED};
use super::format::{self, Tiles, properties_of};
use crate::editors::scene::Tile;
use crate::editors::shape::Point;
use crate::editors::traits::{TilesetTraits, Traits};
use crate::editors::vocabulary::Vocabulary;

pub(super) struct Tileset {
    traits: Rc<TilesetTraits>,
    /// Those that have something to say, each with its size.
    tiles: HashMap<u32, (Traits, Point)>,
    tile_size: Point,
    is_drawn_at_cell_size: bool,
    pub offset: Point,
    /// Where a tile object's position lies in it.
    pub pivot: Point,
    pub vocabulary: Vocabulary,
}

/// A file's tilesets, each after the number of its first tile, in order.
pub(super) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl From<format::Tileset> for Tileset {
    fn from(saved: format::Tileset) -> Self {
        let by_number = |(number, tile): (String, _)| Some((number.parse::<u32>().ok()?, tile));
        let mut tiles: HashMap<u32, format::Tile> = match saved.tiles {
            Tiles::List(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            Tiles::ByNumber(tiles) => tiles.into_iter().filter_map(by_number).collect(),
        };
        for (number, properties) in saved.tileproperties {
            if let Ok(number) = number.parse() {
                tiles.entry(number).or_default().properties = properties;
            }
        }
        let tile_size = [saved.tilewidth, saved.tileheight];
        let tiles: HashMap<_, _> = tiles
            .into_iter()
            .map(|(number, tile)| (number, describe(tile, tile_size)))
            .collect();
        let traits = TilesetTraits {
            name: saved.name,
            properties: properties_of(&saved.properties),
        };
        let mut vocabulary = Vocabulary::default();
        vocabulary
            .tilesets
            .extend(Some(traits.name.clone()).filter(|name| !name.is_empty()));
        vocabulary.add_properties(&traits.properties);
        tiles
            .values()
            .for_each(|(tile, _)| vocabulary.add_tile(tile));

        let side = |low: &str, high: &str, unspecified: f64| match saved.objectalignment.as_str() {
            "" | "unspecified" => unspecified,
            alignment if alignment.contains(low) => 0.0,
            alignment if alignment.contains(high) => 1.0,
            _ => 0.5,
        };
        Self {
            traits: traits.into(),
            tiles,
            tile_size,
            is_drawn_at_cell_size: saved.tilerendersize == "grid",
            offset: [saved.tileoffset.x, saved.tileoffset.y],
            pivot: [side("left", "right", 0.0), side("top", "bottom", 1.0)],
            vocabulary,
        }
    }
}

fn describe(tile: format::Tile, usual_size: Point) -> (Traits, Point) {
    let shapes = &tile.objectgroup;
    let mut properties = properties_of(&tile.properties);
    for saved in shapes
        .objects
        .iter()
        .map(|shape| &shape.properties)
        .chain([&shapes.properties])
    {
        properties.nest(properties_of(saved));
    }
    let traits = Traits {
        names: Vec::from_iter(
            [tile.r#type, tile.class]
                .into_iter()
                .find(|class| !class.is_empty()),
        ),
        properties: vec![properties.into()],
        has_shape: !shapes.objects.is_empty(),
        ..Traits::default()
    };
    let sides = [
        tile.width.or(tile.imagewidth),
        tile.height.or(tile.imageheight),
    ];
    (
        traits,
        [0, 1].map(|axis| sides[axis].unwrap_or(usual_size[axis])),
    )
}

impl Tilesets {
    /// A tile's traits and its size, and its tileset if it has one.
    pub fn find(&self, gid: u32) -> (Traits, Point, Option<&Tileset>) {
        let gid = gid & TILE_BITS;
        let found = self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last();
        let own = found.and_then(|(first, tileset)| tileset.tiles.get(&(gid - first)));
        let traits = Traits {
            number: Some(gid),
            tileset: found.map(|(first, tileset)| (tileset.traits.clone(), gid - first)),
            ..own.map(|(traits, _)| traits.clone()).unwrap_or_default()
        };
        let tileset = found.map(|(_, tileset)| tileset.as_ref());
        let size = own
            .map(|&(_, size)| size)
            .or(tileset.map(|tileset| tileset.tile_size));
        (traits, size.unwrap_or_default(), tileset)
    }

    /// A layer draws a tile from the bottom left of its cell. On an isometric map, a tall one stands on its cell.
    pub fn tile_in_a_layer(&self, gid: u32, cell: Point, is_projected: bool) -> Tile {
        let (traits, mut size, tileset) = self.find(gid);
        if gid & TRANSPOSED != 0 {
            size.reverse();
        }
        let tileset = tileset.filter(|_| !is_projected);
        if tileset.is_none_or(|tileset| tileset.is_drawn_at_cell_size) || size.contains(&0.0) {
            size = cell;
        }
        let [x, y] = tileset.map_or([0.0; 2], |tileset| tileset.offset);
        Tile {
            traits,
            drawn: [[x, y + cell[1] - size[1]], [x + size[0], y + cell[1]]],
        }
    }

    pub fn add_to(&self, vocabulary: &mut Vocabulary) {
        self.0
            .iter()
            .for_each(|(_, tileset)| vocabulary.extend(&tileset.vocabulary));
    }
}
