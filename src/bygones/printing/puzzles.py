"""A sheet of puzzles, with the answers overleaf. Lengths are in millimetres."""

import random
from itertools import islice

from bygones.bots.hints import reason_for
from bygones.bots.puzzles import Puzzle, shipped, task
from bygones.bots.puzzles.mining import mine
from bygones.bots.wording import in_words
from bygones.core.drawing.paper import WIDTH
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.showing import picture
from bygones.core.sentences import paragraph, say, who
from bygones.core.setup import Setup
from bygones.printing.document import Document, leading
from bygones.printing.kit import Kit, paper_size

_COLUMNS, _ROWS, _GAP = 2, 2, 8
_POINTS, _NOTE_POINTS = 10, 8
_MOST_TRAY = 14


class _Sheet(Document):
    def footer(self) -> None:
        """Nothing here is to scale."""

    def block(self, x: float, width: float, text: str, points: float, emphasis: str = "") -> None:
        self.style(points, emphasis, accent=emphasis == "B")
        self.set_x(x)
        self.multi_cell(width, leading(points), text, align="L", new_x="LEFT", new_y="NEXT")


def make_puzzle_sheet(setup: Setup, paper: str, ink: bool, seed: int | None) -> Kit:
    """Shipped puzzles, if there are some for these rules, and else new ones."""
    size, count, title = paper_size(paper), _COLUMNS * _ROWS, setup.named.title
    found = shipped(setup.named) if setup == Setup.of(setup.named.id) else []
    chosen = random.Random(seed).sample(found, count) if found else []
    chosen = sorted(chosen or islice(mine(setup, seed), count), key=lambda one: one.difficulty)
    sheet = _Sheet(title, size, ink=ink)
    sheet.set_auto_page_break(False)
    sheet.add_page()
    sheet.paragraph(say("{title}: puzzles", title=title), 20, "B", accent=True)
    top = sheet.y + 3
    width, height = (WIDTH + _GAP) / _COLUMNS, (sheet.h - top - 6) / _ROWS
    for n, puzzle in enumerate(chosen):
        row, column = divmod(n, _COLUMNS)
        sheet.set_y(top + row * height)
        x = sheet.left + column * width
        _add_puzzle(sheet, n + 1, puzzle, puzzle.start(setup), x, width - _GAP, height - _GAP)
    sheet.add_page()
    sheet.paragraph(say("Answers"), 20, "B", accent=True)
    for n, puzzle in enumerate(chosen, 1):
        sheet.ln(5)
        sheet.item(n, _answer(puzzle, puzzle.start(setup)))
    return Kit(bytes(sheet.output()), sheet.page, sheet.letters.missing, sheet.letters.warning)


def _add_puzzle(
    sheet: _Sheet, number: int, puzzle: Puzzle, game: Game, x: float, width: float, height: float
) -> None:
    setup, view, bottom = game.setup, game.view(game.turn), sheet.y + height
    scene = setup.box.drawing.scene(setup, view)
    heading = say("Puzzle {number} · level {level} of 5", number=number, level=puzzle.difficulty)
    sheet.block(x, width, heading, 12, "B")
    asked = story.prompt(game.timeline.position()), task(puzzle.goal, puzzle.turns)
    sheet.block(x, width, paragraph(asked), _POINTS)
    for seat, note in enumerate(scene.notes):
        facts = [note, *[say("score {score}", score=game.scores[seat])] * any(game.scores)]
        line = say("{Seat}: {facts}", seat=who(setup, seat), facts=list(filter(None, facts)))
        sheet.block(x, width, line, _NOTE_POINTS)
    for pad in scene.sheets if not any(game.scores) else ():
        for name, *cells in pad.rows:
            line = say("{title}, {name}: {cells}", title=pad.title, name=name, cells=cells)
            sheet.block(x, width, line, _NOTE_POINTS)
    y = sheet.y + 2
    room = bottom - y - len(scene.tray) * (_MOST_TRAY + 1)
    y += sheet.picture(picture(setup, view), x, y, width, room)
    for panel in scene.tray:
        y += 1 + sheet.picture(picture(setup, view, panel), x, y + 1, width, _MOST_TRAY)


def _answer(puzzle: Puzzle, game: Game) -> str:
    told = []
    for token in *puzzle.answer, *puzzle.then:
        mover, move = who(game.setup, game.turn), in_words(game, token)
        told.append(say("{Mover}: {move}.", mover=mover, move=move))
        if not game.length:
            told.append(reason_for(game, token))
        game.play(token)
    return paragraph(told)
