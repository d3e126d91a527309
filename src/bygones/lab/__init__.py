"""Many games at once: simulations, and studies that compare ways to play."""

from bygones.lab.estimates import Estimate
from bygones.lab.simulation import Simulation, simulate, simulated_game
from bygones.lab.studies.running import run_study, studied_game

__all__ = ["Estimate", "Simulation", "run_study", "simulate", "simulated_game", "studied_game"]
