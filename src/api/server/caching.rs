//! Letting browsers keep the files of Swagger UI and the playground.
//!
//! Their paths stay the same across releases, so a browser asks each time whether its copy is current.

use std::hash::{DefaultHasher, Hasher};

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, CONTENT_LENGTH, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;

use super::compression;
use crate::api::problem::{Problem, Result};

pub(super) async fn revalidate(request: Request, next: Next) -> Result<Response> {
    let conditions = request.headers().get_all(IF_NONE_MATCH);
    let known_tags: Vec<HeaderValue> = conditions.iter().cloned().collect();
    let response = next.run(request).await;
    if response.status() != StatusCode::OK {
        return Ok(response);
    }
    let is_large = compression::is_large(&response);
    let (mut head, body) = response.into_parts();
    let content = to_bytes(body, usize::MAX)
        .await
        .map_err(|_| Problem::bug())?;
    let tag = tag_of(&content);
    // It is weak, since the gzipped file has it too.
    let weak_tag = HeaderValue::try_from(format!("W/{tag}")).map_err(|_| Problem::bug())?;
    head.headers.insert(ETAG, weak_tag);
    head.headers
        .insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));

    let mut lists = known_tags.iter().filter_map(|list| list.to_str().ok());
    if !lists.any(|list| list == "*" || list.contains(&tag)) {
        return Ok(Response::from_parts(head, Body::from(content)));
    }
    head.status = StatusCode::NOT_MODIFIED;
    head.headers.remove(CONTENT_LENGTH);
    if is_large {
        compression::vary_by_encoding(&mut head.headers);
    }
    Ok(Response::from_parts(head, Body::empty()))
}

/// With its quotes.
fn tag_of(content: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    format!("\"{:016x}\"", hasher.finish())
}
