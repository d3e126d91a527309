"""Compiling for this machine. Nothing else imports Numba, and only `entries` imports this."""
