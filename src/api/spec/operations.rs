//! Going over all the operations of a spec.

use utoipa::openapi::OpenApi;
use utoipa::openapi::path::Operation;

pub(super) fn operations_of(spec: &mut OpenApi) -> impl Iterator<Item = &mut Operation> {
    let paths = spec.paths.paths.values_mut();
    paths
        .flat_map(|path| {
            [
                &mut path.get,
                &mut path.post,
                &mut path.put,
                &mut path.patch,
                &mut path.delete,
            ]
        })
        .flatten()
}
