//! The headers that no one handler reads or sets.

use utoipa::IntoParams;
use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::path::{Operation, Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::{Object, OpenApi, Ref, RefOr, Required, Type};

use super::operations::operations_of;
use super::problems::documented;
use crate::api::request::WriteHead;

const KEY: &str = "Idempotency-Key";

impl IntoParams for WriteHead {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let about = "A random UUID, made anew for each request. For 10 minutes, a repeat of the same request with it \
                     changes nothing, and gets the first response.";
        // With a format, Swagger UI would fill in the same example for everyone.
        let key = ParameterBuilder::new()
            .name(KEY)
            .parameter_in(ParameterIn::Header)
            .description(Some(about))
            .required(Required::False)
            .schema(Some(Object::with_type(Type::String)));
        vec![key.build()]
    }
}

/// Each with the start of the statuses that may have it.
const HEADERS: [(&str, &str, &str); 5] = [
    (
        "x-request-id",
        "",
        "Names the request in the log. A request's own `x-request-id` is kept, if it is up to 128 letters, digits \
         and `-_.:/+=`.",
    ),
    (
        "Server-Timing",
        "2",
        "`solve;dur=MS`: the time from the received body to the result, without waiting in a queue. Probes, \
         metrics and the list of scenarios have none.",
    ),
    ("WWW-Authenticate", "401", "Always `Bearer`."),
    ("Accept-Encoding", "415", "Always `gzip`."),
    (
        "Retry-After",
        "503",
        "Seconds to wait. It is absent if waiting cannot help.",
    ),
];

pub(in crate::api) fn with_headers(mut spec: OpenApi) -> OpenApi {
    operations_of(&mut spec).for_each(add_responses_of_a_write);
    for (name, statuses, description) in HEADERS {
        let header = HeaderBuilder::new().description(Some(description)).build();
        let components = spec.components.get_or_insert_default();
        components.headers.insert(name.to_owned(), RefOr::T(header));
        let responses =
            operations_of(&mut spec).flat_map(|operation| &mut operation.responses.responses);
        for (_, response) in responses.filter(|(status, _)| status.starts_with(statuses)) {
            if let RefOr::T(response) = response {
                let reference = Ref::new(format!("#/components/headers/{name}"));
                response
                    .headers
                    .insert(name.to_owned(), RefOr::Ref(reference));
            }
        }
    }
    spec
}

fn add_responses_of_a_write(operation: &mut Operation) {
    let is_key = |parameter: &RefOr<Parameter>| matches!(parameter, RefOr::T(parameter) if parameter.name == KEY);
    if !operation.parameters.iter().flatten().any(is_key) {
        return;
    }
    let responses = &mut operation.responses.responses;
    let about = "`precondition_failed`: the request has an If-Match other than `*`.";
    responses.insert("412".to_owned(), documented(about).into());
    let replayed = HeaderBuilder::new().description(Some(
        "`true` if this repeats the response to an earlier request.",
    ));
    let replayed = RefOr::T(replayed.build());
    for (_, response) in responses
        .iter_mut()
        .filter(|(status, _)| status.starts_with('2'))
    {
        if let RefOr::T(response) = response {
            response
                .headers
                .insert("Idempotent-Replayed".to_owned(), replayed.clone());
        }
    }
}
