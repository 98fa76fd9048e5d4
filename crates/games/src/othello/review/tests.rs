use std::time::Duration;

use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Notation, Solver};

use super::*;
use crate::othello::records::Record;
use crate::othello::tests::random_record;
use crate::othello::{Othello, Rules};

fn review(reviewer: &Reviewer, record: &Record) -> Review {
    reviewer.review(&mut record.game.solver(), &record.start, &record.moves, |_| {}).unwrap()
}

#[test]
fn exact_scores_are_those_of_the_plain_solver() {
    let mut plain = Solver::new(*random_record(4, 0, 0).game);
    for seed in 0..40 {
        let mut record = random_record(4, 0, seed);
        record.moves.truncate(20 - seed as usize % 16);
        let (game, review) = (*record.game, review(&Reviewer::new(), &record));
        assert!(review.is_complete && review.moves.iter().all(|it| it.is_exact));
        let mut score = |position: &Position| plain.solve(position).unwrap().score.unwrap();
        for it in &review.moves {
            let mut after = |mv| -score(&game.play(&it.position, mv).into_state());
            assert_eq!((it.played_score, it.best_score), (after(it.played), after(it.best)));
            assert_eq!(
                (it.best_score, it.best == it.played),
                (score(&it.position), it.loss() == 0)
            );
        }
        let end = record.end();
        let for_x = if end.to_move() == Side::X { score(&end) } else { -score(&end) };
        assert_eq!(for_x, -10 - review.losses(Side::X).exact + review.losses(Side::O).exact);
    }
}

#[test]
fn estimates_are_marked_and_passes_have_no_number() {
    let record =
        (0..).map(|seed| random_record(8, 0, seed)).find(|it| it.moves.len() > 60).unwrap();
    let review = review(&Reviewer::new().exact_from(10).depth(2), &record);
    for it in &review.moves {
        let empties = record.game.empties(&it.position);
        assert_eq!(it.is_exact, empties <= 10);
        assert_eq!(it.number, (it.played != Move::Pass).then_some(61 - empties as usize));
        assert!(it.loss() >= 0 && record.game.is_legal(&it.position, it.best));
    }
    assert!(review.losses(Side::X).estimated > 20, "random moves are bad");
}

#[test]
fn mirror_images_are_estimated_alike_at_any_depth() {
    let mut record = random_record(4, 0, 0);
    for first in record.game.moves(&record.start).collect::<Vec<_>>() {
        record.moves = vec![first];
        for depth in 1..=3 {
            let review = review(&Reviewer::new().exact_from(0).depth(depth), &record);
            assert_eq!(review.moves[0].loss(), 0, "{first} at depth {depth}");
        }
    }
}

#[test]
fn a_review_out_of_time_is_whole_and_a_cancelled_one_is_not() {
    let record = random_record(8, 0, 1);
    let hurried = review(&Reviewer::new().exact_from(60).total_time(Duration::ZERO), &record);
    assert!(hurried.is_complete && !hurried.moves[30].is_exact);

    let control = Control::new();
    let cancel = |it: &ReviewedMove| {
        if it.ply == 55 {
            control.cancel()
        }
    };
    let reviewer = Reviewer::new().control(&control);
    let part =
        reviewer.review(&mut record.game.solver(), &record.start, &record.moves, cancel).unwrap();
    assert_eq!((part.is_complete, part.moves[0].ply), (false, 55));
}

#[test]
fn the_deciding_move_is_the_last_to_change_the_outcome() {
    let record = random_record(8, 0, 1);
    // Pairs of the best and the played score, for X and O in turn.
    let decider = |exact_from: usize, scores: &[(Score, Score)]| {
        let moves = record.positions().zip(scores).enumerate().map(|(ply, (position, scores))| {
            let (played, best, (best_score, played_score)) = (Move::Pass, Move::Pass, *scores);
            let is_exact = ply >= exact_from;
            ReviewedMove {
                ply,
                number: None,
                position,
                played,
                played_score,
                best,
                best_score,
                is_exact,
            }
        });
        Review { moves: moves.collect(), is_complete: true }.deciding_move().map(|it| it.ply)
    };
    assert_eq!(decider(0, &[(2, -2), (2, -4), (4, 2), (-2, -30)]), Some(1));
    assert_eq!(decider(0, &[(2, 0), (0, 0), (0, -2), (2, 2)]), Some(2));
    assert_eq!(decider(0, &[(2, 0), (0, 0)]), Some(0));
    assert_eq!(decider(1, &[(4, 0), (0, 0)]), None);
    assert_eq!(decider(0, &[(-2, -8), (8, 2)]), None);
    assert_eq!(decider(9, &[(4, 4), (-1, -3)]), None);
    assert_eq!(decider(3, &[(1, -1), (1, 1), (-1, -9), (8, 8)]), Some(0));
    assert_eq!(decider(5, &[(9, 1), (1, 1), (0, 0), (1, 1), (-1, -4), (6, 6), (-6, -20)]), Some(4));
}

#[test]
fn a_mirror_image_of_the_best_move_is_the_best_move() {
    let game = Othello::new(Rules::Standard, 6, 6).unwrap();
    let start = game.parse_position("-------XOXX--OXO---XOXO--X-OX------- X").unwrap();
    let reviewer = Reviewer::new().exact_from(8).depth(6);
    let scores = ["a3", "c1"].map(|text| {
        let moves = [game.parse_move(&start, text).unwrap()];
        let it = reviewer.review(&mut game.solver(), &start, &moves, |_| {}).unwrap().moves[0];
        (it.played_score, it.loss())
    });
    assert_eq!(scores, [(scores[0].0, 0); 2]);
}
