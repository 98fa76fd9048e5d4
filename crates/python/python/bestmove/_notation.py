"""Words for the states and moves of a game written in Python. The compiled half calls these."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any

from ._errors import GameError


def rules(game: Any) -> str:
    """The field `rules`: the game's `str` if it has written one, or else the name of its class."""
    kind: Any = type(game)
    return str(kind.__name__) if kind.__str__ is object.__str__ else label(game)


def description(game: Any) -> tuple[str, str, str | None]:
    """The first line of the game's own docstring, all of that, and what a score counts."""
    from inspect import cleandoc

    whole, unit = cleandoc(game.__doc__ or ""), getattr(game, "score_unit", None)
    return whole.partition("\n")[0], whole, unit if isinstance(unit, str) else None


def text(thing: object) -> str:
    """`str(thing)`, but never an address in memory, which differs from one run to the next."""
    kind = type(thing)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        return kind.__name__
    return str(thing)


def label(thing: object) -> str:
    """Its text on one line."""
    return " / ".join(text(thing).splitlines())


def picture(game: Any, state: object) -> str:
    draw = getattr(game, "picture", None)
    if not callable(draw):
        return text(state).rstrip("\n")
    lines = draw(state)
    if lines is None:
        raise GameError("picture() returned None; return the text, and do not print it")
    if isinstance(lines, Iterable) and not isinstance(lines, str):
        lines = "\n".join(map(str, lines))
    return str(lines).rstrip("\n")


def printed(function: Callable[..., object], *arguments: object) -> str:
    """What another library's `function` prints."""
    from contextlib import redirect_stdout
    from io import StringIO

    with redirect_stdout(StringIO()) as output:
        function(*arguments)
    return output.getvalue()


def printable(text: str) -> str:
    """`text` with escapes for all that would act on a terminal or break a line."""
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)


def typed(move: object) -> str:
    """Its text as one word, with colons between its parts: `(1, 2)` is `1:2`.

    With a hyphen, some would be results in PGN.
    """
    kind: Any = type(move)
    if isinstance(move, Enum):
        return typed(move.name or move.value)
    if kind.__str__ is object.__str__:
        if isinstance(move, (tuple, list, frozenset)) and move:
            parts = map(typed, move)
            return ":".join(sorted(parts) if isinstance(move, frozenset) else parts)
        if hasattr(move, "__dataclass_fields__"):
            return typed([getattr(move, name) for name in move.__dataclass_fields__])
    return ":".join(re.findall(r"""[^\s,()\[\]{}'"]+""", text(move))) or "_"


def typed_names(moves: list[object]) -> list[str]:
    return move_names([*map(typed, moves)])


def move_names(moves: list[object]) -> list[str]:
    """A name for each move of a position. Those with the same text are numbered."""
    names: dict[str, None] = {}
    uses: dict[str, int] = {}
    for move in moves:
        name = stem = printable(label(move))
        while name in names:
            uses[stem] = uses.get(stem, 1) + 1
            name = f"{stem}#{uses[stem]}"
        names[name] = None
    return list(names)


def is_literal(state: object, depth: int = 20) -> bool:
    """Whether `read` gives back the same from its `repr`."""
    if type(state) is tuple:
        return depth > 0 and all(is_literal(item, depth - 1) for item in state)
    if type(state) is int:
        return state.bit_length() < 2000  # Python refuses to print some that are longer.
    return state is None or type(state) in (bool, str, bytes)


def read(text: str) -> tuple[object, list[str] | None] | None:
    """A proof's position: a state, or in second place the moves that lead to one."""
    from ast import literal_eval

    try:
        value = literal_eval(text)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None
    if type(value) is list and all(type(it) is str and it.isprintable() for it in value):
        return None, value
    return (value, None) if is_literal(value) else None


def spelt_out(text: str, start: object) -> str:
    """A position that a person typed, as `read` takes it. A string needs no quotes."""
    state, path = read(text) or (None, None)
    if path is not None:
        return text
    if not is_literal(start):
        raise GameError("this game's positions are given by their moves")
    if type(state) is type(start):
        return text
    if type(start) is str:
        return repr(text)
    raise GameError(f"write it as the start is written: {start!r:.200}")
