//! What shows why a value holds: the game tree, and the proof.

use anyhow::Context;
use axum::extract::State;
use bestmove_analysis::Record;
use bestmove_analysis::tree::Tree;
use bestmove_analysis::words::digits;
use serde::Deserialize;

use super::{NothingElse, Shared, replay};
use crate::serve::json::{Json, Refusal, Reply};
use crate::serve::limits::{EVIDENCE_TIME, PROOF_LINES};
use crate::system::status::bad_input;

#[derive(Debug, Deserialize)]
pub(super) struct TreeRequest {
    #[serde(flatten)]
    record: Record,
    depth: Option<u32>,
    ticket: Option<u64>,
    #[serde(flatten)]
    _rest: NothingElse,
}

pub(super) async fn tree(State(site): Shared, Json(asked): Json<TreeRequest>) -> Reply<Tree> {
    let (ticket, game) = (site.tickets.issue(asked.ticket), replay(&site, asked.record).await?);
    let control = ticket.control().clone();
    let work = move |resources| Ok(game.tree(asked.depth, resources, &control)?);
    let tree = site.searches.alone(&ticket, EVIDENCE_TIME, work).await?;
    tree.map(Json).ok_or_else(|| too_slow("tree"))
}

#[derive(Debug, Deserialize)]
pub(super) struct ProofRequest {
    #[serde(flatten)]
    record: Record,
    ticket: Option<u64>,
    #[serde(flatten)]
    _rest: NothingElse,
}

pub(super) async fn proof(
    State(site): Shared,
    Json(asked): Json<ProofRequest>,
) -> Result<String, Refusal> {
    let (ticket, game) = (site.tickets.issue(asked.ticket), replay(&site, asked.record).await?);
    let control = ticket.control().clone();
    let work = move |resources| {
        let folder = tempfile::tempdir().context("cannot make a folder for the proof")?;
        let path = folder.path().join("proof");
        let stop_if_long = |lines| {
            if lines >= PROOF_LINES {
                control.cancel();
            }
        };
        let proof = game.prove(&path, false, resources, &control, &stop_if_long);
        // If the request was given up instead, nobody reads this.
        if proof.is_err() && control.is_cancelled() {
            let lines = digits(PROOF_LINES);
            let cause =
                format_args!("it has over {lines} lines; the verb `prove` has no such limit");
            return Err(bad_input("proof", cause));
        }
        proof?;
        std::fs::read_to_string(&path).context("cannot read the proof back")
    };
    site.searches.alone(&ticket, EVIDENCE_TIME, work).await?.ok_or_else(|| too_slow("proof"))
}

fn too_slow(what: &str) -> Refusal {
    let seconds = EVIDENCE_TIME.as_secs();
    let cause = format_args!("it takes over {seconds} s here; the command line has no such limit");
    bad_input(what, cause).into()
}
