"""The board in a terminal. Each man shows a letter as well as a colour."""

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from bygones.core.sentences import joined, say, tell
from bygones.games.triple_junction.geometry import POINTS, cell, is_diagonal, roads
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.text.reading import line_name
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
        warning = say(
            "Turns left without a fresh line: {turns} (rule 11)", turns=view["turns_left"]
        )
        parts.append(Text(tell(warning)))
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
    men, held, target = len(view["men"][seat]), view["hands"][seat], setup.options["target"]
    if view["playing"][seat]:
        facts = [say("{men} on board", men=men), say("{held} in hand", held=held) if held else ""]
    else:
        facts = [say("out"), say("men stay, in (brackets)") if men else ""]
    heading = joined([setup.seats[seat].name, joined(facts, ", ")], ": ")
    lines = [Text.assemble((f" {letter} ", style), " ", tell(heading))]
    if target:
        score = say("score {score} of {target}", score=view["scores"][seat], target=target)
        lines.append(Text("    " + tell(score)))
    for line in view["used"][seat]:
        lines.append(Text("    " + tell(say("used {line}", line=line_name(line))), "dim"))
    return lines
