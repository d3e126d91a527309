"""The requests of `docs/api.md`."""

from bygones.service.routes import (
    analysis,
    catalogue,
    kits,
    ladder,
    puzzles,
    rulebooks,
    summaries,
    tables,
    workshop,
)
from bygones.service.routes.routing import Routes

ROUTES = Routes()
for _module in catalogue, tables, summaries, rulebooks, kits, workshop, analysis, ladder, puzzles:
    ROUTES.update(_module.routes)
