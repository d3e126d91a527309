"""What a build may replace, and what it says to a mistake."""

import json

import pytest
from typer.testing import CliRunner

from bygones.cli.app import app
from bygones.core.errors import BygonesError, FileError
from bygones.site.folder import LIST, check_folder, write_site

OLD = {"index.html": b"old", "app-1/page/a.js": b"1", "app-1/b.js": b"2", "files/c-1.bin": b"3"}
NEW = {"index.html": b"new", "app-2/page/a.js": b"4", "files/c-1.bin": b"3"}


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != LIST)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_new_build_takes_the_place_of_the_old_and_leaves_all_else(tmp_path):
    write_site(tmp_path, OLD)
    others = {"CNAME": b"ours", "app-1/b.js": b"edited"}
    for path, content in others.items():
        (tmp_path / path).write_bytes(content)
    check_folder(tmp_path)
    write_site(tmp_path, NEW)
    assert contents(tmp_path) == NEW | others
    assert not (tmp_path / "app-1" / "page").exists()


@pytest.mark.parametrize("name", ["index.html", "service-worker.js", LIST])
@pytest.mark.parametrize("earlier", [{}, OLD])
def test_a_file_that_no_build_wrote_is_kept(tmp_path, name, earlier):
    write_site(tmp_path, earlier)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(FileError, match=f"{name}.*will not be replaced"):
        check_folder(tmp_path)
    with pytest.raises(FileError, match="will not be replaced"):
        write_site(tmp_path, NEW | {"service-worker.js": b"5"})
    assert contents(tmp_path) == before


def test_a_list_cannot_name_a_file_outside_its_folder(tmp_path):
    write_site(tmp_path / "site", OLD)
    listed = json.loads((tmp_path / "site" / LIST).read_text())
    listed["files"]["../outside"] = listed["files"]["index.html"]
    (tmp_path / "site" / LIST).write_text(json.dumps(listed))
    (tmp_path / "outside").write_bytes(b"old")
    with pytest.raises(FileError, match="will not be replaced"):
        write_site(tmp_path / "site", NEW)
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("site --games pa-ka,chess", "chess"),
        ("site --games pa-ka,", "game"),
        ("site --language de,tlh", "tlh"),
        ("site --reading pa-ka:long", "long"),
        ("site --rule colour=red", "colour"),
        ("site --rule pa-ka:rounds=many", "rounds"),
        ("site --games pa-ka --rule triple-junction:target=30", "--games leaves out"),
        ("site --board file", "file"),
        ("file", "not a folder"),
    ],
)
def test_a_mistake_is_told_before_any_work(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("mine")
    with pytest.raises(BygonesError, match=message):
        CliRunner().invoke(app, ["site", *arguments.split()], catch_exceptions=False)
    assert contents(tmp_path) == {"file": b"mine"}
