//! A maze with every feature, and a plain Dijkstra over it, written from the manual alone.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use serde_json::Value;

pub type At = [i64; 2];

/// In the order of a mask's bits, each with the way to its neighbour.
pub const SIDES: [(&str, At); 4] = [
    ("top", [-1, 0]),
    ("right", [0, 1]),
    ("bottom", [1, 0]),
    ("left", [0, -1]),
];

pub const KINDS: [(&str, f64); 3] = [("water", 0.0), ("mud", 3.5), ("door", 1.0)];

#[derive(Clone, Default)]
pub struct World {
    /// Each is a cell, and the neighbour on its marked side.
    pub thin_walls: HashSet<(At, At)>,
    pub no_exit: HashSet<(At, At)>,
    /// `wall` and `floor` too.
    pub kinds: HashMap<At, String>,
    pub profile: Value,
    /// 0 is impassable.
    pub costs: HashMap<At, f64>,
    /// Each leads one way, and has a length.
    pub links: Vec<(At, At, f64)>,
}

#[derive(Clone)]
pub struct Unit {
    pub moves: &'static str,
    pub size: i64,
}

pub fn at(cell: &Value) -> At {
    ["row", "col"].map(|key| cell[key].as_i64().unwrap())
}

pub fn beside(cell: At, way: At) -> At {
    [cell[0] + way[0], cell[1] + way[1]]
}

pub fn rectangle([row, col]: At, rows: i64, cols: i64) -> impl Iterator<Item = At> {
    (row..row + rows).flat_map(move |row| (col..col + cols).map(move |col| [row, col]))
}

impl Unit {
    pub fn body(&self, place: At) -> impl Iterator<Item = At> {
        rectangle(place, self.size, self.size)
    }

    /// Where neighbours lie 1 apart.
    fn centre(&self, [row, col]: At) -> [f64; 2] {
        let (y, x, close) = (row as f64, col as f64, 0.75_f64.sqrt());
        let half_if = |is_shifted: bool| if is_shifted { 0.5 } else { 0.0 };
        match self.moves {
            "hex_odd_r" => [y * close, x + half_if(row % 2 != 0)],
            "hex_even_r" => [y * close, x + half_if(row % 2 == 0)],
            "hex_odd_q" => [y + half_if(col % 2 != 0), x * close],
            "hex_even_q" => [y + half_if(col % 2 == 0), x * close],
            "hex_axial" => [y * close, x + y / 2.0],
            _ => [y, x],
        }
    }

    pub fn distance(&self, one: At, other: At) -> f64 {
        let (one, other) = (self.centre(one), self.centre(other));
        (one[0] - other[0]).hypot(one[1] - other[1])
    }

    pub fn is_on_hexagons(&self) -> bool {
        self.moves.starts_with("hex")
    }

    pub fn is_within(&self, range: i64, place: At, goal: At) -> bool {
        if self.is_on_hexagons() {
            let mut near = rectangle([place[0] - 1, place[1] - 1], 3, 3)
                .filter(|&next| self.distance(place, next) < 1.01);
            return place == goal
                || range > 0 && near.any(|next| self.is_within(range - 1, next, goal));
        }
        self.body(place).any(|cell| {
            let [down, across] = [0, 1].map(|axis| (cell[axis] - goal[axis]).abs());
            range
                >= if self.moves == "cardinal" {
                    down + across
                } else {
                    down.max(across)
                }
        })
    }
}

impl World {
    pub fn edit(&mut self, edit: &Value) {
        let side = |key: &str| edit[key].as_i64().unwrap_or(1);
        for cell in rectangle(at(edit), side("rows"), side("cols")) {
            if let Some(&(_, way)) = SIDES.iter().find(|(name, _)| edit["side"] == *name) {
                self.set_edge(cell, beside(cell, way), &edit["edge"]);
                continue;
            }
            match edit["add_cost"].as_f64() {
                Some(extra) if self.costs[&cell] > 0.0 => {
                    *self.costs.get_mut(&cell).unwrap() += extra
                }
                Some(_) => {}
                None => self.set(
                    cell,
                    edit["kind"].as_str().or(edit["tile"].as_str()).unwrap(),
                    edit["cost"].as_f64(),
                ),
            }
        }
    }

    pub fn set(&mut self, cell: At, kind: &str, cost: Option<f64>) {
        let mut kinds = KINDS.into_iter().chain([("wall", 0.0), ("floor", 1.0)]);
        let usual = kinds.find(|&(name, _)| name == kind).unwrap().1;
        self.costs
            .insert(cell, self.profile[kind].as_f64().or(cost).unwrap_or(usual));
        self.kinds.insert(cell, kind.to_owned());
    }

    pub fn with_profile(&self, profile: &Value) -> Self {
        let mut priced = Self {
            profile: profile.clone(),
            ..self.clone()
        };
        for (&cell, kind) in &self.kinds {
            priced.set(cell, kind, Some(self.costs[&cell]));
        }
        priced
    }

    fn set_edge(&mut self, cell: At, next: At, edge: &Value) {
        for pair in [(cell, next), (next, cell)] {
            self.thin_walls.remove(&pair);
            self.no_exit.remove(&pair);
        }
        self.thin_walls
            .extend((edge == "wall").then_some((cell, next)));
        self.no_exit
            .extend((edge == "one_way").then_some((next, cell)));
    }

    pub fn has_thin_wall(&self, one: At, other: At) -> bool {
        self.thin_walls.contains(&(one, other)) || self.thin_walls.contains(&(other, one))
    }

    /// Whether the edges allow a straight step.
    fn may_cross(&self, unit: &Unit, from: At, to: At) -> bool {
        let mut steps = unit.body(from).zip(unit.body(to));
        steps.all(|(cell, next)| {
            !self.has_thin_wall(cell, next) && !self.no_exit.contains(&(cell, next))
        })
    }

    /// `None` where the unit cannot stand.
    pub fn cost_of_place(&self, unit: &Unit, place: At) -> Option<f64> {
        let inner = unit.size - 1;
        if rectangle(place, unit.size, inner)
            .any(|cell| self.has_thin_wall(cell, beside(cell, [0, 1])))
            || rectangle(place, inner, unit.size)
                .any(|cell| self.has_thin_wall(cell, beside(cell, [1, 0])))
        {
            return None;
        }
        unit.body(place).try_fold(0.0, |most: f64, cell| {
            Some(most.max(*self.costs.get(&cell).filter(|&&cost| cost > 0.0)?))
        })
    }

    fn length_on_foot(&self, unit: &Unit, from: At, to: At) -> Option<f64> {
        let distance = unit.distance(from, to);
        if (distance - 1.0).abs() < 0.01 {
            return self.may_cross(unit, from, to).then_some(1.0);
        }
        if unit.is_on_hexagons() || distance > 1.5 || from == to {
            return None;
        }
        let corners = [[from[0], to[1]], [to[0], from[1]]];
        let is_clear = corners
            .iter()
            .all(|&corner| self.cost_of_place(unit, corner).is_some());
        let is_a_way =
            |&&corner: &&At| self.may_cross(unit, from, corner) && self.may_cross(unit, corner, to);
        let ways_round = corners.iter().filter(is_a_way).count();
        match unit.moves {
            _ if ways_round == 0 => None,
            "octile" if is_clear && ways_round == 2 => Some(distance),
            "octile_cut_corners" => Some(distance),
            "king" => Some(1.0),
            _ => None,
        }
    }

    pub fn cost_of_step(&self, unit: &Unit, from: At, to: At) -> Option<f64> {
        let cost = self.cost_of_place(unit, to)?;
        let by_link = self
            .links
            .iter()
            .filter(|link| (link.0, link.1) == (from, to));
        let lengths = by_link
            .map(|link| link.2)
            .chain(self.length_on_foot(unit, from, to));
        Some(lengths.reduce(f64::min)? * cost)
    }

    /// From `source` to each place, or from each place to it if it `is_reversed`.
    pub fn field(&self, unit: &Unit, source: At, is_reversed: bool) -> HashMap<At, f64> {
        let mut totals = HashMap::new();
        let start = self
            .cost_of_place(unit, source)
            .map(|_| (Reverse(0), source));
        let mut queue = BinaryHeap::from_iter(start);
        while let Some((Reverse(bits), here)) = queue.pop() {
            if totals.contains_key(&here) {
                continue;
            }
            let total = *totals.entry(here).or_insert(f64::from_bits(bits));
            let ends_of_links = self.links.iter().flat_map(|link| [link.0, link.1]);
            for next in rectangle([here[0] - 1, here[1] - 1], 3, 3).chain(ends_of_links) {
                let step = match is_reversed {
                    _ if totals.contains_key(&next) => None,
                    true => self
                        .cost_of_place(unit, next)
                        .and(self.cost_of_step(unit, next, here)),
                    false => self.cost_of_step(unit, here, next),
                };
                queue.extend(step.map(|step| (Reverse((total + step).to_bits()), next)));
            }
        }
        totals
    }
}
