"""Editing a position. A *draft* is a position's text that can be drawn, but may be impossible."""

from contextlib import suppress
from typing import Final, NamedTuple

from bygones.core.box.controls import Tool
from bygones.core.box.position_text import join_entries, split_entries, unreadable
from bygones.core.errors import OptionError, quoted, unknown
from bygones.core.events import View
from bygones.core.play import story
from bygones.core.seats import REFEREE
from bygones.core.sentences import say
from bygones.core.setup import MAX_POSITION, Setup
from bygones.core.structs import new

PLAYERS: Final = "players"
"""The control that fits a draft for another player count to this set-up."""


class Draft(NamedTuple):
    text: str
    view: View
    """The referee's, for the game's drawing."""
    values: dict[str, str]
    """Of each field, by its key. Several words are joined by commas."""
    position: str | None
    """The text as the game writes it, or None if it is impossible."""
    problem: str
    """What is impossible, or ""."""


def open_draft(setup: Setup, text: str) -> Draft:
    """Raises `OptionError` for text that cannot even be drawn."""
    text = setup.own_position(text)
    entries, state = _entries(text), new(setup.box.kernel.State)
    setup.box.position.sketch(setup, text, state[0])
    fields = setup.box.position.controls(setup).fields
    values = {one.key: ",".join(entries.get(one.key, [one.default])) for one in fields}
    try:
        position, problem = setup.starting_at(text).position, ""
    except OptionError as error:
        position, problem = None, str(error)
    return Draft(text, story.view(setup.snapshot(state), REFEREE), values, position, problem)


def edit(setup: Setup, text: str, control: str, value: str) -> Draft:
    """Apply a tool, by its id, to the spot `value`; or give `value` to a field, by its key.

    Entries that no control sets, such as the moves that led here, no longer hold and are dropped.
    """
    controls, text = setup.box.position.controls(setup), setup.own_position(text)
    tools, keys = {tool.id: tool for tool in controls.tools}, [one.key for one in controls.fields]
    kept = {*keys, *(tool.key for tool in controls.tools)}
    entries = {key: words for key, words in _entries(text).items() if key in kept}
    if control in tools:
        _apply(tools[control], value, entries)
    elif control == PLAYERS:
        entries = _readable(setup, entries)
    elif control not in keys:
        raise OptionError(unknown("control", control, [*tools, *keys]))
    elif "=" in value:
        unreadable(say("{control} cannot be {value}", control=control, value=quoted(value)))
    else:
        entries |= _entries(f"{control}={value}")
    return open_draft(setup, join_entries(entries) or controls.blank)


def _readable(setup: Setup, entries: dict[str, list[str]]) -> dict[str, list[str]]:
    """Without those that mean nothing here, such as the turn of a seat that is gone."""
    kept: dict[str, list[str]] = {}
    for key, words in entries.items():
        with suppress(OptionError):
            text = join_entries(kept | {key: words})
            setup.box.position.sketch(setup, text, new(setup.box.kernel.State)[0])
            kept[key] = words
    return kept


def _apply(tool: Tool, spot: str, entries: dict[str, list[str]]) -> None:
    if spot not in tool.spots:
        raise OptionError(
            say("{spot} is no place for the tool “{tool}”", spot=quoted(spot), tool=tool.label)
        )
    word = tool.spots[spot]
    was_there = word in entries.get(tool.key, ())
    for key in tool.key, *tool.clears:
        entries[key] = [other for other in entries.get(key, ()) if other != word]
    if tool.key and not was_there:
        entries[tool.key] = [word] if tool.single else [*entries[tool.key], word]


def _entries(text: str) -> dict[str, list[str]]:
    if len(text) > MAX_POSITION:
        unreadable(say("it is over the limit of {most:,} characters", most=MAX_POSITION))
    return split_entries(text)
