"""Keeps the findings true: plays again what is stale, and remakes the docs' tables."""
