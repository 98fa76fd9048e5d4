//! A rules file's game on the command line and on the page.

use std::time::Duration;

use bestmove_analysis::{AnyGame, Board, Commentary, Effort, Engine, Options, Playable};
use bestmove_solver_core::solved::WholeGame;
use bestmove_solver_core::{Game, Solver};

use super::derived::{Knowledge, Packing, is_out_of_reach};
use super::machine::{Bits, Move, Position, RulesGame};
use super::ranks;
use super::reader::Rules;
use super::tables::Action;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

impl Rules {
    /// Whether words of this width hold its positions and its keys.
    pub(super) fn fits<B: Bits>(&self) -> bool {
        let tables = &self.tables;
        tables.cells() <= B::CELLS
            && tables.kinds().len() <= B::KINDS
            && Packing::new(tables).words <= B::KEY_WORDS
    }

    pub(super) fn into_game(self) -> AnyGame {
        if self.fits::<u64>() {
            RulesGame::<u64>::new(self).into()
        } else {
            RulesGame::<u128>::new(self).into()
        }
    }
}

impl<B: Bits> Playable for RulesGame<B> {
    fn options(&self) -> Option<Options> {
        Some(self.0.rules.file.options(&self.0.rules.settings))
    }

    fn engine(self) -> Engine<Self> {
        let knowledge = Knowledge::of(&self);
        Solver::new(self).trusted_hints(knowledge).into()
    }

    fn side_to_move(&self, position: &Position<B>) -> Option<usize> {
        Some(position.status.side().index())
    }

    fn board(&self, position: &Position<B>, _: usize) -> Board {
        self.0.rules.board(&position.resized())
    }

    fn clicks(&self, _: &Position<B>, _: usize, mv: Move) -> Vec<String> {
        let (rules, mut clicks) = (&self.0.rules, Vec::new());
        for gesture in self.0.gestures(mv).filter(|_| mv != Move::PASS) {
            clicks.extend(gesture.cells.iter().map(|&cell| rules.layout.name(cell).to_owned()));
            clicks.extend(gesture.choice.map(|kind| rules.letter(kind).to_string()));
            clicks.extend((gesture.action == Action::Exit).then(|| "off".to_owned()));
        }
        clicks
    }

    fn is_pass(&self, mv: Move) -> bool {
        mv == Move::PASS
    }

    fn default_time(&self, position: &Position<B>) -> Option<Duration> {
        is_out_of_reach(self, position).then_some(DEFAULT_TIME)
    }

    fn effort(&self) -> &dyn Effort<Self> {
        self
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }
}

impl<B: Bits> Effort<Self> for RulesGame<B> {
    fn insists_on_distance(&self) -> bool {
        true
    }

    fn distance_time(&self) -> Option<Duration> {
        Some(DEFAULT_TIME)
    }

    fn with_ranks(&self, whole: WholeGame<Self>) -> WholeGame<Self> {
        ranks::offer(self, whole)
    }

    fn may_name_any_best_move(&self) -> bool {
        true
    }
}

impl<B: Bits> Commentary<Self> for RulesGame<B> {
    fn rules_name(&self) -> Option<String> {
        Some(self.0.rules.file.describe(&self.0.rules.settings))
    }

    fn why_over(&self, position: &Position<B>) -> Option<String> {
        let is_blocked = !position.status.has_ended() && self.is_over(position);
        is_blocked.then(|| "the player to move has no move".to_owned())
    }
}
