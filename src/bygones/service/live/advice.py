"""Hints, reviews, and what the bots think of a draw."""

from collections import OrderedDict
from functools import partial

from bygones.bots.draws import would_play_on
from bygones.bots.hints import hint
from bygones.bots.review import Review
from bygones.core.sentences import say, who
from bygones.service import frames, jobs
from bygones.service.errors import RefusedError, StaleError
from bygones.service.protocol.messages import Hint
from bygones.service.runner import Progress, Runner
from bygones.service.tables.table import Table
from bygones.service.tables.viewpoint import Viewpoint

_REVIEWS_KEPT = 100


class Advice:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._reviews: OrderedDict[str, Review] = OrderedDict()

    async def hint(self, message_id: int | None, view: Viewpoint) -> Hint:
        table = view.table
        if not view.may_hint:
            raise RefusedError(
                say("Hints are for your own move, against bots or at a table that allows them.")
            )
        game, branch = table.game.copy(), table.meta.branch
        found = await self._runner.think(hint, game)
        if (table.game.length, table.meta.branch) != (game.length, branch) or not view.may_hint:
            raise StaleError(say("The game has moved on since you asked for a hint."))
        gesture = frames.gesture_of(game.timeline.position(), game.setup.box.codes[found.token])
        return Hint(message_id, game.length, found.token, found.reason, found.chance, gesture)

    async def review(self, table: Table, client: str, progress: Progress) -> Review:
        if not table.over:
            raise RefusedError(say("A game can be reviewed once it is over."))
        review = self._reviews.pop(table.id, None) or await self._runner.run_long(
            client, jobs.reviewed, table.game, progress=progress
        )
        self._reviews[table.id] = review
        if len(self._reviews) > _REVIEWS_KEPT:
            self._reviews.popitem(last=False)
        return review

    async def put_draw_to_bots(self, table: Table) -> None:
        """Raise if one of them would rather play on. A bot that minds a seat has no say."""
        seats = table.meta.seats
        bots = [n for n in table.still_in if seats[n].level and not seats[n].holder]
        job = partial(would_play_on, seats=bots)
        if bots and (against := await self._runner.think(job, table.game.copy())):
            them = who(table.game.setup, *against)
            raise RefusedError(say("{Them} would rather play on.", them=them))
