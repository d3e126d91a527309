"""A position or a token in words. The games narrate; this adds what is the same in all."""

from collections.abc import Iterable
from dataclasses import replace

from bygones.core.events import Ending, Event, Outcome, Refusal, View
from bygones.core.play.showing import gestures
from bygones.core.seats import OVER, Viewer
from bygones.core.sentences import merged, paragraph, say, who
from bygones.core.setup import Position, Setup


def ending(position: Position) -> Ending:
    """How a finished game ended."""
    return position.setup.box.narration.ENDINGS[int(position.state.ending)]


def outcome(position: Position) -> Outcome | None:
    setup, _, state = position
    if state.to_move != OVER:
        return None
    seats = () if state.drawn else range(setup.players)
    _, rule, reason = ending(position)
    winners = tuple(seat for seat in seats if state.winners >> seat & 1)
    return Outcome(winners, say("{reason} (rule {rule})", reason=reason, rule=rule))


def verdict(setup: Setup, result: Outcome) -> str:
    """An outcome as a sentence."""
    if not result.winners:
        return say("The game is drawn: {reason}.", reason=result.reason)
    winners = who(setup, *result.winners)
    return say("{Winners} {winners:wins|win}: {reason}.", winners=winners, reason=result.reason)


def prompt(position: Position) -> str:
    """Whose turn it is and what to do, or how the game ended."""
    result = outcome(position)
    if result:
        return verdict(position.setup, result)
    return position.setup.box.narration.prompt(position)


def refusal(position: Position, code: int) -> Refusal:
    if position.state.to_move == OVER:
        _, rule, reason = ending(position)
        return Refusal(rule, say("the game is over, as {reason}", reason=reason))
    return position.setup.box.narration.refuse(position, code)


def events(before: Position, code: int, after: Position, viewer: Viewer) -> list[Event]:
    told = before.setup.box.narration.narrate(before, code, after, viewer)
    if after.state.to_move == OVER:
        told.append(Event("end", prompt(after), ending(after).rule))
    return told


def summary(told: Iterable[Event]) -> str:
    """A turn's events, or those so far, as one short entry. It may be empty, as in mid-deal."""
    runs: list[list[Event]] = [[]]
    for event in told:
        doer = next((earlier.seat for earlier in runs[-1] if earlier.gist), event.seat)
        if event.gist and (event.seat != doer or event.kind == "spin"):
            runs.append([])
        runs[-1].append(event)
    return paragraph(sentence for run in runs for sentence in _retold(run))


def _retold(run: list[Event]) -> list[str]:
    """What one seat did with one spin, and then the other news."""
    deeds = merged(event.gist for event in run if event.gist)
    return deeds + [event.text for event in run if event.gist is None]


def details(told: Iterable[Event]) -> list[Event]:
    """A turn's events to read, with a run of like ones as one: "Blue draws 3 tiles." """
    kept: list[Event] = []
    for event in told:
        if kept and len(both := merged([kept[-1].text, event.text])) == 1:
            kept[-1] = replace(event, text=both[0], path=kept[-1].path + event.path)
        else:
            kept.append(event)
    return kept


def move_in_words(position: Position, code: int) -> str:
    """A legal token as players would name it, such as "Husband 10, wife 4"."""
    return gestures(position, [code])[0].label


def token_as_seen(before: Position, code: int, viewer: Viewer) -> str:
    box = before.setup.box
    if before.setup.has_secrets:
        return box.secrets.token_as_seen(before, code, viewer)
    return box.notation.TOKENS[code]


def view(position: Position, viewer: Viewer) -> View:
    setup, _, state = position
    result = outcome(position)
    common = View(
        game=setup.box.id,
        players=setup.players,
        seat=viewer,
        to_move=None if result else int(state.to_move),
        turn=int(state.turn),
        scores=state.scores.tolist()[: setup.players],
        winners=list(result.winners) if result else None,
    )
    return setup.box.view.see(position, common)
