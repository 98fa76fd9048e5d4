//! CPU time, which other programs on the same cores distort far less than they do the wall clock.

/// The seconds that `work` takes on this thread, and its result.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = now();
    let result = std::hint::black_box(work());
    (now() - started, result)
}

/// The seconds that this thread has run.
#[cfg(target_os = "linux")]
fn now() -> f64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// Other systems get the wall clock.
#[cfg(not(target_os = "linux"))]
fn now() -> f64 {
    static FIRST: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    FIRST.get_or_init(std::time::Instant::now).elapsed().as_secs_f64()
}
