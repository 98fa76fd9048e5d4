//! Requests, answers and refusals, all of which are JSON.

use std::fmt::Display;
use std::future::poll_fn;
use std::pin::Pin;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::timeout;

use super::limits::{ARRIVAL_TIME, BODY_BYTES};
use crate::system::status::{bad_input, is_bad_input};

/// The body of a request or an answer. Unlike axum's own, it refuses in JSON, and limits the time.
pub(super) struct Json<T>(pub(super) T);

pub(super) type Reply<T> = Result<Json<T>, Refusal>;

/// An error status, and its cause.
#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        let status = match is_bad_input(&error) {
            true => StatusCode::BAD_REQUEST,
            false => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::new(status, format_args!("{error:#}"))
    }
}

impl From<bestmove_analysis::Error> for Refusal {
    fn from(error: bestmove_analysis::Error) -> Self {
        anyhow::Error::from(error).into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.cause }))).into_response()
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let text = serde_json::to_string(&self.0).expect("answers have only strings as keys");
        ([(CONTENT_TYPE, "application/json")], text + "\n").into_response()
    }
}

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Json<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        Ok(Self(parse(&body_of(request, BODY_BYTES).await?)?))
    }
}

pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> anyhow::Result<T> {
    serde_json::from_slice(bytes).map_err(|why| bad_input("the request's JSON", why))
}

/// The request's body, if it has at most so many bytes, and they arrive in time.
pub(super) async fn body_of(request: Request, most: usize) -> Result<Vec<u8>, Refusal> {
    timeout(ARRIVAL_TIME, read(request.into_body(), most)).await.map_err(|_| {
        let cause = format_args!("the request did not arrive within {ARRIVAL_TIME:?}");
        Refusal::new(StatusCode::REQUEST_TIMEOUT, cause)
    })?
}

/// Too large a body is still read, though not kept: a client that is cut off while it sends would
/// never see the refusal.
async fn read(mut body: Body, most: usize) -> Result<Vec<u8>, Refusal> {
    let (mut bytes, mut length) = (Vec::new(), 0usize);
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let data =
            frame.map_err(|why| bad_input("the request", why))?.into_data().unwrap_or_default();
        length = length.saturating_add(data.len());
        if length <= most {
            bytes.extend_from_slice(&data);
        }
    }
    if length > most {
        let cause = format_args!("the request is larger than {} KiB", most >> 10);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    Ok(bytes)
}

/// Does `work` on a thread of its own, so that other requests go on meanwhile.
pub(super) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Result<T, Refusal> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from)??)
}
