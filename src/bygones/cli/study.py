"""`bygones study`."""

import json
import re
import sys
import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from bygones.cli import flags
from bygones.cli.lab_flags import INTERRUPTED, Jobs, Scheduler, find_bots_in, progress_bar
from bygones.core.errors import OptionError, quoted


def study(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A study.", show_default=False)],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For the results; NAME-results for NAME.toml."),
    ] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Drop an interrupted run instead of resuming it.")
    ] = False,
    record: Annotated[
        str | None,
        typer.Option(
            metavar="VARIANT:GAME", help="Only print the record of one game, such as 2:17."
        ),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Compare readings of the rules, boards and player counts, and write a report."""
    from bygones import lab

    find_bots_in(file.parent, Path())
    if record is not None:
        _print_record(file, record, as_json)
        return
    folder = output or Path(f"{file.stem}-results")
    try:
        with progress_bar("Each variant") as show:
            results = lab.run_study(
                file, folder, jobs=jobs, scheduler=scheduler, restart=restart, progress=show
            )
    except KeyboardInterrupt:
        print("Stopped. The same command, without --restart, goes on from here.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    print(json.dumps(results, indent=2) if as_json else _summary(results, folder))


def _print_record(file: Path, which: str, as_json: bool) -> None:
    from bygones import lab

    found = re.fullmatch(r"([0-9]{1,18}):([0-9]{1,18})(:skill)?", which.strip().lower())
    if not found:
        raise OptionError(f"--record takes two numbers, as 2:17 or 2:17:skill, not {quoted(which)}")
    if as_json:
        raise OptionError("--record prints a record, not JSON")
    game = lab.studied_game(file, int(found[1]), int(found[2]), skill=bool(found[3]))
    print(game.to_record(), end="")


def _summary(results: dict[str, Any], folder: Path) -> str:
    lines = [
        results["name"],
        f"{results['games']:,} games of each variant by {results['bot']}, seed {results['seed']}; "
        f"shares are within {100 * results['precision']:.1f} points.",
    ]
    for variant in results["variants"]:
        lines += ["", f"{variant['number']}. {variant['name']}, {variant['players']} players"]
        lines.append(textwrap.indent(textwrap.fill(" ".join(variant["findings"]), 76), "   "))
    lines += ["", f"The report is {folder / 'report.html'}, beside results.csv and results.json."]
    return "\n".join(lines)
