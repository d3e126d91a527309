"""Moves and spins. Each checks that its `holder` may make it, then writes on the transaction."""

from bygones.core.seats import CHANCE
from bygones.core.sentences import say, who
from bygones.server.errors import ForbiddenError, RefusedError, StaleError
from bygones.server.tables.table import Table
from bygones.server.tables.transaction import Transaction


def move(
    change: Transaction, holder: str | None, number: int, branch: int | None, token: str
) -> None:
    _begin(change, holder, number, branch)
    if change.table.game.to_move == CHANCE and not change.table.meta.own_dice:
        raise RefusedError("The server spins and draws at this table.")
    change.play(token)


def spin(change: Transaction, holder: str | None, number: int, branch: int | None) -> None:
    _begin(change, holder, number, branch)
    if change.table.game.to_move != CHANCE:
        raise RefusedError("There is nothing to spin now.")
    if change.table.meta.own_dice:
        raise RefusedError("This table uses its own dice: enter what they show.")
    change.spin()


def bot_move(change: Transaction, number: int, branch: int, token: str) -> None:
    _check_fresh(change.table, number, branch)
    if not change.table.bot_to_move:
        raise StaleError("No bot is to move.")
    change.play(token)


def check_live(table: Table) -> None:
    if table.over:
        raise RefusedError("The game is over.")


def _begin(change: Transaction, holder: str | None, number: int, branch: int | None) -> None:
    table, turn = change.table, change.table.game.turn
    if holder is None:
        raise ForbiddenError("You are watching this game.")
    _check_fresh(table, number, branch)
    check_live(table)
    if table.actor != holder:
        mover = who(table.game.setup, turn)
        raise ForbiddenError(
            say("It is not your turn: {mover} {mover:is|are} to play.", mover=mover)
        )
    change.acting = turn
    # Playing on is a way to say no. The maker of a draw offer may move while it stands.
    if proposal := table.meta.proposal:
        if turn in proposal.waiting and not table.meta.seats[turn].level:
            change.log("declined", turn, proposal.by, proposal=proposal.kind)
            change.update(proposal=None)
        elif proposal.kind == "takeback":
            change.drop_proposal()


def _check_fresh(table: Table, number: int, branch: int | None) -> None:
    if number != table.game.length or branch not in (None, table.meta.branch):
        raise StaleError("The game has moved on, so that move was not played.")
