from dataclasses import dataclass

import numpy
import pandas
import pytest

import bestmove
from chomp import Chomp
from games import Counting, Matches, Seeded, Squares, TicTacToe, matches, minimax


def test_four_methods_give_the_value_the_distance_and_the_line():
    report = bestmove.solve(Matches(), all=True)
    assert (report.outcome, report.score, report.plies, report.exact) == ("win", 1, 7, True)
    assert (report.position, report.best_move, sum(report.line)) == (10, 1, 10)
    assert [(it.move, it.outcome) for it in report.moves] == [(1, "win"), (2, "loss")]
    assert bestmove.solve(Matches(), 9).outcome == "loss"
    assert bestmove.solve(Matches(), moves=[2, 2]).position == 6
    over = bestmove.solve(Matches(), 0)
    assert (over.over, over.best_move, over.moves, over.estimate) == (True, None, None, None)


@pytest.mark.parametrize("hinted", [False, True])
def test_random_games_agree_with_plain_minimax(hinted):
    for seed in range(40):
        game = Seeded(seed)
        of_state, of_move = minimax(game)
        if hinted:
            game.bounds = lambda at, value=of_state: (value(at)[0] - at % 3, value(at)[0] + 1)
            game.priority = lambda at, move: (at * move) % 5 - 2.5
            game.estimate = (lambda at: at % 7 - 3) if seed % 2 else None
        report = bestmove.solve(game, all=True)
        for found, (score, plies) in [
            (report, of_state(59)),
            *((it, of_move(59, it.move)) for it in report.moves),
        ]:
            assert (found.score, found.plies) == (score, plies if score else None), seed


@pytest.mark.parametrize("hints", [{}, {"score_range": lambda: (-1, 1)}])
def test_games_with_loops(hints):
    def value(game):
        vars(game).update(hints)
        report = bestmove.solve(game)
        return report.score, report.plies

    values = [(-1, 2), (1, 3), (-1, 8), (1, 9), (-1, 12), (1, 13)]
    assert [value(Squares(size)) for size in range(3, 9)] == values
    assert value(Squares(6, may_pass=True)) == (0, None)


def test_a_long_game_needs_no_deep_stack():
    assert bestmove.solve(Matches(), 30_001).plies == 20_001


class Hinted(TicTacToe):
    def score_range(self):
        return -1, 1

    def key(self, state):
        mirror = str.maketrans("acdfgi", "cafdig")
        image = tuple(frozenset(it.translate(mirror) for it in side) for side in state)
        return frozenset([state, image])

    def bounds(self, state):
        return None

    def priority(self, state, square):
        return square == "e"

    def estimate(self, state):
        return 0.25 * (("e" in state[0]) - ("e" in state[1]))


@pytest.mark.parametrize("game", [TicTacToe(), Hinted(), Squares(7)])
def test_nothing_is_asked_twice(game):
    counting = Counting(game)
    bestmove.solve(counting, all=True)
    assert max(counting.calls.values()) == 1


def test_much_of_a_game_is_never_asked_about():
    def positions(game):
        counting = Counting(game)
        assert bestmove.solve(counting).outcome == "draw"
        return sum(name == "moves" for name, *_ in counting.calls)

    hinted = Hinted()
    hinted.trusted_hints = True
    assert positions(hinted) < positions(TicTacToe()) < 5478 / 2


@pytest.mark.parametrize("game", [Chomp(5, 7), Chomp(6, 6)])
def test_a_search_for_outcomes_agrees_with_minimax(game):
    _, of_move = minimax(game)
    for it in bestmove.solve(game, all=True, wld=True).moves:
        score = of_move(game.start(), it.move)[0]
        assert it.outcome == ("win" if score > 0 else "loss")


def test_a_limit_gives_an_estimate_that_says_so():
    game = matches(estimate=lambda left: 0.5 if left % 3 else -0.5, score_range=lambda: (-1, 1))
    report = bestmove.solve(game, 1001, depth=4)
    assert (report.exact, report.outcome, report.stopped_by) == (False, None, "depth")
    assert (report.best_move, report.estimate) == (2, 0.5)


def test_moves_are_any_objects():
    class Twin:
        def __init__(self, take):
            self.take = take

    for wrap, unwrap in [
        (lambda take: [take], lambda move: move[0]),
        (lambda take: numpy.array([take, take]), lambda move: int(move[0])),
        (lambda take: None if take == 2 else "None", lambda move: 2 if move is None else 1),
        (Twin, lambda move: move.take),
    ]:
        game = matches(
            moves=lambda left, wrap=wrap: map(wrap, range(1, min(left, 2) + 1)),
            play=lambda left, move, unwrap=unwrap: left - unwrap(move),
        )
        assert unwrap(bestmove.solve(game, 5).best_move) == 2
        assert [unwrap(it.move) for it in bestmove.tree(game, 5).children] == [1, 2]


def test_states_are_told_apart_by_equality_alone():
    @dataclass(frozen=True)
    class Pile:
        left: int

        def __hash__(self):
            return 0

        def __str__(self):
            return "pile"

    game = matches(
        moves=lambda it: [] if it is None else range(1, min(it.left, 2) + 1),
        play=lambda it, take: Pile(it.left - take) if take < it.left else None,
    )
    assert bestmove.solve(game, Pile(10)).plies == 7
    assert len(bestmove.table(game, Pile(10))) == 11


@pytest.mark.parametrize("score", [-2.0, numpy.int8(-2), numpy.float32(-2)])
def test_any_whole_number_is_a_score(score):
    assert bestmove.solve(matches(final_score=lambda _: score)).score == 2


def test_an_attribute_is_no_hint():
    game = Matches()
    game.bounds, game.key = (3, 3), "secret"
    assert bestmove.solve(game).plies == 7


@pytest.mark.parametrize("scores", [(-1, -1), (0, 1)])
def test_a_score_range_counts_for_both_players(scores):
    game = matches(score_range=lambda: scores)
    assert bestmove.solve(game, 100).plies == 67
    assert bestmove.conformance(game).whole


def test_a_picture_may_be_a_list_of_lines_and_is_asked_for_once():
    game = Counting(matches(picture=lambda left: ["|" * left, "-" * left]))
    assert str(bestmove.solve(game, 2)).startswith("||\n--\n\nBest move: 2")
    game.calls.clear()
    bestmove.tree(game, 5)
    assert game.calls["picture", 1] == 1


def test_a_line_of_arrays_can_be_played():
    game = matches(
        moves=lambda left: [numpy.array([0, take]) for take in Matches().moves(left)],
        play=lambda left, move: left - move[1],
    )
    assert bestmove.review(game, moves=bestmove.solve(game).line).result == 1


def test_the_table_goes_into_pandas():
    frame = pandas.DataFrame(bestmove.table(Squares(4)))
    assert list(frame) == ["position", "to_move", "outcome", "score", "plies", "best_move"]
    assert frame.position.is_unique
    assert frame.loc[0, ["position", "outcome", "plies"]].tolist() == [(1, 4), "win", 3]


def test_a_tree_has_the_games_own_objects():
    tree = bestmove.tree(Matches(), 4, prune=True)
    assert [(it.move, it.position, it.best) for it in tree.children] == [
        (1, 3, True),
        (2, 2, False),
    ]
    assert str(tree).splitlines()[1] == "├─ 1* -> 3  [Player 2 to move, Player 1 wins in 2]"
    assert (tree.nodes, tree.pruned_nodes > 0) == (12, True)
    assert "Player 1 wins by 3" in str(bestmove.tree(matches(final_score=lambda _: -3), 1))


def test_a_review_finds_the_losing_move():
    review = bestmove.review(Matches(), 4, moves=[2, 2])
    deciding = review.deciding_move
    assert (deciding.position, deciding.move, deciding.best_move, review.result) == (4, 2, 1, -1)


def test_a_solve_checks_the_hints_unless_they_are_trusted():
    game = matches(key=lambda left: (left + 1) // 2)
    with pytest.raises(bestmove.GameError, match=r"^after \[1\] and at the start.*share a key"):
        bestmove.solve(game)
    game = matches(bounds=lambda left: (0, 0))
    with pytest.raises(bestmove.GameError, match="`bounds`"):
        bestmove.review(game, moves=[1, 2])
    game.trusted_hints = True
    assert bestmove.solve(game, 4).outcome == "draw"


def test_conformance_finds_wrong_hints():
    assert bestmove.conformance(Hinted(), effort=4000).solved > 0
    assert bestmove.conformance(Matches()) == {"positions": 11, "solved": 11, "whole": True}
    takes = iter(range(10**6))
    for game, message in [
        (matches(key=lambda left: (left + 1) // 2), r"after \[1\] and at the start.*share a key"),
        (matches(bounds=lambda left: (1, 1)), r"after \[1\]: `bounds`"),
        (matches(score_range=lambda: (0, 0)), "`score_range`"),
        (matches(play=lambda left, _: max(0, left - 1 - next(takes) % 2)), "`play` differs"),
        (matches(moves=lambda left: [1, 1] if left else []), "gives a move twice"),
    ]:
        with pytest.raises(bestmove.GameError, match=message):
            bestmove.conformance(game)
