"""Playing a study at two strengths, and what is kept of it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import bygones
from bygones.lab.entrants import read_entrant
from bygones.lab.estimates import Estimate
from bygones.lab.studies import checkpoint
from bygones.lab.studies.figures import is_clear
from bygones.lab.studies.plan import Study, read_study
from bygones.lab.studies.ranking import Scored, scored
from bygones.lab.studies.results import results_of
from bygones.lab.studies.running import play_study
from bygones.lab.workers import Workers
from scripts.findings.fingerprints import fingerprint

FOLDER = Path(__file__).parents[2] / "examples/studies/findings"
STRONGER_BY = 10
_KEPT = ("side_", "first_mover", "skill", "draws", "cut_off", "choice", "lost_moves")


def study_files(game: str) -> dict[str, Path]:
    """By what follows the game's id in their names. A number of players names a main study."""
    found = {file.stem.removeprefix(f"{game}-"): file for file in FOLDER.glob(f"{game}-*.toml")}
    return dict(sorted(found.items()))


def at_both_strengths(file: Path) -> list[Study]:
    study = read_study(file)
    level, nodes = study.bot.name.split("@")
    return [study, replace(study, bot=read_entrant(f"{level}@{int(nodes) * STRONGER_BY}"))]


def study_fingerprint(file: Path) -> str:
    study, _ = both = at_both_strengths(file)
    matches = [one.match(variant) for one in both for variant in one.variants]
    weaker = study.weaker and study.weaker.name
    return fingerprint(matches, weaker, study.games, study.precision, vars(study.criteria))


def play(
    file: Path, checkpoints: Path, workers: Workers, progress: Callable[[int, int], object]
) -> dict[str, Any]:
    """The study as `KeptStudy` reads it. Its games go on from those under `checkpoints`."""
    both, mark = at_both_strengths(file), study_fingerprint(file)
    games, runs = [], []
    for study in both:
        folder = checkpoints / f"{file.stem}-{mark}-{study.bot.name}"
        folder.mkdir(parents=True, exist_ok=True)
        played = play_study(study, folder, checkpoint.load(folder, study), workers, progress)
        results = results_of(study, played)
        games.append(results.games)
        runs.append([_run(scored(study.criteria, variant)) for variant in results.variants])
    rules = [variant.setup.changed_options for variant in both[0].variants]
    return {
        "version": bygones.__version__,
        "fingerprint": mark,
        "bots": [study.bot.name for study in both],
        "games": games,
        "readings": list(map(list, zip(rules, *runs, strict=True))),
    }


def _run(one: Scored) -> dict[str, list[float]]:
    assert one.result.seat_gap, "every game was cut off"
    run = {}
    for name, figure in one.result.figures.items():
        if name in ("turns", "tokens") or name.startswith(_KEPT):
            scale = 100 if figure.measure.kind == "share" else 1
            run[name] = _figure(figure.estimate, scale, figure.change)
    return run | {"seat_gap": _figure(one.result.seat_gap, 100), "score": _figure(one.score, 1)}


def _figure(estimate: Estimate, scale: int, change: Estimate | None = None) -> list[float]:
    sign = [1 if change.value > 0 else -1] if change and is_clear(change) else []
    return [*(round(scale * bound, 2) for bound in estimate), *sign]
