"""`bygones review`."""

import json
from typing import TYPE_CHECKING

from bygones.cli.flags import Json, RecordFile, read_game

if TYPE_CHECKING:
    from bygones.bots.review import Review
    from bygones.core.play.game import Game

_BARS = "▁▂▃▄▅▆▇█"
_GRAPH_WIDTH = 60


def review(file: RecordFile, as_json: Json = False) -> None:
    """Go over a game: how the chances ran, the worst mistakes, and how much was luck."""
    from rich.console import Console
    from rich.progress import Progress

    from bygones.bots.review import review as go_over

    game, errors = read_game(file), Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=game.length)
        result = go_over(game, progress=lambda done, _: bar.update(task, completed=done))
    if as_json:
        print(json.dumps(result.as_json()))
        return
    _show_chances(game, result)
    _show_mistakes(game, result)


def _show_chances(game: "Game", result: "Review") -> None:
    from bygones.core.play import story

    print(f"{game.setup.box.lid.TITLE}. {story.prompt(game.timeline.position())}")
    print("\nChance of winning, from the first token to the last:")
    width, last = min(len(result.points), _GRAPH_WIDTH), len(result.points) - 1
    shown = [result.points[round(n * last / max(width - 1, 1))] for n in range(width)]
    names = [seat.name for seat in game.setup.seats]
    room = max(map(len, names))
    for seat, name in enumerate(names):
        chances = [point.chances[seat] for point in shown]
        graph = "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in chances)
        print(f"  {name:<{room}} {chances[0]:>4.0%} {graph} {chances[-1]:.0%}")
    print("\nIn percentage points of that chance, over the whole game:")
    for name, own in zip(names, result.seats, strict=True):
        luck = f"; luck {own.luck * 100:+.0f}" if result.has_chance else ""
        print(f"  {name:<{room}} gave away {own.loss * 100:.0f} in {own.decisions} choices{luck}")
    if not result.has_chance:
        print("  Nothing was spun or drawn, so none of it was luck.")


def _show_mistakes(game: "Game", result: "Review") -> None:
    from bygones.cli import screen

    console = screen.plain_console()
    if not result.mistakes:
        print("\nNo move lost as much as a point.")
    for slip in result.mistakes:
        name = game.setup.seats[slip.seat].name
        console.print(f"\nToken {slip.number + 1}: a {slip.grade} by {name}", style="bold")
        console.print(screen.board(game.copy(slip.number), slip.seat))
        console.print(
            f"{slip.token} left a chance of {slip.chance:.0%}; {slip.best} would have left "
            f"{slip.best_chance:.0%}. {slip.reason}"
        )
