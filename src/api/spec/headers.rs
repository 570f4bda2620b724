//! The response headers that no one handler sets.

use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::{OpenApi, Ref, RefOr};

use super::operations::operations_of;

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
