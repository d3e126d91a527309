"""Which games exist. A game from another package joins by a `bygones.games` entry point."""

import re
from functools import cache

from bygones.core.box import Box
from bygones.core.errors import OptionError, unknown

_boxes: dict[str, Box] = {}


def register_game(game: str, package: str) -> None:
    """Offer the game in the importable `package` under the id `game`."""
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", game):
        raise OptionError(f"a game's id is lower-case words joined by hyphens, not {game!r}")
    if _boxes.setdefault(game, Box(game, package)).package != package:
        raise OptionError(f"another game is already registered as {game}")


@cache
def _register_installed_games() -> None:
    from importlib.metadata import entry_points  # slow, and seldom needed

    for entry in entry_points(group="bygones.games"):
        register_game(entry.name, entry.module)


def game_ids() -> list[str]:
    """The id of every game that can be played."""
    _register_installed_games()
    return list(_boxes)


def find_box(game: str) -> Box:
    """The box of a game, by its id or by a title that spells it, such as "Triple Junction"."""
    if game in _boxes:
        return _boxes[game]
    spelt = re.sub(r"[\s_-]+", "-", str(game).strip().lower())
    if spelt not in _boxes and spelt not in game_ids():
        raise OptionError(unknown("game", game, _boxes))
    return _boxes[spelt]
