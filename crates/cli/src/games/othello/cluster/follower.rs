//! A rank other than the first: it passes orders to its worker, and reports back.

use std::time::Instant;

use anyhow::bail;
use bestmove_games::othello::{Othello, Rules};

use super::message::{Message, pause};
use super::ranks::Ranks;
use super::worker::{Job, Worker};
use crate::args::options::Resources;

const LEADER: usize = 0;

pub(super) fn run(ranks: &Ranks, resources: &Resources) -> anyhow::Result<()> {
    if let Err(error) = serve(ranks, resources) {
        ranks.send(LEADER, &Message::Failed(format!("{error:#}")))?;
        while !matches!(ranks.next_message(), Ok(Message::Dismissed)) {}
    }
    ranks.send(LEADER, &Message::Gone)
}

/// Does jobs until it is dismissed.
fn serve(ranks: &Ranks, resources: &Resources) -> anyhow::Result<()> {
    let game = match ranks.next_message()? {
        Message::Game { is_free, rows, columns } => {
            Othello::new(if is_free { Rules::Free } else { Rules::Standard }, rows, columns)?
        }
        Message::Dismissed => return Ok(()),
        message => bail!("{message:?} came before the game"),
    };
    let mut worker = Worker::spawn(game, resources)?;
    let mut last_event = Instant::now();
    loop {
        match ranks.receive()?.map(|(_, message)| message) {
            Some(Message::Job(text)) => worker.start(Job::decode(&game, &text)?),
            Some(Message::Cancel) => worker.cancel(),
            Some(Message::Dismissed) => return Ok(()),
            Some(message) => bail!("{message:?} is no order"),
            None => match worker.report(pause(last_event))? {
                Some(report) => ranks.send(LEADER, &Message::Report(report.encode(&game)))?,
                None => continue,
            },
        }
        last_event = Instant::now();
    }
}
