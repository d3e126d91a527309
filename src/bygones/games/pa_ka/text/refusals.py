"""Which rule a token breaks."""

from bygones.core.events import Refusal
from bygones.core.sentences import say, who
from bygones.games.pa_ka.notation import DIGITS, LONGEST_ROW, MISS, ROWS, SPINNERS
from bygones.games.pa_ka.rules.grid import ROW_START, band_of, bit_of, span
from bygones.games.pa_ka.rules.moves import bare_beyond_the_ends, fits_crosswise, lie_together
from bygones.games.pa_ka.rules.state import CHOOSING, DEALING, DRAWING, SPINNING, Position
from bygones.games.pa_ka.rules.tokens import digit_drawn, number_spun, spinner_chosen
from bygones.games.pa_ka.text.rows import new_tiles


def refuse(position: Position, code: int) -> Refusal:
    setup, _, state = position
    mover = who(setup, state.turn)
    if state.step in (DEALING, DRAWING):
        if digit_drawn(code) < DIGITS:
            return Refusal(3, say("the pool holds no such tile"))
        rule = 3 if state.step == DEALING else 10
        return Refusal(rule, say("{mover} must first draw a tile", mover=mover))
    if state.step == CHOOSING:
        if spinner_chosen(code) in SPINNERS:
            return Refusal(
                5, say("that spinner is used, and all six must be used before it is again")
            )
        return Refusal(5, say("{mover} must first choose a spinner", mover=mover))
    if state.step == SPINNING:
        if 1 <= number_spun(code) <= LONGEST_ROW:
            return Refusal(4, say("this spinner gives only 1 to {top}", top=state.spinner))
        return Refusal(6, say("the spinner must first be spun"))
    if code not in ROWS or ROWS[code].length != state.spun:
        reason = say(
            "{mover} can lay {length:a single tile|a row of #}, and so must"
            if code == MISS
            else "the spin of {length} calls for {length:a single tile|a row of #}",
            mover=mover,
            length=int(state.spun),
        )
        return Refusal(6, reason)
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
        return Refusal(7, say("all of it is covered already, and at least one tile must be laid"))
    if length == 1 and not (exact and fits):
        return Refusal(8, say("a single tile may have no tile beside, above or below it"))
    if not exact:
        longer = say(
            "a tile lies just beyond its end, so it would be longer than {length}", length=length
        )
        return Refusal(7, longer)
    if not lie_together(rules, new):
        return Refusal(
            7, say("the new tiles must be next to each other, with no old one between them")
        )
    if not fits:
        return Refusal(9, say("it would make a row of more than 8 crosswise"))
    needed = list(map(str, new_tiles(position, code).values()))
    return Refusal(
        7,
        say(
            "it takes {needed:the tile|the tiles} {needed}, which the hand cannot supply",
            needed=needed,
        ),
    )
