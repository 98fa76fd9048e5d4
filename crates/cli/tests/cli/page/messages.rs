//! What the page makes of pasted text, and what it says when a game ends or cannot go on.

use serde_json::json;

use super::chromium::Chromium;
use super::server::Server;
use crate::run::{command, run};

const FFO_1: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

#[test]
fn pasted_text_is_read_under_the_rules_that_it_is_meant_for() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    page.visit(&server, "othello?size=3x4&rules=free&vs=person");
    page.submit("#paste", FFO_1);
    page.wait_for_all("#position", FFO_1);
    page.wait_until("document.forms.setup.rules.value", json!("standard"));
    page.submit("#paste", &FFO_1[1..]);
    page.wait_for("#paste-error", "63 squares");
    for (size, rules) in [("3x4", "free"), ("8x8", "standard")] {
        page.click(&format!("#setup [value='{size}']"));
        page.wait_until("document.forms.setup.rules.value", json!(rules));
    }

    for (start, moves, list) in [
        ("othello?size=4x4", "b1,c1,d1,a1,a3,c4", "1. b1, 2. c1, 3. d1, 4. a1, 5. a3, pass, 6. c4"),
        ("takeaway?position=9", "3", "1. 3"),
        ("tictactoe?position=X.O/.../...", "b2,c3", "1. b2, 2. c3"),
    ] {
        page.visit(&server, &format!("{start}&moves={moves}&vs=person"));
        page.wait_for_all("#record button", list);
        let select = "getSelection().selectAllChildren(document.getElementById('record'))";
        let copy = page.evaluate(&format!("{select}, getSelection().toString()"));
        let link = page.link();
        page.visit(&server, &format!("{start}&vs=person"));
        page.submit("#paste", copy.as_str().unwrap());
        page.wait_for_all("#record button", list);
        assert_eq!(page.link().split("&side").next(), link.split("&side").next());
    }

    page.visit(&server, "othello?moves=e6,f4,e3,f6,g5,d6,e7,f5,c5&vs=person");
    page.wait_for("#status", "Black wins by 64 discs");
    page.wait_for("#thinking", "13 to 0, and the winner also gets the 51 empty squares");
    page.visit(&server, "morris?rules=six&position=white:e1,c2,a5,b4+black:a1,c1,a3&side=1");
    page.wait_for("#status", "The computer wins");
    page.wait_for("#thinking", "Black is blocked");
    page.wait_for("#help", "(?s)blocked.*flies");
    page.assert_no_errors();
}

#[test]
fn advice_is_in_the_words_of_the_page_and_of_its_game() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let tells_of_repetition = "document.getElementById('repetition').checkVisibility()";
    page.visit(&server, "morris?bar_center&vs=person");
    assert_eq!(page.evaluate(tells_of_repetition), true);
    page.submit("#typed", "b2");
    let refusal = page.wait_for("#typed-error", "b2 is barred");
    assert!(!refusal.contains("legal with"), "{refusal}");
    page.submit("#paste", "d2 f4 d6");
    page.wait_for("#paste-error", "legal with “Rules: Nine men’s morris”");

    page.visit(&server, "takeaway?vs=person");
    page.fill("[name=take]", "1;2");
    page.click("[form=setup]");
    page.wait_for("#setup-error", "^A move may take: give amounts such as 1,3,4, .* from 1 up");

    page.visit(&server, "othello?size=6x6&vs=person");
    assert_eq!(page.evaluate(tells_of_repetition), false);
    for (text, cause) in [("f5d6c3d3c3", "ove 5, c3"), ("c2b4h8", "ove 3, h8")] {
        page.submit("#paste", text);
        page.wait_for("#paste-error", cause);
    }
    for (size, note) in [("8x8", "also fits the standard"), ("3x4", "read by the standard")] {
        page.visit(&server, &format!("othello?size={size}&rules=free&vs=person"));
        page.submit("#paste", "f5d6c3");
        page.wait_for("#thinking", note);
    }
    page.submit("#paste", "d3c3");
    page.wait_for_all("#record button", "1. d3, 2. c3");
    page.wait_for_all("#thinking", "");
    page.assert_no_errors();
}

#[test]
fn the_computer_moves_once_its_server_is_back() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    page.visit(&server, "tictactoe");
    // The computer's request is held back until the server has gone.
    page.evaluate(
        "void (fetch = ((real, gate) => async (url, request) =>
            (url == 'api/reply' && await gate, real(url, request))
        )(fetch, new Promise(open => window.release = open)))",
    );
    page.click("#board .open[data-spot=b2]");
    page.wait_for("#status", "thinking");
    let port = server.host.split_once(':').unwrap().1.to_owned();
    drop(server);
    page.evaluate("release()");
    page.wait_for("#thinking", "does not answer");
    page.wait_for("#actions button", "Try again");
    let restart = || Server::start(command(&format!("serve --port {port}")));
    let server = restart();
    page.wait_for("#status", "Your move");
    assert_eq!(page.texts("#record button").len(), 2);

    // Another tab shows nothing of this game meanwhile, and the learner's tries again too.
    drop(server);
    page.click("#tabs [href^='#nim']");
    page.wait_until("document.getElementById('board').checkVisibility()", json!(false));
    page.click("#tabs [href^='#learner']");
    page.wait_for("#problem", "does not answer");
    let _server = restart();
    page.wait_for("#learner-status", "Your move");
    page.click("#tabs [href^='#nim']");
    page.click("#board .open");
}

#[test]
fn nine_mens_morris_names_its_database_and_plays_from_it() {
    let Some(page) = Chromium::start() else { return };
    let folder = tempfile::tempdir().unwrap();
    let serve = format!("serve --port 0 --threads 1 --db '{}'", folder.path().display());
    let server = Server::start(command(&serve));
    page.visit(&server, "morris?rules=nine&explore");
    let advice = page.wait_for("#analysis code", "^bestmove morris build --rules nine --db ");
    page.wait_for_all("#analysis-progress", "");
    assert_eq!(page.texts("#analysis [data-key=longer]").len(), 0);

    run(&format!("{} --up-to 6", advice.strip_prefix("bestmove ").unwrap())).exits(0);
    let ending = "morris?rules=nine&position=white:a1,d1,g4+black:a7,d6,e3&explore";
    page.visit(&server, ending);
    page.wait_for("#analysis .faint", "^Proved. Database");
    let result = super::browser::play_out(&page, "#status", "#board .open:has(.star)");
    assert_eq!(result, "You win.");
    page.wait_for("#thinking", "Black has fewer than three pieces");
    page.assert_no_errors();

    // The values came from that folder, since a new server finds fault with it.
    std::fs::write(folder.path().join("3-3.bmdb"), "damaged").unwrap();
    let server = Server::start(command(&serve));
    page.visit(&server, ending);
    page.wait_for("#analysis-progress", "3-3.bmdb");
}
