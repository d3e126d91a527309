"""Many games at once: simulations, and studies that compare ways to play."""

from bygones.lab.estimates import Estimate
from bygones.lab.simulation import Simulation, simulate, simulated_game

__all__ = ["Estimate", "Simulation", "simulate", "simulated_game"]
