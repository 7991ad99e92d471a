//! Serves the site's static files, which `build.rs` lists from the folder `static`.
//!
//! They refer to each other and to the API by relative addresses, and every view is a fragment of the one page, so the
//! site works under any path prefix. They need no more than `default-src 'self'` of a Content-Security-Policy.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::problem::statement;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

/// Answers `/` and each file's own path, and has no fallback.
pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(name, content)| {
        let tag = format!("\"{}\"", &blake3::hash(content).to_hex()[..32]);
        let path = format!("/{}", if name == "index.html" { "" } else { name });
        router.route(&path, get(move |request: HeaderMap| async move { answer(name, content, &tag, &request) }))
    })
}

fn answer(name: &str, content: &'static [u8], tag: &str, request: &HeaderMap) -> Response {
    // The browser asks each time, so that an upgrade never leaves it with a mixture of old and new modules.
    let caching = [(ETAG, tag), (CACHE_CONTROL, "no-cache")];
    // A proxy that compresses puts `W/` before the tag.
    if request.get_all(IF_NONE_MATCH).iter().any(|known| known.to_str().is_ok_and(|known| known.contains(tag))) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(CONTENT_TYPE, media_type(name))], content).into_response()
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => statement::media_type(name.as_ref()).unwrap_or("text/plain; charset=utf-8"),
    }
}
