"""Slow work goes to a second Web Worker, so that the table answers while a bot thinks."""

import pickle
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from bygones.bots.levels import DEFAULT_SECONDS, QUICK_LEVELS
from bygones.core.errors import BygonesError
from bygones.core.play.game import Game
from bygones.core.sentences import say
from bygones.service.errors import UnavailableError
from bygones.service.runner import Progress, Runner
from bygones.site.browser.host import Host, HostError

T = TypeVar("T")


class BrowserRunner(Runner):
    def __init__(self, host: Host) -> None:
        self._host = host

    async def run_long(
        self,
        client: str,
        function: Callable[..., T],
        *arguments: object,
        progress: Progress | None = None,
    ) -> T:
        job = pickle.dumps((function, arguments, progress is not None))
        try:
            report = await self._host.ask("work", job, progress=progress)
        except HostError:
            raise UnavailableError(say("The computer player has stopped. Try again.")) from None
        result, error = pickle.loads(report.to_bytes())
        if error:
            raise error
        return cast("T", result)

    async def think(self, job: Callable[..., T], game: Game) -> T:
        """A quick bot need not wait for the second worker to start."""
        if getattr(job, "keywords", {}).get("level") in ("random", *QUICK_LEVELS):
            return await super().think(job, game)
        return await self.run_long("", partial(job, seconds=DEFAULT_SECONDS), game)


class Thinker:
    """What the second worker runs."""

    def __init__(self, post: Callable[..., object]) -> None:
        self._post = post

    def hear(self, _: str, number: int, job: Any) -> None:
        try:
            function, arguments, with_progress = pickle.loads(job.to_bytes())
            progress = {"progress": partial(self._post, "progress", number)}
            report = pickle.dumps((function(*arguments, **progress if with_progress else {}), None))
        except BygonesError as error:
            report = pickle.dumps((None, error))
        except Exception:
            report = pickle.dumps((None, RuntimeError(traceback.format_exc())))
        self._post("done", number, report)
