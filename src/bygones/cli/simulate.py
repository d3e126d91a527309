"""`bygones simulate`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bygones.cli import flags, lab_flags
from bygones.core.box.registry import find_named
from bygones.core.errors import OptionError
from bygones.core.options import read_pairs

if TYPE_CHECKING:
    from bygones.lab import Simulation


def simulate(
    game: flags.GameId,
    seats: Annotated[
        str,
        typer.Option(
            metavar="BOT,BOT", help="A bot for each seat: a level, LEVEL@NODES or module:name."
        ),
    ] = "random,random",
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 1000,
    rule: flags.Rules = None,
    position: lab_flags.Start = None,
    seed: flags.Seed = None,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Replay each deal with the bots in the other seats.")
    ] = False,
    opening: Annotated[
        int, typer.Option(metavar="N", help="Play the first N tokens at random.")
    ] = 0,
    max_tokens: lab_flags.MaxTokens = 100_000,
    record: Annotated[
        int | None, typer.Option(metavar="N", help="Only print the record of game N, from 1.")
    ] = None,
    jobs: lab_flags.Jobs = None,
    scheduler: lab_flags.Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Let bots play many games, and count who wins."""
    from bygones import lab

    lab_flags.find_bots_in(Path())
    names = flags.read_seats(seats)
    match: dict[str, Any] = {"rules": read_pairs(rule or []), "seed": seed, "rotate": rotate}
    match |= {"position": position, "opening": opening, "max_tokens": max_tokens}
    if record is not None:
        if seed is None or as_json:
            raise OptionError("--record needs the --seed of the run, and prints a record, not JSON")
        with lab_flags.printing_to_stderr():
            played = lab.simulated_game(game, names, record, **match)
        print(played.to_record(), end="")
        return
    so_far = None

    def note(result: "Simulation") -> None:
        nonlocal so_far
        so_far = result
        show(result.games, games)

    def tell() -> None:
        if so_far:
            lines = _lines(so_far, game)
            print(json.dumps(so_far.as_json(), indent=2) if as_json else "\n".join(lines))

    def stopped() -> None:
        print(f"Stopped after {so_far.games if so_far else 0:,} games.", file=sys.stderr)
        tell()

    with lab_flags.long_run(find_named(game).title, stopped) as show:
        so_far = lab.simulate(
            game, names, games, jobs=jobs, scheduler=scheduler, progress=note, **match
        )
    tell()


def _lines(result: "Simulation", game: str) -> list[str]:
    about, title = find_named(game).box.about, find_named(game).title
    counts = {
        f"{seat.name} wins" if result.rotate else f"{seat.name} ({bot}) wins": wins
        for seat, bot, wins in zip(
            about.seats(result.players), result.seats, result.wins, strict=True
        )
    }
    counts["Draws"] = result.draws
    if result.cut_off:
        counts[f"Cut off at {result.max_tokens:,} tokens"] = result.cut_off
    width, digits = max(map(len, counts)), len(f"{result.games:,}")
    played = f"{result.games:,} game{'s' * (result.games != 1)}"
    lines = [f"{title}, {result.players} players, {played}, seed {result.seed}", ""]
    lines += [
        f"{label:{width}}  {count:{digits},}  {count / result.games:6.1%}"
        for label, count in counts.items()
    ]
    lines += ["", f"A game takes {result.mean_tokens:,.1f} tokens on average, chance included."]
    if len(result.shares) > 1:
        seating = "seats rotated" if result.rotate else "seats fixed; --rotate evens them out"
        lines += ["", f"Share of the games, with draws split ({seating}):"]
        width = max(map(len, result.shares))
        lines += [
            f"{name:{width}}  {value:6.1%}  (95% interval {low:.1%} to {high:.1%})"
            for name, (value, low, high) in result.shares.items()
        ]
    return lines
