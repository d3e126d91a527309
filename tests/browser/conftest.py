"""A real server and a real Chromium. Any test fails if its page logs an error or calls out."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PATIENCE, Visitors, chromium
from tests.server.running import Server

expect.set_options(timeout=PATIENCE)

_LANGUAGES = Path(__file__).parents[2] / "scripts" / "languages.py"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """It speaks the pseudo-languages too."""
    folder = tmp_path_factory.mktemp("server")
    subprocess.run([sys.executable, _LANGUAGES, "--pseudo", folder / "locales"], check=True)
    with Server(folder, env={"BYGONES_LOCALES": str(folder / "locales")}) as running:
        yield running


# Playwright's event loop must be gone before tests elsewhere run their own.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """`visit("#/new/pa-ka")` is a page in a clean profile. Keywords are Playwright's."""
    with Visitors(browser, server.url) as visitors:
        yield visitors.visit
    assert visitors.faults == []
