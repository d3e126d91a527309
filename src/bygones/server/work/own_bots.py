"""Users' own bots, each in a worker of its own, so that its crash or hang stops nothing else."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from functools import lru_cache

from bygones.bots.levels import NAMES, PERFECT, Bot
from bygones.core.errors import BygonesError, OptionError, quoted
from bygones.core.jit.entries import compiling_in_background
from bygones.core.play.game import Game
from bygones.core.play.seating import HUMAN
from bygones.core.setup import Setup
from bygones.lab.entrants import OwnBot, distinct, read_entrant
from bygones.server.work.pool import Pool
from bygones.service.errors import UnavailableError
from bygones.service.protocol.requests import name_from_record

log = logging.getLogger("bygones.server")

_TAKEN = *NAMES, PERFECT, HUMAN, "here", "link"
"""What else may sit in a seat."""


def by_name(spellings: Sequence[str]) -> dict[str, str]:
    """Each `module:name` by what players call it. One that cannot be imported is refused now."""
    names = []
    for spelt in spellings:
        if not isinstance(entrant := read_entrant(spelt), OwnBot):
            raise OptionError(f"--bot takes your own bot as module:name, not {quoted(spelt)}")
        given = getattr(entrant.source, "name", None)
        name = name_from_record(given.replace(",", "")) if isinstance(given, str) else ""
        name = name or spelt.split(":")[1].strip()
        names.append(f"{name} (own)" if name.lower() in _TAKEN else name)
    return dict(zip(distinct(names), map(str.strip, spellings), strict=True))


class Guest:
    def __init__(self, spelt: str, seconds: int) -> None:
        self.pool, self._spelt, self._seconds = Pool(1), spelt, seconds

    async def choose(self, game: Game) -> str:
        """Raises `OptionError` if the bot gives no legal token. Its time starts with its turn."""
        try:
            async with self.pool.next_free() as worker:
                await worker.run(_warm_up, game)
                async with asyncio.timeout(self._seconds):
                    return await worker.run(_choose, self._spelt, game)
        except TimeoutError:
            cause = (
                f"the bot {self._spelt} took over {self._seconds} s; see --limit own_bot_seconds"
            )
        except UnavailableError:
            cause = f"the process of the bot {self._spelt} ended"
        except (BygonesError, RuntimeError) as error:
            cause = str(error)
        log.warning("Another bot moves in its place, since %s", cause)
        raise OptionError(cause)


def _warm_up(game: Game) -> None:
    """A new worker has to import Bygones and load the rules, which is not the bot's time."""
    with compiling_in_background():
        game.legal_moves()


def _choose(spelt: str, game: Game) -> str:
    with compiling_in_background():
        OwnBot(spelt).move(_made(spelt, game.setup, game.turn), game)
    return game.history[-1]


@lru_cache(maxsize=16)
def _made(spelt: str, setup: Setup, seat: int) -> Bot:
    return OwnBot(spelt).make(setup.box, secrets.randbits(62))
