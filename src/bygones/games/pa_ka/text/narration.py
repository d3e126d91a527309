"""PA-KA in words: what each token did, and what the player on turn is to do."""

from collections.abc import Iterator

from bygones.core.events import Ending, Event
from bygones.core.seats import OVER, Viewer
from bygones.core.sentences import Who, paragraph, say, template, who
from bygones.games.pa_ka.notation import CELLS, MISS, ROWS
from bygones.games.pa_ka.rules.ending import leftover
from bygones.games.pa_ka.rules.kernel import penalty
from bygones.games.pa_ka.rules.state import CHOOSING, DEALING, LAYING, ROUND, SPINNING, Position
from bygones.games.pa_ka.rules.tokens import digit_drawn, number_spun, spinner_chosen
from bygones.games.pa_ka.text.refusals import refuse
from bygones.games.pa_ka.text.rows import new_tiles, spots
from bygones.games.pa_ka.view import may_see

__all__ = ["ENDINGS", "narrate", "prompt", "refuse"]

ENDINGS = (
    Ending("hand-empty", 12, say("a player has no tiles left, and all have had equal turns")),
    Ending("idle-round", 13, say("nobody laid a tile for a whole round")),
    Ending("last-round", 14, say("the round in which the pool ran out is over")),
    Ending("last-lap", 14, say("the pool is empty, and all have had equal turns")),
    Ending("rounds", 14, say("the agreed number of rounds has been played")),
    Ending("target", 14, say("the target score is reached, and all have had equal turns")),
)

_PENALTIES = {
    "spinner": template("That costs {lost:1 point|# points}, the top number of the spinner."),
    "spun": template("That costs {lost:1 point|# points}, the number spun."),
    "tile": template("That costs {lost:1 point|# points}, the highest tile in hand."),
}


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    step, seat, mover = before.state.step, int(before.state.turn), _mover(before)
    if step == CHOOSING:
        text = say(
            "{Mover} {mover:chooses|choose} the spinner of 1 to {top}.",
            mover=mover,
            top=spinner_chosen(code),
        )
        return [Event("spinner", text, 5, seat, gist="")]
    if step == SPINNING:
        top = int(before.state.spinner)
        text = say(
            "{Mover} {mover:spins|spin} {number} out of {top}.",
            mover=mover,
            number=number_spun(code),
            top=top,
        )
        return [Event("spin", text, 6, seat, f"pointer-{top}", (f"s{top}",), text)]
    if step != LAYING:
        told = list(_drawn(before, digit_drawn(code), after, viewer))
    else:
        told = list(_missed(before)) if code == MISS else [_laid(before, code)]
    return [*told, *_turned(before, after)]


def prompt(position: Position) -> str:
    mover, state = _mover(position), position.state
    if state.step == CHOOSING:
        return say("{mover:you=Your turn:|other=# to} choose a spinner.", mover=mover)
    if state.step == SPINNING:
        return say(
            "{mover:you=Your turn:|other=# to} spin the spinner of 1 to {top}.",
            mover=mover,
            top=int(state.spinner),
        )
    if state.step == LAYING:
        return say(
            "{mover:you=Your turn:|other=# to} lay {length:a single tile|a row of #}.",
            mover=mover,
            length=int(state.spun),
        )
    return say("{mover:you=Your turn:|other=# to} draw a tile.", mover=mover)


def _mover(position: Position) -> Who:
    return who(position.setup, position.state.turn)


def _drawn(before: Position, digit: int, after: Position, viewer: Viewer) -> Iterator[Event]:
    setup, _, state = before
    seat, mover, gist = int(state.turn), _mover(before), ""
    # The tile is in a list, so that a run of draws can be told as one.
    if may_see(setup, viewer, seat):
        text = say(
            "{Mover} {mover:draws|draw} {tiles:a tile|# tiles}: {tiles}.",
            mover=mover,
            tiles=[str(digit)],
        )
    else:
        text = say("{Mover} {mover:draws|draw} {tiles:a tile|# tiles}.", mover=mover, tiles=[""])
    if state.step == DEALING and (after.state.turn != seat or after.state.step != DEALING):
        held = int(after.state.hand_sizes[seat])
        gist = say("{Mover} {mover:draws|draw} a hand of {held} tiles.", mover=mover, held=held)
    yield Event("draw", text, 3 if state.step == DEALING else 10, seat, gist=gist)
    if not after.state.pool_size:
        text = say(
            "The pool is empty, so the game ends after {last:'s} turn."
            if setup.options["ending"] == "lap"
            else "The pool is empty, so the game ends with this round.",
            last=who(setup, setup.players - 1),
        )
        yield Event("pool", text, 14)


def _laid(before: Position, code: int) -> Event:
    row, tiles = ROWS[code], new_tiles(before, code)
    digits, points = list(map(str, tiles.values())), sum(tiles.values())
    if row.length == 1:
        lays = template(
            "{Mover} {mover:lays|lay} a single {digits} on {first}, and {mover:scores|score} "
            "{points}."
        )
    elif len(tiles) == row.length:
        lays = template(
            "{Mover} {mover:lays|lay} {digits} from {first} to {last}, "
            "and {mover:scores|score} {points}."
        )
    else:
        lays = template(
            "{Mover} {mover:adds|add} {digits} to make a row of {length} from {first} to {last}, "
            "and {mover:scores|score} {points}."
        )
    text = say(
        lays,
        mover=_mover(before),
        digits=digits,
        length=row.length,
        first=CELLS[row.first],
        last=CELLS[row.cells[-1]],
        points=points,
    )
    gist = say(
        "{digits:The tile {digits} scores|The tiles {digits} score} {points:1 point|# points}.",
        digits=digits,
        points=points,
    )
    rule, seat = 8 if row.length == 1 else 10, int(before.state.turn)
    return Event("row", text, rule, seat, path=spots(before, tiles), gist=gist)


def _missed(before: Position) -> Iterator[Event]:
    setup, rules, state = before
    seat, mover = int(state.turn), _mover(before)
    lost = int(penalty(rules, state.spinner, state.spun, state.hands[seat]))
    cannot = say(
        "{Mover} cannot lay {length:a single tile|a row of #}.", mover=mover, length=int(state.spun)
    )
    text = paragraph([cannot, say(_PENALTIES[setup.options["penalty"]], lost=lost)])
    gist = say("That is a miss, and costs {lost:1 point|# points}.", lost=lost)
    yield Event("miss", text, 11, seat, gist=gist)
    if setup.options["after_miss"] == "exchange":
        text = say("{Mover} {mover:swaps|swap} the whole hand for a new one.", mover=mover)
        yield Event("exchange", text, 11, seat, gist=text)


def _turned(before: Position, after: Position) -> Iterator[Event]:
    """What follows from the end of a turn."""
    setup, _, state = after
    if state.turns == before.state.turns:
        return
    if not state.hand_sizes[before.state.turn]:
        text = say("{Mover} {mover:has|have} no tiles left.", mover=_mover(before))
        yield Event("out", text, 12, int(before.state.turn))
    if state.to_move == OVER:
        yield from _left_in_hand(after)
        return
    rounds, turns = divmod(int(state.turns), ROUND * setup.players)
    if not turns:
        text = say("Round {number} begins, and all six spinners are free again.", number=rounds + 1)
        yield Event("round", text, 5)
    elif setup.options["spinners"] == "shared" and not turns % ROUND:
        yield Event("cycle", say("All six spinners have been used, so they are free again."), 5)


def _left_in_hand(end: Position) -> Iterator[Event]:
    setup, rules, state = end
    for seat in range(setup.players):
        if lost := int(leftover(rules, state, seat)):
            text = say(
                "{Player} {player:loses|lose} {lost} for the tiles left in hand.",
                player=who(setup, seat),
                lost=lost,
            )
            yield Event("leftover", text, 15, seat)
