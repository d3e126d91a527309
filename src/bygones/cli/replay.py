"""`bygones replay`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bygones.cli import flags
from bygones.core.seats import REFEREE
from bygones.core.sentences import say, tell

if TYPE_CHECKING:
    from bygones.core.play.game import Game


def replay(
    file: flags.RecordFile,
    to: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Stop after N tokens.", show_default=False),
    ] = None,
    as_json: flags.Json = False,
    named: flags.NamedGame = None,
    number: flags.GameNumber = None,
    language: flags.LanguageCode = None,
) -> None:
    """Check a record, tell its story and show where it ends."""
    with flags.in_language("en" if as_json else language):
        game = flags.read_game(file, named, number).copy(to)
        if as_json:
            print(json.dumps(_as_json(game)))
        else:
            _show(game)


def _show(game: "Game") -> None:
    from bygones.cli import screen
    from bygones.core.play import story

    rules = " ".join(f"{name}={value}" for name, value in game.rules.items())
    heading = say("{game}, {players} players:", game=game.setup.named.title, players=game.players)
    print(f"{tell(heading)} {rules}\n")
    voice = screen.voice_of(game)
    for count, (token, step) in enumerate(zip(game.history, game.timeline.steps(), strict=True), 1):
        told = " ".join(tell(event.text, voice) for event in story.events(*step, REFEREE))
        print(f"{count:>4} {token:<8} {told}".rstrip())
    screen.plain_console().print("", screen.board(game, None))
    if game.setup.box.has("position"):
        print(tell(say("Position: {position}", position=game.position())))
    print(screen.prompt(game))


def _as_json(game: "Game") -> dict[str, Any]:
    return {
        "game": game.id,
        "players": game.players,
        "rules": game.rules,
        "tags": game.tags,
        "tokens": game.history,
        "scores": game.scores,
        "to_move": game.to_move,
        "outcome": game.outcome and game.outcome._asdict(),
        "result": game.result and game.result._asdict(),
        "standing": game.standing,
        "position": game.position() if game.setup.box.has("position") else None,
        "notices": game.notices,
    }
