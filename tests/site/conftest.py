import fcntl
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.chromium import Visitors
from tests.browser.conftest import browser  # noqa: F401
from tests.site.hosting import Host
from tests.test_installed import ROOT, uv


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The usual site, built by an installed wheel. One worker builds it, and the rest wait."""
    if built := os.environ.get("BYGONES_TEST_SITE"):  # to save time while working on the tests
        return Path(built)
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    work = shared / "site-build"
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not work.exists():
            uv("build", "--wheel", "--out-dir", work, ROOT)
            wheel = next(work.glob("*.whl"))
            uv("pip", "install", "--python", sys.executable, "--no-deps", "-t", work / "lib", wheel)
            command = [sys.executable, "-m", "bygones", "site", "the site"]
            env = os.environ | {"PYTHONPATH": str(work / "lib")}
            subprocess.run(command, cwd=work, env=env, check=True)
    assert (work / "the site" / "index.html").exists()
    return work / "the site"


@pytest.fixture
def host(site):
    with Host(site) as running:
        yield running


@pytest.fixture
def visit(browser, host):  # noqa: F811
    """As in `tests/browser`, but at the site."""
    with Visitors(browser, host.url) as visitors:
        yield visitors.visit
    assert visitors.faults == []
