"""One connection's messages, each answered once."""

import asyncio
import logging
from functools import partial

from bygones.core.errors import BygonesError
from bygones.core.sentences import say
from bygones.service.encoding import decode
from bygones.service.errors import RefusedError, StaleError, UnavailableError
from bygones.service.live.advice import Advice
from bygones.service.live.room import Room, Visitor
from bygones.service.live.rooms import Rooms
from bygones.service.protocol import commands
from bygones.service.protocol.messages import Log, Ok, Preview, Progress, Reviewed, Timed
from bygones.service.tables import chat, clocks, moves, proposals, seats, wording
from bygones.service.tables.narration import Narration
from bygones.service.tables.transaction import Transaction

log = logging.getLogger("bygones.server")

MAX_STEPS = 500
_FREE = (
    commands.Move
    | commands.Spin
    | commands.Look
    | commands.AskFrame
    | commands.Explain
    | commands.AskClock
    | commands.Ping
)
"""These come as fast as people tap, so only the limit on messages counts them."""


class MessageHandler:
    def __init__(self, rooms: Rooms, advice: Advice, room: Room, visitor: Visitor) -> None:
        self._rooms, self._advice, self._room, self._visitor = rooms, advice, room, visitor
        self._view = visitor.viewpoint
        self._asked: dict[type, asyncio.Task[None]] = {}

    async def hear(self, text: str | bytes) -> None:
        try:
            message = decode(text, commands.Message)
        except BygonesError as error:
            self._refuse(commands.id_of(text), error)
            return
        if not isinstance(message, commands.AskHint | commands.AskReview):
            await self._reply(message)
        elif (earlier := self._asked.get(type(message))) and not earlier.done():
            self._refuse(message.id, RefusedError(say("The answer is on its way.")))
        else:  # these take seconds, in which the client may go on
            self._asked[type(message)] = asyncio.create_task(self._reply(message))

    def end(self) -> None:
        """A review is stopped. A hint is left to finish, which costs less than a new worker."""
        if review := self._asked.get(commands.AskReview):
            review.cancel()

    async def _reply(self, message: commands.Message) -> None:
        try:
            if not isinstance(message, _FREE):
                self._rooms.runner.spend(self._visitor.client)
            self._visitor.send(await self._do(message) or Ok(message.id))
        except BygonesError as error:
            if isinstance(error, StaleError):
                self._room.remind(self._visitor)
            self._refuse(message.id, error)
        except Exception:
            log.exception("A %s message failed.", type(message).__name__)
            self._refuse(
                message.id, UnavailableError(say("Something went wrong. Please try again."))
            )

    def _refuse(self, message_id: int | None, error: BygonesError) -> None:
        self._visitor.connection.refuse(error, message_id, self._view.voice)

    async def _do(self, message: commands.Message) -> Ok | None:
        match message:
            case commands.Move() | commands.Spin():
                await self._room.change(partial(self._act, message))
            case commands.Hello():
                raise RefusedError(say("You have said hello already."))
            case commands.Look():
                self._view.look(message.seat)
                if (clock := self._room.table.clock) and clock.passing:
                    await self._room.change(partial(moves.look, seat=message.seat))
                self._room.remind(self._visitor)
            case commands.AskFrame():
                return self._view.past(message.id, message.number, message.show)
            case commands.AskLog():
                return await self._tell_log(message)
            case commands.AskPreview():
                await self._count_heads()
                return self._preview(message)
            case commands.Explain():
                self._view.explain(message.picks)
            case commands.AskHint():
                return await self._advice.hint(message.id, self._view)
            case commands.AskReview():
                return await self._review(message)
            case commands.AskClock():
                await self._room.call_time()
                table = self._room.table
                return Timed(message.id, clocks.report(table) if table.clock else None)
            case commands.Ping():
                pass
            case _:
                await self._count_heads()
                await self._consult_bots(message)
                await self._room.change(partial(self._act, message))
        return None

    async def _tell_log(self, message: commands.AskLog) -> Log:
        self._view.check_number(message.start)
        table, reader = self._room.table.copy(), self._view.past_reader
        start, stop = message.start, min(message.stop, message.start + MAX_STEPS)
        narration, steps, entries = Narration(table), [], []
        for transition in narration.transitions(start, stop):
            steps.append(narration.step(transition, reader))
            await asyncio.sleep(0)  # other tables play on meanwhile
        for turn in narration.turns(start, stop) if steps else ():
            entries.append(narration.entry(turn, reader))
            await asyncio.sleep(0)
        if self._room.table.meta.branch != table.meta.branch:
            raise StaleError(say("A move was taken back meanwhile."))
        return Log(message.id, steps, entries)

    def _preview(self, message: commands.AskPreview) -> Preview:
        trial, connected = Transaction(self._room.table), self._room.presence.seats
        asked = proposals.draw_up(trial, self._view.holder, message.kind, message.seat, connected)
        if asked.kind == "resign":
            proposals.resign(trial, asked.by)
        text = wording.preview(self._room.table, asked, trial.table)
        return Preview(message.id, text, asked.waiting)

    async def _review(self, message: commands.AskReview) -> Reviewed:
        def progress(done: int, total: int) -> None:
            self._visitor.send(Progress(message.id, done, total))

        client = self._visitor.client
        review = await self._advice.review(self._room.table, client, progress)
        told = await self._rooms.runner.run(client, partial(review.as_json, self._view.voice))
        return Reviewed(message.id, told)

    async def _count_heads(self) -> None:
        """Nobody may count as away for being connected to another server."""
        if self._rooms.peers:
            await self._rooms.peers.hear_presence(self._room)

    async def _consult_bots(self, message: commands.Action) -> None:
        table = self._room.table
        if isinstance(message, commands.HandToBot):
            await self._rooms.bots.check_levels([message.level], table.game)
        offers_draw = isinstance(message, commands.Propose) and message.kind == "draw"
        if offers_draw and "draw" in proposals.open_to(table, self._view.holder, table.still_in):
            await self._advice.put_draw_to_bots(table)

    def _act(self, message: commands.Action, change: Transaction) -> None:
        holder, room = self._view.holder, self._room
        match message:
            case commands.Move():
                moves.move(change, holder, message.number, message.branch, message.token)
            case commands.Spin():
                moves.spin(change, holder, message.number, message.branch)
            case commands.Propose():
                moves.check_fresh(change.table, change.table.game.length, message.branch)
                proposals.propose(change, holder, message.kind, message.seat, room.presence.seats)
            case commands.Answer():
                proposals.answer(change, holder, message.accept, message.proposal)
            case commands.Correct():
                proposals.correct(change, holder, message.number, message.token)
            case commands.Rename():
                seats.rename(change, holder, message.seat, message.name)
            case commands.HandToBot():
                seats.hand_to_bot(change, holder, message.seat, message.level, room.presence.seats)
            case commands.Reopen():
                seats.reopen(change, holder, message.seat)
            case commands.Reclaim():
                seats.reclaim(change, holder, message.seat)
            case commands.Chat():
                chat.write(change, holder, self._view.viewer, message.text, message.name)
            case commands.Nudge():
                chat.nudge(change, holder)
