"""What a state holds, as a value that is hashable and reads the same in every process."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Mapping, Set
from enum import Enum
from functools import lru_cache
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from ._changes import fields_of
from ._errors import GameError
from ._notation import rules

# Just more than the compiled half takes, so that it refuses endless ones.
MOST_MOVES = 1_000_001
NAMED = (type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)


class Held:
    """Another library's `state`, which may be unhashable, and is told apart by its `identity`."""

    __slots__ = ("_hash", "identity", "state")

    def __init__(self, state: Any, identity: Hashable) -> None:
        self.state, self.identity, self._hash = state, identity, hash(identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Held) and self.identity == other.identity

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> str:
        return str(self.state)

    def __repr__(self) -> str:
        return f"Held({self.state!r})"


def frozen(thing: Any, within: tuple[int, ...] = ()) -> Hashable:
    """Its contents as tuples of literals. Each tuple begins with the kind of what it stands for."""
    kind: Any = type(thing)
    if kind is int or kind is str or kind is bytes or thing is None:
        return thing  # type: ignore[no-any-return]
    if isinstance(thing, Enum):
        return "enum", kind.__name__, thing.name or frozen(thing.value)
    if isinstance(thing, (int, float)):  # Equal numbers must read alike, as True and 1.0 do not.
        return int(thing) if isinstance(thing, int) or thing.is_integer() else float(thing)
    if isinstance(thing, Held):
        return thing.identity
    if id(thing) in within:
        return "back", within.index(id(thing))
    within = (*within, id(thing))
    if hasattr(thing, "tolist") and not isinstance(thing, type):
        return frozen(thing.tolist(), within)
    contents = _contents(thing, within)
    fields = () if kind in (tuple, list, frozenset, dict) else sorted(_compared(thing).items())
    if fields:
        return kind.__name__, contents, *[(name, frozen(it, within)) for name, it in fields]
    if contents is not None:
        return contents
    if kind.__repr__ is object.__repr__ and kind.__basicsize__ <= _Empty.__basicsize__:
        return (kind.__name__,)
    if " at 0x" in repr(thing):
        raise GameError(f"a state holds a {kind.__name__}, whose contents cannot be read")
    return kind.__name__, repr(thing)


class _Empty:
    pass


def _contents(thing: Any, within: tuple[int, ...]) -> Hashable:
    """Its items, if it is a container."""
    if isinstance(thing, (tuple, list, deque, bytearray)):
        kind = "tuple" if isinstance(thing, tuple) else "list"
        return kind, *[frozen(it, within) for it in thing]
    if isinstance(thing, (Set, Mapping)):
        items = thing.items() if isinstance(thing, Mapping) else thing
        return "set", *sorted((frozen(it, within) for it in items), key=repr)
    if isinstance(thing, NAMED):
        return "name", getattr(thing, "__qualname__", thing.__name__)
    if isinstance(thing, (str, bytes)):
        return thing[:]
    return None


def _compared(thing: object) -> dict[str, Any]:
    """Its fields, but for caches and those that a dataclass does not compare."""
    if isinstance(thing, NAMED):
        return {}
    declared = getattr(thing, "__dataclass_fields__", None)
    if declared is not None and type(thing).__eq__ is not object.__eq__:
        return {name: getattr(thing, name) for name, it in declared.items() if it.compare}
    return fields_of(thing)


def lasting_name(state: object) -> str:
    """What a database files a state under."""
    return repr(frozen(state))


class InLastingOrder:
    """`game`, with its moves in an order that is the same in every process, as a set's is not.

    A build that was stopped goes on by the places of the moves.
    """

    def __init__(self, game: Any) -> None:
        self.__wrapped__, self.__doc__ = game, game.__doc__
        self._known_name = lru_cache(maxsize=1 << 16)(lasting_name)

    def __str__(self) -> str:
        return rules(self.__wrapped__)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def moves(self, state: object) -> object:
        moves = self.__wrapped__.moves(state)
        if not isinstance(moves, Iterable):
            return moves
        moves = list(islice(moves, MOST_MOVES))
        try:
            return sorted(moves, key=self._known_name)
        except TypeError:  # They are not hashable.
            return sorted(moves, key=lasting_name)
