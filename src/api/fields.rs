//! Field types that are stricter, or kinder, than serde's own.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, SeqAccess, Unexpected, Visitor};

use super::problem::{Code, Result};
use crate::input::number::whole;

/// A whole number from `MIN` to `MAX`, which may be spelled `3.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Whole<T, const MIN: i128, const MAX: i128>(pub T);

pub(super) type Int = Whole<i32, { i32::MIN as i128 }, { i32::MAX as i128 }>;
pub(super) type Turn = Whole<u32, 0, { u32::MAX as i128 }>;

impl<'de, T: TryFrom<i128>, const MIN: i128, const MAX: i128> Deserialize<'de>
    for Whole<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor(PhantomData))
    }
}

struct WholeVisitor<T, const MIN: i128, const MAX: i128>(PhantomData<T>);

impl<T: TryFrom<i128>, const MIN: i128, const MAX: i128> WholeVisitor<T, MIN, MAX> {
    fn accept<E: de::Error>(
        self,
        number: Option<i128>,
        sent: Unexpected,
    ) -> std::result::Result<Whole<T, MIN, MAX>, E> {
        let in_range = number.filter(|number| (MIN..=MAX).contains(number));
        in_range
            .and_then(|number| number.try_into().ok())
            .map(Whole)
            .ok_or_else(|| E::invalid_value(sent, &self))
    }
}

impl<T: TryFrom<i128>, const MIN: i128, const MAX: i128> Visitor<'_> for WholeVisitor<T, MIN, MAX> {
    type Value = Whole<T, MIN, MAX>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {MIN} to {MAX}")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> std::result::Result<Self::Value, E> {
        self.accept(Some(number.into()), Unexpected::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> std::result::Result<Self::Value, E> {
        self.accept(Some(number.into()), Unexpected::Unsigned(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> std::result::Result<Self::Value, E> {
        self.accept(whole(number).map(i128::from), Unexpected::Float(number))
    }
}

/// A list that keeps at most `MAX` items. Any more are only counted.
pub(super) struct Capped<T, const MAX: usize> {
    pub kept: Vec<T>,
    pub count: usize,
}

impl<T, const MAX: usize> Capped<T, MAX> {
    /// The items, unless there were too many. `field` is the list's name.
    pub fn items(self, field: impl fmt::Display) -> Result<Vec<T>> {
        if self.count <= MAX {
            return Ok(self.kept);
        }
        let detail = format!(
            "`{field}` has {} items, over the limit of {MAX}. Send fewer at a time.",
            self.count
        );
        Err(Code::LIMIT_EXCEEDED
            .because(detail)
            .in_field(field.to_string()))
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

/// Completes a struct marked `#[serde(remote = "Self")]`, so that it is read only from an object.
/// serde would also take a list, and `[3, 0]` must not pass for a cell when it may mean x and y.
macro_rules! object_only {
    ($name:ty, $expected:literal) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(
                deserializer: D,
            ) -> std::result::Result<Self, D::Error> {
                struct Object;

                impl<'de> serde::de::Visitor<'de> for Object {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str($expected)
                    }

                    fn visit_map<A: serde::de::MapAccess<'de>>(
                        self,
                        map: A,
                    ) -> std::result::Result<$name, A::Error> {
                        <$name>::deserialize(serde::de::value::MapAccessDeserializer::new(map))
                    }
                }

                deserializer.deserialize_map(Object)
            }
        }
    };
}

pub(super) use object_only;
