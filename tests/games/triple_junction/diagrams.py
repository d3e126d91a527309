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
from bygones.core.seats import COLOURS

POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905


def arranged(diagram, hands=(0, 0), used=(), **options):
    """The first seat is to move. `hands` has an entry for each seat, and so may `used`."""
    marks, entries, out = dict(zip(POINTS, diagram.split(), strict=True)), [], []
    for hand, colour, mark in zip(hands, COLOURS, "RBGY", strict=False):
        men = [point for point in POINTS if marks[point] == mark]
        entries.append(f"{colour}={','.join(men)} {colour}-hand={hand}")
        out += [] if hand or men else [colour]
    entries += [
        f"{c}-used={'-'.join(line.split())}" for line, c in zip(used, COLOURS, strict=False)
    ]
    position = f"{' '.join(entries)} out={','.join(out)}"
    return bygones.new_game("triple-junction", len(hands), position=position, **options)
