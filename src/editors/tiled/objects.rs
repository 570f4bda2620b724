//! An object, with what it takes from its template and from its tile.

use super::format::{self, Vertex, true_flags};
use super::parts::{Template, Tilesets};
use crate::editors::scene::Object;
use crate::editors::shape::{Outline, Shape};

pub(super) fn resolve(
    own: format::Object,
    template: Option<&Template>,
    map_tilesets: &Tilesets,
    is_isometric: bool,
) -> Object {
    let base = template
        .map(|template| template.object.clone())
        .unwrap_or_default();
    let found = match (own.gid, base.gid, template) {
        (Some(gid), ..) => map_tilesets.find(gid),
        (None, Some(gid), Some(template)) => template.tilesets.find(gid),
        _ => None,
    };
    let (tileset, tile) = (found.map(|found| found.0), found.and_then(|found| found.1));
    let is_tile = own.gid.or(base.gid).is_some();

    let names = names_of(&own, &base, tile);

    let [tile_width, tile_height] = tileset.map_or([0.0; 2], |tileset| tileset.tile_size);
    let size = [
        own.width.or(base.width).unwrap_or(tile_width),
        own.height.or(base.height).unwrap_or(tile_height),
    ];
    let pivot = tileset.map_or([0.0, is_tile.into()], |tileset| tileset.pivot);
    let through = |outline, vertices: Vec<Vertex>| Shape {
        outline,
        points: vertices
            .iter()
            .map(|vertex| [own.x + vertex.x, own.y + vertex.y])
            .collect(),
    };
    let has_corners = |vertices: &Vec<Vertex>| !vertices.is_empty();
    let shape = match (
        own.polygon.or(base.polygon).filter(has_corners),
        own.polyline.or(base.polyline).filter(has_corners),
    ) {
        (Some(vertices), _) => through(Outline::Polygon, vertices),
        (_, Some(vertices)) => through(Outline::Polyline, vertices),
        _ if own.ellipse || base.ellipse => {
            Shape::anchored(Outline::Ellipse, [own.x, own.y], pivot, size)
        }
        _ => Shape::anchored(Outline::Box, [own.x, own.y], pivot, size),
    };

    let is_point = shape.points.iter().all(|&point| point == [own.x, own.y]);
    let is_rotated = own
        .rotation
        .or(base.rotation)
        .is_some_and(|degrees| degrees % 360.0 != 0.0);
    let misfits = [
        (is_rotated && !is_point, "is rotated"),
        (own.capsule || base.capsule, "is a capsule"),
        (
            is_tile && is_isometric,
            "is a picture that stands on an isometric map",
        ),
    ];
    let misfit = misfits
        .into_iter()
        .find_map(|(holds, misfit)| holds.then_some(misfit));
    Object {
        names,
        shape,
        misfit,
    }
}

/// Its class, its name and its true properties. Its own go before its template's, and those before its tile's.
fn names_of(
    own: &format::Object,
    base: &format::Object,
    tile: Option<&format::Tile>,
) -> Vec<String> {
    let classes = [&own.r#type, &own.class, &base.r#type, &base.class]
        .into_iter()
        .flatten();
    let class = classes
        .chain(tile.and_then(format::Tile::class))
        .find(|class| !class.is_empty());
    let name = own
        .name
        .as_ref()
        .or(base.name.as_ref())
        .filter(|name| !name.is_empty());
    let inherited = tile
        .iter()
        .flat_map(|tile| &tile.properties)
        .chain(&base.properties);
    let set = true_flags(inherited.chain(&own.properties));
    class.into_iter().chain(name).chain(set).cloned().collect()
}
