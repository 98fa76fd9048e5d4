//! Games that are written to a file, and the openings of a file.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::run::{Run, command, fields, pipe};

/// Bo's first game is a mirror image, and Cy's comes to Ann's position in another order.
const CLUB: &str = r#"[Black "Ann Doe"][White "Bo"][Result "1-0"] 1. f5 d6 2. c3 d3 3. c4 f4 1-0
[Black "Bo"][White "Ann Doe"][Result "1/2-1/2"] 1. d3 c5 2. f6 f5 3. e6 e3 1/2-1/2
[Black "Cy"][White "Bo"][Result "0-1"] 1. f5 d6 2. c4 d3 3. c3 b3 0-1
[Black "Bo"][White "Cy"] 1. f5 f6 *
"#;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn feed(&self, line: &str, input: &str) -> Run {
        let mut command = command(line);
        command.current_dir(self.0.path());
        pipe(command, input)
    }

    fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    fn rows(&self, line: &str, names: &str) -> serde_json::Value {
        let objects = self.run(&format!("{line} --json")).exits(0).objects();
        objects.iter().map(|it| fields(it, names)).collect()
    }
}

#[test]
fn openings_count_transpositions_and_mirror_images_together() {
    let folder = Folder::with(&[("club.pgn", CLUB), ("names.txt", "d3c5 Across\nf5f6 Aslant\n")]);
    let rows = |more: &str| {
        folder.rows(&format!("othello openings club.pgn {more}"), "move games wins draws losses")
    };
    assert_eq!(rows(""), json!([["f5", 4, 1, 1, 1]]));
    assert_eq!(rows("--moves c4"), json!([["e3", 3, 1, 1, 1], ["c3", 1, 0, 0, 0]]));
    assert_eq!(rows("--moves f5d6c3d3c4"), json!([["f4", 2, 0, 1, 1], ["b3", 1, 1, 0, 0]]));
    assert_eq!(rows("--player Doe"), json!([["f5", 1, 1, 0, 0]]));
    assert_eq!(rows("--player Doe --moves f5"), json!([["d6", 1, 0, 1, 0]]));
    assert_eq!(rows("--player Doe --against"), json!([["d3", 1, 0, 1, 0]]));
    assert_eq!(rows("--moves f5f4"), json!([]));
    let named = "othello openings club.pgn --names names.txt --moves f5";
    assert_eq!(folder.rows(named, "move name"), json!([["d6", "Across"], ["f6", "Aslant"]]));
    insta::assert_snapshot!(folder.run(&format!("{named}d6")).exits(0).stdout);
    assert!(folder.run("othello openings").exits(2).stderr.contains("files of games"));
}

#[test]
fn a_file_keeps_its_rules_and_is_refused_under_others() {
    let folder = Folder::with(&[]);
    folder.run("takeaway export 9 --take 1,4 --last-wins --moves 4,4 --out a.sgf").exits(0);
    folder.run("takeaway export a.sgf --out a.pgn").exits(0);
    let rules = json!([["take 1,4; last wins", "1"]]);
    assert_eq!(folder.rows("takeaway a.pgn", "rules position"), rules);
    assert_eq!(folder.rows("takeaway openings a.pgn --moves 4", "move"), json!([["4"]]));
    assert_eq!(folder.rows("takeaway openings a.pgn --position 5", "move"), json!([["4"]]));
    let refusal = folder.run("takeaway a.pgn --take 1,4").exits(2).stderr;
    assert!(refusal.contains(r#"the chosen rules lack "last_wins""#), "{refusal}");
}

#[test]
fn a_refusal_quotes_the_line_in_which_two_rules_files_differ() {
    let rules = |end| {
        format!(
            "version = 1\nwidth = 3\nheight = 1\nmoves = [{{ place = 'anywhere' }}]\nblocked = '{end}'\n"
        )
    };
    let folder = Folder::with(&[("row.toml", &rules("wins"))]);
    folder.run("./row.toml export --moves a1 --out a.pgn").exits(0);
    let game = folder.text("a.pgn");
    let other = Folder::with(&[("row.toml", &rules("loses")), ("a.pgn", &game)]);
    let refusal = other.run("./row.toml --file a.pgn").exits(2).stderr;
    assert!(refusal.contains(r#"it has "blocked = 'wins'", and"#), "{refusal}");
}

#[test]
fn an_export_chooses_its_games_and_loses_no_file() {
    let faulty = format!("{CLUB}[Black \"Di\"] 1. f5 f5 *");
    let folder = Folder::with(&[("club.pgn", CLUB), ("faulty.pgn", &faulty)]);
    let games = |more: &str| folder.rows(&format!("othello export club.pgn {more}"), "games");
    assert_eq!(games("--out a.sgf --game 3"), json!([[1]]));
    assert_eq!(games("--out a.sgf --player Cy"), json!([[2]]));
    let old = folder.text("a.sgf");
    assert!(folder.run("othello export faulty.pgn --out a.sgf").exits(2).stderr.contains("line 5"));
    folder.run("othello export a.sgf --out ./a.sgf").exits(2);
    folder.run("othello review a.sgf --out a.sgf").exits(2);
    folder.run("othello export club.pgn --out a.txt").exits(2);
    assert_eq!(folder.text("a.sgf"), old);
    folder.run("othello export faulty.pgn --out new.sgf").exits(2);
    assert_eq!(folder.text("new.sgf").matches("GM[2]").count(), 4);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn a_review_is_written_with_values_and_better_moves() {
    let folder = Folder::with(&[("game.pgn", "1. b2 b1 {Why not?} 2. a1 c3 3. c1 *")]);
    folder.run("tictactoe review game.pgn --out a.pgn").exits(0);
    folder.run("tictactoe review a.pgn --out again.pgn").exits(0);
    assert_eq!(folder.text("again.pgn"), folder.text("a.pgn"));
    folder.run("othello review f5d6c3 --depth 1 --empties 0 --out a.sgf").exits(0);
    assert_eq!(
        folder.text("a.sgf").matches("C[Value: ~").count(),
        folder.text("a.sgf").matches("C[Value").count()
    );
    assert!(folder.text("a.sgf").contains(";B[f5]C[Value: ~"));
    insta::assert_snapshot!(folder.text("a.pgn"));
}

#[test]
fn play_saves_a_game_and_replaces_no_other_file() {
    let folder = Folder::with(&[("takeaway-1.pgn", "mine")]);
    let said =
        folder.feed("takeaway play 6", "1\nsave takeaway-1.pgn\nsave\nquit\n").exits(0).stdout;
    assert!(said.contains("there is such a file") && said.contains("as takeaway-2.pgn"), "{said}");
    assert_eq!(folder.text("takeaway-1.pgn"), "mine");
    assert!(folder.text("takeaway-2.pgn").contains("[White \"Human\"]"));
    folder.feed("takeaway play 2", "1\nsave End.sgf\nn\n").exits(0);
    assert_eq!(folder.rows("takeaway openings End.sgf", "move wins"), json!([["1", 1]]));
}
