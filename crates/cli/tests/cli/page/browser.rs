//! The page, used by mouse and keyboard in a real browser.

use serde_json::json;

use super::chromium::{Chromium, ENTER};
use super::server::{Server, eventually};

const TAB: char = '\u{E004}';
const RIGHT: char = '\u{E014}';
const DOWN: char = '\u{E015}';

/// Clicks for the user as `choice` selects, until the game has a result.
pub(super) fn play_out(page: &Chromium, status: &str, choice: &str) -> String {
    eventually(|| {
        let text = page.texts(status).concat();
        if text.contains(" win") || text.contains("draw") {
            return Ok(text);
        }
        page.try_click(choice).and(Err(text))
    })
}

#[test]
fn each_game_is_played_to_its_end() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let (any, best) = ("#board .open, #more-moves button", "#board .open:has(.star)");
    for (game, choice, result) in [
        ("takeaway?position=9", any, "The computer wins."),
        ("nim?position=2+3&explore", best, "You win."),
        ("tictactoe", any, "The computer wins."),
        ("morris?explore", best, "You win."),
        ("morris?rules=six&position=white:a1,c1,e3+black:b4,d4,a5&explore", best, "You win."),
        ("othello?size=4x4&vs=person&explore", "#values button", "White wins by 10 discs."),
    ] {
        page.visit(&server, game);
        assert_eq!(play_out(&page, "#status", choice), result, "{game}");
    }
    page.wait_for("#review-summary", "Black gave away 0 discs. White gave away 0 discs.");
    assert_eq!(page.texts("#review-chart .trace.proved").len(), page.texts("#record button").len());
    page.assert_no_errors();
}

#[test]
fn a_link_shows_the_same_game_and_pasted_text_stays_text() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    page.visit(&server, "morris");
    page.click("#opponent [value=person]");
    page.click("#setup [value=achi]");
    page.click("[form=setup]");
    page.wait_for("#position", "hand:4,4");
    page.fill("#pasted", "b2 a1 c1");
    page.click("#paste button");
    page.wait_for("#status", "Black to move");
    page.click("#back");
    page.click("#explore");
    let verdict = page.wait_for("#analysis .verdict", "White: win in 9 plies");

    page.visit(&server, &page.link());
    page.wait_for("#analysis .verdict", &verdict);
    assert_eq!(page.texts("#position"), ["white:b2 black:a1 hand:3,3 turn:white"]);
    assert_eq!(page.texts("#record button"), ["1. b2", "2. a1", "3. c1"]);
    page.click("#best-line li:last-child button");
    page.wait_for("#status", "White wins");
    page.click("#to-game");
    page.wait_for("#position", "^white:b2 black:a1 ");

    page.fill("#pasted", "white:<img/src=x> black:a1");
    page.click("#paste button");
    page.wait_for("#paste-error", r#"there is no point "<img/src=x>""#);
    assert_eq!(page.texts("main img").len(), 0);
    assert_eq!(page.texts("#record button").len(), 3);

    page.visit(&server, "tictactoe?moves=b2,a1,b2&vs=person");
    page.wait_for("#problem", "move 3, b2: b2 is taken by X.*before it are kept");
    page.wait_for_all("#record button", "1. b2, 2. a1");
    page.assert_no_errors();
}

#[test]
fn the_page_works_by_keyboard_and_fits_a_phone() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    page.visit(&server, "tictactoe?vs=person");
    page.evaluate("document.getElementById('quit').focus()");
    page.press(&[TAB, RIGHT, DOWN, ENTER]);
    page.wait_for("#position", r"^\.\.\./\.X\./\.\.\.$");
    page.press(&[RIGHT, ' ']);
    page.wait_for("#position", r"^\.\.\./\.XO/\.\.\.$");
    page.press(&['[', '[', ']']);
    page.wait_for("#thinking", "After move 1");
    let link = page.link();
    page.click("#quit");
    page.wait_for("dialog[open]", "Stop the server");
    page.press(&[RIGHT]);
    assert_eq!(page.link(), link);

    // The button of a pass goes with its position, and hands the focus to the board.
    page.visit(&server, "othello?size=4x4&moves=b1,c1,d1,a1,a3&vs=person");
    page.evaluate("document.querySelector('#more-moves button').focus()");
    page.press(&[ENTER]);
    page.wait_for("#record [aria-current]", "pass");
    page.wait_until("document.activeElement.matches('#board .open')", json!(true));

    page.resize(340);
    for game in ["othello?moves=f5", "morris?explore", "nim?position=40+3", "learner"] {
        page.visit(&server, game);
        let overflow = "document.body.scrollWidth - document.body.clientWidth";
        assert_eq!(page.evaluate(overflow), 0, "{game}");
    }
    let rules = "points=['n','eastwards','s','w']%0Aedges=[]%0Alines=[['n','s']]%0Apieces=2";
    page.visit(&server, &format!("morris?rules_text={rules}"));
    let name_is_clear =
        "(([wood, point, name]) => point.right <= name.left && name.right <= wood.right)(
        ['.wood', '[data-spot=eastwards]', 'text.hole:nth-of-type(2)']
            .map(it => document.querySelector(`#board ${it}`).getBoundingClientRect()))";
    assert_eq!(page.evaluate(name_is_clear), true);
    page.visit(&server, "tictactoe?moves=b2,b1,a1,c3,a3,c1,a2&vs=person&at=0&explore");
    for below in ["#best-line li:last-child button", "#review-chart svg"] {
        page.wait_for(below, ".");
        page.evaluate(&format!("document.querySelector('{below}').scrollIntoView()"));
        let is_in_view = "document.getElementById('board').getBoundingClientRect().top >= 0";
        assert_eq!(page.evaluate(is_in_view), false);
        page.click(below);
        page.wait_until(is_in_view, json!(true));
    }
    page.assert_no_errors();
}
