from bygones.core.events import Ending, Event, Refusal
from bygones.core.seats import CHANCE, Viewer
from bygones.core.setup import Position
from pig.notation import HOLD, ROLL

ENDINGS = (Ending("goal", 4, "the goal is reached"),)


def narrate(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    seat, stake = int(before.state.turn), before.state.at_stake
    name = before.setup.seats[seat].name
    if code == ROLL:
        return [Event("roll", f"{name} rolls.", 1, seat)]
    if code == HOLD:
        return [Event("hold", f"{name} holds and scores {stake}.", 3, seat)]
    if code == 1:
        return [Event("bust", f"A 1: {name} loses {stake}.", 2, seat)]
    return [Event("face", f"A {code}: {name} has {after.state.at_stake} at stake.", 2, seat)]


def refuse(position: Position, code: int) -> Refusal:
    if position.state.to_move == CHANCE:
        return Refusal(1, "the die has yet to land")
    return Refusal(1, "roll first")


def prompt(position: Position) -> str:
    name = position.setup.seats[position.state.turn].name
    return f"{name} is rolling." if position.state.to_move == CHANCE else f"{name}: roll or hold."
