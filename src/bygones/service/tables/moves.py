"""Moves and spins. Each checks that its `holder` may make it, then writes on the transaction."""

from collections.abc import Collection

from bygones.core.seats import CHANCE
from bygones.core.sentences import say, who
from bygones.service.errors import ForbiddenError, RefusedError, StaleError
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction


def move(
    change: Transaction, holder: str | None, number: int, branch: int | None, token: str
) -> None:
    _begin(change, holder, number, branch)
    if change.table.game.to_move == CHANCE and not change.table.meta.own_dice:
        raise RefusedError(say("The server spins and draws at this table."))
    change.play(token)


def spin(change: Transaction, holder: str | None, number: int, branch: int | None) -> None:
    _begin(change, holder, number, branch)
    if change.table.game.to_move != CHANCE:
        raise RefusedError(say("There is nothing to spin now."))
    if change.table.meta.own_dice:
        raise RefusedError(say("This table uses its own dice: enter what they show."))
    change.spin()


def look(change: Transaction, seat: int | None) -> None:
    table = change.table
    change.looked = bool(table.clock and table.clock.passing) and seat == table.game.turn


def bot_move(change: Transaction, number: int, branch: int, token: str) -> None:
    check_fresh(change.table, number, branch)
    if not change.table.bot_to_move:
        raise StaleError(say("No bot is to move."))
    change.play(token)


def check_live(table: Table) -> None:
    if table.over:
        raise RefusedError(say("The game is over."))


def check_unrated(table: Table) -> None:
    if table.meta.rated:
        raise RefusedError(say("A ladder game is played to the end without help, or resigned."))


def check_away(table: Table, seat: int, connected: Collection[int]) -> None:
    if seat in connected:
        raise RefusedError(say("{One} {one:is|are} still here.", one=who(table.game.setup, seat)))


def _begin(change: Transaction, holder: str | None, number: int, branch: int | None) -> None:
    table, turn = change.table, change.table.game.turn
    if holder is None:
        raise ForbiddenError(say("You are watching this game."))
    check_fresh(table, number, branch)
    check_live(table)
    if table.actor != holder:
        mover = who(table.game.setup, turn)
        raise ForbiddenError(
            say("It is not your turn: {mover} {mover:is|are} to play.", mover=mover)
        )
    change.mover = turn
    # Playing on is a way to say no. The maker of a draw offer may move while it stands.
    if proposal := table.meta.proposal:
        if turn in proposal.waiting and not table.meta.seats[turn].level:
            change.log("declined", turn, proposal.by, proposal=proposal.kind)
            change.update(proposal=None)
        elif proposal.kind == "takeback":
            change.drop_proposal()


def check_fresh(table: Table, number: int, branch: int | None) -> None:
    if number != table.game.length or branch not in (None, table.meta.branch):
        raise StaleError(say("The game has moved on, so that was not done."))
