"""Signs of life on standard error while a long job runs. The compiled half calls this."""

from __future__ import annotations

import sys
import threading
import time

# A job that is done sooner shows nothing.
DELAY = 1.0
# The seconds between two updates of a line, and between two lines where that cannot be done.
STEP, LINE_STEP = 0.2, 10.0

_shown = threading.Lock()


def _can_rewrite_a_line() -> bool:
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel.")
    return is_notebook or sys.stderr.isatty()


class Progress:
    """One line, which is rewritten in a terminal or a notebook, and cleared when the job ends.

    Of jobs that run together, only the first has it.
    """

    def __init__(self, is_wanted: object = True) -> None:
        self._is_wanted = bool(is_wanted) or is_wanted is None
        self._has_line = False
        self._started = self._updated = time.monotonic()
        self._width = 0

    def __call__(self, text: str) -> None:
        now = time.monotonic()
        if not self._is_wanted or sys.stderr is None or now < self._started + DELAY:
            return
        rewrites = _can_rewrite_a_line()
        if now < self._updated + (STEP if rewrites else LINE_STEP):
            return
        self._updated = now
        self._has_line = self._has_line or _shown.acquire(blocking=False)
        if self._has_line and rewrites:
            self._width = max(self._width, len(text))
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
        elif self._has_line:
            print(text, file=sys.stderr, flush=True)

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_line:
            _shown.release()
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
