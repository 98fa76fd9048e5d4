"""The answers. Each is a dict with the fields of the command line's JSON.

In a built-in game, positions and moves are strings. In a game written in Python, they are the
game's own objects. Every value is for the player to move.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from . import _drawing
from ._notation import label, printable

Outcome = Literal["win", "loss", "draw"]


class Fields(dict[str, Any]):
    """A dict whose items are also attributes. A declared field that it lacks is None."""

    def __init__(self, fields: Any = (), /) -> None:
        super().__init__(fields)
        for name in [name for name in self if name.startswith("_")]:
            setattr(self, name, self.pop(name))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in self or (name in self._declared() and not name.startswith("_")):
                return self.get(name)
            raise AttributeError(f"{type(self).__name__} has no field {name!r}")

    @classmethod
    def _declared(cls) -> set[str]:
        return {name for kind in cls.__mro__ for name in getattr(kind, "__annotations__", ())}

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._declared(), *self})

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.items())
        return f"{type(self).__name__}({fields})"

    def _nest(self, name: str, kind: type[Fields]) -> None:
        """Makes the dict or the dicts in this field of that `kind`."""
        value = self.get(name)
        if value is not None:
            self[name] = [kind(it) for it in value] if isinstance(value, list) else kind(value)


class Valued(Fields):
    outcome: Outcome | None
    """None for an estimate."""
    score: int | None
    plies: int | None
    """The plies to the end, when the winner hurries and the loser delays."""
    estimate: float | None
    """The likely score, where there is no proof."""

    def _value_in_words(self) -> str:
        if self.outcome is None:
            guess = "" if self.estimate is None else f", estimated at {self.estimate:+.2f}"
            if self.estimate is not None and self.get("playouts") and self.get("bounds") == [-1, 1]:
                guess += f", a {(1 + self.estimate) / 2:.0%} chance to win"
            return f"not proved{guess}"
        has_margin = self.score and (abs(self.score) > 1 or self.get("game") == "othello")
        margin = f" by {abs(self.score or 0)}" if has_margin else ""
        length = f" in {self.plies} {'ply' if self.plies == 1 else 'plies'}" if self.plies else ""
        return f"{self.outcome}{margin}{length}"


class Subject(Fields):
    game: str
    """The name of a built-in game, or "python"."""
    rules: str
    position: Any
    to_move: str | None
    over: bool
    record: int | None
    """Its number in its file, if it came from one."""
    expected: int | None
    """The score that the file gives it."""
    notes: list[str] | None
    """What its reader had to assume, such as the side to move."""
    _board: _drawing.Board

    def _caption(self) -> list[str]:
        raise NotImplementedError

    def _noted(self) -> list[str]:
        return [*self._caption(), *(f"Note: {note}" for note in self.get("notes", []))]

    def __str__(self) -> str:
        return "\n".join(map(printable, [*self._board[0].splitlines(), "", *self._noted()]))

    def _repr_svg_(self) -> str:
        return _drawing.svg(self._board, self._noted())


class Position(Subject):
    """A position with its legal moves. A notebook draws it."""

    legal: list[Any]
    legal_complete: bool
    """False if there are more than 100,000 moves, and `legal` has only some."""
    score: int | None
    """The final score, if the game is over."""

    def _caption(self) -> list[str]:
        if self.over:
            return [f"Game over: {self.to_move or 'the player to move'} scores {self.score}"]
        return [f"{self.to_move} to move"] if self.to_move else []


class MoveValue(Valued):
    """A legal move, and its value for the player who makes it."""

    move: Any


class Report(Subject, Valued):
    """A position's value and its best line. A notebook draws it."""

    exact: bool
    """Whether the value is proved."""
    best_move: Any
    """None if the game is over."""
    progress_unproved: bool | None
    """True if the move of a proved win is only proved to keep it, and not to bring it nearer."""
    line: list[Any]
    line_complete: bool
    moves: list[MoveValue] | None
    """The value of every legal move, with `all=True`."""
    stopped_by: str | None
    """The limit that made it an estimate."""
    depth: int | None
    playouts: int | None
    """The games that were played out for an estimate, in a game without the method `estimate`."""
    bounds: list[int] | None
    """The range in which an estimated score is proved to lie."""
    note: str | None
    """What a proof would take."""
    players: list[str] | None
    """Their names in its file, with the side that starts a game first."""
    name: str | None
    event: str | None
    as_expected: bool | None
    """Whether its file's scores are right. None without any, or without a proof."""
    method: str
    nodes: int
    seconds: float

    def __init__(self, fields: Any = (), /) -> None:
        super().__init__(fields)
        self._nest("moves", MoveValue)

    def _caption(self) -> list[str]:
        lines = [f"Value: {self._value_in_words()}, for {self.to_move or 'the player to move'}"]
        if not self.over:
            line = " ".join(map(label, self.line[:12])) + " ..." * (len(self.line) > 12)
            doubt = " (not proved to bring the win nearer)" if self.progress_unproved else ""
            lines = [f"Best move: {label(self.best_move)}{doubt}", *lines, f"Line: {line}"]
        moves = self.moves or []
        lines += [f"  {label(it.move)}: {it._value_in_words()}" for it in moves[:40]]
        return lines + ["  ..."] * (len(moves) > 40)


class Row(Valued):
    """One position of a table."""

    position: Any
    to_move: str | None
    best_move: Any


class Node(Valued):
    """A position in a game tree."""

    position: Any
    move: Any
    """The move that led here; None at the root."""
    best: bool
    """Whether that move keeps the value."""
    loop: bool
    cut: bool
    pruned: bool
    turn: int
    children: list[Node]

    def __init__(self, fields: Any = (), /) -> None:
        super().__init__(fields)
        self._nest("children", Node)


class Tree(Node):
    """The root of a game tree. A notebook draws it, and `print` shows it as text."""

    nodes: int
    pruned_nodes: int | None
    _text: str
    _svg: str

    def __str__(self) -> str:
        return "\n".join(map(printable, self._text.rstrip("\n").split("\n")))

    def _repr_svg_(self) -> str:
        return self._svg


class ReviewedMove(Fields):
    """A move beside the best one. Scores are for the player who moved."""

    number: int | None
    player: str
    position: Any
    move: Any
    score: int | None
    best_move: Any
    best_score: int | None
    loss: int
    exact: bool
    outcome_exact: bool
    estimate: float | None
    best_estimate: float | None


class Review(Fields):
    """What each move of a game gave away."""

    game: str
    rules: str
    position: Any
    result: int | None
    """The final score for the player who started, if the game was played to its end."""
    moves: list[ReviewedMove]
    deciding_move: ReviewedMove | None
    missed_wins: list[int]
    players: list[Any]
    """Each with `player`, `name`, `exact_loss` and `estimated_loss`."""
    advice: str | None
    record: int | None
    seconds: float

    def __init__(self, fields: Any = (), /) -> None:
        super().__init__(fields)
        self._nest("moves", ReviewedMove)
        self._nest("deciding_move", ReviewedMove)
        self._nest("players", Fields)


class Continuation(Fields):
    """A move of `openings`, and how its games ended for its player."""

    move: str
    games: int
    wins: int
    draws: int
    losses: int
    name: str | None
    mirrors: list[str]
    """The other moves that come to the same, and are counted with it."""


class Proof(Fields):
    """A proof that was written or has passed its check, and the range that holds the score."""

    game: str
    rules: str
    position: Any
    at_least: int | None
    at_most: int | None
    lines: int
    seconds: float


class Built(Valued):
    """A game that is stored, with the value of the position from which the others follow."""

    game: str
    rules: str
    position: Any
    stored: int
    """The number of values. Mirror images may have one between them."""
    seconds: float


class Stats(Fields):
    """The positions that can follow one, by their outcome for the player to move.

    Finished ones count, and mirror images count apart.
    """

    game: str
    rules: str
    position: Any
    positions: int
    win: int
    loss: int
    draw: int
    longest_win: int
    """In plies, or 0 if there is none."""
    longest_loss: int
    distances: list[Any]
    """Rows with `plies`, and the positions that are a `win` and a `loss` in so many."""
    seconds: float

    def __init__(self, fields: Any = (), /) -> None:
        super().__init__(fields)
        self._nest("distances", Fields)


class Coverage(Fields):
    """How much of a game `conformance` saw."""

    positions: int
    solved: int
    """Those whose value was known, and so could be held against the hints."""
    whole: bool


class Lesson(Fields):
    """The results of the tic-tac-toe learner in one run."""

    games: int
    smart_wins: int
    random_wins: int
    ties: int
    table: Any
    """With `slots`, `entries`, `load_factor` and `collisions`."""
    first_move: Any
    """With `board`, `wins` and `games`; None before any game."""
    curve: list[Any]
    """The learning curve, as rows."""
    seed: int
    seconds: float

    def __init__(self, fields: Any = (), /) -> None:
        super().__init__(fields)
        for name in ("table", "first_move", "curve"):
            self._nest(name, Fields)
