"""PA-KA in words: what each token did, and which rule a refused one breaks."""

from bygones.core.events import Ending, Event, Refusal
from bygones.core.seats import OVER, Viewer
from bygones.core.sentences import listing
from bygones.games.pa_ka.notation import (
    CHOOSE,
    DRAW,
    LONGEST_ROW,
    MISS,
    ROWS,
    SPIN,
    SPINNERS,
)
from bygones.games.pa_ka.rules.grid import ROW_START, band_of, bit_of, span
from bygones.games.pa_ka.rules.moves import bare_beyond_the_ends, fits_crosswise, lie_together
from bygones.games.pa_ka.rules.state import (
    CHOOSING,
    DEALING,
    DRAWING,
    LAYING,
    ROUND,
    SPINNING,
    Position,
)
from bygones.games.pa_ka.text.rows import a_row_of, an, new_tiles, spots
from bygones.games.pa_ka.view import may_see

ENDINGS = (
    Ending("hand-empty", 12, "a player has no tiles left, and all have had equal turns"),
    Ending("idle-round", 13, "nobody laid a tile for a whole round"),
    Ending("last-round", 14, "the round in which the pool ran out is over"),
    Ending("last-lap", 14, "the pool is empty, and all have had equal turns"),
    Ending("rounds", 14, "the agreed number of rounds has been played"),
    Ending("target", 14, "the target score is reached, and all have had equal turns"),
)

_PENALTIES = {
    "spinner": "the top number of the spinner",
    "spun": "the number spun",
    "tile": "the highest tile in hand",
}


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    step = before.state.step
    if step == CHOOSING:
        return [_event(before, "spinner", f"chooses the spinner of 1 to {code - CHOOSE}", 5)]
    if step == SPINNING:
        top, name = before.state.spinner, _name(before)
        text = f"{name} spins {an(code - SPIN)}."
        return [Event("spin", text, 6, int(before.state.turn), f"pointer-{top}", (f"s{top}",))]
    if step != LAYING:
        told = _drawn(before, code - DRAW, after, viewer)
    else:
        told = _missed(before, after) if code == MISS else [_laid(before, code)]
    return told + _turned(before, after)


def _name(position: Position) -> str:
    return position.setup.seats[int(position.state.turn)].name


def _event(before: Position, kind: str, deed: str, rule: int, path: tuple[str, ...] = ()) -> Event:
    return Event(kind, f"{_name(before)} {deed}.", rule, int(before.state.turn), path=path)


def _drawn(before: Position, digit: int, after: Position, viewer: Viewer) -> list[Event]:
    setup, _, state = before
    tile = an(digit) if may_see(setup, viewer, state.turn) else "a tile"
    told = [_event(before, "draw", f"draws {tile}", 3 if state.step == DEALING else 10)]
    if not after.state.pool_size:
        last = "the game ends with this round"
        if setup.options["ending"] == "lap":
            last = f"the game ends after {setup.seats[-1].name}'s turn"
        told.append(Event("pool", f"The pool is empty, so {last}.", 14))
    return told


def _laid(before: Position, code: int) -> Event:
    row, tiles = ROWS[code], new_tiles(before, code)
    digits = listing([str(digit) for digit in tiles.values()])
    if row.length == 1:
        deed = f"lays a single {digits} on {row.token}"
    elif len(tiles) == row.length:
        deed = f"lays {digits} on {row.token}"
    else:
        deed = f"adds {digits} to make {row.token} a row of {row.length}"
    deed += f", and scores {sum(tiles.values())}"
    return _event(before, "row", deed, 8 if row.length == 1 else 10, spots(before, tiles))


def _missed(before: Position, after: Position) -> list[Event]:
    setup, _, state = before
    lost = state.scores[state.turn] - after.state.scores[state.turn]
    why = _PENALTIES[str(setup.options["penalty"])]
    deed = f"cannot lay {a_row_of(state.spun)} and loses {lost}, {why}"
    told = [_event(before, "miss", deed, 11)]
    if setup.options["after_miss"] == "exchange":
        told.append(_event(before, "exchange", "puts the whole hand back in the pool", 11))
    return told


def _turned(before: Position, after: Position) -> list[Event]:
    """What follows from the end of a turn."""
    setup, _, state = after
    if state.turns == before.state.turns:
        return []
    told = []
    if not state.hand_sizes[before.state.turn]:
        told.append(_event(before, "out", "has no tiles left", 12))
    rounds, turns = divmod(int(state.turns), ROUND * setup.players)
    if state.to_move != OVER and not turns:
        text = f"Round {rounds + 1} begins, and all six spinners are free again."
        told.append(Event("round", text, 5))
    elif state.to_move != OVER and setup.options["spinners"] == "shared" and not turns % ROUND:
        told.append(Event("cycle", "All six spinners have been used, so they are free again.", 5))
    return told


def refuse(position: Position, code: int) -> Refusal:
    state = position.state
    if state.step in (DEALING, DRAWING):
        rule = 3 if state.step == DEALING else 10
        if code <= SPIN:
            return Refusal(3, "the pool holds no such tile")
        return Refusal(rule, f"{_name(position)} must first draw a tile, such as +7")
    if state.step == CHOOSING:
        if code - CHOOSE in SPINNERS:
            return Refusal(5, "that spinner is used, and all six must be used before it is again")
        return Refusal(5, f"{_name(position)} must first choose a spinner, such as s6")
    if state.step == SPINNING:
        if SPIN < code <= SPIN + LONGEST_ROW:
            return Refusal(4, f"this spinner gives only 1 to {state.spinner}")
        return Refusal(6, f"the spinner must first be spun: write =1 to ={state.spinner}")
    if code == MISS:
        return Refusal(6, f"{_name(position)} can lay {a_row_of(state.spun)}, and so must")
    if code not in ROWS or ROWS[code].length != state.spun:
        return Refusal(6, f"the spin of {state.spun} calls for {a_row_of(state.spun)}")
    return _refuse_row(position, code)


def _refuse_row(position: Position, code: int) -> Refusal:
    """The hand is asked last, and no more is said of it than that it falls short."""
    _, rules, state = position
    seat, length, first = state.turn, state.spun, ROW_START[code]
    covered = state.covered[seat, band_of(first)]
    new = span(first, length) & ~covered
    exact = bare_beyond_the_ends(covered, length) & bit_of(first)
    fits = fits_crosswise(rules, state, seat, band_of(first), new, length)
    if not new:
        return Refusal(7, "all of it is covered already, and at least one tile must be laid")
    if length == 1 and not (exact and fits):
        return Refusal(8, "a single tile may have no tile beside, above or below it")
    if not exact:
        return Refusal(7, f"a tile lies just beyond its end, so it would be longer than {length}")
    if not lie_together(rules, new):
        return Refusal(7, "the new tiles must be next to each other, with no old one between them")
    if not fits:
        return Refusal(9, f"it would make a row of more than {LONGEST_ROW} crosswise")
    needed = listing([an(digit) for digit in new_tiles(position, code).values()])
    return Refusal(7, f"it takes {needed}, which the hand cannot supply")


def prompt(position: Position) -> str:
    name, state = _name(position), position.state
    if state.step == CHOOSING:
        return f"{name}: choose a spinner."
    if state.step == SPINNING:
        return f"{name}: spin the spinner of 1 to {state.spinner}."
    if state.step == LAYING:
        return f"{name}: lay {a_row_of(state.spun)}."
    return f"{name} is drawing tiles."
