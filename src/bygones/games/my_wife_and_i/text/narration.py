"""Each token in plain English, with its rule and the path that a piece travels."""

from collections.abc import Iterator
from dataclasses import replace

from bygones.core.events import Ending, Event
from bygones.core.seats import Viewer
from bygones.core.sentences import Who, say, series, who
from bygones.games.my_wife_and_i.notation import PASS, SPINS
from bygones.games.my_wife_and_i.rules import turns
from bygones.games.my_wife_and_i.rules.kernel import is_lucky, numbers_in_play
from bygones.games.my_wife_and_i.rules.state import BLUE_SPINS, HIGHER_PLAYS, Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, travel
from bygones.games.my_wife_and_i.rules.track import (
    PIECES,
    alongside,
    partner_of,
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
    obstacle,
    piece_of,
    place,
    role,
    short_place,
    spin_name,
    spot,
)
from bygones.games.my_wife_and_i.view import PIECE_IDS, spot_of

__all__ = ["ENDINGS", "narrate", "prompt", "refuse"]

POINTER = "pointer"
_WAYS = ("to {end}", "to {end} via {shop}", "to {end} via {shops} shops")

ENDINGS = (Ending("cleared", 15, "husband and wife have cleared the Custom House together"),)


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    if code >= SPINS:
        return [*_play(before, code), *_further_turn(before, after)]
    outer, inner = turns.numbers_of(code)
    mover, spin = _mover(before), spin_name(outer, inner)
    numbers = say("{outer} outer and {inner} inner", outer=outer, inner=inner)
    text = say(
        "{Mover} {mover:spins|spin} {spin}.", mover=mover, spin=spin if outer == inner else numbers
    )
    gist = say("{mover:spins|spin} {spin}", mover=mover, spin=spin)
    spun = Event("spin", text, 2, int(before.state.turn), POINTER, gist=gist)
    return [spun, *(_opening(before, after) if before.state.opening else _spin(before, after))]


def _opening(before: Position, after: Position) -> Iterator[Event]:
    if before.state.opening != BLUE_SPINS:
        return
    if after.state.opening != HIGHER_PLAYS:
        yield Event("tie", "The outer numbers are equal, so both spin again.", 13)
        return
    text = say(
        "{First} {first:has|have} the higher outer number, and {first:starts|start} with {spin}.",
        first=_mover(after),
        spin=spin_name(*numbers_in_play(after.state)),
    )
    gist = say("{first:goes|go} first", first=_mover(after))
    yield Event("first", text, 13, int(after.state.turn), gist=gist)


def _spin(before: Position, after: Position) -> Iterator[Event]:
    """What a spin does by itself."""
    setup, rules, state = before
    seat, outer, inner = int(state.turn), after.state.outer, after.state.inner
    rule = turns.rule_for(rules, state.placement, seat, outer, inner, state.lucky_doubles)
    if rule == turns.CLEARING:
        for piece in range(side_of(seat), PIECES, 2):
            text = say(
                '{Piece} {piece:clears|clear} the "{corner}" corner and {piece:is|are} OUT.',
                piece=piece_of(setup, piece),
                corner=setup.plan.corner(row_of(state.placement, piece)),
            )
            path = (spot_of(before, piece), spot_of(after, piece))
            yield Event("clear", text, rule, seat, PIECE_IDS[piece], path, "")
    elif rule == turns.LUCKY_DOUBLE:
        text = "A lucky double: 14 to move, and another spin."
        if state.lucky_doubles:
            text = "A second lucky double: 14 to move, and another spin. A third is unlucky."
        yield Event("lucky", text, rule, seat, gist="")
    elif rule != turns.PLAIN_SPIN:
        yield from _setback(before, after, rule)
        if owed := int(state.owed):
            loses = "{mover:loses|lose} {owed:the further turn|the # further turns} still owed"
            gist = say(loses, mover=_mover(before), owed=owed)
            text = say("{Mover} {loses}.", mover=_mover(before), loses=gist)
            yield Event("forfeit", text, rule, seat, gist=gist)


def _setback(before: Position, after: Position, rule: int) -> Iterator[Event]:
    setup, rules, state = before
    seat, mover = int(state.turn), _mover(before)
    spin = spin_name(after.state.outer, after.state.inner)
    cause = spin if rule == turns.BAD_DOUBLE else "a third lucky double"
    pieces = (seat, partner_of(seat)) if rules.couple_setback else (seat,)
    sent = [piece for piece in pieces if spot_of(before, piece) != spot_of(after, piece)]
    for piece in pieces:
        name, path = piece_of(setup, piece), (spot_of(before, piece), spot_of(after, piece))
        if piece in sent:
            text = say("{Cause} sends {piece} back to START.", cause=cause, piece=name)
            gist = say("{mover:goes|go} back to START", mover=mover)
            if setup.players < PIECES:
                sends = "{mover:sends|send} {pieces} back to START"
                gist = say(sends, mover=mover, pieces=[_own(mover, piece)])
            yield Event("setback", text, rule, seat, PIECE_IDS[piece], path, gist)
            continue
        spared = "{Cause} keeps {piece} on START and ends the turn."
        if row_of(state.placement, piece):
            spared = "{Cause} ends the turn, but spares {piece} beyond the road."
        gist = "" if sent or piece != seat else say("{mover:loses|lose} the turn", mover=mover)
        yield Event("spared", say(spared, cause=cause, piece=name), rule, seat, gist=gist)


def _play(before: Position, code: int) -> Iterator[Event]:
    setup, _, state = before
    seat, play = int(state.turn), list(landings(before, code))
    told = [event for landing in play for event in _landing(before, landing)]
    if told:
        yield replace(told[0], gist=_progress(before, play))
        yield from told[1:]
    cannot = "" if play else "cannot move"
    if not is_lucky(state):
        placement = play[-1].after if play else int(state.placement)
        for piece in pieces_played(before):
            if all(landing.piece != piece for landing in play):
                yield replace(_lost_move(before, placement, piece), gist=cannot)
                cannot = ""
    elif code == PASS:
        stuck = "{Couple} {couple:has|have} no way to use the lucky double."
        text = say(stuck, couple=couple_of(setup, side_of(seat)))
        yield Event("blocked", text, turns.LUCKY_DOUBLE, seat, gist=cannot)


def _further_turn(before: Position, after: Position) -> Iterator[Event]:
    if after.state.turn == before.state.turn and not is_lucky(before.state):
        takes = "{Mover} {mover:takes|take} the last of the further turns."
        if after.state.owed:
            takes = "{Mover} {mover:takes|take} a further turn, with {owed} more to come."
        text = say(takes, mover=_mover(before), owed=int(after.state.owed))
        yield Event("owed", text, 12, int(before.state.turn), gist="")


def _progress(position: Position, play: list[Landing]) -> str:
    """Where a play leaves each piece, as one clause."""
    setup, _, state = position
    mover, steps = _mover(position), []
    moved = list(dict.fromkeys(landing.piece for landing in play))
    for piece in moved:
        *shops, end = (s.square for s in play if s.piece == piece and s.square != IMPOSSIBLE)
        to = say(
            _WAYS[min(len(shops), 2)],
            end=short_place(setup.plan, end),
            shop=place(setup.plan, shops[0]) if shops else "",
            shops=len(shops),
        )
        if setup.players < PIECES:
            to = say("{piece} {to}", piece=_own(mover, piece), to=to)
        elif moved != [state.turn]:
            to = say("the {role} {to}", role=role(piece), to=to)
        steps.append(to)
    return say("{mover:moves|move} {steps}", mover=mover, steps=steps)


def _landing(position: Position, landing: Landing) -> Iterator[Event]:
    setup, rules, state = position
    piece, count, is_gain, square, placement, _ = landing
    seat, name, start = int(state.turn), piece_of(setup, piece), square_of(placement, piece)
    if why := obstacle(position, placement, piece, count):
        stays = "{Piece} cannot use the gain and {piece:stays|stay}, as {why}."
        text = say(stays, piece=name, why=why.reason)
        yield Event("blocked", text, 12, seat, path=(spot(start),), gist="")
        return
    passed = (travel(rules, placement, start, rows) for rows in range(1, count))
    path, where = tuple(map(spot, (start, *passed, square))), place(setup.plan, square)
    goes = "{Piece} {piece:moves|move} {count} to {place}."
    if is_gain:
        goes = "{Piece} {piece:goes|go} on {count} to {place}."
    text = say(goes, piece=name, count=count, place=where)
    yield Event("step", text, 12 if is_gain else 7, seat, PIECE_IDS[piece], path, "")
    yield from _meeting(position, landing)
    if gain := rules.gain[square]:
        stops = "{Piece} {piece:stops|stop} at {shop} and {piece:gains|gain} {gain}."
        text = say(stops, piece=name, shop=where, gain=int(gain))
        yield Event("purchase", text, 12, seat, path=(spot(square),), gist="")
    elif earned := int(rules.turns_at[square]):
        further = say("{earned:a further turn|# further turns}", earned=earned)
        stops = "{Piece} {piece:stops|stop} at {shop} and {piece:earns|earn} {turns}."
        text = say(stops, piece=name, shop=where, turns=further)
        gist = say("{mover:earns|earn} {turns}", mover=_mover(position), turns=further)
        yield Event("purchase", text, 12, seat, path=(spot(square),), gist=gist)


def _meeting(position: Position, landing: Landing) -> Iterator[Event]:
    """What becomes of the opponents alongside."""
    setup, _, state = position
    beside, seat = alongside(landing.square), int(state.turn)
    for other in range(1 - side_of(landing.piece), PIECES, 2):
        if square_of(landing.before, other) != beside:
            continue
        rival = piece_of(setup, other)
        if square_of(landing.after, other) == beside:
            safe = "{Rival}, alongside, {rival:is|are} on a safety and {rival:stays|stay}."
            yield Event("safe", say(safe, rival=rival), 11, seat, path=(spot(beside),), gist="")
            continue
        text = say(
            "{Piece} {piece:lands|land} alongside and {piece:sends|send} {rival} back to START.",
            piece=piece_of(setup, landing.piece),
            rival=rival,
        )
        gist = say(
            "{mover:sends|send} {pieces} back to START",
            mover=_mover(position),
            pieces=[say("{rival}", rival=rival)],
        )
        yield Event("capture", text, 11, seat, PIECE_IDS[other], (spot(beside), "start"), gist)


def _lost_move(position: Position, placement: int, piece: int) -> Event:
    setup, rules, state = position
    seat, name, partner = int(state.turn), piece_of(setup, piece), partner_of(piece)
    row, here = row_of(placement, piece), (spot(square_of(placement, piece)),)
    if row >= rules.house and row_of(placement, partner) >= rules.house:
        waits = '{Piece} {piece:waits|wait} on a "{corner}" corner for a spin that clears both.'
        text = say(waits, piece=name, corner=setup.plan.corner(row))
        return Event("wait", text, turns.CLEARING, seat, path=here)
    if row >= rules.house:
        waits = "{Piece} {piece:waits|wait} in the Custom House for the {partner}."
        return Event("wait", say(waits, piece=name, partner=role(partner)), 10, seat, path=here)
    obstacles = [obstacle(position, placement, piece, n) for n in counts_of(position, piece)]
    if not all(obstacles):
        text = say("{Piece} {piece:stays|stay}, as {why}.", piece=name, why=TOGETHER)
        return Event("blocked", text, turns.PLAIN_SPIN, seat, path=here)
    reasons = list(dict.fromkeys(filter(None, obstacles)))
    why = series([each.reason for each in reasons])
    text = say("{Piece} {piece:loses|lose} the move: {why}.", piece=name, why=why)
    return Event("blocked", text, reasons[0].rule, seat, path=here)


def _mover(position: Position) -> Who:
    return who(position.setup, position.state.turn)


def _own(mover: Who, piece: int) -> str:
    return say("{mover:the|your} {role}", mover=mover, role=role(piece))
