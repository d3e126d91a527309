"""Which games exist. A game from another package joins by a `bygones.games` entry point."""

import builtins
import copyreg
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec, resolve_name
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from bygones.core.box import PART_NAMES, Box
from bygones.core.errors import OptionError, unknown
from bygones.core.options import Value, Variant
from bygones.core.sentences import say

_packages: dict[str, str] = {}
_boxes: dict[str, Box] = {}


class Named(NamedTuple):
    """What a game's name stands for."""

    box: Box
    variant: Variant | None = None

    @property
    def id(self) -> str:
        return self.variant.id if self.variant else self.box.id

    @property
    def title(self) -> str:
        return self.variant.name if self.variant else self.box.about.TITLE

    @property
    def options(self) -> dict[str, Value]:
        return dict(self.variant.options) if self.variant else {}


def register_game(game: str, package: str) -> None:
    """Offer the game in the importable `package` under the id `game`."""
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", game):
        raise OptionError(f"a game's id is lower-case words joined by hyphens, not {game!r}")
    if _packages.setdefault(game, package) != package:
        raise OptionError(f"another game is already registered as {game}")


@cache
def _register_installed_games() -> None:
    if sys.platform == "emscripten":  # a site lists its games when it is built
        return
    from importlib.metadata import entry_points  # slow, and seldom needed

    for entry in entry_points(group="bygones.games"):
        register_game(entry.name, entry.module)


def game_ids() -> list[str]:
    """The id of every game that can be played."""
    _register_installed_games()
    return list(_packages)


def find_named(name: str) -> Named:
    """A game or a variant, by its id or its title, such as "Nine Men's Morris"."""
    spelt = re.sub(r"[\s_-]+", "-", str(name).strip().lower())
    if spelt in _packages or spelt in game_ids():
        return Named(_boxes.get(spelt) or _boxes.setdefault(spelt, _load(spelt, _packages[spelt])))
    for named in all_named():
        if _letters(spelt) in (_letters(named.id), _letters(named.title)):
            return named
    raise OptionError(unknown(say("game"), name, [named.id for named in all_named()]))


def find_box(game: str) -> Box:
    """A variant's options are not in its box: `Setup.of` needs the name itself."""
    return find_named(game).box


def all_named() -> Iterator[Named]:
    for box in map(find_box, game_ids()):
        yield from (Named(box), *variants_of(box))


def variants_of(box: Box) -> list[Named]:
    return [Named(box, one) for one in box.dialect.VARIANTS] if box.has("dialect") else []


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def box_around(module: str) -> Box:
    """The box of the game that `module` is a part of."""
    around = (game for game, package in _packages.items() if module.startswith(f"{package}."))
    return find_box(max(around, key=lambda game: len(_packages[game])))


def _load(game: str, package: str) -> Box:
    """Run the game's module `box`, but only note the names of what it imports from the game.

    So it reads as a plain list, to people and to mypy, and yet no part loads before it is needed.
    """

    def note(name: str, scope: Any, _: Any, wanted: Sequence[str] | None, level: int) -> object:
        home = resolve_name("." * level + name, package)
        if not wanted or not f"{home}.".startswith(f"{package}."):
            return __import__(name, scope, None, wanted or (), level)
        return SimpleNamespace(**{one: ModuleType(f"{home}.{one}") for one in wanted})

    spec: Any = find_spec(f"{package}.box")
    scope: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": note}}
    try:
        if spec:
            exec(spec.loader.get_code(spec.name), scope)
    except TypeError as error:  # a part is missing or unknown
        raise OptionError(f"the game {game} cannot load: {error}") from None
    if "PARTS" not in scope:
        raise OptionError(f"the game {game} cannot load: it needs a box.py that names its PARTS")
    declared = {name: getattr(scope["PARTS"], name) for name in PART_NAMES}
    return Box(game, package, {name: one.__name__ for name, one in declared.items() if one})


def _unpickle(game: str, package: str) -> Box:
    """A worker process may not have heard of the game."""
    register_game(game, package)
    return find_box(game)


copyreg.pickle(Box, lambda box: (_unpickle, (box.id, box.package)))
