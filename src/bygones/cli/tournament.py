"""`bygones tournament`."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bygones.cli import flags, lab_flags
from bygones.core.box.registry import find_named
from bygones.core.errors import OptionError, quoted
from bygones.core.options import read_pairs

if TYPE_CHECKING:
    from bygones.lab import Tournament


def tournament(
    game: flags.GameId,
    entrants: Annotated[
        str,
        typer.Option(
            metavar="BOT,BOT",
            help="Two or more: levels, LEVEL@NODES or module:name.",
            show_default=False,
        ),
    ],
    games: Annotated[
        int | None, typer.Option(metavar="N", help="In all: 100, or with --sprt at most 100,000.")
    ] = None,
    players: flags.Players = 2,
    rule: flags.Rules = None,
    position: lab_flags.Start = None,
    seed: flags.Seed = None,
    opening: Annotated[
        int | None,
        typer.Option(metavar="N", help="Random first tokens; one a seat in a game without chance."),
    ] = None,
    max_tokens: lab_flags.MaxTokens = 100_000,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="ELO0,ELO1",
            help="Stop once the first of two is shown to lead by one of these. "
            "Two more numbers set the error rates, which are 0.05.",
        ),
    ] = None,
    anchor: Annotated[
        str | None, typer.Option(metavar="BOT=ELO", help="Pin one entrant's rating.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every game to this file.")
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the progress here, to add games later."),
    ] = None,
    restart: lab_flags.Restart = False,
    jobs: lab_flags.Jobs = None,
    scheduler: lab_flags.Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Rate bots against each other, with seats rotated and chance paired."""
    from bygones import lab

    lab_flags.find_bots_in(Path())
    names = [name.strip() for name in entrants.split(",")]
    if not all(names):
        raise OptionError(f"--entrants takes names with commas between, not {quoted(entrants)}")
    match: dict[str, Any] = {"players": players, "rules": read_pairs(rule or []), "seed": seed}
    match |= {"position": position, "opening": opening, "max_tokens": max_tokens}
    match |= {"sprt": sprt, "records": records and str(records)}
    # Named after the settings, so that the same command finds it and no other does.
    settings = json.dumps([game, names, games, match]).encode()
    file = checkpoint or Path(f"tournament-{zlib.crc32(settings):08x}.json")
    where: dict[str, Any] = {"checkpoint": file, "restart": restart, "jobs": jobs}
    title = find_named(game).title
    with lab_flags.long_run(title) as show:
        result = lab.tournament(
            game, names, games, anchor=anchor, scheduler=scheduler, progress=show, **match, **where
        )
    print(json.dumps(result.as_json(), indent=2) if as_json else "\n".join(_lines(result, title)))
    if not checkpoint:
        file.unlink(missing_ok=True)


def _lines(result: "Tournament", title: str) -> Iterator[str]:
    rated = result.ratings
    yield f"{title}, {result.players} players, {result.games:,} games, seed {result.seed}\n"
    rows = [["", "", "Elo", "95% interval", "games", "won", "drawn", "share"]]
    for place, one in enumerate(rated, 1):
        interval = "pinned" if one.name == result.anchor else f"{one.low:+.0f} to {one.high:+.0f}"
        counts = (f"{count:,}" for count in (one.games, one.wins, one.draws))
        rows.append(
            [str(place), one.name, f"{one.rating:+.0f}", interval, *counts, _percent(one.share)]
        )
    yield from _aligned(rows)
    yield "\nThe row's part of what it and the column took in their games together:"
    rows = [["", "", *(str(place) for place in range(1, len(rated) + 1))]]
    for place, (name, parts) in enumerate(result.crosstable.items(), 1):
        rows.append([str(place), name, *(_percent(parts.get(other.name)) for other in rated)])
    yield from _aligned(rows)
    if result.cut_off:
        yield f"\nCut off at {result.max_tokens:,} tokens, and not counted: {result.cut_off:,}."
    for one in rated:
        if one.forfeits:
            yield f"\n{one.name} forfeited {one.forfeits:,} of its games."
            told = [forfeit for forfeit in result.forfeits if forfeit.name == one.name]
            yield from (f"In game {forfeit.game}, {forfeit.reason}" for forfeit in told[:1])
    if test := result.sprt:
        first, second = result.entrants
        verdict = {
            "H1": f"passed. {first} leads {second} by more than {test.elo0:g} Elo.",
            "H0": f"failed. {first} does not lead {second} by as much as {test.elo1:g} Elo.",
            None: "undecided. It needs more games.",
        }[test.accepted]
        yield f"\nSequential test: {verdict}"
        bounds = f"{test.lower:+.2f} and {test.bound:+.2f}"
        yield f"The log-likelihood ratio is {test.llr:+.2f}; the bounds are {bounds}."


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    """The second column has the names."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        cells[1] = row[1].ljust(widths[1])
        yield "  ".join(cells)
