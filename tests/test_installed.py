"""The product as users install it: outside the checkout, and with no extra."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent
OUTSIDE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, env=OUTSIDE)


def install(folder, source):
    uv("venv", "--python", sys.executable, folder / "venv")
    locked = "--constraint", ROOT / "requirements.lock"
    uv("pip", "install", "--python", folder / "venv", *locked, source, ROOT / "examples" / "pig")
    return folder / "venv" / "bin" / "bygones"


def files_of(command):
    (package,) = command.parents[1].glob("lib/*/site-packages/bygones")
    return {path.relative_to(package) for path in package.rglob("*.*") if path.suffix != ".pyc"}


def test_the_wheel_plays_simulates_prints_and_serves(tmp_path):
    uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    bygones = install(tmp_path, next(tmp_path.glob("*.whl")))
    outside = {"cwd": tmp_path, "env": OUTSIDE, "text": True}

    def run(arguments):
        command = [bygones, *arguments.split()]
        return subprocess.run(command, capture_output=True, check=False, **outside)

    assert re.search(r" wins?: ", run("play pa-ka --seats random,random").stdout)
    assert (
        json.loads(run("simulate pig --seats random,random --games 9 --json").stdout)["games"] == 9
    )
    assert run("print pa-ka --output kit.pdf").returncode == 0
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")
    (tmp_path / "study.toml").write_text('game = "pig"')
    assert re.fullmatch(r'bygones: .*pip install "\.\[lab\]"\n', run("study study.toml").stderr)

    command = [bygones, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **outside) as server:
        try:
            page = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=page, timeout=300, trust_env=False) as browser:
                script = re.search(r'src="(static/[^"]+)"', browser.get("").text)[1]
                assert browser.get(script).status_code == 200
                assert len(browser.get("api/v1/games").json()["games"]) == 4
                assert "PA-KA" in browser.get("api/v1/findings").json()["html"]
        finally:
            server.terminate()


def test_the_git_url_installs_every_file_of_the_package(tmp_path):
    bygones = install(tmp_path, f"git+{ROOT.as_uri()}")
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD:src/bygones"]
    committed = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    assert files_of(bygones) == set(map(Path, committed))
    assert subprocess.check_output([bygones, "--version"], env=OUTSIDE).startswith(b"bygones ")
