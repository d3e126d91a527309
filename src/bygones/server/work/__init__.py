"""Slow work, done in other processes so that no table waits for it."""
