//! A legend of an editor's names.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::scene::Result;
use crate::solver::Role;
use crate::solver::maze::COSTS;

const MOST_COSTS: usize = 10_000;
const MOST_NAMES_SHOWN: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum World {
    Maze,
    Dungeon,
}

impl World {
    /// A legend is for a dungeon if it has a key that only those take.
    pub fn of_legend(legend: &Map<String, Value>) -> Self {
        if Self::Dungeon
            .own_keys()
            .iter()
            .any(|&key| legend.contains_key(key))
        {
            Self::Dungeon
        } else {
            Self::Maze
        }
    }

    fn own_keys(self) -> &'static [&'static str] {
        match self {
            Self::Maze => &["start", "goal", "costs"],
            Self::Dungeon => &["rogue", "gold", "exit", "monster"],
        }
    }

    pub fn check_keys(self, legend: &Map<String, Value>) -> Result<()> {
        let keys = [&["wall", "floor"], self.own_keys(), &["other", "ignore"]].concat();
        let Some(stray) = legend.keys().find(|key| !keys.contains(&key.as_str())) else {
            return Ok(());
        };
        let world = if self == Self::Maze {
            "maze"
        } else {
            "dungeon"
        };
        Err(format!(
            "A {world}'s legend has no {stray:?}. It takes {}.",
            keys.join(", ")
        ))
    }
}

/// Where several apply to a cell, the last of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    Ignored,
    Floor,
    /// By its place in `NameLegend::costs`.
    Cost(u16),
    Wall,
    Exit,
    Gold,
    Monster,
    Goal,
    /// Of a route, or of the rogue.
    Start,
}

impl Meaning {
    pub fn is_marker(self) -> bool {
        self > Self::Wall
    }

    fn of(role: Role) -> Self {
        match role {
            Role::Floor => Self::Floor,
            Role::Wall => Self::Wall,
            Role::Start | Role::Rogue => Self::Start,
            Role::Goal => Self::Goal,
            Role::Gold => Self::Gold,
            Role::Monster => Self::Monster,
            Role::Exit => Self::Exit,
        }
    }
}

pub(crate) struct NameLegend {
    pub(super) world: World,
    meanings: BTreeMap<String, Meaning>,
    /// From the lowest.
    pub(super) costs: Vec<f64>,
    /// That of a cell which no name covers.
    pub(super) other: Meaning,
}

impl NameLegend {
    pub fn new(given: &Map<String, Value>, world: World) -> Result<Self> {
        let priced = given.get("costs").map_or(Ok(Vec::new()), prices)?;
        let mut legend = Self {
            world,
            meanings: BTreeMap::new(),
            costs: priced.iter().map(|&(cost, _)| cost).collect(),
            other: match given.get("other").map(Value::as_str) {
                None | Some(Some("floor")) => Meaning::Floor,
                Some(Some("wall")) => Meaning::Wall,
                Some(_) => return Err(r#"The legend's "other" is "floor" or "wall"."#.to_owned()),
            },
        };
        let roles = Role::VARIANTS
            .iter()
            .map(|&role| (role.into(), Meaning::of(role)));
        for (key, meaning) in roles.chain([("ignore", Meaning::Ignored)]) {
            if let Some(names) = given.get(key) {
                legend.add(key, names, meaning)?;
            }
        }
        for (place, (_, names)) in (0..).zip(priced) {
            legend.add("costs", names, Meaning::Cost(place))?;
        }
        Ok(legend)
    }

    fn add(&mut self, key: &str, names: &Value, meaning: Meaning) -> Result<()> {
        for name in names
            .as_array()
            .map_or(std::slice::from_ref(names), Vec::as_slice)
        {
            let name = name.as_str().ok_or_else(|| {
                format!(r#"For an editor's map, the legend's {key:?} is a list of names, such as ["Walls"]."#)
            })?;
            if self
                .meanings
                .insert(name.to_owned(), meaning)
                .is_some_and(|earlier| earlier != meaning)
            {
                return Err(format!("The legend gives {name:?} two roles."));
            }
        }
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.meanings.keys()
    }

    pub(super) fn has(&self, meaning: Meaning) -> bool {
        self.meanings.values().any(|&given| given == meaning)
    }

    /// That of something with these `names` on this layer. Its own marker goes before its layer's.
    pub(super) fn meaning_of(&self, names: &[String], layer: &str) -> Option<Meaning> {
        let own = names
            .iter()
            .filter_map(|name| self.meanings.get(name))
            .max()
            .copied();
        own.filter(|own| own.is_marker())
            .or(own.max(self.meanings.get(layer).copied()))
    }

    /// The error for names that no file defines. The files have those that are `defined`.
    pub fn refuse_unknown(unknown: &BTreeSet<String>, defined: &BTreeSet<String>) -> String {
        format!(
            "The legend names {}, which no map defines. The names are {}.",
            listed(unknown),
            listed(defined)
        )
    }
}

/// Each cost with its names, from the lowest.
fn prices(costs: &Value) -> Result<Vec<(f64, &Value)>> {
    fn price(entry: &Value) -> Option<(f64, &Value)> {
        let entry = entry.as_object().filter(|entry| entry.len() == 2)?;
        let cost = entry
            .get("cost")?
            .as_f64()
            .filter(|cost| COSTS.contains(cost))?;
        Some((cost, entry.get("symbols")?))
    }
    let entries = costs
        .as_array()
        .filter(|entries| entries.len() <= MOST_COSTS);
    let mut prices: Vec<_> = entries.and_then(|entries| entries.iter().map(price).collect()).ok_or(
        r#"The legend's "costs" is a list such as [{"symbols": ["water"], "cost": 3}], with costs from 0.01 to 10000."#,
    )?;
    prices.sort_by(|one, other| one.0.total_cmp(&other.0));
    Ok(prices)
}

/// `in_need` are the names that must stand somewhere in it.
pub(super) fn to_start_from(world: World, in_need: &BTreeSet<String>) -> String {
    let markers = match world {
        World::Maze => r#""start":[],"goal":[]"#,
        World::Dungeon => r#""rogue":[],"gold":[],"exit":[]"#,
    };
    format!(r#"{{"wall":[],{markers},"ignore":{}}}"#, json!(in_need))
}

pub(super) fn listed(names: &BTreeSet<String>) -> String {
    let mut shown: Vec<_> = names
        .iter()
        .take(MOST_NAMES_SHOWN)
        .map(|name| json!(name).to_string())
        .collect();
    shown.extend((names.len() > MOST_NAMES_SHOWN).then(|| "…".to_owned()));
    shown.join(", ")
}
