"""Measurements beside peers. Run one from the project's folder: `python -m benchmarks.NAME`."""
