"""Many games at once: simulations, studies that compare ways to play, and tournaments of bots."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bygones.lab.estimates import Estimate
    from bygones.lab.simulation import Simulation, simulate, simulated_game
    from bygones.lab.studies.running import run_study, studied_game
    from bygones.lab.tournaments.result import Tournament
    from bygones.lab.tournaments.running import tournament

__all__ = [
    "Estimate",
    "Simulation",
    "Tournament",
    "run_study",
    "simulate",
    "simulated_game",
    "studied_game",
    "tournament",
]

# Imported on demand, since a browser runs the workshop's trial and has none of these.
_HOMES = {
    "Estimate": "estimates",
    "Simulation": "simulation",
    "simulate": "simulation",
    "simulated_game": "simulation",
    "run_study": "studies.running",
    "studied_game": "studies.running",
    "Tournament": "tournaments.result",
    "tournament": "tournaments.running",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
