//! Prints the answers of a batch, and checks them against the scores that the file expects.

use anyhow::Result;
use bestmove_analysis::Listing;
use bestmove_analysis::files::{Entry, Expected, Filed};
use bestmove_analysis::report::Report;
use bestmove_analysis::words::count;
use serde::Serialize;

use crate::system::output;
use crate::system::status::{Status, complain};
use crate::system::style::{FAINT, paint};
use crate::text::entry::{heading, place, show_notes};
use crate::text::report::{text, value_words};

/// A report, with what ties it to its file.
#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    filed: Filed<'a>,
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

/// Answers wait here until [`flush`](Self::flush), since one write for each would cost more than
/// reading its game.
pub(super) struct Printer<'a> {
    listing: &'a Listing,
    json: bool,
    waiting: String,
    totals: Totals,
    status: Status,
}

impl<'a> Printer<'a> {
    pub(super) fn new(listing: &'a Listing, json: bool) -> Self {
        let (waiting, totals) = (String::new(), Totals::default());
        Self { listing, json, waiting, totals, status: Status::Answered }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let written =
            if self.waiting.is_empty() { Ok(()) } else { output::to_stdout(&self.waiting) };
        self.waiting.clear();
        written
    }

    pub(super) fn refuse(&mut self, error: &anyhow::Error) -> Result<()> {
        self.flush()?;
        self.status = self.status.max(complain(error));
        self.totals.refused += 1;
        Ok(())
    }

    pub(super) fn answer(&mut self, entry: &Entry, report: &Report) -> Result<()> {
        let (expected, place) =
            (entry.expected.as_ref(), || place(&entry.origin).unwrap_or_default());
        let mismatch = expected.and_then(|expected| mismatch(expected, report, self.listing));
        let filed = entry.filed(report);
        let as_expected = filed.as_expected;
        self.totals.add(report, as_expected);
        self.waiting += &if self.json {
            output::json_text(&Row { report, filed })?
        } else {
            let verdict = if as_expected == Some(true) { ", as the file expects" } else { "" };
            let source = paint(FAINT, format_args!("From {}{verdict}{}", place(), heading(entry)));
            format!("{}\n{source}\n", text(report, self.listing, &*entry.replay))
        };
        self.waiting.push('\n');

        let is_unchecked = expected.is_some() && !report.exact;
        if mismatch.is_some() || is_unchecked || !entry.heading.notes.is_empty() {
            self.flush()?;
            show_notes(entry);
            let place = place();
            if let Some(mismatch) = mismatch {
                output::error(format_args!("{place}: {mismatch}"));
                self.status = self.status.max(Status::Failed);
            } else if is_unchecked {
                output::note(format_args!(
                    "{place}: this is an estimate, so the score is not checked"
                ));
            }
        }
        Ok(())
    }

    /// Prints the totals, and gives the status that the records call for.
    pub(super) fn finish(mut self) -> Result<Status> {
        self.flush()?;
        if !self.json && self.totals.positions > 0 {
            output::print(self.totals.text())?;
        }
        Ok(self.status)
    }
}

/// The first of the file's scores that a proved value contradicts.
fn mismatch(expected: &Expected, report: &Report, listing: &Listing) -> Option<String> {
    let (score, value, mv) = expected.contradiction(report)?;
    let proved = anstream::adapter::strip_str(&value_words(value, listing.unit())).to_string();
    Some(format!("the file expects {score:+}, but {} is a {proved}", mv.unwrap_or("the position")))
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
            (self.refused, count(self.refused, "bad record")),
        ];
        let details = details.iter().filter(|(number, _)| *number > 0);
        let details: String = details.map(|(_, words)| format!(", {words}")).collect();
        let (answers, searched) = (count(self.positions, "answer"), count(self.nodes, "position"));
        format!("In all: {answers}{details}; {searched}, {:.3} s", self.seconds)
    }
}
