import itertools
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import bestmove
from games import Counting, Matches, matches

METHODS = "start moves play final_score score_range key bounds priority features estimate".split()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("error", [TypeError("mine"), StopIteration(), KeyboardInterrupt()])
def test_the_users_exception_comes_out_unchanged(capfd, method, error):
    def broken(*_):
        raise error

    with pytest.raises(type(error)) as caught:
        bestmove.solve(matches(**{method: broken}))
    assert caught.value is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "broken"
    assert capfd.readouterr() == ("", "")


def test_an_exception_inside_a_generator_or_a_comparison_comes_out():
    class Touchy(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            raise LookupError

    with pytest.raises(ZeroDivisionError):
        bestmove.table(matches(moves=lambda left: (1 // it for it in (1, 0))))
    with pytest.raises(LookupError):
        bestmove.tree(matches(play=lambda left, take: Touchy(left - take)), 4)


@pytest.mark.parametrize(
    ("method", "answer", "message"),
    [
        ("start", [1], "not hashable"),
        ("play", ([1],), "not hashable"),
        ("play", bestmove.Again({}), "not hashable"),
        ("moves", None, "`return` missing"),
        ("moves", 3, "iterable"),
        *[("final_score", it, "give an integer") for it in (0.5, "1", True, numpy.False_, 10**400)],
        *[("final_score", it, "within") for it in (30_001, float("-inf"))],
        ("final_score", float("nan"), "give an integer"),
        ("final_score", None, "`return` missing"),
        ("key", None, "`return` missing"),
        ("key", [], "not hashable"),
        ("bounds", (1, -1), "lowest"),
        ("score_range", 1, "lowest"),
        ("priority", "high", "number"),
        *[("features", it, "give a list") for it in (3, "xo.")],
        ("features", None, "`return` missing"),
        ("estimate", float("nan"), "number"),
        ("picture", None, "do not print"),
    ],
)
def test_a_wrong_answer_names_its_method(method, answer, message):
    with pytest.raises(ValueError, match=rf"^{method}\(\) returned .*{message}"):
        bestmove.solve(matches(**{method: lambda *_: answer}))


def test_what_is_no_game_is_refused():
    class Unfinished(bestmove.Game):
        start = moves = play = Matches.start

    with pytest.raises(TypeError, match="final_score"):
        Unfinished()
    for arguments, message in [
        ((Matches,), r"Matches\(\)"),
        ((None,), "no method start, moves"),
        ((Matches(), [1]), "the position is .* not hashable"),
    ]:
        with pytest.raises(ValueError, match=message):
            bestmove.solve(*arguments)
    with pytest.raises(ValueError, match="only for a game written in Python"):
        bestmove.conformance("nim")
    with pytest.raises(ValueError, match=r"Report's field \.position"):
        bestmove.solve(Matches(), bestmove.solve(Matches()))


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([1, 3], r"move 2, 3, is not legal; give one of \[1, 2\]"),
        ([2] * 6, "move 6, 2, .* the game is over"),
        ([object()], "give its class __eq__"),
    ],
)
def test_an_illegal_move_gets_its_cause(moves, message):
    with pytest.raises(ValueError, match=message):
        bestmove.solve(Matches(), moves=moves)


@pytest.mark.parametrize("left", [10, 1000])
def test_a_final_score_outside_the_range_is_refused(left):
    game = matches(score_range=lambda: (-1, 1), final_score=lambda _: -5)
    with pytest.raises(bestmove.GameError, match=r"final_score\(\) returned -5; score_range"):
        bestmove.solve(game, left)


@pytest.mark.parametrize("wrong", [{999: (1, 1)}, {994: (-1, -1)}])
def test_hints_that_contradict_the_rules_point_to_conformance(tmp_path, wrong):
    game = matches(bounds=wrong.get)
    with pytest.raises(bestmove.GameError, match=r"bestmove.conformance\(game\)"):
        bestmove.prove(game, 1001, out=tmp_path / "it.proof")


def test_a_faulty_picture_fails_before_the_search():
    game = Counting(matches(picture=lambda _: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        bestmove.solve(game)
    assert list(game.calls) == [("start",), ("picture", 10)]


@pytest.mark.filterwarnings("error")
def test_states_that_are_never_equal_get_a_warning():
    class Board:
        pass

    game = matches(start=Board, moves=lambda _: [1], play=lambda *_: Board())
    with pytest.raises(RuntimeWarning, match="class Board are never equal"):
        bestmove.solve(game, memory="64M")


def test_endless_games_end():
    with pytest.raises(bestmove.GameError, match="more than 1,000,000 moves"):
        bestmove.solve(matches(moves=lambda _: itertools.repeat(1)))
    growing = matches(start=str, moves=lambda _: "ab", play=lambda text, it: text + it * 1000)
    with pytest.raises(MemoryError, match="memory="):
        bestmove.solve(growing, memory="16M")


def test_a_slow_game_is_stopped_by_its_time_after_a_few_positions():
    asked = []

    def moves(number):
        asked.append(time.sleep(0.002))
        return [1, 2]

    report = bestmove.solve(matches(moves=moves, play=lambda it, move: 3 * it + move), time=0.01)
    assert (report.exact, report.stopped_by) == (False, "time")
    assert len(asked) < 100


def test_a_slow_games_check_is_stopped_by_its_time_too(tmp_path):
    asked = []

    def moves(left):
        asked.append(time.sleep(0.002))
        return Matches().moves(left)

    bestmove.prove(Matches(), 1000, out=tmp_path / "it.proof")
    with pytest.raises(bestmove.Error, match="out of time"):
        bestmove.check(tmp_path / "it.proof", matches(moves=moves), time=0.01)
    assert len(asked) < 100


def test_a_game_may_solve_another_but_not_without_end():
    nested = matches(final_score=lambda _: bestmove.solve(Matches(), 3).score)
    assert bestmove.solve(nested).plies == 7
    endless = matches(moves=lambda _: bestmove.solve(endless))
    with pytest.raises(RecursionError):
        bestmove.solve(endless)


def test_threads_may_share_a_game():
    game = Matches()
    with ThreadPoolExecutor(4) as pool:
        reports = pool.map(lambda left: bestmove.solve(game, left), range(3000, 3006))
    assert [it.score for it in reports] == [-1, 1, 1, -1, 1, 1]


def run(script):
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    return done.returncode, done.stdout, done.stderr


# Its methods are all in C, so that only the package itself can notice a signal or another thread.
ENDLESS = """
import bestmove, collections, itertools, operator, os, signal, threading, time, types
moves = collections.defaultdict(itertools.repeat([1]).__next__)
game = types.SimpleNamespace(start=int, moves=moves.__getitem__, play=operator.add, final_score=abs)
"""


@pytest.mark.parametrize(
    "call", ["solve('othello', size=8, exact=True, memory='64M')", "learn(10**15)", "solve(game)"]
)
def test_another_thread_runs_and_its_ctrl_c_stops_the_work(call):
    script = f"""{ENDLESS}
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    bestmove.{call}
except KeyboardInterrupt:
    print(bestmove.solve("nim", "3 4 5").best_move)
"""
    assert run(script) == (0, "0:2\n", "")


def test_a_deep_search_calls_python_on_the_threads_own_stack():
    """CPython 3.14.0 aborts on any other. This stack is small, so the search must leave it."""
    script = """
import bestmove, threading, types
game = types.SimpleNamespace(
    moves=lambda left: range(1, min(left, 2) + 1), play=lambda left, take: left - take,
    final_score=lambda left: -1, score_range=lambda: (-1, 1), estimate=lambda left: 0)
threading.stack_size(1 << 19)
threading.Thread(target=lambda: print(bestmove.solve(game, 6000, wld=True).outcome)).start()
"""
    assert run(script) == (0, "loss\n", "")


def test_python_exits_in_peace_while_daemon_threads_search():
    script = f"""{ENDLESS}
game.play = lambda number, move: number + move
for arguments in [game], ["othello", "f5"]:
    threading.Thread(target=bestmove.solve, args=arguments, daemon=True).start()
while not moves:
    time.sleep(0.01)
"""
    assert run(script) == (0, "", "")
