"""Each token in sentences, with its rule and the path that a piece travels."""

from collections.abc import Iterator
from dataclasses import replace

from bygones.core.events import Ending, Event
from bygones.core.seats import Viewer
from bygones.core.sentences import Who, paragraph, say, who
from bygones.games.my_wife_and_i.notation import PASS, SPINS
from bygones.games.my_wife_and_i.rules import turns
from bygones.games.my_wife_and_i.rules.kernel import is_lucky, numbers_in_play
from bygones.games.my_wife_and_i.rules.state import BLUE_SPINS, HIGHER_PLAYS, Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, travel
from bygones.games.my_wife_and_i.rules.track import (
    PIECES,
    alongside,
    lane_at,
    partner_of,
    row_at,
    row_of,
    side_of,
    square_of,
)
from bygones.games.my_wife_and_i.text.moves import Landing, counts_of, landings, pieces_played
from bygones.games.my_wife_and_i.text.prompts import prompt
from bygones.games.my_wife_and_i.text.refusals import refuse
from bygones.games.my_wife_and_i.text.words import (
    TOGETHER,
    couple_of,
    goes_back,
    obstacle,
    piece_of,
    role,
    shop_name,
    spot,
)
from bygones.games.my_wife_and_i.view import PIECE_IDS, spot_of

__all__ = ["ENDINGS", "narrate", "prompt", "refuse"]

POINTER = "pointer"

ENDINGS = (Ending("cleared", 15, say("husband and wife have cleared the Custom House together")),)


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    if code >= SPINS:
        return [*_play(before, code), *_further_turn(before, after)]
    outer, inner = map(int, turns.numbers_of(code))
    mover = _mover(before)
    if outer == inner:
        text = gist = say("{Mover} {mover:spins|spin} double {outer}.", mover=mover, outer=outer)
    else:
        spin = {"mover": mover, "outer": outer, "inner": inner}
        text = say("{Mover} {mover:spins|spin} {outer} outer and {inner} inner.", **spin)
        gist = say("{Mover} {mover:spins|spin} {outer} and {inner}.", **spin)
    spun = Event("spin", text, 2, int(before.state.turn), POINTER, gist=gist)
    return [spun, *(_opening(before, after) if before.state.opening else _spin(before, after))]


def _opening(before: Position, after: Position) -> Iterator[Event]:
    if before.state.opening != BLUE_SPINS:
        return
    if after.state.opening != HIGHER_PLAYS:
        yield Event("tie", say("The outer numbers are equal, so both spin again."), 13)
        return
    outer, inner = map(int, numbers_in_play(after.state))
    text = say(
        "{Mover} {mover:has|have} the higher outer number, and {mover:starts|start} with {outer} "
        "and {inner}.",
        mover=_mover(after),
        outer=outer,
        inner=inner,
    )
    gist = say("{Mover} {mover:goes|go} first.", mover=_mover(after))
    yield Event("first", text, 13, int(after.state.turn), gist=gist)


def _spin(before: Position, after: Position) -> Iterator[Event]:
    """What a spin does by itself."""
    setup, rules, state = before
    seat, outer, inner = int(state.turn), after.state.outer, after.state.inner
    rule = turns.rule_for(rules, state.placement, seat, outer, inner, state.lucky_doubles)
    if rule == turns.CLEARING:
        for piece in range(side_of(seat), PIECES, 2):
            text = say(
                "{Piece} {piece:clears|clear} a corner marked {corner} and {piece:is|are} OUT.",
                piece=piece_of(setup, piece),
                corner=int(setup.plan.corner(row_of(state.placement, piece))),
            )
            path = (spot_of(before, piece), spot_of(after, piece))
            yield Event("clear", text, rule, seat, PIECE_IDS[piece], path, "")
    elif rule == turns.LUCKY_DOUBLE:
        text = say(
            "A second lucky double: 14 to move, and another spin. A third is unlucky."
            if state.lucky_doubles
            else "A lucky double: 14 to move, and another spin."
        )
        yield Event("lucky", text, rule, seat, gist="")
    elif rule != turns.PLAIN_SPIN:
        yield from _setback(before, after, rule)
        if state.owed:
            text = say(
                "{Mover} {mover:loses|lose} {owed:the further turn|the # further turns} still "
                "owed.",
                mover=_mover(before),
                owed=int(state.owed),
            )
            yield Event("forfeit", text, rule, seat)


def _setback(before: Position, after: Position, rule: int) -> Iterator[Event]:
    setup, rules, state = before
    seat = int(state.turn)
    unlucky = say("A third lucky double is one too many.")
    if rule == turns.BAD_DOUBLE:
        unlucky = say("Double {outer} is unlucky.", outer=int(after.state.outer))
    for piece in (seat, partner_of(seat)) if rules.couple_setback else (seat,):
        name, path = piece_of(setup, piece), (spot_of(before, piece), spot_of(after, piece))
        sent = path[0] != path[1]
        if sent:
            fate = goes_back(name)
        elif row_of(state.placement, piece):
            fate = say("{Piece} {piece:is|are} past the road, and {piece:stays|stay}.", piece=name)
        else:
            fate = say("{Piece} {piece:stays|stay} on START.", piece=name)
        text = paragraph([unlucky, fate]) if piece == seat else fate
        gist = fate if rule == turns.BAD_DOUBLE else text
        if sent:
            yield Event("setback", text, rule, seat, PIECE_IDS[piece], path, gist)
        else:
            yield Event("spared", text, rule, seat, gist=gist)


def _play(before: Position, code: int) -> Iterator[Event]:
    setup, _, state = before
    seat, play = int(state.turn), list(landings(before, code))
    for landing in play:
        yield from _landing(before, landing, "" if landing.is_gain else _end(before, landing, play))
    cannot = "" if play else say("{Mover} cannot move.", mover=_mover(before))
    if not is_lucky(state):
        placement = play[-1].after if play else int(state.placement)
        for piece in pieces_played(before):
            if all(landing.piece != piece for landing in play):
                yield replace(_lost_move(before, placement, piece), gist=cannot)
                cannot = ""
    elif code == PASS:
        couple = couple_of(setup, side_of(seat))
        text = say("{Couple} {couple:has|have} no way to use the lucky double.", couple=couple)
        yield Event("blocked", text, turns.LUCKY_DOUBLE, seat, gist=cannot)


def _further_turn(before: Position, after: Position) -> Iterator[Event]:
    if after.state.turn == before.state.turn and not is_lucky(before.state):
        text = say(
            "{Mover} {mover:takes|take} {owed:0=the last of the further turns"
            "|other=a further turn, with # more to come}.",
            mover=_mover(before),
            owed=int(after.state.owed),
        )
        yield Event("owed", text, 12, int(before.state.turn), gist="")


def _end(position: Position, first: Landing, play: list[Landing]) -> str:
    """Where a step and its purchases leave the piece."""
    setup, rules, state = position
    *shops, end = (s.square for s in play if s.piece == first.piece and s.square != IMPOSSIBLE)
    row, name = int(row_at(end)), piece_of(setup, first.piece)
    if setup.players < PIECES and not state.opening:  # the spin has just named the player
        name = say("{mover:the|your} {role}", mover=_mover(position), role=role(first.piece))
    if row >= rules.house:
        return say("{Piece} {piece:enters|enter} the Custom House.", piece=name)
    if row > rules.road:
        return say("{Piece} {piece:goes|go} to row {row}, in the Exit Aisle.", piece=name, row=row)
    if not shops:
        return say("{Piece} {piece:goes|go} to row {row}.", piece=name, row=row)
    return say(
        "{Piece} {piece:goes|go} to row {row} via {shops:a shop|# shops}.",
        piece=name,
        row=row,
        shops=len(shops),
    )


def _landing(position: Position, landing: Landing, gist: str) -> Iterator[Event]:
    setup, rules, state = position
    piece, count, is_gain, square, placement, _ = landing
    seat, name, start = int(state.turn), piece_of(setup, piece), square_of(placement, piece)
    if square == IMPOSSIBLE and (why := obstacle(position, placement, piece, count)):
        text = say("{Piece} {piece:stays|stay} at the shop: {why}.", piece=name, why=why.reason)
        yield Event("blocked", text, 12, seat, path=(spot(start),), gist="")
        return
    passed = (travel(rules, placement, start, rows) for rows in range(1, count))
    path = tuple(map(spot, (start, *passed, square)))
    text = _step(position, name, int(count), int(row_at(square)))
    yield Event("step", text, 12 if is_gain else 7, seat, PIECE_IDS[piece], path, gist)
    yield from _meeting(position, landing)
    if not (purchase := setup.plan.purchase(row_at(square), lane_at(square))):
        return
    shop, here = shop_name(setup, purchase), (spot(square),)
    if rules.owes_turns:
        text = say(
            "{shop}: {mover} {mover:earns|earn} {turns:a further turn|# further turns}.",
            shop=shop,
            mover=_mover(position),
            turns=purchase.gain,
        )
        yield Event("purchase", text, 12, seat, path=here, gist=text)
    else:
        text = say(
            "{shop}: {piece} {piece:gains|gain} {gain:a square|# squares}.",
            shop=shop,
            piece=name,
            gain=purchase.gain,
        )
        yield Event("purchase", text, 12, seat, path=here, gist="")


def _step(position: Position, piece: Who | str, count: int, row: int) -> str:
    plan = position.setup.plan
    if row >= plan.house:
        return say(
            "{Piece} {piece:moves|move} {count} into the Custom House, to a corner marked "
            "{corner}.",
            piece=piece,
            count=count,
            corner=plan.corner(row),
        )
    return say(
        "{Piece} {piece:moves|move} {count} to row {row}, in the Exit Aisle."
        if row > plan.road
        else "{Piece} {piece:moves|move} {count} to row {row}.",
        piece=piece,
        count=count,
        row=row,
    )


def _meeting(position: Position, landing: Landing) -> Iterator[Event]:
    """What becomes of the opponents alongside."""
    setup, _, state = position
    beside, seat = alongside(landing.square), int(state.turn)
    for other in range(1 - side_of(landing.piece), PIECES, 2):
        if square_of(landing.before, other) != beside:
            continue
        rival = piece_of(setup, other)
        if square_of(landing.after, other) == beside:
            text = say(
                "{Rival}, alongside, {rival:is|are} on a safety and {rival:stays|stay}.",
                rival=rival,
            )
            yield Event("safe", text, 11, seat, path=(spot(beside),), gist="")
            continue
        text = say(
            "{Piece} {piece:lands|land} alongside, so {rival} {rival:goes|go} back to START.",
            piece=piece_of(setup, landing.piece),
            rival=rival,
        )
        path = spot(beside), "start"
        yield Event("capture", text, 11, seat, PIECE_IDS[other], path, goes_back(rival))


def _lost_move(position: Position, placement: int, piece: int) -> Event:
    setup, rules, state = position
    seat, name, partner = int(state.turn), piece_of(setup, piece), partner_of(piece)
    row, here = row_of(placement, piece), (spot(square_of(placement, piece)),)
    if row >= rules.house and row_of(placement, partner) >= rules.house:
        text = say(
            "{Piece} {piece:waits|wait} on a corner marked {corner} for a spin that clears both.",
            piece=name,
            corner=int(setup.plan.corner(row)),
        )
        return Event("wait", text, turns.CLEARING, seat, path=here)
    if row >= rules.house:
        text = say(
            "{Piece} {piece:waits|wait} in the Custom House for the {role}.",
            piece=name,
            role=role(partner),
        )
        return Event("wait", text, 10, seat, path=here)
    # With several counts, someone in the way is more to the point than one that does not fit.
    rule, why = min(
        obstacle(position, placement, piece, count) or (0, TOGETHER)
        for count in counts_of(position, piece)
    )
    text = say("{Piece} {piece:loses|lose} the move: {why}.", piece=name, why=why)
    return Event("blocked", text, rule or turns.PLAIN_SPIN, seat, path=here)


def _mover(position: Position) -> Who:
    return who(position.setup, position.state.turn)
