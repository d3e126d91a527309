"""Hints, reviews, and what the bots think of a draw."""

from collections import OrderedDict
from functools import partial
from typing import Any

from bygones.bots.hints import hint
from bygones.core.sentences import listing
from bygones.server import frames
from bygones.server.errors import RefusedError, StaleError
from bygones.server.live.bots import Bots
from bygones.server.tables.screen import Screen
from bygones.server.tables.table import Table
from bygones.server.work import jobs
from bygones.server.work.crew import Progress, Workers

_REVIEWS_KEPT = 100


class Advice:
    def __init__(self, bots: Bots, errands: Workers) -> None:
        self._bots, self._errands = bots, errands
        self._reviews: OrderedDict[str, dict[str, Any]] = OrderedDict()

    async def hint(self, screen: Screen) -> dict[str, Any]:
        table = screen.table
        if not screen.may_hint:
            raise RefusedError(
                "Hints are for your own move, against bots or at a table that allows them."
            )
        game, branch = table.game.copy(), table.facts.branch
        found = await self._bots.think(hint, game)
        if (table.game.length, table.facts.branch) != (game.length, branch) or not screen.may_hint:
            raise StaleError("The game has moved on since you asked for a hint.")
        gesture = frames.gesture_of(game.timeline.position(), game.setup.box.codes[found.token])
        return {"number": game.length, **found._asdict(), "gesture": gesture}

    async def review(self, table: Table, progress: Progress) -> dict[str, Any]:
        if not table.over:
            raise RefusedError("A game can be reviewed once it is over.")
        review = self._reviews.pop(table.id, None) or await self._errands.run(
            jobs.reviewed, table.game, progress=progress
        )
        self._reviews[table.id] = review
        if len(self._reviews) > _REVIEWS_KEPT:
            self._reviews.popitem(last=False)
        return {"review": review}

    async def put_draw_to_bots(self, table: Table) -> None:
        """Raise if one of them would rather play on."""
        bots = [n for n, one in enumerate(table.facts.seats) if one.level and not one.resigned]
        job = partial(jobs.standing_better, seats=bots)
        if bots and (against := await self._bots.think(job, table.game.copy())):
            raise RefusedError(
                f"{listing([table.title(n) for n in against])} would rather play on."
            )
