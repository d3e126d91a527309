"""Where Bygones keeps what it can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_root() -> Path:
    return Path(os.environ.get("BYGONES_CACHE") or user_cache_path("bygones", appauthor=False))
