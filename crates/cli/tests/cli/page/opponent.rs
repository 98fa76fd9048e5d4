//! The computer on a board that is too large for a proof.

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
    // After c3 White threatens d3, which could be made a line at either end. Nothing wins at once.
    let moves = "b3,a5";
    page.visit(
        &server,
        &format!("morris?rules_text={}&moves={moves}&vs=perfect&side=0", wide_morris()),
    );
    page.click("#board .open[data-spot=c3]");
    page.wait_for("#thinking", "The computer played [ade]3 .an estimate.");
    page.assert_no_errors();
}
