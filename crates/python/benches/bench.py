"""The area `python` of `cargo xtask bench`. It prints a JSON row for each measurement.

Its argument is the command line's binary, and then `--small` for one run of smaller jobs. Times are
the median CPU seconds of a few runs.
"""

from __future__ import annotations

import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache

import easyAI

import bestmove

SMALL = "--small" in sys.argv
RUNS = 1 if SMALL else 5
OTHELLO_SIZE, OTHELLO_SCORE = ("4x6", 16) if SMALL else ("4x8", 32)
CHOMP_ROWS, CHOMP_COLUMNS = (5, 6) if SMALL else (8, 10)

# Four in a row on 4x4. A board has the columns one after another, each from the bottom.
Board = tuple[int, ...]
EMPTY: Board = (0,) * 16
LINES = [
    *[range(4 * column, 4 * column + 4) for column in range(4)],
    *[range(row, 16, 4) for row in range(4)],
    range(0, 16, 5),
    range(3, 13, 3),
]


def mover(board: Board) -> int:
    return 1 + board.count(0) % 2


def is_lost(board: Board) -> bool:
    other = 3 - mover(board)
    return any(all(board[square] == other for square in line) for line in LINES)


def open_columns(board: Board) -> list[int]:
    return [column for column in range(4) if not board[4 * column + 3]]


def drop(board: Board, column: int) -> Board:
    square = board.index(0, 4 * column)
    return (*board[:square], mover(board), *board[square + 1 :])


class Ours(bestmove.Game[Board, int]):
    def start(self) -> Board:
        return EMPTY

    def moves(self, board: Board) -> list[int]:
        return [] if is_lost(board) else open_columns(board)

    def play(self, board: Board, column: int) -> Board:
        return drop(board, column)

    def final_score(self, board: Board) -> int:
        return -1 if is_lost(board) else 0


class Rival(easyAI.TwoPlayerGame):  # type: ignore[misc]
    """As easyAI's own examples are written. It copies the game for each move that it tries."""

    def __init__(self) -> None:
        self.board = EMPTY
        self.current_player = 1

    def possible_moves(self) -> list[int]:
        return open_columns(self.board)

    def make_move(self, column: int) -> None:
        self.board = drop(self.board, column)

    def is_over(self) -> bool:
        return is_lost(self.board) or not open_columns(self.board)

    def scoring(self) -> int:
        return -1 if is_lost(self.board) else 0

    def ttentry(self) -> Board:
        return self.board


class TunedRival(Rival):
    """With the optional method that spares easyAI those copies."""

    def __init__(self) -> None:
        super().__init__()
        self.earlier: list[Board] = []

    def make_move(self, column: int) -> None:
        self.earlier.append(self.board)
        self.board = drop(self.board, column)

    def unmake_move(self, _column: int) -> None:
        self.board = self.earlier.pop()


Bar = tuple[int, ...]


class Chomp(bestmove.Game[Bar, tuple[int, int]]):
    """A bar is the lengths of its rows. Nobody may bite the poisoned corner."""

    def start(self) -> Bar:
        return (CHOMP_COLUMNS,) * CHOMP_ROWS

    def moves(self, bar: Bar) -> list[tuple[int, int]]:
        return [(row, at) for row, length in enumerate(bar) for at in range(length) if row or at]

    def play(self, bar: Bar, bite: tuple[int, int]) -> Bar:
        row, at = bite
        return bar[:row] + tuple(min(length, at) for length in bar[row:])

    def final_score(self, bar: Bar) -> int:
        return -1


def cached_negamax(game: Chomp) -> str:
    """The outcome, by the same methods. It stops at the first move that wins."""

    @cache
    def wins(bar: Bar) -> bool:
        for bite in game.moves(bar):
            if not wins(game.play(bar, bite)):
                return True
        return False

    return "win" if wins(game.start()) else "loss"


def timed(solve: Callable[[], object], expected: object) -> float:
    started = time.process_time()
    value = solve()
    assert value == expected, f"the value is {value}, not {expected}"
    return time.process_time() - started


def easyai_value(game: Rival) -> object:
    search = easyAI.Negamax(16, tt=easyAI.TranspositionTable())
    search(game)
    return search.alpha


def run(*command: str) -> tuple[float, str]:
    """The CPU time of a process, and its output."""

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return used() - before, output


def race(name: str, ours: Callable[[], float], rival: Callable[[], float] | None = None) -> None:
    """The two take turns, so that a change in the machine's load meets both."""
    sides = {"ours": ours} | ({"rival": rival} if rival else {})
    times = [{side: measure() for side, measure in sides.items()} for _ in range(RUNS)]
    medians = {side: statistics.median(it[side] for it in times) for side in sides}
    print(json.dumps({"name": name, **medians}), flush=True)


def main(binary: str) -> None:
    race(
        "four in a row 4x4, against easyAI",
        lambda: timed(lambda: bestmove.solve(Ours()).score, 0),
        lambda: timed(lambda: easyai_value(Rival()), 0),
    )
    race(
        "the same, where easyAI has unmake_move",
        lambda: timed(lambda: bestmove.solve(Ours()).score, 0),
        lambda: timed(lambda: easyai_value(TunedRival()), 0),
    )
    race(
        f"chomp {CHOMP_ROWS}x{CHOMP_COLUMNS} with wld, against a negamax under functools.cache",
        lambda: timed(lambda: bestmove.solve(Chomp(), wld=True).outcome, "win"),
        lambda: timed(lambda: cached_negamax(Chomp()), "win"),
    )

    def by_command_line() -> float:
        seconds, output = run(binary, "othello", "--size", OTHELLO_SIZE, "--threads", "1", "--json")
        assert json.loads(output)["score"] == OTHELLO_SCORE
        return seconds

    race(
        f"othello {OTHELLO_SIZE}, against the command line",
        lambda: timed(
            lambda: bestmove.solve("othello", size=OTHELLO_SIZE, threads=1).score, OTHELLO_SCORE
        ),
        by_command_line,
    )
    script = "from time import process_time as t; s = t(); import bestmove; print(t() - s)"
    race("import bestmove", lambda: float(run(sys.executable, "-c", script)[1]))


if __name__ == "__main__":
    main(sys.argv[1])
