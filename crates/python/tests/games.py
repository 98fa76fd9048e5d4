"""Small games for the tests, and a plain solver to hold the package against."""

import random
from collections import Counter
from functools import cache

import bestmove
from bestmove import Again


class Matches(bestmove.Game):
    """Take one or two. Whoever takes the last one wins."""

    def start(self):
        return 10

    def moves(self, left):
        return range(1, min(left, 2) + 1)

    def play(self, left, take):
        return left - take

    def final_score(self, left):
        return -1


def matches(**methods):
    """Matches, with other methods."""
    return type("Changed", (Matches,), {name: staticmethod(it) for name, it in methods.items()})()


class Squares(bestmove.Game):
    """Step either way or jump the other, and reach the far end. Play can go round for ever."""

    def __init__(self, size, may_pass=False):
        self.size, self.may_pass = size, may_pass

    def start(self):
        return 1, self.size

    def moves(self, state):
        mine, other = state
        if other == 1:
            return
        for step in (-1, 1):
            to = mine + step * (2 if mine + step == other else 1)
            if 1 <= to <= self.size:
                yield to
        if self.may_pass:
            yield mine

    def play(self, state, to):
        return self.size + 1 - state[1], self.size + 1 - to

    def final_score(self, state):
        return -1


class TicTacToe(bestmove.Game):
    """A state is the squares of the mover, and those of the other player."""

    LINES = [frozenset(it) for it in "abc def ghi adg beh cfi aei ceg".split()]

    def start(self):
        return frozenset(), frozenset()

    def moves(self, state):
        return [] if self.final_score(state) else sorted(set("abcdefghi") - state[0] - state[1])

    def play(self, state, square):
        return state[1], state[0] | {square}

    def final_score(self, state):
        return -any(line <= state[1] for line in self.LINES)


class Seeded(bestmove.Game):
    """A random graph without loops, with double moves and scores of any size."""

    def __init__(self, seed, size=60):
        rng = random.Random(seed)
        self.scores = [rng.randint(-4, 4) for _ in range(size)]
        self.edges = [
            [(rng.randrange(at), rng.random() < 0.2) for _ in range(rng.randint(1, 4) * (at > 8))]
            for at in range(size)
        ]

    def start(self):
        return len(self.edges) - 1

    def moves(self, at):
        return range(len(self.edges[at]))

    def play(self, at, move):
        to, again = self.edges[at][move]
        return Again(to) if again else to

    def final_score(self, at):
        return self.scores[at]


def minimax(game):
    """A function from a state to its score and plies, and one from a state and a move."""

    def of_move(state, move):
        after = game.play(state, move)
        score, plies = of_state(after.state if isinstance(after, Again) else after)
        return score if isinstance(after, Again) else -score, plies + 1

    @cache
    def of_state(state):
        values = [of_move(state, move) for move in game.moves(state)]
        best = max(values, key=lambda it: (it[0], -it[1] * it[0]), default=None)
        return best or (game.final_score(state), 0)

    return of_state, of_move


class Counting:
    """`game`, with a count of each question."""

    def __init__(self, game):
        self.game, self.calls = game, Counter()

    def __getattr__(self, name):
        method = getattr(self.game, name)

        def counted(*arguments):
            self.calls[(name, *arguments)] += 1
            return method(*arguments)

        return counted
