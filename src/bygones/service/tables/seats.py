"""Changes of seat. A seat belongs to its secret: others can only have a bot mind it."""

import hmac
from collections.abc import Collection

from bygones.bots.levels import PERFECT
from bygones.core.sentences import say, who
from bygones.service.changes import MINDERS
from bygones.service.errors import ForbiddenError, RefusedError
from bygones.service.protocol.requests import Join
from bygones.service.tables import proposals
from bygones.service.tables.moves import check_away, check_live, check_unrated
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction

_DISPLACED_KEPT = 20


def join(change: Transaction, holder: str, asked: Join) -> None:
    table, seats = change.table, change.table.meta.seats
    if not hmac.compare_digest(asked.invitation.encode(), table.meta.invitation.encode()):
        raise ForbiddenError(say("That invitation is not for this table."))
    if table.held_by(holder):  # the reply to the first request was lost
        return
    free = [n for n, one in enumerate(seats) if one.is_open]
    if not free:
        raise RefusedError(say("Every seat is taken, but you can watch."))
    if asked.seat in free:
        free = [asked.seat]
    # Someone who comes under a seat's name gets that seat, and empty seats go first.
    same_name = [n for n in free if asked.name and seats[n].name == asked.name]
    seat = min(same_name or free, key=lambda n: seats[n].kind != "open")
    was, name = seats[seat], asked.name or seats[seat].name
    if was.holder:
        change.update(displaced=(*table.meta.displaced, was.holder)[-_DISPLACED_KEPT:])
    wins = was.wins if name == was.name else 0
    change.reseat(seat, holder=holder, name=name, level=None, reserved=False, wins=wins)
    change.log("joined", seat)
    change.drop_proposal()


def rename(change: Transaction, holder: str | None, seat: int, name: str) -> None:
    check_held(change.table, holder, seat)
    if name != (old := change.table.meta.seats[seat].name):
        change.check_room_in_log()
        change.reseat(seat, name=name)
        change.log("renamed", seat, text=old)


def for_a_bot(table: Table, holder: str | None) -> list[int]:
    """The seats that a device may hand to a bot, while nobody else is connected to them."""
    meta = table.meta
    if meta.rated or not _is_player(table, holder):
        return []
    if table.over:  # so that a rematch need not wait for someone who has gone home
        return list(meta.proposal.waiting) if meta.proposal else []
    return [n for n, one in enumerate(meta.seats) if not one.level]


def hand_to_bot(
    change: Transaction, holder: str | None, seat: int, level: str, connected: Collection[int]
) -> None:
    table, mine = change.table, change.table.held_by(holder)
    if not _is_player(table, holder) or seat >= table.game.players:
        raise ForbiddenError(say("Only a player can do that, and only with a seat of this table."))
    check_unrated(table)
    change.check_room_in_log()
    occupant = table.meta.seats[seat]
    if occupant.holder and seat not in mine:
        check_away(table, seat, connected)
        if level not in MINDERS:
            raise RefusedError(say("Someone else's seat needs the casual bot or a stronger one."))
    if seat not in for_a_bot(table, holder):
        check_live(table)
        raise RefusedError(say("A bot already plays for {one}.", one=who(table.game.setup, seat)))
    by = seat if seat in mine else next(iter(mine), None)  # a host may have no seat
    change.reseat(seat, level=level, reserved=occupant.is_open, handed_by=by)
    change.log("minded", by, seat)
    if table.over:
        proposals.excuse(change, seat)
    elif not occupant.holder:
        change.drop_proposal()


def replace_perfect(change: Transaction) -> None:
    """Its solved table has gone, and the game must not wait for ever."""
    for seat, one in enumerate(change.table.meta.seats):
        if one.level == PERFECT:
            change.reseat(seat, level="expert")
    change.log("notice", text=say("The perfect bot is no longer here, so the expert plays on."))


def to_reopen(table: Table, holder: str | None) -> list[int]:
    seats, held = table.meta.seats, () if table.over or table.meta.rated else table.held_by(holder)
    return [n for n in held if not (seats[n].resigned or seats[n].is_open)]


def reopen(change: Transaction, holder: str | None, seat: int) -> None:
    """The seat stays its owner's until someone takes it."""
    check_held(change.table, holder, seat)
    check_live(change.table)
    check_unrated(change.table)
    if seat not in to_reopen(change.table, holder):
        raise RefusedError(say("That seat is open already, or has resigned."))
    change.check_room_in_log()
    change.reseat(seat, reserved=True)
    change.log("reopened", seat, seat)


def reclaimable(table: Table, holder: str | None) -> list[int]:
    seats = table.meta.seats
    away = (n for n in table.held_by(holder) if seats[n].level or seats[n].reserved)
    return [n for n in away if not seats[n].resigned]


def reclaim(change: Transaction, holder: str | None, seat: int) -> None:
    check_held(change.table, holder, seat)
    if seat not in reclaimable(change.table, holder):
        raise RefusedError(say("No bot is minding that seat for you."))
    change.reseat(seat, level=None, reserved=False, handed_by=None)
    change.log("reclaimed", seat)


def check_held(table: Table, holder: str | None, seat: int) -> None:
    if seat not in table.held_by(holder):
        raise ForbiddenError(say("That seat is not yours."))


def _is_player(table: Table, holder: str | None) -> bool:
    return holder == table.meta.host or bool(table.held_by(holder))
