"""Games at the edges of what the solver takes, asked with no option that would help it."""

import random

import pytest

import bestmove
from games import matches


def test_a_wrong_key_is_refused():
    with pytest.raises(bestmove.GameError, match="key"):
        bestmove.solve(matches(key=lambda left: left % 4), 7)


def test_the_lowest_score_works_beside_an_estimate():
    report = bestmove.solve(matches(final_score=lambda _: -30_000, estimate=lambda _: 0), 9)
    assert (report.outcome, report.score, report.best_move) == ("loss", -30_000, 1)


class Ring(bestmove.Game):
    """At an even place of a ring, walk on, cash in, or enter a wide drawn bush."""

    def start(self):
        return "ring", 0

    def moves(self, state):
        kind, at = state
        if kind == "ring":
            return ["walk"] if at % 2 else ["walk", "cash", "bush"]
        return [0, 1] if kind == "bush" and at < 1 << 15 else []

    def play(self, state, move):
        at = state[1]
        ahead = {"walk": ("ring", (at + 1) % 1002), "cash": ("end", 0), "bush": ("bush", 1)}
        return ahead.get(move) or ("bush", 2 * at + move)

    def final_score(self, state):
        return -2 if state[0] == "end" else 0

    def score_range(self):
        return -2, 2

    def bounds(self, state):
        value = {"ring": -2 if state[1] % 2 else 2, "end": -2, "bush": 0}[state[0]]
        return value, value


def test_true_hints_do_not_send_the_winner_round_a_long_circle():
    report = bestmove.solve(Ring(), time=60)
    assert (report.outcome, report.best_move) == ("win", "cash")


class Maze(bestmove.Game):
    """Some hundreds of positions with loops, and a useless estimate."""

    def __init__(self, seed, size=5000):
        rng = random.Random(seed)

        def exits(at):
            if at % 2 and rng.random() < 0.01:
                return []
            count = rng.choice([1, 1, 2]) if at % 2 else 2
            return [(at + 2 * rng.randrange(4) + 1) % size for _ in range(count)]

        self.exits = [exits(at) for at in range(size)]
        self.guesses = [rng.uniform(-2, 2) for _ in self.exits]

    def start(self):
        return 0

    def moves(self, at):
        return range(len(self.exits[at]))

    def play(self, at, move):
        return self.exits[at][move]

    def final_score(self, at):
        return -1

    def estimate(self, at):
        return self.guesses[at]


def test_a_time_limit_does_not_lose_a_quick_proof():
    free, timed = bestmove.solve(Maze(7)), bestmove.solve(Maze(7), time=20)
    assert timed.exact
    assert (timed.outcome, timed.best_move) == (free.outcome, free.best_move)
