"""The project's own virtual environment, `.venv`, made with nothing but Python."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
_OLDEST = (3, 11)


def run(*command: object, check: bool = True) -> bool:
    """Run a command in the project's folder. What it prints goes to standard error."""
    failed = subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr)
    if failed and check:
        sys.exit(f"This step failed: {' '.join(map(str, command))}")
    return not failed


def install(*, everything: bool) -> None:
    """Install the product or, with `everything`, its extras and the checks' tools too."""
    if sys.version_info < _OLDEST:
        sys.exit(f"Bygones needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = b"".join(
        (ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.lock")
    )
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()[:16]
    done = VENV / f"installed-{digest}-{'all' if everything else 'play'}"
    if PYTHON.exists() and done.exists():
        return
    print("Installing Bygones into .venv. This is needed only once.", file=sys.stderr)
    _make_environment()
    what = ["--editable", ".[all]", "--group", "dev"] if everything else ["--editable", "."]
    what += ["--quiet", "--constraint", "requirements.lock"]
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, "--compile-bytecode"]
    # uv is many times faster, but it does not read pip's settings, such as a mirror.
    if not (run(*pip, "--quiet", "uv", check=False) and run(*uv, *what, check=False)):
        run(*pip, "--quiet", "pip>=25.1")
        run(*pip, *what)
    done.touch()
    (VENV / f"installed-{digest}-play").touch()


def _make_environment() -> None:
    if (BIN / "pip").exists() and PYTHON.exists():
        return
    if not run(sys.executable, "-m", "venv", VENV, check=False):
        sys.exit("Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
