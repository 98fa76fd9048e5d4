//! Holds a game's [`Rows`](super::Rows) against its moves.

use super::index::{Indexed, Slot, Solved, Verdict, Verdicts, groups};
use super::sweep::{self, plain};
use crate::limits::{Budget, Crew, Watch};
use crate::model::Error;

/// Solves the first groups both row by row and position by position, as far as they fit in
/// `most_slots`. Gives the first slot on which the two differ, and its verdicts in that order.
pub(crate) fn first_wrong_row<G: Indexed>(
    game: &G,
    mut most_slots: u64,
) -> Result<Option<(Slot, [Verdict; 2])>, Error> {
    let (subspaces, crew) = (game.subspaces(), Crew { threads: 1, watch: &Watch::default() });
    let means = (Budget::new(usize::MAX), crew);
    let mut tables: Vec<Option<Verdicts>> = vec![None; subspaces.len()];
    let mut waiting = groups::ordered(subspaces, &Vec::from_iter(0..subspaces.len()));
    // The first group with rows is checked even if it is larger, within reason.
    let mut is_first = true;
    while let Some(group) = waiting.first() {
        let slots = group.iter().fold(0u64, |sum, &at| sum.saturating_add(subspaces[at].size));
        if slots > most_slots.saturating_mul(if is_first { 10 } else { 1 }) {
            break;
        }
        most_slots = most_slots.saturating_sub(slots);
        let solved = Solved(tables.iter().map(|it| it.as_ref().map(Verdicts::cells)).collect());
        let by_moves = plain::solve(game, group, &solved, means)?;
        if let Some(rows) = game.rows(group) {
            is_first = false;
            let by_rows = sweep::solve(&*rows, subspaces, group, &solved, means)?;
            for (&subspace, (one, other)) in group.iter().zip(by_rows.iter().zip(&by_moves)) {
                let both = |index: u64| [one, other].map(|it| it.table.cells().get(index as usize));
                let differs = |&index: &u64| both(index)[0] != both(index)[1];
                if let Some(index) = (0..subspaces[subspace].size).find(differs) {
                    return Ok(Some((Slot { subspace, index }, both(index))));
                }
            }
        }
        for (subspace, tabulation) in waiting.remove(0).into_iter().zip(by_moves) {
            tables[subspace] = Some(tabulation.table);
        }
    }
    Ok(None)
}
