//! Works on the games of a file on all cores, and gives the results in the file's order.
//!
//! Threads gain less inside a search than beside each other, so each game gets one, unless there
//! are fewer games than threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Context;
use bestmove_analysis::files::Entry;
use bestmove_analysis::system::lock;
use bestmove_analysis::{Error, Resources};
use bestmove_solver_core::query::Control;

use super::desk::Desk;

/// How long to wait for a game, before looking whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(100);

pub(super) type Games = Box<dyn Iterator<Item = Result<Entry, Error>> + Send>;

/// Does `work` on each game, and hands `take` each result, or the error of a bad record.
pub(super) fn run<T: Send>(
    games: Games,
    resources: Resources,
    control: &Control,
    work: impl Fn(&mut Desk, &Entry) -> Result<T, Error> + Sync,
    mut take: impl FnMut(Result<(Entry, T), Error>) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let (sender, queue) = mpsc::sync_channel(resources.threads);
    // The thread is never joined, since it may be waiting for input when the work is stopped.
    let read = move || games.enumerate().all(|game| sender.send(game).is_ok());
    std::thread::Builder::new().spawn(read).context("cannot start a thread to read the file")?;

    let (mut first, mut workers) = (Vec::new(), resources.threads);
    while first.len() < workers {
        match queue.recv_timeout(PATIENCE) {
            Ok(game) => first.insert(0, game),
            Err(RecvTimeoutError::Disconnected) => workers = first.len(),
            Err(RecvTimeoutError::Timeout) => break,
        }
    }
    let (queue, is_stopped) = (Mutex::new((first, queue)), AtomicBool::new(false));
    let next = || loop {
        if is_stopped.load(Relaxed) || control.is_cancelled() {
            return None;
        }
        let (first, queue) = &mut *lock(&queue);
        match first.pop().map_or_else(|| queue.recv_timeout(PATIENCE), Ok) {
            Err(RecvTimeoutError::Timeout) => {}
            game => return game.ok(),
        }
    };
    std::thread::scope(|scope| {
        let (done, results) = mpsc::channel();
        let mut crew = Vec::new();
        for _ in 0..workers {
            let each = Resources::new(
                resources.threads / workers,
                resources.budget.share(1, workers as u64),
            );
            let (done, next, work) = (done.clone(), &next, &work);
            let worker = move || {
                let mut desk = Desk::new(each);
                while let Some((index, game)) = next() {
                    let result =
                        game.and_then(|entry| work(&mut desk, &entry).map(|it| (entry, it)));
                    _ = done.send((index, result));
                }
            };
            let started = std::thread::Builder::new().spawn_scoped(scope, worker);
            let started = started
                .inspect_err(|_| is_stopped.store(true, Relaxed))
                .context("cannot start a thread; try fewer --threads")?;
            crew.push(started);
        }
        drop(done);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                // An error ends the process, so the games at hand need not be finished.
                if take(result).inspect_err(|_| control.cancel())?.is_break() {
                    is_stopped.store(true, Relaxed);
                    return Ok(());
                }
            }
        }
        for worker in crew {
            worker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause));
        }
        Ok(())
    })
}
