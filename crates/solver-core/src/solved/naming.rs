//! The names under which positions are stored, and the way from a graph to a catalogue of them.

use crate::engines::retrograde::journal::Journal;
use crate::engines::retrograde::{Folding, Graph, Job, Label, Name};
use crate::limits::{Crew, Measure};
use crate::model::{Error, Game, Hints, Key, Value};
use crate::tablebase::{Catalogue, Cataloguer};

/// The first byte of a name says what follows.
const KEY: u8 = 0;
const TEXT: u8 = 1;
const LEAD: u8 = 2;
/// The allocator takes about so much for each text, besides its bytes.
const TEXT_OVERHEAD: usize = 24;

pub(super) type Writer<G> = Box<dyn Fn(&G, &<G as Game>::State) -> String + Send + Sync>;

/// How a game tells its positions apart.
pub(super) struct Spelling<G: Game> {
    pub(super) folding: Folding,
    pub(super) writer: Option<Writer<G>>,
}

/// A game with its hints, without their type.
pub(super) trait Namer<G: Game>: Send + Sync {
    fn game(&self) -> &G;

    /// `None` if it has neither a key nor a text.
    fn name(&self, spelling: &Spelling<G>, state: &G::State) -> Option<Vec<u8>>;

    /// Solves all that can follow the `roots`.
    fn catalogue(
        &self,
        spelling: &Spelling<G>,
        roots: Vec<G::State>,
        means: (usize, Crew<'_>),
        journal: Option<&mut dyn Journal>,
    ) -> Result<Catalogue, Error>;
}

pub(super) fn nameless() -> Error {
    Error::Hint("a position has no key, and so needs the game's notation to be stored".into())
}

pub(super) fn namesakes() -> Error {
    Error::Hint("two positions that differ in value share a key or a text".into())
}

pub(super) struct Hinted<G, H>(pub(super) G, pub(super) H);

/// The highest byte comes first, so that names sort as keys do. Zeros at the end are left out.
fn spell_key<K: Key>(key: K, name: &mut Vec<u8>) {
    name.push(KEY);
    let start = name.len();
    (0..K::WORDS).for_each(|index| name.extend(key.word(index).to_be_bytes()));
    name.truncate(name[start..].iter().rposition(|&it| it != 0).map_or(start, |it| start + it + 1));
}

impl<G: Game, H: Hints<G>> Hinted<G, H> {
    /// A label with no state of its own is that of `state`.
    fn spell(
        &self,
        spelling: &Spelling<G>,
        label: &Label<G::State, H::Key>,
        state: Option<&G::State>,
    ) -> Option<Vec<u8>> {
        let (Self(game, hints), mut name) = (self, Vec::with_capacity(32));
        let (key, state) = match label {
            Label::Key(key) => (Some(*key), None),
            Label::State(image) => (None, image.as_ref().or(state)),
            Label::Ahead((image, lead)) => {
                name.extend([LEAD].into_iter().chain(lead.to_be_bytes()));
                (hints.thorough_key(game, image), Some(image))
            }
        };
        match key {
            Some(key) => spell_key(key, &mut name),
            None => {
                name.extend([TEXT].iter().chain(spelling.writer.as_ref()?(game, state?).as_bytes()))
            }
        }
        Some(name)
    }
}

impl<G: Game + Send, H: Hints<G> + Send> Namer<G> for Hinted<G, H> {
    fn game(&self) -> &G {
        &self.0
    }

    fn name(&self, spelling: &Spelling<G>, state: &G::State) -> Option<Vec<u8>> {
        let name = Name::new((&self.0, &self.1), spelling.folding, state);
        self.spell(spelling, &name.label, Some(state))
    }

    fn catalogue(
        &self,
        spelling: &Spelling<G>,
        roots: Vec<G::State>,
        (memory, crew): (usize, Crew<'_>),
        journal: Option<&mut dyn Journal>,
    ) -> Result<Catalogue, Error> {
        let job = Job { game: &self.0, hints: &self.1, folding: spelling.folding, crew };
        let (values, keyed, mut budget) =
            Graph::solve(&job, (roots, None), memory, journal)?.into_values();
        let _phase = crew.watch.phase("sorting", Measure::Nodes);
        let (mut keys, mut texts, mut meter) = (Vec::new(), Vec::new(), crew.watch.meter());
        // The graph's own keys are freed as these are made.
        budget.give_back(keyed * size_of::<H::Key>());
        budget.reserve(&mut keys, keyed)?;
        for (label, value) in values {
            meter.step()?;
            if let Label::Key(key) = label {
                keys.push((key, value));
            } else {
                let name = self.spell(spelling, &label, None).ok_or_else(nameless)?;
                budget.take(name.len() + TEXT_OVERHEAD)?;
                budget.push(&mut texts, (Box::<[u8]>::from(&name[..]), value))?;
            }
        }
        sort_keys(&mut keys);
        sort_texts(&mut texts)?;
        let _phase = crew.watch.phase("packing", Measure::Nodes);
        let (mut cataloguer, mut name) = (Cataloguer::default(), Vec::new());
        for (key, value) in keys {
            meter.step()?;
            name.clear();
            spell_key(key, &mut name);
            cataloguer.add(&name, value, &mut budget)?;
        }
        texts.iter().try_for_each(|(name, value)| cataloguer.add(name, *value, &mut budget))?;
        cataloguer.finish(memory / 2)
    }
}

/// It is compiled once for each type of key, and not for each game.
#[inline(never)]
fn sort_keys<K: Key>(keys: &mut [(K, Value)]) {
    let words = |key: K| (0..K::WORDS).map(move |index| key.word(index));
    keys.sort_unstable_by(|one, other| words(one.0).cmp(words(other.0)));
}

/// Positions with one text must have one value, and are stored once.
fn sort_texts(texts: &mut Vec<(Box<[u8]>, Value)>) -> Result<(), Error> {
    texts.sort_unstable_by(|one, other| one.0.cmp(&other.0));
    texts.dedup();
    if texts.windows(2).any(|pair| pair[0].0 == pair[1].0) { Err(namesakes()) } else { Ok(()) }
}
