"""Fitting the bots' evaluations by self-play."""
