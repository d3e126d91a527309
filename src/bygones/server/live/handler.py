"""One connection's messages, each answered once."""

import asyncio
import logging
from functools import partial

from msgspec.structs import asdict

from bygones.bots.levels import PERFECT
from bygones.core.errors import BygonesError
from bygones.server.errors import RefusedError, StaleError, UnavailableError, describe
from bygones.server.live.connection import Connection
from bygones.server.live.room import Room
from bygones.server.live.services import Services
from bygones.server.protocol import commands
from bygones.server.protocol.messages import Log, Ok, Preview, Progress, Refused, Reviewed
from bygones.server.tables import chat, moves, proposals, seats, wording
from bygones.server.tables.narration import Narration
from bygones.server.tables.transaction import Transaction

log = logging.getLogger("bygones.server")

MAX_STEPS = 500
_FREE = (
    commands.Move
    | commands.Spin
    | commands.Look
    | commands.AskFrame
    | commands.Explain
    | commands.Ping
)
"""These come as fast as people tap, so only the limit on messages counts them."""


class MessageHandler:
    def __init__(
        self, services: Services, room: Room, connection: Connection, address: str
    ) -> None:
        self._services, self._room, self._connection = services, room, connection
        self._view, self._address = connection.viewpoint, address
        self._asked: dict[str, asyncio.Task[None]] = {}

    async def hear(self, text: str | bytes) -> None:
        try:
            message = commands.read_message(text)
        except BygonesError as error:
            self._refuse(commands.id_of(text), error)
            return
        if message.type not in ("hint", "review"):
            await self._reply(message)
        elif (earlier := self._asked.get(message.type)) and not earlier.done():
            self._refuse(message.id, RefusedError(f"Your {message.type} is on its way."))
        else:  # these take seconds, in which the client may go on
            self._asked[message.type] = asyncio.create_task(self._reply(message))

    def end(self) -> None:
        """A review is stopped. A hint is left to finish, which costs less than a new worker."""
        if review := self._asked.get("review"):
            review.cancel()

    async def _reply(self, message: commands.Message) -> None:
        try:
            if not isinstance(message, _FREE):
                self._services.allowances.spend(self._address)
            self._connection.send(await self._do(message) or Ok(message.id))
        except BygonesError as error:
            if isinstance(error, StaleError):
                self._room.remind(self._connection)
            self._refuse(message.id, error)
        except Exception:
            log.exception("A %s message failed.", message.type)
            self._refuse(message.id, UnavailableError("The server went wrong. Please try again."))

    def _refuse(self, message_id: int | None, error: BygonesError) -> None:
        _, problem = describe(error, self._view.protocol)
        self._services.metrics.errors.labels(problem.code).inc()
        self._connection.send(Refused(**asdict(problem), id=message_id))

    async def _do(self, message: commands.Message) -> Ok | None:
        match message:
            case commands.Move() | commands.Spin():
                await self._room.change(partial(self._act, message))
            case commands.Hello():
                raise RefusedError("You have said hello already.")
            case commands.Look():
                self._view.look(message.seat)
                self._room.remind(self._connection)
            case commands.AskFrame():
                return self._view.past(message.id, message.number, message.show)
            case commands.AskLog():
                return await self._tell_log(message)
            case commands.AskPreview():
                return self._preview(message)
            case commands.Explain():
                self._view.explain(message.picks)
            case commands.Ask(type="hint"):
                return await self._services.advice.hint(message.id, self._view)
            case commands.Ask():
                return await self._review(message)
            case commands.Ping():
                pass
            case _:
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
        for turn in narration.turns(start, stop) if steps and self._view.protocol > 1 else ():
            entries.append(narration.entry(turn, reader))
            await asyncio.sleep(0)
        if self._room.table.meta.branch != table.meta.branch:
            raise StaleError("A move was taken back meanwhile.")
        return Log(message.id, steps, entries)

    def _preview(self, message: commands.AskPreview) -> Preview:
        trial, connected = Transaction(self._room.table), self._room.presence.seats
        asked = proposals.draw_up(trial, self._view.holder, message.kind, message.seat, connected)
        if asked.kind == "resign":
            proposals.resign(trial, asked.by)
        text = wording.preview(self._room.table, asked, trial.table)
        return Preview(message.id, text, asked.waiting)

    async def _review(self, message: commands.Ask) -> Reviewed:
        def progress(done: int, total: int) -> None:
            self._connection.send(Progress(message.id, done, total))

        advice = self._services.advice
        review = await advice.review(self._room.table, self._address, progress)
        return Reviewed(message.id, await asyncio.to_thread(review.as_json, self._view.voice))

    async def _consult_bots(self, message: commands.Action) -> None:
        table = self._room.table
        if isinstance(message, commands.HandToBot) and message.level == PERFECT:
            await self._services.bots.check_levels([message.level], table.game.setup)
        offers_draw = isinstance(message, commands.Propose) and message.kind == "draw"
        if offers_draw and "draw" in proposals.open_to(table, self._view.holder, table.still_in):
            await self._services.advice.put_draw_to_bots(table)

    def _act(self, message: commands.Action, change: Transaction) -> None:
        holder, room = self._view.holder, self._room
        match message:
            case commands.Move():
                moves.move(change, holder, message.number, message.branch, message.token)
            case commands.Spin():
                moves.spin(change, holder, message.number, message.branch)
            case commands.Propose():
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
                seats.reopen(change, holder, message.seat, room.presence.seats)
            case commands.Reclaim():
                seats.reclaim(change, holder, message.seat)
            case commands.Chat():
                chat.write(change, holder, self._view.viewer, message.text, message.name)
            case commands.Nudge():
                chat.nudge(change, holder)
