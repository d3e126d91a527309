"""Changes of seat. A seat stays its owner's: whatever others do with it is logged and undoable."""

import hmac
from collections.abc import Collection

from bygones.core.sentences import say, who
from bygones.server.errors import ForbiddenError, RefusedError
from bygones.server.requests import Join
from bygones.server.storage.changes import Metadata, Occupant
from bygones.server.tables import proposals
from bygones.server.tables.moves import check_live
from bygones.server.tables.table import Table
from bygones.server.tables.transaction import Transaction

_FORMER_KEPT = 8
_DISPLACED_KEPT = 20


def join(change: Transaction, holder: str, asked: Join, connected: Collection[int]) -> None:
    table, seats = change.table, change.table.meta.seats
    if not hmac.compare_digest(asked.invitation.encode(), table.meta.invitation.encode()):
        raise ForbiddenError("That invitation is not for this table.")
    if table.held_by(holder):  # the reply to the first request was lost
        return
    if lost := _lost_by(table, holder):
        reclaim(change, holder, lost[0])
    elif asked.resume:
        _resume(change, holder, asked.seat, connected)
    else:
        free = [n for n, one in enumerate(seats) if one.is_open]
        if asked.seat in free or (asked.seat is not None and not asked.secret):
            free = [n for n in free if n == asked.seat]
        if not free:
            none_left = not any(one.is_open for one in seats)
            taken = "Every seat is taken" if none_left else "That seat is not open"
            raise RefusedError(f"{taken}, but you can watch.")
        # Someone who comes back under their name gets their own seat, and empty seats go first.
        same_name = [n for n in free if asked.name and seats[n].name == asked.name]
        _sit(change, holder, min(same_name or free, key=lambda n: bool(seats[n].level)), asked.name)


def _sit(change: Transaction, holder: str, seat: int, name: str) -> None:
    was = change.table.meta.seats[seat]
    name, former = name or was.name, was.former
    if was.handed_by == seat and former:  # its last owner gave it away
        _displace(change, former[-1:])
        former = former[:-1]
    wins = was.wins if name == was.name else 0
    change.reseat(
        seat, holder=holder, name=name, level=None, reserved=False, former=former, wins=wins
    )
    change.log("joined", seat)
    change.drop_proposal()


def _resume(change: Transaction, holder: str, seat: int | None, connected: Collection[int]) -> None:
    meta = change.table.meta
    if seat is None or seat >= len(meta.seats) or not is_resumable(meta, seat):
        raise RefusedError("That seat was not taken by invitation, so it needs its own link.")
    _check_away(change.table, seat, connected)
    change.check_room_in_log()
    _evict(change, seat)
    change.reseat(seat, holder=holder, level=None, handed_by=None)
    change.log("resumed", seat)
    change.drop_proposal()


def is_resumable(meta: Metadata, seat: int) -> bool:
    return meta.seats[seat].holder not in (None, meta.host) and not meta.seats[seat].resigned


def rename(change: Transaction, holder: str | None, seat: int, name: str) -> None:
    check_held(change.table, holder, seat)
    if name != (old := change.table.meta.seats[seat].name):
        change.check_room_in_log()
        change.reseat(seat, name=name)
        change.log("renamed", seat, text=old)


def for_a_bot(table: Table, holder: str | None) -> list[int]:
    """The seats that a device may hand to a bot, while nobody else is connected to them."""
    meta = table.meta
    if not _is_player(table, holder):
        return []
    if table.over:  # so that a rematch need not wait for someone who has gone home
        return list(meta.proposal.waiting) if meta.proposal else []
    return [n for n, one in enumerate(meta.seats) if not one.level]


def hand_to_bot(
    change: Transaction, holder: str | None, seat: int, level: str, connected: Collection[int]
) -> None:
    table = change.table
    by = _check_may_change(change, holder, seat, connected)
    if seat not in for_a_bot(table, holder):
        check_live(table)
        raise RefusedError(say("A bot already plays for {one}.", one=who(table.game.setup, seat)))
    occupant = table.meta.seats[seat]
    by_whom = occupant.handed_by if occupant.is_open else by
    change.reseat(seat, level=level, reserved=occupant.is_open, handed_by=by_whom)
    change.log("minded", by, seat)
    if table.over:
        proposals.excuse(change, seat)
    elif not occupant.is_a_persons:
        change.drop_proposal()


def to_reopen(table: Table, holder: str | None) -> list[int]:
    if table.over or not _is_player(table, holder):
        return []
    return [n for n, one in enumerate(table.meta.seats) if one.holder and not one.resigned]


def reopen(change: Transaction, holder: str | None, seat: int, connected: Collection[int]) -> None:
    check_live(change.table)
    by = _check_may_change(change, holder, seat, connected)
    if seat not in to_reopen(change.table, holder):
        raise RefusedError("That seat cannot be reopened: nobody is playing it.")
    _evict(change, seat)
    change.reseat(seat, holder=None, reserved=True, handed_by=by)
    change.log("reopened", by, seat)
    change.drop_proposal()


def reclaimable(table: Table, holder: str | None) -> list[int]:
    seats = table.meta.seats
    minded = [n for n in table.held_by(holder) if seats[n].level]
    return sorted(n for n in {*minded, *_lost_by(table, holder)} if not seats[n].resigned)


def reclaim(change: Transaction, holder: str | None, seat: int) -> None:
    table = change.table
    if seat in _lost_by(table, holder):
        now = table.meta.seats[seat]
        place = [one.holder for one in now.former].index(holder)
        owner = now.former[place]
        _displace(change, (*now.former[place + 1 :], now))
        change.reseat(
            seat, holder=holder, name=owner.name, wins=owner.wins, former=now.former[:place]
        )
        change.drop_proposal()
    else:
        check_held(table, holder, seat)
        if seat not in reclaimable(table, holder):
            raise RefusedError("No bot is minding that seat for you.")
    change.reseat(seat, level=None, reserved=False, handed_by=None)
    change.log("reclaimed", seat)


def check_held(table: Table, holder: str | None, seat: int) -> None:
    if seat not in table.held_by(holder):
        raise ForbiddenError("That seat is not yours.")


def _is_player(table: Table, holder: str | None) -> bool:
    return holder == table.meta.host or bool(table.held_by(holder))


def _lost_by(table: Table, holder: str | None) -> list[int]:
    return [
        n
        for n, seat in enumerate(table.meta.seats)
        if seat.former and not seat.resigned and holder in (one.holder for one in seat.former)
    ]


def _check_may_change(
    change: Transaction, holder: str | None, seat: int, connected: Collection[int]
) -> int | None:
    """Return the seat in whose name the device acts; None for a host who has none."""
    table, mine = change.table, change.table.held_by(holder)
    if not _is_player(table, holder) or seat >= table.game.players:
        raise ForbiddenError("Only a player can do that, and only with a seat of this table.")
    change.check_room_in_log()
    if seat in mine:
        return seat
    # The first release told guests `forbidden` here, and the host `refused`.
    _check_away(
        table, seat, connected, RefusedError if holder == table.meta.host else ForbiddenError
    )
    return mine[0] if mine else None


def _check_away(
    table: Table, seat: int, connected: Collection[int], error: type[RefusedError] = RefusedError
) -> None:
    if seat in connected:
        raise error(say("{One} {one:is|are} still here.", one=who(table.game.setup, seat)))


def _evict(change: Transaction, seat: int) -> None:
    """The earliest owners are kept, so that no run of later ones can push them out."""
    was = change.table.meta.seats[seat]
    owners = (*was.former, Occupant(holder=was.holder, name=was.name, wins=was.wins))
    if len(owners) > _FORMER_KEPT:
        _displace(change, owners[-2:-1])
        owners = (*owners[:-2], owners[-1])
    change.reseat(seat, former=owners)


def _displace(change: Transaction, occupants: Collection[Occupant]) -> None:
    holders = (*change.table.meta.displaced, *(one.holder for one in occupants if one.holder))
    change.update(displaced=holders[-_DISPLACED_KEPT:])
