"""A real room and real message handlers with no event loop. The test moves the bots."""

import json

from bygones.service import Runner
from bygones.service.changes import Metadata, Occupant
from bygones.service.limits import Limits, Meter
from bygones.service.live.advice import Advice
from bygones.service.live.connection import Connection
from bygones.service.live.handler import MessageHandler
from bygones.service.live.room import Hooks, Room, Visitor
from bygones.service.live.rooms import Rooms
from bygones.service.protocol.requests import Join
from bygones.service.tables import moves, seats
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import first_entry
from bygones.service.tables.viewpoint import Viewpoint
from tests.server.clients import Client

BOT, OPEN = Occupant(level="random"), Occupant()


def run(coroutine):
    """Nothing here waits for the world, so no event loop is needed."""
    try:
        while True:
            assert coroutine.send(None) is None
    except StopIteration as end:
        return end.value


class _Agreeable(Runner):
    async def think(self, job, game):
        """No bot would rather play on."""


class _Outbox(Connection):
    async def hear(self, text):
        raise AssertionError("the handler hears for it")


class OfflineTable:
    """A seat is `BOT`, `OPEN` or a holder, which is its name too. The first holder is the host."""

    shared = False

    def __init__(self, game, occupants, seed="00", **more):
        held = [Occupant(holder=o, name=o.title()) if isinstance(o, str) else o for o in occupants]
        host = next((one.holder for one in held if one.holder), "host")
        meta = Metadata(seats=tuple(held), host=host, invitation="come", seed=seed, **more)
        self._open([first_entry(game, meta)])

    @classmethod
    def of(cls, entries):
        table = cls.__new__(cls)
        table._open(entries)
        return table

    def _open(self, entries):
        self.entries, self.next_tables, self.clients = entries, [], []
        nothing = lambda _: None  # noqa: E731
        hooks = Hooks(nothing, nothing, Room.show_presence, nothing)
        self.room = Room(Table.of(entries), self, Meter(), hooks)
        self.table, self.game = self.room.table, self.room.table.game

    async def append(self, entry):
        """It is its room's journal."""
        (self.entries if entry.table_id == self.table.id else self.next_tables).append(entry)
        return True

    def connect(self, holder):
        self.clients.append(OfflineClient(self, holder))
        self.room.show_presence()
        self.deliver()
        return self.clients[-1]

    def join(self, holder, **asked):
        body = Join(invitation=self.table.meta.invitation, **{"name": holder.title(), **asked})
        self._change(lambda change: seats.join(change, holder, body))

    def move_bot(self, token):
        number, branch = self.game.length, self.table.meta.branch
        self._change(lambda change: moves.bot_move(change, number, branch, token))

    def next_table(self):
        return OfflineTable.of(self.next_tables[-1:])

    def deliver(self):
        for client in self.clients:
            client.read_all()

    def _change(self, action):
        run(self.room.change(action))
        self.deliver()


class OfflineClient(Client):
    def __init__(self, table, holder):
        super().__init__()
        self.holder, self._table = holder, table
        self.connection = _Outbox(Limits(), Meter())
        self.visitor = Visitor(Viewpoint(table.table, holder), self.connection, "")
        rooms = Rooms(table, _Agreeable(), Limits(), Meter())
        self._handler = MessageHandler(rooms, Advice(rooms.runner), table.room, self.visitor)
        table.room.admit(self.visitor, Limits())

    def close(self):
        self._table.clients.remove(self)
        self._table.room.visitors.remove(self.visitor)
        self._table.room.show_presence()
        self._table.deliver()

    def read_all(self):
        while self.connection.has_messages:
            self.hear(json.loads(run(self.connection.next_message())))

    def ask(self, kind, /, **keys):
        run(self._handler.hear(json.dumps({"type": kind, "id": 0, **keys})))
        self._table.deliver()
        return self.heard[-1]

    def receive(self):
        raise AssertionError("nothing more will come")
