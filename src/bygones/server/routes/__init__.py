"""The routes under `/api/v1`."""

from bygones.server.routes import (
    analysis,
    catalogue,
    paper,
    rulebooks,
    socket,
    summaries,
    tables,
    workshop,
)

ROUTERS = [
    module.router
    for module in (catalogue, tables, summaries, socket, paper, rulebooks, workshop, analysis)
]
