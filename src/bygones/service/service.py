"""The two doors: a request with its answer, and a connection with its messages."""

import re
from dataclasses import dataclass, field

from bygones.core.errors import BygonesError
from bygones.core.languages import ENGLISH, best_language, speaking
from bygones.service.journal import Journal
from bygones.service.limits import Limits, Meter
from bygones.service.live.advice import Advice
from bygones.service.live.connection import Connection
from bygones.service.live.rooms import Rooms
from bygones.service.live.visit import Visit
from bygones.service.live.watchers import Watch
from bygones.service.routes import ROUTES
from bygones.service.routes.routing import Answer, Call, Request, Routes, Status, refusal
from bygones.service.runner import Runner


@dataclass
class Service:
    journal: Journal
    runner: Runner
    limits: Limits = field(default_factory=Limits)
    meter: Meter = field(default_factory=Meter)
    status: Status = field(default_factory=Status)
    routes: Routes = field(default_factory=lambda: ROUTES)

    def __post_init__(self) -> None:
        self.rooms = Rooms(self.journal, self.runner, self.limits, self.meter)
        self._advice = Advice(self.runner)

    async def request(self, request: Request) -> Answer:
        """A refusal is an answer too. Cancelling this is safe."""
        call = Call(request, self.rooms, self.runner, self.status)
        with speaking(best_language([call.query.get("language", "")]) or ENGLISH):
            try:
                return await self.routes.answer(call)
            except BygonesError as error:
                return refusal(error, self.meter)

    def connect(self, path: str, client: str = "") -> Connection:
        """The path is `watch` or `tables/ID/socket`. Close the connection when its client goes."""
        if path == "watch":
            return Watch(self.rooms.watchers, self.limits, self.meter)
        table = re.fullmatch("tables/(.*)/socket", path)
        return Visit(table[1] if table else "", client, self.rooms, self._advice)

    async def close(self) -> None:
        await self.rooms.close()
