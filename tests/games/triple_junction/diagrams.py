"""Triple Junction positions for tests, from a picture of the 24 points in reading order.

a7 .     .     . g7        R, B, G and Y are the men of the four seats.
     .   .   .
       . . .
a4 . . .   . . . g4
       . . .
     .   .   .
a1 .     .     . g1
"""

import bygones
from bygones.games.triple_junction.geometry import LINES
from bygones.games.triple_junction.rules.bitboards import PAGE, mask_of
from bygones.games.triple_junction.rules.kernel import remember
from bygones.games.triple_junction.rules.state import ANYONE

POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905


def arranged(diagram, hands=(0, 0), used=(), **options):
    """The first seat is to move. `hands` has an entry for each seat, and so may `used`."""
    game = bygones.new_game("triple-junction", len(hands), **options)
    state, marks = game.timeline.state[0], dict(zip(POINTS, diagram.split(), strict=True))
    for seat, hand in enumerate(hands):
        state.men[seat] = mask_of(point for point in POINTS if marks[point] == "RBGY"[seat])
        state.hands[seat] = hand
        if not (hand or state.men[seat]):
            state.playing ^= 1 << seat
    for seat, line in enumerate(used):
        if line:
            number = [set(points) for points in LINES].index(set(line.split()))
            state.used[[seat, ANYONE], number // PAGE] |= 1 << number % PAGE
    remember(state)
    game.timeline.rewind(0)  # lists the legal moves anew
    game.timeline._bookmarks[0] = game.timeline.state.tobytes()  # narration replays from here
    return game
