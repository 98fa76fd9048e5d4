"""Solves two-player games exactly: the built-in ones, and your own.

>>> import bestmove
>>> bestmove.solve("nim", "3 4 5").best_move
'0:2'

The built-in games are "takeaway", "nim", "tictactoe", "othello" and "morris". A game of your own
is a subclass of `Game` with four methods.
"""

from . import _native
from ._board import Board
from ._easy_ai import easy_ai
from ._errors import Error, GameError, ProofError
from ._files import export, openings
from ._game import Again, Game
from ._grid import Grid, Symmetry
from ._open_spiel import open_spiel
from ._program import main, play, serve
from ._results import (
    Built,
    Continuation,
    Coverage,
    Lesson,
    MoveValue,
    Node,
    Position,
    Proof,
    Report,
    Review,
    ReviewedMove,
    Row,
    Stats,
    Tree,
)
from ._verbs import (
    build,
    check,
    conformance,
    learn,
    position,
    prove,
    review,
    solve,
    stats,
    table,
    tree,
)

__version__: str = _native.VERSION

__all__ = [
    "Again",
    "Board",
    "Built",
    "Continuation",
    "Coverage",
    "Error",
    "Game",
    "GameError",
    "Grid",
    "Lesson",
    "MoveValue",
    "Node",
    "Position",
    "Proof",
    "ProofError",
    "Report",
    "Review",
    "ReviewedMove",
    "Row",
    "Stats",
    "Symmetry",
    "Tree",
    "build",
    "check",
    "conformance",
    "easy_ai",
    "export",
    "learn",
    "main",
    "open_spiel",
    "openings",
    "play",
    "position",
    "prove",
    "review",
    "serve",
    "solve",
    "stats",
    "table",
    "tree",
]
