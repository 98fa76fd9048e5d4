"""The command line and the page, for the built-in games and for your own."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

from . import _native
from ._asking import built_in_arguments, checked, take_moves
from ._errors import GameError
from ._game import Game
from ._identity import InLastingOrder
from ._keywords import keywords
from ._progress import Progress
from ._verbs import AnyGame

INTERRUPTED = 130


class Console:
    """Stands in for the terminal, which a notebook lacks. The compiled half calls this."""

    def __init__(self, shows_progress: object) -> None:
        self._shows_progress = shows_progress
        self._progress: Progress | None = None

    def print(self, text: str) -> None:
        print(text, end="", flush=True)

    def note(self, text: str) -> None:
        print(text, end="", file=sys.stderr, flush=True)

    def ask(self, prompt: str) -> str | None:
        try:
            return input(prompt).encode(errors="replace").decode()
        except EOFError:
            return None

    def show_progress(self, text: str | None) -> None:
        self._progress = self._progress or Progress(self._shows_progress)
        if text is not None:
            self._progress(text)
        else:
            self._progress.__exit__()
            self._progress = None


def script() -> NoReturn:
    """The command `bestmove`."""
    from sysconfig import get_path

    is_module = os.path.basename(sys.argv[0]) == "__main__.py"
    file = os.path.join(get_path("scripts"), "bestmove") if is_module else sys.argv[0]
    _leave_ctrl_c_to_the_command()
    sys.exit(_native.run_built_in([file, *sys.argv[1:]], file))


def _leave_ctrl_c_to_the_command() -> None:
    """Until a verb catches it, it ends the process at once, and not at Python's next line."""
    import signal
    import threading

    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def main(game: Game[Any, Any], arguments: Iterable[str] | None = None) -> NoReturn:
    """Makes a script the command line of `game`, and ends it with the command's exit status.

    `python chomp.py --all` then solves it, and `play`, `serve` and the other verbs follow the
    script's name. `arguments` stand in for `sys.argv[1:]`. It takes over Ctrl-C for good, so in a
    notebook use `play`, `serve` and `solve`.
    """
    script = os.path.basename(sys.argv[0])
    words = [f"python {script}" if script.endswith(".py") else script]
    words += sys.argv[1:] if arguments is None else map(os.fspath, arguments)
    # The command writes past Python's buffer, and Ctrl-C may end it without emptying that.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(line_buffering=True)
    _leave_ctrl_c_to_the_command()
    try:
        hosted = checked(game, None)[0]
        sys.exit(_native.run_hosted(words, InLastingOrder(hosted) if "build" in words else hosted))
    except (GameError, MemoryError) as error:
        sys.exit(f"error: {error or 'out of memory'}".replace("memory=", "--memory"))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _flags(options: dict[str, Any]) -> list[str]:
    given = [(name.replace("_", "-"), it) for name, it in keywords(options).items()]
    given = [("game" if name == "record" else name, it) for name, it in given if it is not False]
    return [f"--{name}" if it is True else f"--{name}={it}" for name, it in given]


def _run(
    words: list[str], options: dict[str, Any], hosted: tuple[object, object, list[object]]
) -> None:
    console = Console(options.pop("progress", None))
    try:
        _native.run_as_guest(console, ["bestmove", *words, *_flags(options)], *hosted)
    finally:
        console.show_progress(None)


def play(game: AnyGame, position: Any = None, **options: Any) -> None:
    """Plays against you, by `input` and `print`, until you leave. The computer keeps its tables.

    It takes a position, `moves` and rules as `solve` does. Its own options are `computer_first`,
    `games`, `level` and `seed`, and the limits `time` and `depth` for each reply.
    """
    if isinstance(game, (str, os.PathLike)):
        name, options = built_in_arguments(game, position, options)
        _run([name, "play"], options, (None, None, []))
    else:
        moves = take_moves(options)
        _run(["play"], options, (*checked(game, position), moves))


def serve(game: AnyGame | None = None, position: Any = None, **options: Any) -> None:
    """Serves the page to this machine, and prints its address, until its Quit button or Ctrl-C.

    A game written in Python has the page to itself, and starts at any `position`. Otherwise the
    page has the built-in games, and that of any rules file. `port=0` takes any free port.
    """
    if game is not None and not isinstance(game, (str, os.PathLike)):
        return _run(["serve"], options, (*checked(game, position), []))
    if position is not None:
        raise ValueError("position: a built-in game's is chosen on the page")
    files = []
    if game is not None:
        name = built_in_arguments(game, None, {})[0]
        files = [name] if _native.is_rules_file(name) else []
    _run(["serve", *files], options, (None, None, []))
