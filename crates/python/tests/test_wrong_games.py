"""Games with a mistake that could pass for a sound answer, and sound ones that look like them."""

from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

import numpy
import pytest

import bestmove
from games import Matches, matches


class Pile:
    left = 10


class HashedPile(Pile):
    def __hash__(self):
        return self.left


class SlottedPile:
    __slots__ = ("left",)

    def __init__(self):
        self.left = 10


@dataclass(frozen=True)
class Frozen:
    inner: object


Named = namedtuple("Named", "inner turn")
# How a pile is put into a state, and how it is found there.
WRAPPERS = {
    "bare": (lambda it: it, lambda it: it),
    "tuple": (lambda it: (it, 0), lambda it: it[0]),
    "nested": (lambda it: (1, ("a", (it,))), lambda it: it[1][1][0]),
    "named": (lambda it: Named(it, 0), lambda it: it.inner),
    "frozenset": (lambda it: (frozenset([it]),), lambda it: min(it[0])),
    "dataclass": (lambda it: Frozen((Frozen(it),)), lambda it: it.inner[0].inner),
}


@pytest.mark.parametrize("kind", [Pile, HashedPile, SlottedPile])
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_state_that_is_changed_in_place_is_refused(kind, wrapper):
    wrap, unwrap = WRAPPERS[wrapper]

    def play(state, take):
        unwrap(state).left -= take
        return wrap(unwrap(state))

    with pytest.raises(bestmove.GameError, match=r"play\(\) seems to have changed"):
        bestmove.solve(matches(moves=lambda _: [1], play=play), wrap(kind()))


@pytest.mark.parametrize("row", [[None], {0: 0}, bytearray(1), numpy.zeros(1)])
def test_a_change_that_the_hash_does_not_see_is_refused(row):
    @dataclass(frozen=True)
    class State:
        left: int
        rows: list = field(compare=False)

    def play(state, take):
        state.rows[0][0] = take
        return State(state.left - take, state.rows)

    game = matches(moves=lambda state: Matches().moves(state.left), play=play)
    with pytest.raises(bestmove.GameError, match=r"play\(\) seems to have changed"):
        bestmove.solve(game, State(10, [row]))


@pytest.mark.parametrize("wrap", [lambda *parts: parts, lambda *parts: Frozen(parts)])
def test_a_state_that_cannot_change_is_hashed_once(wrap):
    calls = Counter()

    class Mark(Enum):
        X = 1

        def __hash__(self):
            calls["hash"] += 1
            return 1

    def left(state):
        return getattr(state, "inner", state)[0]

    def play(state, take):
        calls["play"] += 1
        return wrap(left(state) - take, Mark.X)

    game = matches(moves=lambda state: Matches().moves(left(state)), play=play)
    assert bestmove.solve(game, wrap(100, Mark.X)).outcome == "win"
    assert calls["play"] < calls["hash"] < calls["play"] + 5


def test_a_state_may_hold_shared_objects_and_fill_its_caches():
    class Table:
        def __init__(self):
            self.cache, self.tolls, self.grid = {}, defaultdict(int), numpy.zeros(3)
            self._most, self.itself = None, self

        @cached_property
        def least(self):
            return 1

    class Game(Matches):
        plays = 0

        def moves(self, state):
            return super().moves(state[0])

        def play(self, state, take):
            left, table, _ = state
            self.plays += table.least
            table._most, table.cache[left] = 2, take
            return left - take - table.tolls[left], table, self

    game = Game()
    assert bestmove.solve(game, (10, Table(), game)).plies == 7


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        *[(it, "score_range") for it in ("scoreRange", "score_ranges", "get_score_range")],
        *[(it, "key") for it in ("Key", "keys", "kye")],
        *[(it, "bounds") for it in ("bound", "bonuds")],
        *[(it, "priority") for it in ("priorty", "priorities")],
        *[(it, "estimate") for it in ("estimat", "estimete", "estimator")],
    ],
)
def test_a_method_with_nearly_a_hints_name_is_refused(name, meant):
    with pytest.raises(bestmove.GameError, match=rf"\.{name}\(\) would never .* name it {meant},"):
        bestmove.solve(matches(**{name: lambda *_: 0}))


def test_helpers_are_not_taken_for_hints():
    others = "rounds in_bounds bounce bonus boundary score scores keep _key prior".split()
    assert bestmove.solve(matches(**{name: lambda _: 0 for name in others})).plies == 7

    class Game(Matches):
        estimates = (1, 2)

        def keys(self):
            return []

        def bound(self, left):
            return min(left, 2)

        def moves(self, left):
            return [take for take in (1, 2) if take <= self.bound(left)]

        def priorities(self, left):
            return {}

        def priority(self, left, take):
            return take

    assert bestmove.solve(Game()).plies == 7
