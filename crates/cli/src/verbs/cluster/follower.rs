//! A rank other than the first: it passes orders to its worker, and reports back.

use std::time::Instant;

use anyhow::bail;
use bestmove_analysis::{Registry, Resources};

use super::message::{Message, pause};
use super::ranks::Ranks;
use super::worker::Worker;

const LEADER: usize = 0;

pub(super) fn run(registry: &Registry, ranks: &Ranks, resources: Resources) -> anyhow::Result<()> {
    if let Err(error) = serve(registry, ranks, resources) {
        ranks.send(LEADER, &Message::Failed(format!("{error:#}")))?;
        while !matches!(ranks.next_message(), Ok(Message::Dismissed)) {}
    }
    ranks.send(LEADER, &Message::Gone)
}

/// Does jobs until it is dismissed.
fn serve(registry: &Registry, ranks: &Ranks, resources: Resources) -> anyhow::Result<()> {
    let game = match ranks.next_message()? {
        Message::Game(record) => registry.listing_of(&record)?.start(&record.options)?,
        Message::Dismissed => return Ok(()),
        message => bail!("{message:?} came before the game"),
    };
    let mut worker = Worker::spawn(game.analyst(resources))?;
    let mut last_event = Instant::now();
    loop {
        match ranks.receive()?.map(|(_, message)| message) {
            Some(Message::Job(text)) => worker.start(text),
            Some(Message::Cancel) => worker.cancel(),
            Some(Message::Dismissed) => return Ok(()),
            Some(message) => bail!("{message:?} is no order"),
            None => match worker.report(pause(last_event))? {
                Some(report) => ranks.send(LEADER, &Message::Report(report))?,
                None => continue,
            },
        }
        last_event = Instant::now();
    }
}
