//! The values of short partisan games, in the canonical form of Conway's theory.
//!
//! Two games have one value just if either can stand for the other in any sum. Each value has one
//! form without dominated or reversible options, so equal values get equal numbers here.

use bestmove_hashtable::Map;

/// A value for the player Left. It means something only to the [`Values`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Value(u32);

impl Value {
    pub(super) const ZERO: Self = Self(0);
}

/// Left's options and Right's, each sorted.
type Options = [Vec<Value>; 2];

#[derive(Debug)]
struct Form {
    options: Options,
    negative: Value,
    /// Whether Left wins when moving first.
    is_won: bool,
}

#[derive(Debug)]
pub(super) struct Values {
    forms: Vec<Form>,
    numbers: Map<Options, Value>,
    order: Map<[Value; 2], bool>,
    sums: Map<[Value; 2], Value>,
}

impl Default for Values {
    fn default() -> Self {
        let mut values =
            Self { forms: Vec::new(), numbers: Map::new(), order: Map::new(), sums: Map::new() };
        values.number(Options::default());
        values
    }
}

impl Values {
    /// About the memory that they take.
    pub(super) fn bytes(&self) -> usize {
        300 * self.forms.len() + 24 * (self.order.len() + self.sums.len())
    }

    #[inline(always)]
    fn form(&self, value: Value) -> &Form {
        &self.forms[value.0 as usize]
    }

    #[inline(always)]
    pub(super) fn left_options(&self, value: Value) -> &[Value] {
        &self.form(value).options[0]
    }

    /// The same game with the players exchanged.
    #[inline(always)]
    pub(super) fn negative(&self, value: Value) -> Value {
        self.form(value).negative
    }

    /// Whether Left wins when moving first.
    #[inline(always)]
    pub(super) fn is_won(&self, value: Value) -> bool {
        self.form(value).is_won
    }

    #[inline(always)]
    pub(super) fn sum(&mut self, one: Value, other: Value) -> Value {
        match [one.min(other), one.max(other)] {
            [Value::ZERO, value] => value,
            pair => self.sums.get(&pair).copied().unwrap_or_else(|| self.add(pair)),
        }
    }

    fn add(&mut self, pair @ [one, other]: [Value; 2]) -> Value {
        let options = [0, 1].map(|side| {
            let mut sums = Vec::new();
            for [moved, kept] in [[one, other], [other, one]] {
                for option in self.form(moved).options[side].clone() {
                    sums.push(self.sum(option, kept));
                }
            }
            sums
        });
        let sum = self.of(options);
        self.sums.insert(pair, sum);
        sum
    }

    /// The value of the game with these options.
    pub(super) fn of(&mut self, mut options: Options) -> Value {
        loop {
            for (side, options) in options.iter_mut().enumerate() {
                options.sort_unstable();
                options.dedup();
                let all = options.clone();
                options.retain(|&it| !all.iter().any(|&by| by != it && self.prefers(side, by, it)));
            }
            let Some((side, at, reply)) = self.reversible(&options) else { break };
            options[side].swap_remove(at);
            options[side].extend(&self.form(reply).options[side]);
        }
        self.number(options)
    }

    /// An option with a reply that leaves its player no better off than before, and that reply.
    fn reversible(&mut self, game: &Options) -> Option<(usize, usize, Value)> {
        for side in 0..2 {
            for (at, &option) in game[side].iter().enumerate() {
                for reply in self.form(option).options[1 - side].clone() {
                    if self.is_as_good(side, game, reply) {
                        return Some((side, at, reply));
                    }
                }
            }
        }
        None
    }

    /// Whether `side` likes `one` at least as well as the `other`.
    fn prefers(&mut self, side: usize, one: Value, other: Value) -> bool {
        let pair @ [high, low] = if side == 0 { [one, other] } else { [other, one] };
        if one == other {
            return true;
        } else if let Some(&known) = self.order.get(&pair) {
            return known;
        }
        let [falls, rises] = [(high, 1), (low, 0)].map(|it| self.form(it.0).options[it.1].len());
        let holds = !(0..falls).any(|at| self.prefers(0, low, self.form(high).options[1][at]))
            && !(0..rises).any(|at| self.prefers(0, self.form(low).options[0][at], high));
        self.order.insert(pair, holds);
        holds
    }

    /// The same for a `game` that has no number yet.
    fn is_as_good(&mut self, side: usize, game: &Options, other: Value) -> bool {
        let moves = self.form(other).options[side].len();
        !game[1 - side].iter().any(|&it| self.prefers(side, other, it))
            && !(0..moves)
                .any(|at| self.is_as_good(1 - side, game, self.form(other).options[side][at]))
    }

    /// Numbers a canonical form, and its negative with it.
    fn number(&mut self, options: Options) -> Value {
        if let Some(&known) = self.numbers.get(&options) {
            return known;
        }
        let negated = [1, 0].map(|side| {
            let mut all: Vec<_> = options[side].iter().map(|&it| self.negative(it)).collect();
            all.sort_unstable();
            all
        });
        let value = Value(self.forms.len() as u32);
        let negative = Value(value.0 + u32::from(negated != options));
        let both = [(options, negative), (negated, value)];
        for (options, negative) in both.into_iter().take(1 + usize::from(negative != value)) {
            let is_won = options[0].iter().any(|&it| !self.is_won(self.negative(it)));
            self.numbers.insert(options.clone(), Value(self.forms.len() as u32));
            self.forms.push(Form { options, negative, is_won });
        }
        value
    }
}
