"""Where Bygones keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def cache_root() -> Path:
    """For what is made again in seconds. Anyone may delete it."""
    return Path(os.environ.get("BYGONES_CACHE") or user_cache_path("bygones", appauthor=False))


def data_root() -> Path:
    """For games, and whatever else would be missed."""
    return user_data_path("bygones", appauthor=False)
