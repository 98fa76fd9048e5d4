//! The checker. It trusts the rules and their notation, and nothing else.
//!
//! A strategy belongs to one player, its *owner*, who claims to get at least some score. The
//! checker plays every move of the other player, and the listed move of the owner. Where no move is
//! listed it tries all of the owner's, which is alpha-beta with a window of width zero.
//! `docs/proofs.md` argues why a strategy that passes proves the claim.

use std::collections::{HashMap, HashSet};

use bestmove_solver_core::{Next, Notation, Score};

/// The owner's move in each listed position.
pub(super) type Strategy<S, M> = HashMap<S, M>;

/// Is told the number of positions held, at each step. An error stops the check.
pub(super) type Watch<'a, E> = &'a mut dyn FnMut(usize) -> Result<(), E>;

/// Why a strategy does not hold, and the line of play that shows it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Refutation<M> {
    pub(super) line: Vec<M>,
    pub(super) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// The game ends with this score for the owner.
    Ends(Score),
    /// Play goes round in a circle, which scores 0, and the owner needs more.
    Circles,
    /// No move is listed here, and the checker's own search finds none that is good enough.
    Unlisted,
}

/// A position, and whether the owner is to move there.
pub(super) type Node<S> = (S, bool);

/// The position after a move.
pub(super) fn after<G: Notation>(game: &G, node: &Node<G::State>, mv: G::Move) -> Node<G::State> {
    match game.play(&node.0, mv) {
        Next::Opponent(state) => (state, !node.1),
        Next::Again(state) => (state, node.1),
    }
}

/// The owner's score, if the game is over.
fn result<G: Notation>(game: &G, (state, is_owners_turn): &Node<G::State>) -> Option<Score> {
    let score = game.moves(state).next().is_none().then(|| game.final_score(state))?;
    Some(if *is_owners_turn { score } else { score.saturating_neg() })
}

/// A position on the current line of play, and how many of its moves have been tried.
struct Step<S, M> {
    node: Node<S>,
    tried: usize,
    last_move: Option<M>,
}

impl<S, M> Step<S, M> {
    fn new(node: Node<S>) -> Self {
        Self { node, tried: 0, last_move: None }
    }
}

/// Checks that `strategy` gets its owner at least `need` from `root`, whatever the other does.
pub(super) fn check<G: Notation, E>(
    game: &G,
    root: Node<G::State>,
    need: Score,
    strategy: &Strategy<G::State, G::Move>,
    watch: Watch<'_, E>,
) -> Result<Option<Refutation<G::Move>>, E> {
    // The line of play is a vector, and not the call stack, so it may be of any length.
    let mut line: Vec<Step<G::State, G::Move>> = Vec::new();
    // Every position that was entered, and whether it is still on the line.
    let mut entered: HashMap<Node<G::State>, bool> = HashMap::new();
    let mut arrival = Some(root);
    loop {
        let held = entered.len() + line.len();
        watch(held)?;
        if let Some(node) = arrival.take() {
            let failure = match (result(game, &node), entered.get(&node)) {
                (Some(score), _) => (score < need).then_some(Reason::Ends(score)),
                (None, Some(&is_on_line)) => (is_on_line && need > 0).then_some(Reason::Circles),
                (None, None) if node.1 && !strategy.contains_key(&node.0) => {
                    entered.insert(node.clone(), false);
                    let holds = search(game, node, need, &mut |deeper| watch(held + deeper))?;
                    (!holds).then_some(Reason::Unlisted)
                }
                (None, None) => {
                    entered.insert(node.clone(), true);
                    line.push(Step::new(node));
                    None
                }
            };
            if let Some(reason) = failure {
                let line = line.iter().filter_map(|step| step.last_move).collect();
                return Ok(Some(Refutation { line, reason }));
            }
        }
        let Some(step) = line.last_mut() else { return Ok(None) };
        let (state, is_owners_turn) = &step.node;
        step.last_move = match is_owners_turn {
            true => strategy.get(state).copied().filter(|_| step.tried == 0),
            false => game.moves(state).nth(step.tried),
        };
        step.tried += 1;
        match step.last_move {
            Some(mv) => arrival = Some(after(game, &step.node, mv)),
            None => entered.extend(line.pop().map(|step| (step.node, false))),
        }
    }
}

/// Whether the owner can force at least `need` from `root`, found by trying the moves in their
/// order. A repetition counts against the owner.
pub(super) fn search<G: Notation, E>(
    game: &G,
    root: Node<G::State>,
    need: Score,
    watch: Watch<'_, E>,
) -> Result<bool, E> {
    let mut line: Vec<Step<G::State, G::Move>> = Vec::new();
    let mut on_line = HashSet::new();
    let mut node = root;
    loop {
        watch(2 * line.len())?;
        // Whether the owner gets enough from the position that was settled last.
        let mut holds = match result(game, &node) {
            Some(score) => score >= need,
            None if !on_line.insert(node.clone()) => false,
            None => {
                // Before any of its moves is tried, a position counts against its mover.
                let is_owners_turn = node.1;
                line.push(Step::new(node));
                !is_owners_turn
            }
        };
        node = loop {
            let Some(step) = line.last_mut() else { return Ok(holds) };
            // One good move is enough for either player, so the rest are cut off.
            let is_cut_off = holds == step.node.1;
            let next = if is_cut_off { None } else { game.moves(&step.node.0).nth(step.tried) };
            step.tried += 1;
            if let Some(mv) = next {
                break after(game, &step.node, mv);
            }
            holds = is_cut_off == step.node.1;
            on_line.remove(&step.node);
            line.pop();
        };
    }
}
