"""Where an episode starts."""

from collections.abc import Mapping
from dataclasses import replace

from bygones.core.errors import OptionError
from bygones.core.play.game import Game
from bygones.core.records.reading import read_record
from bygones.core.setup import Setup


def starting_game(setup: Setup, start: str | Game) -> Game:
    """From a position's text, or a copy of a game under the same rules."""
    if not isinstance(start, Game):
        return Game(setup.starting_at(start))
    if replace(start.setup, position=None) != replace(setup, position=None):
        raise OptionError("that game has other rules, players or a board of its own")
    return start.copy()


def game_for_reset(setup: Setup, options: Mapping[str, object] | None) -> Game:
    """`options` may have a `position` or a `record`. Wrappers pass others, which are not ours."""
    position, record = ((options or {}).get(key) for key in ("position", "record"))
    if position is not None and record is not None:
        raise OptionError("reset takes a position or a record, not both")
    if record is not None:
        game = record if isinstance(record, Game) else read_record(record)  # type: ignore[arg-type]
        return starting_game(setup, game)
    return Game(setup if position is None else setup.starting_at(position))
