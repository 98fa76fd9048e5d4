//! A game's rules at one size, as sets of cells. No word of the file is left in them.
//!
//! The reader makes them, the machine plays by them, and all that is derived comes from them alone.

use std::collections::BTreeSet;

/// A set of cells, a bit for each.
pub(super) type Cells = u128;
/// A cell's number. The cells of a board count from 0, with no gaps.
pub(super) type Cell = u8;
/// The number of a kind of piece. A blocked cell holds a piece that nobody owns.
pub(super) type Kind = u8;

pub(super) const MOST_CELLS: usize = 128;
pub(super) const MOST_KINDS: usize = 7;

pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as Cell)?;
        cells &= cells - 1;
        Some(cell)
    })
}

pub(super) fn set_of(cells: impl IntoIterator<Item = Cell>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// The cells `within` a set that steps to `neighbours` reach from the `seeds`, and the seeds.
pub(super) fn flood(seeds: Cells, within: Cells, neighbours: &[Cells]) -> Cells {
    let (mut all, mut fresh) = (0, seeds);
    while fresh != 0 {
        all |= fresh;
        fresh = members(fresh).fold(0, |it, at| it | neighbours[usize::from(at)]) & within & !all;
    }
    all
}

/// What a cell may hold: some kinds of piece, and perhaps nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct What(u8);

impl What {
    pub(super) const NOTHING: Self = Self(0);
    pub(super) const EMPTY: Self = Self(1 << MOST_KINDS);
    pub(super) const OCCUPIED: Self = Self(!Self::EMPTY.0);

    pub(super) fn of(kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | 1 << kind))
    }

    #[inline]
    pub(super) fn has(self, kind: Kind) -> bool {
        self.0 >> kind & 1 == 1
    }

    #[inline]
    pub(super) fn has_empty(self) -> bool {
        self.meets(Self::EMPTY)
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
        (0..MOST_KINDS as Kind).filter(move |&kind| self.has(kind))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tables {
    /// For each cell, those beside it.
    pub(super) neighbours: Vec<Cells>,
    /// For each kind, where it stands at the start.
    pub(super) start: Vec<Cells>,
    /// For each kind, how many are in hand at the start, unless the supply has no end.
    pub(super) hands: Vec<Option<u8>>,
    pub(super) turns: [Turn; 2],
}

impl Tables {
    pub(super) fn cells(&self) -> usize {
        self.neighbours.len()
    }

    pub(super) fn board(&self) -> Cells {
        Cells::MAX >> (MOST_CELLS - self.cells())
    }

    pub(super) fn kinds(&self) -> std::ops::Range<Kind> {
        0..self.start.len() as Kind
    }

    /// The rules of both players' moves, and of their second parts.
    pub(super) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.turns.iter().flat_map(|turn| &turn.moves).flat_map(Rule::parts)
    }

    /// Whether a rule asks nothing but what its target holds, and does nothing but its action.
    pub(super) fn is_unconditional(&self, rule: &Rule) -> bool {
        let bare = Rule::new(rule.action, rule.routes.clone(), rule.onto);
        *rule == Rule { piece: rule.piece, to: self.board(), ..bare }
    }

    /// Whether the one move of a `turn` is this action, on any empty cell, with no end of pieces.
    pub(super) fn only_places(&self, turn: &Turn, action: Action) -> bool {
        let [rule] = &turn.moves[..] else { return false };
        self.is_unconditional(rule)
            && (rule.action, rule.onto) == (action, What::EMPTY)
            && rule.routes.iter().cloned().eq(members(self.board()).map(|cell| vec![cell]))
            && rule.piece.is_some_and(|kind| self.hands[usize::from(kind)].is_none())
    }
}

/// What one player may do, and what is judged afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    /// The compulsory ones come first. Where two give the same move, the earlier counts.
    pub(super) moves: Vec<Rule>,
    /// The first that holds after this player's move ends the game.
    pub(super) ends: Vec<End>,
    /// Whether this player passes when blocked, unless the other would pass too.
    pub(super) passes: bool,
    /// This player's result when there is no move, not even a pass.
    pub(super) blocked: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Wins,
    Loses,
    Draws,
    /// A win with more of the first than of the second, and a loss with fewer.
    Counts(What, What),
}

impl Verdict {
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Wins => Self::Loses,
            Self::Loses => Self::Wins,
            Self::Draws => Self::Draws,
            Self::Counts(more, fewer) => Self::Counts(fewer, more),
        }
    }
}

/// One way to move, for one kind of piece.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rule {
    pub(super) is_compulsory: bool,
    pub(super) action: Action,
    /// The kind that is placed or moved. A removal has none.
    pub(super) piece: Option<Kind>,
    /// Sorted. The [`Action`] says what the cells of each are.
    pub(super) routes: Vec<Vec<Cell>>,
    /// What the target must hold.
    pub(super) onto: What,
    /// Where the piece may land, if its route leaves a choice.
    pub(super) to: Cells,
    /// What must be beside the target, what must not, and what must be beside the origin.
    pub(super) beside: Option<What>,
    pub(super) not_beside: Option<What>,
    pub(super) from_beside: Option<What>,
    pub(super) when: Vec<Test>,
    /// What the origin holds afterwards.
    pub(super) leaves: Option<Kind>,
    /// What the piece becomes if it lands on these cells.
    pub(super) promotion: Option<(Kind, Cells)>,
    /// The ways to make the second part of the move, if it has one.
    pub(super) then: Vec<Rule>,
    pub(super) may_stop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    /// Covers the cells of a route, which are sorted.
    Place(Option<Enclosure>),
    /// Covers the first cell of a route. Any second is the one below it, and must be occupied.
    Drop,
    /// Empties the cells of a route, which are sorted.
    Remove,
    /// Empties the first cell of a route, and those of the others that hold a target too.
    Sweep,
    /// Goes from the first cell of a route to the second.
    Step,
    /// Leaves the board from the one cell of a route.
    Exit,
    /// Goes from the first cell of a route along the others, as far as they are empty.
    Slide(Stride),
    /// The same for a new piece, from where the first part of the move ended.
    Shoot(Stride),
    /// Goes from the first cell of a route over the second to the third, and so on.
    Hop(Hop),
}

/// What becomes of groups without liberties. The placed piece's own group must always have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Enclosure {
    pub(super) own: What,
    pub(super) enemy: What,
    /// If not, a move may not enclose at all.
    pub(super) captures: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stride {
    pub(super) least: u8,
    /// Whether the piece must go as far as it can.
    pub(super) is_full: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hop {
    pub(super) over: What,
    pub(super) captures: bool,
    /// Whether it may go on along any route from where it lands.
    pub(super) turns: bool,
    /// Whether the piece must go as far as it can.
    pub(super) is_full: bool,
}

impl Action {
    /// Whether it takes a piece from the hand or the supply.
    pub(super) fn adds(self) -> bool {
        matches!(self, Self::Place(_) | Self::Drop | Self::Shoot(_))
    }

    /// Whether it takes a piece from the first cell of a route.
    pub(super) fn moves(self) -> bool {
        matches!(self, Self::Step | Self::Exit | Self::Slide(_) | Self::Hop(_))
    }

    pub(super) fn is_turning(self) -> bool {
        matches!(self, Self::Hop(Hop { turns: true, .. }))
    }

    /// Whether it captures in a chain that may turn, so that its ends do not tell its path.
    pub(super) fn has_path(self) -> bool {
        matches!(self, Self::Hop(Hop { captures: true, turns: true, .. }))
    }
}

impl Rule {
    /// A rule with no piece, no conditions and no effects beyond its action.
    pub(super) fn new(action: Action, routes: Vec<Vec<Cell>>, onto: What) -> Self {
        Self {
            is_compulsory: false,
            action,
            piece: None,
            routes,
            onto,
            to: Cells::MAX,
            beside: None,
            not_beside: None,
            from_beside: None,
            when: Vec::new(),
            leaves: None,
            promotion: None,
            then: Vec::new(),
            may_stop: false,
        }
    }

    /// Itself, and the ways to make its second part.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.then)
    }

    /// The cells that it may fill or empty by `route`. For a chain that turns they may be too many.
    pub(super) fn targets(&self, route: &[Cell]) -> Cells {
        let ahead = route[1..].iter().copied();
        self.to
            & match self.action {
                Action::Place(_) | Action::Remove | Action::Sweep => set_of(route.iter().copied()),
                Action::Drop => 1 << route[0],
                Action::Step | Action::Exit => set_of(ahead),
                Action::Slide(stride) | Action::Shoot(stride) => {
                    set_of(ahead.skip(usize::from(stride.least) - 1))
                }
                Action::Hop(Hop { turns: true, .. }) => Cells::MAX,
                Action::Hop(_) => set_of(ahead.skip(1).step_by(2)),
            }
    }

    /// What its piece is once it has landed on `cell`.
    pub(super) fn piece_on(&self, cell: Cell) -> Option<Kind> {
        let promoted = self.promotion.filter(|&(_, cells)| cells >> cell & 1 == 1);
        promoted.map(|(kind, _)| kind).or(self.piece)
    }

    /// Whether a move by it and one by `other` may have the same name.
    pub(super) fn may_coincide(&self, other: &Self) -> bool {
        let sort = |Self { piece, action, .. }: &Self| {
            (*piece, action.moves(), *action == Action::Exit, action.has_path())
        };
        let names = |it: &Self| -> BTreeSet<[Cells; 2]> {
            let named = |route: &Vec<Cell>| match it.action {
                Action::Place(_) | Action::Remove => vec![[it.targets(route), 0]],
                Action::Drop | Action::Sweep | Action::Exit => vec![[1 << route[0], 0]],
                _ => members(it.targets(route)).map(|to| [1 << route[0], 1 << to]).collect(),
            };
            it.routes.iter().flat_map(named).collect()
        };
        sort(self) == sort(other)
            && self.onto.meets(other.onto)
            && !names(self).is_disjoint(&names(other))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct End {
    /// The result for the player who has moved.
    pub(super) verdict: Verdict,
    pub(super) test: Test,
    pub(super) when: Vec<Test>,
}

/// A condition on the cells that hold `of`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Test {
    pub(super) of: What,
    pub(super) form: Form,
}

/// Each list in it is sorted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// For one of these pairs, they are all of the first set and none of the second.
    Pattern(Vec<[Cells; 2]>),
    /// So many of them are in one of these sets, with those in hand if `with_hand`.
    Count { within: Vec<Cells>, least: u32, most: u32, with_hand: bool },
    /// One group of them touches all these sets.
    Connect(Vec<Cells>),
    /// They are one group.
    United,
    /// The move has left at least so many fewer of them.
    Captured(u32),
}
