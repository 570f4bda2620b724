//! How a request declares its options.

use std::ops::Range;

use bytes::Bytes;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, value};
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, Ref, RefOr, Schema};

use super::lists::Capped;
use crate::solver::{Error, Result};

pub(crate) trait Request: Sized + Send + 'static {
    const BODY: BodyForm = BodyForm::Fields;

    /// Asks for every option, whatever the others turn out to be.
    fn declare(fields: &mut impl Fields) -> Self;
}

/// What an endpoint takes as its body.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BodyForm {
    /// A JSON object.
    Fields,
    /// A JSON object, of which `grid` may be by far the largest part.
    FieldsWithGrid,
    /// The same, or else the bare grid, as text or as a JSON list.
    FieldsOrGrid,
    /// A JSON object, or else text.
    FieldsOrText,
}

impl BodyForm {
    pub fn has_grid(self) -> bool {
        matches!(self, Self::FieldsWithGrid | Self::FieldsOrGrid)
    }
}

/// For an endpoint that takes nothing, so that a stray query key is refused.
pub(crate) struct NoOptions;

impl Request for NoOptions {
    fn declare(_: &mut impl Fields) -> Self {
        Self
    }
}

/// Gives a request its options. Each has a name, and a description for the spec.
///
/// An option that is wrong comes back as absent, and the request is refused afterwards.
pub(crate) trait Fields {
    fn in_body<T: Value>(&mut self, name: &'static str, about: &str) -> Option<T>;

    fn in_query<T: Value>(&mut self, name: &'static str, about: &str) -> Option<T>;

    /// A field of the body that must be there.
    fn required<T: Value + Default>(&mut self, name: &'static str, about: &str) -> T;

    /// The field `grid`, or the whole body if that is not a JSON object.
    fn grid(&mut self) -> Option<SentGrid>;

    /// Says that another option may stand in for the required field `name`.
    fn waive(&mut self, _name: &'static str) {}

    /// The whole body, if it is text that does not claim to be JSON.
    fn bare_text(&mut self) -> Option<Bytes>;

    /// A field that other endpoints take, and that this one refuses with a reason.
    fn forbid(&mut self, name: &'static str, reason: &str);

    fn refuse(&mut self, mistake: Error);

    /// An option that may stand in the body, in the query, or in both alike.
    fn option<T: Value + PartialEq>(&mut self, name: &'static str, about: &str) -> Option<T> {
        let in_body = self.in_body(name, about);
        let in_query = self.in_query(name, about);
        if in_body.is_some() && in_query.is_some() && in_body != in_query {
            let message = format!(
                "The JSON's `{name}` differs from the one that is given beside it. Give it once."
            );
            self.refuse(Error::request(name, message));
        }
        in_body.or(in_query)
    }

    /// A list of up to `MAX` items in the body.
    fn list<T: Value, const MAX: usize>(
        &mut self,
        name: &'static str,
        about: &str,
    ) -> Option<Vec<T>> {
        let list: Capped<T, MAX> = self.in_body(name, about)?;
        Some(self.checked(list.items(name)))
    }

    /// A list of up to `MAX` items that the body must have.
    fn required_list<T: Value, const MAX: usize>(
        &mut self,
        name: &'static str,
        about: &str,
    ) -> Vec<T> {
        let list: Capped<T, MAX> = self.required(name, about);
        self.checked(list.items(name))
    }

    /// The outcome of a further check on some options.
    fn checked<T: Default>(&mut self, outcome: Result<T>) -> T {
        outcome.unwrap_or_else(|mistake| {
            self.refuse(mistake);
            T::default()
        })
    }
}

/// A grid as it was sent: a part of the request's body, or all of it.
#[derive(Clone)]
pub(crate) struct SentGrid {
    pub(super) body: Bytes,
    pub(super) span: Range<usize>,
    pub(super) syntax: Syntax,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Text,
    Json,
    /// JSON that was cut out of its object before anything checked that it is sound.
    UncheckedJson,
}

/// The named schemas that the spec needs, so far.
pub(crate) type Components = Vec<(String, RefOr<Schema>)>;

/// A type that an option can have.
pub(crate) trait Value: DeserializeOwned {
    /// The most bytes of JSON, for a type whose own limits would let it take too much memory.
    const LONGEST_JSON: usize = usize::MAX;

    /// For the spec, if a list of these is refused when it is shorter.
    const FEWEST_IN_A_LIST: Option<usize> = None;

    fn schema(components: &mut Components) -> RefOr<Schema>;

    fn query_schema(components: &mut Components) -> RefOr<Schema> {
        Self::schema(components)
    }

    /// Reads it from the query string, by default as a name. An error is its cause.
    fn from_query(text: &str) -> std::result::Result<Self, String> {
        Self::deserialize(StrDeserializer::<value::Error>::new(text))
            .map_err(|error| error.to_string())
    }
}

impl<T: Value, const MAX: usize> Value for Capped<T, MAX> {
    fn schema(components: &mut Components) -> RefOr<Schema> {
        ArrayBuilder::new()
            .items(T::schema(components))
            .min_items(T::FEWEST_IN_A_LIST)
            .max_items(Some(MAX))
            .into()
    }
}

/// Adds `T` to the spec under its own name, and refers to it.
pub(crate) fn named<T: ToSchema>(components: &mut Components) -> RefOr<Schema> {
    components.push((T::name().into(), T::schema()));
    T::schemas(components);
    Ref::from_schema_name(T::name()).into()
}

/// Makes values of types that derive `ToSchema`.
macro_rules! named_values {
    ($($name:ty),+) => {$(
        impl $crate::input::request::Value for $name {
            fn schema(
                components: &mut $crate::input::request::Components,
            ) -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::input::request::named::<Self>(components)
            }
        }
    )+};
}

pub(crate) use named_values;
