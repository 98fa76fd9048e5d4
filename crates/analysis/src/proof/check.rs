//! The checker. It trusts the rules and their notation, and nothing else.
//!
//! A strategy's *owner* claims to get at least some score. The checker plays every move of the
//! other player, and the listed move of the owner. Where none is listed it searches, but not far.
//! `docs/proofs.md` argues why a strategy that passes proves the claim.

use bestmove_solver_core::{Game, Next, Score};
use hashbrown::{HashMap, HashSet};

/// The moves that each search may play, round by round, in a position that is not listed.
pub(super) const ROUNDS: [usize; 3] = [1_000, 10_000, 100_000];

/// The owner's move in each listed position.
pub(super) type Strategy<S, M> = HashMap<S, M>;
/// Is told the number of positions held, at each step. An error stops the check.
pub(super) type Watch<'a, E> = &'a mut dyn FnMut(usize) -> Result<(), E>;
/// A position, and whether the owner is to move there.
pub(super) type Node<S> = (S, bool);
/// The line of play on which a strategy fails, and why it does.
pub(super) type Refutation<M> = (Vec<M>, Reason);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// The game ends with this score for the owner.
    Ends(Score),
    /// Play goes round in a circle, which scores 0, and the owner needs more.
    Circles,
    /// No move is listed here, and the checker's own searches find none that is good enough.
    Unlisted,
}

/// The position after a move.
pub(super) fn after<G: Game>(game: &G, node: &Node<G::State>, mv: G::Move) -> Node<G::State> {
    match game.play(&node.0, mv) {
        Next::Opponent(state) => (state, !node.1),
        Next::Again(state) => (state, node.1),
    }
}

/// The owner's score, if the game is over.
fn result<G: Game>(game: &G, (state, is_owners_turn): &Node<G::State>) -> Option<Score> {
    let score = game.moves(state).next().is_none().then(|| game.final_score(state))?;
    Some(if *is_owners_turn { score } else { score.saturating_neg() })
}

/// Checks that `strategy` gets its owner at least `need` from `root`, whatever the other does.
/// A position that `is_late` has so small a tree that it is searched to the end.
pub(super) fn check<G: Game, E>(
    game: &G,
    is_late: impl Fn(&G::State) -> bool,
    root: Node<G::State>,
    need: Score,
    strategy: &Strategy<G::State, G::Move>,
    watch: Watch<'_, E>,
) -> Result<Option<Refutation<G::Move>>, E> {
    // The line of play: each position, how many of its moves were tried, and the last of them.
    let mut line: Vec<(_, usize, Option<G::Move>)> = Vec::new();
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
                    let (mut holds, watch) = (None, &mut |more| watch(held + more));
                    for moves in if is_late(&node.0) { &[usize::MAX][..] } else { &ROUNDS } {
                        for search in [depth_first, breadth_first] {
                            if holds.is_none() {
                                holds = search(game, node.clone(), need, *moves, watch)?;
                            }
                        }
                    }
                    entered.insert(node, false);
                    (holds != Some(true)).then_some(Reason::Unlisted)
                }
                (None, None) => {
                    entered.insert(node.clone(), true);
                    line.push((node, 0, None));
                    None
                }
            };
            if let Some(reason) = failure {
                return Ok(Some((line.iter().filter_map(|step| step.2).collect(), reason)));
            }
        }
        let Some((node, tried, last_move)) = line.last_mut() else { return Ok(None) };
        *last_move = match node.1 {
            true => strategy.get(&node.0).copied().filter(|_| *tried == 0),
            false => game.moves(&node.0).nth(*tried),
        };
        *tried += 1;
        match *last_move {
            Some(mv) => arrival = Some(after(game, node, mv)),
            None => entered.extend(line.pop().map(|(node, ..)| (node, false))),
        }
    }
}

/// Whether the owner can force an end with at least `need`, if so many `moves` tell. This is
/// alpha-beta with a window of width zero, in which a repetition counts against the owner.
pub(super) fn depth_first<G: Game, E>(
    game: &G,
    mut node: Node<G::State>,
    need: Score,
    moves: usize,
    watch: Watch<'_, E>,
) -> Result<Option<bool>, E> {
    let (mut line, mut on_line) = (Vec::new(), HashSet::new());
    for _ in 0..=moves {
        watch(2 * line.len())?;
        // Whether the owner gets enough from the position that was settled last.
        let holds = match result(game, &node) {
            Some(score) => score >= need,
            None if !on_line.insert(node.clone()) => false,
            None => {
                // Before any of its moves is tried, a position counts against its mover.
                let is_owners_turn = node.1;
                line.push((node, 0));
                !is_owners_turn
            }
        };
        node = loop {
            let Some((node, tried)) = line.last_mut() else { return Ok(Some(holds)) };
            // One good move is enough for either player, so the rest are cut off.
            let next = if holds == node.1 { None } else { game.moves(&node.0).nth(*tried) };
            *tried += 1;
            if let Some(mv) = next {
                break after(game, node, mv);
            }
            on_line.remove(&*node);
            line.pop();
        };
    }
    Ok(None)
}

/// As [`depth_first`], from an unfinished game. It expands each position once, a whole ply at a
/// time, so that neither its answer nor its cost depends on the order of the moves.
pub(super) fn breadth_first<G: Game, E>(
    game: &G,
    root: Node<G::State>,
    need: Score,
    mut moves: usize,
    watch: Watch<'_, E>,
) -> Result<Option<bool>, E> {
    let mut ply = vec![(root, 0)];
    let mut numbers: HashMap<_, usize> = ply.iter().cloned().collect();
    // For each position: how many more good moves it needs to be good, and which ones lead to it.
    let (mut lacking, mut parents) = (vec![1usize], vec![Vec::new()]);
    while lacking[0] > 0 && !ply.is_empty() {
        for (node, number) in std::mem::take(&mut ply) {
            // The positions that have gained a good move. The other player must have no other kind.
            let mut gainers = Vec::new();
            for (index, mv) in game.moves(&node.0).enumerate() {
                let Some(left) = moves.checked_sub(1) else { return Ok(None) };
                moves = left;
                watch(2 * numbers.len())?;
                lacking[number] = if node.1 { 1 } else { index + 1 };
                let next = after(game, &node, mv);
                if let Some(score) = result(game, &next) {
                    gainers.extend((score >= need).then_some(number));
                    continue;
                }
                let child = *numbers.entry(next.clone()).or_insert_with(|| {
                    ply.push((next, lacking.len()));
                    lacking.push(1);
                    parents.push(Vec::new());
                    lacking.len() - 1
                });
                if lacking[child] == 0 { &mut gainers } else { &mut parents[child] }.push(number);
            }
            while let Some(gainer) = gainers.pop() {
                lacking[gainer] = lacking[gainer].saturating_sub(1);
                if lacking[gainer] == 0 {
                    gainers.append(&mut parents[gainer]);
                }
            }
        }
    }
    Ok(Some(lacking[0] == 0))
}
