//! Jobs and reports as lines of text. The journal stores them, so this format has its version.
//!
//! Tabs part the fields. A job is its task, budget and position; a report is its result, its
//! nodes and its job.

use std::str::FromStr;

use super::job::{Job, JobResult, Report, Task};
use crate::engines::alphabeta::{Known, Prospect};
use crate::model::{Bounds, Estimate, Fine, MAX_SCORE, Notation, NotationError, POINT, Score};

impl<S> Job<S> {
    /// The job as one line of text.
    pub fn encode<G: Notation<State = S>>(&self, game: &G) -> String {
        let task = match self.task {
            Task::Survey => "survey".to_owned(),
            Task::Guess(target) => format!("guess {target}"),
            Task::Prove(target) => format!("prove {target}"),
            Task::Line(value) => format!("line {}", range_text(value)),
        };
        format!("{task}\t{}\t{}", self.budget, game.format_position(&self.state))
    }

    /// Takes back what [`encode`](Self::encode) gave.
    pub fn decode<G: Notation<State = S>>(game: &G, text: &str) -> Result<Self, NotationError> {
        let [task, budget, position] = fields(text, '\t')?;
        let task = match task.split_once(' ').unwrap_or((task, "")) {
            ("survey", "") => Task::Survey,
            ("guess", target) => Task::Guess(score(target)?),
            ("prove", target) => Task::Prove(score(target)?),
            ("line", value) => Task::Line(range(value)?),
            _ => return Err(malformed(task)),
        };
        Ok(Self { state: game.parse_position(position)?, task, budget: number(budget)? })
    }
}

impl<S, M: Copy> Report<S, M> {
    /// The report as one line of text.
    pub fn encode<G: Notation<State = S, Move = M>>(&self, game: &G) -> String {
        let prospect = |it: &Prospect<M>| {
            format!("{},{},{}", game.format_move(it.mv), it.estimate.0, known_text(it.known))
        };
        let (kind, items) = match &self.result {
            JobResult::Cancelled => ("cancelled", Vec::new()),
            JobResult::Value(known) => ("value", vec![known_text(*known)]),
            JobResult::Split(prospects) => ("split", prospects.iter().map(prospect).collect()),
            JobResult::Line(line) => {
                ("line", line.iter().map(|&mv| game.format_move(mv)).collect())
            }
        };
        format!("{kind} {}\t{}\t{}", items.join(" "), self.nodes, self.job.encode(game))
    }

    /// Takes back what [`encode`](Self::encode) gave.
    pub fn decode<G: Notation<State = S, Move = M>>(
        game: &G,
        text: &str,
    ) -> Result<Self, NotationError> {
        let [result, nodes, job] = fields(text, '\t')?;
        let job = Job::decode(game, job)?;
        let prospect = |text| {
            let [mv, estimate, rest] = fields(text, ',')?;
            let most = MAX_SCORE * POINT;
            let estimate = Estimate(number::<Fine>(estimate)?.clamp(-most, most));
            Ok(Prospect { mv: game.parse_move(&job.state, mv)?, estimate, known: known(rest)? })
        };
        let result = match fields(result, ' ')? {
            ["cancelled", ""] => JobResult::Cancelled,
            ["value", text] => JobResult::Value(known(text)?),
            ["split", items] => {
                JobResult::Split(items.split_whitespace().map(prospect).collect::<Result<_, _>>()?)
            }
            ["line", moves] => JobResult::Line(game.parse_line(&job.state, moves)?),
            _ => return Err(malformed(result)),
        };
        Ok(Self { job, result, nodes: number(nodes)? })
    }
}

fn malformed(text: &str) -> NotationError {
    NotationError::new(format_args!("{text:?} is no part of a job or a report"))
}

/// The last field takes all that is left.
fn fields<const N: usize>(text: &str, separator: char) -> Result<[&str; N], NotationError> {
    text.splitn(N, separator).collect::<Vec<_>>().try_into().map_err(|_| malformed(text))
}

fn number<T: FromStr>(text: &str) -> Result<T, NotationError> {
    text.parse().map_err(|_| malformed(text))
}

fn score(text: &str) -> Result<Score, NotationError> {
    let is_score = |it: &Score| (-MAX_SCORE..=MAX_SCORE).contains(it);
    text.parse().ok().filter(is_score).ok_or_else(|| malformed(text))
}

/// An end that says nothing is left out: `4:`, `:-2`, `:`.
fn range_text(bounds: Bounds) -> String {
    let end = |score: Score, none| if score == none { String::new() } else { score.to_string() };
    format!("{}:{}", end(bounds.lower, -MAX_SCORE), end(bounds.upper, MAX_SCORE))
}

fn range(text: &str) -> Result<Bounds, NotationError> {
    let end = |text: &str, none| if text.is_empty() { Ok(none) } else { score(text) };
    let [lower, upper] = fields(text, ':')?;
    let bounds = Bounds::new(end(lower, -MAX_SCORE)?, end(upper, MAX_SCORE)?);
    if bounds.lower <= bounds.upper { Ok(bounds) } else { Err(malformed(text)) }
}

fn known_text(known: Known) -> String {
    format!("{},{}", range_text(known.proved), range_text(known.likely))
}

fn known(text: &str) -> Result<Known, NotationError> {
    let [proved, likely] = fields(text, ',')?;
    Ok(Known { proved: range(proved)?, likely: range(likely)? })
}
