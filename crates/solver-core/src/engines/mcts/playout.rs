//! Plays a game out at random, leaning to moves that have done well, and away from plain losses.

use rand::RngExt;

use super::kinds::Kind;
use super::{MOST_MOVES, Search, after};
use crate::model::{Error, Game, Score, Side, checked_score};

/// A move is the best of so many, by how such moves have done.
const DRAWS: u32 = 2;
/// So many more moves are tried where the hints say that one loses.
const RETRIES: u32 = 3;

impl<G: Game> Search<'_, G> {
    /// The root's score at the end of a game from `state`, unless that goes on for too long.
    pub(super) fn playout(
        &mut self,
        mut state: G::State,
        mut side: Side,
    ) -> Result<Option<Score>, Error> {
        let game = self.lore.game;
        for _ in 0..self.most_plies {
            self.listed.clear();
            self.listed.extend(game.moves(&state).take(MOST_MOVES));
            if self.listed.is_empty() {
                return Ok(Some(side.orient(checked_score(game, &state)?)));
            }
            self.pace.spend(self.listed.len())?;
            let (mut reply, mut retries) = (self.reply(side), RETRIES);
            let (kind, next, known) = loop {
                let (index, kind) = reply.take().unwrap_or_else(|| self.draw(side));
                let next = game.play(&state, self.listed.swap_remove(index));
                let known = self.hinted(next.state()).score();
                let loses = known.is_some_and(|score| score * next.sign() < 0);
                if !loses || retries == 0 || self.listed.is_empty() {
                    break (kind, next, known);
                }
                retries -= 1;
            };
            self.tree.note_move(side, kind);
            self.habits.note_move(side, kind);
            (side, state) = (after(side, &next), next.into_state());
            if let Some(score) = known {
                return Ok(Some(side.orient(score)));
            }
        }
        Ok(None)
    }

    /// The last good reply's place among the listed moves, if it is legal.
    #[inline]
    fn reply(&self, side: Side) -> Option<(usize, Kind)> {
        let kind = self.habits.reply(side);
        let reply = self.kinds.get(side, kind)?;
        Some((self.listed.iter().position(|&mv| mv == reply)?, kind))
    }

    /// The place of the best of a few listed moves, drawn at random.
    #[inline]
    fn draw(&mut self, side: Side) -> (usize, Kind) {
        let mut best = (f32::NEG_INFINITY, 0, 0);
        for _ in 0..DRAWS {
            let index = self.generator.random_range(0..self.listed.len() as u32) as usize;
            let kind = self.kinds.number(side, self.listed[index]);
            let merit = self.habits.merit(side, kind);
            if merit > best.0 {
                best = (merit, index, kind);
            }
        }
        (best.1, best.2)
    }
}
