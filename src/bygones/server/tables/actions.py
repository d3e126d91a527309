"""Moves and changes of seat. Each checks that its `holder` may do it, then writes on the draft."""

import hmac
from collections.abc import Collection

from bygones.core.seats import CHANCE
from bygones.server.errors import ForbiddenError, RefusedError, StaleError
from bygones.server.tables.draft import Draft
from bygones.server.tables.table import Table


def move(draft: Draft, holder: str | None, number: int, branch: int | None, token: str) -> None:
    _begin_turn(draft, holder, number, branch)
    if draft.table.game.to_move == CHANCE and not draft.table.facts.own_dice:
        raise RefusedError("The server spins and draws at this table.")
    draft.play(token)


def spin(draft: Draft, holder: str | None, number: int, branch: int | None) -> None:
    _begin_turn(draft, holder, number, branch)
    if draft.table.game.to_move != CHANCE:
        raise RefusedError("There is nothing to spin now.")
    if draft.table.facts.own_dice:
        raise RefusedError("This table uses its own dice: enter what they show.")
    draft.spin()


def bot_move(draft: Draft, number: int, branch: int, token: str) -> None:
    _check_fresh(draft.table, number, branch)
    if not draft.table.bot_to_move:
        raise StaleError("No bot is to move.")
    draft.play(token)


def _begin_turn(draft: Draft, holder: str | None, number: int, branch: int | None) -> None:
    table = draft.table
    if holder is None:
        raise ForbiddenError("You are watching this game.")
    _check_fresh(table, number, branch)
    check_live(table)
    if table.actor != holder:
        raise ForbiddenError(f"It is not your turn: {table.title(table.game.turn)} is to play.")
    proposal = table.facts.proposal
    # Playing on is a way to say no. The maker of a draw offer may move while it stands.
    if proposal and (proposal.kind == "takeback" or table.game.turn in proposal.waiting):
        draft.note(proposal=None)


def _check_fresh(table: Table, number: int, branch: int | None) -> None:
    if number != table.game.length or branch not in (None, table.facts.branch):
        raise StaleError("The game has moved on, so that move was not played.")


def check_live(table: Table) -> None:
    if table.over:
        raise RefusedError("The game is over.")


def check_held(table: Table, holder: str | None, seat: int) -> None:
    if seat not in table.held_by(holder):
        raise ForbiddenError("That seat is not yours.")


def join(draft: Draft, holder: str, invitation: str, name: str, seat: int | None) -> None:
    facts = draft.table.facts
    if not hmac.compare_digest(invitation.encode(), facts.invitation.encode()):
        raise ForbiddenError("That invitation is not for this table.")
    free = [
        n for n, sitter in enumerate(facts.seats) if sitter.kind == "open" and seat in (None, n)
    ]
    if not free:
        taken = "Every seat is taken" if seat is None else "That seat is not open"
        raise RefusedError(f"{taken}, but you can watch.")
    draft.reseat(free[0], holder=holder, name=name or facts.seats[free[0]].name)
    if facts.proposal:  # it was made without the newcomer
        draft.note(proposal=None)


def rename(draft: Draft, holder: str | None, seat: int, name: str) -> None:
    check_held(draft.table, holder, seat)
    draft.reseat(seat, name=name)


def hand_to_bot(
    draft: Draft, holder: str | None, seat: int, level: str, connected: Collection[int]
) -> None:
    table = draft.table
    check_live(table)
    if seat not in table.held_by(holder):
        if holder != table.facts.host or seat >= table.game.players:
            raise ForbiddenError("Only the host can hand another's seat to a bot.")
        if seat in connected:
            raise RefusedError(f"{table.title(seat)} is still here.")
    if table.facts.seats[seat].kind == "bot":
        raise RefusedError(f"A bot already plays {table.title(seat)}.")
    draft.reseat(seat, level=level)
    draft.note(proposal=None)


def reclaimable(table: Table, holder: str | None) -> list[int]:
    seats = table.facts.seats
    return [n for n in table.held_by(holder) if seats[n].level and not seats[n].resigned]


def reclaim(draft: Draft, holder: str | None, seat: int) -> None:
    check_held(draft.table, holder, seat)
    if seat not in reclaimable(draft.table, holder):
        raise RefusedError("No bot is minding that seat for you.")
    draft.reseat(seat, level=None)
    draft.note(proposal=None)
