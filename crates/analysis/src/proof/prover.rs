//! Writes strategies, by asking a solver which moves keep the value.

use std::convert::Infallible;
use std::path::Path;
use std::time::{Duration, Instant};

use bestmove_solver_core::query::{Answer, Control, Method, Shortfall, Ties};
use bestmove_solver_core::{Bounds, Error as SolverError, Outcome, Query, Score, Solution};
use hashbrown::HashMap;

use super::check::{Node, ROUNDS, after, breadth_first, depth_first};
use super::file::Writer;
use super::{Claim, Owner, Proof, Spelling, table_bytes};
use crate::database;
use crate::error::Error;
use crate::history::History;
use crate::limits::{Budget, Resources};
use crate::playable::{AnySolver, Playable};
use crate::reach::{Deadline, require_provable};
use crate::search::{Request, unproved};
use crate::words::seconds;

/// A position is left to the checker only if its depth-first search takes no more moves than this.
const UNLISTED_MOVES: usize = 299;
/// A position with a longer text makes the proof link its lines, lest each grow with the game.
const MOST_POSITION_BYTES: usize = 128;
/// A link has at most so many moves.
const MOST_LINK_MOVES: usize = 4;
/// The first time that each move gets to show that it keeps the value. It grows fourfold a round.
const FIRST_TRY: Duration = Duration::from_millis(4);
/// A move's replies are counted up to here, to rank it.
const MOST_REPLIES: usize = 1000;

/// Why a strategy was given up.
enum Halt {
    /// Moves that each keep a win have led round in a circle.
    Circle,
    /// A position's text is too long to write out.
    Wordy,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Proves the last position of `history`, and shows `progress` the number of lines so far.
pub(crate) fn prove<G: Playable>(
    history: &History<G>,
    path: &Path,
    outcome_only: bool,
    (resources, time): (Resources, Option<Duration>),
    control: &Control,
    progress: &dyn Fn(u64),
) -> Result<Proof, Error> {
    let (started, game, root) = (Instant::now(), &*history.game, &history.now.state);
    let deadline = Deadline::after(time);
    let for_solver = Resources::new(resources.threads, resources.budget.share(1, 2));
    let mut solver = database::engine(history, for_solver).0;
    let (budget, query) =
        (resources.budget, Query::new().line_limit(0).ties(Ties::Any).control(control));
    require_provable(&mut *solver, (game, root), (budget, deadline), control)?;
    let answer = solver.analyse(root, &deadline.apply(query.clone().outcome_only(outcome_only)))?;
    // A solve that was cut short may have proved less than was asked.
    deadline.check(control)?;
    let solution = match answer {
        Answer::Proved(solution) => solution,
        Answer::Guessed(guess) => return Err(unproved(game, root, guess.shortfall, budget)),
    };
    let claim = claim(history, &solution, outcome_only)?;
    let mut hurries = matches!(solution.method, Method::Retrograde | Method::Database);
    let mut spelling = Spelling::Whole;
    loop {
        let mut writer = Writer::create(path, &claim, spelling).map_err(cannot_write(path))?;
        let written = claim.needs().try_for_each(|(owner, need)| {
            let (solver, entered, query) = (&mut *solver, HashMap::new(), query.clone());
            let hurries = hurries && need > 0;
            let prover =
                Prover { game, solver, query, control, budget, deadline, need, hurries, entered };
            prover.walk((root.clone(), owner == Owner::Mover), &mut |state, link, mv| {
                let position = match spelling {
                    Spelling::Whole if mv.is_none() => return Ok(link.line),
                    Spelling::Whole => Some(game.format_position(state))
                        .filter(|text| text.len() <= MOST_POSITION_BYTES)
                        .ok_or(Halt::Wordy)?,
                    Spelling::Linked => {
                        link.moves.iter().fold(link.line.to_string(), |text, &mv| {
                            text + "\t" + &game.format_move(mv)
                        })
                    }
                };
                progress(writer.lines);
                let mv = mv.map(|mv| game.format_move(mv));
                let added = writer.add(&position, mv.as_deref().map(|mv| (owner, mv)));
                Ok(added.map_err(cannot_write(path))?)
            })
        });
        match written {
            Ok(()) => {
                let lines = writer.lines;
                writer.finish().map_err(cannot_write(path))?;
                return Ok(Proof { claim, lines, seconds: seconds(started.elapsed()) });
            }
            Err(Halt::Wordy) => spelling = Spelling::Linked,
            Err(Halt::Circle) if !hurries => hurries = true,
            Err(Halt::Circle) => {
                return Err(contradiction("its best moves lead round in a circle"));
            }
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
}

fn cannot_write(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
    move |why| Error::Failed(format!("cannot write {}: {why}", path.display()))
}

fn claim<G: Playable>(
    history: &History<G>,
    solution: &Solution<G::Move>,
    outcome_only: bool,
) -> Result<Claim, Error> {
    if matches!(solution.method, Method::Grundy | Method::Theorem) {
        return Err(Error::Failed(
            "this value rests on a theorem, and a strategy for it is too large to spell out".into(),
        ));
    } else if history.portable_options().is_none() {
        let cause = "a proof must name its rules, so make the game by a Registry";
        return Err(Error::Failed(cause.to_owned()));
    }
    let is_plain =
        |score: &Score| outcome_only || (history.facts().unit().is_none() && score.abs() == 1);
    let (at_least, at_most) = match (solution.score.filter(|it| !is_plain(it)), solution.outcome) {
        (Some(score), _) => (Some(score), Some(score)),
        (None, Outcome::Win) => (Some(1), None),
        (None, Outcome::Draw) => (Some(0), Some(0)),
        (None, Outcome::Loss) => (None, Some(-1)),
    };
    Ok(Claim::about(history, [at_least, at_most]))
}

fn contradiction(how: &str) -> Error {
    bestmove_solver_core::Error::Hint(format!("the solver contradicts itself: {how}").into()).into()
}

/// The making of one strategy.
struct Prover<'a, G: Playable> {
    game: &'a G,
    solver: &'a mut dyn AnySolver<G>,
    query: Query,
    control: &'a Control,
    /// Half of it is the solver's.
    budget: Budget,
    deadline: Deadline,
    need: Score,
    /// Whether the owner takes the quickest wins, which cannot go round in a circle.
    hurries: bool,
    /// Every position of the strategy so far, and whether it is on the current line of play.
    entered: HashMap<Node<G::State>, bool>,
}

/// The way to a position: the number of a line in the file, and the moves from its position.
struct Link<M> {
    line: u64,
    moves: Vec<M>,
}

/// Writes a position, with the owner's move if there is one, and gives the number of its line.
type List<'a, S, M> = &'a mut dyn FnMut(&S, &Link<M>, Option<M>) -> Result<u64, Halt>;

impl<G: Playable> Prover<'_, G> {
    /// Walks as the checker will, and lists a move wherever that needs one.
    fn walk(mut self, root: Node<G::State>, list: List<'_, G::State, G::Move>) -> Result<(), Halt> {
        let game = self.game;
        // A position that comes with no link is being left. The header is line 1.
        let mut waiting = vec![(root, Some(Link { line: 1, moves: Vec::new() }))];
        while let Some((node, link)) = waiting.pop() {
            self.deadline.check(self.control)?;
            let Some(mut link) = link else {
                self.entered.insert(node, false);
                continue;
            };
            match self.entered.get(&node) {
                Some(true) if self.need > 0 => return Err(Halt::Circle),
                Some(_) => {}
                None if game.is_over(&node.0) || (node.1 && self.is_left_out(&node)) => {}
                None => {
                    let moves = game.moves(&node.0).take(Request::MOST_MOVES).count();
                    self.make_room(&node.0, 2 * (waiting.len() + moves))?;
                    self.entered.insert(node.clone(), true);
                    waiting.push((node.clone(), None));
                    let moves =
                        if node.1 { vec![self.choose(&node)?] } else { self.moves(&node.0)? };
                    if node.1 || link.moves.len() == MOST_LINK_MOVES {
                        let line = list(&node.0, &link, node.1.then(|| moves[0]))?;
                        link = Link { line, moves: Vec::new() };
                    }
                    waiting.extend(moves.into_iter().rev().map(|mv| {
                        let moves = [&link.moves[..], &[mv]].concat();
                        (after(game, &node, mv), Some(Link { line: link.line, moves }))
                    }));
                }
            }
        }
        Ok(())
    }

    /// Fails unless so many `more` positions like `state` fit beside those of the strategy.
    fn make_room(&self, state: &G::State, more: usize) -> Result<(), Error> {
        let each = table_bytes(size_of::<(Node<G::State>, bool)>()) + self.game.heap_bytes(state);
        self.budget.without(2 * each * (self.entered.len() + more)).map(drop)
    }

    fn moves(&self, state: &G::State) -> Result<Vec<G::Move>, Error> {
        if self.game.moves(state).nth(Request::MOST_MOVES).is_some() {
            return Err(Error::Failed(
                "a position has too many moves to spell a strategy out".into(),
            ));
        }
        Ok(self.game.moves(state).collect())
    }

    /// Whether a checker finds the way in its first round, in whatever order it tries the moves.
    fn is_left_out(&self, node: &Node<G::State>) -> bool {
        let (game, need, unwatched) = (self.game, self.need, &mut |_| Ok::<_, Infallible>(()));
        game.effort().is_left_to_checker(&node.0).unwrap_or_else(|| {
            depth_first(game, node.clone(), need, UNLISTED_MOVES, unwatched) == Ok(Some(true))
                && breadth_first(game, node.clone(), need, ROUNDS[0], unwatched) == Ok(Some(true))
        })
    }

    /// A move that keeps the value, and adds little to the proof.
    fn choose(&mut self, node: &Node<G::State>) -> Result<G::Move, Error> {
        let is_safe = |next: &Node<G::State>| {
            self.entered.get(next).is_some_and(|&is_on_line| !is_on_line || self.need <= 0)
        };
        let moves = self.moves(&node.0)?.into_iter();
        let mut moves: Vec<_> = moves.map(|mv| (mv, after(self.game, node, mv))).collect();
        if let Some((mv, _)) = moves.iter().find(|(_, next)| is_safe(next)) {
            return Ok(*mv);
        } else if self.hurries {
            return match self.solver.analyse(&node.0, &self.deadline.apply(self.query.clone()))? {
                Answer::Proved(it) => it.best_move.ok_or_else(|| contradiction("it names no move")),
                Answer::Guessed(it) => Err(unproved(self.game, &node.0, it.shortfall, self.budget)),
            };
        }
        moves.sort_by_cached_key(|(_, next)| {
            let replies = self.game.moves(&next.0).take(MOST_REPLIES);
            replies.filter(|&reply| !is_safe(&after(self.game, next, reply))).count()
        });
        // A move that is quick to prove has a small proof, and a bad one may be slow to refute.
        let mut time = FIRST_TRY;
        while moves.len() > 1 {
            let mut undecided = Vec::new();
            for (mv, next) in moves {
                match self.keeps_value(&next, time)? {
                    Some(true) => return Ok(mv),
                    Some(false) => {}
                    None => undecided.push((mv, next)),
                }
            }
            (moves, time) = (undecided, time.saturating_mul(4));
        }
        // The position has the value, so the last move that is not refuted keeps it.
        moves.first().map(|(mv, _)| *mv).ok_or_else(|| contradiction("no move keeps the value"))
    }

    /// Whether the owner gets enough from `node`; `None` if that takes longer than `time` to tell.
    fn keeps_value(
        &mut self,
        node: &Node<G::State>,
        time: Duration,
    ) -> Result<Option<bool>, Error> {
        let for_owner = |bounds: Bounds| if node.1 { bounds } else { -bounds };
        let time = self.deadline.left().map_or(time, |left| left.min(time));
        let window = for_owner(Bounds::new(self.need - 1, self.need));
        let shortfall =
            match self.solver.solve_within(&node.0, window, &self.query.clone().time(time)) {
                Ok(bounds) => return Ok(Some(for_owner(bounds).lower >= self.need)),
                Err(SolverError::Deadline) => {
                    return self.deadline.check(self.control).map(|()| None);
                }
                Err(SolverError::Memory) => Shortfall::Memory,
                Err(SolverError::Unsolved) => Shortfall::Unsolved,
                Err(error) => return Err(error.into()),
            };
        Err(unproved(self.game, &node.0, shortfall, self.budget))
    }
}
