"""PA-KA in words: what each token did, and what the player on turn is to do."""

from collections.abc import Iterator

from bygones.core.events import Ending, Event
from bygones.core.seats import OVER, Viewer
from bygones.core.sentences import Who, ask, say, who
from bygones.games.pa_ka.notation import MISS, ROWS
from bygones.games.pa_ka.rules.ending import leftover
from bygones.games.pa_ka.rules.kernel import penalty
from bygones.games.pa_ka.rules.state import CHOOSING, DEALING, LAYING, ROUND, SPINNING, Position
from bygones.games.pa_ka.rules.tokens import digit_drawn, number_spun, spinner_chosen
from bygones.games.pa_ka.text.refusals import refuse
from bygones.games.pa_ka.text.rows import a_row_of, an, new_tiles, spots, where
from bygones.games.pa_ka.view import may_see

__all__ = ["ENDINGS", "narrate", "prompt", "refuse"]

ENDINGS = (
    Ending("hand-empty", 12, "a player has no tiles left, and all have had equal turns"),
    Ending("idle-round", 13, "nobody laid a tile for a whole round"),
    Ending("last-round", 14, "the round in which the pool ran out is over"),
    Ending("last-lap", 14, "the pool is empty, and all have had equal turns"),
    Ending("rounds", 14, "the agreed number of rounds has been played"),
    Ending("target", 14, "the target score is reached, and all have had equal turns"),
)

_PENALTIES = {
    "spinner": "the top number of the spinner",
    "spun": "the number spun",
    "tile": "the highest tile in hand",
}


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    step, seat, mover = before.state.step, int(before.state.turn), _mover(before)
    if step == CHOOSING:
        chooses = "{Mover} {mover:chooses|choose} the spinner of 1 to {top}."
        return [
            Event("spinner", say(chooses, mover=mover, top=spinner_chosen(code)), 5, seat, gist="")
        ]
    if step == SPINNING:
        top, number = before.state.spinner, number_spun(code)
        text = say("{Mover} {mover:spins|spin} {number}.", mover=mover, number=an(number))
        gist = say("{mover:spins|spin} {number} out of {top}", mover=mover, number=number, top=top)
        return [Event("spin", text, 6, seat, f"pointer-{top}", (f"s{top}",), gist)]
    if step != LAYING:
        told = list(_drawn(before, digit_drawn(code), after, viewer))
    else:
        told = list(_missed(before)) if code == MISS else [_laid(before, code)]
    return [*told, *_turned(before, after)]


def prompt(position: Position) -> str:
    mover, state = _mover(position), position.state
    if state.step == CHOOSING:
        return ask(mover, "choose a spinner")
    if state.step == SPINNING:
        return ask(mover, say("spin the spinner of 1 to {top}", top=state.spinner))
    if state.step == LAYING:
        return ask(mover, say("lay {row}", row=a_row_of(state.spun)))
    return ask(mover, "draw a tile")


def _mover(position: Position) -> Who:
    return who(position.setup, position.state.turn)


def _drawn(before: Position, digit: int, after: Position, viewer: Viewer) -> Iterator[Event]:
    setup, _, state = before
    seat, mover, gist = int(state.turn), _mover(before), ""
    # The tile is in a list, so that a run of draws can be told as one.
    if may_see(setup, viewer, seat):
        text = say("{Mover} {mover:draws|draw} {tiles}.", mover=mover, tiles=[an(digit)])
    else:
        text = say("{Mover} {mover:draws|draw} {tiles:a tile|# tiles}.", mover=mover, tiles=[""])
    if state.step == DEALING and (after.state.turn != seat or after.state.step != DEALING):
        held = int(after.state.hand_sizes[seat])
        gist = say("{mover:draws|draw} a hand of {held} tiles", mover=mover, held=held)
    yield Event("draw", text, 3 if state.step == DEALING else 10, seat, gist=gist)
    if not after.state.pool_size:
        text = "The pool is empty, so the game ends with this round."
        if setup.options["ending"] == "lap":
            ends = "The pool is empty, so the game ends after {last:'s} turn."
            text = say(ends, last=who(setup, setup.players - 1))
        yield Event("pool", text, 14)


def _laid(before: Position, code: int) -> Event:
    length, tiles, mover = ROWS[code].length, new_tiles(before, code), _mover(before)
    digits, points = list(map(str, tiles.values())), sum(tiles.values())
    if length == 1:
        lays = "{Mover} {mover:lays|lay} a single {digits} {where}, and {scores}."
    elif len(tiles) == length:
        lays = "{Mover} {mover:lays|lay} {digits} {where}, and {scores}."
    else:
        lays = "{Mover} {mover:adds|add} {digits} to make a row of {length} {where}, and {scores}."
    scores = say("{mover:scores|score} {points}", mover=mover, points=points)
    text = say(lays, mover=mover, digits=digits, length=length, where=where(code), scores=scores)
    gist = say(
        "{mover:lays|lay} {tiles} for {points:1 point|# points}",
        mover=mover,
        tiles=digits if len(digits) > 1 else an(points),
        points=points,
    )
    rule, seat = 8 if length == 1 else 10, int(before.state.turn)
    return Event("row", text, rule, seat, path=spots(before, tiles), gist=gist)


def _missed(before: Position) -> Iterator[Event]:
    setup, rules, state = before
    seat, mover = int(state.turn), _mover(before)
    lost = int(penalty(rules, state.spinner, state.spun, state.hands[seat]))
    text = say(
        "{Mover} cannot lay {row} and {mover:loses|lose} {lost}, {why}.",
        mover=mover,
        row=a_row_of(state.spun),
        lost=lost,
        why=_PENALTIES[setup.options["penalty"]],
    )
    loses = "{mover:loses|lose} {lost:1 point|# points} for a miss"
    yield Event("miss", text, 11, seat, gist=say(loses, mover=mover, lost=lost))
    if setup.options["after_miss"] == "exchange":
        text = say("{Mover} {mover:puts|put} the whole hand back in the pool.", mover=mover)
        gist = say("{mover:takes|take} a new hand", mover=mover)
        yield Event("exchange", text, 11, seat, gist=gist)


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
        begins = "Round {number} begins, and all six spinners are free again."
        yield Event("round", say(begins, number=rounds + 1), 5)
    elif setup.options["spinners"] == "shared" and not turns % ROUND:
        yield Event("cycle", "All six spinners have been used, so they are free again.", 5)


def _left_in_hand(end: Position) -> Iterator[Event]:
    setup, rules, state = end
    for seat in range(setup.players):
        if lost := int(leftover(rules, state, seat)):
            loses = "{Player} {player:loses|lose} {lost} for the tiles left in hand."
            yield Event("leftover", say(loses, player=who(setup, seat), lost=lost), 15, seat)
