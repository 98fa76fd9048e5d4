//! Seeded rules files that mix all mechanics, and files with damage.

use std::sync::Arc;

use bestmove_analysis::Playable;
use bestmove_solver_core::Game;
use bestmove_solver_core::conformance::Conformance;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::interpreter::Interpreter;
use super::{exhausted, solved};
use crate::rules::SHIPPED;
use crate::rules::derived::Knowledge;
use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::reader::{File, Rules};

/// Each `$NAME` stands for one of its texts, which `|` parts.
const GRAMMAR: [(&str, &str); 20] = [
    (
        "FILE",
        "$GAME|$GAME|$GAME|$GAME|$GAME|$GAME|$GAME\
         |$BOARD\nmoves = { place = 'anywhere' }\nends = [{ $TEST, mover = 'wins' }]\nblocked = 'draws'",
    ),
    ("GAME", "$BOARD\n$PIECES\nmoves = [$MOVES]\nends = [$ENDS]\nblocked = $BLOCKED\n$MORE"),
    (
        "BOARD",
        "size = 3|size = 3|width = 4\nheight = 2|width = 2\nheight = 4|width = 7\nheight = 1|width = 5\nheight = 3\
         |board = 'rhombus'\nsize = 3|board = 'triangle'\nsize = 4|board = 'hexagon'\nsize = 2|board = 'cube'\nsize = 2\
         |board = 'complete'\nsize = 4\ncells = 'edges'|size = 5|width = 11\nheight = 7\
         |edges = ['a1 b1 c1', 'a1 b2 c3', 'c1 b2 a3', 'a3 b3 c3', 'b1 b2 b3']",
    ),
    (
        "PIECES",
        "|hand = 2|hand = { x = 3, o = 1 }|$START|$START|$START|hand = 1\n$START\
         |pieces = { x = 'neutral' }|pieces = { x = 'neutral', o = 'neutral' }\nstart = { x = 'corners' }\
         |pieces = { x = 'first', o = 'second', k = 'first', q = 'second' }\n$START\
         |pieces = { x = 'first', o = 'second', k = 'neutral' }\nstart = { x = 'left', o = 'right', k = 'centre' }",
    ),
    (
        "START",
        "start = { x = 'home-row', o = 'home-row' }|start = { x = 'dark not centre', o = 'light not centre' }\
         |start = { x = 'a1', o = 'not a1 not centre not corners' }|start = { x = 'left', o = 'right', '#' = 'centre' }",
    ),
    (
        "MOVES",
        "{ $MOVE$IF }|{ $MOVE$IF }, { $MOVE$IF }|{ $MOVE }, { $MOVE }, { $MOVE$IF }|{ $MOVE, then = { $THEN } }",
    ),
    (
        "MOVE",
        "place = 'anywhere'|place = $REGION$NEAR|place = 'lowest'$NEAR|place = 'anywhere', piece = $WHAT, onto = $WHAT\
         |place = 'anywhere', shape = $SHAPE$NEAR|place = 'anywhere', run = $WAYS|place = 'anywhere', enclose = 'captures'\
         |place = 'anywhere', enclose = 'barred'|remove = $WHAT$NEAR|remove = 'any', shape = $SHAPE|remove = $WHAT, beyond = $WAYS\
         |step = $WAYS$EFFECT|step = $WAYS, onto = $WHAT$EFFECT|leap = [1, 2], onto = $WHAT|leap = 'anywhere'$EFFECT\
         |slide = $WAYS$EFFECT|slide = $WAYS, onto = $WHAT, until = 'stopped'|slide = $WAYS, onto = $WHAT, at_least = 2\
         |hop = $WAYS$EFFECT|hop = $WAYS, capture = true$EFFECT|hop = $WAYS, chain = 'turning'|exit = $WAYS\
         |hop = $WAYS, capture = true, chain = 'straight'|hop = $WAYS, chain = 'straight', until = 'stopped'\
         |hop = 'orthogonal', capture = true, chain = 'turning'|hop = 'all', over = 'any', capture = true, chain = 'turning', until = 'stopped'",
    ),
    (
        "THEN",
        "shoot = $WAYS|shoot = 'all', at_most = 1, piece = 'own'|$MOVE|$MOVE, optional = true|place = 'anywhere', piece = '#'",
    ),
    (
        "EFFECT",
        "||$NEAR|, leaves = '#'|, leaves = 'own'|, promote = ['k', 'q']|, promote = '#'|, from = $REGION|, to = $REGION|, from_beside = $WHAT|, piece = $WHAT",
    ),
    (
        "IF",
        "||||, must = true|, player = 'first'|, player = 'second'|, when = 'empty-hand'|, when = { $TEST }",
    ),
    ("NEAR", "|, beside = $WHAT|, not_beside = $WHAT"),
    ("WHAT", "'own'|'enemy'|'any'|'empty'|['empty', 'enemy']|'x'"),
    (
        "WAYS",
        "'all'|'all'|'orthogonal'|'diagonal'|'forward'|['forward', 'sideways']|'forward-diagonal'|['up', 'right']",
    ),
    ("REGION", "'far-row'|'edge'|'corners'|'not centre'|'dark'|'enemy-start'|'left'"),
    ("SHAPE", "'xx'|'xx', turn = true|'xx/x.', turn = true|['x', 'x.x']"),
    ("ENDS", "|{ $TEST, $RESULT }|{ $TEST, $RESULT }, { $TEST, $RESULT$IF }"),
    (
        "TEST",
        "line = 3|line = 2, longer = false|line = 2, gaps = true, along = 'orthogonal'|line = 3, of = 'alike'|shape = $SHAPE\
         |cycle = 3|connect = ['left', 'right']|connect = 'all'|reach = $REGION|fill = $REGION, of = $WHAT|capture = 1\
         |count = $WHAT, at_most = 1|count = 'own', at_least = 3, with_hand = true",
    ),
    ("RESULT", "mover = 'wins'|mover = 'wins'|mover = 'loses'|mover = 'draws'|second = 'wins'"),
    (
        "BLOCKED",
        "'loses'|'loses'|'wins'|'draws'|'counts'|'passes'|'passes'\nboth_blocked = 'counts'|['passes', 'loses']",
    ),
    ("MORE", "|||adjacent = 'all'|forward = ['right', 'up']"),
];

fn expand(text: &str, dice: &mut ChaCha8Rng) -> String {
    let Some((before, rest)) = text.split_once('$') else { return text.to_owned() };
    let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_uppercase).count());
    let choices = GRAMMAR.iter().find(|it| it.0 == name).unwrap().1;
    let chosen = choices.split('|').choose(dice).unwrap();
    format!("{before}{}{}", expand(chosen, dice), expand(after, dice))
}

pub(super) fn load(text: &str) -> Option<Rules> {
    let file = Arc::new(File::parse(text).ok()?);
    file.check().ok()?;
    Some(file.rules(file.usual.clone()).unwrap())
}

/// Plays a game at random, with the interpreter beside it, and gives its positions.
fn interpreted<B: Bits>(
    game: &RulesGame<B>,
    text: &str,
    dice: &mut ChaCha8Rng,
) -> Vec<Position<B>> {
    let sorted = |mut all: Vec<Position<u128>>| {
        all.sort_by_key(|it| (it.planes, it.status.0));
        all
    };
    let step = |position: &Position<B>| {
        let next: Vec<_> =
            game.moves(position).map(|mv| game.play(position, mv).into_state()).collect();
        let found = match next.is_empty() {
            true => Err(game.final_score(position)),
            false => Ok(sorted(next.iter().map(Position::resized).collect())),
        };
        let expected = Interpreter(&game.0.rules.tables).next(&position.resized()).map(sorted);
        assert!(found == expected, "{text}\n{}", game.picture(position, 0, &[]));
        next.choose(dice).copied()
    };
    std::iter::successors(Some(game.start()), step).take(16).collect()
}

/// Checks a game, and says whether it could also be solved whole.
fn check<B: Bits>(rules: Rules, text: &str, dice: &mut ChaCha8Rng) -> bool {
    let game = RulesGame::<B>::new(rules);
    let positions = interpreted(&game, text, dice);
    if game.0.rules.tables.cells() > 10 {
        return false;
    }
    let next = |at: &Position<B>| match game.is_over(at) {
        true => Err(game.final_score(at)),
        false => Ok(game.moves(at).map(|mv| game.play(at, mv).into_state()).collect()),
    };
    let whole = positions.iter().step_by(3).find_map(|&at| Some((at, exhausted(at, 1500, next)?)));
    let Some((position, value)) = whole.filter(|it| !game.is_over(&it.0)) else { return false };
    assert_eq!(solved(&game, &position), value, "{text}");
    let knowledge = Knowledge::of(&game);
    let check = Conformance::new(&game).start(position).hints(&knowledge).games(2).effort(40_000);
    check.check().unwrap_or_else(|violation| panic!("{text}\n{violation}"));
    let check = Conformance::new(&game).notation().games(2).effort(100);
    check.check().unwrap_or_else(|violation| panic!("{text}\n{violation}"));
    true
}

#[test]
fn random_files_conform_and_keep_their_values() {
    let (mut loaded, mut whole) = (0, 0);
    let seeds = std::env::var("BESTMOVE_RULES_SEEDS").map_or(1500, |it| it.parse().unwrap());
    for seed in 0..seeds {
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let text = expand("$FILE", dice);
        let Some(rules) = load(&text) else { continue };
        let is_fast = rules.fits::<u64>() && seed % 4 != 0;
        loaded += 1;
        whole += u32::from(if is_fast {
            check::<u64>(rules, &text, dice)
        } else {
            check::<u128>(rules, &text, dice)
        });
    }
    assert!(loaded > 300 && whole > 100, "{loaded} files loaded, and {whole} were solved");
}

#[test]
fn no_damage_panics_the_loader() {
    const SCRAPS: [&str; 20] = [
        "0",
        "-1",
        "128",
        "99999999999999999999",
        "1.5",
        "[]",
        "{}",
        "\"\"",
        "[[]]",
        "true",
        "é",
        "\0",
        "\n",
        "/",
        "#",
        "-",
        "not",
        "'''",
        "\\u001b",
        "xx",
    ];
    let (dice, mut loaded) = (&mut ChaCha8Rng::seed_from_u64(3), 0);
    for round in 0..4000 {
        let [text, other] = [(); 2].map(|()| match round % 2 {
            0 => crate::rules::essence(SHIPPED.choose(dice).unwrap().1).unwrap(),
            _ => expand("$FILE", dice),
        });
        let is_in_word = |it: &u8| it.is_ascii_alphanumeric() || b"-_".contains(it);
        let [mut words, others] = [&text, &other].map(|it| {
            Vec::from_iter(it.as_bytes().chunk_by(|a, b| is_in_word(a) && is_in_word(b)))
        });
        let at = dice.random_range(0..words.len());
        let length = dice.random_range(1..=3).min(words.len() - at);
        let scrap = [SCRAPS.choose(dice).unwrap().as_bytes(), others.choose(dice).unwrap(), b""];
        words.splice(at..at + length, [*scrap.choose(dice).unwrap()]);
        let damaged = String::from_utf8(words.concat()).unwrap();
        match crate::rules::listing("damaged", &damaged) {
            Ok(listing) => {
                loaded +=
                    u32::from(!listing.start(&Default::default()).unwrap().picture(&[]).is_empty())
            }
            Err(mistake) => assert!(!mistake.cause.contains(char::is_control), "{damaged}"),
        }
    }
    assert!(loaded > 100, "{loaded}");
}
