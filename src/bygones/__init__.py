"""Three forgotten board games: My Wife and I, Triple Junction and PA-KA.

The names in `__all__` and the modules in `bygones.adapters` are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bygones import games as _games  # noqa: F401 - registers the games
from bygones.core.box.registry import game_ids, register_game
from bygones.core.errors import (
    BygonesError,
    FileError,
    IllegalTokenError,
    MalformedTokenError,
    OptionError,
)
from bygones.core.events import Event, Outcome
from bygones.core.seats import CHANCE

if TYPE_CHECKING:
    from bygones.bots.analysis import analyse
    from bygones.bots.levels import bot
    from bygones.core.play.game import Game, new_game
    from bygones.core.records.reading import read_record, read_records

__version__ = "0.2.0"

__all__ = [
    "CHANCE",
    "BygonesError",
    "Event",
    "FileError",
    "Game",
    "IllegalTokenError",
    "MalformedTokenError",
    "OptionError",
    "Outcome",
    "analyse",
    "bot",
    "game_ids",
    "new_game",
    "read_record",
    "read_records",
    "register_game",
]

# These need NumPy, which takes too long to import for `bygones --help`.
_ON_DEMAND = {
    "Game": "bygones.core.play.game",
    "new_game": "bygones.core.play.game",
    "read_record": "bygones.core.records.reading",
    "read_records": "bygones.core.records.reading",
    "analyse": "bygones.bots.analysis",
    "bot": "bygones.bots.levels",
}


def __getattr__(name: str) -> object:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'bygones' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_ON_DEMAND[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
