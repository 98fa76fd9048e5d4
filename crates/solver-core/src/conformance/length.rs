//! How long play can last, as far as the survey shows.

use super::survey::Survey;
use crate::model::Game;

/// For each position, the most moves on any way from there, not counting forced ones, which may be
/// passes. It is `None` where play can go on for ever.
pub(super) fn of_each<G: Game>(game: &G, survey: &Survey<G>) -> Vec<Option<u32>> {
    let mut parents = vec![Vec::new(); survey.len()];
    let mut open = vec![0; survey.len()];
    for (from, open) in open.iter_mut().enumerate() {
        for (_, next) in survey.tried_edges(from) {
            parents[*next.state()].push(from);
            *open += 1;
        }
    }
    let mut lengths = vec![None; survey.len()];
    let mut ready: Vec<_> = (0..survey.len()).filter(|&id| open[id] == 0).collect();
    while let Some(id) = ready.pop() {
        let rest =
            survey.tried_edges(id).iter().filter_map(|(_, next)| lengths[*next.state()]).max();
        let has_choice = game.moves(survey.state(id)).nth(1).is_some();
        lengths[id] = Some(rest.unwrap_or(0) + u32::from(has_choice));
        for &parent in &parents[id] {
            open[parent] -= 1;
            ready.extend((open[parent] == 0).then_some(parent));
        }
    }
    lengths
}
