//! As much of LDtk's JSON as says where things are, and what they are called.

use serde::Deserialize;

use crate::editors::shape::Point;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Project {
    pub defs: Definitions,
    pub levels: Vec<Level>,
    /// A project with several worlds has its levels here.
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<Identified>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub auto_rule_groups: Vec<RuleGroup>,
    /// Where a tile of another size than its cell is pinned to it.
    #[serde(default)]
    pub tile_pivot_x: f64,
    #[serde(default)]
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
pub(super) struct RuleGroup {
    pub rules: Vec<Rule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Rule {
    pub uid: i64,
    /// A `Stamp` paints several tiles around the cell that it has matched.
    pub tile_mode: String,
    pub tile_x_offset: f64,
    pub tile_y_offset: f64,
}

#[derive(Deserialize)]
pub(super) struct IntGridValue {
    pub value: u32,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Identified {
    pub identifier: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub tile_grid_size: Option<f64>,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

/// LDtk's way of giving tiles a class.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub px_wid: f64,
    pub px_hei: f64,
    /// A level in a file of its own has none here.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub cols: usize,
    #[serde(rename = "__cHei")]
    pub rows: usize,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub int_grid_csv: Vec<u32>,
    pub grid_tiles: Vec<Tile>,
    pub auto_layer_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    #[serde(default, rename = "t")]
    pub id: u32,
    /// For a rule's tile: that rule, and the index of the cell that it has matched.
    #[serde(default, rename = "d")]
    pub source: Vec<i64>,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default, rename = "__pivot")]
    pub pivot: Point,
    pub px: Point,
    pub width: f64,
    pub height: f64,
}
