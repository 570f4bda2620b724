//! A maze's few different costs, so that a cell needs only a byte: its class.

pub(super) const MAX_COSTS: usize = 250;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Palette {
    /// The costs of the classes from 1 up. Class 0 is plain floor, and walls.
    pub given: Vec<f64>,
}

impl Palette {
    /// The class of a cost, which is added if it is new. `None` if there is no room for it.
    pub fn class_of(&mut self, cost: f64) -> Option<u8> {
        let known = self.given.iter().position(|&given| given == cost);
        let place = known.unwrap_or(self.given.len());
        if place >= MAX_COSTS {
            return None;
        }
        if known.is_none() {
            self.given.push(cost);
        }
        Some(place as u8 + 1)
    }

    /// Gives a new cost the class of one that is no longer used, if there is one.
    pub(super) fn reuse_a_class(&mut self, cost: f64, is_unused: impl Fn(f64) -> bool) {
        if !self.costs().any(|known| known == cost)
            && let Some(unused) = self.given.iter_mut().find(|given| is_unused(**given))
        {
            *unused = cost;
        }
    }

    #[inline]
    pub fn cost_of(&self, class: u8) -> f64 {
        match class {
            0 => 1.0,
            _ => self.given[usize::from(class) - 1],
        }
    }

    /// The cost of each class, from 0 up.
    pub fn costs(&self) -> impl Iterator<Item = f64> {
        std::iter::once(1.0).chain(self.given.iter().copied())
    }

    /// Forgets the costs that none of `classes` has, gives plain floor class 0, and numbers the rest anew.
    pub(super) fn drop_unused(&mut self, classes: &mut Vec<u8>) {
        let mut is_used = [false; 256];
        for &class in classes.iter() {
            is_used[usize::from(class)] = true;
        }
        let mut kept = Vec::new();
        let mut new_classes = [0; 256];
        for (class, cost) in self.costs().enumerate().skip(1) {
            if is_used[class] && cost != 1.0 {
                kept.push(cost);
                new_classes[class] = kept.len() as u8;
            }
        }
        if kept.is_empty() {
            *classes = Vec::new();
        }
        for class in classes {
            *class = new_classes[usize::from(*class)];
        }
        self.given = kept;
    }

    /// The classes of a table's costs, in which a wall is 0. `None` if there are too many.
    pub(super) fn classify(costs: &[f64]) -> Option<(Self, Vec<u8>)> {
        const SLOT_BITS: u32 = 12;
        let mut palette = Self::default();
        // Recent costs and their classes, by a hash of the cost. It saves searching the palette.
        let mut recent = vec![(0.0, 0); 1 << SLOT_BITS];
        let mut classes = Vec::with_capacity(costs.len());
        for &cost in costs {
            let hash = (cost.to_bits() >> 32 ^ cost.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let slot = &mut recent[(hash >> (64 - SLOT_BITS)) as usize];
            if slot.0 != cost {
                let class = if cost == 0.0 || cost == 1.0 {
                    0
                } else {
                    palette.class_of(cost)?
                };
                *slot = (cost, class);
            }
            classes.push(slot.1);
        }
        Some((palette, classes))
    }
}
