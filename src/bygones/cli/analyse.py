"""`bygones analyse`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from bygones.cli import flags
from bygones.core.errors import BygonesError
from bygones.core.sentences import say, tell

if TYPE_CHECKING:
    from bygones.bots.lines import Line
    from bygones.core.play.game import Game

Nodes = Annotated[
    int | None,
    typer.Option(min=1, max=10**12, metavar="N", help="How much to search for each position."),
]
_BAR_WIDTH = 20


def analyse(
    file: flags.RecordFile,
    to: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The position after N tokens.")
    ] = None,
    lines: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="How many moves.")] = 3,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="How long to think. Default: 1.")
    ] = None,
    nodes: Nodes = None,
    seed: flags.Seed = None,
    named: flags.NamedGame = None,
    number: flags.GameNumber = None,
    as_json: flags.Json = False,
    language: flags.LanguageCode = None,
) -> None:
    """Show the best moves where a record ends, with their chances and the lines that follow."""
    from bygones.bots.analysis import analyse as find_lines

    with flags.in_language("en" if as_json else language):
        game = flags.read_game(file, named, number).copy(to)
        _require_move(game)
        found = find_lines(game, lines, seconds, nodes, seed)
        if as_json:
            facts = {"game": game.id, "length": game.length, "to_move": game.to_move}
            print(json.dumps({**facts, "lines": [line.as_json() for line in found]}))
        else:
            _show(game, found)


def _require_move(game: "Game") -> None:
    from bygones.core.seats import CHANCE

    if game.to_move not in (None, CHANCE):
        return
    now = "the game is over" if game.to_move is None else "a spin or a draw comes next"
    moves = [n for n, mover in enumerate(game.timeline.movers()) if mover.to_move != CHANCE]
    advice = f"; --to {moves[-1]} shows the last move" if moves else ""
    raise BygonesError(f"there is no move to analyse after {game.length} tokens: {now}{advice}")


def _show(game: "Game", found: list["Line"]) -> None:
    from bygones.bots.hints import reason_for
    from bygones.bots.wording import in_words, numbered
    from bygones.cli import screen
    from bygones.core.play import story

    console, voice = screen.plain_console(), screen.voice_of(game)
    console.print(screen.board(game, game.to_move))
    console.print(tell(story.prompt(game.timeline.position()), voice), style="bold")
    room = max(len(tell(line.summary)) for line in found)
    for line in found:
        filled = round(line.chance * _BAR_WIDTH)
        words = tell(in_words(game, line.token), voice)
        bar = "█" * filled + "░" * (_BAR_WIDTH - filled)
        console.print(f"\n{bar} {tell(line.summary):>{room}}  {words}", style="bold")
        console.print(numbered(game, line.tokens))
    best = found[0].token
    console.print()
    console.print(tell(say("Why {token}? {why}", token=best, why=reason_for(game, best)), voice))
