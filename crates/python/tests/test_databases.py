"""Whole games, solved: stored, counted and asked again."""

import os
import subprocess
import sys
import time
from collections import Counter, namedtuple
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

import pytest

import bestmove
from bestmove._identity import lasting_name
from games import Matches, Squares, matches


class Letters(bestmove.Game):
    """Take one letter, or two in a row. A set of strings has another order in each process."""

    def start(self):
        return frozenset("abcdef")

    def moves(self, left):
        return [*left, *(it + chr(ord(it) + 1) for it in left if chr(ord(it) + 1) in left)]

    def play(self, left, taken):
        return left - set(taken)

    def final_score(self, left):
        return -1

    def key(self, left):
        return left


def test_a_database_serves_another_process(tmp_path):
    script = (
        f"import bestmove, test_databases as it; bestmove.build(it.Letters(), db={str(tmp_path)!r})"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parent, env=environment, check=True
    )
    for row in bestmove.table(Letters())[:-1:7]:
        report = bestmove.solve(Letters(), row.position, db=tmp_path)
        assert (report.method, report.score, report.plies) == ("database", row.score, row.plies)
    assert bestmove.stats(Letters(), db=tmp_path).positions == 64


def test_a_stopped_build_goes_on_with_the_moves_in_another_order(tmp_path):
    def play(left, take):
        if (left, take) == (1000, 1):
            time.sleep(0.1)  # Long enough for the journal to be written.
        if left == 100:
            raise KeyboardInterrupt
        return left - take

    game = matches(start=lambda: 2000, play=play)
    with pytest.raises(KeyboardInterrupt):
        bestmove.build(game, db=tmp_path)
    assert (tmp_path / "game.journal").stat().st_size > 1000
    game = matches(start=lambda: 2000, moves=lambda left: Matches().moves(left)[::-1])
    assert bestmove.build(game, db=tmp_path).plies == 1333
    assert [bestmove.solve(game, it, db=tmp_path).score for it in (1998, 1999)] == [-1, 1]


@pytest.mark.parametrize(("game", "position"), [(Matches(), 20), (Letters(), frozenset("abxyz"))])
def test_a_database_may_begin_at_any_position(tmp_path, game, position):
    built = bestmove.build(game, position, db=tmp_path)
    report = bestmove.solve(game, position, moves=[next(iter(game.moves(position)))], db=tmp_path)
    assert (built.position, built.outcome, report.method) == (position, "win", "database")


def test_a_database_is_refused_under_other_rules(tmp_path):
    bestmove.build(Matches(), db=tmp_path)
    with pytest.raises((bestmove.Error, ValueError), match="game.bmdb"):
        bestmove.solve(matches(final_score=lambda _: 1), db=tmp_path)


@pytest.mark.parametrize("verb", [bestmove.solve, bestmove.stats, bestmove.build])
def test_a_database_is_refused_by_a_game_with_other_states(tmp_path, verb):
    bestmove.build(Matches(), db=tmp_path)
    with pytest.raises((bestmove.Error, ValueError), match="built for other rules"):
        verb(Letters(), db=tmp_path)


def test_a_built_in_game_has_one_too(tmp_path):
    assert bestmove.build("tictactoe", db=tmp_path).outcome == "draw"
    assert bestmove.solve("tictactoe", moves="b2", db=tmp_path).method == "database"
    assert bestmove.stats("tictactoe", db=tmp_path).positions == 5478


def test_the_counts_are_those_of_the_table():
    game = Squares(6, may_pass=True)
    stats, rows = bestmove.stats(game), bestmove.table(game)
    assert Counter(it.outcome for it in rows) == {it: stats[it] for it in ("win", "loss", "draw")}
    assert stats.longest_win == max(it.plies for it in rows if it.outcome == "win")
    assert (stats.position, sum(it.win for it in stats.distances)) == ((1, 6), stats.win)


def test_states_share_a_name_if_they_are_equal():
    @dataclass(frozen=True)
    class Pile:
        left: object
        note: int = field(default=0, compare=False)

    pair, mark = namedtuple("Pair", "one other"), Enum("Mark", "X O")
    states = [0, 1, True, 1.0, 0.5, "1", b"1", None, (), (1,), ((1,),), (1, 2), pair(1, 2), mark.X]
    states += [mark.O, frozenset([1, 2]), frozenset([2, True]), Pile(1), Pile(1, 2), Pile((1,))]
    for one in states:
        for other in states:
            assert (lasting_name(one) == lasting_name(other)) == (one == other), (one, other)
