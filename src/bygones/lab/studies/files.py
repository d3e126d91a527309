"""A study's results as JSON and CSV. `docs/studies.md` gives both formats."""

import csv
import io
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import bygones
from bygones.core.files.outputs import Kind, contents_of, is_sealed
from bygones.lab.estimates import Estimate
from bygones.lab.studies import summary
from bygones.lab.studies.figures import Figure, is_clear
from bygones.lab.studies.findings import findings
from bygones.lab.studies.measures import own_part
from bygones.lab.studies.ranking import Scored
from bygones.lab.studies.results import Group, Results

FORMAT = 1
"""Keys may be added within a format."""
_DECIMALS = 6

_COLUMNS = (
    *("variant", "name", "players", "measure", "value", "low", "high"),
    *("change", "change_low", "change_high", "differs"),
    *("game", "rules", "bot", "weaker", "games", "seed", "version", "format"),
)


def as_json(results: Results) -> dict[str, Any]:
    study = results.study
    variants = [
        _variant(*ranked) for group in results.groups for ranked in enumerate(group.ranking, 1)
    ]
    return {
        "format": FORMAT,
        "version": bygones.__version__,
        "name": study.name,
        "game": study.variants[0].setup.box.id,
        "bot": study.bot.name,
        "weaker": study.weaker and study.weaker.name,
        "seed": study.seed,
        "opening": study.opening,
        "max_tokens": study.max_tokens,
        "games": results.games,
        "precision": round(results.precision, _DECIMALS),
        "comparisons": results.comparisons,
        "games_played": results.games_played,
        "criteria": {**study.criteria.weights, "turns": list(study.criteria.turns)},
        "race": study.race and asdict(study.race),
        "skipped": [one._asdict() for one in study.skipped],
        "notes": summary.skipped_notes(study),
        "summary": [_group(group) for group in results.groups],
        "variants": sorted(variants, key=lambda variant: variant["number"]),
    }


def _group(group: Group) -> dict[str, Any]:
    return {
        "players": group.players,
        "verdict": " ".join(summary.verdict(group)),
        "ranking": [one.result.number for one in group.ranking],
        "effects": [
            effect.switch._asdict()
            | {"label": summary.switch_name(effect.switch), "pairs": effect.pairs}
            | {name: _difference(change) for name, change in effect.changes.items()}
            for effect in group.effects
        ],
        "interactions": [
            {
                "first": one.first._asdict(),
                "second": one.second._asdict(),
                "score": _difference(one.difference),
                "text": summary.interaction_text(one),
            }
            for one in group.interactions
        ],
    }


def json_text(results: dict[str, Any]) -> str:
    return json.dumps(results, indent=1, allow_nan=False) + "\n"


def _variant(rank: int, scored: Scored) -> dict[str, Any]:
    measured = scored.result
    setup, part = measured.variant.setup, own_part(measured.variant.setup)
    heat = {
        title: {spot: count for spot, count in zip(part.spots(setup), row, strict=True) if count}
        for title, row in zip(part.MAPS, measured.heat.tolist(), strict=True)
    } if part else {}  # fmt: skip
    return {
        "number": measured.number,
        "name": measured.variant.name,
        "players": setup.players,
        "rules": dict(setup.options),
        "board": setup.custom_board and setup.custom_board.to_toml(),
        "baseline": measured.variant.baseline + 1,
        "position": setup.position,
        "label": measured.variant.label,
        "games": measured.games,
        "confirmed": measured.confirmed,
        "rank": rank,
        "twin": scored.twin,
        "score": _rounded(scored.score),
        "criteria": {
            name: _rounded(quantity) | {"mark": _rounded(scored.marks[name])}
            for name, quantity in scored.quantities.items()
        },
        "findings": findings(measured),
        "measures": {name: _figure(figure) for name, figure in measured.figures.items()},
        "examples": measured.examples,
        "heat": heat,
    }


def _figure(figure: Figure) -> dict[str, Any]:
    differences = {"change": figure.change, "edge": figure.edge}
    return _rounded(figure.estimate) | {
        name: _difference(difference) for name, difference in differences.items() if difference
    }


def _difference(difference: Estimate) -> dict[str, Any]:
    return _rounded(difference) | {"differs": is_clear(difference)}


def _rounded(estimate: Estimate) -> dict[str, Any]:
    return {key: round(value, _DECIMALS) + 0 for key, value in estimate._asdict().items()}


def csv_text(results: dict[str, Any]) -> str:
    """A row for each variant and measure. The mark in front tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for variant in results["variants"]:
        about = results | variant | {"variant": variant["number"]}
        about["rules"] = " ".join(f"{name}={value}" for name, value in variant["rules"].items())
        score = {"score": variant["score"]} if "score" in variant else {}
        for name, figure in (variant["measures"] | score).items():
            row = about | figure | {"measure": name}
            if change := figure.get("change"):
                row |= {"change": change["value"], "differs": "yes" if change["differs"] else "no"}
                row |= {"change_low": change["low"], "change_high": change["high"]}
            writer.writerow({column: _as_text(row.get(column)) for column in _COLUMNS})
    return "\ufeff" + text.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell


def _is_json(file: Path) -> bool:
    text = contents_of(file).decode()
    stored = json.loads(text)
    return (
        isinstance(stored, dict)
        and {"version", "weaker", "variants"} <= stored.keys()
        and stored.get("format") == FORMAT
        and json_text(stored) == text
    )


def _is_csv(file: Path) -> bool:
    """Someone who works on it in a spreadsheet adds columns or rows."""
    try:
        head, *rows = csv.reader(io.StringIO(contents_of(file).decode("utf-8-sig")))
    except csv.Error:
        return False
    return tuple(head) == _COLUMNS and all(row[len(head) - 1 :] == [str(FORMAT)] for row in rows)


def _is_report(file: Path) -> bool:
    """Release 0.1 sealed none."""
    return is_sealed(file) or b"<footer>Made by Bygones 0.1.0. " in contents_of(file)


KINDS = {
    "results.json": Kind("a study's unedited results", _is_json),
    "results.csv": Kind("a study's unedited results", _is_csv),
    "report.html": Kind("a study's unedited report", _is_report),
}
