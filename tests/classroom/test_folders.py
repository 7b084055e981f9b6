import subprocess
import sys
from pathlib import Path

import pytest

from eigenpaper import files
from eigenpaper.classroom.folders import new_paper_folder, reserved_folder


def names(place):
    return sorted(path.name for path in place.iterdir())


def test_two_runs_at_once_get_a_folder_each(tmp_path):
    with (
        reserved_folder(tmp_path / "papers") as first,
        new_paper_folder(first) as first_draft,
        reserved_folder(tmp_path / "papers") as second,
        new_paper_folder(second) as second_draft,
    ):
        files.save(first_draft / "teacher" / "key", b"first")
        files.save(second_draft / "teacher" / "key", b"second")
    assert names(tmp_path) == ["papers", "papers-2"]
    assert (tmp_path / "papers" / "teacher" / "key").read_bytes() == b"first"


def test_a_killed_runs_draft_is_cleared_by_the_next_but_not_while_it_lives(tmp_path):
    program = (
        "from pathlib import Path; from eigenpaper.classroom.folders import *\n"
        f"with reserved_folder(Path({str(tmp_path)!r}) / 'papers') as folder:\n"
        "  with new_paper_folder(folder) as draft: print(draft.name, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as run:
        draft = tmp_path / run.stdout.readline().strip()
        with new_paper_folder(tmp_path / "other"):
            assert draft.is_dir()
        run.kill()
    with reserved_folder(tmp_path / "papers") as folder, new_paper_folder(folder):
        pass
    assert names(tmp_path) == ["other", "papers"]


@pytest.fixture
def scanner(monkeypatch):
    """Refuses the next renames, as Windows does while a virus scanner holds a file."""
    refusals, replace = [], Path.replace

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    return lambda times: refusals.extend([PermissionError(13, "Access is denied")] * times)


def test_a_rename_waits_for_a_virus_scanner(tmp_path, scanner):
    with new_paper_folder(tmp_path / "papers") as draft:
        scanner(3)
        files.save(draft / "key", b"key")
        scanner(3)
    assert (tmp_path / "papers" / "key").read_bytes() == b"key"


def test_a_file_that_stays_open_is_named(tmp_path, scanner):
    scanner(100)
    with pytest.raises(PermissionError, match=r"marks\.xlsx"):
        files.save(tmp_path / "marks.xlsx", b"")
    assert names(tmp_path) == []
