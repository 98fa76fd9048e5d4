use super::{Breach, Check, Promise, Sampling, Spot, Survey};
use crate::model::Score;
use crate::tablebase::{Indexed, Slot, first_wrong_row, in_reach};

pub(super) struct IndexedCheck;

impl<G: Indexed> Check<G> for IndexedCheck {
    fn inspect(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let is_outcome = !spot.moves.is_empty() || game.final_score(spot.state).abs() <= 1;
        Promise::Rank.require(is_outcome, format_args!("the final score is not 1, 0 or -1"))?;
        let Some(slot) = game.rank(spot.state) else { return entries(game, spot) };
        round_trip(game, spot.state, slot)?;
        for &mv in spot.moves {
            mirrored(game, slot, game.play(spot.state, mv).state())?;
        }
        for parent in game.unmoves(spot.state) {
            let leads_here = |mv| game.rank(game.play(&parent, mv).state()) == Some(slot);
            let cause = format_args!("an un-move gives a position with no move to this one");
            Promise::Unmove.require(game.moves(&parent).any(leads_here), cause)?;
        }
        Ok(())
    }

    fn conclude(&mut self, game: &G, _: &Survey<G>, sampling: Sampling) -> Result<(), Breach> {
        let wrong = first_wrong_row(game, sampling.effort as u64);
        match wrong.map_err(|error| Promise::Rows.broken(error))? {
            Some((slot, [by_rows, by_moves])) => Err(Promise::Rows.broken(format_args!(
                "the rows give {by_rows:?} for {slot:?}, and the moves give {by_moves:?}"
            ))),
            None => Ok(()),
        }
    }
}

/// Where each move leads, and with whose turn. A finished game has its score in place of moves.
fn prospects<G: Indexed>(game: &G, state: &G::State) -> Vec<(Option<(usize, u64)>, Score)> {
    let of_move = |mv| {
        let next = game.play(state, mv);
        match game.rank(next.state()) {
            Some(slot) => (Some((slot.subspace, slot.index)), next.sign()),
            None => (None, next.sign() * game.final_score(next.state())),
        }
    };
    let mut prospects: Vec<_> = game.moves(state).map(of_move).collect();
    prospects.extend(game.is_over(state).then(|| (None, game.final_score(state))));
    prospects.sort_unstable();
    prospects.dedup();
    prospects
}

fn round_trip<G: Indexed>(game: &G, state: &G::State, slot: Slot) -> Result<(), Breach> {
    let is_listed = game.subspaces().get(slot.subspace).is_some_and(|it| slot.index < it.size);
    Promise::Rank
        .require(is_listed, format_args!("its rank, {slot:?}, lies outside the subspaces"))?;
    let stand_in = game.unrank(slot);
    let back = game.rank(&stand_in);
    Promise::Rank
        .require(back == Some(slot), format_args!("{slot:?} unranks to a position of {back:?}"))?;
    let is_alike = prospects(game, state) == prospects(game, &stand_in);
    Promise::Rank.require(
        is_alike,
        format_args!("it shares {slot:?} with a position whose moves lead elsewhere"),
    )
}

/// Checks a move from the slot `from` to `next`.
fn mirrored<G: Indexed>(game: &G, from: Slot, next: &G::State) -> Result<(), Breach> {
    let Some(to) = game.rank(next) else {
        let cause = format_args!("a move leads to an unfinished position without a rank");
        return Promise::Rank.require(game.is_over(next), cause);
    };
    let (subspaces, here) = (game.subspaces(), &game.subspaces()[from.subspace]);
    let cause =
        format_args!("a move leads to subspace {}, which {} does not list", to.subspace, here.name);
    Promise::Rank.require(here.leads_to.contains(&to.subspace), cause)?;
    let is_needed = in_reach(subspaces, &[to.subspace])[from.subspace];
    let is_mirrored = || game.unmoves(next).any(|parent| game.rank(&parent) == Some(from));
    let cause = format_args!("a move leads to {to:?}, whose un-moves do not lead back");
    Promise::Unmove.require(!is_needed || is_mirrored(), cause)
}

/// What can follow a position without a rank must be within what it names.
fn entries<G: Indexed>(game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
    let is_named = in_reach(game.subspaces(), &game.subspaces_after(spot.state));
    for &mv in spot.moves {
        let next = game.play(spot.state, mv).into_state();
        let later = match game.rank(&next) {
            Some(slot) => vec![slot.subspace],
            None if game.is_over(&next) => continue,
            None => game.subspaces_after(&next),
        };
        let cause =
            format_args!("a move leads towards a subspace that `subspaces_after` leaves out");
        Promise::Rank.require(later.iter().all(|&at| is_named.get(at) == Some(&true)), cause)?;
    }
    Ok(())
}
