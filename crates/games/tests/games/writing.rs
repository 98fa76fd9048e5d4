//! Whatever is written is read again, and games are counted as a plain look at them would.

use std::collections::BTreeMap;
use std::io::Cursor;

use bestmove_analysis::export::{Sheet, Syntax};
use bestmove_analysis::files::{Entry, Input, Selection, Source};
use bestmove_analysis::{Options, Record, Replay, openings};
use bestmove_games::morris::Morris;
use bestmove_records::Cause;
use bestmove_solver_core::Outcome;
use bestmove_solver_core::query::Control;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const HOSTILE: [&str; 14] = [
    "Ann",
    "\"]",
    "\\",
    "];B[a1",
    "(;GM[2]",
    "[Event \"x\"]",
    "{",
    ")",
    "% 1. f5",
    "Zürich 黒",
    "1-0",
    "\nXO[x]",
    "CA[latin1]",
    "; #",
];

fn hostile(random: &mut ChaCha8Rng) -> String {
    (0..3).map(|_| *HOSTILE.choose(random).unwrap()).collect::<String>().trim().to_owned()
}

/// Every game under its usual rules, and some under others.
fn starts() -> Vec<Box<dyn Replay>> {
    let registry = bestmove_games::registry();
    let usual = registry.games().iter().map(|it| match &it.required_position {
        Some((_, example)) => Record::new(&it.name).with_position(example),
        None => Record::new(&it.name),
    });
    let with = |mut record: Record, options: &[(&str, &str)]| {
        record.options = options.iter().fold(Options::default(), |all, it| all.with(it.0, it.1));
        record
    };
    let names = "n".repeat(60);
    let own_rules = Morris::preset_text("achi").unwrap().replace("b2", &names);
    let mut misere = Record::new("nim").with_position("1 2 9");
    misere.options = misere.options.with("misere", true);
    let others = [
        misere,
        with(Record::new("takeaway").with_position("400"), &[("take", "1, 3,4")]),
        with(Record::new("othello"), &[("size", "4x6")]),
        with(Record::new("othello"), &[("size", "3x3"), ("rules", "free")]),
        with(Record::new("morris"), &[("rules", "nine")]),
        with(Record::new("morris"), &[("rules_text", &own_rules)]),
    ];
    usual.chain(others).map(|record| registry.replay(&record).unwrap()).collect()
}

fn played_on(game: &dyn Replay, plies: usize, random: &mut ChaCha8Rng) -> Box<dyn Replay> {
    let mut game = game.branch();
    for _ in 0..plies {
        let view = game.view(50);
        let Some(mv) = view.legal.choose(random).filter(|_| game.finish().is_none()) else { break };
        game.play(&mv.name).unwrap();
    }
    game
}

/// As for a user who chose no rules.
fn read(game: &str, text: &str) -> Input {
    let registry = bestmove_games::registry();
    let (listing, mut source) =
        (registry.named(game).unwrap(), Source::new(Cursor::new(text.to_owned())));
    let options = listing.named_rules(&Options::default(), &mut source).unwrap_or_default();
    let start = listing.start(&options).unwrap();
    Input::Many(start.read("file".into(), source, &options, Selection::default()))
}

fn random_sheet(start: &dyn Replay, random: &mut ChaCha8Rng) -> (Record, Sheet) {
    let mut start = played_on(start, *[0, 0, 1, 4].choose(random).unwrap(), random);
    start.set_up(&start.subject().position).unwrap();
    let game = played_on(&*start, *[0, 1, 5, 90].choose(random).unwrap(), random);
    let mut entry = Entry::new(game.branch());
    entry.heading.players = Some([hostile(random), hostile(random)]);
    (entry.heading.event, entry.heading.name) = (Some(hostile(random)), Some(hostile(random)));
    if random.random() {
        entry.heading.cause =
            [Cause::Time, Cause::Resignation, Cause::Forfeit].choose(random).copied();
        entry.heading.outcome = [Outcome::Win, Outcome::Loss].choose(random).copied();
    }
    let mut sheet = entry.sheet();
    for _ in 0..game.plies().min(random.random_range(0..4)) {
        let mut line = game.branch();
        line.truncate(random.random_range(0..=game.plies().min(6)));
        sheet.add_variation(played_on(&*line, 3, random).sheet().plies);
    }
    for ply in &mut sheet.plies {
        ply.comment = random.random_ratio(1, 6).then(|| hostile(random));
    }
    (game.record(), sheet)
}

/// All that must survive. PGN has no escape for a brace, and both formats have none for a line break
/// in a name.
fn gist(sheet: &Sheet) -> String {
    let flat = |text: &str| text.replace('{', "(").split_whitespace().collect::<Vec<_>>().join(" ");
    let mut lines: Vec<String> = Vec::new();
    for ply in &sheet.plies {
        let before = ply.parent.map_or("", |parent| &lines[parent]);
        lines.push(format!(
            "{before} {} {:?} {:?}",
            ply.mv,
            ply.side,
            ply.comment.as_deref().map(flat)
        ));
    }
    lines.sort();
    let heading = &sheet.heading;
    let names = heading.players.iter().flatten().chain(&heading.event).chain(&heading.name);
    let names: Vec<_> = names.map(|name| name.replace('\n', " ")).collect();
    format!("{names:?} {:?} {:?} {lines:#?}", heading.outcome, heading.cause)
}

#[test]
fn every_game_comes_back_from_both_formats() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for start in starts() {
        let games: Vec<_> = (0..12).map(|_| random_sheet(&*start, random)).collect();
        for syntax in [Syntax::Pgn, Syntax::Sgf] {
            let mut text = String::new();
            games.iter().for_each(|(_, sheet)| sheet.write(syntax, &mut text).unwrap());
            let (entries, _) = read(&start.record().game, &text).of_player(None).unwrap();
            let entries: Vec<_> =
                entries.map(|it| it.unwrap_or_else(|why| panic!("{why}\n{text}"))).collect();
            assert_eq!(entries.len(), games.len(), "{text}");
            for (entry, (record, sheet)) in entries.iter().zip(&games) {
                assert_eq!(entry.replay.record(), *record, "{text}");
                assert_eq!(gist(&entry.sheet()), gist(sheet), "{text}");
                assert_eq!(entry.heading.notes, [""; 0], "{text}");
            }
        }
    }
}

/// The least of a board's eight images.
fn least_image(position: &str) -> String {
    let squares: Vec<_> = position.chars().filter(|&it| it != '/').collect();
    let image = |symmetry: usize| {
        let source = |at: usize| {
            let (row, column) = if symmetry & 4 > 0 { (at % 3, at / 3) } else { (at / 3, at % 3) };
            let turned = |line: usize, bit: usize| if symmetry & bit > 0 { 2 - line } else { line };
            squares[3 * turned(row, 1) + turned(column, 2)]
        };
        (0..9).map(source).collect::<String>()
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn openings_are_those_of_a_plain_count() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let start = bestmove_games::registry().replay(&Record::new("tictactoe")).unwrap();
    let games: Vec<_> = (0..200).map(|_| played_on(&*start, 9, random)).collect();
    let text: String = games.iter().map(|it| it.record().moves.join(" ") + "\n").collect();
    let image_at = |game: &dyn Replay, plies| {
        let mut game = game.branch();
        game.truncate(plies);
        least_image(&game.subject().position)
    };
    for (plies, game) in (0..5).zip(&games) {
        let mut position = game.branch();
        position.truncate(plies);
        let mut plain = BTreeMap::<String, [u64; 3]>::new();
        for game in games.iter().filter(|it| image_at(&***it, plies) == image_at(&*position, plies))
        {
            let score = game.finish().unwrap().score_for(position.side());
            plain.entry(image_at(&**game, plies + 1)).or_default()[(1 - score) as usize] += 1;
        }
        let found = openings::count(&*position, read("tictactoe", &text), None, &Control::new());
        let row = |it: &openings::Continuation| {
            let mut after = position.branch();
            after.play(&it.mv).unwrap();
            (image_at(&*after, plies + 1), [it.wins, it.draws, it.losses])
        };
        let mut rows: Vec<_> = found.unwrap().moves.iter().map(row).collect();
        rows.sort();
        assert_eq!(rows, Vec::from_iter(plain));
    }
}
