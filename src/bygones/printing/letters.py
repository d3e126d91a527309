"""The PDF's fonts are those built into every reader, so they have only Western European letters."""

import re
import unicodedata
from typing import Final

ENCODING: Final = "cp1252"

_BLANK = "_"
_SIGNS = str.maketrans({"−": "-", "\u2010": "-", "\u2011": "-", "→": "->", "…": "..."})
_UNSTROKED = str.maketrans("łŁđĐħĦı", "lLdDhHi")
_MOST_NAMED = 40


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
        named = " ".join(self.missing[:_MOST_NAMED])
        more = " and more" if len(self._missing) > _MOST_NAMED else ""
        return (
            f"The kit's font lacks {named}{more}. Such a letter is printed without its accent, "
            "or as a blank to fill in with a pen."
        )

    def printable(self, text: str) -> str:
        return "".join(map(self._letter, text.translate(_SIGNS)))

    def printable_drawing(self, drawing: str) -> str:
        """The PDF library writes a drawing's text byte for byte, so we encode it here."""
        return re.sub(
            r"(?<=>)[^<]+",
            lambda found: self.printable(found[0]).encode(ENCODING).decode("latin-1"),
            drawing,
        )

    def _letter(self, letter: str) -> str:
        if letter.encode(ENCODING, "ignore"):
            return letter
        if letter.isspace():
            return " "
        if unicodedata.category(letter) == "Cf":  # joiners and direction marks are never seen
            return ""
        self._missing[letter] = None
        bare = unicodedata.normalize("NFD", letter.translate(_UNSTROKED))[0]
        if bare.isalpha() and bare.isascii():
            return bare
        return "" if unicodedata.category(letter) == "Mn" else _BLANK
