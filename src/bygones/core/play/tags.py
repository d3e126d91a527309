"""A record's tags: their names, limits and escapes, which the writer and the reader share."""

import re
from collections.abc import Collection
from typing import Final

from bygones.core.errors import BygonesError
from bygones.core.sentences import say
from bygones.core.setup import MAX_POSITION

MAX_TAGS: Final = 100
MAX_VALUE: Final = 1000
NAME: Final = r"[^\W\d_](?:[\w-]|[ ](?=\w)){0,39}"

SETUP_TAGS: Final = ("format", "game", "players", "rules")
GAME_TAGS: Final = (*SETUP_TAGS, "position", "resigned", "result", "variant", "fen", "setup")
"""Those that can change the game that is read."""
MISNAMED_TAGS: Final = {"player": "Players", "rule": "Rules", "options": "Rules", "board": "Rules"}

_ADDED = re.compile(
    rf"{'|'.join(SETUP_TAGS)}|(?:old){{0,9}}(?:position|resigned)|result|seat[s1-4]|date|dice|seed"
    "|timecontrol|outoftime"
)
"""Bygones adds these to a game that it was given, so they do not count towards `MAX_TAGS`."""
_UNWRITABLE = re.compile(r"[\0-\x1f\x7f-\xa0\u200b\u2028\u2029\u202f\ufeff]|^\s|\s\Z")
_ESCAPE = re.compile(r'\\(?:(["\\\]])|u\{((?!d[89a-f]..)[1-9a-f][0-9a-f]{0,3}|0)\})')


def check_tag(name: str, value: str, earlier: Collection[str]) -> None:
    """Whether a tag may follow the `earlier` ones, which are named in lower case."""
    key = name.lower()
    longest = MAX_POSITION if key in ("position", "oldposition", "rules") else MAX_VALUE
    if key in earlier:
        raise BygonesError(say("the tag {name} is given twice", name=name))
    if len(value) > longest:
        raise BygonesError(
            say(
                "the tag {name} is over the limit of {longest:,} characters",
                name=name,
                longest=longest,
            )
        )
    if len(earlier) >= MAX_TAGS < sum(not _ADDED.fullmatch(one) for one in (*earlier, key)):
        raise BygonesError(say("the record is over the limit of {most} tags", most=MAX_TAGS))


def is_misnamed(name: str, value: str) -> bool:
    key = name.lower()
    return key in MISNAMED_TAGS and not (key == "board" and value.isdigit())  # PGN numbers tables


def escaped(value: str) -> str:
    """On one line, with nothing that a terminal would obey or that reading a file would tidy."""
    plain = re.sub(r'["\\\]]', r"\\\g<0>", re.sub("[\ud800-\udfff]", "\ufffd", value))
    return _UNWRITABLE.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", plain)


def unescaped(written: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or chr(int(found[2], 16)), written)
