//! Headless Chromium, driven through chromedriver's WebDriver protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::server::{Server, eventually};

const FLAGS: [&str; 9] = [
    "--headless",
    "--window-size=1200,1400",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

pub(super) struct Chromium {
    driver: Child,
    /// The URL of the driver's session.
    session: String,
    profile: TempDir,
}

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let paths = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    paths.map(|path| path.with_extension(std::env::consts::EXE_EXTENSION)).find(|it| it.is_file())
}

impl Chromium {
    /// On a machine without one, it says that the test is left out.
    pub(super) fn start() -> Option<Self> {
        let programs = on_path(&["chromium", "chromium-browser"]).zip(on_path(&["chromedriver"]));
        let Some((browser, driver)) = programs else {
            let test = std::thread::current().name().unwrap_or("a browser test").to_owned();
            // The test harness would hide what `eprintln!` writes.
            let note =
                format!("left out: {test}, as chromium or chromedriver is not on the PATH\n");
            std::io::stderr().write_all(note.as_bytes()).unwrap();
            return None;
        };
        let mut driver = Command::new(driver);
        let driver = driver.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let profile = tempfile::tempdir().unwrap();
        let mut chromium = Self { driver: driver.unwrap(), session: String::new(), profile };
        let mut lines = BufReader::new(chromium.driver.stdout.as_mut().unwrap()).lines();
        let port = lines.find_map(|line| {
            Some(line.ok()?.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        chromium.session =
            format!("http://127.0.0.1:{}/session", port.expect("chromedriver starts"));

        let mut flags = Vec::from(FLAGS.map(String::from));
        flags.push(format!("--user-data-dir={}", chromium.profile.path().display()));
        flags.extend(chromium.runs_as_root().then(|| "--no-sandbox".to_owned()));
        let wishes = json!({"goog:chromeOptions": {"binary": browser, "args": flags},
                            "goog:loggingPrefs": {"browser": "SEVERE"}});
        let session = chromium.post("", json!({"capabilities": {"alwaysMatch": wishes}})).unwrap();
        chromium.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        Some(chromium)
    }

    /// Chromium refuses to start its sandbox for root.
    fn runs_as_root(&self) -> bool {
        #[cfg(unix)]
        return std::os::unix::fs::MetadataExt::uid(&self.profile.path().metadata().unwrap()) == 0;
        #[cfg(not(unix))]
        false
    }

    fn post(&self, path: &str, body: Value) -> Result<Value, String> {
        let request = minreq::post(format!("{}{path}", self.session)).with_body(body.to_string());
        let response = request.send().unwrap();
        let value = serde_json::from_slice::<Value>(response.as_bytes()).unwrap()["value"].take();
        if response.status_code == 200 { Ok(value) } else { Err(value["message"].to_string()) }
    }

    /// Loads the page afresh, with `fragment` after the `#`.
    pub(super) fn visit(&self, server: &Server, fragment: &str) {
        for url in ["about:blank".to_owned(), format!("http://{}/#{fragment}", server.host)] {
            self.post("/url", json!({"url": url})).unwrap();
        }
        self.wait_for("main:not([hidden]) [role=status]", ".");
    }

    pub(super) fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
            .unwrap()
    }

    /// The text of each element that `selector` matches.
    pub(super) fn texts(&self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&all)).unwrap()
    }

    /// Waits until an element that `selector` matches has a text that `pattern` matches.
    #[track_caller]
    pub(super) fn wait_for(&self, selector: &str, pattern: &str) -> String {
        let pattern = regex::Regex::new(pattern).unwrap();
        eventually(|| {
            let texts = self.texts(selector);
            let found = texts.iter().find(|text| pattern.is_match(text)).cloned();
            found.ok_or_else(|| format!("{selector} has {texts:?}, not {pattern}"))
        })
    }

    fn act(&self, selector: &str, action: &str, body: Value) -> Result<(), String> {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}))?;
        let id = found.as_object().and_then(|it| it.values().next()?.as_str()).unwrap();
        self.post(&format!("/element/{id}/{action}"), body).map(drop)
    }

    pub(super) fn try_click(&self, selector: &str) -> Result<(), String> {
        self.act(selector, "click", json!({}))
    }

    #[track_caller]
    pub(super) fn click(&self, selector: &str) {
        eventually(|| self.try_click(selector));
    }

    /// Replaces the text of a field by typing.
    pub(super) fn fill(&self, selector: &str, text: &str) {
        self.act(selector, "clear", json!({})).unwrap();
        self.act(selector, "value", json!({"text": text})).unwrap();
    }

    /// Presses each key, wherever the focus is.
    pub(super) fn press(&self, keys: &[char]) {
        let stroke = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let strokes: Vec<_> = keys.iter().flat_map(stroke).collect();
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": strokes});
        self.post("/actions", json!({"actions": [keyboard]})).unwrap();
    }

    pub(super) fn resize(&self, width: u32) {
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        let command = json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": screen});
        self.post("/goog/cdp/execute", command).unwrap();
    }

    /// Fails on any script error, missing file or breach of the content policy so far.
    #[track_caller]
    pub(super) fn assert_no_errors(&self) {
        let log = self.post("/se/log", json!({"type": "browser"})).unwrap();
        let messages = log.as_array().unwrap().iter().filter_map(|entry| entry["message"].as_str());
        let errors: Vec<_> = messages.filter(|it| !it.contains("status of 400")).collect();
        assert!(errors.is_empty(), "{errors:#?}");
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = minreq::delete(&self.session).send();
        let _ = self.driver.kill().and(self.driver.wait());
    }
}
