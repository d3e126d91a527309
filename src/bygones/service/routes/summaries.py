"""What "Your games" needs: each table in brief."""

from bygones.service.changes import holder_of
from bygones.service.encoding import told
from bygones.service.errors import DamagedError, DatabaseError, MissingError
from bygones.service.protocol.requests import MAX_SUMMARIES, Tickets
from bygones.service.protocol.responses import Summaries, Summary
from bygones.service.routes.routing import Answer, Call, Routes, as_json
from bygones.service.tables import reports, wording

routes = Routes()

_TABLES_A_REQUEST = 20


@routes.add("POST summaries")
async def summaries(call: Call) -> Answer:
    asked = [(t.id, holder_of(t.secret) if t.secret else None) for t in call.body(Tickets).tables]
    wanted: list[tuple[str, str | None, str | None]] = [
        (*one, None) for one in dict.fromkeys(asked)
    ]
    call.runner.spend(call.client, len(wanted) // _TABLES_A_REQUEST)
    versions = await call.rooms.versions({table_id for table_id, _ in asked})
    found: dict[tuple[str, str | None], Summary] = {}
    damaged: set[str] = set()
    later: list[tuple[str, str | None]] = []
    for table_id, holder, follows in wanted:  # it grows, as next tables are found
        if table_id in damaged or not (follows or table_id in versions):
            continue
        try:
            async with call.rooms.open(table_id, call.client, versions.get(table_id)) as room:
                table = room.table
                if follows and not (holder and table.knows(holder)):
                    continue
                voice = wording.voice(table.game.setup, table.meta.seats, holder)
                found[table_id, holder] = told(reports.summary(table, holder, follows), voice)
        except MissingError:
            continue
        except (DamagedError, DatabaseError):  # the store has just answered, so it is this table
            damaged.add(table_id)
            continue
        for next_id in filter(None, [holder and table.meta.rematch, table.next_table(holder)]):
            if (next_id, holder) not in (*asked, *later) and len(later) < MAX_SUMMARIES:
                later.append((next_id, holder))
                wanted.append((next_id, holder, follows or table_id))
    shown = [found[one] for one in (*asked, *later) if one in found]
    return as_json(Summaries(shown, sorted(damaged)))
