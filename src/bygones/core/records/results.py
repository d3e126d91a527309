"""The result that a record declares: by a sentence of ours, or by a mark such as `1-0`."""

import re
from typing import Final

from bygones.core.errors import OptionError, one_line, quoted, unknown
from bygones.core.events import Outcome
from bygones.core.options import whole_number
from bygones.core.play import standing, story
from bygones.core.play.game import Game
from bygones.core.play.seating import PGN_NAMES, players_in
from bygones.core.play.standing import AGREED_DRAW, Declared
from bygones.core.records.splitting import Record
from bygones.core.sentences import say, who
from bygones.core.setup import Setup

_BY_THE_RECORD: Final = say("so the record says")
_WINNING_SIDE: Final = {"1-0": 0, "0-1": 1, "1/2-1/2": None, "½-½": None, "0.5-0.5": None}
_SENTENCE = re.compile(
    r"(?:(?P<names>.+?) wins?|The game is drawn)(?:: (?P<why>.+)| by agreement)\."
)


def read_result(record: Record, game: Game, version: int | None) -> Declared:
    resigned = _resigned(record, game.setup) if version != 1 else ()
    said = record.value("result")
    told, gone = _sentence(game, one_line(said))
    resigned = tuple(dict.fromkeys(resigned + gone + _resigner(record, game)))
    if record.resigner and len(resigned) == game.players:
        record.fail(say("the last player in cannot resign"), record.resigner.number)
    late = _timed_out(record, resigned)
    played_out = standing.result(game.timeline.position(), resigned, late)
    marks = [(said, record.tags["result"].line)] if said else []
    for text, line in [*marks, *filter(None, [record.result])]:
        marked = _mark(game.setup, text)
        if marked is None:
            continue
        if (known := played_out or told) and known.winners != marked.winners:
            cause = say(
                "The result is given as {mark}, but the game shows this: {verdict}",
                mark=text,
                verdict=story.verdict(game.setup, known),
            )
            if version is None or (version > 1 and (text, line) not in marks):
                record.fail(cause, line)
            record.notices.append(cause)
        told = told or marked
    if record.result and record.result.text != "*" and not _mark(game.setup, record.result.text):
        record.fail(
            say("{text} is a result for two sides only", text=quoted(record.result.text)),
            record.result.number,
        )
    told = None if played_out else told
    return Declared(resigned, told, game.length, said, late, game.declared.times)


def _timed_out(record: Record, resigned: tuple[int, ...]) -> tuple[int, ...]:
    """The tag only says why some have resigned. If it names anyone else, it is mere text."""
    late = tuple(seat for seat in resigned if str(seat + 1) in record.value("outoftime").split())
    if len(late) != len(record.value("outoftime").split()) or not late:
        return ()
    del record.tags["outoftime"]
    return late


def _resigned(record: Record, setup: Setup) -> tuple[int, ...]:
    with record.tag("resigned") as listed:
        allowed = range(1, setup.players + 1)
        seats = [whole_number("Resigned", n, allowed) - 1 for n in listed.replace(",", " ").split()]
        gone = [partner for seat in seats for partner in standing.side_of(setup, seat)]
        if len(set(gone)) == setup.players:
            raise OptionError(say("the last player in cannot resign"))
    record.tags.pop("resigned", None)
    return tuple(gone)


def _resigner(record: Record, game: Game) -> tuple[int, ...]:
    """Whom "White resigns" means, with their partners. With no name, it is the seat on turn."""
    if not record.resigner:
        return ()
    (name, line), setup = record.resigner, game.setup
    tags = {key: tag.value for key, tag in record.tags.items()}
    called = [
        *enumerate(seat.name for seat in setup.seats),
        *enumerate(player.name for player in players_in(tags, setup.players)),
        *enumerate(PGN_NAMES if setup.players == len(PGN_NAMES) else ()),
    ]
    seats = [n for n, one in called if one.lower() == name.lower()] if name else [game.turn]
    if len({setup.seats[seat].side for seat in seats}) != 1:
        record.fail(unknown(say("player"), name, [seat.name for seat in setup.seats]), line)
    return standing.side_of(setup, seats[0])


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
        return Outcome((), _reason(found["why"] or AGREED_DRAW.reason)), ()
    named = _seats_named(game.setup, found["names"])
    still_in = standing.still_in(game.timeline.position(), ())
    winners = tuple(seat for seat in still_in if seat in named)
    if not winners or not found["why"]:
        return None, ()
    if not found["why"].endswith(" resigned"):
        return Outcome(winners, _reason(found["why"])), ()
    gone = tuple(seat for seat in still_in if seat not in winners)
    if not gone:
        return None, ()
    return Outcome(winners, say("{gone} resigned", gone=who(game.setup, *gone))), gone


def _reason(written: str) -> str:
    """One of ours can be told again."""
    return next((one for one in (AGREED_DRAW.reason, _BY_THE_RECORD) if one == written), written)


def _seats_named(setup: Setup, names: str) -> list[int]:
    listed = re.split(", | and ", names)
    return [number for number, seat in enumerate(setup.seats) if seat.name in listed]
