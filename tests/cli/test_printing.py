import pdfplumber

from tests.helpers import run


def test_print_writes_a_kit_and_names_the_letters_that_it_lacks(tmp_path):
    board, kit = tmp_path / "town.toml", tmp_path / "kit.pdf"
    board.write_text('game = "my-wife-and-i"\nname = "Brno 本"\nroad = 9\naisle = 2', "utf-8")
    flags = ["--paper", "Letter", "--players", 4, "--rule", f"board={board}", "--ink"]
    done = run("print", "my-wife-and-i", *flags, "--output", kit)
    assert done.returncode == 0
    assert "font lacks 本." in done.stderr
    with pdfplumber.open(kit) as pdf:
        assert f"Wrote {len(pdf.pages)} pages" in done.stderr
        assert (pdf.pages[0].width, pdf.pages[0].height) == (612, 792)
        assert "For 4 players" in pdf.pages[0].extract_text()


def test_a_handout_is_named_after_its_game(tmp_path):
    flags = "--handout", "--url", "https://example.org/"
    assert run("print", "pa-ka", *flags, cwd=tmp_path).returncode == 0
    with pdfplumber.open(tmp_path / "pa-ka-handout.pdf") as pdf:
        assert "Play at https://example.org/" in pdf.pages[0].extract_text()
