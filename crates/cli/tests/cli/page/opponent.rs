//! The computer on a board that is too large for a proof.

use serde_json::json;

use super::chromium::Chromium;
use super::server::Server;

/// Five by five points, with seven pieces each. Four in a row win.
fn wide_morris() -> String {
    let row = |row| ["a", "b", "c", "d", "e"].map(|column| format!("'{column}{row}'"));
    let rows: Vec<_> = (1..=5).map(row).collect();
    let list = |items: &[String]| format!("[{}]", items.join(","));
    let edges: Vec<_> = rows.iter().flat_map(|row| row.windows(2).map(list)).collect();
    let lines: Vec<_> = rows.iter().flat_map(|row| row.windows(4).map(list)).collect();
    let [points, edges, lines] = [rows.concat(), edges, lines].map(|it| list(&it));
    format!("points={points}%0Aedges={edges}%0Alines={lines}%0Apieces=7")
}

#[test]
fn a_board_of_ones_own_has_a_real_opponent() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let (rules, moves) = (wide_morris(), "a3,a5,b3,e1");
    page.visit(&server, &format!("morris?rules_text={rules}&moves={moves}&vs=perfect&side=0"));
    page.click("#board .open[data-spot=c3]");
    page.wait_for("#thinking", "The computer played d3 .an estimate.");
    // It has an opinion even where nothing is threatened.
    let options = json!({"rules_text": rules.replace("%0A", "\n")});
    let report = server.ask("solve", json!({"game": "morris", "options": options, "seconds": 0.1}));
    assert!(report["playouts"].is_number() && report["exact"] == false, "{report}");
    page.assert_no_errors();
}
