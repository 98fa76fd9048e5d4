"""Games in the textbook's form: `to_move` says whose turn it is, and the first player is scored."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from enum import Enum
from typing import Any

from ._errors import GameError
from ._identity import Held, frozen
from ._misspelling import uses
from ._notation import printable, printed, rules

# Whoever has one of these names is not the player for whom a textbook counts.
SECOND_PLAYERS = (2, -1, "min", "o")


def is_declared(game: object) -> bool:
    return bool(getattr(game, "scores_for_first_player", False))


def _doubt(game: object, sign: str) -> GameError:
    return GameError(
        f"{rules(game)} has to_move(), so its scores must count for the first player,"
        f" but {sign}. If they do, set scores_for_first_player = True. If they count for the player"
        " to move, rename to_move to _to_move"
    )


def first_player(game: Any) -> object:
    """What `to_move` calls the player who starts, or None without that method."""
    if not callable(getattr(game, "to_move", None)):
        if is_declared(game):
            raise GameError("scores_for_first_player needs a method to_move(state)")
        return None
    if not callable(getattr(game, "start", None)):
        raise GameError("to_move() needs a start(), which says who the first player is")
    first = game.to_move(game.start())
    if first is None:
        raise GameError("to_move() returned None; is a `return` missing?")
    name = _name(first)
    if (first if name is None else name.lower()) in SECOND_PLAYERS and not is_declared(game):
        raise _doubt(game, f"that is whoever starts, and here that is {first!r}")
    return first


def require_form(game: object, is_foregone: bool, has_margins: bool) -> None:
    """Refuses a game whose trial games look as if their scores were for the player to move."""
    if is_declared(game):
        return
    if is_foregone:
        raise _doubt(game, "they are the same whoever made the last move")
    if has_margins and uses(getattr(game, "final_score", None), "to_move"):
        raise _doubt(game, "final_score() asks whose turn it is")


def _name(player: object) -> str | None:
    name = player.name if isinstance(player, Enum) else player
    return printable(name) if isinstance(name, str) and name else None


def side_names(players: list[object]) -> list[str]:
    names = [name for name in map(_name, players) if name]
    return names if len(set(names)) == 2 else ["Player 1", "Player 2"]


def is_of_the_book(game: object) -> bool:
    """Whether it has the names of "Artificial Intelligence: A Modern Approach" for any of ours."""
    has = [callable(getattr(game, it, None)) for it in ("to_move", "utility", "final_score")]
    return has == [True, True, False]


class BookGame:
    """A `game` with `initial`, `to_move`, `actions`, `result`, `is_terminal` and `utility`.

    States that are not hashable, as in the book's own code, are `Held`.
    """

    scores_for_first_player = True

    def __init__(self, game: Any) -> None:
        import inspect

        self._game, self.__doc__ = game, game.__doc__
        start = self._first_of("initial", "initial_state", "start")
        self._start = start() if inspect.isroutine(start) else start
        self._actions = self._first_of("actions", "moves")
        self._result = self._first_of("result", "play")
        self._is_terminal = getattr(game, "is_terminal", getattr(game, "terminal_test", None))
        self._names_player = len(inspect.signature(game.utility).parameters) > 1
        self._players = [game.to_move(self._start)]
        try:
            hash(self._start)
            self._holds = False
        except TypeError:
            self._holds = True
        if not self._names_player:
            self.scores_for_first_player = is_declared(game)
        if not hasattr(game, "picture") and callable(getattr(game, "display", None)):
            self.picture = lambda state: printed(game.display, self._own(state))

    def _first_of(self, *names: str) -> Any:
        for name in names:
            if hasattr(self._game, name):
                return getattr(self._game, name)
        raise GameError(f"{type(self._game).__name__} has utility(), but no {names[0]}")

    def __str__(self) -> str:
        return rules(self._game)

    def __getattr__(self, name: str) -> Any:
        """The game's hints and its board."""
        member = getattr(self._game, name)
        if not self._holds or not callable(member):
            return member
        from functools import wraps

        method: Callable[..., Any] = wraps(member)(lambda *them: member(*map(self._own, them)))
        return method

    def adopt(self, state: Any) -> Hashable:
        return Held(state, frozen(state)) if self._holds and not isinstance(state, Held) else state

    @staticmethod
    def _own(state: Any) -> Any:
        return state.state if isinstance(state, Held) else state

    def start(self) -> Hashable:
        return self.adopt(self._start)

    def to_move(self, state: Any) -> Any:
        player = self._game.to_move(self._own(state))
        if len(self._players) == 1 and player != self._players[0] and self._goes_on(state):
            self._players.append(player)
        return player

    def _goes_on(self, state: Any) -> bool:
        return self._is_terminal is None or not self._is_terminal(self._own(state))

    def moves(self, state: Any) -> Any:
        return self._actions(self._own(state)) if self._goes_on(state) else ()

    def play(self, state: Any, move: Any) -> Hashable:
        return self.adopt(self._result(self._own(state), move))

    def final_score(self, state: Any) -> Any:
        state = self._own(state)
        if not self._names_player:
            return self._game.utility(state)
        scores = [self._game.utility(state, it) for it in self._players if it is not None]
        if len(scores) == 2 and None not in scores and scores[0] != -scores[1]:
            raise GameError(
                f"utility() returned {scores[0]!r} for one player and {scores[1]!r} for the other;"
                " give scores that sum to 0, such as 1 for a win and -1 for a loss"
            )
        return scores[0]
