"""What needs consent: a take back, a draw, a resignation, a rematch and going on elsewhere.

Every person who is still in the game must agree, whether here, away or minded by a bot.
"""

from collections.abc import Collection, Sequence

from bygones.core.play import story
from bygones.core.play.standing import side_of
from bygones.core.sentences import paragraph, say
from bygones.service.changes import STAND_IN, Proposal, ProposalKind, Result
from bygones.service.errors import ForbiddenError, RefusedError
from bygones.service.protocol.models import Action
from bygones.service.tables import clocks, next_tables, takebacks, wording
from bygones.service.tables.moves import check_away, check_live, check_unrated
from bygones.service.tables.table import Table
from bygones.service.tables.transaction import Transaction


def open_to(table: Table, holder: str | None, still_in: Sequence[int]) -> list[Action]:
    """What a device may propose or answer now."""
    proposal, held = table.meta.proposal, table.held_by(holder)
    can: list[Action] = []
    if table.meta.rated:
        return ["resign"] if held and not table.over else can
    if proposal and proposal.by in held:
        can.append("withdraw")
    if proposal and set(held) & set(proposal.waiting):
        can.append("answer")
    if table.over:
        if held and not proposal and not table.meta.rematch:
            can.append("rematch")
    elif mine := [seat for seat in table.played_by(holder) if seat in still_in]:
        can.append("resign")
        if not proposal:
            if not table.awaits_someone:
                can.append("draw")
            point = takebacks.point_for(table, holder, mine)
            if point and not takebacks.is_barred(table, point.length):
                can.append("takeback")
    return can


def propose(
    change: Transaction,
    holder: str | None,
    kind: ProposalKind,
    seat: int | None,
    connected: Collection[int] = (),
) -> None:
    pending = change.table.meta.proposal
    waited_for = pending and set(change.table.held_by(holder)) & set(pending.waiting)
    if pending and waited_for and pending.kind == kind not in ("takeback", "continue"):
        answer(change, holder, accept=True)  # both asked at once
    else:
        _put(change, draw_up(change, holder, kind, seat, connected))


def draw_up(
    change: Transaction,
    holder: str | None,
    kind: ProposalKind,
    seat: int | None,
    connected: Collection[int],
) -> Proposal:
    """The proposal that a device would make, if it may. To `continue`, `seat` is the absent one."""
    table, held = change.table, change.table.held_by(holder)
    mine = _proposers(table, holder, kind, None if kind == "continue" else seat)
    by = table.game.turn if table.game.turn in mine else mine[0]
    made, asked = Proposal(kind, by, (), number=table.version + 1), _people_in(table)
    if kind == "rematch":
        asked = next_tables.invite_to_rematch(change, {*held, *connected})
    elif kind == "resign":
        asked = [n for n in asked if n in side_of(table.game.setup, by)]
    elif kind == "draw" and table.awaits_someone:
        raise RefusedError(say("A draw needs every player, and a seat is still empty."))
    elif kind == "continue":
        if seat is None or seat not in next_tables.can_go_without(table, holder):
            raise RefusedError("Name the seat of another player who is still in the game.")
        check_away(table, seat, connected)
        change.check_room_in_log()
        asked = [n for n in asked if n in connected]
        made = made.but(without=seat, keeping=tuple(sorted({*held, *asked})))
    elif kind == "takeback":
        if not (point := takebacks.point_for(table, holder, mine)):
            raise RefusedError(say("You have no move to take back."))
        takebacks.check_not_barred(table, point.length)
        made = made.but(by=point.seat, length=point.length)
        if takebacks.spins_again(table, point.length):  # even those at this device must agree
            held = [n for n in held if n == point.seat or table.meta.seats[n].level]
    return made.but(waiting=tuple(n for n in asked if n not in held))


def correct(change: Transaction, holder: str | None, number: int, token: str) -> None:
    table, held = change.table, change.table.held_by(holder)
    mine = _proposers(table, holder, "takeback", None)
    if number not in takebacks.correctable(table, holder):
        raise RefusedError(say("Only what you have entered since the last move can be corrected."))
    takebacks.check_not_barred(table, number)
    trial = table.game.copy(number)
    for one in token, *table.game.history[number + 1 :]:
        trial.play(one)
    seat = table.origins[number].seat
    proposal = Proposal(
        kind="takeback",
        by=seat if seat in mine else mine[0],
        waiting=tuple(n for n in _people_in(table) if n not in held),
        length=number,
        correction=trial.history[number],
        number=table.version + 1,
    )
    _put(change, proposal)


def answer(
    change: Transaction, holder: str | None, accept: bool, number: int | None = None
) -> None:
    proposal, held = change.table.meta.proposal, change.table.held_by(holder)
    mine = [n for n in held if proposal and n in proposal.waiting]
    is_maker = proposal and proposal.by in held
    if number is not None and not (proposal and proposal.number == number and (mine or is_maker)):
        return  # a second tap, or one that came too late
    if not proposal:
        raise RefusedError(say("There is nothing to answer."))
    if not mine and not is_maker:
        raise ForbiddenError(say("That is not yours to answer."))
    if not accept:
        if mine:
            change.log("declined", mine[0], proposal.by, proposal=proposal.kind)
        else:
            change.log("withdrawn", proposal.by, proposal=proposal.kind)
        change.update(proposal=None)
    elif mine:
        change.log("agreed", mine[0], *mine, proposal=proposal.kind)
        excuse(change, *mine)


def excuse(change: Transaction, *seats: int) -> None:
    """The proposal need no longer wait for these seats."""
    proposal = change.table.meta.proposal
    assert proposal
    _settle(change, proposal.but(waiting=tuple(n for n in proposal.waiting if n not in seats)))


def _proposers(table: Table, holder: str | None, kind: ProposalKind, seat: int | None) -> list[int]:
    """The seats for which a device can propose this now. It raises if there are none."""
    mine = table.held_by(holder) if kind == "rematch" else table.played_by(holder)
    if not mine or seat not in (None, *mine):
        raise ForbiddenError(say("That needs a seat of your own."))
    mine = mine if seat is None else [seat]
    if kind != "resign":
        check_unrated(table)
    if kind != "rematch":
        check_live(table)
        if not (mine := [n for n in mine if n in table.still_in]):
            raise RefusedError(say("You are out of the game."))
    if (pending := table.meta.proposal) and kind != "resign":
        text = wording.proposal(table, pending)
        raise RefusedError(paragraph([text, say("That needs an answer first.")]))
    if kind == "rematch" and (table.meta.rematch or not table.over):
        raise RefusedError(
            say("The rematch has begun.") if table.over else say("The game is not over yet.")
        )
    return mine


def _people_in(table: Table) -> list[int]:
    return [seat for seat in table.still_in if table.meta.seats[seat].holder]


def _put(change: Transaction, proposal: Proposal) -> None:
    if proposal.waiting or proposal.kind != "resign":
        change.check_room_in_log()
    change.drop_proposal()
    if proposal.waiting:
        move, turns = "", 0
        absent = [proposal.without] if proposal.kind == "continue" else []
        if proposal.kind == "takeback" and not proposal.correction:
            move, turns = takebacks.undone(change.table, proposal.length)
        change.log("proposed", proposal.by, *absent, proposal=proposal.kind, text=move, turns=turns)
    _settle(change, proposal)


def _settle(change: Transaction, proposal: Proposal) -> None:
    change.update(proposal=proposal if proposal.waiting else None)
    if proposal.waiting:
        return
    match proposal.kind:
        case "takeback":
            takebacks.carry_out(change, proposal)
        case "draw":
            change.update(agreed=Result(winners=(), text=str(wording.AGREED_DRAW)))
            change.log("drawn")
        case "resign":
            resign(change, proposal.by)
        case "rematch":
            next_tables.begin_rematch(change)
        case "continue":
            next_tables.begin_continuation(change, proposal)


def run_out(change: Transaction) -> None:
    """If the time of the seat on turn is up, it resigns, and no partner is asked."""
    if clocks.has_run_out(change.table):
        change.drop_proposal()
        resign(change, change.table.game.turn, timed_out=True)


def resign(change: Transaction, seat: int, *, timed_out: bool = False) -> None:
    """While a person is left and has a rival, a bot plays the side on. It cannot win."""
    table, leaving = change.table, side_of(change.table.game.setup, seat)
    for n in leaving:
        change.reseat(n, resigned=True, timed_out=timed_out)
    change.log("timed-out" if timed_out else "resigned", seat, *leaving)
    left = [table.meta.seats[n] for n in table.still_in]
    if not table.over and any(one.holder or not one.level for one in left):
        for n in leaving:
            change.reseat(n, level=table.meta.seats[n].level or STAND_IN)
        return
    change.update(agreed=Result(winners=tuple(table.still_in), text=""))
    result = table.game.result
    assert result
    text = str(story.verdict(table.game.setup, result))
    change.update(agreed=Result(winners=result.winners, text=text))
