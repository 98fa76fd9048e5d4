//! The game tree and the proof on the page.

use serde_json::json;

use super::chromium::Chromium;
use super::server::{Server, eventually};
use crate::run::{command, kalah, pipe};

#[test]
fn a_small_position_has_its_tree_and_its_proof() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::start(kalah("serve --port 0 --threads 1"));
    page.visit(&server, "takeaway?position=3&vs=person");
    page.click("#tree-depth [value=all]");
    page.wait_for_all("#tree .tag", "L3, W2, L1, L1, W2, L1, L1");
    page.click("#tree [data-key='1 1']");
    page.wait_for_all("#variations button", "1. 1, 2. 1");
    page.wait_for_all("#tree .tag", "L1");

    // The depth outlasts a reload. Of two moves that win, only the quicker is best.
    page.visit(&server, "takeaway?position=6&take=1,5&vs=person");
    page.wait_for_all("#tree > ul > li > ul > li > button > span", "1W6, ★ 5W2");

    // A lesson's tree is there whole, with its positions. A larger one says that it scrolls.
    let is_whole = |id: &str| {
        page.evaluate(&format!(
            "(it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight)(
                document.getElementById('{id}'))"
        ))
    };
    page.resize(1280);
    page.visit(&server, "takeaway?position=5&vs=person");
    page.wait_for_all("#tree [data-key^='1 1 1'] code", "2, 1, 0, 0");
    assert_eq!(is_whole("tree"), true);
    page.visit(&server, "takeaway?position=8&vs=person");
    page.wait_for("#tree-note", "^Scroll");

    // The third move earns another, so its value does not change sides.
    page.click("#tabs [href^='#kalah']");
    page.wait_for("#tree-note", "See every line");
    page.click("#tree-depth [value=all]");
    page.wait_for("#tree-note", "too large to draw");
    page.click("#tree-depth [value='1']");
    page.wait_for_all("#tree .tag", "−12, −10, +4, +6");

    page.visit(&server, "nim?position=20000+77777+5&explore");
    page.wait_for("#analysis .faint", "^Proved");
    assert_eq!(page.texts("#analysis [data-key=proof]").len(), 0);
    page.click("#tree-depth [value='1']");
    page.wait_for("#tree-note", "has too many moves");
    page.visit(&server, "morris?rules=nine&explore");
    page.wait_until("document.querySelectorAll('#values button').length", json!(24));
    assert_eq!(is_whole("values"), true);
    page.click("#tree-depth [value='1']");
    page.wait_for("#tree-note code", "^kalah morris build");

    page.visit(&server, "tictactoe?moves=b2,b1&explore");
    page.click("#analysis [data-key=proof]");
    let proof = page.download("tictactoe.proof");
    page.wait_for_all("#analysis-progress code", "kalah check tictactoe.proof");
    let checked = pipe(kalah(&format!("check '{}'", proof.display())), "").exits(0).stdout;
    assert!(checked.contains("wins") && checked.contains(".O./.X./..."), "{checked}");
    page.assert_no_errors();
}

#[test]
fn a_large_position_is_refused_and_leaves_the_server_well() {
    let server = Server::start(command("serve --port 0 --threads 1 --memory 64M"));
    let nine = json!({"rules": "nine"});
    for (path, body, cause) in [
        ("tree", json!({"game": "tictactoe"}), "more than 10,000 positions"),
        ("tree", json!({"game": "takeaway", "position": "1000"}), "or 100 plies"),
        ("tree", json!({"game": "morris", "options": nine, "depth": 1}), "needs a database"),
        ("proof", json!({"game": "morris", "options": nine}), "needs a database"),
        ("proof", json!({"game": "nim", "position": "20000 77777 5"}), "too large to spell out"),
    ] {
        let (status, answer) = server.post(path, &body);
        let error = answer["error"].as_str().unwrap_or_default();
        assert!(status == 400 && error.contains(cause), "{body}: {status} {answer}");
    }

    // Four that would never end take every bench, and give them up when their clients leave.
    let begin = |(ticket, (path, more)): (usize, (&str, &str))| {
        let (host, body) =
            (&server.host, format!(r#"{{"game":"othello","ticket":{ticket}{more}}}"#));
        let head = format!("POST /api/{path} HTTP/1.1\r\nHost: {host}");
        let client =
            server.send(&format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()));
        eventually(|| match server.ask("progress", json!({"ticket": ticket})) {
            progress if progress["running"] == true => Ok(()),
            progress => Err(progress.to_string()),
        });
        client
    };
    let endless = [("tree", r#","depth":1"#), ("proof", "")].repeat(2);
    drop(Vec::from_iter(endless.into_iter().enumerate().map(begin)));
    let tree = server.ask("tree", json!({"game": "takeaway", "position": "3"}));
    assert_eq!(tree["children"].as_array().unwrap().len(), 3);
    server.ask("quit", json!({}));
    assert_eq!(server.end().exits(0).stderr, "");
}
