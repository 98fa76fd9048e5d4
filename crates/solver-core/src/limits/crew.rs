use std::sync::Mutex;

use super::{Watch, lock};
use crate::model::Error;

/// The threads of a job over arrays, and its reasons to stop.
#[derive(Clone, Copy)]
pub(crate) struct Crew<'a> {
    pub(crate) threads: usize,
    pub(crate) watch: &'a Watch,
}

impl Crew<'_> {
    /// Hands each of `items` to one thread. Returns the state that each thread kept meanwhile.
    pub(crate) fn share<I: Iterator + Send, S: Send>(
        self,
        items: I,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I::Item) -> Result<(), Error> + Sync,
    ) -> Result<Vec<S>, Error> {
        let helpers = self.threads.min(items.size_hint().1.unwrap_or(usize::MAX)).saturating_sub(1);
        let items = Mutex::new(Some(items));
        let next = || lock(&items).as_mut()?.next();
        let run = || {
            let mut state = start();
            while let Some(item) = next() {
                let done = self.watch.check().and_then(|()| work(&mut state, item));
                done.inspect_err(|_| *lock(&items) = None)?;
            }
            Ok(state)
        };
        std::thread::scope(|scope| {
            // With fewer threads than were asked for, the result is the same.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, run).ok();
            let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
            let own = run();
            let results = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            results.chain([own]).collect()
        })
    }
}
