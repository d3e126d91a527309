"""The board in a terminal. Each man shows a letter as well as a colour."""

from typing import cast

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from bygones.games.triple_junction.geometry import POINTS, Line, cell, is_diagonal, roads
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.text.lines import line_name
from bygones.games.triple_junction.view import JunctionView

_MEN = (
    ("R", "bold bright_white on red"),
    ("B", "bold bright_white on blue"),
    ("G", "bold black on green"),
    ("Y", "bold black on yellow"),  # G is taken, and a terminal's gold is yellow
)
_ACROSS, _DOWN, _MARGIN = 6, 2, 4
_WARN_AT_TURNS_LEFT = 20


def draw(setup: Setup, view: JunctionView) -> RenderableType:
    notes = Group(*(line for seat in range(setup.players) for line in _notes(setup, view, seat)))
    parts: list[RenderableType] = [Columns([_board(setup, view), notes], padding=(1, 4))]
    if view["turns_left"] <= _WARN_AT_TURNS_LEFT and view["winners"] is None:
        parts.append(Text(f"Turns left without a fresh line: {view['turns_left']} (rule 11)"))
    return Group(*parts)


def _board(setup: Setup, view: JunctionView) -> Text:
    grid = [[Text(" ")] * (_MARGIN + 6 * _ACROSS + 3) for _ in range(6 * _DOWN + 2)]

    def write(x: int, y: int, text: str, style: str) -> None:
        start = x - len(text) // 2
        grid[y][start : start + len(text)] = [Text(letter, style) for letter in text]

    for road in roads(setup.options):
        (left, top), (right, bottom) = sorted(map(_place, road))
        if is_diagonal(road):
            write((left + right) // 2, (top + bottom) // 2, "\\" if top < bottom else "/", "dim")
        elif top == bottom:
            write((left + right) // 2, top, "─" * (right - left + 1), "dim")
        else:
            for y in range(top, bottom):
                write(left, y, "│", "dim")
    for point in POINTS:
        write(
            *_place(point),
            f" {setup.plan.number(point)} " if setup.options["target"] else " · ",
            "",
        )
    for seat, plays in enumerate(view["playing"]):
        letter, style = _MEN[seat]
        for point in view["men"][seat] + view["blocked"][seat]:
            look = f"[{letter}]" if view["last"][-1:] == [point] else f" {letter} "
            write(*_place(point), *((look, style) if plays else (f"({letter.lower()})", "dim")))
    for n, column in enumerate("abcdefg"):
        write(0, n * _DOWN, str(7 - n), "bold")
        write(_MARGIN + n * _ACROSS, -1, column, "bold")
    return Text("\n").join(Text().join(row) for row in grid)


def _place(point: str) -> tuple[int, int]:
    column, row = cell(point)
    return _MARGIN + column * _ACROSS, row * _DOWN


def _notes(setup: Setup, view: JunctionView, seat: int) -> list[Text]:
    letter, style = _MEN[seat]
    facts = [f"{len(view['men'][seat])} on board"] if view["playing"][seat] else ["out"]
    if view["men"][seat] and not view["playing"][seat]:
        facts.append("men stay, in (brackets)")
    if view["hands"][seat]:
        facts.append(f"{view['hands'][seat]} in hand")
    lines = [
        Text.assemble((f" {letter} ", style), f" {setup.seats[seat].name}: {', '.join(facts)}")
    ]
    if setup.options["target"]:
        lines.append(Text(f"    score {view['scores'][seat]} of {setup.options['target']}"))
    for n, line in enumerate(view["used"][seat]):
        name = line_name(cast("Line", tuple(line))).removeprefix("the ")
        lines.append(Text(f"    {'    ' if n else 'used'} {name}", "dim"))
    return lines
