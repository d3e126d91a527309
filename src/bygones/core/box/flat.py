"""A game with no `box` module: each part is the module of that name in its one folder."""

from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace
from typing import Any

from bygones.core.box import PART_NAMES, Box, PartName
from bygones.core.box.checks import check_part

_OPTIONAL = ("Options", "weight", "pick", "copy", "note", "loses_move", "under_way", "progress")


def flat_box(package: str) -> type[Box]:
    found = [name for name in PART_NAMES if find_spec(f"{package}.{name}")]
    declared: dict[str, Any] = {name: _module(name, f"{package}.{name}") for name in found}
    return type("Flat", (_FlatBox,), {**declared, "about": _module("about", package)})


def _module(name: str, module: str) -> "cached_property[Any]":
    def load(box: Box) -> Any:
        check_part(box.id, name, import_module(module), _OPTIONAL)
        return import_module(module)

    return cached_property(load)


class _FlatBox(Box):
    """Such a game keeps `imagine` in its kernel, and `token_as_seen` in its view."""

    def has(self, name: PartName) -> bool:
        return hasattr(self.kernel, "imagine") if name == "secrets" else super().has(name)

    @cached_property
    def secrets(self) -> Any:
        both = SimpleNamespace(**vars(self.view) | vars(self.kernel))
        check_part(self.id, "secrets", both)
        return both
