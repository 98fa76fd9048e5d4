//! What can be asked of any game, built in or written in Python.

use std::path::PathBuf;
use std::time::Duration;

use bestmove_analysis::export::{Export, annotate};
use bestmove_analysis::files::{Entry, Origin};
use bestmove_analysis::review::ReviewRequest;
use bestmove_analysis::saving::{Output, TreeFile, check_proof_path};
use bestmove_analysis::tree::Tree;
use bestmove_analysis::words::whole;
use bestmove_analysis::{Analyst, Error, Figure, Replay, Request, Resources};
use bestmove_solver_core::Score;
use bestmove_solver_core::query::Control;
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::errors::reworded;
use crate::keywords::Keywords;

/// What a table's row takes at most, on its way through JSON to a dict.
const ROW_BYTES: usize = 1200;

pub(crate) enum Verb {
    Position,
    Solve(Request),
    Review(ReviewRequest),
    Tree { depth: Option<u32>, time: Option<Duration>, prune: bool, file: Option<TreeFile> },
    Table { time: Option<Duration> },
    Build { folder: PathBuf },
    Stats,
    Prove { out: Output, outcome_only: bool, time: Option<Duration> },
}

/// An answer's JSON, with more fields after its own.
#[derive(Serialize)]
struct Extended<T, S> {
    #[serde(flatten)]
    answer: T,
    #[serde(flatten)]
    more: serde_json::Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(flatten)]
    source: Option<S>,
}

/// What a file says of a game.
#[derive(Serialize)]
struct FromFile<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
    expected: Option<Score>,
}

pub(crate) fn to_json(answer: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(answer).map_err(|why| Error::Failed(why.to_string()))
}

pub(crate) fn from_json<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (text,))
}

impl Verb {
    pub(crate) fn new(name: &str, keywords: &mut Keywords) -> Result<Self, Error> {
        Ok(match name {
            "position" => Self::Position,
            "solve" => {
                let mut request = Request::default();
                request.all_moves = keywords.flag("all")?;
                request.outcome_only = keywords.flag("wld")?;
                (request.seed, request.limits) = (keywords.seed()?, keywords.limits()?);
                Self::Solve(request)
            }
            "review" => {
                let mut request = ReviewRequest::default();
                request.limits = keywords.limits()?;
                request.from = keywords.parsed("from_", whole(1..=usize::MAX))?;
                Self::Review(request)
            }
            "tree" => Self::Tree {
                depth: keywords.parsed("depth", whole(0..=u32::MAX))?,
                time: keywords.time()?,
                prune: keywords.flag("prune")?,
                file: keywords.output("out")?.map(|path| TreeFile::new("out", path)).transpose()?,
            },
            "table" => Self::Table { time: keywords.time()? },
            "build" => {
                let missing = || Error::bad_input("db", "give the folder to store the game in");
                let folder = keywords.path("db")?.filter(|it| !it.as_os_str().is_empty());
                Self::Build { folder: folder.ok_or_else(missing)? }
            }
            "stats" => Self::Stats,
            "prove" => {
                let out = keywords.output("out")?.unwrap_or_default();
                check_proof_path("out", &out)?;
                Self::Prove { out, outcome_only: keywords.flag("wld")?, time: keywords.time()? }
            }
            _ => return Err(Error::bad_input(name, "there is no such verb")),
        })
    }
}

/// One call's work, on one game or on each of a file.
pub(crate) struct Job {
    verb: Verb,
    resources: Resources,
    /// It keeps its tables for as long as the games keep their rules.
    analyst: Option<Box<dyn Analyst>>,
    /// Where reviewed games are written.
    pub(crate) export: Option<Export>,
}

impl Job {
    pub(crate) fn new(verb: Verb, resources: Resources) -> Self {
        Self { verb, resources, analyst: None, export: None }
    }

    /// The answer as JSON. `relabel` may give a tree other words before it is drawn.
    pub(crate) fn answer(
        &mut self,
        entry: &Entry,
        control: &Control,
        relabel: &dyn Fn(&mut Tree),
    ) -> Result<String, Error> {
        let (replay, resources) = (&*entry.replay, self.resources);
        match &self.verb {
            Verb::Position => {
                let view = replay.view(Request::MOST_MOVES);
                let legal: Vec<_> = view.legal.iter().map(|mv| &mv.name).collect();
                let finish = replay.finish().filter(|_| view.subject.over);
                let more = json!({
                    "legal": legal,
                    "legal_complete": view.legal_complete,
                    "score": finish.map(|finish| finish.score_for(replay.side())),
                    "_board": board(replay, None),
                });
                extended(&view.subject, more, entry)
            }
            Verb::Solve(request) => {
                self.analyst.take_if(|analyst| !analyst.serves(replay));
                let analyst = self.analyst.get_or_insert_with(|| replay.analyst(resources));
                let report = analyst.report(replay, request, control)?;
                let more = json!({
                    "note": report.note.as_deref().map(reworded),
                    "_board": board(replay, report.best_move.as_deref()),
                });
                let source = entry.origin.file.is_some().then(|| entry.filed(&report));
                to_json(&Extended { answer: &report, more, notes: notes(entry), source })
            }
            Verb::Review(request) => {
                let moves = replay.view(0).numbers.iter().flatten().count();
                if moves == 0 {
                    return Err(Error::bad_input("moves", "there are none to review"));
                } else if request.from.is_some_and(|from| from > moves) {
                    return Err(Error::bad_input(
                        "from_",
                        format_args!("the last move is {moves}"),
                    ));
                }
                let mut analyst = replay.analyst(resources);
                let mut request = *request;
                request.from = entry.first_judged(request.from);
                let mut review = analyst.review(replay, &request, control, &mut || {})?;
                review.advice = review.advice.as_deref().map(reworded);
                let names = entry.heading.players.iter().flatten();
                for (player, name) in review.players.iter_mut().zip(names) {
                    player.name = (!name.is_empty()).then(|| name.clone());
                }
                if let Some(export) = &mut self.export {
                    let mut sheet = entry.sheet();
                    annotate(&mut sheet, &review);
                    export.add(&sheet)?;
                }
                let more = entry.recorded().map_or(json!({}), |it| json!({"recorded": it}));
                extended(&review, more, entry)
            }
            &Verb::Tree { depth, time, prune, ref file } => {
                let mut tree = replay.tree(depth, time, resources, control)?;
                if prune {
                    tree.prune();
                }
                let mut drawn = tree.clone();
                relabel(&mut drawn);
                if let Some(file) = file {
                    file.write(&drawn)?;
                }
                let nodes = tree.nodes();
                let more = json!({
                    "nodes": nodes.len(),
                    "pruned_nodes": prune.then(|| nodes.iter().filter(|it| it.pruned).count()),
                    "_text": drawn.to_text(),
                    "_svg": drawn.to_svg(),
                });
                extended(&tree, more, entry)
            }
            &Verb::Table { time } => {
                let rows = replay.table(time, resources, control)?;
                if rows.len() > resources.budget.bytes() / ROW_BYTES {
                    return Err(resources.budget.exceeded());
                }
                to_json(&rows.collect::<Result<Vec<_>, _>>()?)
            }
            Verb::Build { folder } => {
                to_json(&replay.build(folder, resources, control, &mut drop)?)
            }
            Verb::Stats => to_json(&replay.stats(resources, control)?),
            &Verb::Prove { ref out, outcome_only, time } => {
                to_json(&replay.prove(out, outcome_only, time, resources, control, &|_| {})?)
            }
        }
    }
}

fn extended(
    answer: impl Serialize,
    more: serde_json::Value,
    entry: &Entry,
) -> Result<String, Error> {
    let (origin, expected) = (&entry.origin, entry.expected.as_ref().map(|it| it.score));
    let source = origin.file.is_some().then_some(FromFile { origin, expected });
    to_json(&Extended { answer, more, notes: notes(entry), source })
}

fn notes(entry: &Entry) -> Vec<String> {
    entry.heading.notes.iter().map(|note| reworded(note)).collect()
}

/// The position as plain text, and as shapes if it has any.
fn board(replay: &dyn Replay, marked: Option<&str>) -> (String, Option<Figure>) {
    (replay.picture(marked.as_slice()), replay.figure(marked))
}
