"""easyAI's games, as games of this package."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable
from typing import Any

from ._errors import GameError
from ._game import Game
from ._identity import Held, frozen
from ._notation import printed


class EasyAIState(Held):
    """A copy of easyAI's game, as its `state`. All that it holds tells it from others."""

    __slots__ = ()

    def __str__(self) -> str:
        show = getattr(self.state, "show", None)
        return printed(show).strip("\n") if show else repr(self)

    def __repr__(self) -> str:
        return f"EasyAIState({type(self.state).__name__}, player {self.state.current_player})"


class EasyAIGame(Game[EasyAIState, Any]):
    """easyAI's `game`. Each move is made in a copy."""

    scores_for_first_player = True

    def __init__(self, game: Any, scoring: Callable[[Any], float]) -> None:
        self._kind, self._scoring, self.__doc__ = type(game), scoring, game.__doc__
        self._name = self._kind.__name__
        self._start = self.adopt(game)
        if callable(getattr(game, "ttentry", None)):
            self.key = lambda state: (self.to_move(state), frozen(state.state.ttentry()))

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"easy_ai({self._name})"

    def adopt(self, game: Any) -> EasyAIState:
        """One of easyAI's games as it stands, as a state of this game."""
        game = game.state if isinstance(game, EasyAIState) else game
        if not isinstance(game, self._kind):
            raise ValueError(f"position: give a {self._kind.__name__}, or a list as moves=")
        # A player's search is no part of the position, and may hold large tables.
        players = getattr(game, "players", None) or ()
        searches = {id(it.AI_algo): None for it in players if hasattr(it, "AI_algo")}
        game = copy.deepcopy(game, searches)
        vars(game).pop("ai_move", None)  # An earlier search has left it there.
        return EasyAIState(game, frozen(game))

    def start(self) -> EasyAIState:
        return self._start

    def to_move(self, state: EasyAIState) -> Hashable:
        player: Hashable = state.state.current_player
        return player

    def moves(self, state: EasyAIState) -> list[Any]:
        if state.state.is_over():
            return []
        moves = list(state.state.possible_moves())
        if not moves:
            raise GameError("possible_moves() returned none, but is_over() says that play goes on")
        return moves

    def play(self, state: EasyAIState, move: Any) -> EasyAIState:
        game = copy.deepcopy(state.state)
        game.make_move(move)
        game.switch_player()
        return EasyAIState(game, frozen(game))

    def estimate(self, state: EasyAIState) -> float:
        score = self._scoring(copy.copy(state.state))
        if score is None:
            raise GameError("scoring() returned None; is a `return` missing?")
        return score if self.to_move(state) == self.to_move(self._start) else -score

    def final_score(self, state: EasyAIState) -> int:
        return self.estimate(state)  # type: ignore[return-value]  # It must be whole.


def easy_ai(game: Any, /, scoring: Callable[[Any], float] | None = None) -> EasyAIGame:
    """A `TwoPlayerGame` of easyAI, from the position in which it stands.

    Its method `scoring`, or else the function `scoring`, gives a finished game's result for the
    player to move, and estimates any other. A position of it is such a game too.
    """
    needed = ("possible_moves", "make_move", "is_over", "switch_player", "current_player")
    if isinstance(game, type) or not all(hasattr(game, name) for name in needed):
        raise ValueError("give an instance of easyAI's TwoPlayerGame, with its current_player set")
    scoring = scoring or getattr(type(game), "scoring", None)
    if scoring is None:
        raise ValueError(f"{type(game).__name__} has no method scoring; give scoring= a function")
    return EasyAIGame(game, scoring)
