"""From Python's values to the texts that the command line's options would have."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

# What stands between the items of a list, where that is no comma.
SEPARATORS = {"position": " ", "moves": " ", "size": "x"}
# From here on, a float may be a whole number that was rounded.
INEXACT = 2**53


def keywords(options: dict[str, Any]) -> dict[str, bool | str]:
    """The options as texts and flags. None leaves one out."""
    return {name: _text(name, value) for name, value in options.items() if value is not None}


def plain(value: Any) -> Any:
    """Python's own number or list for one of NumPy's or of pandas."""
    return value.tolist() if hasattr(value, "tolist") else value


def _text(name: str, value: object) -> bool | str:
    value = plain(value)
    if isinstance(value, (bool, str)):
        return value
    if isinstance(value, (bytes, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, Mapping) or hasattr(value, "columns"):  # These iterate over their names.
        raise ValueError(f"{name}: give a text, a number or a list, not a {type(value).__name__}")
    if isinstance(value, Iterable):
        return SEPARATORS.get(name, ",").join(str(_text(name, item)) for item in value)
    if isinstance(value, float) and value.is_integer() and abs(value) < INEXACT:
        return str(int(value))  # In pandas, one gap makes a whole column floats.
    return str(value)


def board_size(position: object) -> str | None:
    """The rows and the columns, if a position is a list of rows that are lists."""
    rows = plain(position)
    if not isinstance(rows, (list, tuple)):
        return None
    lengths = {len(row) if isinstance(row, (list, tuple)) else None for row in map(plain, rows)}
    if len(lengths) > 1:
        raise ValueError("position: its rows differ in length")
    columns = next(iter(lengths), None)
    return None if columns is None else f"{len(rows)}x{columns}"
