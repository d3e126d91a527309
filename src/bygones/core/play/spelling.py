"""Tokens as people type them."""

import re
from collections.abc import Mapping
from functools import cache

from bygones.core.box import Box

_LONGEST_TOKEN = 40
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_SIGNS = str.maketrans("/: ", "--,")
"""A space can stand only for a comma: `d2 d3` is two tokens."""


def tidy(text: str) -> str:
    """With plain dashes, and no gap inside `d2 - b2`, `5 / 3`, `H5, W3` or `+ 7`."""
    spaced = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", text.translate(_DASHES))
    return re.sub(r" ?([-,/]) ?|(?<!\S)([+=]) (?=[0-9?](?![^\s,]))", r"\1\2", spaced).strip()


def code_of(box: Box, text: str) -> int | None:
    """The token that `text` means in any letter case, and with a like sign between its parts."""
    if len(text) > _LONGEST_TOKEN:
        return None
    typed = tidy(text).lower()
    return box.codes.get(typed, _by_parts(box).get(typed.translate(_SIGNS)))


@cache
def _by_parts(box: Box) -> Mapping[str, int | None]:
    """None where two tokens differ only in their signs."""
    found: dict[str, int | None] = {}
    for code, token in enumerate(box.notation.TOKENS):
        parts = token.lower().translate(_SIGNS)
        found[parts] = None if parts in found else code
    return found
