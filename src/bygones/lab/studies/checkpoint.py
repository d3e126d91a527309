"""The file from which an interrupted study resumes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bygones.core.files.outputs import Kind, start_of
from bygones.lab import checkpoints
from bygones.lab.checkpoints import digest
from bygones.lab.entrants import Entrant
from bygones.lab.studies.measures import measures_of
from bygones.lab.studies.plan import Study
from bygones.lab.studies.totals import Progress, Totals

FORMAT = 2
NAME = "progress.json"

_ADVICE = "choose another --output, or --restart to drop it"
_START = re.compile(rb'\{"format":(1,"study"|2,"version":"[^"]+","fingerprint"):')

KIND = Kind("a study's progress that this version knows", lambda file: _START.match(start_of(file)))


def save(folder: Path, study: Study, progress: Progress) -> None:
    parts = [[[index, one.as_json()] for index, one in part.items()] for part in progress]
    checkpoints.save(folder / NAME, FORMAT, _fingerprint(study), parts, _bots(study))


def load(folder: Path, study: Study) -> Progress:
    """Empty if the study has not begun."""
    with checkpoints.opened(folder / NAME, KIND, "study", _ADVICE) as whole:
        if whole is None:
            return Progress({}, {}, {})
        if whole["format"] == 1:
            return Progress(_load_format_1(study, whole), {}, {})
        parts = checkpoints.contents(whole, FORMAT, _fingerprint(study), _bots(study))
        return Progress(*({index: Totals.from_json(one) for index, one in part} for part in parts))


def _fingerprint(study: Study) -> str:
    """All that decides how a game goes and who plays it. Names may change, and so may the number
    of games that are not raced."""
    race = study.race and [study.race.finalists, study.games, *vars(study.criteria).values()]
    return digest(
        [checkpoints.described(variant.setup) for variant in study.variants],
        [measure.name for measure in measures_of(study, study.variants[0])],
        *_settings(study),
        race,
    )


def _bots(study: Study) -> list[Entrant]:
    return [study.bot, *([study.weaker] if study.weaker else [])]


def _settings(study: Study) -> list[Any]:
    bots = [study.bot.name, study.weaker and study.weaker.name]
    return [bots, [study.seed, study.opening, study.max_tokens]]


def _load_format_1(study: Study, whole: dict[str, Any]) -> dict[int, Totals]:
    if whole["study"] not in _format_1_fingerprints(study):
        raise checkpoints.MismatchError
    if whole["check"] != digest(whole["totals"]):
        raise ValueError
    totals = map(Totals.from_json, whole["totals"])
    return {
        index: one.with_new_endings(measures_of(study, variant))
        for index, (variant, one) in enumerate(zip(study.variants, totals, strict=True))
    }


def _format_1_fingerprints(study: Study) -> Iterator[str]:
    """It listed every option's value. Games have since gained options, at the end of their list."""
    setups = [variant.setup for variant in study.variants]
    if study.race or any(setup.position for setup in setups):
        return
    defaults = tuple(option.default for option in setups[0].box.options.OPTIONS)
    boards = [setup.board and setup.board.to_toml() for setup in setups]
    for known in range(len(defaults), -1, -1):
        if all(setup.values[known:] == defaults[known:] for setup in setups):
            listed = zip(setups, boards, strict=True)
            described = [(s.box.id, s.players, s.values[:known], board) for s, board in listed]
            yield digest("0.1.0", described, *_settings(study))
