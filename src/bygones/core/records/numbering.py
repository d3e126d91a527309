"""Checking a record's turn numbers, since one move left out would shift every later one's owner.

People and programs number by different units. Any one of them will do, if it holds throughout.
"""

from collections.abc import Iterator, Sequence

from bygones.core.play.game import Game
from bygones.core.records.moves import Number
from bygones.core.records.splitting import Record
from bygones.core.seats import CHANCE
from bygones.core.sentences import say

Scheme = tuple[Sequence[int], int]
"""Where each unit begins, as a count of tokens, and how many units a number stands for."""


def check_numbers(record: Record, game: Game, numbers: list[Number], *, any_start: bool) -> None:
    """With `any_start` the first number may be any, as in a game that starts from a position."""
    if not numbers:
        return
    if not any_start and numbers[0].at == 0 and numbers[0].value > 1:
        cause = say(
            "the moves begin at turn {value}, but no position says what came before",
            value=numbers[0].value,
        )
        record.fail(cause, numbers[0].line)
    if not all(number.continues for number in numbers):
        _check_continuations(record, game, numbers)
        numbers = [number for number in numbers if not number.continues]
    # A deal or an opening spin can be numbered in too many ways, and a position starts mid-round.
    movers = game.timeline.movers()
    opening = next((n for n, one in enumerate(movers) if one.to_move != CHANCE), len(movers))
    if opening or game.setup.position:
        numbers = [number for number in numbers if number.at > opening]
    numbers = [number for number in numbers if number.at < game.length]
    agreed = max(_agreeing(numbers, scheme) for scheme in _schemes(game))
    if agreed < len(numbers):
        record.fail(_cause(game, numbers[agreed], numbers[agreed - 1]), numbers[agreed].line)


def _check_continuations(record: Record, game: Game, numbers: list[Number]) -> None:
    first = numbers[0]
    if first.continues and first.at == 0 and not game.setup.position and game.length:
        name = game.setup.seats[game.timeline.movers()[0].turn].name
        record.fail(
            say(
                "{value}... marks a later seat's move, but {name} begins",
                value=first.value,
                name=name,
            ),
            first.line,
        )


def _schemes(game: Game) -> Iterator[Scheme]:
    turns, movers = game.turns(), game.timeline.movers()
    starts = [turn.start for turn in turns]
    rounds = {turn.number: turn.start for turn in reversed(turns)}
    decisions = [n for n, mover in enumerate(movers) if mover.to_move != CHANCE]
    spins = [n for n, mover in enumerate(movers) if mover.to_move == CHANCE]
    yield sorted(rounds.values()), 1
    for seat in range(game.players):
        yield [turn.start for turn in turns if turn.seat == seat], 1
    for units in starts, range(game.length), decisions, spins, sorted({*starts, *spins}):
        yield units, 1
        yield units, game.players


def _agreeing(numbers: list[Number], scheme: Scheme) -> int:
    """How many of the first numbers fit the scheme."""
    units, size = scheme
    place = {at: n for n, at in enumerate(units)}
    for count, number in enumerate(numbers):
        if number.at not in place:
            return count
        if place[number.at] - place[numbers[0].at] != size * (number.value - numbers[0].value):
            return count
    return len(numbers)


def _cause(game: Game, number: Number, before: Number) -> str:
    movers = game.timeline.movers()
    if movers[number.at] == movers[before.at]:
        return say(
            "turn {value} does not follow from turn {before}: are moves left out?",
            value=number.value,
            before=before.value,
        )
    name = game.setup.seats[movers[number.at].turn].name
    return say(
        "turn {value} begins while {name} is to move: is a move left out or extra?",
        value=number.value,
        name=name,
    )
