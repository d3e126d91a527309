"""A state as what differs from the last. `docs/api.md` gives the format."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, astuple

from bygones.server.protocol.messages import Patch, State
from bygones.server.protocol.models import Frame, Step

_SHORT_TEXT = 120
_LOOK_AHEAD = 12
_REMOVE = ("-",)


def patch_between(old: State, new: State, known: dict[tuple[int, int], Any]) -> Patch:
    """Each step's scene is given against the scene before it, and the frame's against the last.

    Clients that are sent one update share `known`, as most of them see the same scenes.
    """

    def shared(was: Any, now: Any) -> Any:
        if (pair := (id(was), id(now))) not in known:
            known[pair] = was, difference(was, now)  # kept, so that its id stays its own
        return known[pair][1]

    scene, steps = old.frame.scene, []
    for step in new.steps:
        if step.scene is None:
            steps.append(step)
        else:
            moved = shared(scene, step.scene)
            steps.append(Step(step.number, step.seat, step.token, step.how, step.events, moved))
            scene = step.scene
    changes: dict[str, Any] = {"length": new.length, "start": new.start}
    if old.branch != new.branch:
        changes["branch"] = new.branch
    if table := shared(old.table, new.table):
        changes["table"] = table
    if old.you != new.you:
        changes["you"] = difference(old.you, new.you)
    if frame := difference(Frame(old.frame.view, scene, old.frame.prompt), new.frame):
        changes["frame"] = frame
    if (turn := new.turn) != old.turn:  # its gestures have too little in common with the last
        changes["turn"] = turn and {**asdict(turn), "gestures": _whole(turn.gestures)}
    return Patch(changes, steps, new.log)


def difference(old: Any, new: Any) -> Any:
    """What turns `old` into `new`."""
    kind = type(new)
    if kind is str:
        return _spliced(old, new) if type(old) is str and len(new) > _SHORT_TEXT else new
    if kind is int or kind is float:
        return new
    if kind is list or kind is tuple:
        return _edited(old, new) if old and new and type(old) in (list, tuple) else _whole(new)
    if kind is dict and type(old) is dict:
        changes = {
            key: difference(old[key], part) if key in old else ("=", part)
            for key, part in new.items()
            if key not in old or old[key] != part
        }
        return changes | dict.fromkeys(old.keys() - new.keys(), _REMOVE)
    if kind is type(old) and isinstance(new, Struct):
        names, was, now = new.__struct_fields__, astuple(old), astuple(new)
        return {names[n]: difference(was[n], now[n]) for n in _unlike(was, now)}
    return new if new is None or isinstance(new, str | bool) else ("=", new)


def _unlike(old: Sequence[Any], new: Sequence[Any]) -> Iterator[int]:
    """The places at which they differ, found with no loop in Python."""
    return compress(count(), map(ne, old, new))


def _edited(old: Sequence[Any], new: Sequence[Any]) -> Any:
    if len(old) == len(new):
        places = list(_unlike(old, new))
        if len(places) <= 3:
            return {n: difference(old[n], new[n]) for n in places}
    if not isinstance(new[0], Struct | list | tuple):
        return "=", new
    runs: list[Any] = []
    place = done = at = 0  # how far `old` is used, `new` is in the runs, and `new` is looked at
    while at < len(new):
        near = old[place : place + _LOOK_AHEAD]
        if new[at] not in near:
            at += 1
            continue
        if done < at:
            runs.append({"new": _whole(new[done:at])})
        found = place + near.index(new[at])
        length = next(_unlike(old[found:], new[at:]), min(len(old) - found, len(new) - at))
        place, done = found + length, at + length
        runs.append((found, place))
        at = done
    if done < at:
        runs.append({"new": _whole(new[done:])})
    return "~", *runs


def _whole(items: Sequence[Any]) -> Any:
    """Structs go in columns, which name each key once and a value that they all share once."""
    if len(items) < 2 or not isinstance(items[0], Struct):
        return "=", items
    shared, columns = {}, {}
    for name, column in zip(
        items[0].__struct_fields__, zip(*map(astuple, items), strict=True), strict=True
    ):
        if column.count(column[0]) == len(column):
            shared[name] = column[0]
        else:
            columns[name] = column
    return "#", len(items), shared, columns


def _spliced(old: str, new: str) -> Any:
    """Keep the start and the end that they share. Languages agree on where ASCII's letters lie."""
    if not old.isascii():
        return new
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    if start + end < _SHORT_TEXT // 2:
        return new
    return "~", (0, start), {"new": new[start : len(new) - end]}, (len(old) - end, len(old))


def _shared(one: str, other: str) -> int:
    """The length of their common start, by halving: Python is slow letter by letter."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one.startswith(other[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low
