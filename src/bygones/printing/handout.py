"""A game on one sheet, for a museum's table or a classroom. Lengths are in millimetres."""

import random
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from fpdf.enums import MethodReturnValue

from bygones.core.drawing import svg
from bygones.core.drawing.style import INK, PAPER, SOLID, badge
from bygones.core.errors import OptionError, quoted
from bygones.core.play.game import Game
from bygones.core.play.showing import picture
from bygones.core.rulebook.handout import Handout, handout
from bygones.core.seats import CHANCE
from bygones.core.sentences import say, tell
from bygones.core.setup import Setup
from bygones.printing.document import Document
from bygones.printing.kit import Kit, paper_size

MAX_ADDRESS = 200
"""In bytes. A longer one makes a code too fine for a phone to read at this size."""

_FRAME, _MARGIN, _GAP, _PADDING = 9, 18, 7, 4
_TOP = 58
"""Where the columns begin, under the title."""
_LEAST_PICTURE = 0.27
"""As a part of the page's height."""
_CODE = 36
_SIZES = [12.5 - step / 4 for step in range(25)]
"""In points. The text takes the largest that leaves room for the picture."""
_LEADING = 0.45
"""A line's height for each point of its size."""


class _Text(NamedTuple):
    """A paragraph. Its `size` and the room `after` it are parts of the sheet's usual ones."""

    words: str
    size: float = 1
    emphasis: str = ""
    mark: str = ""
    """A number or a bullet to hang from."""
    after: float = 0.45
    align: str = "L"


_INVITATION = _Text(say("Scan to play"), 1, "B", after=0.4, align="C")


class _Sheet(Document):
    points = _SIZES[0]

    def footer(self) -> None:
        """Nothing here is to scale."""

    def normalize_text(self, text: str) -> str:
        """A printer's apostrophe, except in the address."""
        return super().normalize_text(text if "://" in text else tell(text).replace("'", "’"))

    def draw(self, *shapes: str) -> None:
        self.place(self.read("".join(shapes)), 0, 0)

    def height(self, column: Sequence[_Text], width: float) -> float:
        return self.flow(column, 0, 0, width, measure=True)

    def flow(
        self, column: Sequence[_Text], x: float, y: float, width: float, *, measure: bool = False
    ) -> float:
        """Set paragraphs one under another, and return where they end."""
        for text in column:
            points = self.points * text.size
            line, indent = points * _LEADING, 0.0
            if text.mark:
                indent = line * (1.3 if text.mark.isdigit() else 0.8)
                self.style(points, "B", accent=True)
                if not measure:
                    self.set_xy(x, y)
                    self.cell(indent, line, text.mark)
            self.style(points, text.emphasis, accent=text.emphasis == "B")
            self.set_xy(x + indent, y)
            taken = self.multi_cell(
                width - indent,
                line,
                text.words,
                align=text.align,
                dry_run=measure,
                output=MethodReturnValue.HEIGHT,
            )
            assert isinstance(taken, float)
            y += taken + text.after * self.points * _LEADING
        return y


def make_handout(setup: Setup, paper: str = "a4", ink: bool = False, url: str | None = None) -> Kit:
    """With `url`, it has a QR code for that address."""
    address, text = _read_address(url), handout(setup)
    sheet = _Sheet(setup.named.title, paper_size(paper), ink=ink)
    sheet.set_auto_page_break(False)
    sheet.add_page()
    _add_title(sheet, setup, text)
    whole = sheet.w - 2 * _MARGIN
    half = (whole - _GAP) / 2
    panel = (whole - (_CODE + _PADDING if address else 0) - _PADDING) / 2
    story, rules, panels = _story(setup, text), _rules(text), _panels(text)
    source = [_Text(say("Source: {source}", source=text.source), 0.7, "I", after=0, align="C")]
    source *= bool(text.source)
    if address:
        source.insert(
            0, _Text(say("Play at {address}", address=address), 0.95, "B", after=0.3, align="C")
        )
    for sheet.points in _SIZES:
        foot = sheet.h - _MARGIN + 3 - sheet.height(source, whole)
        heights = [sheet.height(one, panel - 2 * _PADDING) + 2 * _PADDING - 1 for one in panels]
        tall = max(heights, default=0)
        if address:
            tall = max(tall, _CODE + sheet.height([_INVITATION], _CODE))
        room = foot - _PADDING - tall - _PADDING - _TOP
        for_picture = room - sheet.height(story, half) - 3
        if for_picture >= _LEAST_PICTURE * sheet.h and sheet.height(rules, half) <= room:
            break
    drawn = sheet.picture(_under_way(setup, text.tokens), _MARGIN, _TOP, half, for_picture)
    sheet.flow(story, _MARGIN, _TOP + drawn + 2, half)
    sheet.flow(rules, _MARGIN + half + _GAP, _TOP - 1, half)
    y = foot - _PADDING - tall
    for number, column in enumerate(panels):
        x = _MARGIN + number * (panel + _PADDING)
        sheet.draw(svg.rect(x, y, panel, tall, fill=PAPER, stroke=SOLID["gold"], stroke_width=0.2))
        sheet.flow(column, x + _PADDING, y + _PADDING, panel - 2 * _PADDING)
    if address:
        x = sheet.w - _MARGIN - _CODE
        y += (tall - _CODE - sheet.height([_INVITATION], _CODE)) / 2
        sheet.draw(_code(address, x, y))
        sheet.flow([_INVITATION], x, y + _CODE, _CODE)
    sheet.flow(source, _MARGIN, foot, whole)
    return Kit(bytes(sheet.output()), 1, sheet.letters.missing, sheet.letters.warning)


def _read_address(given: str | None) -> str:
    if given is None:
        return ""
    address = given.strip().replace(" ", "%20")
    try:
        parts = urlsplit(address)
        if not (parts.scheme in ("http", "https") and parts.hostname and address.isprintable()):
            raise ValueError
    except ValueError:
        raise OptionError(
            f"write the address in full, like https://example.org/games/, not {quoted(given)}"
        ) from None
    if "@" in parts.netloc:
        raise OptionError("an address with a name or a password in it is not for a hand-out")
    if len(address.encode()) > MAX_ADDRESS:
        raise OptionError(f"the address is over the limit of {MAX_ADDRESS} bytes")
    return address


def _add_title(sheet: _Sheet, setup: Setup, text: Handout) -> None:
    about, middle = setup.box.about, sheet.w / 2
    frames = (
        svg.stroke(svg.box(edge, edge, sheet.w - 2 * edge, sheet.h - 2 * edge), colour, width)
        for edge, colour, width in [(_FRAME, SOLID["red"], 0.8), (_FRAME + 1.5, INK, 0.2)]
    )
    colours = list(dict.fromkeys(seat.colour for seat in about.seats(max(about.PLAYERS))))
    left, y = middle - 3.5 * (len(colours) - 1), _TOP - 7
    sheet.draw(
        *frames,
        *(badge(colour, left + 7 * number, y, 1.7) for number, colour in enumerate(colours)),
        svg.stroke(svg.through([(_MARGIN, y), (left - 6, y)]), INK, 0.25),
        svg.stroke(svg.through([(sheet.w - _MARGIN, y), (sheet.w - left + 6, y)]), INK, 0.25),
    )
    kicker = text.date and tell(say("A forgotten game · {date}", date=text.date)).upper()
    for words, points, emphasis, baseline, spacing in [
        (kicker, 9.5, "", 20.5, 2.2),
        (setup.named.title, 50, "B", 36.5, 0),
        (text.tagline, 14, "I", 45.5, 0),
    ]:
        sheet.style(points, emphasis, accent=emphasis == "B")
        sheet.set_char_spacing(spacing)
        sheet.text(middle - sheet.get_string_width(words) / 2, baseline, words)


def _heading(words: str, size: float = 1.4) -> _Text:
    return _Text(words, size, "B", after=0.25)


def _story(setup: Setup, text: Handout) -> list[_Text]:
    caption = say(
        "A game under way"
        if setup.custom_board or not text.source
        else "A game under way, in our reconstruction"
    )
    return [
        _Text(caption, 0.75, "I", after=0.6, align="C"),
        *([_heading(say("The story")), _Text(text.story, 0.95, after=0)] if text.story else []),
    ]


def _rules(text: Handout) -> list[_Text]:
    column = [_heading(say("How to play")), _Text(text.edition, 0.85, "I")]
    column += [_Text(step, mark=str(number)) for number, step in enumerate(text.steps, 1)]
    column += [_Text("", 0.2, after=0), _heading(say("Good to know"), 1.05)]
    column += [_Text(point, 0.88, mark="•", after=0.2) for point in text.more]
    if text.house_rules:
        column += [_Text("", 0.4, after=0), _heading(say("House rules in use"), 1.05)]
        column += [_Text(text.house_rules, 0.88)]
    return column + [_Text(caution, 0.88, "I") for caution in text.cautions]


def _panels(text: Handout) -> list[list[_Text]]:
    return [
        [_heading(title, 1.1), *(_Text(point, 0.85, mark="•", after=0.2) for point in points)]
        for title, points in [
            (say("What the source gives"), text.theirs),
            (say("What is ours"), text.ours),
        ]
        if points
    ]


def _code(address: str, x: float, y: float) -> str:
    """Its margin is the four modules of white that a reader needs."""
    rows = list(segno.make_qr(address, error="m", encoding="utf-8").matrix_iter(border=4))
    dark = (
        svg.box(across, down, 1, 1)
        for down, row in enumerate(rows)
        for across, module in enumerate(row)
        if module
    )
    return svg.at(x, y, svg.path(dark, fill=INK), scale=_CODE / len(rows))


def _under_way(setup: Setup, tokens: int) -> str:
    """Played at random, so that it is true to any board and rules."""
    game, rng = Game(setup), random.Random(1)
    while game.length < tokens and game.to_move is not None:
        if game.to_move == CHANCE:
            game.spin(rng)
        else:
            game.play(rng.choice(game.legal_moves()))
    return picture(setup, game.view(None))
