"""What a game written in Python is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")


class Again(Generic[State]):
    """What `Game.play` returns when the same player moves again, in `state`."""

    __slots__ = ("state",)

    def __init__(self, state: State) -> None:
        self.state = state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Again) and bool(self.state == other.state)

    def __hash__(self) -> int:
        return hash((Again, self.state))

    def __repr__(self) -> str:
        return f"Again({self.state!r})"


class Game(ABC, Generic[State, Move]):
    """The rules of a game for two players, with no chance and nothing hidden.

    A state is hashable, is never changed, and holds all that decides the rest of the game. A move
    is any object. Every score is for the player to move, and play that never ends scores 0.

    A game with a method `to_move(state)` is in a textbook's form: that method says whose turn it
    is, and `final_score`, `bounds` and `estimate` count for the player who starts.

    These further methods are optional. A solve checks the first four briefly, unless the game sets
    `trusted_hints = True`, and `bestmove.conformance` tests them at length.

    - `score_range()`: the lowest and the highest final score, such as `(-1, 1)`.
    - `key(state)`: a hashable name, shared only by states that are the same game for the player to
      move, as mirror images are.
    - `images(state)`: a list of those mirror images and rotations. A `Grid` makes them.
    - `bounds(state)`: a pair of scores between which the state's value lies, or None.
    - `priority(state, move)`: a number; the move with the highest is tried first.
    - `features(state)`: a list of hashable facts, such as `(cell, piece)`. A long solve learns from
      them which moves to try first.
    - `estimate(state)`: a guess at the value, which orders moves and answers under a limit.
    - `picture(state)`: the state as a text or a list of lines, for trees and notebooks.
    - `board(state)`, `clicks(state, move)`: rows of squares for `main`, `play` and `serve`, and the
      `(row, column)` pairs that make a move.
    """

    @abstractmethod
    def start(self) -> State:
        """The state in which the game begins."""

    @abstractmethod
    def moves(self, state: State, /) -> Iterable[Move]:
        """The legal moves. With none, the game is over."""

    @abstractmethod
    def play(self, state: State, move: Move, /) -> State | Again[State]:
        """The state after a legal move, or `Again(state)` if the same player moves again."""

    @abstractmethod
    def final_score(self, state: State, /) -> int:
        """The result of a finished game for the player to move: above 0 wins, below 0 loses."""
