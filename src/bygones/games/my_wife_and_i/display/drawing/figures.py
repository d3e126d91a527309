"""The husbands and wives: cameos for the screen, and whole figures to stand up on paper."""

from bygones.core.drawing import svg
from bygones.core.drawing.style import CARD, CHALK, INK, PAPER, SHADE, SOLID, TINT, emblem
from bygones.games.my_wife_and_i.display.drawing.buildings import outlined

PARTNERS = {"H": "husband", "W": "wife"}

_PROFILES = {
    "H": "M-6.5-14h11l-.7 8.5h4.7q1 1.8-1 2.2h-3l.3 2l2.3 3l-2 .8l1.3 2l-1.8.3l-.3 2.4"
    "l-3 .6v1.5l5 5q-7 3.5-15-.5l3.7-5.5q-2.5-4-1.5-8.1h-3q-2-.4-1-2.2h4.7z",
    "W": "M-13-1.5q3-3.5 7-4.5q-1-3-5-3.5q3-4.5 8-2q7-2 8.5 3.5q4 0 7.5 1.5"
    "q-3 2.5-8.5 3l.2 2l2 2.8l-1.7.7l.2 1.6l-.7 2.2l-3.2.7q0 3.5 4.7 6.5"
    "q-6.5 3-13-.5q4.5-3.5 4.2-7.5q-4.5 1.5-5.2-2.5q0-2 1-3.7z",
}


def cameo(colour: str, partner: str) -> str:
    """A profile in a top hat or a feathered one, on the side's emblem."""
    shape = emblem(colour, 0, 0, 19 if colour == "red" else 19.5)
    return (
        svg.stroke(shape, INK, 4.6, stroke_linejoin="round")
        + svg.path(
            shape, fill=SOLID[colour], stroke=CARD, stroke_width=1.6, stroke_linejoin="round"
        )
        + svg.at(0, 0, svg.path(_PROFILES[partner], fill=CHALK), scale=0.92)
    )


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
