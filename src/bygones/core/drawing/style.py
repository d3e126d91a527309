"""What the drawings of all games share: colours, lettering, the seats' emblems and pointers."""

import re
from typing import Final

from bygones.core.drawing import svg
from bygones.core.sentences import say

INK: Final = "#2b2118"
PAPER: Final = "#f4ead5"
CARD: Final = "#fffaee"
CHALK: Final = "#fffdf5"
"""Light marks on a coloured ground. In black and white they are black, and the ground is white."""

SOLID: Final = {"red": "#b3362b", "blue": "#27548a", "green": "#2f6b45", "gold": "#c8901a"}
SHADE: Final = {"red": "#741d16", "blue": "#163355", "green": "#1a4129", "gold": "#7a5407"}
TINT: Final = {"red": "#f4cbba", "blue": "#97b6d3", "green": "#bcd5b4", "gold": "#f3da9a"}

SERIF: Final = "Georgia,Times,serif"
SANS: Final = "Futura,Avenir,Helvetica,Arial,sans-serif"
FIGURES: Final = "Helvetica,Arial,sans-serif"


def lettering(family: str, *children: str, fill: str = INK) -> str:
    """Sets the text among `children` in bold, centred on its x."""
    return svg.group(
        *children, font_family=family, font_weight="bold", text_anchor="middle", fill=fill
    )


def provenance(*, custom: bool) -> str:
    """What every board says of itself. A user's own may be the original, which we have not seen."""
    return say("reconstructed rules" if custom else "a reconstruction")


def emblem(colour: str, x: float, y: float, radius: float) -> str:
    """The outline that tells a side without its colour: circle, square, triangle or star."""
    match colour:
        case "red":
            return svg.disc(x, y, radius * 0.92)
        case "blue":
            return svg.box(x - radius * 0.82, y - radius * 0.82, radius * 1.64, radius * 1.64)
        case "green":
            return svg.star(x, y + radius * 0.1, radius * 1.16, radius * 0.58, 3)
        case _:
            return svg.star(x, y + radius * 0.05, radius * 1.2, radius * 0.56, 5)


def badge(colour: str, x: float, y: float, radius: float) -> str:
    """An emblem in its own colour."""
    outline = emblem(colour, x, y, radius)
    return svg.path(outline, fill=SOLID[colour], stroke=SHADE[colour], stroke_width=radius / 6)


def pointer(length: float) -> str:
    """A spinner's arrow, pointing up from its pin at the origin. Its tail balances its head."""
    arrow = "M0-100L11-68H4V16a15 15 0 1 1-8 0V-68H-11z"
    return svg.at(
        0,
        0,
        svg.path(arrow, fill=INK, stroke=PAPER, stroke_width=2, stroke_linejoin="round"),
        svg.circle(0, 0, 10, fill=SOLID["gold"], stroke=INK, stroke_width=3),
        scale=length / 100,
    )


def in_ink(drawing: str) -> str:
    """A drawing in black and white: lines and letters turn black, and grounds white.

    So a shape that must be seen needs an outline, unless it is filled with `INK` or `CHALK`.
    """
    drawing = re.sub(r'(<text[^>]* fill=)"#\w+"', rf'\1"{INK}"', drawing)
    return re.sub(r' (fill|stroke)="(#\w+)"', _black_or_white, drawing)


def _black_or_white(found: re.Match[str]) -> str:
    paint, colour = found.groups()
    black = colour in (INK, CHALK) if paint == "fill" else colour not in (PAPER, CARD)
    return f' {paint}="{"#000" if black else "#fff"}"'
