//! The learner's report and its failures, in the command line's words.

use anyhow::anyhow;
use bestmove_analysis::Playable;
use bestmove_analysis::words::{count, digits};
use bestmove_games::tictactoe::TicTacToe;
use bestmove_games::tictactoe::learner::{
    AgainstPeople, FirstMove, Occupancy, Report, StoreError, StoreFault, Symmetry,
};

use crate::text::picture::decorate;
use crate::text::table::shares;

pub(super) fn report(report: &Report) -> String {
    let Occupancy { slots, entries, load_factor, collisions, .. } = report.table;
    let mut results = shares(&[
        ("smart O wins", report.smart_wins),
        ("random X wins", report.random_wins),
        ("ties", report.ties),
    ]);
    if let Some(AgainstPeople { wins, losses, ties }) = report.against_people {
        let rows = shares(&[("smart O wins", wins), ("your wins", losses), ("ties", ties)]);
        results += &format!("\n\nAgainst you, on the page:\n{rows}");
    }
    let hash = if report.symmetry { "symmetries folded" } else { "plain hash" };
    let advice = report.first_move.as_ref().map(first_move);
    format!(
        "Results of {} (seed {}):\n{results}\n\n\
         Dictionary ({hash}):\n  slots {slots}, entries {entries}, \
         load factor {load_factor:.3}, collisions {collisions}\n\n{}",
        count(report.games, "game"),
        report.seed,
        advice.as_deref().unwrap_or("There is no best first move for O until it has played."),
    )
}

fn first_move(best: &FirstMove) -> String {
    format!(
        "Best first move for O:\n{}\n  won {} of {} ({:.2}%), lost {}, tied {}",
        decorate(&best.board.draw(), TicTacToe::facts().pieces),
        digits(best.wins),
        count(best.games, "game"),
        100.0 * best.wins as f64 / best.games.max(1) as f64,
        digits(best.losses),
        digits(best.ties),
    )
}

/// The error, with the flags that lead out of it.
pub(super) fn with_way_out(error: StoreError) -> anyhow::Error {
    let remedy = match error.fault {
        StoreFault::Io(_) => return error.into(),
        StoreFault::OtherSymmetry(Symmetry::Plain) => ", so add --no-symmetry",
        StoreFault::OtherSymmetry(Symmetry::Folded) => ", so leave out --no-symmetry",
        _ => "",
    };
    anyhow!("{error}{remedy}. The file is left as it is; --store FILE uses another")
}
