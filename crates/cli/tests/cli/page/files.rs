//! Opening a file of games.

use serde_json::{Value, json};

use super::chromium::Chromium;
use super::server::Server;

/// The status and the answer for a file's `bytes`.
fn open(server: &Server, head: Value, bytes: &[u8]) -> (u16, Value) {
    server.post_bytes("file", [format!("{head}\n").as_bytes(), bytes].concat())
}

#[test]
fn a_game_is_picked_from_a_file() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("club.ggf");
    let board = "BO[8 ---------------------------O*------*O--------------------------- *]";
    let games = [
        format!("(;GM[Othello]PB[Club]PW[<b>Guest</b>]TY[8]{board}B[f5]W[d6]B[c3];)\n")
            .into_bytes(),
        b"f5f5\n(;GM[Othello]PB[Caf\xE9]".to_vec(),
        format!("PW[Club]TY[8]{board}B[d3];)\n").into_bytes(),
    ];
    std::fs::write(&file, games.concat()).unwrap();

    page.visit(&server, "othello?size=4x4&moves=b1&vs=person");
    page.choose_file("#file", &file);
    page.wait_for("#file-games span", "^Line 1: Club – <b>Guest</b> · 3 moves$");
    page.wait_for("#file-games .error", "^Line 2: move 2, f5");
    page.click("#file-encoding [value=windows-1252]");
    page.wait_for("#file-games button", "Café");
    page.fill("#file-filter", "café");
    page.wait_for_all("#file-games li > * > *", "Line 3: Café – Club · 1 move, d3");
    page.fill("#file-filter", "d6 c3");
    page.wait_for_all("#file-games small", "f5 d6 c3");
    page.fill("#file-filter", "café");
    page.click("#file-games button");
    page.wait_for_all("#record button", "1. d3");
    page.go_back();
    page.wait_for_all("#record button", "1. b1");

    // The next file starts from UTF-8, and is read again under other rules.
    std::fs::write(&file, "d2 f4 d6\n").unwrap();
    page.click("#tabs [href^='#morris']");
    page.wait_for("#position", "hand:3,3");
    page.choose_file("#file", &file);
    page.wait_for("#file-note", "^1 record cannot be read. Other rules");
    assert_eq!(page.evaluate("document.getElementById('file-encoding').value"), "");
    page.click("#setup [value=nine]");
    page.wait_for_all("#file-games small", "d2 f4 d6");
    page.assert_no_errors();

    std::fs::write(&file, vec![b' '; 8 << 20]).unwrap();
    page.choose_file("#file", &file);
    page.wait_for("#file-error", "^The file is larger than");
}

#[test]
fn a_file_is_read_by_its_games_reader_within_limits() {
    let server = Server::serve();
    let achi = json!({"game": "morris", "options": {"rules": "achi"}});
    let (_, contents) = open(&server, achi.clone(), b"b2 a1\n");
    let record = &contents["entries"][0]["record"];
    assert_eq!((&record["options"], &record["moves"]), (&achi["options"], &json!(["b2", "a1"])));

    let six = json!({"game": "othello", "options": {"size": "6x6"}});
    let (_, mixed) = open(&server, six, b"c2b4\nf5d6c3\n");
    let options = [0, 1].map(|index| &mixed["entries"][index]["record"]["options"]);
    assert_eq!(options, [&json!({"size": "6x6"}), &json!({})], "{mixed}");

    let tictactoe = json!({"game": "tictactoe"});
    let started = std::time::Instant::now();
    let (_, long) = open(&server, tictactoe.clone(), &b"b2\n".repeat(30_000));
    // On a busy machine, the limit of time may come first.
    let read = long["entries"].as_array().unwrap().len();
    assert!(read == 20_000 || (read < 20_000 && started.elapsed().as_secs() >= 10), "{read}");
    assert_eq!(long["complete"], false);
    let (_, empty) = open(&server, tictactoe.clone(), b"");
    assert_eq!(empty["entries"][0]["error"], "the file: it holds no position and no game");
    assert_eq!(open(&server, tictactoe, &vec![b' '; 8 << 20]).0, 413);
    assert_eq!(open(&server, json!({"game": "tictactoe", "encoding": "morse"}), b"b2").0, 400);
    assert_eq!(open(&server, json!({"game": "morris", "options": {"db": "x"}}), b"b2").0, 400);
    assert_eq!(server.post("file", "no line").0, 400);
}

#[test]
fn long_rules_are_not_repeated_without_end() {
    let rules = bestmove_games::morris::Morris::preset_text("nodiag").unwrap();
    let rules = format!("{rules}# {}\n", "x".repeat(60_000));
    let head = json!({"game": "morris", "options": {"rules_text": rules}});
    let (status, answer) = open(&Server::serve(), head, "b2 a1\n".repeat(1000).as_bytes());
    assert_eq!((status, &answer["complete"]), (200, &json!(false)));
    assert!((1..600).contains(&answer["entries"].as_array().unwrap().len()));
}

#[test]
fn a_game_is_downloaded_with_its_variations_and_opened_again() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let moves = "1. c2, 2. b4, 3. c5";
    for format in ["pgn", "sgf"] {
        page.visit(&server, "othello?size=6x6&moves=c2,b4,c5&var=1,b2,b3&var=3,d2&vs=person");
        page.click(&format!("#download-{format}"));
        let file = page.download(&format!("othello.{format}"));
        page.visit(&server, "othello?vs=person");
        page.choose_file("#file", &file);
        page.click("#file-games button");
        page.wait_for_all("#record button", moves);
        let mut variations = page.texts("#variations button");
        variations.sort();
        assert_eq!(variations, ["2. b2", "3. b3", "4. d2"]);
    }
    page.visit(&server, "tictactoe?vs=person");
    page.fill("#pasted", "[Event \"Club\"][Result \"White resigns\"] 1. a1");
    page.click("#paste button");
    page.wait_for_all("#record button", "1. a1");
    page.click("#download-sgf");
    let text = std::fs::read_to_string(page.download("tictactoe.sgf")).unwrap();
    assert!(text.contains("EV[Club]") && text.contains("+R]"), "{text}");
    page.assert_no_errors();
}

#[test]
fn a_files_games_are_searched_named_and_counted() {
    let Some(page) = Chromium::start() else { return };
    let (server, folder) = (Server::serve(), tempfile::tempdir().unwrap());
    let game = |players: [u8; 2], discs: u8, moves: &[u8]| {
        let mut bytes = [&[0, 0, players[0], 0, players[1], 0, discs, discs], moves].concat();
        bytes.resize(68, 0);
        bytes
    };
    let header = vec![20, 0, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0];
    let games = [header, game([0, 1], 40, &[56, 64, 33]), game([2, 1], 20, &[34, 33])];
    let names =
        [&b"Z\xFCrich"[..], b"Bo", b"Cy"].map(|name| [name, &[0; 20][name.len()..]].concat());
    let [base, list] = ["club.wtb", "WTHOR.JOU"].map(|name| folder.path().join(name));
    std::fs::write(&base, games.concat()).unwrap();
    std::fs::write(&list, [vec![0; 16], names.concat()].concat()).unwrap();

    page.visit(&server, "othello?vs=person");
    page.choose_file("#file", format!("{}\n{}", base.display(), list.display()).as_ref());
    page.wait_for("#file-games span", "^Game 2: Cy – Bo · 0–1 · 2 moves$");
    page.wait_for_all("#openings-moves :is(th, td)", "d3, 2, 1, 0, 1, 50%");
    page.click("#openings-moves button");
    page.wait_for_all("#record button", "1. d3");
    page.wait_for_all("#openings-moves th", "c3, c5");
    for (wanted, found) in [("zurich", "f5 d6 c3"), ("cy", "d3 c3"), ("F5d6", "f5 d6 c3")] {
        page.fill("#file-filter", wanted);
        page.wait_for_all("#file-games small", found);
    }
    page.click("#file-games button");
    page.wait_for_all("#players .faint", "Zürich, Bo");
    page.reload();
    page.wait_for_all("#players .faint", "Zürich, Bo");
    page.assert_no_errors();
}

#[test]
fn pasted_moves_begin_at_the_usual_start() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let paste = |text| {
        page.fill("#pasted", text);
        page.click("#paste button");
    };
    page.visit(&server, "othello");
    paste("[FEN \"7p/8/8/3pP3/3Pp3/8/8/p7 b - - 0 1\"] 1. c4 (1. d3) *");
    page.wait_for_all("#variations button", "1. d3");
    assert!(page.link().contains("position"));
    paste("1. f5 2. d6 3. c3");
    page.wait_for_all("#record button", "1. f5, 2. d6, 3. c3");
    assert!(!page.link().contains("position"), "{}", page.link());
    page.assert_no_errors();
}

#[test]
fn a_game_keeps_its_comments_and_its_deal_and_may_be_judged_by_other_rules() {
    let Some(page) = Chromium::start() else { return };
    let (server, folder) = (Server::serve(), tempfile::tempdir().unwrap());
    page.visit(&server, "tictactoe?vs=person");
    page.submit("#paste", "[Event \"Club\"] {Round one} 1. b2 {Centre} a1 (1... b1 {Loses}) *");
    page.wait_for_all("#variations button", "2. b1");
    // They stay with their moves when the game changes, and through a reload.
    page.click("#variations button");
    page.click("[data-key=promote]");
    page.wait_for_all("#record button", "1. b2, 2. b1");
    page.reload();
    page.click("#download-pgn");
    let text = std::fs::read_to_string(page.download("tictactoe.pgn")).unwrap();
    let order = regex::Regex::new(r"(?s)\{Round one\}.*b2 \{Centre\}.*b1 \{Loses\}.*a1").unwrap();
    assert!(order.is_match(&text), "{text}");

    let file = folder.path().join("club.pgn");
    std::fs::write(&file, "[Variant \"Custom\"]\n\n1. d2 d6 *\n").unwrap();
    page.visit(&server, "morris?rules=nine&vs=person");
    page.choose_file("#file", &file);
    page.wait_for("#file-games .error", "tick “Trust the chosen rules”");
    page.click("#trust-rules");
    page.wait_for_all("#file-games small", "d2 d6");
    page.submit("#paste", "[Variant \"Custom\"] 1. f4 *");
    page.wait_for_all("#record button", "1. f4");

    // Black wins by all 64 discs, so White's dealt moves gave much away.
    page.visit(&server, "othello?vs=person");
    page.submit("#paste", "[Variant \"xot\"] 1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5");
    page.wait_for("#review-summary", "White gave away 0 discs. The deal of 8 moves is not judged");
    page.visit(&server, &page.link());
    page.wait_for("#review-move", "^Last, move 9: Black played c5");
    page.click("#download-pgn");
    assert!(std::fs::read_to_string(page.download("othello.pgn")).unwrap().contains("XOT"));
    page.assert_no_errors();
}
