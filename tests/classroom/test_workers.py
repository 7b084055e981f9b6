import os
import subprocess
import sys

import pytest

from eigenpaper.classroom.workers import process_pool
from eigenpaper.errors import UserError
from eigenpaper.wording.words import codes


def test_a_workers_error_reaches_the_user_as_it_was():
    with process_pool() as pool, pytest.raises(UserError, match='"xx"'):
        pool.submit(codes, "xx").result()


def test_a_worker_that_dies_gets_a_sentence():
    with pytest.raises(UserError, match="was stopped"), process_pool() as pool:
        pool.submit(os._exit, 1).result()


def run(folder, *lines):
    """It returns only once every process that shares the script's output has ended."""
    script = folder / "scripts" / "script.py"
    script.parent.mkdir()
    script.write_text("\n".join(lines))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    command = [sys.executable, script]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120
    )


def with_a_pool(*lines):
    return (
        "import os, time",
        "from eigenpaper.classroom.workers import process_pool",
        "if __name__ == '__main__':",
        "  with process_pool() as pool:",
        *(f"    {line}" for line in lines),
    )


def test_a_worker_runs_no_script_in_the_current_folder(tmp_path):
    (tmp_path / "random.py").write_text("print('my lesson')")
    done = run(tmp_path, *with_a_pool("print(pool.submit(os.getpid).result() != os.getpid())"))
    assert (done.stdout, done.stderr) == ("True\n", "")


def test_a_busy_worker_ends_when_the_main_process_is_killed(tmp_path):
    lines = ("pool.submit(int).result()", "pool.submit(time.sleep, 600)", "os._exit(7)")
    assert run(tmp_path, *with_a_pool(*lines)).returncode == 7


def test_a_script_with_no_main_guard_can_make_papers(tmp_path):
    call = "eigenpaper.make('drill', out='papers', sets=3)"
    done = run(tmp_path, "import eigenpaper", "print('once')", call)
    assert (done.stdout, done.stderr) == ("once\n", "")
    assert (tmp_path / "papers" / "students" / "print.pdf").exists()
