import pytest


@pytest.fixture
def work(tmp_path):
    """A pupil's folder, with a name that is not all ASCII."""
    folder = tmp_path / "Zoë 李"
    folder.mkdir()
    return folder
