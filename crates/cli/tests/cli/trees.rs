//! `tree` and `table`.

use serde_json::{Value, json};

use crate::club::Club;
use crate::run::{fields, json, run};

fn nodes(tree: &Value) -> Vec<&Value> {
    [tree].into_iter().chain(tree["children"].as_array().unwrap().iter().flat_map(nodes)).collect()
}

#[test]
fn a_tree_has_each_position_its_value_and_the_best_moves() {
    let expected = "\
3  [Player 1 to move, Player 1 wins in 2]
├─ 1 -> 2  [Player 2 to move, Player 2 wins in 2]
│  ├─ 1* -> 1  [Player 1 to move, Player 2 wins in 1]
│  │  └─ 1* -> 0  [Player 2 has won]
│  └─ 2 -> 0  [Player 1 has won]
├─ 2* -> 1  [Player 2 to move, Player 1 wins in 1]
│  └─ 1* -> 0  [Player 1 has won]
└─ 3 -> 0  [Player 2 has won]
";
    let text = run("takeaway tree 3").exits(0).stdout;
    assert!(text.starts_with(expected), "{text}");
    let cut = json("tictactoe tree --moves b2 --depth 1");
    assert_eq!(
        fields(&cut["children"][1], "move outcome best cut children"),
        json!(["b1", "win", false, true, []])
    );
}

#[test]
fn pruning_marks_what_a_textbook_search_skips() {
    fn search(node: &Value, mut alpha: i64, beta: i64, visits: &mut u64) -> i64 {
        *visits += 1;
        assert_eq!(node["pruned"], false);
        let children = node["children"].as_array().unwrap();
        for child in children {
            alpha = alpha.max(-search(child, -beta, -alpha, visits));
            if alpha >= beta {
                break;
            }
        }
        if children.is_empty() { node["score"].as_i64().unwrap() } else { alpha }
    }
    let (tree, mut visits) = (json("tictactoe tree --moves b2,a1,c3,a3 --prune"), 0);
    assert_eq!(tree["score"], search(&tree, -9, 9, &mut visits));
    assert!(tree["pruned_nodes"].as_u64() > Some(0));
    assert_eq!(tree["pruned_nodes"], tree["nodes"].as_u64().unwrap() - visits);
}

#[test]
fn a_loop_is_not_expanded_and_a_large_tree_is_refused() {
    let tree = json("morris tree --moves 'b2 a1 c3 a3 a2 c2' --depth 5");
    let loops: Vec<_> = nodes(&tree).into_iter().filter(|node| node["loop"] == true).collect();
    assert!(!loops.is_empty() && loops.iter().all(|node| node["children"] == json!([])));
    for line in
        ["othello tree --size 8", "nim tree 18446744073709551615", "takeaway tree 500 --take 1"]
    {
        assert!(run(line).exits(2).stderr.contains("--depth"));
    }
}

#[test]
fn the_pictures_have_a_box_for_each_position() {
    let folder = tempfile::tempdir().unwrap();
    for (name, mark) in [("a.svg", " rx=\"6\""), ("a.dot", "fillcolor")] {
        let path = folder.path().join(name);
        let tree = json(&format!("takeaway tree 5 --prune --out '{}'", path.display()));
        assert_eq!(tree["nodes"], std::fs::read_to_string(path).unwrap().matches(mark).count());
    }
    run("takeaway tree 5 --out tree.png").exits(2);
}

#[test]
fn a_table_has_every_position_once() {
    let csv = run("tictactoe table").exits(0).stdout;
    let mut lines = csv.lines();
    assert_eq!(lines.next(), Some("position,to_move,outcome,score,plies,best_move"));
    assert_eq!(lines.collect::<std::collections::HashSet<_>>().len(), 5478);
    let rows = run("morris table --json").exits(0).objects();
    let count = |outcome: &str| rows.iter().filter(|row| row["outcome"] == outcome).count();
    assert_eq!(["win", "loss", "draw"].map(count), [2877, 1201, 1312]);
}

#[test]
fn more_memory_is_advised_only_where_it_can_help() {
    assert!(run("tictactoe table --memory 10K").exits(1).stderr.contains("--memory"));
    for line in ["othello table --size 8", "othello tree --size 8 --depth 1"] {
        let refusal = run(line).exits(1).stderr;
        assert!(refusal.contains("out of reach") && !refusal.contains("--memory"), "{refusal}");
    }
    let note = run("morris --rules achi --time 100 --memory 10K").exits(0).stderr;
    assert!(note.contains("This is an estimate") && !note.contains("--memory"), "{note}");
}

#[test]
fn a_tree_and_a_table_stop_when_their_time_is_up() {
    for line in ["othello tree --size 8 --depth 1 --time 0.05", "morris table --time 1e-9"] {
        assert!(run(line).exits(1).stderr.contains("out of time"), "{line}");
    }
    for line in ["tictactoe tree --depth 2", "nim table 2 3 4"] {
        assert_eq!(run(&format!("{line} --time 600")).exits(0).stdout, run(line).stdout);
    }
}

#[test]
fn no_cell_is_a_formula_and_a_position_comes_back() {
    let csv = run("othello table --size 4 --moves a2,a1,c4,d2,d1,d4").exits(0).stdout;
    assert!(!csv.contains("\n-"));
    let csv = run("othello table --board '--XO-OX--XO-XXXX X'").exits(0).stdout;
    let row: Vec<_> = csv.lines().nth(1).unwrap().split(',').collect();
    assert_eq!(row[0], "'--XO-OX--XO-XXXX X");
    assert_eq!(json(&format!("othello --position \"{}\"", row[0]))["score"].to_string(), row[3]);
}

#[test]
fn the_legend_explains_what_the_picture_has() {
    let club = Club::with(&[]);
    let legend = |options: &str| -> Vec<String> {
        club.run(&format!("takeaway tree {options} --out a.svg")).exits(0);
        let words = |rest: &str| rest.split(['>', '<']).nth(1).unwrap().to_owned();
        club.read("a.svg").split("class=\"legend\"").skip(1).map(words).collect()
    };
    assert_eq!(legend("1"), ["Player 2 wins with best play", "a best move"]);
    assert_eq!(
        legend("6 --depth 3 --prune")[3..],
        ["play goes on beyond the picture", "alpha-beta skips it"]
    );
}
