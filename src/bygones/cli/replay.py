"""`bygones replay`."""

import json
from typing import Annotated

import typer

from bygones.cli.flags import Json, RecordFile, read_game
from bygones.core.seats import REFEREE


def replay(
    file: RecordFile,
    to: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Stop after N tokens.", show_default=False),
    ] = None,
    as_json: Json = False,
) -> None:
    """Check a record, tell its story and show where it ends."""
    from bygones.cli import screen
    from bygones.core.play import story

    game = read_game(file).copy(to)
    if as_json:
        facts = {
            "game": game.id,
            "players": game.players,
            "rules": game.rules,
            "tags": game.tags,
            "tokens": game.history,
            "scores": game.scores,
            "to_move": game.to_move,
            "outcome": game.outcome and game.outcome._asdict(),
        }
        print(json.dumps(facts))
        return
    rules = " ".join(f"{name}={value}" for name, value in game.rules.items())
    print(f"{game.setup.box.lid.TITLE}, {game.players} players: {rules}\n")
    for number, (token, step) in enumerate(zip(game.history, game.timeline.steps(), strict=True)):
        told = " ".join(event.text for event in story.events(*step, REFEREE))
        print(f"{number + 1:>4} {token:<8} {told}".rstrip())
    screen.plain_console().print("", screen.board(game, None))
    print(story.prompt(game.timeline.position()))
