"""What can be asked of a game."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, TypeVar, overload

from . import _native
from ._asking import ask, checked, take_moves
from ._game import Game
from ._keywords import keywords
from ._progress import Progress
from ._results import (
    Built,
    Coverage,
    Fields,
    Lesson,
    Position,
    Proof,
    Report,
    Review,
    Row,
    Stats,
    Tree,
)
from ._signals import ending_put_off

Path = str | os.PathLike[str]
AnyGame = Path | Game[Any, Any]
Kind = TypeVar("Kind", bound=Fields)


def _one_or_each(kind: type[Kind], answer: Any) -> Kind | list[Kind]:
    return [kind(it) for it in answer] if isinstance(answer, list) else kind(answer)


@overload
def solve(
    game: AnyGame, position: Any = None, *, file: Path, record: None = None, **options: Any
) -> list[Report]: ...
@overload
def solve(
    game: AnyGame, position: Any = None, *, file: Path, record: int, **options: Any
) -> Report: ...
@overload
def solve(
    game: AnyGame,
    position: Any = None,
    *,
    file: None = None,
    moves: Iterable[Any] | None = None,
    all: bool = False,
    wld: bool = False,
    time: float | None = None,
    depth: int | None = None,
    exact: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    **options: Any,
) -> Report: ...
def solve(game: AnyGame, position: Any = None, **options: Any) -> Report | list[Report]:
    """The value of a position, its best move and its best line.

    `game` is the name of a built-in game, the path of a rules file such as "./mine.toml", or a
    `Game`. `position` is by default its start. The options are those of the command line:

    - `moves`: play these first.
    - `all`: also give the value of every legal move.
    - `wld`: prove only win, loss or draw, which is quicker.
    - `time` in seconds, `depth` in plies: stop there, with an estimate if there is no proof.
    - `exact`: prove the answer, also where a built-in game would settle for an estimate.
    - `seed`: choose among equally good moves at random, repeatably.
    - `threads`, and `memory` such as "512M": how much of the machine to use.
    - `db`: answer from the folder that `build` has filled.
    - `progress=False`: show nothing on standard error, however long it takes.
    - `file`: give a list, with a report for each of its records; or with `record=N` just that one.
    - `trust_rules`: judge a file's games by the chosen rules, whatever rules it names.
    - a built-in game's own, such as `size="4x4"`, `rules="achi"` or `misere=True`.
    """
    return _one_or_each(Report, ask("solve", game, position, options))


def position(game: AnyGame, position: Any = None, **options: Any) -> Position:
    """A position, unsolved, with its legal moves. It is given as to `solve`."""
    return Position(ask("position", game, position, options))


@overload
def review(
    game: AnyGame, position: Any = None, *, file: Path, record: None = None, **options: Any
) -> list[Review]: ...
@overload
def review(
    game: AnyGame, position: Any = None, *, file: Path, record: int, **options: Any
) -> Review: ...
@overload
def review(game: AnyGame, position: Any = None, *, file: None = None, **options: Any) -> Review: ...
def review(game: AnyGame, position: Any = None, **options: Any) -> Review | list[Review]:
    """What each of `moves` gave away, and which one decided the game.

    With `file` it gives a list, with a review of each game, or of each of one `player`. `from_=N`
    judges only from move N on. `time`, `depth` and `exact` say how hard to look at each move.
    For a built-in game, `out` names a .pgn or .sgf file for the games with their values.
    """
    return _one_or_each(Review, ask("review", game, position, options))


def tree(
    game: AnyGame,
    position: Any = None,
    *,
    depth: int | None = None,
    prune: bool = False,
    out: Path | None = None,
    **options: Any,
) -> Tree:
    """The game tree with its proved values, of up to 10,000 positions.

    `depth` cuts the picture, not the proof. `prune` marks what textbook alpha-beta skips. `out`
    names a .svg or .dot file to write. It fails once `time` is up, if that is given.
    """
    options |= {"depth": depth, "prune": prune, "out": out}
    return Tree(ask("tree", game, position, options))


def table(game: AnyGame, position: Any = None, **options: Any) -> list[Row]:
    """Every position that can follow, once, with its value. `pandas.DataFrame` takes the rows.

    It fails once `time` is up, if that is given.
    """
    return [Row(row) for row in ask("table", game, position, options)]


def build(game: AnyGame, position: Any = None, *, db: Path, **options: Any) -> Built:
    """Solves every position that can follow, and stores them in the folder `db`.

    With the same `db`, the other functions then answer from there. After any interruption, the
    same call goes on from where it was.
    """
    return Built(ask("build", game, position, {"db": db, **options}))


def stats(game: AnyGame, position: Any = None, **options: Any) -> Stats:
    """Counts the positions that can follow, by their outcome and their distance.

    It solves them all, unless `db` names a folder that holds them.
    """
    return Stats(ask("stats", game, position, options))


def prove(
    game: AnyGame, position: Any = None, *, out: Path, wld: bool = False, **options: Any
) -> Proof:
    """Writes a proof of the value to the file `out`, compressed if its name ends in .zst.

    `wld` proves only win, loss or draw, which is smaller. It fails once `time` is up, if that is
    given.
    """
    return Proof(ask("prove", game, position, {"out": out, "wld": wld, **options}))


def check(
    path: Path, game: Game[Any, Any] | None = None, position: Any = None, **options: Any
) -> Proof:
    """Checks a proof by the rules alone, and says what it proves. If it fails, raises ProofError.

    A proof of a game written in Python needs that `game`. If its states are not plain literals, it
    also needs any `position` and `moves` that `prove` was given. The other options are `time`,
    `memory` and `encoding`.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise ValueError("path: give the name of the proof's file")
    with Progress(options.pop("progress", None)) as progress:
        if game is None:
            options["position"] = position
            return Proof(_native.check_built_in(path, keywords(options), progress))
        moves, hosted = take_moves(options), checked(game, position)
        return Proof(_native.check_hosted(path, *hosted, moves, keywords(options), progress))


def conformance(
    game: Game[Any, Any], position: Any = None, *, effort: int = 200_000, seed: int = 0
) -> Coverage:
    """Tests a game's rules, and holds its hints against the true values.

    It tries about `effort` moves: near `position`, and at the ends of random games. A fault raises
    GameError, with the shortest way to it.
    """
    options = keywords({"effort": effort, "seed": seed})
    positions, solved, whole = _native.conformance(*checked(game, position), options)
    return Coverage({"positions": positions, "solved": solved, "whole": whole})


def learn(
    games: int = 1,
    *,
    store: Path | None = None,
    save: bool = False,
    no_symmetry: bool = False,
    seed: int | None = None,
    encoding: str | None = None,
) -> Lesson:
    """Lets the tic-tac-toe learner play O against a random X.

    It starts from nothing, or else from the file `store`, to which it adds its games, also after
    Ctrl-C, SIGTERM or SIGHUP. `save` stands for `store="configs.txt"`.
    """
    options = {
        "games": games,
        "store": "configs.txt" if save and store is None else store,
        "no_symmetry": no_symmetry,
        "seed": int.from_bytes(os.urandom(4), "little") if seed is None else seed,
        "encoding": encoding,
    }
    with ending_put_off():
        return Lesson(_native.learn(keywords(options)))
