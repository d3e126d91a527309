"""The command line: a small module for each command. None imports Numba until it runs."""
