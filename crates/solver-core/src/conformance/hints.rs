use bestmove_hashtable::Map;

use super::survey::{Survey, listed_moves};
use super::{Breach, Check, Promise, Sampling, Spot, Truth};
use crate::engines::memo::Memo;
use crate::limits::{Control, Watch};
use crate::model::{Bounds, Game, Hints, Leaf, MAX_SCORE, NoHints, Score};

/// The memory for solving positions that the survey did not.
const MEMO_BYTES: usize = 64 << 20;

pub(super) struct HintsCheck<'a, G: Game, H: Hints<G>> {
    hints: &'a H,
    context: H::Context,
    /// The positions seen under each key.
    holders: Map<H::Key, Vec<Holder>>,
    /// The positions seen under each canonical one.
    images: Map<G::State, Vec<Holder>>,
    /// Positions that share a key, where the survey did not solve both.
    unsettled: Vec<[Holder; 2]>,
    /// Solves those, and canonical positions, which the survey need not hold.
    memo: Memo<G, NoHints>,
    watch: Watch,
    has_seen_play: bool,
    has_seen_value: bool,
}

#[derive(Clone, Copy)]
struct Holder {
    id: usize,
    moves: usize,
    /// Without the lead.
    truth: Truth,
    lead: Score,
}

impl<G: Game, H: Hints<G>> Check<G> for HintsCheck<'_, G, H> {
    fn inspect(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let range = self.hints.score_range(game);
        holds_value("`score_range`", range, spot.truth)?;
        self.has_seen_play |= !spot.moves.is_empty();
        let Bounds { lower, upper } = spot.truth.bounds;
        self.has_seen_value |=
            !spot.moves.is_empty() && lower.max(range.lower) >= upper.min(range.upper);
        let (stand_in, lead) = self.hints.canonical(game, spot.state).unzip();
        if let Some(key) = self.hints.key(game, stand_in.as_ref().unwrap_or(spot.state)) {
            let (holder, others) =
                (Holder::of(spot, lead.unwrap_or(0)), self.holders.entry(key).or_default());
            let is_open =
                |pair: &[Holder; 2]| pair.iter().any(|it| it.truth.bounds.score().is_none());
            self.unsettled.extend(others.first().map(|&other| [holder, other]).filter(is_open));
            holder.join(others, "a key")?;
        }
        self.check_canonical(game, spot)?;
        self.check_length(game, spot)?;
        self.check_moves_left_out(game, spot)?;
        for target in targets(spot.truth.bounds, range) {
            let bounds = self.hints.bounds(game, spot.state, target);
            holds_value(format_args!("`bounds` for the target {target}"), bounds, spot.truth)?;
            if spot.truth.bounds.score().is_some() {
                self.check_leaf(game, spot, target)?;
            }
        }
        Ok(())
    }

    fn begin(&mut self, game: &G, survey: &Survey<G>, sampling: Sampling, watch: &Watch) {
        let expanded = (0..survey.len()).filter_map(|id| survey.all_edges(id));
        let (positions, moves) =
            expanded.fold((1, 1), |sum, edges| (sum.0 + 1, sum.1 + edges.len()));
        self.watch = Watch::start(&Control::new(), watch.deadline()).paced(game, survey.state(0));
        self.watch.set_budget(Some((sampling.effort / moves.div_ceil(positions)) as u64));
    }

    fn conclude(&mut self, game: &G, survey: &Survey<G>, _: Sampling) -> Result<(), Breach> {
        // The furthest positions are the quickest to solve.
        while let Some(pair) = self.unsettled.pop() {
            let solved = pair.map(|it| Some(it.with(self.solve(game, survey.state(it.id))?)));
            if let [Some(one), Some(other)] = solved {
                one.join(&mut vec![other], "a key")?;
            }
        }
        let cause = format_args!(
            "no unfinished position was solved, so the hints are not checked; \
             give the check more effort, or a start nearer the end"
        );
        Promise::Coverage.require(self.has_seen_value || !self.has_seen_play, cause)
    }
}

impl<'a, G: Game, H: Hints<G>> HintsCheck<'a, G, H> {
    pub(super) fn new(hints: &'a H) -> Self {
        Self {
            hints,
            context: H::Context::default(),
            holders: Map::new(),
            images: Map::new(),
            unsettled: Vec::new(),
            memo: Memo::default(),
            watch: Watch::default(),
            has_seen_play: false,
            has_seen_value: false,
        }
    }

    fn check_canonical(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let Some((stand_in, lead)) = self.hints.canonical(game, spot.state) else { return Ok(()) };
        let holder = Holder::of(spot, lead);
        let unknown = Truth { bounds: Bounds::ANY, plies: None };
        let truth = holder.truth.bounds.score().and_then(|_| self.solve(game, &stand_in));
        let moves = listed_moves(game, &stand_in).len();
        let other = Holder { moves, truth: truth.unwrap_or(unknown), lead: 0, ..holder };
        if let Some(difference) = holder.difference(&other) {
            let cause = format_args!(
                "less its lead of {lead}, this should be the same game as its canonical position, \
                 but {difference}"
            );
            return Err(Promise::Key.broken(cause));
        }
        holder.join(self.images.entry(stand_in).or_default(), "a canonical position")
    }

    /// The value by the rules alone, while the effort lasts and no loop is met.
    fn solve(&mut self, game: &G, state: &G::State) -> Option<Truth> {
        self.watch.check().ok()?;
        self.memo.fill((game, &NoHints), state, MEMO_BYTES, &self.watch).ok()?;
        let value = self.memo.value(game, &NoHints, state)?;
        Some(Truth { bounds: Bounds::new(value.score, value.score), plies: value.distance() })
    }

    fn check_length(&self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let Some(left) = self.hints.plies_left(game, spot.state) else {
            let cause = format_args!("the hints say that play ends, but it can go on for ever");
            let holds = spot.length.is_some() || !self.hints.play_ends(game, spot.state);
            return Promise::Length.require(holds, cause);
        };
        let lasts = match spot.length {
            Some(length) if length <= left => return Ok(()),
            Some(length) => format!("for {length} plies"),
            None => "for ever".to_owned(),
        };
        Err(Promise::Length
            .broken(format_args!("`plies_left` is {left}, but play can go on {lasts}")))
    }

    fn check_moves_left_out(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let hints = self.hints;
        let is_worth_trying = hints.worth_trying(game, spot.state);
        let has_more = || game.moves(spot.state).nth(spot.moves.len()).is_some();
        if spot.moves.iter().all(|&mv| is_worth_trying(mv)) || has_more() {
            return Ok(());
        }
        let value = spot.truth.bounds.score();
        let may_keep_value = |&mv: &G::Move| {
            let next = game.play(spot.state, mv);
            let after = value.and_then(|_| self.solve(game, next.state())?.bounds.score());
            after.is_none_or(|after| Some(next.sign() * after) == value)
        };
        let holds = spot.moves.iter().filter(|&&mv| is_worth_trying(mv)).any(may_keep_value);
        Promise::Value.require(holds, format_args!("`worth_trying` leaves out every best move"))
    }

    fn check_leaf(&mut self, game: &G, spot: &Spot<'_, G>, target: Score) -> Result<(), Breach> {
        let mut leaf = Leaf { target, nodes: 0, memory: MEMO_BYTES, watch: &Watch::default() };
        let claim = match self.hints.solve_leaf(game, spot.state, &mut self.context, &mut leaf) {
            Ok(None) => return Ok(()),
            Ok(Some(score)) if score >= target => Bounds { lower: score, ..Bounds::ANY },
            Ok(Some(score)) => Bounds { upper: score, ..Bounds::ANY },
            Err(error) => {
                return Err(Promise::Value.broken(format_args!("`solve_leaf` failed: {error}")));
            }
        };
        holds_value(format_args!("`solve_leaf` for the target {target}"), claim, spot.truth)
    }
}

impl Holder {
    fn of<G: Game>(&Spot { id, moves, truth, .. }: &Spot<'_, G>, lead: Score) -> Self {
        Self { id, moves: moves.len(), truth, lead }.with(truth)
    }

    /// The same position, where `truth` is known of it with its lead.
    fn with(self, truth: Truth) -> Self {
        let (Bounds { lower, upper }, lead) = (truth.bounds, self.lead);
        let is_open = |bound: Score| bound.abs() == MAX_SCORE && lower != upper;
        let less_lead = |bound: Score| {
            if is_open(bound) {
                bound
            } else {
                bound.saturating_sub(lead).clamp(-MAX_SCORE, MAX_SCORE)
            }
        };
        Self {
            truth: Truth { bounds: Bounds::new(less_lead(lower), less_lead(upper)), ..truth },
            ..self
        }
    }

    /// Joins those who share something with it, if it can be the same game as each.
    fn join(self, others: &mut Vec<Self>, shared: &str) -> Result<(), Breach> {
        for other in others.iter() {
            if let Some(difference) = self.difference(other) {
                let cause = format_args!("these positions share {shared}, but {difference}");
                return Err(Promise::Key.broken(cause).between([self.id, other.id]));
            }
        }
        if others.iter().all(|other| other.truth != self.truth) {
            others.push(self);
        }
        Ok(())
    }

    fn difference(&self, other: &Self) -> Option<String> {
        if !self.truth.allows(other.truth.bounds) {
            return Some(format!("their values are {} and {}", self.truth, other.truth));
        }
        // The lead decides who hurries and who delays.
        match self.truth.plies.zip(other.truth.plies).filter(|_| self.lead == other.lead) {
            Some((one, other)) if one != other => {
                Some(format!("they end in {one} and in {other} plies"))
            }
            _ => (self.moves != other.moves)
                .then(|| format!("they have {} and {} moves", self.moves, other.moves)),
        }
    }
}

/// The questions most likely to draw a wrong answer: those next to the value, and who wins.
fn targets(value: Bounds, range: Bounds) -> Vec<Score> {
    let Bounds { lower, upper } = value;
    let mut targets = vec![lower - 1, lower, upper + 1, upper + 2, 0, 1];
    // The search never asks what the range already answers.
    let asked = range.lower.max(-MAX_SCORE) + 1..=range.upper.min(MAX_SCORE);
    targets.retain(|target| asked.contains(target));
    targets.sort_unstable();
    targets.dedup();
    targets
}

fn holds_value(hint: impl std::fmt::Display, claim: Bounds, truth: Truth) -> Result<(), Breach> {
    let said = Truth { bounds: claim, plies: None };
    let cause = format_args!("{hint} says that the value is {said}, but it is {truth}");
    Promise::Value.require(truth.allows(claim), cause)
}
