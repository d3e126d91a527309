import os
import signal
from pathlib import Path

import hypothesis
import pytest

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

os.environ.setdefault("BYGONES_CACHE", str(Path(__file__).parent.parent / ".kernel_cache"))
os.environ["LANGUAGE"] = "en"  # the terminal follows the locale

# A run in the background ignores Ctrl-C, and so would the programs that its tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _data_folder(tmp_path_factory):
    """No test may touch the games of whoever runs it."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))
