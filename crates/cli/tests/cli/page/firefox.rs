//! One whole game in Firefox. Debian has no geckodriver, so this speaks Firefox's own Marionette.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::installed::installed;
use super::server::{Server, eventually};

/// Any free port, and no look-up of the hosts that Firefox would call by itself.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
"#;

struct Firefox {
    process: Child,
    connection: Option<BufReader<TcpStream>>,
    profile: TempDir,
}

impl Firefox {
    fn start() -> Option<Self> {
        let mut command = Command::new(installed(&["firefox-esr"])?);
        let profile = tempfile::tempdir().unwrap();
        std::fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        command.args(["--headless", "--marionette", "--no-remote", "--profile"]);
        command.arg(profile.path()).env("HOME", profile.path());
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut firefox = Self { process, connection: None, profile };
        let stream = eventually(|| {
            let port = std::fs::read_to_string(firefox.profile.path().join("MarionetteActivePort"));
            let connect = |port: String| TcpStream::connect(format!("127.0.0.1:{}", port.trim()));
            port.and_then(connect).map_err(|error| error.to_string())
        });
        firefox.connection = Some(BufReader::new(stream));
        let _greeting = firefox.receive();
        firefox.send("NewSession", json!({})).unwrap();
        Some(firefox)
    }

    /// Each message is its length, a colon, and JSON.
    fn receive(&mut self) -> Value {
        let (connection, mut length) = (self.connection.as_mut().unwrap(), Vec::new());
        connection.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        serde_json::from_reader(connection.take(length)).unwrap()
    }

    fn send(&mut self, command: &str, parameters: Value) -> Result<Value, String> {
        let message = json!([0, 1, format!("WebDriver:{command}"), parameters]).to_string();
        let stream = self.connection.as_mut().unwrap().get_mut();
        stream.write_all(format!("{}:{message}", message.len()).as_bytes()).unwrap();
        let [_, _, error, mut result]: [Value; 4] = serde_json::from_value(self.receive()).unwrap();
        if error.is_null() { Ok(result["value"].take()) } else { Err(error.to_string()) }
    }

    fn act(&mut self, selector: &str, command: &str) -> Result<Value, String> {
        let found =
            self.send("FindElement", json!({"using": "css selector", "value": selector}))?;
        self.send(command, json!({"id": found.as_object().and_then(|it| it.values().next())}))
    }

    fn shows(&mut self, selector: &str, wanted: &str) -> Result<(), String> {
        let text = self.act(selector, "GetElementText")?.to_string();
        if text.contains(wanted) { Ok(()) } else { Err(text) }
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        let _ = self.process.kill().and(self.process.wait());
    }
}

#[test]
fn a_game_is_played_and_reviewed_in_firefox() {
    let Some(mut page) = Firefox::start() else { return };
    let server = Server::serve();
    let url = format!("http://{}/#othello?size=4x4&vs=master&side=1&explore", server.host);
    page.send("Navigate", json!({"url": url})).unwrap();
    // Marionette cannot aim at a group of shapes.
    let best = "#board .open:has(.star) .hit, #more-moves button";
    eventually(|| {
        let _ = page.act(best, "ElementClick");
        page.shows("#status", "You win by 10 discs.")
    });
    eventually(|| page.shows("#review-summary", "White gave away 0 discs."));
}
