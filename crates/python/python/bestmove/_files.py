"""What can be done with all games of a file."""

from __future__ import annotations

import os
from typing import Any

from ._asking import ask
from ._results import Continuation
from ._verbs import Path


def _built_in(game: object) -> Path:
    if not isinstance(game, (str, os.PathLike)):
        raise ValueError("game: give the name of a built-in game, or the path of a rules file")
    return game


def export(game: Path, position: Any = None, *, out: Path, **options: Any) -> int:
    """Writes games to `out`, as PGN or SGF by its name, and gives their number.

    They are those of `file`, of which `player` or `record` may choose some, or else the one game
    of `moves`. After any error, an old file is as it was.
    """
    return int(ask("export", _built_in(game), position, {"out": out, **options}))


def openings(
    game: Path,
    position: Any = None,
    *,
    file: Path | None = None,
    player: str | None = None,
    against: bool = False,
    names: Path | None = None,
    **options: Any,
) -> list[Continuation]:
    """The moves that the games of `file` played after `moves`, or in `position`, commonest first.

    Transpositions and mirror images count together. `player` counts only that player's moves, with
    either colour, or with `against` only those of the opponents. `names` is a file of named lines.
    """
    options |= {"file": file, "player": player, "against": against, "names": names}
    return [Continuation(it) for it in ask("openings", _built_in(game), position, options)]
