//! Requests, answers and refusals, nearly all of which are JSON.

use std::any::Any;
use std::fmt::Display;
use std::future::poll_fn;
use std::pin::Pin;

use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use serde::Serialize;
use serde_json::json;
use tokio::task::JoinError;
use tokio::time::timeout;

use super::limits::ARRIVAL_TIME;
use crate::system::status::{bad_input, is_bad_input};

/// The body of an answer.
pub(super) struct Content {
    pub(super) media_type: &'static str,
    pub(super) text: String,
}

impl Content {
    pub(super) fn of_text(text: String) -> Self {
        Self { media_type: "text/plain; charset=utf-8", text }
    }

    pub(super) fn of_json(text: String) -> Self {
        Self { media_type: "application/json", text: text + "\n" }
    }
}

pub(super) fn content(answer: impl Serialize) -> Content {
    Content::of_json(serde_json::to_string(&answer).expect("answers have only strings as keys"))
}

pub(super) type Reply<T> = Result<T, Refusal>;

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

    pub(super) fn into_answer(self) -> (StatusCode, Content) {
        (self.status, content(json!({ "error": self.cause })))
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

/// A request's body, if it has at most so many bytes, and they arrive in time.
pub(super) async fn body_of(body: Incoming, most: usize) -> Reply<Vec<u8>> {
    timeout(ARRIVAL_TIME, read(body, most)).await.map_err(|_| {
        let cause = format_args!("the request did not arrive within {ARRIVAL_TIME:?}");
        Refusal::new(StatusCode::REQUEST_TIMEOUT, cause)
    })?
}

/// Too large a body is still read, though not kept: a client that is cut off while it sends would
/// never see the refusal.
async fn read(mut body: Incoming, most: usize) -> Reply<Vec<u8>> {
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
) -> Reply<T> {
    // With one type of task, the runtime's code for it is compiled once.
    let work: Box<dyn FnOnce() -> Box<dyn Any + Send> + Send> = Box::new(|| Box::new(work()));
    let done = tokio::task::spawn_blocking(work).await.map_err(cause_of)?;
    Ok((*done.downcast::<anyhow::Result<T>>().expect("that is what the work gives"))?)
}

/// A game's methods return no errors, so one that must fail unwinds with its error in a box.
fn cause_of(failure: JoinError) -> anyhow::Error {
    let text = failure.to_string();
    let error = failure.try_into_panic().ok().and_then(|it| it.downcast().ok());
    error.map_or(anyhow::Error::msg(text), |error| anyhow::Error::from_boxed(*error))
}
