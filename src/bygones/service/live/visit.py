"""A connection to a table, from its hello until it closes."""

from contextlib import ExitStack

from bygones.core.errors import BygonesError
from bygones.core.languages import ENGLISH, best_language, speaking
from bygones.core.sentences import say
from bygones.service.changes import holder_of
from bygones.service.encoding import decode
from bygones.service.errors import ForbiddenError
from bygones.service.live.advice import Advice
from bygones.service.live.connection import Connection
from bygones.service.live.handler import MessageHandler
from bygones.service.live.room import Visitor
from bygones.service.live.rooms import Rooms
from bygones.service.protocol.commands import Hello, Message
from bygones.service.protocol.messages import Ok
from bygones.service.tables.viewpoint import Viewpoint


class Visit(Connection):
    def __init__(self, table_id: str, client: str, rooms: Rooms, advice: Advice) -> None:
        super().__init__(rooms.limits, rooms.meter)
        self._table_id, self._client, self._rooms, self._advice = table_id, client, rooms, advice
        self._handler: MessageHandler | None = None
        self._language, self._leaving = ENGLISH, ExitStack()

    async def hear(self, text: str | bytes) -> None:
        if self.ended.is_set():
            return
        if self._handler:
            with speaking(self._language):
                await self._handler.hear(text)
            return
        try:
            await self._greet(decode(text, Message))
        except BygonesError as error:
            with speaking(self._language):
                self.turn_away(error)

    def close(self) -> None:
        super().close()
        self._leaving.close()
        self._handler = None  # it refers back to this, and a cycle would wait for the collector

    async def _greet(self, hello: Message) -> None:
        if not isinstance(hello, Hello):
            raise BygonesError("say hello first")
        self._language = best_language([hello.language]) or ENGLISH
        holder = holder_of(hello.secret) if hello.secret else None
        async with self._rooms.open(self._table_id, self._client) as room:
            if holder and not room.table.knows(holder):
                raise ForbiddenError(say("That secret is not for this table."))
            visitor = Visitor(Viewpoint(room.table, holder, self._language), self, self._client)
            self._leaving.enter_context(self._rooms.visit(room, visitor))
        self._handler = MessageHandler(self._rooms, self._advice, room, visitor)
        self._leaving.callback(self._handler.end)
        if hello.id is not None:
            visitor.send(Ok(hello.id))
