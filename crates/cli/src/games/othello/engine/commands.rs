//! Reads a GUI's commands on a thread of its own, so that one can stop the search for another.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Context;
use bestmove_solver_core::query::Control;

use crate::games::othello::wire::{Line, lines};
use crate::system::interrupt;

const QUEUE_LENGTH: usize = 256;

/// Each line of standard input, with the control for its search. A line that `interrupts` cancels
/// the searches of all before it. After the last line, those still running get the time `to_finish`.
pub(super) fn listen(
    interrupts: fn(&str) -> bool,
    to_finish: Duration,
) -> anyhow::Result<Receiver<(Line, Control)>> {
    interrupt::install();
    let (sender, commands) = mpsc::sync_channel(QUEUE_LENGTH);
    let read = move || {
        let mut control = Control::new();
        for line in lines(io::stdin().lock()) {
            if interrupts(&line.text) {
                std::mem::take(&mut control).cancel();
            }
            let is_last = line.text.eq_ignore_ascii_case("quit");
            if sender.send((line, control.clone())).is_err() || is_last {
                break;
            }
        }
        drop(sender);
        std::thread::sleep(to_finish);
        control.cancel();
    };
    std::thread::Builder::new().spawn(read).context("cannot start a thread to read commands")?;
    Ok(commands)
}
