"""Writing a record. `docs/records.md` gives the format."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from bygones.core.errors import BygonesError, quoted
from bygones.core.play.timeline import Timeline
from bygones.core.play.turns import turns

FORMAT = 1


MAX_TAG = 1000


_WIDTH = 100


OURS = ("format", "game", "players", "rules")


SLIPS = {"player": "Players", "rule": "Rules", "options": "Rules", "board": "Rules"}


def write_record(line: Timeline, tags: Mapping[str, str]) -> str:
    """Every option is written out, so that a changed default never changes an old game."""
    setup = line.setup
    rules = " ".join(f"{name}={value}" for name, value in setup.options.items())
    ours = {"Format": FORMAT, "Game": setup.box.id, "Players": setup.players, "Rules": rules}
    lines = [f'[{name} "{value}"]' for name, value in ours.items()]
    lines += [_write_tag(name, value) for name, value in tags.items()]
    if board := setup.custom_board:
        lines += ["", "[Board]", board.to_toml().rstrip(), "[/Board]"]
    return "\n".join([*lines, "", *_write_tokens(line)]).rstrip() + "\n"


def _write_tag(name: str, value: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w{0,39}", name) or name.lower() in (*OURS, *SLIPS):
        raise BygonesError(f"{quoted(name)} cannot be the name of a tag")
    one_line = " ".join(str(value).split())[:MAX_TAG]
    escaped = re.sub(r'(["\\\]])', r"\\\1", one_line)
    return f'[{name} "{escaped}"]'


def _write_tokens(timeline: Timeline) -> Iterator[str]:
    line, tokens = "", timeline.tokens()
    for number, lap in groupby(turns(timeline), key=lambda turn: turn.number):
        text = " ".join(
            [f"{number}.", *(t for turn in lap for t in tokens[turn.start : turn.stop])]
        )
        if line and len(line) + 2 + len(text) > _WIDTH:
            yield line
            line = ""
        line = f"{line}  {text}" if line else text
    yield line
