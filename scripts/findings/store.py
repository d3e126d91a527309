"""Each game's file of results, and what in it is stale."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

from bygones.core.box.registry import find_box
from bygones.core.files.atomic import write_file
from bygones.core.findings import FILE, FORMAT
from scripts.findings.strategy import BENCHMARKS, strategy_fingerprint
from scripts.findings.studies import study_files, study_fingerprint

GAMES = "my-wife-and-i", "triple-junction", "pa-ka"
STRATEGY = "strategy"
_WIDTH = 100


def _path(game: str) -> Path:
    return Path(str(files(find_box(game).package))) / FILE


def load(game: str) -> dict[str, Any]:
    """Without the results of a study whose file has gone."""
    stored = json.loads(_path(game).read_bytes()) if _path(game).exists() else {"studies": {}}
    kept = {name: one for name in study_files(game) if (one := stored["studies"].get(name))}
    return {"format": FORMAT, **stored, "studies": kept}


def save(game: str, stored: dict[str, Any]) -> None:
    write_file(_path(game), _text(stored) + "\n")


def _text(value: Any, indent: str = "") -> str:
    """A line for each run and each row, so that a diff can be read."""
    line, inner = json.dumps(value, ensure_ascii=False, separators=(",", ":")), indent + " "
    if len(line) < _WIDTH or isinstance(value, str) or "score" in value:
        return line
    if isinstance(value, dict):
        items, ends = [f'"{key}":{_text(item, inner)}' for key, item in value.items()], "{}"
    else:
        items, ends = [_text(item, inner) for item in value], "[]"
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{ends[1]}"


def stale(game: str, stored: dict[str, Any]) -> list[str]:
    """The studies, and `STRATEGY`, that today's rules and bots would not play as they are kept."""
    marks = {name: study_fingerprint(file) for name, file in study_files(game).items()}
    if game in BENCHMARKS:
        marks[STRATEGY] = strategy_fingerprint(game)
    kept = stored["studies"] | {STRATEGY: stored.get(STRATEGY, {})}
    return [name for name, mark in marks.items() if kept.get(name, {}).get("fingerprint") != mark]
