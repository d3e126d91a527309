"""A real room and real message handlers with no server round them, for tests that need speed."""

import json
from types import SimpleNamespace

from bygones.server.live.connection import Connection
from bygones.server.live.handler import MessageHandler
from bygones.server.live.room import Hooks, Room
from bygones.server.metrics import Metrics
from bygones.server.requests import Join
from bygones.server.settings import Limits
from bygones.server.storage.changes import Metadata, Occupant
from bygones.server.tables import moves, seats
from bygones.server.tables.table import Table
from bygones.server.tables.transaction import first_entry
from bygones.server.tables.viewpoint import Viewpoint
from tests.server.clients import Client

BOT, OPEN = Occupant(level="random"), Occupant()
_METRICS = Metrics()


def run(coroutine):
    """Nothing here waits for the world, so no event loop is needed."""
    try:
        while True:
            assert coroutine.send(None) is None
    except StopIteration as end:
        return end.value


async def _agree(table):
    pass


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
        self.entries, self.sequels, self.clients = entries, [], []
        nothing = lambda _: None  # noqa: E731
        hooks = Hooks(nothing, nothing, Room.show_presence, nothing)
        self.room = Room(Table.of(entries), self, _METRICS, hooks)
        self.table, self.game = self.room.table, self.room.table.game

    async def append(self, entry):
        """It is its room's journal."""
        (self.entries if entry.table_id == self.table.id else self.sequels).append(entry)
        return True

    def connect(self, holder, protocol=2):
        self.clients.append(OfflineClient(self, holder, protocol))
        self.room.show_presence()
        self.deliver()
        return self.clients[-1]

    def join(self, holder, **asked):
        body = Join(invitation=self.table.meta.invitation, **{"name": holder.title(), **asked})
        self._change(lambda change: seats.join(change, holder, body, self.room.presence.seats))

    def move_bot(self, token):
        number, branch = self.game.length, self.table.meta.branch
        self._change(lambda change: moves.bot_move(change, number, branch, token))

    def rematch(self):
        return OfflineTable.of(self.sequels[-1:])

    def deliver(self):
        for client in self.clients:
            client.read_all()

    def _change(self, action):
        run(self.room.change(action))
        self.deliver()


class OfflineClient(Client):
    def __init__(self, table, holder, protocol):
        super().__init__()
        self.holder, self._table = holder, table
        self.connection = Connection(Viewpoint(table.table, holder, protocol), 10**9)
        services = SimpleNamespace(
            metrics=_METRICS,
            allowances=SimpleNamespace(spend=lambda *_: None),
            advice=SimpleNamespace(put_draw_to_bots=_agree),
        )
        self._handler = MessageHandler(services, table.room, self.connection, "")
        table.room.admit(self.connection, Limits())

    def close(self):
        self._table.clients.remove(self)
        self._table.room.connections.remove(self.connection)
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
