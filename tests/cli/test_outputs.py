"""No command destroys what it did not write."""

import re
import shutil
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import bygones
from bygones.cli.app import app
from bygones.cli.saving import SaveFile
from bygones.core.files.outputs import check_output
from bygones.lab.studies.files import KINDS
from tests.helpers import played

SAMPLES = Path(__file__).parents[1] / "samples"
DUEL = "tournament pa-ka --entrants random,random --games 2 --rule rounds=1 --seed 1"
STUDY = "study study.toml --restart --output ."

# For each parameter that names an output: a quick command, and the files that it writes.
OUTPUTS = {
    "board new output": ("board new pa-ka --output out", "out"),
    "board show output": ("board show lane.toml --output out", "out"),
    "print output": ("print triple-junction --output out", "out"),
    "tournament records": (f"{DUEL} --records out", "out"),
    "tournament checkpoint": (f"{DUEL} --restart --checkpoint out", "out"),
    "study output": (STUDY, "results.json results.csv report.html progress.json"),
    "solve checkpoint": ("solve my-wife-and-i --rule board=lane.toml --checkpoint out", "out"),
    "play save": ("play triple-junction --seats human,human --save out", "out"),
    "backup file": ("backup out --database tables.db", "out"),
}
INPUTS = {
    *(f"{name} file" for name in ("replay", "review", "analyse", "study", "restore")),
    *("board check file", "board show file", "play resume", "site board"),
}


def paths_in(command, words=()):
    """Each parameter that takes a path."""
    for name, inner in getattr(command, "commands", {}).items():
        yield from paths_in(inner, (*words, name))
    for one in command.params:
        said = f"{one.metavar} {one.type_descriptor.annotation} {one.name}"
        if re.search(r"file|folder|path|dir\b|output", said, re.I):
            yield " ".join([*words, one.name])


def test_every_parameter_that_takes_a_path_is_known_as_an_input_or_an_output():
    assert set(paths_in(get_command(app))) == {*INPUTS, *OUTPUTS, "site folder"}  # see tests/site


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lane.toml").write_text('game = "my-wife-and-i"\nroad = 2\naisle = 1')
    Path("study.toml").write_text('game = "pa-ka"\nbot = "random"\nweaker = "none"\ngames = 10')
    shutil.copy(SAMPLES / "database-1.sqlite", "tables.db")

    def run(line):
        done = CliRunner().invoke(app, line.split(), input="quit\n", catch_exceptions=False)
        assert done.exit_code == 0, done.output

    return run


def folder():
    return {file.name: file.read_bytes() for file in Path().iterdir() if ".db-" not in file.name}


@pytest.mark.parametrize("parameter", OUTPUTS)
def test_a_file_of_another_kind_stops_the_command_before_it_writes_anything(command, parameter):
    line, names = OUTPUTS[parameter]
    others = ["town-1.toml", "record-1-pa-ka.txt", "database-1.sqlite", "tournament-1.json"]
    for name in names.split():
        for other in others:
            shutil.copy(SAMPLES / other, name)
            before = folder()
            with pytest.raises(bygones.FileError, match=f"^{name}: will not be replaced"):
                command(line)
            assert folder() == before
        Path(name).unlink()


@pytest.mark.parametrize("line", [*(line for line, _ in OUTPUTS.values()), "site out"])
def test_a_home_folder_that_nobody_has_is_refused_by_name(command, line):
    before = folder()
    with pytest.raises(bygones.BygonesError, match="there is none of that name"):
        command(re.sub(r" (out|\.)(?= |$)", " ~no-such-user/out", line))
    assert folder() == before


@pytest.mark.parametrize("parameter", [name for name in OUTPUTS if "checkpoint" not in name])
def test_an_earlier_output_is_replaced_unless_someone_has_added_to_it(command, parameter):
    line, names = OUTPUTS[parameter]
    command(line)
    command(line)
    for file in filter(Path.exists, map(Path, names.split())):
        ours = file.read_bytes()
        file.write_bytes(ours + b"my notes\n")
        with pytest.raises(bygones.FileError, match=f"^{file}: will not be replaced"):
            command(line)
        file.write_bytes(ours)


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_the_first_releases_results_are_known_as_ours(kind, tmp_path):
    assert KINDS[f"results.{kind}"].is_replaceable(SAMPLES / f"study-results-1.{kind}")
    with pytest.raises(bygones.FileError, match="no such folder"):
        check_output(tmp_path / "nowhere" / "results", KINDS[f"results.{kind}"])


def test_a_game_is_saved_only_over_its_own_beginning(tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(played("triple-junction", "d2 d3").to_record())
    for other in "d2", "d2 a7 d3":
        with pytest.raises(bygones.FileError, match="not a record of this game so far"):
            SaveFile(played("triple-junction", other), str(file))
    SaveFile(played("triple-junction", "d2 d3 a7"), str(file)).save()
    assert bygones.read_record(file).history == ["d2", "d3", "a7"]
