"""From Python's arguments to a question for the compiled half."""

from __future__ import annotations

import atexit
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._errors import GameError
from ._open_spiel import OpenSpielGame

atexit.register(_native.stop_hosted)

# What stands between the items of a list, where that is no comma.
SEPARATORS = {"position": " ", "moves": " ", "size": "x"}


def keywords(options: dict[str, Any]) -> dict[str, bool | str]:
    """The options as the texts that the command line would take. None leaves one out."""
    return {name: _text(name, value) for name, value in options.items() if value is not None}


def _text(name: str, value: object) -> bool | str:
    if isinstance(value, (bool, str)):
        return value
    if isinstance(value, (bytes, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, Iterable):
        return SEPARATORS.get(name, ",").join(map(str, value))
    return str(value)


def checked(game: Any, position: object) -> tuple[object, object]:
    """A game written in Python and a state of it, if the game has what it takes."""
    if isinstance(game, type):
        raise GameError(f"give a game and not its class: {game.__name__}()")
    needed = ["start"] * (position is None) + ["moves", "play", "final_score"]
    if missing := [name for name in needed if not callable(getattr(game, name, None))]:
        raise GameError(
            f"{type(game).__name__} has no method {', '.join(missing)}; give the name of a"
            " built-in game, a bestmove.Game, or bestmove.open_spiel(game)"
        )
    if isinstance(game, OpenSpielGame) and position is not None:
        return game, game.adopt(position)
    return game, position


def _names_a_file(position: object) -> bool:
    if isinstance(position, str):
        return bool(os.path.splitext(position)[1]) and os.path.isfile(position)
    return isinstance(position, os.PathLike)


def ask(verb: str, game: object, position: object, options: dict[str, Any]) -> Any:
    if isinstance(game, str):
        if _names_a_file(position) and options.get("file") is None:
            position, options["file"] = None, position
        return _native.ask_built_in(verb, game, keywords({"position": position, **options}))
    moves = options.pop("moves", None)
    if moves is not None and not isinstance(moves, Iterable):
        raise ValueError("moves: give a list of the game's moves")
    line = [] if moves is None else list(moves)
    return _native.ask_hosted(verb, *checked(game, position), line, keywords(options))
