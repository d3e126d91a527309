import pytest
from typer.testing import CliRunner

from bygones.cli.app import app


@pytest.mark.parametrize("command", ["", "play", "solve", "serve", "analyse", "board check"])
def test_help_fits_80_columns_and_shows_no_types_or_bounds(command):
    shown = CliRunner().invoke(app, [*command.split(), "--help"], terminal_width=80).output
    assert "Show this message" in shown
    assert [sign for sign in ("<", "4611686018427387904", "...\n  ") if sign in shown] == []
    assert max(map(len, shown.splitlines())) <= 80
