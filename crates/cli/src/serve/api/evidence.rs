//! What shows why a value holds: the game tree, and the proof.

use std::sync::Arc;

use anyhow::Context;
use bestmove_analysis::tree::Tree;
use bestmove_analysis::words::digits;
use bestmove_analysis::{Error, Replay, Resources};
use bestmove_solver_core::query::Control;
use serde::Deserialize;

use super::{Asked, Site, Ticketed, replay};
use crate::serve::json::{Refusal, Reply};
use crate::serve::limits::{EVIDENCE_TIME, PROOF_LINES};
use crate::system::status::bad_input;

#[derive(Debug, Deserialize)]
pub(in crate::serve) struct TreeRequest {
    depth: Option<u32>,
    ticket: Option<u64>,
}

pub(in crate::serve) async fn tree(site: Arc<Site>, asked: Asked<TreeRequest>) -> Reply<Tree> {
    let (ticket, game) = (site.tickets.issue(asked.own.ticket), replay(&site, asked.record).await?);
    let control = ticket.control().clone();
    let work = move |resources| {
        game.tree(asked.own.depth, None, resources, &control).map_err(out_of_reach("tree"))
    };
    let tree = site.searches.alone(&ticket, EVIDENCE_TIME, work).await?;
    tree.ok_or_else(|| too_slow("tree"))
}

pub(in crate::serve) async fn proof(
    site: Arc<Site>,
    asked: Asked<Ticketed>,
) -> Result<String, Refusal> {
    let (ticket, game) = (site.tickets.issue(asked.own.ticket), replay(&site, asked.record).await?);
    let control = ticket.control().clone();
    let work = move |resources| write_proof(&*game, PROOF_LINES, resources, &control);
    site.searches.alone(&ticket, EVIDENCE_TIME, work).await?.ok_or_else(|| too_slow("proof"))
}

fn write_proof(
    game: &dyn Replay,
    most_lines: u64,
    resources: Resources,
    control: &Control,
) -> anyhow::Result<String> {
    let folder = tempfile::tempdir().context("cannot make a folder for the proof")?;
    let path = folder.path().join("proof");
    let stop_if_long = |lines| {
        if lines >= most_lines {
            control.cancel();
        }
    };
    let proof = game.prove(&path, false, None, resources, control, &stop_if_long);
    // If the request was given up instead, nobody reads this.
    if proof.is_err() && control.is_cancelled() {
        let lines = digits(most_lines);
        let cause = format_args!("it has over {lines} lines; the verb `prove` has no such limit");
        return Err(bad_input("proof", cause));
    }
    proof.map_err(out_of_reach("proof"))?;
    std::fs::read_to_string(&path).context("cannot read the proof back")
}

/// A position that needs more memory, or a database, is refused. The server has not failed.
fn out_of_reach(what: &str) -> impl FnOnce(Error) -> anyhow::Error {
    move |error| match error {
        Error::Failed(cause) | Error::OutOfMemory(cause) => bad_input(what, cause),
        other => other.into(),
    }
}

fn too_slow(what: &str) -> Refusal {
    let seconds = EVIDENCE_TIME.as_secs();
    let cause = format_args!(
        "this position is too large to prove in {seconds} s; the command line has no such limit"
    );
    bad_input(what, cause).into()
}

#[cfg(test)]
mod tests {
    use bestmove_analysis::Budget;

    use super::*;

    #[test]
    fn a_proof_past_its_lines_is_refused() {
        let record = serde_json::from_str(r#"{"game": "tictactoe"}"#).unwrap();
        let game = bestmove_games::registry().replay(&record).unwrap();
        let resources = Resources::new(1, Budget::new(Some(16 << 20)));
        let within = |lines| write_proof(&*game, lines, resources, &Control::default());
        let lines = within(PROOF_LINES).unwrap().lines().count() as u64 - 2;
        assert!(within(lines).is_ok());
        let refusal = within(lines - 1).unwrap_err().to_string();
        assert!(refusal.contains(&format!("over {} lines", lines - 1)), "{refusal}");
    }
}
