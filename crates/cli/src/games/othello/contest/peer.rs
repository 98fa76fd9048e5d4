//! Another program that speaks GTP or NBoard, run as a child process.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bestmove_solver_core::query::Control;

use crate::games::othello::wire::{self, Line};

/// How often a wait looks for Ctrl-C, or for the end of the process.
const POLL: Duration = Duration::from_millis(20);
/// How long a program gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);
const QUOTED_CHARS: usize = 80;

/// What a peer did wrong, worded to follow its name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("refused '{0}': {1}")]
    Refused(String, String),
    #[error("gave no answer to '{0}' in {seconds} s; --timeout allows more", seconds = .1.as_secs_f64())]
    Hung(String, Duration),
    #[error("died at '{0}' ({1})")]
    Died(String, String),
    #[error("answered '{0}' with '{1}', which is not GTP")]
    Garbled(String, String),
    #[error("answered '{0}' with a line that is too long: '{1}'")]
    Endless(String, String),
    #[error("was interrupted")]
    Interrupted,
}

pub(super) fn quote(text: &str) -> String {
    text.chars().take(QUOTED_CHARS).collect()
}

pub(super) struct Peer {
    child: Child,
    lines: Receiver<Line>,
    /// Its last words on standard error, which often say why it died.
    complaint: Arc<Mutex<String>>,
    timeout: Duration,
    control: Control,
}

impl Peer {
    pub(super) fn start(
        words: &[String],
        timeout: Duration,
        control: &Control,
    ) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own it does not get our Ctrl-C, and can be ended with all its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let ((sender, lines), complaint) =
            (mpsc::sync_channel(16), Arc::<Mutex<String>>::default());
        let last_words = Arc::clone(&complaint);
        let peer = Self { child, lines, complaint, timeout, control: control.clone() };
        let listen =
            move || wire::lines(BufReader::new(stdout)).all(|line| sender.send(line).is_ok());
        let overhear = move || {
            for line in wire::lines(BufReader::new(stderr)).filter(|line| !line.text.is_empty()) {
                last_words.lock().into_iter().for_each(|mut it| *it = quote(&line.text));
            }
        };
        std::thread::Builder::new().spawn(listen)?;
        std::thread::Builder::new().spawn(overhear)?;
        Ok(peer)
    }

    pub(super) fn process(&self) -> u32 {
        self.child.id()
    }

    /// Sends a command. If it has died, the next reading says so, after all that it still wrote.
    pub(super) fn tell(&mut self, command: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{command}\n").as_bytes());
        }
    }

    /// Sends an NBoard command, and returns the rest of the first line that begins with `start`.
    pub(super) fn ask_for(&mut self, command: &str, start: &str) -> Result<String, Fault> {
        let started = Instant::now();
        self.tell(command);
        loop {
            if let Some(rest) = self.next_line(command, started)?.strip_prefix(start) {
                return Ok(quote(rest.trim()));
            }
        }
    }

    /// The first line of its answer to a GTP `command`.
    pub(super) fn ask(&mut self, command: &str) -> Result<String, Fault> {
        let started = Instant::now();
        self.tell(command);
        let mut next_line = || self.next_line(command, started);
        let mut first = next_line()?;
        while first.is_empty() {
            first = next_line()?;
        }
        let Some(text) = first.strip_prefix(['=', '?']).map(|text| quote(text.trim())) else {
            return Err(Fault::Garbled(command.into(), quote(&first)));
        };
        while !next_line()?.is_empty() {}
        if first.starts_with('=') { Ok(text) } else { Err(Fault::Refused(command.into(), text)) }
    }

    fn next_line(&mut self, command: &str, started: Instant) -> Result<String, Fault> {
        while !self.control.is_cancelled() {
            if started.elapsed() > self.timeout {
                return Err(Fault::Hung(command.into(), self.timeout));
            }
            match self.lines.recv_timeout(POLL) {
                Ok(line) if line.is_cut => {
                    return Err(Fault::Endless(command.into(), quote(&line.text)));
                }
                Ok(line) => return Ok(line.text),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::Died(command.into(), self.cause_of_death()));
                }
            }
        }
        Err(Fault::Interrupted)
    }

    fn cause_of_death(&mut self) -> String {
        self.wait_until(|peer| Arc::strong_count(&peer.complaint) == 1 && peer.has_ended());
        let status = self.child.try_wait().ok().flatten();
        let status = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        match self.complaint.lock() {
            Ok(words) if !words.is_empty() => format!("{status}, saying '{words}'"),
            _ => status,
        }
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) && started.elapsed() < GRACE {
            std::thread::sleep(POLL);
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.tell("quit");
        self.child.stdin = None;
        self.wait_until(Self::has_ended);
        #[cfg(unix)]
        if let Ok(group) = self.child.id().try_into().map(nix::unistd::Pid::from_raw) {
            let _ = nix::sys::signal::killpg(group, nix::sys::signal::SIGKILL);
        }
        let _ = self.child.kill().and(self.child.wait());
    }
}
