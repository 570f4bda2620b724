//! Letting browsers keep the files of Swagger UI and the playground, and nobody keep a stored map.
//!
//! The files' paths stay the same across releases, so a browser asks each time whether its copy is current.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::CONTENT_LENGTH;
use axum::middleware::Next;
use axum::response::Response;
use headers::{CacheControl, ETag, HeaderMapExt, IfNoneMatch};

use super::compression;
use crate::api::problem::{Problem, Result};

pub(super) async fn revalidate(request: Request, next: Next) -> Result<Response> {
    let condition: Option<IfNoneMatch> = request.headers().typed_get();
    let response = next.run(request).await;
    if response.status() != StatusCode::OK {
        return Ok(response);
    }
    let is_large = compression::is_worth_compressing(&response);
    let (mut head, body) = response.into_parts();
    let content = to_bytes(body, usize::MAX)
        .await
        .map_err(|_| Problem::bug())?;
    let tag = tag_of(&content)?;
    let is_known = condition.is_some_and(|condition| !condition.precondition_passes(&tag));
    head.headers.typed_insert(tag);
    head.headers
        .typed_insert(CacheControl::new().with_no_cache());
    if !is_known {
        return Ok(Response::from_parts(head, Body::from(content)));
    }
    head.status = StatusCode::NOT_MODIFIED;
    if is_large {
        compression::vary_by_encoding(&mut head.headers);
    }
    Ok(Response::from_parts(head, Body::empty()))
}

/// For a response that the next change makes stale.
pub(super) async fn forbid(mut response: Response) -> Response {
    response
        .headers_mut()
        .typed_insert(CacheControl::new().with_no_store());
    response
}

/// A 304 stands for the whole file, but axum gives a response to HEAD the length of its empty body.
pub(super) fn without_false_length(mut response: Response) -> Response {
    if response.status() == StatusCode::NOT_MODIFIED {
        response.headers_mut().remove(CONTENT_LENGTH);
    }
    response
}

/// It is weak, since the gzipped file has it too.
fn tag_of(content: &[u8]) -> Result<ETag> {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(content);
    format!("W/\"{hash:016x}\"")
        .parse()
        .map_err(|_| Problem::bug())
}
