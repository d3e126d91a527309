"""The town's buildings and trees. Each is drawn about the middle of its plot."""

from typing import Final

from bygones.core.drawing import svg
from bygones.core.drawing.style import CARD, CHALK, INK, PAPER, SERIF, SOLID, TINT, badge, lettering
from bygones.core.sentences import say
from bygones.games.my_wife_and_i.text.words import OUT

LAWN: Final = "#dde0b4"
PAVING: Final = "#f0d68f"
CUSTOM_HOUSE: Final = say("CUSTOM HOUSE")
EXIT_AISLE: Final = say("EXIT AISLE")

_STONE = "#eadcbc"
_SLATE = "#7d8790"
_TILES = "#b9694a"
_LEAVES = "#86a468"
_GLASS = "#cfe0e2"
_WALLS = ("#dca57e", "#e9cf95", "#c9b9a0", "#d9b3a0")
_GABLES = (
    "M-35-20v-9h12v-5h11v-5h24v5h11v5h12v9z",
    "M-37-20L0-40L37-20z",
    "M-35-20v-7h15q4-12 20-12t20 12h15v7z",
)


def outlined(*children: str) -> str:
    return svg.group(*children, stroke=INK, stroke_width=1.1, stroke_linejoin="round")


def shop(name: str, gain: int, style: int) -> str:
    """Two squares wide and high. Neighbours differ by `style`."""
    wall, awning = _WALLS[style % len(_WALLS)], SOLID[("green", "gold")[style % 2]]
    stripes = [f"M{x} 3h8v8a4 4 0 0 1-8 0z" for x in range(-36, 36, 8)]
    front = outlined(
        svg.path([_GABLES[style % len(_GABLES)], svg.box(-34, -20, 68, 55)], fill=wall),
        svg.path("M-29 12h36v17h-36zM-17 12v17M-5 12v17", fill=_GLASS),
        svg.path("M14 12h14v23h-14z", fill=_TILES),
        svg.path(stripes[::2], fill=awning),
        svg.path(stripes[1::2], fill=CARD),
        svg.rect(-38, -20, 76, 23, rx=2, fill=CARD),
    )
    words = svg.fitted(0, -8.5, name, 14.5, 73, 2), svg.text(0, -28, f"+{gain}", 11)
    return front + lettering(SERIF, *words)


def custom_house() -> str:
    """About its door, with a gap for its four corners."""
    columns = [svg.box(x, -76, 9, 66) for x in (-83, -60, 51, 74)]
    caps = [svg.box(x - 2, y, 13, 4) for x in (-83, -60, 51, 74) for y in (-80, -12)]
    return outlined(
        svg.path("M-88-80h176v80h-176z", fill=_WALLS[2]),
        svg.path([*columns, *caps, "M-94-8h54v8h-54zM40-8h54v8h-54z"], fill=CARD),
        svg.path("M0-143v-15", fill="none"),
        svg.path("M0-158l15 3.5l-15 3.5z", fill=SOLID["red"]),
        svg.path("M-15-132q2-12 15-14q13 2 15 14z", fill=SOLID["gold"]),
        svg.path("M-34-102l20-12v-18h28v18l20 12z", fill=_STONE),
        svg.circle(0, -118, 9, fill=CARD),
        svg.path("M0-124v6h5", fill="none"),
        svg.path("M-92-101h184v21h-184zM-96-104h192v3h-192z", fill=CARD),
    ) + lettering(SERIF, svg.fitted(0, -90.5, CUSTOM_HOUSE, 17, 178))


def out_spot(colour: str) -> str:
    return (
        svg.path(svg.star(0, 0, 28, 24, 18), fill=SOLID[colour], stroke=INK, stroke_width=1)
        + svg.circle(0, 0, 21, fill=CARD)
        + badge(colour, 0, -11, 5)
        + lettering(SERIF, svg.fitted(0, 4, OUT, 15, 38))
    )


def signpost() -> str:
    plate = outlined(svg.rect(-28, -13, 56, 26, rx=3, fill=SOLID["green"]))
    return plate + lettering(SERIF, svg.fitted(0, 0, EXIT_AISLE, 13, 54, 2), fill=CHALK)


_COTTAGE = (
    svg.path("M12-22h7v14h-7zM-24 0h48v25h-48z", fill=PAPER)
    + svg.path("M-29 1l11-17h36l11 17z", fill=_TILES)
    + svg.path("M-18 7h8v9h-8zM10 7h8v9h-8zM-4 9h8v16h-8z", fill=_GLASS)
)
_CHURCH = (
    svg.path("M-26-10h16v38h-16zM-10 8h38v20h-38z", fill=_STONE)
    + svg.path("M-28-10l10-25l10 25zM-10-4h32l9 13h-41z", fill=_SLATE)
    + svg.path("M-22 28v-9a4 4 0 0 1 8 0v9zM-3 23v-7l3-3l3 3v7zM14 23v-7l3-3l3 3v7z", fill=_GLASS)
)
_MOTOR_CAR = (
    svg.path("M-22-14h26v14h-26zM-9-14v14", fill=_GLASS)
    + svg.path("M-25-17h32v3h-32zM-24 0h30l2 2h16v12h-48z", fill=SOLID["green"])
    + svg.path([svg.disc(x, 15, r) for x in (-14, 17) for r in (7, 2)], fill=CARD)
)
_POND = svg.path("M-30 4q-2-20 22-18t32 4t2 24t-34 6t-22-16z", fill=TINT["blue"]) + svg.path(
    "M-10 4h20l-4 5h-12zM0 2v-16l9 16z", fill=CARD
)
_TREE = svg.path("M-1.5 4h3v13h-3z", fill=_TILES) + svg.path(
    "M-8 8a7 7 0 0 1-2-13a10 10 0 0 1 20 0a7 7 0 0 1-2 13z", fill=_LEAVES
)
_POPLAR = svg.path("M0 17v-8", fill="none") + svg.path(
    "M0-17q9 12 7 20t-7 8t-7-8t7-20z", fill="#5f8a5c"
)

LANDMARKS: Final = (_CHURCH, _MOTOR_CAR, _COTTAGE, _POND, _COTTAGE)
"""For plots of two squares by two. Like `TREES`, they need `outlined` round them."""
TREES: Final = (_TREE, _POPLAR, _TREE)
