//! A game of which the page knows nothing: the example Kalah, where a player may move twice.

use super::browser::play_out;
use super::chromium::Chromium;
use super::server::Server;
use crate::run::kalah;

#[test]
fn kalah_is_played_to_its_end_and_reviewed() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::start(kalah("serve --port 0 --threads 1"));
    page.visit(&server, "");
    page.wait_for("#tabs [aria-current]", "(?i)kalah");
    page.wait_for_all("#players b", "South, North");
    page.submit("#typed", "S3");
    page.wait_for("#status", "Your move again");
    page.click("#board .open[data-spot=S1]");
    page.wait_for("#thinking", "The computer played");
    page.wait_for("#status", "^Your move");
    page.click("#undo");
    page.wait_for_all("#record button", "1. 3");
    page.wait_for("#status", "Your move again");
    page.click("#undo");
    page.wait_for_all("#record button", "");

    page.click("#explore");
    assert_eq!(
        play_out(&page, "#status", "#board .open:has(.star):not(:has(.estimate))"),
        "You win by 6 seeds."
    );
    page.wait_for("#thinking", "adds the seeds of their row to their store");
    page.wait_for("#review-summary", "South gave away 0 seeds. North gave away 0 seeds.");

    page.visit(&server, "kalah?side=1&explore");
    let result = play_out(&page, "#status", "#board .open:has(.star):not(:has(.estimate))");
    assert_eq!(result, "The computer wins by 6 seeds.");
    page.assert_no_errors();
}

#[test]
fn with_no_board_there_is_a_button_for_each_move() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::start(kalah("serve --port 0 --threads 1"));
    page.visit(&server, "nim");
    // Each view now comes as it does for a game that gives no board.
    page.evaluate(
        "void (fetch = (real => async (...request) => {
            const answer = await (await real(...request)).json();
            if (answer.board) Object.assign(answer.board, { kind: 'none', points: [] });
            return Response.json(answer);
        })(fetch))",
    );
    page.click("#tabs [href^='#kalah']");
    page.wait_for_all("#more-moves button", "1, 2, 3, 4");
    assert_eq!(page.texts("#board-text"), page.texts("#position"));
    play_out(&page, "#status", "#more-moves button");
    page.assert_no_errors();
}
