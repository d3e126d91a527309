"""The cache, tried on a copy of Pig that the tests may edit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PIG = Path(__file__).parents[2] / "examples" / "pig" / "pig"
PROGRAM = """
import logging, sys, bygones
logging.basicConfig(level=logging.INFO, stream=sys.stdout, format="%(message)s")
bygones.register_game("pig", "pig")
game = bygones.new_game("pig")
print(game.legal_moves())
"""
IN_BACKGROUND = """
import logging, sys, threading, bygones
from bygones.core.jit.entries import compiling_in_background
logging.basicConfig(level=logging.INFO, stream=sys.stdout, format="%(message)s")
bygones.register_game("pig", "pig")
with compiling_in_background():
    game = bygones.new_game("pig")
game.play("roll")
game.play("=5")
(waiting,) = set(threading.enumerate()) - {threading.current_thread()}
waiting.join()
game.play("hold")
print(game.history, game.scores)
"""


@pytest.fixture
def start(tmp_path):
    shutil.copytree(PIG, tmp_path / "pig", ignore=shutil.ignore_patterns("__pycache__"))

    def start(cache=tmp_path / "cache", program=PROGRAM, **more):
        environment = os.environ | {"BYGONES_CACHE": str(cache), **more}
        command = [sys.executable, "-B", "-c", program]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return start


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_only_the_first_start_and_an_edit_to_what_a_kernel_imports_compile(start, tmp_path):
    first = start()
    assert first.startswith("Compiling Pig (rules of play)")
    assert first.count("Compiling") == 1
    edit(tmp_path / "pig" / "narration.py", "rolls", "throws")
    assert start() == "['roll']\n"
    edit(tmp_path / "pig" / "notation.py", '"=6", "hold")', '"=6", "hold", "throw")')
    edit(tmp_path / "pig" / "notation.py", 'index("roll")', 'index("throw")')
    assert start().endswith("['throw']\n")


def test_a_game_plays_with_nowhere_to_keep_its_code_and_the_log_says_so(start, tmp_path):
    (tmp_path / "file").touch()
    log = start(cache=tmp_path / "file" / "cache")
    assert log.endswith("['roll']\n")
    assert "is kept" not in log
    assert f"cannot be kept in {tmp_path / 'file' / 'cache'}" in log


def test_a_damaged_cache_is_compiled_anew(start, tmp_path):
    start()
    (file,) = (tmp_path / "cache").rglob("*.code")
    code = file.read_bytes()
    file.write_bytes(code[:1000] + bytes(4096) + code[5096:])
    assert start().startswith("Compiling Pig")
    assert start() == "['roll']\n"


def test_plain_python_serves_while_another_process_compiles(start, tmp_path):
    assert start(program=IN_BACKGROUND) == "['roll', '=5', 'hold'] [5, 0]\n"
    assert start() == "['roll']\n"


def test_kernels_run_uncompiled_for_debugging(start):
    assert start(NUMBA_DISABLE_JIT="1").endswith("['roll']\n")
