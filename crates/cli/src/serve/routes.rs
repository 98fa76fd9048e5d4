//! From a request to its answer.

use std::sync::Arc;

use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use serde_json::json;

use super::api::{evidence, export, file, gallery, positions, review, solving};
use super::json::{Content, Refusal, Reply, aside, body_of, content};
use super::limits::{BODY_BYTES, FILE_BYTES};
use super::{Site, assets, guard};
use crate::plugin::Endpoint;

const POSTS: &[&str] = &[
    "rules", "position", "read", "file", "openings", "export", "solve", "reply", "review", "tree",
    "proof", "progress", "quit",
];

pub(super) async fn respond(site: Arc<Site>, request: Request<Incoming>) -> Response<String> {
    let answer = answer(site, request).await;
    let (status, content) = answer.map_or_else(Refusal::into_answer, |it| (StatusCode::OK, it));
    let mut response = Response::new(content.text);
    *response.status_mut() = status;
    for (name, value) in guard::HEADERS.into_iter().chain([(CONTENT_TYPE, content.media_type)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn answer(site: Arc<Site>, request: Request<Incoming>) -> Reply<Content> {
    let (head, body) = request.into_parts();
    guard::check_sender(&head.headers).map_err(|why| Refusal::new(StatusCode::FORBIDDEN, why))?;
    let (path, method) = (head.uri.path(), &head.method);
    let require = |is_post: bool| match *method {
        Method::POST if is_post => Ok(()),
        Method::GET | Method::HEAD if !is_post => Ok(()),
        _ => {
            let cause = format_args!("{path} does not take {method}");
            Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, cause))
        }
    };
    if let Some(endpoint) = site.games.registry.endpoint(path).cloned() {
        require(endpoint.is_post)?;
        let body = body_of(body, BODY_BYTES).await?;
        aside(move || (endpoint.answer)(&body, &site.quit)).await.map(Content::of_json)
    } else if let Some(name) = path.strip_prefix("/api/").filter(|name| POSTS.contains(name)) {
        require(true)?;
        let holds_file = matches!(name, "file" | "openings" | "export");
        let most = if holds_file { FILE_BYTES } else { BODY_BYTES };
        post(site, name, body_of(body, most).await?).await
    } else if path == "/api/games" {
        require(false).map(|()| content(positions::catalogue(&site)))
    } else if path == "/api/gallery" {
        require(false)?;
        gallery::samples(site).await.map(content)
    } else if let Some(file) = assets::at(path) {
        require(false).map(|()| file)
    } else {
        Err(Refusal::new(StatusCode::NOT_FOUND, format_args!("there is nothing at {path}")))
    }
}

async fn post(site: Arc<Site>, name: &str, body: Vec<u8>) -> Reply<Content> {
    Ok(match name {
        "position" => content(positions::view(site, Endpoint::parse(&body)?).await?),
        "read" => content(positions::read(site, Endpoint::parse(&body)?).await?),
        "rules" => content(gallery::rules(site, Endpoint::parse(&body)?).await?),
        "file" => content(file::read(site, body).await?),
        "openings" => content(file::openings(site, body).await?),
        "export" => Content::of_text(export::export(site, Endpoint::parse(&body)?).await?),
        "solve" => content(solving::solve(site, Endpoint::parse(&body)?).await?),
        "reply" => content(solving::reply(site, Endpoint::parse(&body)?).await?),
        "review" => content(review::review(site, Endpoint::parse(&body)?).await?),
        "tree" => content(evidence::tree(site, Endpoint::parse(&body)?).await?),
        "progress" => content(solving::progress(&site, &Endpoint::parse(&body)?)),
        "proof" => Content::of_text(evidence::proof(site, Endpoint::parse(&body)?).await?),
        _ => {
            site.quit.cancel();
            content(json!({}))
        }
    })
}
