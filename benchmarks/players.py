"""Light WebSocket clients for the server's benchmarks, so that measuring disturbs little."""

import asyncio
import json
import random
import statistics
import time

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from tests.server.clients import HERE, LINK


class Gesture(msgspec.Struct):
    token: str


class Turn(msgspec.Struct):
    gestures: list[Gesture]


class Table(msgspec.Struct):
    game: str = ""
    result: dict | list | None = None


class Heard(msgspec.Struct):
    """As much of a message as a player needs. The rest is skipped."""

    type: str = ""
    message: str = ""
    table: Table | None = None
    length: int = 0
    turn: Turn | None = None


_read = msgspec.json.Decoder(Heard).decode


class Wire(ClientConnection):
    received = 0
    """Bytes as they came, compressed and framed, on all connections."""

    def data_received(self, data):
        Wire.received += len(data)
        super().data_received(data)


class Line:
    """One socket. `state` is the last that it was sent."""

    @classmethod
    async def open(cls, url, changed):
        line = cls()
        line.socket = await connect(
            url,
            proxy=None,
            max_size=None,
            ping_interval=None,
            open_timeout=None,
            create_connection=Wire,
        )
        line.state, line._reply, line._changed = None, None, changed
        line._reading = asyncio.create_task(line._keep_reading())
        return line

    async def _keep_reading(self):
        while True:
            heard = _read(await self.socket.recv(decode=False))
            if heard.type == "state":
                self.state = heard
                self._changed.set()
            elif heard.type not in ("presence", "activity", "chat"):
                self._reply.set_result((time.perf_counter(), heard))

    async def ask(self, **message):
        """The seconds until the reply."""
        self._reply = asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        await self.socket.send(json.dumps({"id": 1, **message}))
        ended, reply = await self._reply
        assert reply.type != "error", reply.message
        return ended - began

    async def close(self):
        self._reading.cancel()
        await self.socket.close()


class Party:
    """The people at one table, a socket each. When their game ends they start a new one."""

    def __init__(self, server, http, seed, **table):
        self._server, self._http, self._rng = server, http, random.Random(seed)
        self._table = {"seats": [HERE, LINK], **table}
        self.lines, self._changed = [], asyncio.Event()

    async def sit(self):
        await self.close()
        tickets = [await self._post("tables", self._table)]
        path, invitation = (
            f"tables/{tickets[0]['id']}/join",
            {"invitation": tickets[0]["invitation"]},
        )
        tickets += [await self._post(path, invitation) for s in self._table["seats"] if s == LINK]
        for ticket in tickets:
            self.lines.append(await Line.open(self._server.socket_url(ticket["id"]), self._changed))
            await self.lines[-1].ask(type="hello", secret=ticket["secret"])
        return self

    async def _post(self, path, body):
        return (await self._http.post(path, json=body)).raise_for_status().json()

    async def mover(self):
        while True:
            newest = max((line.state for line in self.lines), key=lambda state: state.length)
            if newest.table.result:
                self._table = {"game": newest.table.game, "seats": self._table["seats"]}
                await self.sit()
                continue
            for line in self.lines:
                if line.state.length == newest.length and line.state.turn:
                    return line
            self._changed.clear()
            await self._changed.wait()

    async def move(self):
        line = await self.mover()
        number, tokens = line.state.length, [one.token for one in line.state.turn.gestures]
        if not tokens:
            return await line.ask(type="spin", number=number)
        return await line.ask(type="move", number=number, token=self._rng.choice(tokens))

    async def close(self):
        while self.lines:
            await self.lines.pop().close()


async def paced(parties, seconds, period):
    """Each party moves once a `period`, at its own moment. Return all the reply times.

    A move that is held up by the last one's late reply counts that wait too.
    """
    start, rng, replies = time.perf_counter(), random.Random(1), []

    async def keep_moving(party, due):
        late = 0
        while due < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            replies.append(late + await party.move())
            late, due = max(replies[-1] - period, 0), due + period

    await asyncio.gather(*(keep_moving(party, start + rng.random() * period) for party in parties))
    return replies


def percentiles(seconds):
    """The median and the 99th, in milliseconds."""
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return 1000 * cuts[49], 1000 * cuts[98]
