"""The parts of the docs that are made from the kept results.

Each stands between `<!-- GAME PART -->` and `<!-- end -->`. A part is a study's name, or one of a
strategy benchmark's tables. `<!-- all verdicts -->` is the summary.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bygones.core.box.registry import find_box
from bygones.core.findings import (
    Figure,
    Holds,
    KeptStudy,
    Reading,
    Run,
    is_uneven,
    kept_studies,
    shares,
)
from scripts.findings import store

DOCS = Path(__file__).parents[2] / "docs"
PAGES = DOCS / "findings.md", *sorted(DOCS.glob("strategy/*.md"))
_PART = re.compile(r"(<!-- (\S+) (\S+) -->\n).*?(?=<!-- end -->)", re.DOTALL)

_COLUMNS = {
    "my-wife-and-i": ("first_mover", "skill", "turns", "choice", "lost_moves"),
    "triple-junction": ("draws", "turns"),
    "pa-ka": ("turns", "lost_moves"),
}
_HEADINGS = {
    "first_mover": "first mover %",
    "skill": "skill %",
    "draws": "draws %",
    "turns": "turns",
    "choice": "choice %",
    "lost_moves": "lost %",
}
_DEPENDS = "depends on the players"
_SEATS = {Holds.NO: "no clear edge", Holds.DEPENDS: _DEPENDS, Holds.YES: "uneven"}


def remade(text: str) -> str:
    return _PART.sub(lambda found: f"{found[1]}{_part(found[2], found[3])}\n", text)


def _part(game: str, name: str) -> str:
    if name == "verdicts":
        head = "game", "players", "seats in the plain reading", "plays best", "its seats"
        return _table([head, *_verdicts()])
    stored = store.load(game)
    if name in stored["studies"]:
        return _study(game, name, kept_studies(stored)[name])
    return _table(stored[store.STRATEGY]["tables"][name])


def _verdicts() -> Iterator[Sequence[object]]:
    for game in store.GAMES:
        about, studies = find_box(game).about, kept_studies(store.load(game))
        for players in about.PLAYERS:
            study = studies[str(players)]
            best, seats = _name(study.best), _SEATS[study.best.uneven]
            if study.best is study.plain:
                best, seats = "none beats the plain one", ""
            if study.has_better is Holds.DEPENDS:
                best = f"{_DEPENDS}; between the stronger, {best}"
            yield about.TITLE, players, _SEATS[study.plain.uneven], best, seats


def _study(game: str, name: str, study: KeptStudy) -> str:
    """Each cell has the weaker bot's figure, and then the stronger's."""
    columns = [name for name in _COLUMNS[game] if name in study.plain.runs[0]]
    rows = [["reading", "shares by seat %", *map(_HEADINGS.__getitem__, columns), "score"]]
    for reading in study.readings:
        cells = [
            [_shares(run), *(_cell(run[c]) for c in (*columns, "score"))] for run in reading.runs
        ]
        rows.append([_name(reading), *map(" / ".join, zip(*cells, strict=True))])
    runs = [run for reading in study.readings for run in reading.runs]
    played = " / ".join(f"{n:,} by `{bot}`" for n, bot in zip(study.games, study.bots, strict=True))
    return (
        f"`{game}-{name}.toml`, games a reading: {played}. "
        f"Shares ± {max(map(widest_margin, runs)):.1f}, scores ± "
        f"{max(_margin(run['score']) for run in runs):.0f}. "
        f"Bygones {study.version}, fingerprint `{study.fingerprint}`.\n\n{_table(rows)}"
    )


def widest_margin(run: Run) -> float:
    """Of any share of the games."""
    others = (run[name] for name in ("first_mover", "skill", "draws") if name in run)
    return max(map(_margin, [*shares(run), *others]))


def _margin(figure: Figure) -> float:
    return (figure.high - figure.low) / 2


def _name(reading: Reading) -> str:
    rules = " ".join(f"{name}={value}" for name, value in reading.rules.items())
    return f"`{rules}`" if rules else "plain"


def _shares(run: Run) -> str:
    text = " ".join(f"{share.value:.0f}" for share in shares(run))
    return f"*{text}*" if is_uneven(run) else text


def _cell(figure: Figure) -> str:
    text = f"{figure.value:.0f}"
    return f"**{text}**" if figure.change else text


def _table(rows: Iterable[Sequence[object]]) -> str:
    head, *body = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([head, "|---" * (head.count("|") - 1) + "|", *body])
