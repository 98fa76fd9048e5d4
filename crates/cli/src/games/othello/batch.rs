//! Solves each position of a file, and checks the scores that the file expects.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, anyhow};
use bestmove_games::othello::obf::{ReadError, Reader, Record};
use bestmove_games::othello::{Move, Othello, Rules};
use bestmove_solver_core::{Outcome, Score};
use serde::Serialize;

use super::source;
use crate::args::options::Start;
use crate::game::CliGame;
use crate::report::{Report, Value};
use crate::solve::{Analyst, SolveOptions};
use crate::status::{Status, bad_input, complain};
use crate::system::interrupt::{self, Interrupt};
use crate::system::output;
use crate::system::style::{FAINT, paint};
use crate::words::count;

/// The records of a file, with errors that name it.
pub(super) struct Records {
    name: String,
    reader: Reader<BufReader<Box<dyn Read>>>,
}

impl Records {
    /// Every board must fit the `sized` game, if there is one.
    pub(super) fn open(path: &Path, rules: Rules, sized: Option<Othello>) -> anyhow::Result<Self> {
        let refuse = |cause| bad_input(format_args!("--file '{}'", path.display()), cause);
        let (name, source): (_, Box<dyn Read>) = if path == "-" {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else if path.is_dir() {
            return Err(refuse("this is a folder; give an OBF file".to_owned()));
        } else {
            let file = File::open(path).map_err(|why| refuse(format!("cannot open it: {why}")))?;
            (path.display().to_string(), Box::new(file))
        };
        interrupt::install();
        let mut source = BufReader::new(source);
        let head = source.fill_buf().with_context(|| format!("cannot read {name}"))?;
        if let Some(format) = source::other_format(head) {
            let cause = format_args!(
                "this looks like {format}, and this version reads only OBF; give a game with --moves"
            );
            return Err(bad_input(name, cause));
        }
        let reader = match sized {
            Some(game) => Reader::for_game(source, game),
            None => Reader::new(source, rules),
        };
        Ok(Self { name, reader })
    }

    /// The record of a file that holds just one.
    pub(super) fn only(mut self) -> anyhow::Result<Record> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(record), None) => Ok(record),
            (None, _) => Err(self.holds_nothing()),
            _ => Err(bad_input(&self.name, "it holds several positions, and this verb takes one")),
        }
    }

    fn holds_nothing(&self) -> anyhow::Error {
        bad_input(&self.name, "it holds no position; write one a line, as squares and then X or O")
    }

    fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.name)
    }
}

impl Iterator for Records {
    type Item = anyhow::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.reader.next()?.map_err(|error| match error {
            ReadError::Line { line, cause, .. } => bad_input(self.place(line), cause),
            error => anyhow!("cannot read {}: {error}", self.name),
        }))
    }
}

/// A report, with what ties it to its file.
#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    report: &'a Report,
    file_line: usize,
    expected: Option<Score>,
    /// `None` where there was nothing to compare: no expected score, or no proof.
    as_expected: Option<bool>,
}

#[derive(Default)]
struct Totals {
    positions: u64,
    estimates: u64,
    confirmed: u64,
    mismatched: u64,
    refused: u64,
    nodes: u64,
    seconds: f64,
}

pub(super) fn solve(
    mut records: Records,
    start: &Start,
    options: &SolveOptions,
) -> anyhow::Result<Status> {
    let (mut status, mut totals) = (Status::Answered, Totals::default());
    let mut analyst: Option<Analyst<Othello>> = None;
    while status != Status::Interrupted
        && let Some(record) = records.next()
    {
        let record = match record.and_then(|record| play_on(record, start, &records)) {
            Ok(record) => record,
            Err(error) => {
                status = status.max(complain(&error));
                totals.refused += 1;
                continue;
            }
        };
        let size = |game: &Othello| (game.rows(), game.columns());
        analyst.take_if(|analyst| size(analyst.game()) != size(&record.game));
        let analyst = analyst.get_or_insert_with(|| Analyst::new(record.game, &options.resources));
        let interrupt = Interrupt::catch();
        let report = analyst.report(&record.position, &options.request(), interrupt.control())?;
        let as_expected = publish(&record, &report, &records.place(record.line), options.json)?;
        totals.add(&report, as_expected);
        let verdict = if as_expected == Some(false) { Status::Failed } else { Status::Answered };
        status = status.max(verdict).max(interrupt.status());
    }
    if totals.positions + totals.refused == 0 {
        return Err(records.holds_nothing());
    }
    if !options.json && totals.positions > 0 {
        output::print(totals.text())?;
    }
    Ok(status)
}

/// The record after `--moves`. The file's scores are not those of the new position.
fn play_on(mut record: Record, start: &Start, records: &Records) -> anyhow::Result<Record> {
    let position = start.play_moves(&record.game, record.position);
    let position = position.map_err(|error| error.context(records.place(record.line)))?;
    if position != record.position {
        (record.position, record.score, record.move_scores) = (position, None, Vec::new());
    }
    Ok(record)
}

/// Prints the answer, and says whether it is as the file expects.
fn publish(
    record: &Record,
    report: &Report,
    place: &str,
    json: bool,
) -> anyhow::Result<Option<bool>> {
    let mismatch = mismatch(record, report);
    let as_expected = record.score.filter(|_| report.exact).map(|_| mismatch.is_none());
    if json {
        output::json(&Entry {
            report,
            file_line: record.line,
            expected: record.score,
            as_expected,
        })?;
    } else {
        let verdict = if as_expected == Some(true) { ", as the file expects" } else { "" };
        let source = paint(FAINT, format_args!("From {}{verdict}", output::printable(place)));
        output::print(format_args!("{}\n{source}\n", report.text()))?;
    }
    if let Some(mismatch) = mismatch {
        output::error(format_args!("{place}: {mismatch}"));
    } else if record.score.is_some() && !report.exact {
        let place = output::printable(place);
        output::note(format_args!("{place}: this is an estimate, so the score is not checked"));
    }
    Ok(as_expected)
}

/// The first of the file's scores that a proved value contradicts.
fn mismatch(record: &Record, report: &Report) -> Option<String> {
    let compare = |subject: &str, expected: Score, value: &Value| {
        let agrees = value.outcome? == Outcome::of(expected)
            && value.score.is_none_or(|score| score == expected);
        let proved = || anstream::adapter::strip_str(&value.words(Othello::SCORE_UNIT)).to_string();
        (!agrees).then(|| format!("the file expects {expected:+}, but {subject} is a {}", proved()))
    };
    let of_move = |&(mv, expected): &(Move, Score)| {
        let name = mv.to_string();
        let listed = report.moves.iter().flatten().find(|it| it.name == name).map(|it| &it.value);
        let as_best = (report.best_move.as_ref() == Some(&name)).then_some(&report.value);
        compare(&name, expected, listed.or(as_best)?)
    };
    let of_position = compare("the position", record.score?, &report.value);
    of_position.or_else(|| record.move_scores.iter().find_map(of_move))
}

impl Totals {
    fn add(&mut self, report: &Report, as_expected: Option<bool>) {
        self.positions += 1;
        self.estimates += u64::from(!report.exact);
        self.confirmed += u64::from(as_expected == Some(true));
        self.mismatched += u64::from(as_expected == Some(false));
        self.nodes += report.nodes;
        self.seconds += report.seconds;
    }

    fn text(&self) -> String {
        let details = [
            (self.confirmed, format!("{} as expected", self.confirmed)),
            (self.mismatched, format!("{} not as expected", self.mismatched)),
            (self.estimates, count(self.estimates, "estimate")),
            (self.refused, count(self.refused, "bad line")),
        ];
        let details = details.iter().filter(|(number, _)| *number > 0);
        let details: String = details.map(|(_, words)| format!(", {words}")).collect();
        let (answers, searched) = (count(self.positions, "answer"), count(self.nodes, "position"));
        format!("In all: {answers}{details}; {searched}, {:.3} s", self.seconds)
    }
}
