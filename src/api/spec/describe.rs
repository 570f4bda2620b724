//! Describes the options that a request declares.

use bytes::Bytes;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{AdditionalProperties, OneOfBuilder, SchemaType};
use utoipa::openapi::{Object, Ref, RefOr, Required, Schema, Type};

use crate::input::request::{Components, Fields, Request, SentGrid, Value};
use crate::solver::Error;

/// A request's body and query, as the spec has them.
#[derive(Default)]
pub(in crate::api) struct Described {
    body: Object,
    pub parameters: Vec<Parameter>,
    pub components: Components,
}

impl Described {
    pub fn of<R: Request>() -> Self {
        let mut described = Self::default();
        R::declare(&mut described);
        described
    }

    pub fn body(mut self, about: Option<&str>) -> RefOr<Schema> {
        self.body.description = about.map(str::to_owned);
        self.body.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
        Schema::Object(self.body).into()
    }

    /// That of a named type. An enum's says what each value means.
    fn description_of(&self, reference: &Ref) -> Option<String> {
        let name = reference.ref_location.rsplit('/').next()?;
        match self.components.iter().find(|(known, _)| known == name)? {
            (_, RefOr::T(Schema::Object(named))) => named.description.clone(),
            _ => None,
        }
    }

    fn require(&mut self, name: &str, schema: RefOr<Schema>) {
        self.body.properties.insert(name.to_owned(), schema);
        self.body.required.push(name.to_owned());
    }
}

/// An option that a query string can give.
pub(crate) struct QueryOption {
    pub name: String,
    pub about: String,
    pub is_boolean: bool,
}

pub(crate) fn query_options<R: Request>() -> impl Iterator<Item = QueryOption> {
    let boolean = SchemaType::Type(Type::Boolean);
    Described::of::<R>().parameters.into_iter().map(move |parameter| QueryOption {
        is_boolean: matches!(&parameter.schema, Some(RefOr::T(Schema::Object(scalar))) if scalar.schema_type == boolean),
        name: parameter.name,
        about: parameter.description.unwrap_or_default().replace('\n', " "),
    })
}

impl Fields for Described {
    fn in_body<T: Value>(&mut self, name: &'static str, about: &str) -> Option<T> {
        let schema = T::schema(&mut self.components);
        // A description beside a reference hides that of its target.
        let meaning = match &schema {
            RefOr::Ref(reference) => self.description_of(reference),
            RefOr::T(_) => None,
        };
        let schema = with_description(
            schema,
            &meaning.map_or(about.to_owned(), |meaning| format!("{about} {meaning}")),
        );
        self.body
            .properties
            .insert(name.to_owned(), nullable(schema));
        None
    }

    fn in_query<T: Value>(&mut self, name: &'static str, about: &str) -> Option<T> {
        let mut schema = T::query_schema(&mut self.components);
        // Swagger UI shows only the parameter's own description.
        let spelling = match &mut schema {
            RefOr::T(Schema::Object(scalar)) => scalar.description.take(),
            RefOr::Ref(reference) => self.description_of(reference),
            RefOr::T(_) => None,
        };
        let about = spelling.map_or(about.to_owned(), |spelling| format!("{about} {spelling}"));
        let parameter = ParameterBuilder::new()
            .name(name)
            .parameter_in(ParameterIn::Query)
            .description(Some(about))
            .required(Required::False)
            .schema(Some(schema));
        self.parameters.push(parameter.build());
        None
    }

    fn required<T: Value + Default>(&mut self, name: &'static str, about: &str) -> T {
        let schema = with_description(T::schema(&mut self.components), about);
        self.require(name, schema);
        T::default()
    }

    fn grid(&mut self) -> Option<SentGrid> {
        self.require("grid", Ref::from_schema_name("Grid").into());
        None
    }

    fn waive(&mut self, name: &'static str) {
        self.body.required.retain(|required| required != name);
        if let Some(schema) = self.body.properties.get_mut(name) {
            *schema = nullable(schema.clone());
        }
    }

    fn bare_text(&mut self) -> Option<Bytes> {
        None
    }

    fn forbid(&mut self, _: &'static str, _: &str) {}

    fn refuse(&mut self, _: Error) {}
}

fn with_description(mut schema: RefOr<Schema>, about: &str) -> RefOr<Schema> {
    let about = about.to_owned();
    match &mut schema {
        RefOr::Ref(reference) => reference.description = about,
        RefOr::T(Schema::Object(scalar)) => scalar.description = Some(about),
        RefOr::T(Schema::Array(list)) => list.description = Some(about),
        RefOr::T(_) => {}
    }
    schema
}

/// `null` means absent. This spells that as utoipa's derived schemas do.
fn nullable(mut schema: RefOr<Schema>) -> RefOr<Schema> {
    let kind = match &mut schema {
        RefOr::T(Schema::Object(scalar)) => &mut scalar.schema_type,
        RefOr::T(Schema::Array(list)) => &mut list.schema_type,
        _ => {
            return OneOfBuilder::new()
                .item(schema)
                .item(Object::with_type(Type::Null))
                .into();
        }
    };
    if let SchemaType::Type(plain) = kind {
        *kind = SchemaType::Array(vec![plain.clone(), Type::Null]);
    }
    schema
}

/// Lets `#[utoipa::path]` name a request as its body and as its `params`.
macro_rules! in_spec {
    ($request:ident) => {
        in_spec!($request as $request, None);
    };
    ($request:ident as $name:ident, $about:expr) => {
        impl utoipa::PartialSchema for $request {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::api::spec::Described::of::<Self>().body($about)
            }
        }

        impl utoipa::ToSchema for $request {
            fn name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn schemas(components: &mut $crate::input::request::Components) {
                components.extend($crate::api::spec::Described::of::<Self>().components);
            }
        }

        impl utoipa::IntoParams for $request {
            fn into_params(
                _: impl Fn() -> Option<utoipa::openapi::path::ParameterIn>,
            ) -> Vec<utoipa::openapi::path::Parameter> {
                $crate::api::spec::Described::of::<Self>().parameters
            }
        }
    };
}

pub(in crate::api) use in_spec;
