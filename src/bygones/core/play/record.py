"""Writing a record. `docs/records.md` gives the format."""

import re
import secrets
from collections.abc import Iterator, Mapping
from itertools import groupby

from bygones.core.errors import BygonesError, quoted
from bygones.core.events import Outcome
from bygones.core.play import story
from bygones.core.play.standing import Declared
from bygones.core.play.tags import NAME, SETUP_TAGS, check_tag, escaped, is_misnamed
from bygones.core.play.timeline import Timeline
from bygones.core.play.turns import turns
from bygones.core.seats import REFEREE, Viewer
from bygones.core.sentences import say
from bygones.core.structs import duplicate

FORMAT = 2
"""The newest. A record that needs none of its tags is written as format 1."""
MAX_TOKENS = 100_000

_WIDTH = 100
_SEEDS = "seed", "simulation"
"""Tags from which the hidden draws could be worked out."""


def write_record(
    line: Timeline,
    tags: Mapping[str, str],
    declared: Declared,
    result: Outcome | None,
    viewer: Viewer,
) -> str:
    """Every option is written out, so that a changed default never changes an old game.

    What `viewer` may not see is left out, to be dealt afresh when the record is read.
    What could not be read back raises a `BygonesError`.
    """
    if len(line.codes) > MAX_TOKENS:
        raise BygonesError(
            say("the game is over a record's limit of {most:,} tokens", most=MAX_TOKENS)
        )
    if viewer != REFEREE and line.setup.has_secrets:
        tags = {name: value for name, value in tags.items() if name.lower() not in _SEEDS}
        line = _as_imagined(line, viewer) if line.setup.position else line
    setup = line.setup
    rules = " ".join(f"{name}={value}" for name, value in setup.options.items())
    newer = {
        "Position": setup.position,
        "Resigned": " ".join(str(s + 1) for s in declared.resigned),
    }
    version = FORMAT if any(newer.values()) else 1
    ours = {"Format": version, "Game": setup.box.id, "Players": setup.players, "Rules": rules}
    lines = [f'[{name} "{value}"]' for name, value in (ours | newer).items() if value]
    others = _with_result(line, tags, declared, result)
    if declared.timed_out:
        others = {name: value for name, value in others.items() if name.lower() != "outoftime"}
        others["OutOfTime"] = " ".join(str(seat + 1) for seat in declared.timed_out)
    lines += _write_tags(others, taken=[name.lower() for name in newer] if version > 1 else [])
    if board := setup.custom_board:
        lines += ["", "[Board]", board.to_toml().rstrip(), "[/Board]"]
    return (
        "\n".join([*lines, "", *_write_tokens(line, viewer, dict(declared.times))]).rstrip() + "\n"
    )


def _as_imagined(line: Timeline, viewer: Viewer) -> Timeline:
    """The present position with its secrets dealt anew: the first one would give them away."""
    setup, state = line.setup, duplicate(line.state)
    seat = setup.players if viewer is None else viewer  # a spectator is none of the seats
    setup.box.secrets.imagine(setup.rules[0], state[0], seat, secrets.randbits(62))
    return Timeline(setup.starting_at(setup.box.position.write(setup.snapshot(state))))


def _with_result(
    line: Timeline, tags: Mapping[str, str], declared: Declared, result: Outcome | None
) -> Mapping[str, str]:
    """A `Result` that was read with the game is kept only while it is still so."""
    name = next((name for name in tags if name.lower() == "result"), "Result")
    was_read = declared.result_tag and tags.get(name) == declared.result_tag
    if was_read and declared.length == len(line.codes):
        return tags
    if result and (declared.resigned or line.count):
        return {**tags, name: story.verdict(line.setup, result)}
    return {key: value for key, value in tags.items() if not (was_read and key == name)}


def _write_tags(tags: Mapping[str, str], taken: list[str]) -> Iterator[str]:
    """A tag that was only text, but whose name this format has `taken`, gets `Old` before it."""
    written: set[str] = set()
    given = {str(name).lower() for name in tags}
    for name, value in ((str(name), str(value)) for name, value in tags.items()):
        if name.lower() in SETUP_TAGS or is_misnamed(name, value) or not re.fullmatch(NAME, name):
            raise BygonesError(f"{quoted(name)} cannot be the name of a tag")
        free = name
        while name.lower() in taken and free.lower() in given:
            free = f"Old{free}"
        check_tag(free, value, written)
        written.add(free.lower())
        yield f'[{free} "{escaped(value)}"]'


def _clock(seconds: float) -> str:
    """PGN's comment, to the millisecond."""
    minutes, rest = divmod(round(1000 * seconds), 60_000)
    fraction = f".{rest % 1000:03}".rstrip("0").rstrip(".")
    return f"{{[%clk {minutes // 60}:{minutes % 60:02}:{rest // 1000:02}{fraction}]}}"


def _write_tokens(timeline: Timeline, viewer: Viewer, times: Mapping[int, float]) -> Iterator[str]:
    line, tokens = "", timeline.tokens()
    if viewer != REFEREE and timeline.setup.has_secrets:
        tokens = [story.token_as_seen(was, code, viewer) for was, code, _ in timeline.steps()]
        yield "{Hidden tokens are left out until the game is over.}"
    if times:
        tokens = [
            f"{one} {_clock(times[n])}" if n in times else one for n, one in enumerate(tokens)
        ]
    for number, lap in groupby(turns(timeline), key=lambda turn: turn.number):
        played = (token for turn in lap for token in tokens[turn.start : turn.stop])
        text = " ".join([f"{number}.", *played])
        if line and len(line) + 2 + len(text) > _WIDTH:
            yield line
            line = ""
        line = f"{line}  {text}" if line else text
    yield line
