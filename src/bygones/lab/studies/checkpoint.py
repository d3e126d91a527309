"""The file from which an interrupted study resumes."""

import hashlib
import json
from pathlib import Path
from typing import Any

import bygones
from bygones.core.errors import FileError
from bygones.core.files.atomic import write_file
from bygones.lab.studies.plan import Study
from bygones.lab.studies.totals import Totals

FORMAT = 1
NAME = "progress.json"


def save(folder: Path, study: Study, totals: list[Totals]) -> None:
    stored = [one.as_json() for one in totals]
    whole = {"format": FORMAT, "study": _mark(study), "check": _digest(stored), "totals": stored}
    write_file(folder / NAME, json.dumps(whole, separators=(",", ":")))


def load(folder: Path, study: Study) -> list[Totals]:
    """The totals so far; none if the study has not begun."""
    file = folder / NAME
    if not file.exists():
        return []
    try:
        whole = json.loads(file.read_bytes())
        if whole["format"] != FORMAT or whole["study"] != _mark(study):
            cause = "this is the progress of a different study, or of another version of Bygones"
        elif whole["check"] != _digest(whole["totals"]):
            cause = "the file is damaged"
        else:
            return [Totals.from_json(one) for one in whole["totals"]]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        cause = "the file is damaged or cannot be read"
    raise FileError(f"{cause}; choose another --output, or --restart to drop it", source=str(file))


def _mark(study: Study) -> str:
    """All that decides how a game goes. Names and the number of games may change."""
    setups = [variant.setup for variant in study.variants]
    return _digest(
        bygones.__version__,
        [(s.box.id, s.players, s.values, s.board and s.board.to_toml()) for s in setups],
        [study.bot.name, study.weaker and study.weaker.name],
        [study.seed, study.opening, study.max_tokens],
    )


def _digest(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
