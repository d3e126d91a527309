"""Writing SVG that both browsers and the PDF library read alike.

Keywords are presentation attributes, with `_` for `-`. Only `text` and `fitted` take words, users'
too. They tell them in the spoken language, so what keeps a drawing needs `cache_by_language`.
"""

import math
import textwrap
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import accumulate, count

from bygones.core.sentences import tell

Attribute = str | float | None
Point = tuple[float, float]

_CAPITAL_HEIGHT = 0.7


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def element(name: str, content: str = "", /, **attributes: Attribute) -> str:
    """An attribute that is None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def document(width: float, height: float, content: str) -> str:
    box = f"0 0 {number(width)} {number(height)}"
    return element("svg", content, xmlns="http://www.w3.org/2000/svg", viewBox=box)


def group(*children: str, **attributes: Attribute) -> str:
    return element("g", "".join(children), **attributes) if any(children) else ""


def at(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    """`children` with their origin moved to x,y, and turned clockwise by so many degrees."""
    turned = f" rotate({number(turn)})" if turn else ""
    scaled = f" scale({scale:.5g})" if scale != 1 else ""
    return group(*children, transform=f"translate({number(x)} {number(y)}){turned}{scaled}")


def rect(x: float, y: float, width: float, height: float, **attributes: Attribute) -> str:
    return element("rect", x=x or None, y=y or None, width=width, height=height, **attributes)


def circle(x: float, y: float, radius: float, **attributes: Attribute) -> str:
    return element("circle", cx=x or None, cy=y or None, r=radius, **attributes)


def path(outline: str | Iterable[str], /, **attributes: Attribute) -> str:
    """Many outlines in one element are much shorter than an element for each."""
    joined = "".join(outline)
    return element("path", d=joined, **attributes) if joined else ""


def stroke(outline: str | Iterable[str], colour: str, width: float, **more: Attribute) -> str:
    return path(outline, fill="none", stroke=colour, stroke_width=width, **more)


def text(x: float, y: float, words: object, size: float, **attributes: Attribute) -> str:
    """One line, whose capitals have their middle at height `y`."""
    baseline = y + size * _CAPITAL_HEIGHT / 2
    told = tell(words) if isinstance(words, str) else str(words)
    return element("text", escape(told), x=x, y=baseline, font_size=size, **attributes)


def fitted(
    x: float, y: float, words: str, size: float, width: float, lines: int = 1, **more: Attribute
) -> str:
    """Text of any length within `width`: smaller, then on more lines, and at last cut short."""
    words = tell(words)
    least, broken = size * 0.6, [words]
    if lines > 1 and _ems(words) * (size * 0.8 if " " in words else least) > width:
        size, broken = size * 0.8, _broken(words, lines)
    size = max(least, min(size, width / max(0.1, *map(_ems, broken))))
    top = y - size * (len(broken) - 1) / 2
    return "".join(
        text(x, top + n * size, _cut(line, width / size), size, **more)
        for n, line in enumerate(broken)
    )


def _broken(words: str, lines: int) -> list[str]:
    """The most even way to break text into so many lines, between words if it has several."""
    tries = (
        textwrap.wrap(words, letters, break_long_words=" " not in words)
        for letters in count(len(words) // lines + 1)
    )
    return next(broken for broken in tries if len(broken) <= lines)


def _cut(line: str, ems: float) -> str:
    widths = list(accumulate(map(_letter_ems, line)))
    if len(line) <= 1 or widths[-1] <= ems + 0.01:
        return line
    return line[: bisect_right(widths, ems + 0.01 - _letter_ems("…"))] + "…"


def _ems(words: str) -> float:
    """A generous width for bold text, since the reader's fonts are unknown."""
    return sum(map(_letter_ems, words))


@lru_cache(maxsize=4096)
def _letter_ems(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in " fijlt.,:;'!I":
        return 0.36
    return 0.76 if letter.isupper() else 0.61


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def through(points: Iterable[Point]) -> str:
    """The outline of straight lines from point to point."""
    return "M" + "L".join(map(pair, points))


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{pair((x, y))}h{number(width)}v{number(height)}h{number(-width)}z"


def disc(x: float, y: float, radius: float) -> str:
    half = f"a{pair((radius, radius))} 0 1 0 "
    return f"M{pair((x - radius, y))}{half}{number(2 * radius)} 0{half}{number(-2 * radius)} 0z"


def polar(radius: float, degrees: float, about: Point = (0, 0)) -> Point:
    """Degrees run clockwise from the top, as on a clock."""
    angle = math.radians(degrees)
    return about[0] + radius * math.sin(angle), about[1] - radius * math.cos(angle)


def sector(inner: float, outer: float, start: float, end: float, about: Point = (0, 0)) -> str:
    """The outline of a piece of a ring, of at most half a turn."""

    def corner(radius: float, degrees: float) -> str:
        return pair(polar(radius, degrees, about))

    rim = f"M{corner(outer, start)}A{pair((outer, outer))} 0 0 1 {corner(outer, end)}"
    hub = f"A{pair((inner, inner))} 0 0 0 {corner(inner, start)}" if inner else ""
    return f"{rim}L{corner(inner, end)}{hub}z"


def star(x: float, y: float, outer: float, inner: float, rays: int) -> str:
    tips = (polar(inner if n % 2 else outer, n * 180 / rays, (x, y)) for n in range(2 * rays))
    return through(tips) + "z"
