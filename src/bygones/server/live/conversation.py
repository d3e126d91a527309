"""One guest's messages, each answered once."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import partial
from typing import Any

from bygones.core.errors import BygonesError
from bygones.server.errors import RefusedError, StaleError, UnavailableError, describe
from bygones.server.live.guest import Guest
from bygones.server.live.hall import Hall
from bygones.server.live.room import Room
from bygones.server.protocol import commands as messages
from bygones.server.tables import actions, proposals
from bygones.server.tables.draft import Draft

log = logging.getLogger("bygones.server")
Reply = dict[str, Any]


class Conversation:
    def __init__(self, hall: Hall, room: Room, guest: Guest, address: str) -> None:
        self._hall, self._room, self._guest, self._address = hall, room, guest, address
        self._asked: dict[str, asyncio.Task[None]] = {}

    async def hear(self, text: str | bytes) -> None:
        try:
            message = messages.read_message(text)
        except BygonesError as error:
            self._refuse(messages.id_of(text), error)
            return
        if message.type not in ("hint", "review"):
            await self._reply(message)
        elif (earlier := self._asked.get(message.type)) and not earlier.done():
            self._refuse(message.id, RefusedError(f"Your {message.type} is on its way."))
        else:  # these take seconds, in which the guest may go on
            self._asked[message.type] = asyncio.create_task(self._reply(message))

    def end(self) -> None:
        """A review is stopped. A hint is left to finish, which costs less than a new worker."""
        if review := self._asked.get("review"):
            review.cancel()

    async def _reply(self, message: messages.Message) -> None:
        try:
            self._guest.send({"type": "ok", "id": message.id, **await self._do(message)})
        except BygonesError as error:
            if isinstance(error, StaleError):
                self._room.remind(self._guest)
            self._refuse(message.id, error)
        except Exception:
            log.exception("A %s message failed.", message.type)
            self._refuse(message.id, UnavailableError("The server went wrong. Please try again."))

    def _refuse(self, message_id: int | None, error: BygonesError) -> None:
        _, told = describe(error)
        self._hall.metrics.errors.labels(told["code"]).inc()
        self._guest.send({"type": "error", "id": message_id, **told})

    async def _do(self, message: messages.Message) -> Reply:
        screen = self._guest.screen
        match message:
            case messages.Hello():
                raise RefusedError("You have said hello already.")
            case messages.Look():
                screen.look(message.seat)
                self._room.remind(self._guest)
            case messages.AskFrame():
                return screen.past(message.number, message.show)
            case messages.AskLog():
                return await self._tell_log(message)
            case messages.Explain():
                screen.explain(message.picks)
            case messages.Ask():
                return {} if message.type == "ping" else await self._advise(message)
            case _:
                await self._consult_bots(message)
                await self._room.change(partial(self._act, message))
        return {}

    async def _tell_log(self, message: messages.AskLog) -> Reply:
        self._hall.allowances.spend(self._address)
        branch, steps = self._room.table.facts.branch, []
        for step in self._guest.screen.log(message.start, message.stop):
            steps.append(step)
            await asyncio.sleep(0)  # other tables play on meanwhile
        if self._room.table.facts.branch != branch:
            raise StaleError("A move was taken back meanwhile.")
        return {"steps": steps}

    def _advise(self, message: messages.Ask) -> Awaitable[Reply]:
        def progress(done: int, total: int) -> None:
            self._guest.send({"type": "progress", "id": message.id, "done": done, "total": total})

        self._hall.allowances.spend(self._address)
        if message.type == "hint":
            return self._hall.advice.hint(self._guest.screen)
        return self._hall.advice.review(self._room.table, progress)

    async def _consult_bots(self, message: messages.Action) -> None:
        table, holder = self._room.table, self._guest.screen.holder
        offers_draw = isinstance(message, messages.Propose) and message.kind == "draw"
        if offers_draw and "draw" in proposals.open_to(table, holder):
            self._hall.allowances.spend(self._address)
            await self._hall.advice.put_draw_to_bots(table)

    def _act(self, message: messages.Action, draft: Draft) -> None:
        holder = self._guest.screen.holder
        match message:
            case messages.Move():
                actions.move(draft, holder, message.number, message.branch, message.token)
            case messages.Spin():
                actions.spin(draft, holder, message.number, message.branch)
            case messages.Propose():
                proposals.propose(draft, holder, message.kind, message.seat)
            case messages.Answer():
                proposals.answer(draft, holder, message.accept)
            case messages.Rename():
                actions.rename(draft, holder, message.seat, message.name)
            case messages.HandToBot():
                connected = self._room.presence.seats
                actions.hand_to_bot(draft, holder, message.seat, message.level, connected)
            case messages.Reclaim():
                actions.reclaim(draft, holder, message.seat)
