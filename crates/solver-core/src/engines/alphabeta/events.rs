//! What idle threads wait on.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use crate::limits::lock;

/// Work usually turns up sooner than a sleeping thread would wake.
const SPIN: Duration = Duration::from_millis(1);

/// A count of events. A thread waits for it to change: briefly awake, and then asleep.
///
/// A sleeper signs in and then reads the count, and an announcer raises the count and then looks
/// for sleepers. All four steps are sequentially consistent, so one of the two sees the other.
#[derive(Default)]
pub(super) struct Events {
    count: AtomicU64,
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    alarm: Condvar,
}

impl Events {
    pub(super) fn count(&self) -> u64 {
        self.count.load(SeqCst)
    }

    pub(super) fn announce(&self) {
        self.count.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            // A sleeper holds the lock from reading the count until it can be woken.
            drop(lock(&self.bed));
            self.alarm.notify_all();
        }
    }

    /// Returns once the count is no longer the one that was `seen`.
    pub(super) fn wait(&self, seen: u64) {
        let started = Instant::now();
        while self.count() == seen {
            if started.elapsed() < SPIN {
                std::thread::yield_now();
            } else {
                self.sleepers.fetch_add(1, SeqCst);
                drop(self.alarm.wait_while(lock(&self.bed), |()| self.count() == seen));
                self.sleepers.fetch_sub(1, SeqCst);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_threads_fall_asleep_and_one_event_wakes_them_all() {
        let events = Events::default();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| events.wait(0));
            }
            while events.sleepers.load(SeqCst) < 4 {
                std::thread::yield_now();
            }
            events.announce();
        });
        assert_eq!(events.sleepers.load(SeqCst), 0);
    }
}
