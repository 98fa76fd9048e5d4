"""From Python's arguments to a question for the compiled half."""

from __future__ import annotations

import atexit
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._easy_ai import EasyAIGame
from ._errors import GameError
from ._identity import InLastingOrder
from ._keywords import board_size, keywords
from ._misspelling import refuse_misspelt
from ._open_spiel import OpenSpielGame
from ._progress import Progress
from ._results import Subject
from ._textbook import BookGame, is_of_the_book

atexit.register(_native.stop_hosted)


def checked(game: Any, position: object) -> tuple[object, object]:
    """A game written in Python and a state of it, if the game has what it takes."""
    if isinstance(game, (str, os.PathLike)):
        raise ValueError(f"game: this is only for a game written in Python, and not for {game!r}")
    _refuse_an_answer(position)
    if isinstance(game, type):
        raise GameError(f"give a game and not its class: {game.__name__}()")
    if is_of_the_book(game):
        refuse_misspelt(game)
        game = BookGame(game)
    needed = ["start"] * (position is None) + ["moves", "play", "final_score"]
    if missing := [name for name in needed if not callable(getattr(game, name, None))]:
        raise GameError(
            f"{type(game).__name__} has no method {', '.join(missing)}; give the name of a"
            " built-in game, a bestmove.Game, bestmove.open_spiel(game) or bestmove.easy_ai(game)"
        )
    refuse_misspelt(game)
    if isinstance(game, (BookGame, EasyAIGame, OpenSpielGame)) and position is not None:
        return game, game.adopt(position)
    return game, position


def _names_a_file(position: object) -> bool:
    if isinstance(position, str):
        return bool(os.path.splitext(position)[1]) and os.path.isfile(position)
    return isinstance(position, os.PathLike)


def take_moves(options: dict[str, Any]) -> list[object]:
    """Takes out the option `moves`, for a game written in Python."""
    moves = options.pop("moves", None)
    if moves is not None and not isinstance(moves, Iterable):
        raise ValueError("moves: give a list of the game's moves")
    return [] if moves is None else list(moves)


def _fit_size(size: str | None, options: dict[str, Any]) -> None:
    """Othello's squares go on as one row, so their shape must go as `size`."""
    if size is None:
        return
    given = keywords({"size": options.get("size")}).get("size", size)
    if size not in (given, f"{given}x{given}"):
        raise ValueError(f"size: the position is {size}")
    options["size"] = size


def _refuse_an_answer(position: object) -> None:
    if isinstance(position, Subject):
        raise ValueError(f"position: give the {type(position).__name__}'s field .position")


def built_in_arguments(
    game: str | os.PathLike[str], position: object, options: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    """The name or the path of a built-in game, and all options, with the position among them."""
    _refuse_an_answer(position)
    if isinstance(game, os.PathLike):
        game = os.path.join(os.curdir, os.fsdecode(game))
    if _names_a_file(position) and options.get("file") is None:
        position, options["file"] = None, position
    size = board_size(options.get("board") if position is None else position)
    if game == "othello":
        _fit_size(size, options)
    return game, {"position": position, **options}


def ask(verb: str, game: object, position: object, options: dict[str, Any]) -> Any:
    with Progress(options.pop("progress", None)) as progress:
        if isinstance(game, (str, os.PathLike)):
            name, options = built_in_arguments(game, position, options)
            return _native.ask_built_in(verb, name, keywords(options), progress)
        moves, (game, position) = take_moves(options), checked(game, position)
        game = InLastingOrder(game) if verb == "build" else game
        return _native.ask_hosted(verb, game, position, moves, keywords(options), progress)
