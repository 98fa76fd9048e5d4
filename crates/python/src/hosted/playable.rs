//! What makes a game written in Python one that `analysis` takes.

use bestmove::system::output::printable;
use bestmove_analysis::proof::Claim;
use bestmove_analysis::{Board, Commentary, Effort, Engine, Facts, Options, Playable, Replay};
use bestmove_solver_core::{Notation, Side};
use pyo3::prelude::*;

use super::game::{Hosted, Spelling};
use super::graph::{Id, Move};
use super::notation::NEEDS_POSITION;
use super::{hints, stacks};

impl Playable for Hosted {
    fn engine(self) -> Engine<Self> {
        hints::engine(self).interpreted(stacks::enter)
    }

    fn side_to_move(&self, &id: &Id) -> Option<usize> {
        self.sides.as_ref()?;
        self.with(|graph, py| graph.side(py, id)).map(Side::index)
    }

    /// Only the command line and the page ask for a game's `board`.
    fn board(&self, &id: &Id, side: usize) -> Board {
        let is_typed = self.spelling == Spelling::Typed;
        if is_typed { self.with(|graph, py| graph.board(py, id, side)) } else { Board::default() }
    }

    fn clicks(&self, _: &Id, _: usize, mv: Move) -> Vec<String> {
        self.squares(mv).unwrap_or_else(|| vec![self.format_move(mv)])
    }

    fn picture(&self, &id: &Id, side: usize, marked: &[Move]) -> String {
        let has_own = self.with(|graph, py| {
            Ok(graph.game.bind(py).getattr_opt("picture")?.is_some_and(|it| it.is_callable()))
        });
        let board = if has_own { Board::default() } else { self.board(&id, side) };
        let targets = marked.iter().filter_map(|&mv| board.target(self.clicks(&id, side, mv)));
        let drawn = board.picture(&targets.collect::<Vec<_>>());
        let picture = drawn.unwrap_or_else(|| self.with(|graph, py| graph.picture(py, id)));
        if self.spelling != Spelling::Typed {
            return picture;
        }
        // A state may come from a file, and is about to reach a terminal.
        let lines = picture.lines().map(|line| printable(&line.replace('\t', " ")));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn describe_move(&self, mv: Move) -> String {
        let name = self.format_move(mv);
        let squares = self.squares(mv).map(|squares| squares.join("-"));
        match squares.filter(|squares| !squares.is_empty() && *squares != name) {
            Some(squares) => format!("{name} ({squares})"),
            None => name,
        }
    }

    fn options(&self) -> Option<Options> {
        let options = Options::default();
        Some(if self.needs_position { options.with(NEEDS_POSITION, true) } else { options })
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }

    fn effort(&self) -> &dyn Effort<Self> {
        self
    }
}

impl Commentary<Self> for Hosted {
    fn rules_name(&self) -> Option<String> {
        Some(self.name.clone())
    }
}

impl Effort<Self> for Hosted {
    fn insists_on_distance(&self) -> bool {
        true
    }

    fn lasting_name(&self, &id: &Id) -> Option<String> {
        Some(self.with(|graph, py| {
            let identity = py.import("bestmove._identity")?;
            identity.call_method1("lasting_name", (graph.state(py, id),))?.extract()
        }))
    }

    fn is_single_threaded(&self) -> bool {
        true
    }

    fn shares_states_with(&self, other: &Self) -> bool {
        self.shares_graph_with(other)
    }
}

impl Hosted {
    fn squares(&self, mv: Move) -> Option<Vec<String>> {
        let is_typed = self.spelling == Spelling::Typed;
        is_typed.then(|| self.with(|graph, py| graph.clicks(py, mv.edge))).flatten()
    }

    pub(super) fn facts(&self) -> Facts {
        Facts { sides: self.sides.clone(), ..Facts::named(Claim::PYTHON) }
    }

    /// This game, in the position of this `id`.
    pub(super) fn replay(&self, id: Id) -> Box<dyn Replay> {
        <dyn Replay>::new(self.facts(), self.clone(), id)
    }
}
