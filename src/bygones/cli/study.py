"""`bygones study`."""

import json
import re
import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from bygones.cli import flags
from bygones.cli.lab_flags import (
    Jobs,
    Restart,
    Scheduler,
    find_bots_in,
    long_run,
    printing_to_stderr,
)
from bygones.core.errors import OptionError, quoted

_MOST_SHOWN = 8


def study(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A study.", show_default=False)],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For the results; NAME-results for NAME.toml."),
    ] = None,
    restart: Restart = False,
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
    """Rank readings of the rules, boards and player counts, and write a report."""
    from bygones import lab

    find_bots_in(file.parent, Path())
    if record is not None:
        _print_record(file, record, as_json)
        return
    folder = output or Path(f"{file.stem}-results")
    with long_run("Each variant still playing") as show:
        results = lab.run_study(
            file, folder, jobs=jobs, scheduler=scheduler, restart=restart, progress=show
        )
    print(json.dumps(results, indent=2) if as_json else _summary(results, folder))


def _print_record(file: Path, which: str, as_json: bool) -> None:
    from bygones import lab

    found = re.fullmatch(r"([0-9]{1,18}):([0-9]{1,18})(:skill)?", which.strip().lower())
    if not found:
        raise OptionError(f"--record takes two numbers, as 2:17 or 2:17:skill, not {quoted(which)}")
    if as_json:
        raise OptionError("--record prints a record, not JSON")
    with printing_to_stderr():
        game = lab.studied_game(file, int(found[1]), int(found[2]), skill=bool(found[3]))
    print(game.to_record(), end="")


def _summary(results: dict[str, Any], folder: Path) -> str:
    each = "finalist, after a race," if results["race"] else "variant"
    lines = [
        results["name"],
        f"{results['games']:,} games of each {each} by {results['bot']}, seed {results['seed']}; "
        f"shares are within {100 * results['precision']:.1f} points.",
        *map(_wrapped, results["notes"]),
    ]
    for group in results["summary"]:
        ranking = [results["variants"][number - 1] for number in group["ranking"]]
        lines += ["", _wrapped(f"With {group['players']} players: {group['verdict']}")]
        shown = [v for v in ranking if not v["twin"] or len(ranking) <= _MOST_SHOWN][:_MOST_SHOWN]
        for variant in shown:
            score = "{value:.0f} ({low:.0f} to {high:.0f})".format(**variant["score"])
            lines += ["", _wrapped(f"{score}  #{variant['number']} {variant['label']}")]
            lines.append(_wrapped(" ".join(variant["findings"]), "   "))
        if len(ranking) > len(shown):
            lines += ["", f"{len(ranking) - len(shown):,} more are in the report."]
        clear = [effect for effect in group["effects"] if effect["score"]["differs"]]
        if clear or group["interactions"]:
            lines += ["", "Clear effects on the score:"]
            lines += [f"   {e['score']['value']:+5.1f}  {e['label']}" for e in clear[:_MOST_SHOWN]]
            lines += [_wrapped(one["text"], "   ") for one in group["interactions"][:3]]
    lines += ["", f"The report is {folder / 'report.html'}, beside results.csv and results.json."]
    return "\n".join(lines)


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.indent(textwrap.fill(text, 79 - len(indent), break_on_hyphens=False), indent)
