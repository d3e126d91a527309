"""Hints, reviews, and what the bots think of a draw."""

from collections import OrderedDict
from functools import partial

from bygones.bots.draws import would_play_on
from bygones.bots.hints import hint
from bygones.bots.review import Review
from bygones.core.sentences import say, who
from bygones.server import frames
from bygones.server.errors import RefusedError, StaleError
from bygones.server.live.bots import Bots
from bygones.server.protocol.messages import Hint
from bygones.server.tables.table import Table
from bygones.server.tables.viewpoint import Viewpoint
from bygones.server.work import jobs
from bygones.server.work.fairness import FairPool
from bygones.server.work.pool import Progress

_REVIEWS_KEPT = 100


class Advice:
    def __init__(self, bots: Bots, long_jobs: FairPool) -> None:
        self._bots, self._long_jobs = bots, long_jobs
        self._reviews: OrderedDict[str, Review] = OrderedDict()

    async def hint(self, message_id: int | None, view: Viewpoint) -> Hint:
        table = view.table
        if not view.may_hint:
            raise RefusedError(
                "Hints are for your own move, against bots or at a table that allows them."
            )
        game, branch = table.game.copy(), table.meta.branch
        found = await self._bots.think(hint, game)
        if (table.game.length, table.meta.branch) != (game.length, branch) or not view.may_hint:
            raise StaleError("The game has moved on since you asked for a hint.")
        gesture = frames.gesture_of(game.timeline.position(), game.setup.box.codes[found.token])
        return Hint(message_id, game.length, found.token, found.reason, found.chance, gesture)

    async def review(self, table: Table, address: str, progress: Progress) -> Review:
        if not table.over:
            raise RefusedError("A game can be reviewed once it is over.")
        review = self._reviews.pop(table.id, None) or await self._long_jobs.run_for(
            address, jobs.reviewed, table.game, progress=progress
        )
        self._reviews[table.id] = review
        if len(self._reviews) > _REVIEWS_KEPT:
            self._reviews.popitem(last=False)
        return review

    async def put_draw_to_bots(self, table: Table) -> None:
        """Raise if one of them would rather play on. A bot that minds a seat has no say."""
        seats = table.meta.seats
        bots = [n for n in table.still_in if seats[n].level and not seats[n].is_a_persons]
        job = partial(would_play_on, seats=bots)
        if bots and (against := await self._bots.think(job, table.game.copy())):
            them = who(table.game.setup, *against)
            raise RefusedError(say("{Them} would rather play on.", them=them))
