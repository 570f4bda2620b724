//! What to tell someone who has given no legend.

use std::collections::BTreeSet;

use serde_json::json;

use super::legend::World;
use super::paint::name_of;
use super::scene::Scene;

/// A name with one of these in it starts under `wall`, since a level whose walls are ignored passes.
const SOLID_WORDS: [&str; 5] = ["wall", "colli", "solid", "block", "obstacle"];
/// A layer with more different names than this is suggested whole.
const MOST_NAMES_A_LAYER: usize = 20;
const MOST_BYTES_SUGGESTED: usize = 2000;

impl Scene {
    pub fn ask_for_legend(&self, world: World) -> String {
        let is_solid = |name: &&str| {
            SOLID_WORDS
                .iter()
                .any(|word| name.to_lowercase().contains(word))
        };
        let mut names = BTreeSet::new();
        for layer in &self.layers {
            let values = layer
                .tiles
                .iter()
                .filter(|_| layer.has_values)
                .map(|tile| &tile.traits);
            let things = layer
                .objects
                .iter()
                .map(|object| &object.traits)
                .chain(values);
            let in_need: BTreeSet<&str> = things.map(|thing| name_of(thing, layer)).collect();
            let solid_part = layer
                .path
                .iter()
                .map(|part| part.name.as_str())
                .rfind(is_solid);
            match solid_part.filter(|_| !layer.has_values || !in_need.iter().any(is_solid)) {
                Some(name) if !layer.is_picture_of_values => _ = names.insert(name),
                _ if in_need.len() > MOST_NAMES_A_LAYER => _ = names.insert(layer.name()),
                _ => names.extend(in_need),
            }
        }
        let mut bytes = 0;
        let (walls, others): (Vec<&str>, Vec<&str>) = names.into_iter().partition(is_solid);
        let [walls, others] = [walls, others].map(|mut names| {
            names.retain(|name| {
                bytes += json!(name).to_string().len() + 1;
                bytes <= MOST_BYTES_SUGGESTED
            });
            json!(names)
        });
        let markers = match world {
            World::Maze => r#""start":[],"goal":[]"#,
            World::Dungeon => r#""rogue":[],"gold":[],"exit":[]"#,
        };
        format!(
            r#"Say what is solid with --legend. {} Start from --legend '{{"wall":{walls},{markers},"ignore":{others}}}'"#,
            self.vocabulary
        )
    }
}
