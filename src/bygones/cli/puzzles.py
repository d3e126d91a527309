"""`bygones puzzles`."""

from itertools import islice
from typing import Annotated

import typer

from bygones.cli.flags import GameId, Json, Players, Rules, Seed, read_setup

MAX_COUNT = 10_000


def puzzles(
    game: GameId,
    count: Annotated[int, typer.Option(min=1, max=MAX_COUNT, metavar="N", help="How many.")] = 5,
    seed: Seed = None,
    players: Players = 2,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Find puzzles in the bots' games, under any rules."""
    import msgspec

    from bygones.bots.puzzles import task
    from bygones.bots.puzzles.mining import mine
    from bygones.cli import screen

    setup, console, written = read_setup(game, players, rules), screen.plain_console(), 0
    try:
        for puzzle in islice(mine(setup, seed), count):
            written += 1
            if as_json:
                line = msgspec.json.encode(puzzle).decode()
                print("," if written > 1 else "[", line, sep="\n", end="", flush=True)
                continue
            start = puzzle.start(setup)
            console.print(f"\nPuzzle {written}, difficulty {puzzle.difficulty} of 5", style="bold")
            console.print(screen.board(start, start.turn))
            console.print(screen.prompt(start), task(puzzle.goal, puzzle.turns))
            console.print(f"Position: {puzzle.position}", soft_wrap=True)
            console.print(f"Answer: {' '.join(puzzle.answer)}")
    finally:  # what was found before Ctrl-C is still a whole list
        if as_json and written:
            print("\n]")
