"""The kit's two typefaces, and what becomes of a letter that neither has."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Final

from fontTools.ttLib import TTFont

from bygones.core.sentences import say

SERIF: Final = "plex"
SANS: Final = "fira"
FILES: Final = {
    (family, style): str(files(package) / "files" / f"{stem}-{weight}.ttf")
    for family, package, stem in [
        (SERIF, "fontpkg_ibm_plex_serif", "IBMPlexSerif"),
        (SANS, "fontpkg_fira_sans", "FiraSans"),
    ]
    for style, weight in [("", "Regular"), ("B", "Bold"), ("I", "Italic")]
}
"""Both have Latin and Cyrillic letters. The sans has Greek too, and stands in for the serif."""

_BLANK = "_"
_MOST_NAMED = 40


@cache
def _letters_of(family: str) -> frozenset[str]:
    with TTFont(FILES[family, ""], lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))


def lacks(family: str, text: str) -> bool:
    return not _letters_of(family).issuperset(text.replace("\n", ""))


class Letters:
    """Turns text into what the fonts can show, and remembers what they could not."""

    def __init__(self) -> None:
        self._missing: dict[str, None] = {}

    @property
    def missing(self) -> str:
        return "".join(self._missing)

    @property
    def warning(self) -> str:
        if not self._missing:
            return ""
        return say(
            "The kit's font lacks {letters}. Such a letter is printed without its accent, "
            "or as a blank to fill in with a pen.",
            letters=" ".join(self.missing[:_MOST_NAMED])
            + " …" * (len(self._missing) > _MOST_NAMED),
        )

    def printable(self, text: str) -> str:
        return "".join(map(self._letter, text))

    def printable_drawing(self, drawing: str) -> str:
        """A drawing names the fonts of screens, and has no stand-in for a letter that one lacks."""
        drawing = re.sub(r'font-family="[^"]*sans-serif"', f'font-family="{SANS}"', drawing)
        drawing = re.sub(r'font-family="[^"]*serif"', f'font-family="{SERIF}"', drawing)
        drawing = re.sub(r"<text([^>]*)>([^<]+)", self._text, drawing)
        return f'<g font-family="{SANS}">{drawing}</g>'

    def _text(self, found: re.Match[str]) -> str:
        attributes, words = found[1], self.printable(found[2])
        if "italic" in attributes:  # we load no bold italic
            attributes = re.sub(r' font-weight="\w+"', "", attributes) + ' font-weight="normal"'
        if lacks(SERIF, words):
            attributes = re.sub(r' font-family="\w+"', "", attributes) + f' font-family="{SANS}"'
        return f"<text{attributes}>{words}"

    def _letter(self, letter: str) -> str:
        if unicodedata.category(letter) == "Cf":  # joiners and direction marks are never seen
            return ""
        if letter in _letters_of(SANS) or letter == "\n":
            return letter
        if letter.isspace():
            return " "
        self._missing[letter] = None
        bare = unicodedata.normalize("NFD", letter)[0]
        if bare.isalpha() and bare in _letters_of(SANS):
            return bare
        return "" if unicodedata.category(letter) == "Mn" else _BLANK
