//! Proves what is left of a win that must keep clear of the repeated positions.
//!
//! A position's value alone is the most that its winner can hope for. So a graph is grown from the
//! root, with those values at its leaves and draws at the repeated positions, and solved backwards.
//! Then the winner's best play is followed, and each leaf that it reaches is expanded, unless no
//! repeated position can lie ahead of it. When none is left to expand, the hope is a proof.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::inquiry::{Id, Inquiry, MoveId, ROOT, measured};
use crate::limits::Ties;
use crate::model::{
    Answer, Bounds, Error, Estimate, Guess, MoveGuess, POINT, Score, Shortfall, Solution, Value,
};

/// Solving the graph costs about as much as expanding one in so many of its nodes. Each round
/// expands at least that share, so that the solving never takes most of the time. Tests have
/// small graphs.
const NODES_PER_EXPANSION: usize = if cfg!(test) { 8 } else { 64 };

/// Which of a position's moves are in the graph.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// The position itself is not.
    #[default]
    Absent,
    /// None yet.
    Leaf,
    /// None are needed, as its value is final.
    Settled,
    /// The winner's best move in the position alone.
    BestMove,
    /// All that could keep its outcome, and at the root all others too.
    AllMoves,
}

#[derive(Default)]
struct Node {
    stage: Stage,
    /// Its value without a history, or a draw if it is repeated.
    alone: Value,
    /// Its value in the graph as last solved.
    value: Value,
    edges: Vec<(MoveId, Id)>,
    /// The nodes of the same winner with all their moves, once for each move to here.
    parents: Vec<Id>,
}

pub(super) struct Detours<'a, 'b> {
    inquiry: &'a mut Inquiry<'b>,
    nodes: Vec<Node>,
    edges: usize,
    /// The repeated positions that are not drawn anyway, each with its value alone if that is known.
    obstacles: Vec<(Id, Option<Value>)>,
    /// The depth limit hid a move's value, so that move is missing.
    is_cut: bool,
}

impl<'a, 'b> Detours<'a, 'b> {
    pub(super) fn new(inquiry: &'a mut Inquiry<'b>) -> Self {
        let nodes = vec![Node::default()];
        Self { inquiry, nodes, edges: 0, obstacles: Vec::new(), is_cut: false }
    }

    /// The root's `solution` alone, put right. If a limit comes first, it is a guess.
    pub(super) fn correct(
        mut self,
        mut solution: Solution<MoveId>,
    ) -> Result<Answer<MoveId>, Error> {
        let hope = solution.score;
        let shortfall = self.prove().err().map(Shortfall::of).transpose()?;
        if self.nodes[ROOT].stage != Stage::Absent {
            self.solve();
            self.read(&mut solution, shortfall.is_none())?;
        }
        let Some(shortfall) = shortfall else { return Ok(Answer::Proved(solution)) };
        let estimate = |score: Option<Score>, outcome| {
            Some(Estimate(score.unwrap_or(outcome as Score - 1) * POINT))
        };
        let moves = solution.moves.iter();
        let moves =
            moves.map(|it| MoveGuess { mv: it.mv, estimate: estimate(it.score, it.outcome) });
        Ok(Answer::Guessed(Guess {
            estimate: estimate(solution.score, solution.outcome),
            bounds: hope.map_or(Bounds::ANY, |score| Bounds::new(score, score)),
            best_move: solution.best_move.expect("the game is not over"),
            moves: moves.collect(),
            depth: self.inquiry.query.depth.unwrap_or(solution.line.len().max(1) as u32),
            line: solution.line,
            playouts: 0,
            shortfall,
            nodes: 0,
        }))
    }

    fn prove(&mut self) -> Result<(), Error> {
        let query = self.inquiry.query;
        self.obstacles = self.inquiry.repeated_values()?;
        self.obstacles.retain(|(_, value)| value.is_none_or(|it| it.score != 0));
        self.expand(ROOT, query.all_moves)?;
        let mut wanted = vec![ROOT];
        wanted.extend(self.nodes[ROOT].edges.iter().filter(|_| query.all_moves).map(|it| it.1));
        let mut oldest = ROOT;
        loop {
            self.solve();
            // A missing move cannot better a win of the full score within the depth.
            let is_sure = |&id: &Id| {
                let Node { alone, value, .. } = self.nodes[id];
                value.score == alone.score && Some(value.plies) <= query.depth
            };
            if self.is_cut && !wanted.iter().all(is_sure) {
                return Err(Error::Depth);
            }
            let mut expanded = self.follow_best_play(&wanted)?;
            if expanded == 0 {
                return Ok(());
            }
            let least = self.nodes.len() / NODES_PER_EXPANSION;
            while query.depth.is_none() && expanded < least && oldest < self.nodes.len() {
                if self.is_open(oldest) || self.nodes[oldest].stage == Stage::BestMove {
                    self.expand(oldest, true)?;
                    expanded += 1;
                }
                oldest += 1;
            }
        }
    }

    /// Follows the winner's best move and all of the loser's from the `wanted` nodes, and expands
    /// those whose values are only hopes. Returns how many that was.
    fn follow_best_play(&mut self, wanted: &[Id]) -> Result<usize, Error> {
        let (mut open, mut is_seen) = (VecDeque::from(wanted.to_vec()), Vec::new());
        // What is found early in a round may make the rest of it needless.
        let (mut expanded, most) = (0, self.nodes.len());
        while let Some(id) = open.pop_front().filter(|_| expanded < most) {
            is_seen.resize(self.nodes.len(), false);
            if std::mem::replace(&mut is_seen[id], true) || self.nodes[id].value.score == 0 {
                continue;
            }
            if self.is_open(id) {
                self.expand(id, false)?;
                expanded += 1;
            }
            let node = &self.nodes[id];
            if node.value.score < 0 {
                open.extend(node.edges.iter().map(|&(_, to)| to));
            } else if let Some((_, to)) = self.best_edge(id) {
                open.push_back(to);
            } else if node.stage == Stage::BestMove {
                self.expand(id, true)?;
                expanded += 1;
            }
        }
        Ok(expanded)
    }

    /// Whether this is a leaf from which best play may meet a repeated position. Such play only
    /// passes through positions that are still better for the winner.
    fn is_open(&mut self, id: Id) -> bool {
        let Node { stage, alone, .. } = self.nodes[id];
        let lies_ahead = |&(other, value): &(Id, Option<Value>)| {
            let is_better = |value: Value| {
                self.winner(other, value) == self.winner(id, alone) && merit(value) > merit(alone)
            };
            value.is_none_or(is_better) && self.inquiry.game.may_lead_to(id, other)
        };
        if stage == Stage::Leaf && !self.obstacles.iter().any(lies_ahead) {
            self.nodes[id].stage = Stage::Settled;
        }
        self.nodes[id].stage == Stage::Leaf
    }

    /// Adds the moves of a node: only the best, if it is won and not `all` are asked for.
    fn expand(&mut self, id: Id, all: bool) -> Result<(), Error> {
        let edge_bytes = size_of::<(MoveId, Id)>() + size_of::<Id>();
        self.inquiry.check(size_of_val(&self.nodes[..]) + self.edges * edge_bytes)?;
        let all = all || self.nodes[id].alone.score < 0;
        let (alone, moves) = match self.inquiry.ask(id, self.inquiry.measuring().all_moves(all))? {
            Answer::Proved(it) => {
                let alone = measured(it.score, it.plies).ok_or(Error::Depth)?;
                if !all && alone.score <= 0 {
                    return self.expand(id, true);
                }
                let best = it.best_move.filter(|_| !all).map(|mv| Some((mv, alone)));
                let each = it.moves.iter().map(|it| Some((it.mv, measured(it.score, it.plies)?)));
                (alone, each.chain(best).collect::<Option<_>>().ok_or(Error::Depth)?)
            }
            Answer::Guessed(it)
                if it.shortfall == Shortfall::Depth && all && self.nodes[id].alone.score > 0 =>
            {
                (self.nodes[id].alone, self.moves_within_depth(id)?)
            }
            Answer::Guessed(it) => return Err(it.shortfall.into()),
        };
        let mut edges = Vec::new();
        for (mv, value) in moves {
            let keeps_outcome = value.score.signum() == alone.score.signum();
            if keeps_outcome || id == ROOT {
                let to = self.add(id, mv, value);
                self.nodes[to].parents.extend((all && keeps_outcome).then_some(id));
                edges.push((mv, to));
            }
        }
        self.edges += edges.len();
        let node = &mut self.nodes[id];
        (node.alone, node.edges) = (alone, edges);
        node.stage = if all { Stage::AllMoves } else { Stage::BestMove };
        Ok(())
    }

    /// The moves whose values the depth limit does not hide.
    fn moves_within_depth(&mut self, id: Id) -> Result<Vec<(MoveId, Value)>, Error> {
        self.is_cut = true;
        let mut moves = Vec::new();
        for mv in self.inquiry.game.moves(id, usize::MAX) {
            let to = self.inquiry.game.play(id, mv);
            match self.inquiry.ask(to, self.inquiry.measuring())? {
                Answer::Proved(it) => {
                    let value = measured(it.score, it.plies).ok_or(Error::Depth)?;
                    moves.push((mv, value.before_move(self.sign(id, to))));
                }
                Answer::Guessed(it) if it.shortfall == Shortfall::Depth => {}
                Answer::Guessed(it) => return Err(it.shortfall.into()),
            }
        }
        Ok(moves)
    }

    /// The node after a move that has this `value` in the position alone.
    fn add(&mut self, from: Id, mv: MoveId, value: Value) -> Id {
        let id = self.inquiry.game.play(from, mv);
        self.nodes.resize_with(self.nodes.len().max(id + 1), Node::default);
        let alone = if self.inquiry.is_repeated(id) || value.score == 0 {
            Value::default()
        } else {
            Value { score: value.score * self.sign(from, id), plies: value.plies - 1 }
        };
        let node = &mut self.nodes[id];
        if node.stage == Stage::Absent {
            let stage = if alone.plies == 0 { Stage::Settled } else { Stage::Leaf };
            (node.stage, node.alone, node.value) = (stage, alone, alone);
        }
        id
    }

    /// Retrograde analysis, from the best wins to the worst. What it never reaches is a draw.
    fn solve(&mut self) {
        let (mut decided, mut waiting) = (BinaryHeap::new(), vec![0; self.nodes.len()]);
        for (id, node) in self.nodes.iter_mut().enumerate() {
            node.value = if node.stage == Stage::AllMoves { Value::default() } else { node.alone };
            waiting[id] = if node.alone.score > 0 { 1 } else { node.edges.len() };
            if node.value.score != 0 && !node.parents.is_empty() {
                decided.push((merit(node.value), id));
            }
        }
        while let Some(((size, Reverse(plies)), id)) = decided.pop() {
            for index in 0..self.nodes[id].parents.len() {
                let parent = self.nodes[id].parents[index];
                if waiting[parent] == 1 {
                    let node = &mut self.nodes[parent];
                    node.value =
                        Value { score: size, plies }.before_move(node.alone.score.signum());
                    decided.push((merit(node.value), parent));
                }
                waiting[parent] = waiting[parent].saturating_sub(1);
            }
        }
    }

    /// Writes the values of the graph into `solution`. Unless they are proved, its line is one move.
    fn read(&mut self, solution: &mut Solution<MoveId>, is_proved: bool) -> Result<(), Error> {
        let told = |value: Value| (value.outcome(), Some(value.score), value.distance());
        let root = &self.nodes[ROOT];
        (solution.outcome, solution.score, solution.plies) = told(root.value);
        for (it, &(_, to)) in solution.moves.iter_mut().zip(&root.edges) {
            (it.outcome, it.score, it.plies) = told(self.value_by(ROOT, to));
        }
        if root.alone.score == 0 {
            return Ok(());
        }
        let limit = self.inquiry.query.line_limit.unwrap_or(usize::MAX);
        let limit = if is_proved { limit } else { limit.min(1) };
        let (mut line, mut id) = (Vec::new(), ROOT);
        if root.value.score == 0 {
            line = self.way_to_repetition();
        } else {
            while let Some((mv, to)) = self.best_edge(id).filter(|_| line.len() < limit.max(1)) {
                line.push(mv);
                id = to;
            }
        }
        solution.best_move = line.first().copied().or(solution.best_move);
        (solution.is_progress_proved, solution.line_complete) = (true, false);
        if is_proved && id != ROOT && line.len() <= limit {
            let query = self.inquiry.measuring().line_limit(limit - line.len());
            if let Answer::Proved(rest) = self.inquiry.ask(id, query)? {
                line.extend(rest.line);
                solution.line_complete = rest.line_complete;
            }
        }
        line.truncate(limit);
        solution.line = line;
        Ok(())
    }

    /// The shortest line from the root to a repeated position in which every move keeps the draw.
    fn way_to_repetition(&self) -> Vec<MoveId> {
        let (mut open, mut came_by) = (VecDeque::from([ROOT]), vec![None; self.nodes.len()]);
        while let Some(id) = open.pop_front() {
            if self.inquiry.is_repeated(id) {
                let steps =
                    std::iter::successors(came_by[id], |&(_, from): &(_, Id)| came_by[from]);
                let mut line: Vec<_> = steps.map(|(mv, _)| mv).collect();
                line.reverse();
                return line;
            }
            for &(mv, to) in &self.nodes[id].edges {
                if to != ROOT && came_by[to].is_none() && self.nodes[to].value.score == 0 {
                    came_by[to] = Some((mv, id));
                    open.push_back(to);
                }
            }
        }
        Vec::new()
    }

    /// A move that keeps the value and the distance of a node that is won or lost.
    fn best_edge(&self, id: Id) -> Option<(MoveId, Id)> {
        let Node { edges, value, .. } = &self.nodes[id];
        let mut best = edges.iter().copied().filter(|&(_, to)| self.value_by(id, to) == *value);
        match self.inquiry.query.ties {
            Ties::Random(seed) => best.min_by_key(|it| FixedState::with_seed(seed).hash_one(it.1)),
            Ties::First | Ties::Any => best.next(),
        }
    }

    /// The value of the move between two nodes, for its maker.
    fn value_by(&self, from: Id, to: Id) -> Value {
        self.nodes[to].value.before_move(self.sign(from, to))
    }

    fn sign(&self, from: Id, to: Id) -> Score {
        let game = &self.inquiry.game;
        if game.is_first_to_move(from) == game.is_first_to_move(to) { 1 } else { -1 }
    }

    /// Whether it is the first player who wins a position of this `value`.
    fn winner(&self, id: Id, value: Value) -> bool {
        self.inquiry.game.is_first_to_move(id) == (value.score > 0)
    }
}

/// How good a value is for its winner. It rises with each move of the winner's best play.
fn merit(value: Value) -> (Score, Reverse<u32>) {
    (value.score.abs(), Reverse(value.plies))
}
