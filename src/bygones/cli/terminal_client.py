"""The terminal's own service, with one table, and its connection to that."""

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from bygones.cli import screen
from bygones.core.errors import BygonesError
from bygones.core.jit.entries import compiling_in_background
from bygones.core.languages import spoken
from bygones.core.play.game import Game
from bygones.service import MemoryJournal, Runner, Service
from bygones.service.changes import Metadata, Occupant, holder_of, new_id, new_secret
from bygones.service.tables.transaction import first_entry

T = TypeVar("T")
Message = dict[str, Any]


class _Runner(Runner):
    """The terminal's bots think outside the event loop, where Ctrl-C and their faults stop them."""

    def __init__(self) -> None:
        self.chosen: asyncio.Queue[str] = asyncio.Queue()

    async def choose(self, game: Game, level: str, most: float) -> str:
        return await self.chosen.get()

    async def think(self, job: Callable[..., T], game: Game) -> T:
        with compiling_in_background(False):
            return await super().think(job, game)


class Client:
    """One device that holds every person's seat. It keeps `game` up to date with the table."""

    def __init__(self, game: Game, people: Sequence[int], seed: int, own_dice: bool) -> None:
        self.latest: dict[str, Message] = {}
        """The last message of each type, such as `state`."""
        self._game, self._loop, self._runner = game, asyncio.Runner(), _Runner()
        self._service = Service(MemoryJournal(), self._runner)
        secret = new_secret()
        with compiling_in_background():  # the loop keeps the context in which it first runs
            entry = first_entry(game, _metadata(game, people, secret, seed, own_dice), own=True)
            self._loop.run(self._service.journal.append(entry))
        self._connection = self._service.connect(f"tables/{entry.table_id}/socket")
        self._table_id = entry.table_id
        self.send("hello", secret=secret, language=spoken().code)

    def send(self, kind: str, /, **fields: object) -> Message:
        """A message of `docs/api.md`, and its reply. A refusal is raised."""
        self._loop.run(self._connection.hear(json.dumps({"type": kind, "id": 0, **fields})))
        reply = self._loop.run(self._receive("ok", "error"))
        if reply["type"] == "error":
            raise BygonesError(reply["message"].removesuffix("."))
        return reply

    def play_for_bot(self, token: str) -> None:
        self._runner.chosen.put_nowait(token)
        self._loop.run(self._receive("state"))

    def close(self) -> None:
        self._loop.close()

    async def _receive(self, *awaited: str) -> Message:
        while data := await self._connection.next_message():
            message: Message = json.loads(data)
            self.latest[message["type"]] = message
            if message["type"] == "state":
                whole = self._service.rooms.in_use[self._table_id].table.timed_game()
                self._game.timeline, self._game.declared = whole.timeline, whole.declared
            if message["type"] in awaited:
                return message
        raise BygonesError("the table has closed")


def _metadata(
    game: Game, people: Sequence[int], secret: str, seed: int, own_dice: bool
) -> Metadata:
    """Any level marks a seat as a bot's, and `random` has no search for the service to load."""
    host = holder_of(secret)
    seats = (
        Occupant(holder=host, name=name) if seat in people else Occupant(level="random", name=name)
        for seat, name in enumerate(screen.voice_of(game).names)
    )
    return Metadata(
        seats=tuple(seats),
        host=host,
        invitation=new_id(),
        seed=f"{seed % 2**256:064x}",
        own_dice=own_dice,
        hints=True,
        same_luck=not own_dice,
    )
