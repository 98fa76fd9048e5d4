//! The game tree, with the value of each position.

mod drawing;

use std::time::Duration;

use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Outcome, Score};
use serde::Serialize;

use crate::database;
use crate::error::Error;
use crate::history::{History, Turn};
use crate::limits::{Budget, Resources};
use crate::playable::Playable;
use crate::reach::{Deadline, require_provable};
use crate::report::Value;
use crate::search::proved_report;
use crate::words::{count, digits};

/// A larger or a deeper tree is no picture that anyone could read.
const MOST_NODES: usize = 10_000;
const MOST_PLIES: usize = 100;

/// A position, and all that can follow it. Values are proved, and are for the player to move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tree {
    /// The position.
    pub position: String,
    /// Its value. It is `None` only while the tree is being made.
    #[serde(flatten)]
    value: Option<Value>,
    /// The move that led here; `None` at the root.
    #[serde(rename = "move")]
    pub mv: Option<String>,
    /// Whether that move keeps the score of the position before it.
    pub best: bool,
    /// Whether the position stands earlier on its own path, and so is not expanded.
    #[serde(rename = "loop")]
    pub is_loop: bool,
    /// Whether it has moves that the depth leaves out.
    pub cut: bool,
    /// Whether textbook alpha-beta never comes here, if that was asked.
    pub pruned: bool,
    /// The position after each move.
    pub children: Vec<Tree>,
    /// The side to move.
    #[serde(rename = "turn")]
    side: usize,
    /// The names of both sides.
    #[serde(skip)]
    names: [String; 2],
    #[serde(skip)]
    picture: String,
    #[serde(skip)]
    has_margin: bool,
}

impl Tree {
    /// The score, for the player to move.
    pub fn score(&self) -> Score {
        self.value.and_then(|value| value.score).unwrap_or_default()
    }

    /// This position and all below it, each before its children.
    pub fn nodes(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::nodes)).collect()
    }

    /// Marks the positions that alpha-beta skips, when it tries the moves in their order and
    /// starts with the widest window. It takes the value of a cut or looping position as given.
    pub fn prune(&mut self) {
        self.alpha_beta(-Score::MAX, Score::MAX);
    }

    fn alpha_beta(&mut self, mut alpha: Score, beta: Score) -> Score {
        let mut best = None;
        for child in &mut self.children {
            if alpha >= beta {
                child.skip();
                continue;
            }
            let score = match child.side == self.side {
                true => child.alpha_beta(alpha, beta),
                false => -child.alpha_beta(-beta, -alpha),
            };
            (best, alpha) = (best.max(Some(score)), alpha.max(score));
        }
        best.unwrap_or(self.score())
    }

    fn skip(&mut self) {
        self.pruned = true;
        self.children.iter_mut().for_each(Self::skip);
    }

    /// The value as it holds for either player: `X wins in 3`, `South wins by 6`, `draw`.
    fn verdict(&self) -> String {
        let (score, plies) = (self.score(), self.value.and_then(|value| value.plies));
        let winner = &self.names[self.side ^ usize::from(score < 0)];
        match (Outcome::of(score), plies) {
            (Outcome::Draw, _) => "draw".to_owned(),
            _ if self.has_margin || score.abs() > 1 => format!("{winner} wins by {}", score.abs()),
            (_, Some(0)) => format!("{winner} has won"),
            (_, Some(plies)) => format!("{winner} wins in {plies}"),
            (_, None) => format!("{winner} wins"),
        }
    }
}

/// The tree from the last position of `history`, down to `depth` plies.
pub(crate) fn tree<G: Playable>(
    history: &History<G>,
    depth: Option<u32>,
    (resources, time): (Resources, Option<Duration>),
    control: &Control,
) -> Result<Tree, Error> {
    let deadline = Deadline::after(time);
    let depth = depth.map_or(usize::MAX, |plies| plies as usize);
    let (budget, path, states) = (resources.budget, Vec::new(), Vec::new());
    let line = history.repetitions(budget).has_any(history.moves.len()).then(|| history.clone());
    let mut grower = Grower { history, line, depth, path, states, budget, bytes: 0 };
    let mut tree = grower.grow(history.now.clone(), None)?;
    let for_solver = Resources::new(resources.threads, budget.without(grower.bytes)?);
    let mut solver = database::engine(history, for_solver).0;
    require_provable(
        &mut *solver,
        (&*history.game, &history.now.state),
        (budget, deadline),
        control,
    )?;
    let mut values = grower.states.into_iter().map(|(state, line)| {
        let line = line.map_or_else(|| history.from(state), |line| *line);
        let report = proved_report(&mut *solver, (budget, deadline), &line, control);
        report.map(|report| report.value)
    });
    evaluate(&mut tree, &mut values)?;
    Ok(tree)
}

/// A node's position, and the game that leads there if that matters.
type Place<G> = (<G as Game>::State, Option<Box<History<G>>>);

/// Makes the tree's shape first, so that one which is too large is refused before any search.
struct Grower<'a, G: Playable> {
    history: &'a History<G>,
    /// The game as far as the node at hand, if repetitions make its moves matter.
    line: Option<History<G>>,
    depth: usize,
    path: Vec<Turn<G::State>>,
    /// Those of all nodes, each before its children.
    states: Vec<Place<G>>,
    budget: Budget,
    /// What the nodes so far take of it.
    bytes: usize,
}

impl<G: Playable> Grower<'_, G> {
    fn grow(&mut self, turn: Turn<G::State>, mv: Option<String>) -> Result<Tree, Error> {
        if self.states.len() == MOST_NODES || self.path.len() > MOST_PLIES {
            let (nodes, plies) = (digits(MOST_NODES as u64), count(MOST_PLIES as u64, "ply"));
            let cause = format_args!(
                "it has more than {nodes} positions or {plies}; draw its top with --depth"
            );
            return Err(Error::bad_input("tree", cause));
        }
        let finish = self.line.as_ref().and_then(History::finish);
        let is_drawn = finish.is_some_and(|finish| finish.is_repetition);
        let (history, is_loop) = (self.history, is_drawn || self.path.contains(&turn));
        let (game, is_deepest) = (&history.game, self.path.len() == self.depth);
        let position = game.format_position(&turn.state);
        let picture = game.picture(&turn.state, turn.side.index(), &[]);
        // Its state stands in two lists, and vectors may be half empty.
        let own = size_of::<Tree>() + size_of::<G::State>() + game.heap_bytes(&turn.state);
        self.bytes += 2 * own + position.capacity() + picture.capacity();
        self.bytes += self.line.as_ref().map_or(0, |it| 2 * own + size_of_val(&it.moves[..]));
        self.budget.without(self.bytes)?;
        self.states.push((turn.state.clone(), self.line.clone().map(Box::new)));
        self.path.push(turn.clone());
        let moves = game.moves(&turn.state).take_while(|_| !is_loop && !is_deepest);
        let line = self.line.take();
        let children = moves.map(|mv| {
            self.line.clone_from(&line);
            self.line.iter_mut().for_each(|line| line.extend(vec![mv]));
            self.grow(history.after(&turn, mv), Some(game.format_move(mv)))
        });
        let children = children.collect::<Result<_, _>>()?;
        self.path.pop();
        Ok(Tree {
            position,
            value: None,
            mv,
            best: false,
            is_loop,
            cut: is_deepest && !is_loop && !game.is_over(&turn.state),
            pruned: false,
            children,
            side: turn.side.index(),
            names: history.facts().side_names().map(Into::into),
            picture,
            has_margin: history.facts().unit().is_some(),
        })
    }
}

fn evaluate(
    tree: &mut Tree,
    values: &mut dyn Iterator<Item = Result<Value, Error>>,
) -> Result<(), Error> {
    tree.value = values.next().transpose()?;
    let (score, side) = (tree.score(), tree.side);
    for child in &mut tree.children {
        evaluate(child, values)?;
        child.best = score == if child.side == side { child.score() } else { -child.score() };
    }
    Ok(())
}
