"""Making a board and finding its mistakes, for the browser's workshop and `bygones board`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

from bygones.core.boards import Board, board_of, read_board
from bygones.core.box import Box
from bygones.core.box.forms import Form, Input, Listing, Section
from bygones.core.box.parts import ShufflingPart
from bygones.core.box.registry import find_box
from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel
from bygones.core.errors import FieldPath, FileError, OptionError
from bygones.core.files.fields import MAX_NAME, Fields, read_toml
from bygones.core.options import Value
from bygones.core.sentences import say, tell
from bygones.core.setup import CUSTOM, Setup

MAX_MISTAKES = 20
MAX_VALUES = 10_000
"""In a draft, lists and tables included. The largest town has under 4,000."""
_READING_BUDGET = 8_000
"""Each mistake costs another reading, so a large board has fewer of them listed at a time."""
SEEDS = range(2**62 + 1)

_NAME = Section(say("Name"), "", (Input(("name",), say("What the board is called")),))

Draft = dict[str, Any]
"""The keys and values of a board file."""


class Inspection(NamedTuple):
    board: Board | None
    """With mistakes, the board without the values at fault, if it can do without them."""
    setup: Setup | None
    """None if there are mistakes."""
    mistakes: list[FileError]


def form_of(box: Box) -> Form:
    part = box.workshop
    return replace(part.FORM, sections=(_NAME, *part.FORM.sections))


def shipped(box: Box) -> list[Board]:
    option = next(option for option in box.options.OPTIONS if option.name == "board")
    return [shipped_as(box, str(choice.value)) for choice in option.choices]


def shipped_as(box: Box, name: str | None = None) -> Board:
    """By default, the usual one."""
    board = Setup.of(box.id, box.about.PLAYERS[0], {"board": name} if name else {}).board
    if board is None:
        raise OptionError(say("{game} has no board to change", game=box.about.TITLE))
    return board


def shuffled(box: Box, seed: int) -> Board:
    if not form_of(box).shuffle:
        raise OptionError(
            say("a board for {game} cannot be shuffled from a seed", game=box.about.TITLE)
        )
    part = cast("ShufflingPart", box.workshop)
    return Board(box, tell(say("Shuffle {seed}", seed=seed)), part.shuffled(seed))


def draft_of(board: Board) -> Draft:
    draft: Draft = read_toml(board.to_toml()).value
    return draft


def fields_of(box: Box, draft: Draft) -> Fields:
    """A value that is left blank counts as missing."""
    _count_values(draft)
    return Fields({**_without_blanks(draft), "game": box.id}, (), "", "", _labels(box))


def _labels(box: Box) -> dict[str, str]:
    controls = [one for section in form_of(box).sections for one in section.controls]
    controls += [column for one in controls if isinstance(one, Listing) for column in one.columns]
    inputs = (one for one in controls if isinstance(one, Input))
    return {str(one.path[-1]): say("“{text}”", text=one.label) for one in inputs}


def sketched(box: Box, draft: Draft) -> Board | None:
    """A board to draw, and never to play, for a draft with mistakes."""
    sketch = form_of(box).aids.sketch
    name = "".join(filter(str.isprintable, str(draft.get("name", ""))[:MAX_NAME]))
    return Board(box, name or tell(say("Untitled")), sketch(draft)) if sketch else None


def showcase(board: Board, players: int = 0, rules: Mapping[str, Value] | None = None) -> Setup:
    """A table at which all of a board shows, to be drawn even if the game would refuse it.

    It is the table for `players` and `rules` if that will do, and else the largest. The preset
    under which the board matters is always in force.
    """
    box = board.box
    counts = box.about.PLAYERS
    wanted = set(form_of(box).panels) if box.has("workshop") else set()
    table = _seated(board, players or counts[0], rules or {})
    if wanted and wanted <= {panel.id for panel in box.drawing.panels(table)}:
        return table
    return _seated(board, max(counts), {})


def _seated(board: Board, players: int, rules: Mapping[str, Value]) -> Setup:
    box = board.box
    usual = Setup.of(box.id, players, {**rules, **_usual_rules(box, players)})
    return replace(usual, values=tuple({**usual.options, "board": CUSTOM}.values()), board=board)


def panels(board: Board, players: int = 0, rules: Mapping[str, Value] | None = None) -> list[Panel]:
    wanted = form_of(board.box).panels
    drawn = board.box.drawing.panels(showcase(board, players, rules))
    return [panel for panel in drawn if panel.id in wanted]


def picture(board: Board) -> str:
    """The board's panels, two to a row, as an SVG document."""
    shown = panels(board)
    width, height = max(p.width for p in shown), max(p.height for p in shown)
    placed = (svg.at(n % 2 * width, n // 2 * height, p.backdrop) for n, p in enumerate(shown))
    return svg.document(min(len(shown), 2) * width, (len(shown) + 1) // 2 * height, "".join(placed))


def inspect(fields: Fields, players: int, rules: Mapping[str, Value]) -> Inspection:
    """Read a board and seat `players` at it, under the options that suit it and then `rules`."""
    board, mistakes = _read(fields)
    if mistakes or not board:
        return Inspection(board, None, mistakes)
    box = board.box
    rules = {**_usual_rules(box, players), **rules}
    rules.pop("board", None)
    Setup.of(box.id, players, rules)  # a fault of these is not the board's
    try:
        return Inspection(board, Setup.of(box.id, players, {**rules, "board": board}), [])
    except OptionError as error:
        path = form_of(box).unplayable if box.has("workshop") else ()
        return Inspection(board, None, [_mistake(fields, str(error), path)])


def _usual_rules(box: Box, players: int) -> Mapping[str, Value]:
    wanted = form_of(box).preset if box.has("workshop") and players in box.about.PLAYERS else ""
    return next(p.options for p in box.options.presets(players) if p.id == wanted) if wanted else {}


def _read(fields: Fields) -> tuple[Board | None, list[FileError]]:
    """A reader stops at the first mistake, so set each one aside and read again."""
    table = dict(fields.value)
    mistakes: list[FileError] = []
    dropped: Counter[str | int] = Counter()
    work = _count_values(table) + len(fields.document) // 5  # finding a line parses it again
    most = max(2, min(MAX_MISTAKES, _READING_BUDGET // work))
    while len(mistakes) < most:
        try:
            board = board_of(replace(fields, value=table, document=""))
            # Through its file, so that whatever is downloaded can be opened again.
            return read_board(board.to_toml(), fields.source), mistakes
        except FileError as error:
            path = error.field
            if len(path) > 1 and isinstance(path[1], int):
                # Entries are read in order, so those dropped from this list all came before.
                path = (path[0], path[1] + dropped[path[0]], *path[2:])
                dropped[path[0]] += 1
            mistakes.append(_mistake(fields, error.cause, path))
            if not _set_aside(table, error.field):
                break
    return None, mistakes


def _count_values(draft: Draft) -> int:
    """It stops at the limit, so it costs little however large the draft is."""
    values: list[object] = [draft]
    for value in values:
        if isinstance(value, dict | list):
            if len(values) + len(value) > MAX_VALUES:
                raise FileError(
                    say("this board is over the limit of {most:,} values", most=MAX_VALUES)
                )
            values += value.values() if isinstance(value, dict) else value
    return len(values)


def _mistake(fields: Fields, cause: str, path: FieldPath) -> FileError:
    """A value that is missing has the line of the table that lacks it."""
    line = replace(fields, path=path).line or replace(fields, path=path[:-1]).line
    return FileError(cause, line, fields.source, path)


def _set_aside(table: Draft, path: FieldPath) -> bool:
    """Drop or replace a faulty value, unless others could depend on it."""
    match path:
        case ("name",):
            del table["name"]
        case (str(key), int(index), *_):
            table[key] = table[key][:index] + table[key][index + 1 :]
        case (str(key), str(part), *_):
            usual = draft_of(shipped_as(find_box(table["game"]))).get(key, {})
            table[key] = {name: value for name, value in table[key].items() if name != part}
            if part in usual:
                table[key][part] = usual[part]
        case _:
            return False
    return True


def _without_blanks(value: Any, depth: int = 3) -> Any:
    if depth and isinstance(value, dict):
        return {k.lower(): _without_blanks(v, depth - 1) for k, v in value.items() if v != ""}
    if depth and isinstance(value, list):
        return [_without_blanks(item, depth - 1) for item in value]
    return value
