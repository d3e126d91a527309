"""What needs consent: a take back, a draw, a resignation and a rematch."""

from bygones.core.play.game import Game
from bygones.core.sentences import listing
from bygones.server.errors import ForbiddenError, RefusedError
from bygones.server.storage.changes import STAND_IN, Proposal, ProposalKind, Result, Sitter
from bygones.server.tables.actions import check_live
from bygones.server.tables.draft import Draft, first_entry
from bygones.server.tables.table import Table

_WISHES = {
    "takeback": "asks to take back a move",
    "draw": "offers a draw",
    "resign": "wants to resign",
    "rematch": "offers a rematch",
}


def wording(table: Table, proposal: Proposal) -> str:
    return f"{table.title(proposal.by)} {_WISHES[proposal.kind]}."


def open_to(table: Table, holder: str | None) -> list[str]:
    """What a device may propose or answer now."""
    proposal, held, played = table.facts.proposal, table.held_by(holder), table.played_by(holder)
    can = []
    if proposal and proposal.by in held:
        can.append("withdraw")
    elif proposal and set(held) & set(proposal.waiting):
        can.append("answer")
    if table.over:
        if held and not proposal and not table.facts.rematch:
            can.append("rematch")
    elif played:
        can.append("resign")
        if not proposal:
            can.append("draw")
            if table.last_move_of(played) is not None:
                can.append("takeback")
    return can


def propose(draft: Draft, holder: str | None, kind: ProposalKind, seat: int | None) -> None:
    table, standing = draft.table, draft.table.facts.proposal
    mine = table.held_by(holder) if kind == "rematch" else table.played_by(holder)
    if not mine or seat not in (None, *mine):
        raise ForbiddenError("That needs a seat of your own.")
    if seat is None:
        seat = table.game.turn if table.game.turn in mine else mine[0]
    if standing and standing.kind == kind != "takeback" and seat in standing.waiting:
        answer(draft, holder, accept=True)  # both asked at once
        return
    if kind not in open_to(table, holder):
        raise _why_not(table, kind)
    asked = [n for n in _asked(table, kind, seat) if n not in mine]
    length = (table.last_move_of(mine) or 0) if kind == "takeback" else 0
    _settle(draft, Proposal(kind=kind, by=seat, waiting=tuple(asked), length=length))


def _why_not(table: Table, kind: ProposalKind) -> RefusedError:
    if kind != "rematch":
        check_live(table)
    if table.facts.proposal:
        return RefusedError(f"{wording(table, table.facts.proposal)} That needs an answer first.")
    if kind == "takeback":
        return RefusedError("You have no move to take back.")
    return RefusedError("The rematch has begun." if table.over else "The game is not over yet.")


def _asked(table: Table, kind: ProposalKind, seat: int) -> list[int]:
    sides = [place.side for place in table.game.setup.seats]
    seats = _seats_for_rematch(table) if kind == "rematch" else table.facts.seats
    people = [n for n, sitter in enumerate(seats) if sitter.kind == "person"]
    return [n for n in people if kind != "resign" or sides[n] == sides[seat]]


def answer(draft: Draft, holder: str | None, accept: bool) -> None:
    proposal, mine = draft.table.facts.proposal, draft.table.held_by(holder)
    if not proposal:
        raise RefusedError("There is nothing to answer.")
    if not set(mine) & {proposal.by, *proposal.waiting}:
        raise ForbiddenError("That is not yours to answer.")
    if accept:
        _settle(draft, proposal.but(waiting=tuple(n for n in proposal.waiting if n not in mine)))
    else:
        draft.note(proposal=None)


def _settle(draft: Draft, proposal: Proposal) -> None:
    draft.note(proposal=proposal if proposal.waiting else None)
    if proposal.waiting:
        return
    match proposal.kind:
        case "takeback":
            draft.take_back(proposal.length)
        case "draw":
            draft.note(agreed=Result(winners=(), text="The game is drawn by agreement."))
        case "resign":
            _resign(draft, proposal.by)
        case "rematch":
            _rematch(draft)


def _resign(draft: Draft, seat: int) -> None:
    """A bot plays the side on, unless that would leave one rival or no people."""
    table, places = draft.table, draft.table.game.setup.seats
    leaving = [n for n, place in enumerate(places) if place.side == places[seat].side]
    for n in leaving:
        draft.reseat(n, resigned=True)
    left = [n for n, sitter in enumerate(table.facts.seats) if not sitter.resigned]
    people = [n for n in left if table.facts.seats[n].kind != "bot"]
    if people and len({places[n].side for n in left}) > 1:
        for n in leaving:
            draft.reseat(n, level=table.facts.seats[n].level or STAND_IN)
        return
    winners, losers = (listing([table.title(n) for n in seats]) for seats in (left, leaving))
    text = f"{winners} {'wins' if len(left) == 1 else 'win'}: {losers} resigned."
    draft.note(agreed=Result(winners=tuple(left), text=text))


def _seats_for_rematch(table: Table) -> tuple[Sitter, ...]:
    """Those who resigned are asked back."""
    return tuple(
        sitter.but(
            resigned=False, level=None if sitter.resigned and sitter.holder else sitter.level
        )
        for sitter in table.facts.seats
    )


def _rematch(draft: Draft) -> None:
    facts, seats = draft.table.facts, _seats_for_rematch(draft.table)
    game, moved_along = Game(draft.table.game.setup), (*seats[1:], seats[0])
    draft.sequel = first_entry(
        game, moved_along, facts.host, own_dice=facts.own_dice, hints=facts.hints
    )
    draft.note(rematch=draft.sequel.table_id)
