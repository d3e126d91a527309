"""The tables of the strategy pages that bots play for."""

from types import ModuleType
from typing import Any

import bygones
from benchmarks import pa_ka_strategy, triple_junction_strategy
from bygones.core.setup import Setup
from bygones.lab.entrants import read_entrant
from bygones.lab.match import Match
from scripts.findings.fingerprints import fingerprint

BENCHMARKS: dict[str, ModuleType] = {
    "triple-junction": triple_junction_strategy,
    "pa-ka": pa_ka_strategy,
}
"""Each has a `BOT`, its number of `GAMES`, and `tables()`."""


def strategy_fingerprint(game: str) -> str:
    benchmark = BENCHMARKS[game]
    match = Match(Setup.of(game), (read_entrant(benchmark.BOT),) * 2, seed=1)
    return fingerprint([match], benchmark.GAMES)


def play(game: str) -> dict[str, Any]:
    return {
        "version": bygones.__version__,
        "fingerprint": strategy_fingerprint(game),
        "tables": BENCHMARKS[game].tables(),
    }
