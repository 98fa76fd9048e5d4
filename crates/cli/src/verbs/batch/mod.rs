//! Answers each record of a file, in order and on all cores.
//!
//! One thread reads ahead. A large job gets all threads when its turn comes. Small ones are over
//! before threads could share them, so a crew solves those side by side.

mod crew;
mod printer;

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Context;
use bestmove_analysis::files::{Entries, Entry};
use bestmove_analysis::{Error, Listing, Request, Resources};
use crew::{Crew, Ticket};
use printer::Printer;

use super::desk::Desk;
use super::solve::{show_note, watch};
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;

/// How many records are read ahead, and how many are printed at once.
const QUEUE_LENGTH: usize = 256;
/// A pause for records to gather, since waking for each one costs more than reading it.
const GATHERING_TIME: Duration = Duration::from_micros(500);
/// The crew's tables may take one part in so many of the memory.
const CREW_MEMORY_PARTS: u64 = 16;

/// Where a record's answer comes from.
enum Job {
    /// The game is over, so there is nothing to search.
    Finished,
    Small(Ticket),
    Large,
}

type Slot = Result<(Entry, Job), Error>;

pub(super) fn solve(
    listing: &Listing,
    entries: Entries,
    request: Request,
    resources: Resources,
    json: bool,
) -> anyhow::Result<Status> {
    let Resources { threads, budget, .. } = resources;
    let small = Resources::new(1, budget.share(1, CREW_MEMORY_PARTS * threads as u64));
    let crew = (threads > 1).then(|| Crew::new(threads, small, request));
    let own_budget = match crew {
        Some(_) => budget.share(CREW_MEMORY_PARTS - 1, CREW_MEMORY_PARTS),
        None => budget,
    };
    let (mut large, mut finished) =
        (Desk::new(Resources::new(threads, own_budget)), Desk::new(small));
    let mut printer = Printer::new(listing, json);
    let slots = read_ahead(entries, crew, request)?;

    let mut status = Status::Answered;
    while status != Status::Interrupted
        && let Ok(first) = slots.recv()
    {
        // Taking all that wait wakes the reader once, and not for each record.
        let ready: Vec<_> =
            [first].into_iter().chain(slots.try_iter().take(QUEUE_LENGTH)).collect();
        let is_ahead_of_reader = ready.len() < QUEUE_LENGTH / 2;
        let interrupt = Interrupt::catch();
        let control = interrupt.control();
        for slot in ready.into_iter().take_while(|_| !control.is_cancelled()) {
            let (entry, job) = match slot {
                Ok(slot) => slot,
                Err(error) => {
                    printer.refuse(&error.into())?;
                    continue;
                }
            };
            if !matches!(job, Job::Finished) {
                printer.flush()?;
            }
            let replay = &*entry.replay;
            let report = match job {
                Job::Finished => finished.analyst(replay).report(replay, &request, control)?,
                Job::Small(ticket) => ticket.wait()?,
                Job::Large => watch(listing, large.analyst(replay), replay, &request, control)?,
            };
            show_note(&report);
            printer.answer(&entry, &report)?;
        }
        printer.flush()?;
        status = interrupt.status();
        if is_ahead_of_reader {
            std::thread::sleep(GATHERING_TIME);
        }
    }
    Ok(printer.finish()?.max(status))
}

/// The thread is never joined, since it may be waiting for input when the batch is stopped.
fn read_ahead(
    entries: Entries,
    mut crew: Option<Crew>,
    request: Request,
) -> anyhow::Result<Receiver<Slot>> {
    let (sender, slots) = mpsc::sync_channel(QUEUE_LENGTH);
    let mut assign = move |entry: Entry| {
        let job = if entry.replay.is_over() {
            Job::Finished
        } else {
            let crew = crew.as_mut().filter(|_| entry.replay.is_quick(request.limits));
            crew.and_then(|crew| crew.take_on(&*entry.replay)).map_or(Job::Large, Job::Small)
        };
        (entry, job)
    };
    let read = move || entries.map(|it| it.map(&mut assign)).all(|slot| sender.send(slot).is_ok());
    std::thread::Builder::new().spawn(read).context("cannot start a thread to read the file")?;
    Ok(slots)
}
