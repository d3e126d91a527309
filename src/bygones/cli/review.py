"""`bygones review`."""

import json
from typing import TYPE_CHECKING

from bygones.cli import flags
from bygones.cli.analyse import Nodes
from bygones.core.sentences import Voice, joined, say, tell, template

if TYPE_CHECKING:
    from bygones.bots.review import Review
    from bygones.core.play.game import Game

_BARS = "▁▂▃▄▅▆▇█"
_GRAPH_WIDTH = 60
_HEADINGS = {
    "win": template("Turn {turn}: a missed win by {name}"),
    "slip": template("Turn {turn}: a slip by {name}"),
    "mistake": template("Turn {turn}: a mistake by {name}"),
    "blunder": template("Turn {turn}: a blunder by {name}"),
}


def review(
    file: flags.RecordFile,
    seed: flags.Seed = 0,
    nodes: Nodes = None,
    named: flags.NamedGame = None,
    number: flags.GameNumber = None,
    as_json: flags.Json = False,
    language: flags.LanguageCode = None,
) -> None:
    """Go over a game: how the chances ran, the worst mistakes, and how much was luck."""
    from rich.console import Console
    from rich.progress import Progress

    from bygones.bots.review import review as go_over
    from bygones.cli import screen

    with flags.in_language("en" if as_json else language):
        game, errors = flags.read_game(file, named, number), Console(stderr=True)
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
            task = bar.add_task(tell(say("Reviewing")), total=game.length)
            result = go_over(
                game,
                nodes=nodes,
                seed=seed or 0,
                progress=lambda n, _: bar.update(task, completed=n),
            )
        if as_json:
            print(json.dumps(result.as_json()))
            return
        _show_chances(game, result, screen.voice_of(game))
        _show_mistakes(game, result, screen.voice_of(game))


def _show_chances(game: "Game", result: "Review", voice: Voice) -> None:
    from bygones.cli import screen

    print(f"{tell(game.setup.named.title)}. {screen.prompt(game)}\n")
    print(tell(say("Chance of winning, from the first move to the last:")))
    width, last = min(len(result.points), _GRAPH_WIDTH), len(result.points) - 1
    shown = [result.points[round(n * last / max(width - 1, 1))] for n in range(width)]
    room = max(map(len, voice.names))
    for seat, name in enumerate(voice.names):
        chances = [point.chances[seat] for point in shown]
        graph = "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in chances)
        print(f"  {name:<{room}} {chances[0]:>4.0%} {graph} {chances[-1]:.0%}")
    print("\n" + tell(say("In percentage points of that chance, over the whole game:")))
    for seat, (name, own) in enumerate(zip(voice.names, result.seats, strict=True)):
        missed = sum(one.missed_win for one in result.decisions if one.seat == seat)
        facts = [
            say(
                "gave away {loss} in {choices:one=# choice|other=# choices}",
                loss=round(own.loss * 100),
                choices=own.decisions,
            ),
            say("missed {wins:one=# win|other=# wins} in one", wins=missed) if missed else "",
            say("luck {luck:+}", luck=round(own.luck * 100)) if result.has_chance else "",
        ]
        print(f"  {name:<{room}} {tell(joined(facts, '; '))}")
    if not result.has_chance:
        print("  " + tell(say("Nothing was spun or drawn, so none of it was luck.")))


def _show_mistakes(game: "Game", result: "Review", voice: Voice) -> None:
    from bygones.bots.wording import numbered
    from bygones.cli import screen

    console = screen.plain_console()
    if not result.mistakes:
        print("\n" + tell(say("No move was clearly worse than the best.")))
    for move in result.mistakes:
        before, heading = (
            game.copy(move.number),
            _HEADINGS["win" if move.missed_win else move.grade],
        )
        told = tell(say(heading, turn=move.turn, name=voice.names[move.seat]))
        console.print(f"\n{told}", style="bold")
        console.print(screen.board(before, move.seat))
        console.print(tell(move.text, voice))
        console.print("  " + tell(say("Played: {moves}", moves=numbered(before, move.line))))
        console.print("  " + tell(say("Better: {moves}", moves=numbered(before, move.best_line))))
