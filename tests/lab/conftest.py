import pytest

import bygones

bygones.register_game("pig", "pig")


@pytest.fixture
def study_file(tmp_path):
    """Saves a study's text, and gives its path."""

    def save(text):
        path = tmp_path / "study.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save
