//! The game tree and the proof on the page.

use super::chromium::Chromium;
use super::server::Server;
use crate::run::{kalah, run};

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

    // The third move earns another, so its value does not change sides.
    page.click("#tabs [href^='#kalah']");
    page.wait_for("#tree-note", "too large to draw");
    page.click("#tree-depth [value='1']");
    page.wait_for_all("#tree .tag", "−12, −10, +4, +6");

    page.visit(&server, "tictactoe?moves=b2,b1&explore");
    page.click("#analysis [data-key=proof]");
    let proof = page.download("tictactoe.proof");
    let checked = run(&format!("check '{}'", proof.display())).exits(0).stdout;
    assert!(checked.contains("wins") && checked.contains(".O./.X./..."), "{checked}");
    page.assert_no_errors();
}
