use crate::rules::{MOST_BYTES, listing};

const SOUND: [&str; 4] = [
    "size = 3",
    "moves = [{ place = 'anywhere' }]",
    "ends = [{ line = 3, mover = 'wins' }]",
    "blocked = 'draws'",
];

/// The mistake in the sound file with one of its lines replaced.
fn mistake(line: usize, text: &str) -> String {
    let mut lines = SOUND;
    lines[line - 1] = text;
    let mistake = listing("test", &lines.join("\n")).expect_err(text);
    format!("{}: {}", mistake.line.unwrap_or(0), mistake.cause)
}

#[test]
fn a_mistake_has_its_line_and_its_cause() {
    for (line, text, expected) in [
        (1, "sise = 3", "1: unknown key `sise`: did you mean `size`?"),
        (1, "size = 3\nversion = 2", "2: this program reads version 1"),
        (1, "size = 3\nsize = 4", "2: this is not TOML"),
        (1, "size = '3'", "1: `size` takes a whole number from 1 to 128"),
        (1, "size = 12", "1: a board has from 1 to 128 cells, and this one has 144"),
        (1, "", "0: the board needs a `size`"),
        (1, "start = '''\n...\n..\n...\n'''", "3: this row of the picture has 2 cells, not 3"),
        (1, "start = '''\n...\n...\n.z.\n'''", "4: `z` is none of the pieces x o #"),
        (1, "size = 3\nstart = { x = 'top', o = 'left' }", "2: two pieces start on a3"),
        (1, "size = 3\nname = \"\\u001b[31m\"", "2: `name` takes up to 60 printable characters"),
        (1, "points = ['a', 'b']\nedges = ['a c']", "2: unknown point `c`: give one of a, b"),
        (1, "edges = ['a b c',\n'c a']", "2: `c` and `a` are on an earlier line too"),
        (1, "size = 3\nhand = 2", "4: this end can never be met: there are never so many"),
        (
            2,
            "moves = [\n{ place = 'anywere' }]",
            "3: unknown region `anywere`: did you mean `anywhere`?",
        ),
        (2, "moves = [{ place = 'd4' }]", "2: this board has no `d4`"),
        (
            2,
            "moves = [{ place = 'a1 b2' }]",
            "2: no cell is in `a1 b2`: to unite regions, give a list",
        ),
        (2, "moves = [{ step = 'foward' }]", "2: unknown word `foward`: did you mean `forward`?"),
        (
            2,
            "moves = [{ step = 'forward' }]",
            "2: this move can never be made: its piece is never on the board",
        ),
        (2, "moves = [{ place = 'anywhere', over = 'own' }]", "2: `over` does not go with `place`"),
        (2, "moves = [{ onto = 'own' }]", "2: this needs one of the keys place, remove"),
        (
            2,
            "moves = [{ place = 'corners' }]",
            "3: this end can never be met: those pieces never get there",
        ),
        (
            3,
            "ends = [{ line = 4, mover = 'wins' }]",
            "3: this end can never be met: it does not fit",
        ),
        (3, "ends = [{ line = 3 }]", "3: an end has one result"),
        (3, "ends = [{ line = 3, mover = 'win' }]", "3: unknown word `win`: did you mean `wins`?"),
        (
            3,
            "ends = [{ capture = 1, mover = 'wins' }]",
            "3: this end can never be met: no move takes",
        ),
        (
            3,
            "ends = [{ line = 2, mover = 'loses' },\n{ line = 3, mover = 'wins' }]",
            "4: this end can never be met: an earlier end",
        ),
        (4, "", "0: say what a player with no move does"),
    ] {
        let found = mistake(line, text);
        assert!(found.starts_with(expected), "{text}: {found}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let many = |entry: &str, count| format!("[{}]", vec![entry; count].join(","));
    for (line, text, expected) in [
        (1, format!("#{}", "x".repeat(MOST_BYTES)), "at most 64 KiB"),
        (1, format!("size = {}", "[".repeat(10_000)), "not TOML"),
        (1, "board = 'cube'\nsize = 128".to_owned(), "this one has 2097152"),
        (1, "board = 'complete'\nsize = 128\ncells = 'edges'".to_owned(), "this one has 8128"),
        (2, format!("moves = {}", many("{ place = 'anywhere' }", 33)), "from 1 to 32 items"),
    ] {
        let found = mistake(line, &text);
        assert!(found.contains(expected), "{found}");
    }
    for rules in [
        format!("size = 11\nmoves = {}", many("{ leap = 'anywhere' }", 3)),
        "board = 'complete'\nsize = 128\nmoves = { place = 'anywhere' }\nends = { cycle = 12, mover = 'wins' }".to_owned(),
    ] {
        let cause = listing("test", &format!("blocked = 'loses'\n{rules}")).unwrap_err().cause;
        assert!(cause.contains("over 60000 routes"), "{cause}");
    }
}
