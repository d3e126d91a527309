"""All that happens at a table or beside it, behind two doors that `docs/api.md` describes.

    service = Service(MemoryJournal(), Runner())
    answer = await service.request(Request("POST", "tables", b'{"game": "pa-ka"}'))
    connection = service.connect(f"tables/{table_id}/socket")
    await connection.hear('{"type": "hello", "secret": "…"}')
    state = await connection.next_message()

The web server, the browser's worker and the terminal each hand it a `Journal`, which stores
tables, and a `Runner`, which does the slow work.
"""

from bygones.service.journal import Entry, Journal, MemoryJournal
from bygones.service.live.connection import Connection
from bygones.service.routes.routing import Answer, Request
from bygones.service.runner import Runner
from bygones.service.service import Service

__all__ = [
    "Answer",
    "Connection",
    "Entry",
    "Journal",
    "MemoryJournal",
    "Request",
    "Runner",
    "Service",
]
