//! What the rules alone say of each surveyed position.
//!
//! The survey is solved as a game of its own, in which a position that was not explored is lost for
//! one side. With that side to move the value is a lower bound, and otherwise an upper one.

use std::fmt;

use super::survey::Survey;
use crate::engines::retrograde;
use crate::limits::{Crew, Query, Watch};
use crate::model::{Bounds, Game, MAX_SCORE, Next, NoHints, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Truth {
    pub(super) bounds: Bounds,
    /// The plies to the end, if they are known.
    pub(super) plies: Option<u64>,
}

impl Truth {
    pub(super) fn allows(self, claim: Bounds) -> bool {
        claim.lower.max(self.bounds.lower) <= claim.upper.min(self.bounds.upper)
    }
}

impl fmt::Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.bounds.lower, self.bounds.upper) {
            (lower, upper) if lower == upper => write!(f, "{lower}"),
            (lower, MAX_SCORE) => write!(f, "at least {lower}"),
            (lower, upper) if lower == -MAX_SCORE => write!(f, "at most {upper}"),
            (lower, upper) => write!(f, "from {lower} to {upper}"),
        }
    }
}

pub(super) fn of_each<G: Game>(game: &G, survey: &Survey<G>) -> Vec<Truth> {
    let place = |id: usize| match survey.all_edges(id) {
        // A score out of range is for the check of the rules to report.
        _ if game.moves(survey.state(id)).next().is_none() => {
            Place::Over(game.final_score(survey.state(id)).clamp(-MAX_SCORE, MAX_SCORE))
        }
        Some(edges) => Place::Explored(edges.iter().map(|&(_, next)| next).collect()),
        None => Place::Unexplored,
    };
    solve(&Explored((0..survey.len()).map(place).collect()))
}

fn solve(explored: &Explored) -> Vec<Truth> {
    let query = Query::new().line_limit(0).all_moves(true);
    let means = (usize::MAX, Crew { threads: 1, watch: &Watch::default() });
    let solution = retrograde::solution((explored, &NoHints), &mut None, (&None, &query), means);
    let values = solution.expect("only the machine limits it").moves;
    let truth = |id: usize| {
        let (worst, best) = (values[2 * id], values[2 * id + 1]);
        let bounds = Bounds::new(worst.score.unwrap_or(0), best.score.unwrap_or(0));
        let is_settled = bounds.score().is_some() && worst.plies == best.plies;
        Truth { bounds, plies: worst.plies.filter(|_| is_settled).map(|plies| plies - 1) }
    };
    (0..explored.0.len()).map(truth).collect()
}

struct Explored(Vec<Place>);

enum Place {
    Over(Score),
    Explored(Vec<Next<usize>>),
    Unexplored,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct View {
    id: usize,
    unknown_favours_mover: bool,
}

/// The start is no position of the game, but has a move to both views of each.
impl Game for Explored {
    type State = Option<View>;
    type Move = usize;

    fn start(&self) -> Option<View> {
        None
    }

    fn moves(&self, view: &Option<View>) -> impl Iterator<Item = usize> {
        0..view.map_or(2 * self.0.len(), |view| self.edges(view).len())
    }

    fn play(&self, view: &Option<View>, mv: usize) -> Next<Option<View>> {
        let to = |id, unknown_favours_mover| Some(View { id, unknown_favours_mover });
        let Some(view) = *view else { return Next::Again(to(mv / 2, mv % 2 == 1)) };
        match self.edges(view)[mv] {
            Next::Opponent(id) => Next::Opponent(to(id, !view.unknown_favours_mover)),
            Next::Again(id) => Next::Again(to(id, view.unknown_favours_mover)),
        }
    }

    fn final_score(&self, view: &Option<View>) -> Score {
        let Some(View { id, unknown_favours_mover }) = *view else { return 0 };
        match self.0[id] {
            Place::Over(score) => score,
            _ if unknown_favours_mover => MAX_SCORE,
            _ => -MAX_SCORE,
        }
    }
}

impl Explored {
    fn edges(&self, view: View) -> &[Next<usize>] {
        if let Place::Explored(edges) = &self.0[view.id] { edges } else { &[] }
    }
}
