//! Games in which stones are placed so that every group keeps a liberty, and none is ever taken.
//!
//! A cell that is barred to a player stays so: it is the last liberty of an enemy group, or a stone
//! there would have none, and further stones only take liberties away. So a player has at most the
//! moves that are legal now. An *eye*, an empty cell with only one player's stones beside it, is barred
//! to the other. Of the eyes that join some groups, their owner can fill all but one at any time.

use bestmove_solver_core::Error;
use smallvec::SmallVec;

use super::effort::{Effort, Table};
use super::frames::{Frames, turns};
use super::shapes::{Shapes, touching};
use super::{Family, Scratch, pieces};
use crate::rules::machine::{Bits, Position};
use crate::rules::reader::Rules;
use crate::rules::tables::{Action, Cell, Enclosure, Kind, Turn, What};

/// The leaf solver takes positions with up to so many empty cells.
const LEAF_CELLS: u32 = 15;

#[derive(Debug)]
pub(super) struct Breathing<B> {
    board: B,
    links: Shapes<B>,
    frames: Frames<B>,
    pieces: [Kind; 2],
}

/// The stones of the player to move, those of the other, and the empty cells.
pub(super) type Board<B> = [B; 3];
/// The liberties of each group of those two players.
type Groups<B> = [SmallVec<[B; 16]>; 2];

/// What the liberties of one player's groups show.
#[derive(Clone, Copy, Default)]
struct Survey<B> {
    /// The liberties that are a group's only one, and the others.
    last: B,
    spare: B,
}

impl<B: Bits> Survey<B> {
    #[inline(always)]
    fn with(self, liberties: B) -> Self {
        let last = if liberties.has_several() { B::NONE } else { liberties };
        Self { last: self.last | last, spare: self.spare | liberties ^ last }
    }
}

impl<B: Bits> Breathing<B> {
    /// Makes `next` the groups after a `stone` of the player to move.
    #[inline(always)]
    fn play(&self, [own, others]: &Groups<B>, [stone, empty]: [B; 2], next: &mut Groups<B>) {
        next.iter_mut().for_each(SmallVec::clear);
        others.iter().for_each(|&it| next[0].push(it & !stone));
        let mut joined = self.links.partners(stone) & empty;
        for &group in own {
            if (group & stone).any() { joined = joined | group } else { next[1].push(group) }
        }
        next[1].push(joined & !stone);
    }

    /// Whether the player to move wins, or else its moves and how good they look.
    #[inline(always)]
    fn judge(&self, groups: &Groups<B>, empty: B) -> Result<bool, (B, i32)> {
        let airy = self.links.partners(empty) & empty;
        let [own, others] =
            groups.each_ref().map(|it| it.iter().copied().fold(Survey::default(), Survey::with));
        let legal =
            [(own, others), (others, own)].map(|(own, others)| (airy | own.spare) & !others.last);
        let [mine, theirs] = legal.map(B::count);
        let eyes = [others, own].map(|enemy| empty & !(airy | enemy.last | enemy.spare));
        let sure = |side: usize| {
            let (mut seen, mut moves) = (B::NONE, 0);
            for eyes in groups[side].iter().map(|&it| it & eyes[side]).filter(|it| it.has_several())
            {
                moves += (eyes & !seen).count() - u32::from(!(eyes & seen).any());
                seen = seen | eyes;
            }
            moves
        };
        if mine == 0 || eyes[1].count() > mine && sure(1) >= mine {
            return Ok(false);
        } else if theirs == 0 || eyes[0].count() > theirs + 1 && sure(0) > theirs {
            return Ok(true);
        }
        let good = 8 * mine + 2 * eyes[0].count() + own.spare.count() + airy.count();
        let bad = 4 * theirs + 2 * eyes[1].count() + 2 * others.spare.count();
        Err((legal[0], good as i32 - bad as i32))
    }

    /// Whether the player to move wins.
    fn wins(
        &self,
        ([own, others, empty], key): (Board<B>, Board<B>),
        groups: &Groups<B>,
        known: &mut Table<Board<B>, bool>,
        effort: &Effort<'_>,
    ) -> Result<bool, Error> {
        let moves = match known.get(&key).map_or_else(|| self.judge(groups, empty), Ok) {
            Ok(wins) => return Ok(wins),
            Err((moves, _)) => moves,
        };
        effort.count()?;
        let after = |cell: Cell| [others, own | B::bit(cell), empty ^ B::bit(cell)];
        let (mut next, mut waiting) =
            (Groups::default(), SmallVec::<[(i32, Cell, Board<B>); 16]>::new());
        let wins = 'search: {
            for cell in moves.cells() {
                self.play(groups, [B::bit(cell), empty], &mut next);
                match self.judge(&next, empty ^ B::bit(cell)) {
                    Ok(false) => break 'search true,
                    Ok(true) => {}
                    Err((_, promise)) => {
                        let key = self.frames.normal(after(cell));
                        known.prefetch(&key);
                        waiting.push((promise, cell, key));
                    }
                }
            }
            if waiting.iter().any(|it| known.get(&it.2) == Some(false)) {
                break 'search true;
            }
            waiting.sort_by_key(|it| it.0);
            for &(_, cell, key) in &waiting {
                self.play(groups, [B::bit(cell), empty], &mut next);
                if !self.wins((after(cell), key), &next, known, effort)? {
                    break 'search true;
                }
            }
            false
        };
        known.put(key, wins, effort.memory);
        Ok(wins)
    }

    fn read(&self, position: &Position<B>) -> (Board<B>, Groups<B>) {
        let ([own, others], empty) =
            (pieces(position, self.pieces), position.holding(What::EMPTY) & self.board);
        let liberties = |stones: B| {
            self.links.regions(stones, stones).map(|it| self.links.partners(it) & empty).collect()
        };
        ([own, others, empty], [own, others].map(liberties))
    }

    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let tables = &rules.tables;
        let [first, second] = tables.turns.each_ref().map(|turn| turn.moves.first()?.piece);
        let pieces = [first?, second?];
        let is_plain = |(side, turn): (usize, &Turn)| {
            let [own, enemy] = [side, 1 - side].map(|it| What::of([pieces[it]]));
            let action = Action::Place(Some(Enclosure { own, enemy, captures: false }));
            tables.only_places(turn, action)
        };
        (first != second && tables.turns.iter().enumerate().all(is_plain)).then_some(())?;
        let pairs = touching(&tables.neighbours)?;
        let frames = Frames::new(&[&pairs], &tables.neighbours, &turns(rules, &[&pairs]));
        Some(Self { board: B::of(tables.board()), links: Shapes::new(&pairs), frames, pieces })
    }
}

impl<B: Bits> Family<B> for Breathing<B> {
    fn promise(&self, position: &Position<B>) -> i32 {
        let ([.., empty], groups) = self.read(position);
        super::ranked(self.judge(&groups, empty).map_err(|it| it.1))
    }

    fn solve(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        effort: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        ((position.holding(What::EMPTY) & self.board).count() <= LEAF_CELLS).then(|| {
            let (board, groups) = self.read(position);
            self.wins((board, self.frames.normal(board)), &groups, &mut scratch.liberties, effort)
        })
    }
}
