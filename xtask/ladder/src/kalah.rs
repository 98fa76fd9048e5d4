//! Kalah with six pits a side. A last seed in an empty pit of the mover's captures, even where the
//! pit opposite is empty.

use bestmove_solver_core::hints::HintSet;
use bestmove_solver_core::{Bounds, Game, Next, Score, Solver};

use crate::rung::{Rung, score};

pub(crate) const RUNGS: &[Rung] = &[
    Rung::new("kalah-6-3-hints", || {
        score(Solver::new(Kalah { seeds: 3 }).trusted_hints(hints()), 2)
    }),
    Rung::new("kalah-6-4-hints", || {
        score(Solver::new(Kalah { seeds: 4 }).trusted_hints(hints()), 10)
    }),
];

struct Kalah {
    seeds: u8,
}

/// The mover's six pits and store, then the other player's.
type Board = [u8; 14];

impl Game for Kalah {
    type State = Board;
    type Move = usize;

    fn start(&self) -> Board {
        std::array::from_fn(|at| if at % 7 == 6 { 0 } else { self.seeds })
    }

    fn moves(&self, board: &Board) -> impl Iterator<Item = usize> {
        let pits = if board[7..13] == [0; 6] { 0 } else { 6 };
        (0..pits).filter(|&pit| board[pit] > 0)
    }

    fn play(&self, board: &Board, pit: usize) -> Next<Board> {
        let (mut next, mut last) = (*board, pit);
        for _ in 0..std::mem::take(&mut next[pit]) {
            last = if last == 12 { 0 } else { last + 1 };
            next[last] += 1;
        }
        if last == 6 {
            return Next::Again(next);
        }
        if last < 6 && next[last] == 1 {
            (next[6], next[last], next[12 - last]) = (next[6] + 1 + next[12 - last], 0, 0);
        }
        Next::Opponent(std::array::from_fn(|at| next[(at + 7) % 14]))
    }

    fn final_score(&self, board: &Board) -> Score {
        (0..7).map(|at| Score::from(board[at]) - Score::from(board[at + 7])).sum()
    }
}

fn lead(board: &Board) -> Score {
    Score::from(board[6]) - Score::from(board[13])
}

fn hints() -> HintSet<Kalah> {
    HintSet::<Kalah>::new()
        .score_so_far(|_, board| {
            (std::array::from_fn(|at| if at % 7 == 6 { 0 } else { board[at] }), lead(board))
        })
        .key(|_, board| {
            let mut pits = board[..6].iter().chain(&board[7..13]);
            pits.try_fold(0, |key, &seeds| (seeds < 32).then(|| key << 5 | u64::from(seeds)))
        })
        .bounds(|game, board| {
            let in_play = Score::from(12 * game.seeds - board[6] - board[13]);
            Bounds::new(lead(board) - in_play, lead(board) + in_play)
        })
        .priority(|game, candidate| match candidate.next {
            Next::Again(_) => 1000 + candidate.mv as i32,
            // Gain seeds, play near the store, and leave few replies.
            Next::Opponent(board) => {
                -4 * lead(board) + 3 * candidate.mv as i32 - 3 * game.moves(board).count() as i32
            }
        })
}

#[test]
fn the_hints_conform() {
    crate::rung::assert_conforms(&Kalah { seeds: 4 }, &hints());
}
