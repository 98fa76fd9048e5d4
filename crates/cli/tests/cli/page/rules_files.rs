//! The gallery, the editor, and the moves of games from rules files.

use std::fs;

use serde_json::json;

use super::chromium::{Chromium, ENTER};
use super::server::Server;
use crate::database::quoted;
use crate::run::{command, fields, run};

const PAIRS: &str = r#"name = "<img src=x>"
size = 3
moves = [{ place = "anywhere" }]
ends = [{ line = 2, mover = "wins" }]
blocked = "draws"
"#;

fn click_cells(page: &Chromium, cells: &str) {
    for cell in cells.split(' ') {
        page.click(&format!("#board .open[data-spot={cell}]"));
    }
}

#[test]
fn the_gallery_shows_every_game_and_a_users_file_first() {
    let Some(page) = Chromium::start() else { return };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pairs.toml"), PAIRS).unwrap();
    let mut serve = command("serve --port 0 --threads 1 pairs.toml");
    serve.current_dir(&folder);
    let server = Server::start(serve);
    page.visit(&server, "");
    page.wait_for("#tabs [aria-current]", "^<img src=x>$");
    page.resize(340);
    page.click("#tabs [href='#/games']");
    page.wait_until("document.querySelectorAll('#gallery svg:has(> *)').length", json!(30));
    assert_eq!(page.texts("#gallery h2")[0], "<img src=x>");
    assert_eq!(page.evaluate("document.body.scrollWidth - document.body.clientWidth"), 0);
    page.click("#gallery [href='#hex']");
    page.wait_for("#tabs [aria-current]", "^Hex$");
    page.wait_until("document.querySelectorAll('#board .goal').length", json!(16));
    assert_eq!(page.texts("main img").len(), 0);

    let a1_is_dark = "(([cell, a1]) => [...document.querySelectorAll(cell)].some(it =>
        it.getAttribute('transform') == document.querySelector(a1).getAttribute('transform')
            .split(' scale')[0]))(['#board .cell.dark', '#board [data-spot=a1]'])";
    for size in ["size=5", "size=4", "width=4&height=5"] {
        page.visit(&server, &format!("domineering?{size}&vs=person"));
        assert_eq!(page.evaluate(a1_is_dark), true, "{size}");
    }
    let size = "['width', 'height'].map(it => document.forms.setup[it].value).join()";
    assert_eq!(page.evaluate(size), "4,5");
    page.visit(&server, "hexapawn?vs=person");
    assert_eq!(page.evaluate(size), "3,3");
    page.assert_no_errors();
}

#[test]
fn edited_rules_are_checked_solved_saved_and_played() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    page.visit(&server, "hexapawn");
    page.click("#edit-rules");
    page.wait_for("#editor-value", ": loss in");
    page.fill("#rules", &PAIRS.replace("anywhere", "anywere"));
    page.wait_for("#rules-error", "^Line 3: .*anywhere");
    assert_eq!(page.texts("#rules-holder mark"), ["3"]);
    page.fill("#rules", PAIRS);
    page.wait_for("#editor-value", ": win in 3 plies");
    assert_eq!(page.texts("#editor-title"), ["<img src=x>"]);
    page.reload();
    page.wait_for("#editor-value", ": win in 3 plies");
    page.click("#editor-download");
    assert_eq!(fs::read_to_string(page.download("img-src-x.toml")).unwrap(), PAIRS);

    page.click("#editor-play");
    click_cells(&page, "b2");
    page.wait_for("#thinking", "The computer played");
    page.visit(&server, &page.link());
    assert_eq!(page.texts("#record button").len(), 2);
    page.submit("#paste", "a1 c3 a2");
    page.wait_for("#status", " wins");
    assert_eq!(page.texts("main img").len(), 0);
    page.assert_no_errors();
}

#[test]
fn a_move_may_take_several_clicks_or_a_choice() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    // The arrow flies back to where the amazon stood, and the domino is begun at its far end.
    for (game, cells, mv) in [
        ("amazons?size=5", "b1 b3 b1", "b1-b3:b1"),
        ("domineering?size=3", "a2 a1", "a1+a2"),
        ("sim?size=4", "ab", "ab"),
    ] {
        page.visit(&server, &format!("{game}&vs=person"));
        click_cells(&page, cells);
        page.wait_for_all("#record button", &format!("1. {mv}"));
    }
    page.visit(&server, "cram?moves=a1%2Ba2,b1%2Bb2&vs=person");
    assert_eq!(page.texts("#board .tile").len(), 2);

    page.visit(&server, "connect4?vs=person");
    page.click("#board [data-spot=b3]");
    page.wait_for_all("#record button", "1. b1");

    page.visit(&server, "wild-tictactoe?vs=person");
    click_cells(&page, "b2");
    page.wait_for_all("#choices button", "X, O, Cancel");
    page.press(&['\t', ENTER]);
    page.wait_for_all("#record button", "1. o@b2");
    assert_eq!(page.evaluate("document.activeElement.dataset.spot"), "b2");

    let rules =
        "start='xo.o.'%0Ablocked='loses'%0Amoves=[{hop='all',capture=true,chain='turning'}]";
    let chain = &format!("custom?source={rules}&vs=person");
    page.visit(&server, chain);
    click_cells(&page, "a1 c1");
    page.click("#choices button");
    page.wait_for_all("#record button", "1. a1xc1");
    page.visit(&server, chain);
    click_cells(&page, "a1 c1 e1");
    page.wait_for_all("#record button", "1. a1xc1xe1");
    page.assert_no_errors();
}

#[test]
fn a_database_answers_for_its_own_rules_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let db = quoted(folder.path());
    run(&format!("mnk build --width 3 --height 2 --line 2 --db {db}")).exits(0);
    let server = Server::start(command(&format!("serve --port 0 --threads 1 --db {db}")));
    let is_stored = |record| server.ask("solve", record)["method"] == "database";
    assert!(is_stored(json!({"game": "mnk", "moves": ["a1"]})));
    assert!(!is_stored(json!({"game": "mnk", "options": {"width": "4"}})));
    assert!(!is_stored(json!({"game": "tictactoe"})));
}

#[test]
fn a_flag_of_a_database_counts_only_where_it_is_ticked() {
    let folder = tempfile::tempdir().unwrap();
    let db = quoted(folder.path());
    run(&format!("cram build --size 3 --misere --db {db}")).exits(0);
    assert_eq!(crate::run::json(&db)["outcome"], "win");
    let server = Server::start(command(&format!("serve --port 0 --threads 1 {db}")));
    assert_eq!(server.ask("solve", json!({"game": "cram"}))["outcome"], "loss");
    let ticked = server.ask("solve", json!({"game": "cram", "options": {"misere": true}}));
    assert_eq!(fields(&ticked, "outcome method"), json!(["win", "database"]));
}

#[test]
fn a_stored_game_opens_at_its_stored_size() {
    let Some(page) = Chromium::start() else { return };
    let folder = tempfile::tempdir().unwrap();
    let [mnk, othello] = ["mnk", "othello"].map(|name| quoted(&folder.path().join(name)));
    run(&format!("mnk build --width 3 --height 2 --line 2 --db {mnk}")).exits(0);
    run(&format!("othello build --size 4 --db {othello}")).exits(0);
    let server = Server::start(command(&format!("serve --port 0 --threads 1 {mnk} {othello}")));
    page.visit(&server, "mnk?vs=person");
    let rules = "['width', 'height', 'line'].map(it => document.forms.setup[it].value).join()";
    assert_eq!(page.evaluate(rules), "3,2,2");
    page.visit(&server, "othello?vs=person");
    assert_eq!(page.evaluate("document.forms.setup.size.value"), "4x4");
    page.assert_no_errors();
}
