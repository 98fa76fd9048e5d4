//! What one thread does with a part.

use super::mail::{Outbox, Post, Sorted};
use super::part::Part;
use super::places::Gaps;
use super::{Sweep, verdict_of};
use crate::model::Error;
use crate::tablebase::index::{Address, Row, Solved, Verdict};

/// Positions that are un-moved together: enough to overlap the cache misses of their counters.
const BATCH: usize = 256;
const CACHE_LINE: usize = 64;

/// Memory comes sooner in order than at random, so a row with much to do is read once beforehand.
fn read_ahead(bytes: &[u8]) {
    std::hint::black_box(bytes.iter().step_by(CACHE_LINE).fold(0, |all, byte| all | byte));
}

/// One thread's buffers.
pub(super) struct Worker<'a> {
    sweep: &'a Sweep<'a>,
    outbox: Outbox<'a>,
    sorted: Sorted,
    columns: Vec<u32>,
    sources: Vec<u32>,
    addresses: Vec<Address>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(sweep: &'a Sweep<'a>, post: &'a Post) -> Self {
        let (sorted, columns, sources, addresses) = Default::default();
        Self { sweep, outbox: Outbox::new(post), sorted, columns, sources, addresses }
    }

    /// Sets the counters, files the exits under their rounds, and holds the finished games back.
    pub(super) fn open(&mut self, part: &mut Part<'_>, solved: &Solved<'_>) -> Result<(), Error> {
        let Sweep { rows, allowance, crew, .. } = self.sweep;
        let mut counters = vec![0; part.low.len()];
        let mut exits = vec![Verdict::LOST; part.width];
        let mut notable = vec![0; part.width];
        for ((at, row), counters) in part.rows().zip(counters.chunks_mut(part.width)) {
            crew.watch.check()?;
            exits.fill(Verdict::LOST);
            rows.open(row, solved, counters, &mut exits);
            let mut count = 0;
            for (source, (counter, &exit)) in counters.iter_mut().zip(&exits).enumerate() {
                let has_exit = exit != Verdict::LOST;
                *counter += u8::from(has_exit);
                notable[count] = source as u32;
                count += usize::from(has_exit & (exit != Verdict::DRAW) | (*counter == 0));
            }
            for &source in &notable[..count] {
                match exits[source as usize].plies() {
                    Some(plies @ 1..) => {
                        part.file_exit(plies as usize - 1, at * part.width + source as usize)
                    }
                    _ => self.sources.push(source),
                }
            }
            part.hold(row, &self.sources);
            self.sources.clear();
        }
        part.counters = counters;
        part.report_decided(crew.watch);
        allowance.take(part.exits.iter_mut().map(Gaps::shrink).sum())
    }

    /// Stores the positions that are decided in `round` plies, and mails those that follow.
    pub(super) fn advance(
        &mut self,
        part: &mut Part<'_>,
        (post, inbox): (&Post, usize),
        round: u32,
    ) -> Result<(), Error> {
        let (rows, watch) = (self.sweep.rows, self.sweep.crew.watch);
        let (width, verdict) = (part.width, verdict_of(round));
        let mut sorted = std::mem::take(&mut self.sorted);
        post.collect(inbox, part.first_row, part.rows().len(), &mut sorted);
        let exits = part.take_exits(round);
        let mut exits = exits.iter();
        let mut next_exit = exits.next();
        for (at, row) in part.rows() {
            let start = at * width;
            while let Some(exit) = next_exit.filter(|&exit| exit < start + width) {
                self.sources.push((exit - start) as u32);
                next_exit = exits.next();
            }
            let tokens = sorted.row(at);
            if tokens.len() * CACHE_LINE * 2 >= width {
                read_ahead(&part.counters[start..][..width]);
                read_ahead(&part.low[start..][..width]);
            }
            for tokens in tokens.chunks_mut(BATCH) {
                watch.check()?;
                self.columns.clear();
                rows.columns(row, tokens, &mut self.columns);
                rows.unmove(row, part.write(at, verdict, &self.columns, tokens), &mut self.sources);
                self.count_down(part, row, verdict);
            }
            self.count_down(part, row, verdict);
        }
        self.sorted = sorted;
        part.report_decided(watch);
        Ok(())
    }

    /// Mails the sources that the last round held back, until the post is full.
    pub(super) fn send_overdue(&mut self, part: &mut Part<'_>) -> Result<(), Error> {
        let (mut sources, mut at) = (Vec::with_capacity(BATCH), 0);
        let mut may_go_on = !self.outbox.post.is_full();
        while may_go_on && let Some(place) = part.overdue.pop() {
            if sources.len() == BATCH || place >= (at + 1) * part.width {
                self.mail(part.row(at), &sources);
                sources.clear();
                at = place / part.width;
                self.sweep.crew.watch.check()?;
                may_go_on = !self.outbox.post.is_full();
            }
            sources.push((place - at * part.width) as u32);
        }
        self.mail(part.row(at), &sources);
        Ok(())
    }

    /// Each of the sources has a move to a position with `verdict`. Mails those that it decides.
    fn count_down(&mut self, part: &mut Part<'_>, row: Row, verdict: Verdict) {
        let start = part.start_of(row);
        let counters = &mut part.counters[start..][..part.width];
        // A move to a lost position wins at once. Any other is one hope fewer.
        let step = if verdict < Verdict::DRAW { u8::MAX } else { 1 };
        let mut all = std::mem::take(&mut self.sources);
        let sources = &mut all[..];
        let mut decided = 0;
        // No branch depends on a counter, so many can be on their way from memory at once.
        for place in 0..sources.len() {
            let source = sources[place];
            let counter = &mut counters[source as usize];
            sources[decided] = source;
            decided += usize::from(counter.wrapping_sub(1) < step);
            *counter = counter.saturating_sub(step);
        }
        for sources in sources[..decided].chunks(BATCH) {
            if self.outbox.post.is_full() {
                part.hold(row, sources)
            } else {
                self.mail(row, sources)
            }
        }
        all.clear();
        self.sources = all;
    }

    fn mail(&mut self, row: Row, sources: &[u32]) {
        if sources.is_empty() {
            return;
        }
        self.sweep.rows.locate(row, sources, &mut self.addresses);
        let cut = self.sweep.cuts[self.sweep.rows.partner(row.subspace)];
        for &address in &self.addresses {
            self.outbox.send(cut.first_part + (address.row >> cut.row_bits) as usize, address);
        }
        self.addresses.clear();
    }
}
