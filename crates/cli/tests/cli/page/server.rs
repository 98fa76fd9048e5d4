//! A server of the test's own, on a free port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::run::{Run, command};

pub(super) struct Server {
    child: Child,
    stdout: BufReader<ChildStdout>,
    /// The URL that it printed.
    pub(super) url: String,
    /// Its address and port.
    pub(super) host: String,
}

impl Server {
    pub(super) fn serve() -> Self {
        Self::start(command("serve --port 0 --threads 1 --memory 256M"))
    }

    /// The learner's display, which opens no browser.
    pub(super) fn display(arguments: &str) -> Self {
        let mut command = command(&format!("tictactoe learn -d --port 0 {arguments}"));
        command.env("BROWSER", "no-such-browser");
        Self::start(command)
    }

    pub(super) fn start(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdout, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut line).unwrap();
        let url = line.split(' ').find(|word| word.starts_with("http://127.0.0.1:")).expect(&line);
        let host = url.split('/').nth(2).unwrap().to_owned();
        Self { child, stdout, url: url.to_owned(), host }
    }

    /// The status and the JSON of the answer to `body`.
    pub(super) fn post(&self, path: &str, body: impl ToString) -> (u16, Value) {
        self.post_bytes(path, body.to_string().into_bytes())
    }

    pub(super) fn post_bytes(&self, path: &str, body: Vec<u8>) -> (u16, Value) {
        let request = minreq::post(format!("http://{}/api/{path}", self.host));
        let response = request.with_body(body).send().unwrap();
        (response.status_code, serde_json::from_slice(response.as_bytes()).unwrap())
    }

    #[track_caller]
    pub(super) fn ask(&self, path: &str, body: Value) -> Value {
        let (status, answer) = self.post(path, &body);
        assert_eq!(status, 200, "{body}: {answer}");
        answer
    }

    /// Sends text as it is, on a connection of its own.
    pub(super) fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    #[cfg(unix)]
    pub(super) fn press_ctrl_c(&self) {
        let kill = format!("kill -INT {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for it to end, and gives what it printed after the URL.
    pub(super) fn end(mut self) -> Run {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.stdout.read_to_string(&mut stdout).unwrap();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        Run { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and(self.child.wait());
    }
}

/// Tries until `attempt` succeeds. The limit only turns a hang into a failure.
#[track_caller]
pub(super) fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let (started, mut tries) = (Instant::now(), 0);
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(cause) if tries > 200 && started.elapsed().as_secs() > 40 => panic!("{cause}"),
            Err(_) => std::thread::sleep(Duration::from_millis(20)),
        }
        tries += 1;
    }
}
