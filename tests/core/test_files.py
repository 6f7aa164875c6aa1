import pytest

from pondlight.core.errors import UserError
from pondlight.core.files import atomic_path


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_path(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "mine").touch(mode=0o600)
    with atomic_path(path):
        pass
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to(real := tmp_path / "real")
    with atomic_path(link) as draft:
        draft.write_text("new")
    assert link.is_symlink() and real.read_text() == "new"


@pytest.mark.parametrize("name", [".", "missing/file", "x" * 300, "/dev/null"])
def test_an_impossible_place_is_refused_before_the_work(tmp_path, name):
    with pytest.raises(UserError, match="Cannot write"), atomic_path(tmp_path / name):
        pytest.fail("the work began")
