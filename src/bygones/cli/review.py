"""`bygones review`."""

import json
from typing import TYPE_CHECKING

from bygones.cli.analyse import Nodes
from bygones.cli.flags import GameNumber, Json, NamedGame, RecordFile, Seed, read_game

if TYPE_CHECKING:
    from bygones.bots.review import Review
    from bygones.core.play.game import Game
    from bygones.core.sentences import Voice

_BARS = "▁▂▃▄▅▆▇█"
_GRAPH_WIDTH = 60


def review(
    file: RecordFile,
    seed: Seed = 0,
    nodes: Nodes = None,
    named: NamedGame = None,
    number: GameNumber = None,
    as_json: Json = False,
) -> None:
    """Go over a game: how the chances ran, the worst mistakes, and how much was luck."""
    from rich.console import Console
    from rich.progress import Progress

    from bygones.bots.review import review as go_over
    from bygones.cli import screen

    game, errors = read_game(file, named, number), Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=game.length)
        result = go_over(
            game, nodes=nodes, seed=seed or 0, progress=lambda n, _: bar.update(task, completed=n)
        )
    if as_json:
        print(json.dumps(result.as_json()))
        return
    _show_chances(game, result, screen.voice_of(game))
    _show_mistakes(game, result, screen.voice_of(game))


def _show_chances(game: "Game", result: "Review", voice: "Voice") -> None:
    from bygones.core.play import story
    from bygones.core.sentences import tell

    ending = game.result and story.verdict(game.setup, game.result)
    now = tell(ending or story.prompt(game.timeline.position()), voice)
    print(f"{game.setup.named.title}. {now}")
    print("\nChance of winning, from the first move to the last:")
    width, last = min(len(result.points), _GRAPH_WIDTH), len(result.points) - 1
    shown = [result.points[round(n * last / max(width - 1, 1))] for n in range(width)]
    room = max(map(len, voice.names))
    for seat, name in enumerate(voice.names):
        chances = [point.chances[seat] for point in shown]
        graph = "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in chances)
        print(f"  {name:<{room}} {chances[0]:>4.0%} {graph} {chances[-1]:.0%}")
    print("\nIn percentage points of that chance, over the whole game:")
    for seat, (name, own) in enumerate(zip(voice.names, result.seats, strict=True)):
        told = f"gave away {own.loss * 100:.0f} in {_counted(own.decisions, 'choice')}"
        if missed := sum(one.missed_win for one in result.decisions if one.seat == seat):
            told += f", and missed {_counted(missed, 'win')} in one"
        if result.has_chance:
            told += f"; luck {round(own.luck * 100):+}"
        print(f"  {name:<{room}} {told}")
    if not result.has_chance:
        print("  Nothing was spun or drawn, so none of it was luck.")


def _show_mistakes(game: "Game", result: "Review", voice: "Voice") -> None:
    from bygones.bots.wording import numbered
    from bygones.cli import screen
    from bygones.core.sentences import tell

    console = screen.plain_console()
    if not result.mistakes:
        print("\nNo move was clearly worse than the best.")
    for move in result.mistakes:
        before, kind = game.copy(move.number), "missed win" if move.missed_win else move.grade
        console.print(f"\nTurn {move.turn}: a {kind} by {voice.names[move.seat]}", style="bold")
        console.print(screen.board(before, move.seat))
        console.print(tell(move.text, voice))
        console.print(f"  Played: {numbered(before, move.line)}")
        console.print(f"  Better: {numbered(before, move.best_line)}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
