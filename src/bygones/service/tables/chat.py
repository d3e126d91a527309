"""Chat and nudges. Their limits are counted from the journal, so they hold across servers."""

import time
from collections.abc import Iterable, Sequence

from bygones.core.sentences import as_data, say
from bygones.service.changes import ChatLine
from bygones.service.errors import ForbiddenError, RefusedError, TooFastError
from bygones.service.tables import wording
from bygones.service.tables.table import Said, Table
from bygones.service.tables.transaction import Transaction

MAX_LINES = 2000
LINES_A_MINUTE = 10
NUDGE_SECONDS = 30


def may_write(table: Table, holder: str | None) -> bool:
    return table.over or bool(table.held_by(holder))


def readable(lines: Iterable[Said], seats: Sequence[int]) -> list[Said]:
    """The players' lines are for the players. Anyone may read the spectators'."""
    return [said for said in lines if seats or said.line.seat is None]


def write(change: Transaction, holder: str | None, seat: int | None, text: str, name: str) -> None:
    """`seat` is the one that the device is showing, if any. `name` is for a spectator."""
    table, held = change.table, change.table.held_by(holder)
    if not may_write(table, holder):
        raise ForbiddenError(say("Spectators can write once the game is over."))
    if table.chat_count >= MAX_LINES:
        raise RefusedError(
            say("This table's chat has reached its limit of {most:,} messages.", most=MAX_LINES)
        )
    lately = [said.line.seat for said in table.chat if said.at > time.time() - 60]
    if sum(by in held if held else by is None for by in lately) >= LINES_A_MINUTE:
        raise TooFastError(
            say("The limit is {most} messages a minute. Wait a moment.", most=LINES_A_MINUTE)
        )
    if held:
        seat = seat if seat is not None and seat in held else held[0]
        name = wording.labels(table.game.setup.seats, table.meta.seats)[seat]
    else:
        seat, name = None, say("{name} (watching)" if name else "A spectator", name=name)
    change.chat = ChatLine(seat=seat, name=as_data(name), text=text)


def to_nudge(table: Table, holder: str | None) -> list[int]:
    """The other people for whom the table is waiting."""
    held, meta = table.held_by(holder), table.meta
    if not held:
        return []
    awaited = meta.proposal.waiting if meta.proposal else ()
    if not table.over and meta.seats[table.game.turn].kind == "person":
        awaited = awaited or (table.game.turn,)
    return [seat for seat in awaited if seat not in held and meta.seats[seat].holder]


def nudge(change: Transaction, holder: str | None) -> None:
    table, lately = change.table, time.time() - NUDGE_SECONDS
    if not (seats := to_nudge(table, holder)):
        raise RefusedError(say("The table is not waiting for anyone whom you can nudge."))
    if any(line.what.kind == "nudged" and line.at > lately for line in table.activity):
        raise TooFastError(say("There has just been a nudge. Wait a moment."))
    change.check_room_in_log()
    change.log("nudged", table.held_by(holder)[0], *seats)


def was_nudged(table: Table, holder: str | None) -> bool:
    """Since the last move or offer."""
    if not table.activity:
        return False
    last = table.activity[-1]
    is_mine = set(last.what.seats) & set(table.held_by(holder))
    return last.what.kind == "nudged" and last.length == table.game.length and bool(is_mine)
