"""The result that a record declares: by a sentence of ours, or by a mark such as `1-0`."""

import re
from typing import Final

from bygones.core.errors import OptionError, quoted
from bygones.core.events import Outcome
from bygones.core.options import whole_number
from bygones.core.play import standing, story
from bygones.core.play.game import Game
from bygones.core.play.standing import AGREED_DRAW, Declared
from bygones.core.records.sheets import Sheet
from bygones.core.sentences import say, who
from bygones.core.setup import Setup

_BY_THE_RECORD: Final = "so the record says"
_WINNING_SIDE: Final = {"1-0": 0, "0-1": 1, "1/2-1/2": None, "½-½": None, "0.5-0.5": None}
_SENTENCE = re.compile(
    r"(?:(?P<names>.+?) wins?|The game is drawn)(?:: (?P<why>.+)| by agreement)\."
)


def read_result(sheet: Sheet, game: Game, version: int | None) -> Declared:
    resigned = _resigned(sheet, game.setup) if version != 1 else ()
    said = sheet.value("result")
    told, gone = _sentence(game, said)
    resigned = tuple(dict.fromkeys(resigned + gone))
    played_out = standing.result(game.timeline.position(), resigned)
    marks = [(said, sheet.tags["result"].line)] if said else []
    for text, line in [*marks, *filter(None, [sheet.result])]:
        marked = _mark(game.setup, text)
        if marked is None:
            continue
        if (known := played_out or told) and known.winners != marked.winners:
            cause = f"the result is given as {text}, but {story.verdict(game.setup, known)}"
            if version != 1:
                sheet.fail(cause.rstrip("."), line)
            sheet.notices.append(cause[0].upper() + cause[1:])
        told = told or marked
    if sheet.result and sheet.result.text != "*" and not _mark(game.setup, sheet.result.text):
        sheet.fail(
            f"{quoted(sheet.result.text)} is a result for two sides only", sheet.result.number
        )
    return Declared(resigned, None if played_out else told, game.length, said)


def _resigned(sheet: Sheet, setup: Setup) -> tuple[int, ...]:
    with sheet.tag("resigned") as listed:
        allowed = range(1, setup.players + 1)
        seats = [whole_number("Resigned", n, allowed) - 1 for n in listed.replace(",", " ").split()]
        gone = [partner for seat in seats for partner in standing.side_of(setup, seat)]
        if len(set(gone)) == setup.players:
            raise OptionError("the last player in cannot resign")
    sheet.tags.pop("resigned", None)
    return tuple(gone)


def _mark(setup: Setup, text: str) -> Outcome | None:
    mark = re.sub("[–—]", "-", text).replace(" ", "")
    if mark not in _WINNING_SIDE or len({seat.side for seat in setup.seats}) != 2:
        return None
    side = _WINNING_SIDE[mark]
    return Outcome(tuple(n for n, s in enumerate(setup.seats) if s.side == side), _BY_THE_RECORD)


def _sentence(game: Game, text: str) -> tuple[Outcome | None, tuple[int, ...]]:
    """A declared result, and the seats that it shows to have resigned."""
    found = _SENTENCE.fullmatch(text)
    if not found or "(rule " in text or game.outcome:  # what the rules decided, the tokens show
        return None, ()
    if not found["names"]:
        return Outcome((), found["why"] or AGREED_DRAW.reason), ()
    named = _seats_named(game.setup, found["names"])
    still_in = standing.still_in(game.timeline.position(), ())
    winners = tuple(seat for seat in still_in if seat in named)
    if not winners or not found["why"]:
        return None, ()
    if not found["why"].endswith(" resigned"):
        return Outcome(winners, found["why"]), ()
    gone = tuple(seat for seat in still_in if seat not in winners)
    if not gone:
        return None, ()
    return Outcome(winners, say("{gone} resigned", gone=who(game.setup, *gone))), gone


def _seats_named(setup: Setup, names: str) -> list[int]:
    listed = re.split(", | and ", names)
    return [number for number, seat in enumerate(setup.seats) if seat.name in listed]
