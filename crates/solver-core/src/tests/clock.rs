//! A player's use of its time.

use crate::limits::Query;
use crate::model::{Answer, Estimate, Evaluator, Forecast, Game, HintSet, Next, Score};
use crate::solver::Solver;

const TIME: u64 = 300_000;

/// Four moves in each of so many plies, and a draw. A position is its ply and its moves.
struct Tree(u32);

impl Game for Tree {
    type State = (u32, u128);
    type Move = u128;

    fn start(&self) -> Self::State {
        (0, 0)
    }

    fn moves(&self, &(ply, _): &Self::State) -> impl Iterator<Item = u128> {
        0..if ply < self.0 { 4 } else { 0 }
    }

    fn play(&self, &(ply, moves): &Self::State, mv: u128) -> Next<Self::State> {
        Next::Opponent((ply + 1, moves | mv << (2 * ply)))
    }

    fn final_score(&self, _: &Self::State) -> Score {
        0
    }
}

/// The first player has this `lead` after one first move, and a little less after the others.
#[derive(Clone, Copy)]
struct Opinion {
    lead: f32,
    /// Whether that move is another at each depth.
    wavers: bool,
}

impl Evaluator<Tree> for Opinion {
    fn estimate(&self, _: &Tree, &(ply, moves): &(u32, u128)) -> Estimate {
        let favourite = if self.wavers { ply % 4 } else { 0 };
        let lead = self.lead - if moves % 4 == favourite.into() { 0.0 } else { 2.0 };
        Estimate::new(if ply % 2 == 0 { lead } else { -lead })
    }

    fn forecast(&self, _: &Tree, _: &(u32, u128), _: u32) -> Option<Forecast> {
        Some(Forecast::new(0, Estimate::new(10.0)))
    }
}

fn answer(plies: u32, opinion: Opinion, spare_time: bool) -> Answer<u128> {
    let hints = HintSet::<Tree>::new().plies_left(|tree, &(ply, _)| tree.0 - ply);
    let query = Query { nodes: Some(TIME), ..Query::new().spare_time(spare_time) };
    let mut solver = Solver::new(Tree(plies)).trusted_hints(hints).evaluator(opinion).threads(1);
    solver.analyse(&(0, 0), &query).unwrap()
}

fn time_taken(lead: f32, wavers: bool, spare_time: bool) -> u64 {
    match answer(60, Opinion { lead, wavers }, spare_time) {
        Answer::Guessed(guess) => guess.nodes,
        Answer::Proved(_) => panic!("the tree is too large for a proof"),
    }
}

#[test]
fn only_an_easy_choice_or_a_decided_game_spares_time_and_only_if_asked() {
    assert!(time_taken(0.0, false, false) >= TIME);
    assert!(time_taken(0.0, true, true) >= TIME / 2);
    assert!(time_taken(0.0, false, true) < TIME / 4);
    assert!(time_taken(300.0, true, true) < TIME / 4);
}

#[test]
fn a_quick_proof_is_not_spared() {
    assert!(matches!(answer(8, Opinion { lead: 300.0, wavers: false }, true), Answer::Proved(_)));
}
