//! Reviews of seeded random games of Othello.

use std::time::Duration;

use bestmove_analysis::review::{Review, ReviewRequest};
use bestmove_analysis::{Limits, Options, Record, Replay, Resources};
use bestmove_games::othello::{Othello, Rules};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Notation, Solver};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn replay(size: usize, record: Record) -> Box<dyn Replay> {
    let mut record = record;
    record.options = Options::default().with("size", size);
    bestmove_games::registry().replay(&record).unwrap()
}

fn random_game(size: usize, seed: u64) -> Box<dyn Replay> {
    let (mut game, mut generator) =
        (replay(size, Record::new("othello")), ChaCha8Rng::seed_from_u64(seed));
    while let Some(mv) = game.view(64).legal.choose(&mut generator) {
        game.play(&mv.name).unwrap();
    }
    game
}

/// Proofs from so many empties on, and before that estimates of this depth.
fn request(empties: u32, depth: u32) -> ReviewRequest {
    let mut request = ReviewRequest::default();
    (request.empties, request.limits) = (Some(empties), Limits::new(None, Some(depth)));
    request
}

fn review(game: &dyn Replay, request: &ReviewRequest) -> Review {
    game.analyst(Resources::default()).review(game, request, &Control::new(), &mut || {}).unwrap()
}

#[test]
fn exact_scores_are_those_of_the_plain_solver() {
    let rules = Othello::new(Rules::Standard, 4, 4).unwrap();
    let mut plain = Solver::new(rules);
    for seed in 0..40 {
        let mut game = random_game(4, seed);
        game.truncate(20 - seed as usize % 16);
        let review = review(&*game, &ReviewRequest::default());
        assert!(review.complete && review.moves.iter().all(|it| it.exact));
        for it in &review.moves {
            let position = rules.parse_position(&it.position).unwrap();
            let mut after = |mv: &str| {
                let next = rules.play(&position, rules.parse_move(&position, mv).unwrap());
                plain.solve(next.state()).unwrap().score.map(|score| -score)
            };
            assert_eq!((it.score, it.best_score), (after(&it.played), after(&it.best_move)));
            assert_eq!(it.best_score, plain.solve(&position).unwrap().score);
            assert_eq!(it.best_move == it.played, it.loss == 0);
        }
        let end = plain.solve(&rules.parse_position(&game.subject().position).unwrap()).unwrap();
        let [x, o] = review.players.map(|player| player.exact_loss);
        assert_eq!(game.side().orient(end.score.unwrap()), -10 - x + o);
    }
}

#[test]
fn estimates_are_marked_and_passes_have_no_number() {
    let game = (0..).map(|seed| random_game(8, seed)).find(|it| it.plies() > 60).unwrap();
    let review = review(&*game, &request(10, 2));
    for it in &review.moves {
        let empties = it.empties.unwrap();
        assert_eq!(it.exact, empties <= 10);
        assert_eq!(it.number, (it.played != "pass").then_some(61 - empties as usize));
        assert!(it.loss >= 0);
    }
    assert!(review.players[0].estimated_loss > 20, "random moves are bad");
}

#[test]
fn a_mirror_image_of_the_best_move_is_the_best_move() {
    let start = Record::new("othello").with_position("-------XOXX--OXO---XOXO--X-OX------- X");
    let scores = ["a3", "c1"].map(|mv| {
        let review = review(&*replay(6, start.clone().with_moves(mv)), &request(8, 6));
        (review.moves[0].score, review.moves[0].loss)
    });
    assert_eq!(scores, [(scores[0].0, 0); 2]);
    for (first, depth) in ["a2", "b1", "c4", "d3"].into_iter().zip([1, 2, 3, 1]) {
        let review =
            review(&*replay(4, Record::new("othello").with_moves(first)), &request(0, depth));
        assert_eq!(review.moves[0].loss, 0, "{first} at depth {depth}");
    }
}

#[test]
fn a_review_out_of_time_is_whole_and_a_cancelled_one_is_not() {
    let (game, mut hurried) = (random_game(8, 1), request(60, 16));
    hurried.total_time = Some(Duration::ZERO);
    let whole = review(&*game, &hurried);
    assert!(whole.complete && !whole.moves[30].exact);

    let (control, mut left) = (Control::new(), 5);
    let cancel = &mut || {
        left -= 1;
        if left == 0 {
            control.cancel();
        }
    };
    let mut analyst = game.analyst(Resources::default());
    let part = analyst.review(&*game, &ReviewRequest::default(), &control, cancel).unwrap();
    assert_eq!((part.complete, part.moves[0].ply), (false, game.plies() - 5));
}
