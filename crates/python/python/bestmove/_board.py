"""A game's optional `board` and `clicks`, checked. The compiled half calls these."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from string import ascii_lowercase
from typing import Any, NamedTuple

from ._errors import GameError
from ._keywords import plain
from ._notation import label, printable

MOST_SQUARES = 10_000
SIDES = {"X": 0, "O": 1}


class Board(NamedTuple):
    """What `board` may return in place of its bare `rows`."""

    rows: Iterable[Iterable[object]]
    hexagons: bool = False
    """Each row lies half a cell to the right of the one above."""
    drops: bool = False
    """Pieces fall, so a click anywhere in a column stands for its open square."""


class Square(NamedTuple):
    name: str
    row: int
    column: int
    side: int | None = None
    is_neutral: bool = False
    is_blocked: bool = False
    label: str | None = None
    counters: int | None = None


class Drawn(NamedTuple):
    squares: list[Square]
    hexagons: bool
    drops: bool


def _name(row: int, column: int) -> str:
    return f"{ascii_lowercase[column] if column < 26 else f'{column + 1}/'}{row + 1}"


def _square(row: int, column: int, cell: object) -> Square:
    square, cell = Square(_name(row, column), row, column), plain(cell)
    if cell is None or cell is False or cell in ("", " ", "."):
        return square
    if cell is True:
        return square._replace(is_neutral=True)
    if cell == "#":
        return square._replace(is_blocked=True)
    if isinstance(cell, int) and 0 <= cell < 2**64:
        return square._replace(counters=cell)
    text = printable(label(cell))
    if text[:1] in SIDES and len(text) <= 2:
        return square._replace(side=SIDES[text[0]], label=text[1:] or None)
    return square._replace(is_neutral=True, label=text[:2])


def _rows(board: object) -> list[list[object]]:
    rows = board.splitlines() if isinstance(board, str) else board
    if isinstance(rows, Iterable):
        rows = list(rows)
        if all(isinstance(row, Iterable) for row in rows):
            return [list(row) for row in rows]
    advice = "is a `return` missing?" if board is None else "give a list of rows of squares"
    raise GameError(f"board() returned {board!r:.80}; {advice}")


def drawn(game: Any, state: object, side: int) -> Drawn | None:
    import inspect

    draw = getattr(game, "board", None)
    if not callable(draw):
        return None
    answer = draw(state, side) if len(inspect.signature(draw).parameters) > 1 else draw(state)
    board = answer if isinstance(answer, Board) else Board(answer)
    rows = _rows(board.rows)
    width = max(map(len, rows), default=0)
    if width * len(rows) > MOST_SQUARES:
        raise GameError(f"board() returned more than {MOST_SQUARES:,} squares")
    if not board.hexagons:
        rows = [row + [None] * (width - len(row)) for row in rows]
    squares = [_square(y, x, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    return Drawn(squares, bool(board.hexagons), bool(board.drops)) if squares else None


def _is_place(thing: object) -> bool:
    is_pair = isinstance(thing, (tuple, list)) and len(thing) == 2
    return is_pair and all(isinstance(it, Integral) and 0 <= int(it) for it in thing)  # type: ignore[attr-defined]


def clicks(game: Any, state: object, move: Any) -> list[str] | None:
    """The names of the squares that make `move`, if they are known."""
    if not callable(getattr(game, "board", None)):
        return None
    is_own = callable(getattr(game, "clicks", None))
    answer = game.clicks(state, move) if is_own else move
    places = [answer] if _is_place(answer) else answer
    if isinstance(places, (tuple, list)) and all(map(_is_place, places)):
        return [_name(*place) for place in places] or None
    if is_own:
        raise GameError(f"clicks() returned {answer!r:.80}; give a list of (row, column) pairs")
    return None
