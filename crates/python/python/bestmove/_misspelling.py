"""Finds a method that was meant as a hint, but has not quite its name."""

from __future__ import annotations

import os
from functools import lru_cache
from types import CodeType
from typing import Any

from ._errors import GameError

# Each optional method, and the forms of its name that are more than one slip away.
OPTIONAL = {
    "score_range": ["scoresrange", "scorebounds"],
    "key": [],
    "images": [],
    "bounds": [],
    "priority": ["priorities", "prioritise", "prioritize"],
    "features": [],
    "estimate": ["estimator", "estimation"],
    "picture": [],
    "to_move": [],
}


def refuse_misspelt(game: object) -> None:
    for name in dir(game):
        meant = _resembled(name)
        if meant and not callable(getattr(game, meant, None)) and _is_stray(game, name, meant):
            raise GameError(
                f"{type(game).__name__}.{name}() would never be called; name it {meant}, or"
                f" _{name} if it is something else"
            )


@lru_cache(maxsize=1024)
def _resembled(name: str) -> str | None:
    """The optional method of nearly this name."""
    if name.startswith("_") or name in OPTIONAL:
        return None
    letters = name.lower().replace("_", "")
    for method, forms in OPTIONAL.items():
        right = method.replace("_", "")
        if letters in (right, "get" + right, *forms) or _is_one_slip(letters, right):
            return method
    return None


def _is_one_slip(word: str, right: str) -> bool:
    """One letter is added, left out, wrong or swapped. Another first one makes another word."""
    same = len(os.path.commonprefix([word, right]))
    rest, wanted = word[same:], right[same:]
    swapped = rest[:2][::-1] + rest[2:]
    return same > 0 and (wanted in (rest[1:], swapped) or wanted[1:] in (rest, rest[1:]))


def _is_stray(game: object, name: str, meant: str) -> bool:
    """Whether it is a method that could serve as `meant`, and that the game itself never uses."""
    import inspect

    method = inspect.getattr_static(game, name, None)
    if not inspect.isroutine(method) or not callable(getattr(game, name)):
        return False
    try:
        if meant != "score_range" and not inspect.signature(getattr(game, name)).parameters:
            return False
    except ValueError:  # It is written in C, as `keys` of a dict is.
        return False
    for holder in (game, *type(game).__mro__):
        for member in getattr(holder, "__dict__", {}).values():
            function: Any = member.fget if isinstance(member, property) else member
            if member is not method and inspect.isroutine(function) and uses(function, name):
                return False
    return True


def uses(function: Any, name: str) -> bool:
    """Whether the code of `function` has this name."""
    import inspect

    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and _mentions(code, name)


def _mentions(code: CodeType, name: str) -> bool:
    inner = (it for it in code.co_consts if isinstance(it, CodeType))
    return name in code.co_names or any(_mentions(it, name) for it in inner)
