//! A legend of an editor's names and selectors, and the role that it gives each thing.

use serde_json::{Map, Value};
use strum::VariantArray;

use super::scene::{Layer, Result};
use super::selector::{Entry, Pick};
use super::traits::Traits;
use super::vocabulary::{Vocabulary, listed};
use crate::solver::Role;
use crate::solver::maze::COSTS;

const MOST_COSTS: usize = 10_000;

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

#[derive(Clone)]
pub(super) struct Price {
    pub cost: f64,
    pub kind: Option<String>,
    pub is_opaque: bool,
}

pub(crate) struct NameLegend {
    pub(super) world: World,
    entries: Vec<(Entry, Meaning)>,
    /// From the lowest.
    pub(super) costs: Vec<Price>,
    /// That of a cell which no name covers.
    pub(super) other: Meaning,
}

impl NameLegend {
    pub fn new(given: &Map<String, Value>, world: World) -> Result<Self> {
        let priced = given.get("costs").map_or(Ok(Vec::new()), prices)?;
        let mut legend = Self {
            world,
            entries: Vec::new(),
            costs: priced.iter().map(|(price, _)| price.clone()).collect(),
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

    fn add(&mut self, key: &str, given: &Value, meaning: Meaning) -> Result<()> {
        for given in given
            .as_array()
            .map_or(std::slice::from_ref(given), Vec::as_slice)
        {
            let entry = Entry::new(given).map_err(|cause| {
                format!(
                    r#"For an editor's map, the legend's {key:?} is a list of names and selectors, such as ["Walls", {{"tiles": [3]}}]: {cause}."#
                )
            })?;
            let mut roles = self
                .entries
                .iter()
                .filter(|(other, _)| *other == entry)
                .map(|&(_, role)| role);
            if meaning != Meaning::Ignored
                && roles.any(|role| role != meaning && role != Meaning::Ignored)
            {
                return Err(format!("The legend gives {entry} two roles."));
            }
            self.entries.push((entry, meaning));
        }
        Ok(())
    }

    /// A name of one character may be meant as a symbol too.
    pub fn may_have_symbols(&self) -> bool {
        let is_short = |(entry, _): &(Entry, _)| matches!(entry, Entry::Name(name) if name.chars().count() < 2);
        self.entries.iter().any(is_short)
    }

    /// The error for its entries that are not `defined`, if it has any.
    pub fn undefined_in(&self, defined: &Vocabulary) -> Option<String> {
        let entries = self.entries.iter().map(|(entry, _)| entry);
        let mut unknown = entries.filter(|entry| !defined.defines(entry)).peekable();
        unknown.peek()?;
        Some(format!(
            "The legend names {}, which no map defines. {defined}",
            listed(unknown)
        ))
    }

    pub(super) fn has(&self, meaning: Meaning) -> bool {
        self.entries.iter().any(|&(_, given)| given == meaning)
    }

    /// Whether `ignore` has a tile layer or its group, and no role names that or something further in.
    pub(super) fn leaves_out(&self, layer: &Layer) -> bool {
        let deepest = |is_ignored: bool| {
            let entries = self
                .entries
                .iter()
                .filter(|(entry, meaning)| match meaning {
                    Meaning::Ignored => is_ignored && entry.may_be_a_whole_layer(),
                    _ => !is_ignored,
                });
            entries
                .filter_map(|(entry, _)| layer.depth_of(entry.layer()?))
                .max()
        };
        layer.is_of_tiles() && deepest(true) > deepest(false)
    }

    /// `None` if no entry picks it. Its own marker goes before its layer's.
    pub(super) fn meaning_of(&self, thing: &Traits, layer: &Layer) -> Result<Option<Meaning>> {
        let (mut own, mut any) = (None, None);
        for (entry, meaning) in &self.entries {
            let pick = match entry.picks(thing, layer) {
                // Whatever its value, it would change nothing.
                Err(_) if *meaning == Meaning::Ignored => Some(Pick::ByItself),
                pick => pick?,
            };
            any = any.max(pick.map(|_| *meaning));
            own = own.max((pick == Some(Pick::ByItself)).then_some(*meaning));
        }
        Ok(own.filter(|own: &Meaning| own.is_marker()).or(any))
    }
}

/// Each cost with its names, from the lowest. An impassable kind is the highest.
fn prices(costs: &Value) -> Result<Vec<(Price, &Value)>> {
    fn price(entry: &Value) -> Option<(Price, &Value)> {
        let kind = entry.get("kind").and_then(Value::as_str).map(str::to_owned);
        let is_opaque = entry
            .get("opaque")
            .and_then(Value::as_bool)
            .filter(|_| kind.is_some());
        let entry = entry.as_object().filter(|entry| {
            entry.len() == 2 + usize::from(kind.is_some()) + usize::from(is_opaque.is_some())
        })?;
        let is_cost = |cost: &f64| COSTS.contains(cost) || *cost == 0.0 && kind.is_some();
        let cost = entry.get("cost")?.as_f64().filter(is_cost)?;
        Some((
            Price {
                cost,
                kind,
                is_opaque: is_opaque == Some(true),
            },
            entry.get("symbols")?,
        ))
    }
    let entries = costs
        .as_array()
        .filter(|entries| entries.len() <= MOST_COSTS);
    let mut prices: Vec<_> = entries.and_then(|entries| entries.iter().map(price).collect()).ok_or(
        r#"The legend's "costs" is a list such as [{"symbols": ["water"], "cost": 3}], with costs from 0.01 to 10000. One with a "kind" may also be 0, and "opaque"."#,
    )?;
    prices.sort_by_key(|(price, _)| (price.cost == 0.0, price.cost.to_bits()));
    Ok(prices)
}
