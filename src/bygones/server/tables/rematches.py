"""A rematch: the same people one seat along, and their running score."""

from collections.abc import Collection

from bygones.core.play.game import Game
from bygones.server.storage.changes import Metadata, new_id
from bygones.server.tables.chance import new_seed
from bygones.server.tables.table import Table
from bygones.server.tables.transaction import Transaction, first_entry


def invite(change: Transaction, here: Collection[int]) -> list[int]:
    """The seats that must agree. Bots step down for those who resigned or have come back."""
    for seat, one in enumerate(change.table.meta.seats):
        if one.holder and one.level and (one.resigned or seat in here):
            change.reseat(seat, level=None)
    return [seat for seat, one in enumerate(change.table.meta.seats) if one.kind == "person"]


def score(table: Table) -> tuple[int, int, list[int]]:
    """The games, the draws and each seat's wins, with this game once it is over."""
    meta, result = table.meta, table.game.result if table.over else None
    winners = result.winners if result else ()
    wins = [one.wins + (seat in winners) for seat, one in enumerate(meta.seats)]
    return meta.games + bool(result), meta.draws + bool(result and not winners), wins


def begin(change: Transaction) -> None:
    table, meta = change.table, change.table.meta
    games, draws, wins = score(table)
    seats = [
        one.but(resigned=False, handed_by=None, former=() if one.holder else one.former, wins=won)
        for one, won in zip(meta.seats, wins, strict=True)
    ]
    sequel = Metadata(
        seats=(*seats[1:], seats[0]),
        host=meta.host,
        invitation=new_id(),
        seed=new_seed(),
        own_dice=meta.own_dice,
        hints=meta.hints,
        games=games,
        draws=draws,
    )
    change.sequel = first_entry(Game(table.game.setup), sequel)
    change.update(rematch=change.sequel.table_id)
    change.log("rematch")
