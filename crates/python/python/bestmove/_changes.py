"""Notes what a state holds, to tell whether `play` changes it. The compiled half calls this."""

from __future__ import annotations

from collections import defaultdict, deque
from enum import Enum
from functools import lru_cache
from itertools import islice
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

# A state may refer to much more than itself, such as to a whole tree of positions.
MOST_PARTS = 2000
# What a snapshot costs in parts: for itself, and for each object that it opens.
TAKING, OPENING = 50, 8
CLOSED = (int, str, bytes, float, type(None), type, Enum, ModuleType, FunctionType, MethodType)


class Snapshot:
    """The contents of each object within `state`, the nearest first."""

    def __init__(self, game: object, state: object) -> None:
        self._opened: list[tuple[object, Any]] = []
        parts, seen = [state], {id(getattr(game, "__wrapped__", game))}
        for part in parts:
            if isinstance(part, CLOSED) or id(part) in seen:
                continue
            seen.add(id(part))
            contents = _contents(part)
            self._opened.append((part, contents))
            if not isinstance(contents, bytes):
                parts.extend(contents.values() if isinstance(contents, dict) else contents)
            if len(parts) > MOST_PARTS:
                break
        self.cost = TAKING + sum(OPENING + len(contents) for _, contents in self._opened)

    def is_outdated(self) -> bool:
        return any(_differs(part, contents) for part, contents in self._opened)


def _differs(part: object, before: Any) -> bool:
    now = _contents(part)
    if isinstance(before, dict) and not isinstance(part, dict):
        # A new field with no default, or a private one that was None, has only been filled in.
        kind = type(part)
        for name in now.keys() - before.keys():
            if hasattr(kind, name) and not hasattr(getattr(kind, name), "__get__"):
                before[name] = getattr(kind, name)
        before = {name: it for name, it in before.items() if it is not None or name[:1] != "_"}
        now = {name: now[name] for name in before if name in now}
    try:
        return bool(now != before)
    except (ValueError, RuntimeError):  # An array was replaced, and its `!=` gives no bool.
        return True


def _contents(part: Any) -> Any:
    """A shallow copy: a list, a set, a dict or bytes."""
    if isinstance(part, (tuple, list, deque)):
        return list(islice(part, MOST_PARTS))
    if isinstance(part, (set, frozenset)):
        return set(part)
    if isinstance(part, defaultdict):  # It grows by being read.
        return {key: it for key, it in part.items() if type(it) not in (int, list, set) or it}
    if isinstance(part, dict):
        return dict(part)
    fields = fields_of(part)
    if not fields:
        try:
            return memoryview(part).tobytes()
        except (TypeError, ValueError):
            return {}
    return fields


def fields_of(part: Any) -> dict[str, Any]:
    """Its attributes, but for caches."""
    fields = dict(getattr(part, "__dict__", ()))
    fields |= {name: getattr(part, name) for name in _slots(part.__class__) if hasattr(part, name)}
    return {name: it for name, it in fields.items() if not _is_cache(name)}


@lru_cache(maxsize=256)
def _slots(kind: type) -> list[str]:
    bases = [vars(base) for base in kind.__mro__ if "__slots__" in vars(base)]
    members = (it for base in bases for it in base.items())
    return [name for name, it in members if isinstance(it, MemberDescriptorType)]


@lru_cache(maxsize=1024)
def _is_cache(name: str) -> bool:
    return not {"cache", "cached", "memo"}.isdisjoint(name.lower().split("_"))
