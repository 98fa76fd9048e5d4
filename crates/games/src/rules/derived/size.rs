//! A guess at whether a proof is out of reach. It only decides whether a default time applies.

use bestmove_solver_core::Game;

use super::Length;
use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{MOST_CELLS, What};

/// About the binary logarithm of the most positions that a solve of some minutes can stand for.
/// Where play may loop, all of them are stored.
const MOST_BITS: f64 = 42.0;
const MOST_BITS_WITH_LOOPS: f64 = 29.0;
/// Alpha-beta visits about this power of a tree.
const PRUNING: f64 = 0.55;
const GAMES: u64 = 16;
const MOST_PLIES: usize = 400;
/// Once the tree is too large, a game ends after so many plies that spread the pieces no further.
const SETTLED_PLIES: usize = 32;
const MOST_MOVES: usize = 4096;

/// Whether both the tree and the number of positions look too large, along some games at random.
pub(in crate::rules) fn is_out_of_reach<B: Bits>(game: &RulesGame<B>, root: &Position<B>) -> bool {
    let tables = &game.0.rules.tables;
    let most = match Length::of(tables) {
        None => MOST_BITS_WITH_LOOPS,
        Some(_) => MOST_BITS + super::insight::of(game).map_or(0.0, |it| it.bits_saved()),
    };
    let leaders = super::symmetry::leaders(tables);
    let class = |leader| What::of(tables.kinds().filter(|&it| leaders[usize::from(it)] == leader));
    let classes: Vec<What> = tables.kinds().map(class).chain([What::EMPTY]).collect();
    let mut logarithms = [0.0; MOST_CELLS + 1];
    for count in 1..=tables.cells() {
        logarithms[count] = logarithms[count - 1] + (count as f64).log2();
    }
    let orders = |count: u32| logarithms[count as usize];
    let (mut dice, mut moves) = (0u64, Vec::new());
    (0..GAMES).any(|_| {
        let (mut position, mut changed, mut tree, mut spread) = (*root, B::NONE, 0.0, 0.0f64);
        let mut grown_at = 0;
        for ply in 0..MOST_PLIES {
            moves.clear();
            moves.extend(game.moves(&position).take(MOST_MOVES));
            dice = dice
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            let Some(&mv) = moves.get((dice >> 33) as usize % moves.len().max(1)) else { break };
            position = game.play(&position, mv).into_state();
            changed = classes
                .iter()
                .fold(changed, |all, &it| all | (position.holding(it) ^ root.holding(it)));
            // The ways to arrange what stands on the cells that have changed, or could.
            let open = changed | (root.holding(What::EMPTY) & B::of(tables.board()));
            let alike = classes.iter().map(|&it| orders((position.holding(it) & open).count()));
            let now = orders(open.count()) - alike.sum::<f64>();
            if now > spread {
                (spread, grown_at) = (now, ply);
            }
            tree += (moves.len() as f64).log2();
            if spread.min(PRUNING * tree) > most {
                return true;
            } else if PRUNING * tree > most && ply > grown_at + SETTLED_PLIES {
                break;
            }
        }
        false
    })
}
