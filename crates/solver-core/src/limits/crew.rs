use std::sync::Mutex;

use super::{Watch, lock, on_threads};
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
        let threads = self.threads.min(items.size_hint().1.unwrap_or(usize::MAX));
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
        on_threads(threads, run).into_iter().collect()
    }
}
