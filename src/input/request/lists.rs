//! Lists whose limit is kept while they are parsed.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, SeqAccess, Visitor};

use crate::solver::{Error, Result};

/// A list that keeps at most `MAX` items. Any more are only counted.
#[derive(PartialEq)]
pub(crate) struct Capped<T, const MAX: usize> {
    pub kept: Vec<T>,
    pub count: usize,
}

impl<T, const MAX: usize> Capped<T, MAX> {
    /// The items, unless there were too many. `field` is the list's name.
    pub fn items(self, field: impl fmt::Display) -> Result<Vec<T>> {
        self.check(field).map(|()| self.kept)
    }

    pub fn check(&self, field: impl fmt::Display) -> Result<()> {
        if self.count <= MAX {
            return Ok(());
        }
        let detail = format!(
            "`{field}` has {} items, over the limit of {MAX}. Send fewer at a time.",
            self.count
        );
        Err(Error::limit(detail).in_field(field.to_string()))
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for Capped<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<T, const MAX: usize> FromIterator<T> for Capped<T, MAX> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter();
        let kept: Vec<_> = items.by_ref().take(MAX).collect();
        Self {
            count: kept.len() + items.count(),
            kept,
        }
    }
}

impl<T, const MAX: usize> Default for Capped<T, MAX> {
    fn default() -> Self {
        Self {
            kept: Vec::new(),
            count: 0,
        }
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for Capped<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> std::result::Result<Self, A::Error> {
        while self.count < MAX {
            let Some(item) = items.next_element()? else {
                return Ok(self);
            };
            self.kept.push(item);
            self.count += 1;
        }
        while items.next_element::<IgnoredAny>()?.is_some() {
            self.count += 1;
        }
        Ok(self)
    }
}
