//! Headless Chromium, driven through chromedriver's WebDriver protocol.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::installed::installed;
use super::server::{Server, eventually};

pub(super) const ENTER: char = '\u{E007}';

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

impl Chromium {
    /// On a machine without one, it says that the test is left out.
    pub(super) fn start() -> Option<Self> {
        let browser = installed(&["chromium", "chromium-browser"])?;
        let driver = installed(&["chromedriver"])?;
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
        let prefs = json!({"download.default_directory": chromium.profile.path()});
        let wishes = json!({"goog:chromeOptions": {"binary": browser, "args": flags, "prefs": prefs},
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
        self.settle();
    }

    pub(super) fn reload(&self) {
        self.post("/refresh", json!({})).unwrap();
        self.settle();
    }

    /// Presses the browser's Back.
    pub(super) fn go_back(&self) {
        self.post("/back", json!({})).unwrap();
    }

    /// Waits until the board shows the position that was last asked for.
    pub(super) fn settle(&self) {
        self.wait_for("main:not([hidden], [aria-busy=true]) [role=status]", ".");
    }

    /// The part of the URL after the `#`.
    pub(super) fn link(&self) -> String {
        self.evaluate("location.hash.slice(1)").as_str().unwrap().to_owned()
    }

    /// Waits for the download of this name.
    pub(super) fn download(&self, name: &str) -> PathBuf {
        let path = self.profile.path().join(name);
        eventually(|| match path.metadata() {
            Ok(file) if file.len() > 0 => Ok(path.clone()),
            _ => Err(format!("{name} is not downloaded")),
        })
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

    /// Waits until `expression` has this value.
    #[track_caller]
    pub(super) fn wait_until(&self, expression: &str, wanted: Value) {
        eventually(|| match self.evaluate(expression) {
            value if value == wanted => Ok(()),
            value => Err(format!("{expression} is {value}, not {wanted}")),
        });
    }

    /// Waits until the elements that `selector` matches have just these texts, with commas between.
    #[track_caller]
    pub(super) fn wait_for_all(&self, selector: &str, wanted: &str) {
        eventually(|| match self.texts(selector).join(", ") {
            texts if texts == wanted => Ok(()),
            texts => Err(format!("{selector} has {texts:?}, not {wanted:?}")),
        });
    }

    fn find(&self, selector: &str) -> Result<Value, String> {
        self.post("/element", json!({"using": "css selector", "value": selector}))
    }

    fn act(&self, selector: &str, action: &str, body: Value) -> Result<(), String> {
        let found = self.find(selector)?;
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

    /// Types into the only field of a form, and presses its button.
    pub(super) fn submit(&self, form: &str, text: &str) {
        self.settle();
        self.fill(&format!("{form} :is(input:not([hidden]), textarea)"), text);
        self.click(&format!("{form} button"));
    }

    pub(super) fn choose_file(&self, selector: &str, path: &Path) {
        self.act(selector, "value", json!({"text": path})).unwrap();
    }

    /// Clicks twice, with time between for the page to answer the first.
    pub(super) fn double_click(&self, selector: &str) {
        let centre = format!(
            "(({{x, y, width, height}}) => [x + width / 2, y + height / 2])\
             (document.querySelector({selector:?}).getBoundingClientRect())"
        );
        let (centre, before) = (self.evaluate(&centre), self.link());
        for count in [1, 2] {
            for kind in ["mousePressed", "mouseReleased"] {
                let event = json!({"type": kind, "x": centre[0], "y": centre[1],
                                   "button": "left", "clickCount": count});
                self.devtools("Input.dispatchMouseEvent", event);
            }
            self.wait_until(&format!("location.hash.slice(1) != {before:?}"), json!(true));
            self.settle();
        }
    }

    fn devtools(&self, command: &str, parameters: Value) {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters})).unwrap();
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
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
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
