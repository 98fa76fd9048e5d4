//! The page never loses a game, and shows nothing that is not of the position on the board.

use serde_json::json;

use super::chromium::Chromium;
use super::server::Server;

const GAME: &str = "1. b2, 2. b1, 3. a1, 4. c3";

#[test]
fn a_game_keeps_its_main_line_its_variations_and_its_review() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    page.visit(&server, "tictactoe?moves=b2,b1,a1,c3&at=1&vs=perfect&side=0&explore");
    page.click("#review-start");
    page.wait_for("#review-summary", "^Move 2 decided the game: O played b1, which turned a draw");

    page.click("#board .open[data-spot=b1]");
    page.wait_for_all(".record [aria-current]", "2. b1");
    assert!(!page.link().contains("var="));
    page.click("#board .open[data-spot=c1]");
    page.wait_for_all("#variations button", "3. c1");
    page.wait_for("#status", "O to move");
    page.click("#best-line li:nth-child(2) button");
    page.wait_for("#variations [aria-current]", r"^5\. ");

    let (link, variation) = (page.link(), page.texts("#variations button").join(", "));
    let is_all_there = || {
        page.wait_for("#variations [aria-current]", r"^5\. ");
        page.wait_for("#review:not([hidden]) #review-summary", "^Move 2 decided");
        page.wait_for_all("#record button", GAME);
        page.wait_for_all("#variations button", &variation);
        assert_eq!(page.link(), link);
    };
    let leave = || {
        page.click("#tabs [href^='#nim']");
        page.wait_for("#position", "3 4 5");
    };
    page.reload();
    is_all_there();
    leave();
    page.go_back();
    is_all_there();
    leave();
    page.reload();
    page.click("#tabs [href^='#tictactoe']");
    is_all_there();
    page.evaluate("sessionStorage.clear()");
    page.visit(&server, &link);
    is_all_there();

    page.click("#review-chart .reach");
    page.wait_for_all("#position", ".../.X./...");
    page.wait_for("#review-move", "Next, move 2: O played b1");
    page.click("#variations button");
    page.click("#to-game.primary");
    page.wait_for_all(".record [aria-current]", "2. b1");
    page.click("#to-end");
    page.wait_for_all(".record [aria-current]", "4. c3");
    page.click("#undo");
    page.wait_for_all("#record button", "1. b2, 2. b1");
    page.click("#variations ol:first-of-type li:last-child button");
    page.click("[data-key=promote]");
    page.wait_for_all("#record button", GAME);
    page.click("#variations button");
    page.click("[data-key=delete]");
    page.wait_for_all("#variations button", "");
    page.go_back();
    page.wait_for_all("#variations button", &variation);
    page.assert_no_errors();
}

#[test]
fn values_and_their_buttons_go_with_their_position() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let moves = "f5,d6,c3,d3,c4,f4,c5,b3,c2,e6,c6,b4,b5,d2,e3,a6,c1,b6,f3,f6";
    page.visit(&server, &format!("othello?moves={moves}&vs=person&explore"));
    page.wait_for("#analysis [data-key=longer]", "60 s");
    // However far the search came, its line is as long.
    let plies = page.texts("#best-line button").len();
    page.wait_for("#analysis .faint", &format!("ran out {plies} pl(y|ies) ahead"));
    let step_and_press_the_old_buttons = "(() => {
        const old = document.querySelectorAll('#analysis button');
        document.getElementById('back').click();
        old.forEach(button => button.click());
        return document.querySelectorAll('#analysis *, #board .badge, #board .open').length;
    })()";
    assert_eq!(page.evaluate(step_and_press_the_old_buttons), 0);
    page.wait_for("#analysis .verdict", "White: about");
    assert_eq!(page.texts("#board .badge").len(), page.texts("#board .open").len());
    assert!(page.link().contains(&format!("&moves={moves}&at=19&")), "{}", page.link());
    page.assert_no_errors();
}

#[test]
fn the_game_card_is_a_draft_until_new_game() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    page.visit(&server, "takeaway?position=2&moves=2&vs=perfect&side=0");
    let lost = page.link();
    page.fill("[name=position]", "9");
    page.fill("[name=take]", "1,3,4");
    page.click("[name=last_wins]");
    page.click("#side [value='1']");
    page.wait_for("#draft:not([hidden])", "wait for New game");
    assert_eq!((page.link(), page.texts("#status").concat()), (lost, "The computer wins.".into()));
    page.click("[form=setup]");
    page.wait_for("#status", "Your move");
    assert!(page.link().starts_with("takeaway?take=1,3,4&last_wins&position=9&moves="));
    page.go_back();
    page.wait_for("#status", "The computer wins");
    page.wait_until("document.forms.setup.take.value", json!("1,2,3"));

    let rules = "points = ['a1', 'b1', 'c1', 'a2']\nedges = [['a1', 'c1']]\n\
                 lines = [['a1', 'a2']]\npieces = 2";
    page.visit(&server, "morris?vs=person");
    page.click("#setup [value=own]");
    page.fill("[name=rules_text]", rules);
    page.wait_for_all("#setup .numbered pre", "1\n2\n3\n4");
    page.click("#setup [value=achi]");
    page.click("[data-field=bar_center]:not([hidden]) input");
    page.click("#setup [value=six]");
    page.wait_for("[data-field=bar_center][hidden]", "centre");
    page.click("[form=setup]");
    page.wait_for("#position", "hand:6,6");
    page.click("#tabs [href^='#nim']");
    page.wait_for("#position", "3 4 5");
    page.reload();
    page.click("#tabs [href^='#morris']");
    page.click("#setup [value=own]");
    assert_eq!(page.evaluate("document.forms.setup.rules_text.value"), rules);
    page.click("[form=setup]");
    page.wait_for("#position", "hand:2,2");
    assert_eq!(page.texts("#board .winning, #board .groove[d*=Q]").len(), 2);
    page.fill("[name=rules_text]", "# Not played yet");
    page.click("#setup [value=achi]");
    page.click("[form=setup]");
    page.wait_for("#position", "hand:4,4");
    page.go_back();
    page.wait_for("#position", "hand:2,2");
    assert_eq!(page.evaluate("document.forms.setup.rules_text.value"), "# Not played yet");

    page.visit(&server, "tictactoe?vs=casual");
    page.submit("#paste", "b2 a1");
    page.wait_for("#status", "X to move");
    page.click("[form=setup]");
    page.wait_for("#status", "Your move");
    page.go_back();
    page.wait_for("#status", "X to move");
    page.click("[form=setup]");
    page.wait_for("#status", "Your move");
    assert_eq!(page.link(), "tictactoe?vs=casual&side=0");
    page.assert_no_errors();
}

#[test]
fn a_typed_move_is_held_to_the_same_rules_as_a_click() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let refuses = |text: &str, cause: &str| {
        let link = page.link();
        page.submit("#typed", text);
        page.wait_for("#typed-error", cause);
        assert_eq!(page.link(), link);
    };
    page.visit(&server, "othello?moves=f5,d6&at=0&vs=master&side=0");
    refuses("", "Type a move first");
    refuses("f5 d6", "one move at a time");
    refuses("a1", "flips no disc; Black can play");
    page.submit("#typed", "D3");
    page.wait_for_all("#variations button", "1. d3");

    let circle = ",c3-b3,c2-c1,b3-c3,c1-c2".repeat(2);
    page.visit(&server, &format!("morris?moves=b2,a1,c3,a3,a2,c2{circle}&vs=person"));
    refuses("c3-b3", "The game is over");
    page.click("#tabs [href^='#nim']");
    page.wait_until("document.getElementById('typed-move').value", json!(""));

    // A reply that never comes keeps the computer on the move.
    page.visit(&server, "tictactoe");
    page.evaluate(
        "void (fetch = (real => (url, request) =>
            url == 'api/reply' ? new Promise(() => {}) : real(url, request))(fetch))",
    );
    page.submit("#typed", "b2");
    page.wait_for("#status", "thinking");
    refuses("a1", "the computer’s move");

    page.visit(&server, "takeaway?position=200&take=70,100&vs=person");
    page.wait_for_all("#more-moves button", "70, 100");
    page.double_click("#more-moves button");
    page.submit("#typed", "100");
    page.wait_for_all("#record button", "1. 70, 2. 100");
    page.wait_for("#thinking", "No amount fits what is left, and whoever moved last loses");
    page.visit(&server, "nim?position=40+3&vs=person");
    page.click("#more-moves [data-move='0:37']");
    page.wait_for_all("#position", "3 3");
    page.visit(&server, "nim?position=40+3&vs=person");
    page.double_click("#board [data-spot='0:2']");
    page.submit("#typed", "1:1");
    page.wait_for_all("#record button", "1. 0:2, 2. 1:1");
    page.assert_no_errors();
}
