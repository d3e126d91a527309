"""Each token in plain English, with its rule and the path that a piece travels."""

from collections.abc import Iterator
from itertools import groupby

from bygones.core.events import Ending, Event
from bygones.core.seats import CHANCE, Viewer
from bygones.games.my_wife_and_i.notation import LUCKY_MOVES, PASS, SPINS
from bygones.games.my_wife_and_i.rules import turns
from bygones.games.my_wife_and_i.rules.kernel import is_lucky, numbers_in_play
from bygones.games.my_wife_and_i.rules.state import BLUE_SPINS, HIGHER_PLAYS, Position
from bygones.games.my_wife_and_i.rules.steps import travel
from bygones.games.my_wife_and_i.rules.track import (
    PIECES,
    partner_of,
    row_of,
    side_of,
    square_of,
)
from bygones.games.my_wife_and_i.text.moves import (
    Landing,
    Step,
    counts_of,
    landings,
    legal_steps,
    pieces_played,
)
from bygones.games.my_wife_and_i.text.refusals import refuse
from bygones.games.my_wife_and_i.text.words import (
    couple_name,
    obstacle,
    piece_name,
    place,
    role,
    spot,
)
from bygones.games.my_wife_and_i.view import PIECE_IDS, spot_of

__all__ = ["ENDINGS", "narrate", "prompt", "refuse"]

POINTER = "pointer"

ENDINGS = (Ending("cleared", 15, "husband and wife have cleared the Custom House together"),)


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    if code >= SPINS:
        return list(_play(before, code))
    seat = int(before.state.turn)
    outer, inner = turns.numbers_of(code)
    numbers = f"double {outer}" if outer == inner else f"{outer} outer and {inner} inner"
    spin = Event("spin", f"{_name(before, seat)} spins {numbers}.", 2, seat, POINTER)
    return [spin, *(_opening(before, after) if before.state.opening else _spin(before, after))]


def prompt(position: Position) -> str:
    state = position.state
    name = _name(position, state.turn)
    if state.to_move == CHANCE:
        if state.opening:
            return f"{name}: spin to see who goes first."
        return f"{name}: spin{' again' if state.lucky_doubles else ''}."
    plays = legal_steps(position)
    if plays == [[]]:
        return f"{name}: nothing can move, so pass."
    if not is_lucky(state):
        return f"{name}: move {_orders(position, plays, 'and')}."
    small = [play for play in plays if sum(step.rows for step in play) < LUCKY_MOVES]
    ways = [f"{LUCKY_MOVES}, with one piece or split between both"] if small != plays else []
    ways += [_orders(position, small, "or")] if small else []
    return f"{name}: move {', or '.join(ways)}."


def _orders(position: Position, plays: list[list[Step]], joint: str) -> str:
    """The husband 5 and the wife 2 or 3."""
    steps = sorted({step for play in plays for step in play})
    return f" {joint} ".join(
        ("" if position.setup.players == PIECES else f"the {role(piece)} ")
        + " or ".join(str(step.rows) for step in counts)
        for piece, counts in groupby(steps, key=lambda step: step.piece)
    )


def _opening(before: Position, after: Position) -> Iterator[Event]:
    if before.state.opening != BLUE_SPINS:
        return
    if after.state.opening != HIGHER_PLAYS:
        yield Event("tie", "The outer numbers are equal, so both spin again.", 13)
        return
    first = int(after.state.turn)
    outer, inner = numbers_in_play(after.state)
    text = f"{_name(after, first)} has the higher outer number and plays first: {outer}/{inner}."
    yield Event("first", text, 13, first)


def _spin(before: Position, after: Position) -> Iterator[Event]:
    """What a spin does by itself."""
    _, rules, state = before
    seat, outer, inner = int(state.turn), after.state.outer, after.state.inner
    rule = turns.rule_for(rules, state.placement, seat, outer, inner, state.lucky_doubles)
    if rule == turns.CLEARING:
        for piece in range(side_of(seat), PIECES, 2):
            corner = before.setup.plan.corner(row_of(state.placement, piece))
            text = f'{piece_name(piece)} clears the "{corner}" corner and is OUT.'
            yield _journey("clear", text, rule, before, after, piece)
    elif rule == turns.LUCKY_DOUBLE:
        warning = " A third would mean going back to START." if state.lucky_doubles else ""
        text = f"A lucky double: {LUCKY_MOVES} to move, and another spin.{warning}"
        yield Event("lucky", text, rule, seat)
    elif rule != turns.PLAIN_SPIN:
        yield from _setback(before, after, rule)


def _setback(before: Position, after: Position, rule: int) -> Iterator[Event]:
    seat = int(before.state.turn)
    cause = f"Double {after.state.outer}" if rule == turns.BAD_DOUBLE else "A third lucky double"
    for piece in (seat, partner_of(seat)) if before.rules.couple_setback else (seat,):
        name = piece_name(piece)
        if row_of(after.state.placement, piece):
            text = f"{cause} spares {name}, who is past the road, but ends the turn."
            yield Event("spared", text, rule, seat)
        elif row_of(before.state.placement, piece):
            yield _journey(
                "setback", f"{cause} sends {name} back to START.", rule, before, after, piece
            )
        else:
            yield Event("spared", f"{cause} keeps {name} on START and ends the turn.", rule, seat)


def _play(before: Position, code: int) -> Iterator[Event]:
    state = before.state
    placement, moved = int(state.placement), set()
    for landing in landings(before, code):
        yield from _landing(before, landing)
        placement = landing.after
        moved.add(landing.piece)
    if not is_lucky(state):
        for piece in pieces_played(before):
            if piece not in moved:
                yield _lost_move(before, placement, piece)
    elif code == PASS:
        text = f"{couple_name(side_of(state.turn))} has no way to use the lucky double."
        yield Event("blocked", text, turns.LUCKY_DOUBLE, int(state.turn))


def _landing(position: Position, landing: Landing) -> Iterator[Event]:
    setup, rules, state = position
    piece, count, is_gain, square, placement, _ = landing
    seat, name, start = int(state.turn), piece_name(piece), square_of(placement, piece)
    if why := obstacle(position, placement, piece, count):
        text = f"{name} cannot use the gain and stays, as {why.reason}."
        yield Event("blocked", text, 12, seat, path=(spot(start),))
        return
    passed = (travel(rules, placement, start, rows) for rows in range(1, count))
    path, where = tuple(map(spot, (start, *passed, square))), place(setup.plan, square)
    verb, rule = ("goes on", 12) if is_gain else ("moves", 7)
    yield Event("step", f"{name} {verb} {count} to {where}.", rule, seat, PIECE_IDS[piece], path)
    yield from _meeting(position, landing)
    if gain := rules.gain[square]:
        text = f"{name} stops at {where} and gains {gain}."
        yield Event("purchase", text, 12, seat, path=(spot(square),))


def _meeting(position: Position, landing: Landing) -> Iterator[Event]:
    """What becomes of the opponents alongside."""
    alongside, seat = landing.square ^ 1, int(position.state.turn)
    for other in range(1 - side_of(landing.piece), PIECES, 2):
        if square_of(landing.before, other) != alongside:
            continue
        if square_of(landing.after, other) == alongside:
            text = f"{piece_name(other)}, alongside, is on a safety and stays."
            yield Event("safe", text, 11, seat, path=(spot(alongside),))
        else:
            mover, victim = piece_name(landing.piece), piece_name(other)
            text = f"{mover} lands alongside {victim}, who goes back to START."
            yield Event("capture", text, 11, seat, PIECE_IDS[other], (spot(alongside), "start"))


def _lost_move(position: Position, placement: int, piece: int) -> Event:
    seat, name = int(position.state.turn), piece_name(piece)
    here = (spot(square_of(placement, piece)),)
    if _in_house(position, placement, piece):
        ready = _in_house(position, placement, partner_of(piece))
        corner = position.setup.plan.corner(row_of(placement, piece))
        if ready:
            text = f'{name} waits on a "{corner}" corner for a spin that clears them both.'
            return Event("wait", text, turns.CLEARING, seat, path=here)
        text = f"{name} waits in the Custom House for the {role(partner_of(piece))}."
        return Event("wait", text, 10, seat, path=here)
    obstacles = [obstacle(position, placement, piece, n) for n in counts_of(position, piece)]
    reasons = dict.fromkeys(filter(None, obstacles))
    text = f"{name} loses the move: {'; '.join(why.reason for why in reasons)}."
    return Event("blocked", text, next(iter(reasons)).rule, seat, path=here)


def _journey(
    kind: str, text: str, rule: int, before: Position, after: Position, piece: int
) -> Event:
    path = (spot_of(before, piece), spot_of(after, piece))
    return Event(kind, text, rule, int(before.state.turn), PIECE_IDS[piece], path)


def _in_house(position: Position, placement: int, piece: int) -> bool:
    return bool(row_of(placement, piece) >= position.rules.house)


def _name(position: Position, seat: int) -> str:
    return position.setup.seats[seat].name
