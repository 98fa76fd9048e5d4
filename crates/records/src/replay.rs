//! Checks a draft by playing it. This is all that is compiled for each game.

use bestmove_solver_core::{Game, Next, Notation, NotationError, Side};

use crate::dialect::{Dialect, Spelling};
use crate::draft::{Draft, Written};
use crate::ending::{self, Colour, End};
use crate::record::{Node, Record};

/// A game, as far as its written moves are played.
#[derive(Debug)]
pub struct Replay<'a, G: Game> {
    game: &'a G,
    state: G::State,
    side: Side,
    last_mover: Side,
    moves: Vec<G::Move>,
}

impl<'a, G: Notation> Replay<'a, G> {
    /// A game that is in `state`.
    pub fn new(game: &'a G, state: G::State) -> Self {
        let (side, moves) = (Side::First, Vec::with_capacity(64));
        Self { game, state, side, last_mover: side, moves }
    }

    /// The rules.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// The position after the last move.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The moves so far.
    pub fn into_moves(self) -> Vec<G::Move> {
        self.moves
    }

    /// Makes the move that `word` names in the game's own notation.
    pub fn parse(&mut self, word: &str) -> Result<(), NotationError> {
        if self.game.is_over(&self.state) {
            return Err(NotationError::new("the game is already over"));
        }
        let mv = self.game.parse_move(&self.state, word)?;
        self.push(mv, self.game.play(&self.state, mv));
        Ok(())
    }

    /// Makes a legal move, which leads to `next`.
    #[inline]
    pub fn push(&mut self, mv: G::Move, next: Next<G::State>) {
        self.last_mover = self.side;
        if let Next::Opponent(_) = next {
            self.side = self.side.opponent();
        }
        self.state = next.into_state();
        self.moves.push(mv);
    }

    /// Plays the word at `index` of a draft. `first` is the first side's colour.
    #[inline(always)]
    fn step(
        &mut self,
        (draft, first): (&Draft, Colour),
        (index, (word, written)): (usize, (&str, Written)),
        play: &impl Fn(&mut Self, &str, Option<Colour>) -> Result<(), NotationError>,
    ) -> Result<(), NotationError> {
        let before = self.moves.len();
        play(self, word, written.colour).map_err(|cause| draft.refuse_move(index, &cause))?;
        match written.colour.map(|colour| (colour, first.of(self.last_mover))) {
            Some((colour, mover)) if colour != mover && self.moves.len() > before => {
                Err(draft.refuse_turn(index, mover))
            }
            _ => Ok(()),
        }
    }

    /// Plays all of a draft, and ends after its main line.
    fn follow(
        &mut self,
        draft: &Draft,
        first: Colour,
        play: impl Fn(&mut Self, &str, Option<Colour>) -> Result<(), NotationError>,
    ) -> Result<Vec<Node<G::Move>>, NotationError> {
        let (mut tree, mut main) = (Vec::<Node<_>>::new(), 0);
        if !draft.is_annotated() {
            for word in draft.words().enumerate() {
                self.step((draft, first), word, &play)?;
            }
            return Ok(tree);
        }
        // The position, the side and the tree's node, at the start and after each word.
        let mut after = vec![(self.state.clone(), self.side, None)];
        for word @ (index, (_, written)) in draft.words().enumerate() {
            let (before, parent) = (self.moves.len(), written.parent as usize);
            let mut node;
            (self.state, self.side, node) = after[parent].clone();
            self.step((draft, first), word, &play)?;
            for (&mv, count) in self.moves[before..].iter().zip(before + 1..) {
                // A pass that was left out is one move, however many variations follow it.
                let is_twin = |it: &Node<_>| (it.parent, it.mv) == (node, mv);
                let twin = (count < self.moves.len()).then(|| tree.iter().rposition(is_twin));
                node = twin.flatten().or_else(|| {
                    tree.push(Node { parent: node, mv, comment: None });
                    Some(tree.len() - 1)
                });
            }
            after.push((self.state.clone(), self.side, node));
            if parent == main { main = index + 1 } else { self.moves.truncate(before) }
        }
        for (word, text) in &draft.comments {
            if let Some(&(.., Some(node))) = after.get(*word as usize) {
                crate::draft::append(&mut tree[node].comment, text);
            }
        }
        (self.state, self.side, _) = after.swap_remove(main);
        Ok(tree)
    }
}

/// The moves in `text` from `state` on, read as in a file. It serves [`Notation::parse_line`], where
/// `play` is [`Dialect::play`].
pub fn parse_line<G: Notation + Spelling>(
    game: &G,
    state: G::State,
    text: &str,
    play: impl Fn(&mut Replay<'_, G>, &str, Option<Colour>) -> Result<(), NotationError>,
) -> Result<Vec<G::Move>, NotationError> {
    let (mut draft, mut replay) = (Draft::default(), Replay::new(game, state));
    draft.add_moves(text, game);
    draft.check()?;
    replay.follow(&draft, Colour::White, play)?;
    Ok(replay.moves)
}

pub(crate) fn record<D: Dialect>(
    dialect: &D,
    draft: &mut Draft,
) -> Result<Record<D::Game>, NotationError> {
    draft.check()?;
    let mut record = dialect.set_up(draft)?;
    if !record.moves.is_empty() && draft.has_moves() {
        return Err(NotationError::new("there are moves both in the position and after it"));
    }
    let known = dialect.side_to_move(&record.start);
    let (first, side) = draft.colours(dialect.first_colour(), known)?;
    let mut replay = Replay { side, ..Replay::new(&*record.game, record.start.clone()) };
    record.moves.iter().for_each(|&mv| replay.push(mv, record.game.play(&replay.state, mv)));
    record.tree = replay.follow(draft, first, D::play).map_err(|cause| {
        let advice = dialect.advice(draft);
        advice.map_or(cause.clone(), |it| NotationError::new(format_args!("{cause}; {it}")))
    })?;
    if draft.is_annotated() || draft.heading.name.is_some() {
        ending::add_asides(draft);
    }
    if !draft.results.is_empty() || draft.komi.is_some() {
        let (game, state) = (replay.game, &replay.state);
        let score = game.is_over(state).then(|| game.final_score(state));
        let end = End { first, mover: replay.side, is_mover_known: known.is_some(), score };
        ending::judge(draft, end, &|count| dialect.is_result(&replay, count))?;
    }
    record.moves = replay.moves;
    record.heading = draft.take_heading(first, record.heading.dealt);
    Ok(record)
}
