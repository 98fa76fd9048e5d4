//! A game's optional methods. Each but `features` is asked about a position or a move at most once.

use std::sync::Mutex;

use bestmove_analysis::Engine;
use bestmove_analysis::system::lock;
use bestmove_solver_core::hints::{Candidate, Estimate, Evaluator, Hints};
use bestmove_solver_core::{Bounds, Score, Solver};
use hashbrown::HashMap;
use pyo3::intern;
use pyo3::prelude::*;

use super::features::Features;
use super::game::Hosted;
use super::graph::{Graph, Id};
use super::{answers, images};

/// The answers of one method, by the number of the position or the move.
struct Answers<T>(Mutex<HashMap<u32, T>>);

impl<T: Copy> Answers<T> {
    /// `None` if the game has no such method. An attribute of that name may well be mere data.
    fn of(game: &Hosted, method: &str) -> Option<Self> {
        has_method(game, method).then(|| Self(Mutex::default()))
    }

    fn get(
        &self,
        game: &Hosted,
        number: u32,
        ask: impl FnOnce(&mut Graph, Python<'_>) -> PyResult<T> + Send,
    ) -> T {
        *lock(&self.0).entry(number).or_insert_with(|| game.with(ask))
    }
}

fn has_method(game: &Hosted, name: &str) -> bool {
    game.with(|graph, py| {
        Ok(graph.game.bind(py).getattr_opt(name)?.is_some_and(|it| it.is_callable()))
    })
}

pub(super) struct HostedHints {
    score_range: Option<Bounds>,
    /// From `key`, from `images`, or from the key of the least image.
    keys: Option<Answers<u32>>,
    has_key: bool,
    has_images: bool,
    bounds: Option<Answers<Bounds>>,
    priorities: Option<Answers<i32>>,
    features: Option<Features>,
    estimates: Option<Answers<Estimate>>,
}

impl HostedHints {
    /// `None` if the game has no hints.
    pub(super) fn of(game: &Hosted) -> Option<Self> {
        const METHODS: [&str; 7] =
            ["score_range", "key", "images", "bounds", "priority", "features", "estimate"];
        let ask_range = |graph: &mut Graph, py: Python<'_>| {
            let answer = graph.game.bind(py).call_method0("score_range")?;
            graph.score_range = answers::score_range(&answer)?;
            Ok(graph.score_range)
        };
        METHODS.into_iter().any(|method| has_method(game, method)).then(|| Self {
            score_range: has_method(game, "score_range").then(|| game.with(ask_range)),
            keys: Answers::of(game, "key").or_else(|| Answers::of(game, "images")),
            has_key: has_method(game, "key"),
            has_images: has_method(game, "images"),
            bounds: Answers::of(game, "bounds"),
            priorities: Answers::of(game, "priority"),
            features: has_method(game, "features").then(|| Features::of(game)),
            estimates: Answers::of(game, "estimate"),
        })
    }

    /// Whether any of them could change a value, if it were wrong.
    pub(super) fn make_promises(&self) -> bool {
        self.score_range.is_some() || self.keys.is_some() || self.bounds.is_some()
    }
}

pub(super) fn engine(game: Hosted) -> Engine<Hosted> {
    let Some(mut hints) = game.uses_hints.then(|| HostedHints::of(&game)).flatten() else {
        return Solver::new(game).into();
    };
    let is_trusted = game.with(|graph, py| {
        graph.game.bind(py).getattr_opt("trusted_hints")?.map_or(Ok(false), |it| it.is_truthy())
    });
    let estimates = hints.estimates.take();
    let solver = if hints.make_promises() && !is_trusted {
        Solver::new(game).hints(hints)
    } else {
        Solver::new(game).trusted_hints(hints)
    };
    match estimates {
        Some(estimates) => solver.evaluator(estimates).into(),
        None => solver.into(),
    }
}

impl Hints<Hosted> for HostedHints {
    type Key = u64;
    type Context = ();

    fn key(&self, game: &Hosted, &id: &Id) -> Option<u64> {
        let number = self.keys.as_ref()?.get(game, id, |graph, py| {
            let key = match self.has_images.then(|| images::least(graph, py, id)).transpose()? {
                Some(image) if self.has_key => graph.game.bind(py).call_method1("key", (image,))?,
                Some(image) => image,
                None => graph.ask(intern!(py, "key"), id)?,
            };
            graph.keys.number(&key, answers::key(&key)?)
        });
        Some(number.into())
    }

    fn score_range(&self, _: &Hosted) -> Bounds {
        self.score_range.unwrap_or(Bounds::ANY)
    }

    fn bounds(&self, game: &Hosted, &id: &Id, _: Score) -> Bounds {
        let Some(bounds) = &self.bounds else { return Bounds::ANY };
        bounds.get(game, id, |graph, py| match graph.ask(intern!(py, "bounds"), id)? {
            answer if answer.is_none() => Ok(Bounds::ANY),
            answer if graph.is_reversed(py, id)? => Ok(-answers::bounds("bounds", &answer)?),
            answer => answers::bounds("bounds", &answer),
        })
    }

    fn priority(&self, game: &Hosted, candidate: &Candidate<'_, Hosted>) -> i32 {
        let Some(priorities) = &self.priorities else {
            return candidate.lead.map_or(0, |lead| rank(lead.points()));
        };
        priorities.get(game, candidate.mv.edge, |graph, py| {
            let answer = graph.ask_of_move(intern!(py, "priority"), candidate.mv.edge)?;
            Ok(rank(answers::number("priority", &answer)? as f32))
        })
    }

    fn features(&self, game: &Hosted, &id: &Id, list: &mut Vec<u32>) {
        self.features.iter().for_each(|features| features.list(game, id, list));
    }
}

/// An integer that sorts as `number` does.
fn rank(number: f32) -> i32 {
    let size = number.abs().to_bits().cast_signed();
    if number < 0.0 { -size } else { size }
}

impl Evaluator<Hosted> for Answers<Estimate> {
    fn estimate(&self, game: &Hosted, &id: &Id) -> Estimate {
        self.get(game, id, |graph, py| {
            let answer = graph.ask(intern!(py, "estimate"), id)?;
            let points = answers::number("estimate", &answer)? as f32;
            Ok(Estimate::new(if graph.is_reversed(py, id)? { -points } else { points }))
        })
    }
}
