"""How the service's work is run, and who pays for it."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from typing import TypeVar

from bygones.bots.levels import DEFAULT_SECONDS
from bygones.core.play.game import Game
from bygones.service import jobs

T = TypeVar("T")
Progress = Callable[[int, int], object]
"""It is told how many parts are done, and of how many."""


class Runner:
    """This one runs all in line and counts nothing. A subclass may use threads or processes.

    A `client` is what the front end calls whoever asked, such as a network address. What is given
    to `run_long` and `think`, and what they return, can be pickled.
    """

    own_bots: Collection[str] = ()
    """The names of the host's own bots, which `choose` takes as levels."""

    @property
    def compiling(self) -> Collection[str]:
        """The titles of the games that some job is compiling."""
        return ()

    async def run(self, client: str, call: Callable[[], T]) -> T:
        """Work that is usually quick."""
        return call()

    async def run_long(
        self,
        client: str,
        function: Callable[..., T],
        *arguments: object,
        progress: Progress | None = None,
    ) -> T:
        """Work that takes seconds. With `progress`, the function gets a keyword of that name."""
        return function(*arguments, **({"progress": progress} if progress else {}))

    async def think(self, job: Callable[..., T], game: Game) -> T:
        """A bot's search, which is called as `job(game, seconds=…)`."""
        await asyncio.sleep(0)  # or bots would play a whole game before anyone heard of it
        return job(game, seconds=DEFAULT_SECONDS)

    async def choose(self, game: Game, level: str, most: float) -> str:
        """The move of the bot that plays this level, which thinks for `most` seconds or less."""
        return await self.think(partial(jobs.choose, level=level, most=most), game)

    def spend(self, client: str, requests: int = 1) -> None:
        """Count work that is about to be done, or raise `TooFastError`."""

    def owe(self, client: str, requests: int) -> None:
        """Count work that has been done."""
