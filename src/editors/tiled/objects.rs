//! An object, with what it takes from its template and from its tile.

use super::format::{self, Vertex, properties_of};
use super::parts::Template;
use super::tileset::Tilesets;
use crate::editors::scene::Object;
use crate::editors::shape::{Outline, Shape};
use crate::editors::traits::Traits;
use crate::editors::vocabulary::Vocabulary;

/// It adds the object's own words to `vocabulary`.
pub(super) fn resolve(
    own: &format::Object,
    template: Option<&Template>,
    map_tilesets: &Tilesets,
    is_isometric: bool,
    vocabulary: &mut Vocabulary,
) -> Object {
    let no_template = format::Object::default();
    let base = template.map_or(&no_template, |template| &template.object);
    let found = match (own.gid, base.gid, template) {
        (Some(gid), ..) => Some(map_tilesets.find(gid)),
        (None, Some(gid), Some(template)) => Some(template.tilesets.find(gid)),
        _ => None,
    };
    let is_tile = found.is_some();
    let (tile, tile_size, tileset) = found.unwrap_or_default();

    let sides = [own.width.or(base.width), own.height.or(base.height)];
    let size = [0, 1].map(|axis| {
        sides[axis]
            .filter(|&side| side != 0.0)
            .unwrap_or(tile_size[axis])
    });
    // A tileset's offset is scaled with the tile.
    let offset = tileset.map_or([0.0; 2], |tileset| tileset.offset);
    let shift = |axis: usize| offset[axis] * size[axis] / tile_size[axis].max(1.0);
    let anchor = [own.x + shift(0), own.y + shift(1)];
    let pivot = tileset.map_or([0.0, is_tile.into()], |tileset| tileset.pivot);
    let through = |outline, vertices: &[Vertex]| Shape {
        outline,
        points: vertices
            .iter()
            .map(|vertex| [own.x + vertex.x, own.y + vertex.y])
            .collect(),
    };
    let has_corners = |vertices: &&Vec<Vertex>| !vertices.is_empty();
    let shape = match (
        own.polygon
            .as_ref()
            .or(base.polygon.as_ref())
            .filter(has_corners),
        own.polyline
            .as_ref()
            .or(base.polyline.as_ref())
            .filter(has_corners),
    ) {
        (Some(vertices), _) => through(Outline::Polygon, vertices),
        (_, Some(vertices)) => through(Outline::Polyline, vertices),
        _ if own.ellipse || base.ellipse => Shape::anchored(Outline::Ellipse, anchor, pivot, size),
        _ => Shape::anchored(Outline::Box, anchor, pivot, size),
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
        traits: traits_of(own, template, tile, vocabulary),
        shape,
        misfit,
    }
}

/// Its own go before its template's, and those before its tile's.
fn traits_of(
    own: &format::Object,
    template: Option<&Template>,
    tile: Traits,
    vocabulary: &mut Vocabulary,
) -> Traits {
    let sources = [Some(own), template.map(|template| &template.object)]
        .into_iter()
        .flatten();
    let classes = sources
        .clone()
        .flat_map(|source| [&source.r#type, &source.class])
        .flatten();
    let class = classes
        .chain(&tile.names)
        .find(|class| !class.is_empty())
        .cloned();
    let name = sources
        .flat_map(|source| &source.name)
        .next()
        .filter(|name| !name.is_empty())
        .cloned();
    let properties = properties_of(&own.properties);
    vocabulary.classes.extend(class.clone());
    vocabulary.object_names.extend(name.clone());
    vocabulary.add_properties(&properties);

    let inherited = template
        .map(|template| template.properties.clone())
        .into_iter()
        .chain(tile.properties);
    Traits {
        names: class.into_iter().chain(name).collect(),
        properties: [properties.into()].into_iter().chain(inherited).collect(),
        ..tile
    }
}
