"""The husbands and wives: counters for the screen, and whole figures to stand up on paper."""

from bygones.core.drawing import svg
from bygones.core.drawing.style import (
    CARD,
    CHALK,
    FIGURES,
    INK,
    PAPER,
    SHADE,
    SOLID,
    TINT,
    lettering,
)
from bygones.games.my_wife_and_i.display.drawing.buildings import outlined
from bygones.games.my_wife_and_i.notation import LETTERS
from bygones.games.my_wife_and_i.text.words import ROLES, initial
from bygones.games.my_wife_and_i.view import PIECE_IDS

PARTNERS = dict(zip(LETTERS, ROLES, strict=True))

_TOP_HAT = (
    "M-9.5-14h19l-1.3 20h4.3q2.5 0 2.5 2.2t-2.5 2.3q-12.5 3-25 0q-2.5-.1-2.5-2.3t2.5-2.2h4.3z"
)
_DRESS = "M-3.5-6h7q3 3 9 17q-12.5 6-25 0q6-14 9-17z" + svg.disc(0, -10.5, 4.4)


def counter(colour: str, partner: str) -> str:
    """A square wide, in the shape of the side's emblem.

    A husband is dark with a top hat, and a wife light with a dress. Each bears its initial.
    """
    shape = svg.disc(0, 0, 18.6) if colour == "red" else svg.box(-17.6, -17.6, 35.2, 35.2)
    rim = svg.stroke(shape, INK, 3.6, stroke_linejoin="round")
    letter = initial(PARTNERS[partner])
    if partner == "H":
        hat = svg.path(_TOP_HAT, fill=INK, stroke=CARD, stroke_width=1.3, stroke_linejoin="round")
        face = svg.path(shape, fill=SOLID[colour]) + svg.at(0, 0, hat, scale=0.94)
        return rim + face + lettering(FIGURES, svg.text(0, -3, letter, 16), fill=CARD)
    ring = svg.path(shape, fill=CARD, stroke=SOLID[colour], stroke_width=3.4)
    dress = svg.path(_DRESS, fill=SOLID[colour], stroke=SHADE[colour], stroke_width=0.8)
    face = svg.at(0, 0, ring, scale=0.92) + dress
    return rim + face + lettering(FIGURES, svg.text(0, 6, letter, 13), fill=CHALK)


def counters() -> dict[str, str]:
    return {name: counter(*name.split("-")) for name in PIECE_IDS}


def figure(colour: str, partner: str) -> str:
    """Standing on the origin, 100 high and at most 56 wide."""
    face = svg.circle(0, -76, 8.5, fill=PAPER)
    eyes = svg.path([svg.disc(x, -77, 0.6) for x in (-3, 3)], fill=INK)
    if partner == "H":
        return outlined(
            svg.path("M-9-48h18l-1 45h-6l-2-32l-2 32h-6z", fill=CARD),
            svg.path("M-2 0v-4h-7l-5 4zM2 0v-4h7l5 4z", fill=INK),
            svg.path("M21 0v-40q0-5-5-4", fill="none", stroke_width=2),
            svg.path(
                "M-11-67h22l8 22l-5 2l-3-8l2 23l-13-9l-13 9l2-23l-3 11l-5-2z", fill=SOLID[colour]
            ),
            svg.path("M-5-67h10l-5 16z", fill=CARD),
            face,
            eyes,
            svg.path("M0-74q5-1 7 3q-4 1-7-1q-3 2-7 1q2-4 7-3zM-4-66l8 4v-4l-8 4z", fill=INK),
            svg.path("M-8-99h16l-1 15h6v3h-26v-3h6z", fill=SHADE[colour]),
        )
    return outlined(
        svg.path("M-2 0v-5h-5l-3 5zM2 0v-5h5l3 5z", fill=INK),
        svg.path("M-6-50h12q11 18 13 45q-19 4-38 0q2-27 13-45z", fill=SOLID[colour]),
        svg.path("M-18-13q18 4 36 0l1 5q-19 4-38 0z", fill=TINT[colour]),
        svg.path("M-9-67h18l10 21l-4 2l-8-13l-1 8h-12l-1-8l-8 13l-4-2z", fill=CARD),
        svg.path("M13-38h13v11h-13zM15-38q3-13 9 0", fill=CARD),
        svg.path([svg.disc(x, -75, 4.5) for x in (-8, 8)], fill=SHADE["gold"]),
        face,
        eyes,
        svg.path("M-2.5-72.5q2.5 2 5 0", fill="none"),
        svg.path("M4-88q2-11 16-10q-3 9-16 10z", fill=CARD),
        svg.path("M-20-80q5-5 12-5q1-7 8-7t8 7q7 0 12 5q-20-3-40 0z", fill=SOLID[colour]),
    )
