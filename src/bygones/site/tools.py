"""Running the user's own tools."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from bygones.core.errors import BygonesError

_LAST_LINES = 20


class BuildError(BygonesError):
    """A tool is missing, or has failed."""


def find(tool: str, advice: str) -> str:
    if path := shutil.which(tool):
        return path
    raise BuildError(f"the site cannot be built without {tool}: {advice}")


def run(job: str, command: Sequence[str | Path], folder: Path | None = None) -> str:
    """What it printed. A Python that it starts finds the same packages as this one."""
    done = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-_LAST_LINES:]
        raise BuildError("\n".join([f"{job} failed:", *(line[:300] for line in said)]))
    return done.stdout
