import os
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bygones
from bygones.core.files.atomic import replacing, write_file
from bygones.core.files.fields import read_toml
from bygones.core.files.text import clean_text


@pytest.mark.parametrize(
    "costly",
    [
        "a." * 10_000 + "a = 1",
        "[" + '"a b" . ' * 5_000 + "a]",
        "x = {" + "a." * 10_000 + "a = 1}",
        "x = " + "[" * 10_000,
        "x = " + "{a=" * 10_000,
    ],
    ids=["key", "heading", "inline key", "lists", "tables"],
)
def test_deep_nesting_is_refused_before_it_is_parsed(costly):
    with pytest.raises(bygones.FileError, match=r"line 2: .*limit of 8 levels"):
        read_toml(f"name = 1\n{costly}")


def test_dots_and_brackets_in_text_are_not_nesting():
    noise = "a.b.c.d.e.f.g.h.i.j [[[[[[[[[["
    text = f'one = "{noise}" # {noise}\ntwo = """\n{noise}"""\nthree = [{"1.5, " * 20}]'
    assert read_toml(text).value == {"one": noise, "two": noise, "three": [1.5] * 20}


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "kept").write_text("old")

    def write():
        with replacing(tmp_path / "kept") as draft:
            draft.write_text("half")
            raise OSError(28, "No space left on device")

    with pytest.raises(bygones.FileError, match="kept: cannot be written: no space left"):
        write()
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"kept": "old"}


def test_a_killed_writers_draft_is_removed_and_a_live_ones_is_not(tmp_path):
    killed = """if True:
        import os
        from bygones.core.files.atomic import replacing
        with replacing("backup", private=True) as draft:
            draft.write_text("hands")
            os._exit(0)"""
    subprocess.run([sys.executable, "-c", killed], cwd=tmp_path, check=True)
    (left,) = tmp_path.iterdir()
    assert left.stat().st_mode & 0o077 == 0
    with replacing(tmp_path / "slow") as draft:
        draft.write_text("slow")
        write_file(tmp_path / "quick", "quick")
    assert {f.name: f.read_text() for f in tmp_path.iterdir()} == {"slow": "slow", "quick": "quick"}


def test_a_file_that_a_virus_scanner_has_open_is_replaced_once_it_lets_go(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, os.replace

    def as_on_windows(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", as_on_windows)
    write_file(tmp_path / "game", "new")
    assert ((tmp_path / "game").read_text(), refusals) == ("new", [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["ÅÄÖ åäö", "€5 £3 ©®™", "½–½ … †‡", "«Señor Núñez»"])
def test_names_that_look_like_noise_are_read_as_they_were_saved(name, encoding):
    text = f'[Game "pa-ka"]\n[Seat1 "{name}"]\n1. +1 +2 +3 =4'
    assert clean_text(text.encode(encoding)) == text


@settings(max_examples=300)
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=6))
@example("Ann★")
@example("😀")
@example("李明")
@example("x" * 300_000 + "é")
def test_valid_utf_8_is_always_read_as_utf_8(name):
    for text in name, f'[Game "pa-ka"]\n[Seat1 "{name}"]', f"GIF89a {name}":
        assert clean_text(text.encode()) == clean_text(text)


def test_our_own_text_needs_no_detector():
    code = (
        "import bygones.core.setup as s, sys; s.Setup.of('pa-ka'); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
