//! Games that are solved by their ranks, against the same games by their names.

use bestmove_solver_core::conformance::Conformance;
use bestmove_solver_core::solved::WholeGame;
use bestmove_solver_core::tablebase::Indexed;
use bestmove_solver_core::{Game, Notation, Query, Solver};

use super::{rules, text_of};
use crate::rules::machine::RulesGame;
use crate::rules::ranks::{self, Ranked};

const THREE: &str = "size = 3\nblocked = 'loses'\nends = [{ line = 3, mover = 'wins' }]\n";
const PLACE_THEN_STEP: &str =
    "moves = [{ place = 'anywhere' }, { step = 'all', when = 'empty-hand' }]";

#[test]
fn ranks_give_the_values_and_the_counts_that_names_do() {
    let files = [
        (format!("{THREE}hand = 3\n{PLACE_THEN_STEP}"), "b2 a1"),
        (format!("{THREE}hand = {{ x = 3, o = 2 }}\n{PLACE_THEN_STEP}"), "a2"),
        (format!("{THREE}hand = 3\nmoves = [{{ place = 'lowest' }}, {{ step = 'orthogonal' }}]"), "b1"),
        (
            "size = 3\nstart = { x = ['a1', 'b1'], o = ['b3', 'c3'] }\n\
             blocked = 'draws'\nmoves = { step = ['forward', 'sideways'] }\n\
             ends = [{ reach = 'far-row', mover = 'loses' }]"
                .to_owned(),
            "",
        ),
        (
            "size = 3\npieces = { x = 'first', o = 'second', k = 'neutral' }\nblocked = 'wins'\n\
             start = { x = ['a1', 'b1'], o = 'c3', k = ['b2', 'a3'] }\nmoves = { step = 'orthogonal' }\n\
             ends = [{ reach = 'far-row', mover = 'wins' }]"
                .to_owned(),
            "",
        ),
    ];
    for (text, moves) in files {
        let game = RulesGame::<u64>::new(rules(&text, ""));
        let ranked = Ranked::of(&game).unwrap_or_else(|| panic!("no ranks for {text}"));
        Conformance::new(&ranked).indexed().effort(3000).check().unwrap();
        let line = game.parse_line(&game.start(), moves).unwrap();
        let later = line.iter().fold(game.start(), |it, &mv| game.play(&it, mv).into_state());
        let whole = || WholeGame::new(Solver::new(game.clone())).notation().spot_check(100);
        let (by_names, folder) =
            (whole().solve(&Query::new()).unwrap(), tempfile::tempdir().unwrap());
        ranks::offer(&game, whole()).solve(&Query::new()).unwrap().save(&folder).unwrap();
        let by_ranks = ranks::offer(&game, whole()).open(&folder).unwrap();
        let file = format!("{}.bmdb", ranked.subspaces()[0].name);
        assert!(folder.path().join(file).exists(), "{text}");
        assert!(
            by_ranks.positions().map(Result::unwrap).eq(by_names.positions().map(Result::unwrap))
        );
        for root in [game.start(), later] {
            let counts =
                [&by_ranks, &by_names].map(|it| it.counts_from(&root, &Query::new()).unwrap());
            assert_eq!(counts[0], counts[1], "{text}");
        }
    }
}

#[test]
fn of_the_shipped_games_only_teeko_places_and_steps() {
    let has_ranks = |name| Ranked::of(&RulesGame::<u64>::new(rules(text_of(name), ""))).is_some();
    assert!(has_ranks("teeko"));
    assert!(
        !["connect4", "dodgem", "neutreeko", "mu-torere", "clobber"].into_iter().any(has_ranks)
    );
}
