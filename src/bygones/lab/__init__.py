"""Many games at once: simulations, studies that compare ways to play, and tournaments of bots."""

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
