"""A game as a terminal shows it."""

from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Console, RenderableType
from rich.text import Text

from bygones.core.errors import one_line
from bygones.core.events import Event
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.seating import players_in
from bygones.core.play.showing import gestures
from bygones.core.seats import CHANCE, Viewer
from bygones.core.sentences import Voice, say, tell

_STYLES = {"red": "red", "blue": "bright_blue", "green": "green", "gold": "yellow"}
_MOVES_SHOWN = 12


def plain_console() -> Console:
    """One that prints users' text as it is."""
    return Console(markup=False, highlight=False, emoji=False)


def board(game: Game, viewer: Viewer) -> RenderableType:
    """A game with no `terminal` part shows its scores."""
    if game.setup.box.has("terminal"):
        part = game.setup.box.terminal
        return part.draw(game.setup, game.view(viewer))
    scores = zip(game.setup.seats, game.scores, strict=True)
    return Text("  ".join(f"{tell(seat.name)}: {score}" for seat, score in scores))


def events_since(game: Game, length: int, viewer: Viewer) -> Iterator[Event]:
    for step in game.timeline.steps(length):
        yield from story.events(*step, viewer)


def voice_of(game: Game) -> Voice:
    """The names that the record gives, and colours for the rest. The board shows only colours."""
    players = zip(players_in(game.tags, game.players), game.setup.seats, strict=True)
    return Voice([one_line(player.name) or tell(seat.name) for player, seat in players])


def introduction(game: Game) -> list[str]:
    """Who has which colour, and what is known to be lopsided about the set-up."""
    named = zip(voice_of(game).names, game.setup.seats, strict=True)
    others = ((name, seat.name) for name, seat in named if name != tell(seat.name))
    colours = (say("{name} is {colour}.", name=name, colour=colour) for name, colour in others)
    return [*colours, *game.setup.cautions]


def prompt(game: Game) -> str:
    """What to do next, or how the game ended."""
    result = game.result
    text = story.verdict(game.setup, result) if result else story.prompt(game.timeline.position())
    return one_line(tell(text, voice_of(game)))


def story_since(game: Game, length: int, viewer: Viewer) -> Iterator[Text]:
    """A line for each event but the end, or for a run of like ones such as drawn tiles."""
    voice = voice_of(game)
    for event in story.details(events_since(game, length, viewer)):
        style = "bold" if event.seat is None else _STYLES[game.setup.seats[event.seat].colour]
        if event.kind != "end":
            yield Text.assemble(("│ ", style), one_line(tell(event.text, voice)))


def summary_since(game: Game, length: int, viewer: Viewer) -> str:
    return tell(story.summary(events_since(game, length, viewer)), voice_of(game))


def some_moves(game: Game) -> str:
    """What may be typed, in one line."""
    moves = sorted(game.legal_moves())
    if game.to_move == CHANCE:
        return say("Type what came up, from {first} to {last}.", first=moves[0], last=moves[-1])
    if len(moves) <= _MOVES_SHOWN:
        return say("Moves: {moves}", moves="  ".join(moves))
    some, more = "  ".join(moves[:4]), len(moves) - 4
    return say("Moves: {moves} and {more} more; type moves.", moves=some, more=more)


def all_moves(game: Game) -> RenderableType:
    if game.to_move == CHANCE:
        return Text("  ".join(game.legal_moves()))
    ways, voice = gestures(game.timeline.position(), game.timeline.legal()), voice_of(game)
    labels = {way.token: one_line(tell(way.label, voice)) for way in ways}
    rows = [token if token == label else f"{token}: {label}" for token, label in labels.items()]
    return Columns(map(Text, sorted(rows)), padding=(0, 3))
