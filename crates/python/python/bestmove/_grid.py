"""The symmetries of a rectangular board, for a game's `images`."""

from __future__ import annotations

from typing import Any, TypeVar

Board = TypeVar("Board")


class Symmetry:
    """One way to turn or mirror a `Grid`. Call it with a board, and it gives the image.

    A board is a text or a tuple with an item for each cell, a tuple of rows, a frozenset of cell
    numbers or of `(row, column)` pairs, or an int with a bit for each cell.
    """

    def __init__(self, width: int, height: int, mirror: bool, flip: bool, transpose: bool) -> None:
        self._width, self._height = width, height
        self._targets: dict[Any, Any] = {}
        self._sources = [0] * (width * height)
        for cell in range(width * height):
            row, column = divmod(cell, width)
            down, across = (
                height - 1 - row if flip else row,
                width - 1 - column if mirror else column,
            )
            if transpose:
                down, across = across, down
            self._targets[row, column] = down, across
            self._targets[cell] = down * width + across
            self._sources[down * width + across] = cell

    def __call__(self, board: Board, /) -> Board:
        try:
            image: Board = self._image(board)
        except (KeyError, TypeError):
            size = f"{self._width} columns and {self._height} rows"
            raise ValueError(f"{board!r} is no board of {size}") from None
        return image

    def _image(self, board: Any) -> Any:
        if isinstance(board, int) and board >= 0:
            cells = (cell for cell in range(board.bit_length()) if board >> cell & 1)
            return sum(1 << self._targets[cell] for cell in cells)
        if isinstance(board, (set, frozenset)):
            return type(board)(self._targets[cell] for cell in board)
        width = self._width
        if len(board) == len(self._sources):
            return _like(board, [board[cell] for cell in self._sources])
        if len(board) != self._height or any(len(row) != width for row in board):
            raise TypeError
        items = [board[cell // width][cell % width] for cell in self._sources]
        rows = [_like(row, items[at * width : (at + 1) * width]) for at, row in enumerate(board)]
        return _like(board, rows)


def _like(model: Any, items: list[Any]) -> Any:
    return "".join(items) if isinstance(model, str) else type(model)(items)


class Grid:
    """A rectangle of cells, numbered row by row from 0.

    >>> [turn("ab.c..") for turn in Grid(3, 2).symmetries]
    ['ab.c..', '.ba..c', 'c..ab.', '..c.ba']
    """

    symmetries: tuple[Symmetry, ...]
    """All 8 of a square, or all 4 of another rectangle. The first changes nothing."""
    mirror: Symmetry
    """Swaps left and right. It is the one symmetry of a game with gravity, or with pawns."""
    flip: Symmetry
    """Swaps top and bottom."""
    half_turn: Symmetry
    """Does both, which is the symmetry of Hex."""

    def __init__(self, width: int, height: int) -> None:
        if width < 1 or height < 1:
            raise ValueError("a grid needs at least one column and one row")
        self.symmetries = tuple(
            Symmetry(width, height, bool(way & 1), bool(way & 2), bool(way & 4))
            for way in range(8 if width == height else 4)
        )
        self.mirror, self.flip, self.half_turn = self.symmetries[1:4]
