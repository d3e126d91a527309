"""Which games exist. A game from another package joins by a `bygones.games` entry point."""

import copyreg
import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from bygones.core.box import Box
from bygones.core.box.flat import flat_box
from bygones.core.errors import OptionError, unknown

_packages: dict[str, str] = {}
_boxes: dict[str, Box] = {}


def register_game(game: str, package: str) -> None:
    """Offer the game in the importable `package` under the id `game`."""
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", game):
        raise OptionError(f"a game's id is lower-case words joined by hyphens, not {game!r}")
    if _packages.setdefault(game, package) != package:
        raise OptionError(f"another game is already registered as {game}")


@cache
def _register_installed_games() -> None:
    from importlib.metadata import entry_points  # slow, and seldom needed

    for entry in entry_points(group="bygones.games"):
        register_game(entry.name, entry.module)


def game_ids() -> list[str]:
    """The id of every game that can be played."""
    _register_installed_games()
    return list(_packages)


def find_box(game: str) -> Box:
    """The box of a game, by its id or by a title that spells it, such as "Triple Junction"."""
    spelt = re.sub(r"[\s_-]+", "-", str(game).strip().lower())
    if spelt not in _packages and spelt not in game_ids():
        raise OptionError(unknown("game", game, _packages))
    return _boxes.get(spelt) or _boxes.setdefault(spelt, _load(spelt, _packages[spelt]))


def box_around(module: str) -> Box:
    """The box of the game that `module` is a part of."""
    around = (game for game, package in _packages.items() if module.startswith(f"{package}."))
    return find_box(max(around, key=lambda game: len(_packages[game])))


def _load(game: str, package: str) -> Box:
    declared = f"{package}.box"
    kind: type[Box] = import_module(declared).BOX if find_spec(declared) else flat_box(package)
    if missing := sorted(kind.__abstractmethods__):
        raise OptionError(f"the game {game} cannot load: it has no {', '.join(missing)}")
    copyreg.pickle(kind, lambda box: (_unpickle, (box.id, box.package)))
    return kind(game, package)


def _unpickle(game: str, package: str) -> Box:
    """A worker process may not have heard of the game."""
    register_game(game, package)
    return find_box(game)
