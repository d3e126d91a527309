"""The service in this process, which a test drives as it would a server, with no socket."""

import asyncio

import httpx

from bygones.service import MemoryJournal, Request, Runner, Service
from tests.server.clients import PATIENCE


class Closed(Exception):
    """Its argument is the close code."""


class Local:
    """It works only while a test waits for it."""

    def __init__(self):
        self._loop = asyncio.Runner()
        self.run, self.journal = self._loop.run, MemoryJournal()
        self.service = Service(self.journal, Runner())
        self.http = httpx.Client(transport=httpx.MockTransport(self._answer), base_url="local://-/")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self.service.close())
        self._loop.close()

    def connect(self, path):
        async def connected():
            return self.service.connect(path)

        return _Socket(self.run, self.run(connected()))

    def _answer(self, asked):
        secret = asked.headers.get("authorization", "").removeprefix("Bearer ")
        request = Request(asked.method, asked.url.raw_path.decode()[1:], asked.read(), secret)
        body, media_type, status, headers = self.run(self.service.request(request))
        return httpx.Response(status, headers={"Content-Type": media_type, **headers}, content=body)


class _Socket:
    def __init__(self, run, connection):
        self._run, self._connection = run, connection

    def __enter__(self):
        return self

    def __exit__(self, *_):
        async def close():
            self._connection.close()

        self._run(close())

    def send(self, text):
        self._run(self._connection.hear(text))

    def recv(self, patience=PATIENCE):
        if data := self._run(asyncio.wait_for(self._connection.next_message(), patience)):
            return data
        raise Closed(self._connection.close_code)
