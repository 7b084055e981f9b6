import os
import subprocess
import sys
from functools import partial

import loky
import pytest

from eigenpaper.classroom.workers import worker_pool
from eigenpaper.errors import UserError
from eigenpaper.wording.words import codes


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)


def test_every_job_is_done_once_and_keeps_its_place():
    with worker_pool("math", long_job=True) as workers:
        results = sorted(workers.results(partial(str, number) for number in range(200)))
    assert results == [(number, str(number)) for number in range(200)]


@pytest.mark.parametrize(("long_job", "processes"), [(False, 1), (True, 2)])
def test_this_process_works_too_and_starts_no_other_for_a_short_job(long_job, processes):
    with worker_pool("math", long_job) as workers:
        ids = {pid for _, pid in workers.results([os.getpid] * 200)}
    assert len(ids) == processes
    assert os.getpid() in ids


def test_a_workers_error_reaches_the_user_as_it_was():
    with worker_pool("math", long_job=True) as workers, pytest.raises(UserError, match='"xx"'):
        workers.pool.submit(codes, "xx").result()


def test_a_worker_that_dies_gets_a_sentence():
    with (
        pytest.raises(UserError, match="was stopped"),
        worker_pool("math", long_job=True) as workers,
    ):
        workers.pool.submit(os._exit, 1).result()


def run(folder, *lines):
    """It returns only once every process that shares the script's output has ended."""
    script = folder / "scripts" / "unguarded.py"
    script.parent.mkdir()
    start = (
        "import functools, loky, os, time\nfrom eigenpaper.classroom.workers import worker_pool\n"
    )
    start += "loky.cpu_count = lambda: 2\nwith worker_pool('math', True) as workers:"
    script.write_text("\n    ".join((start, *lines)))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    command = [sys.executable, script]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=60
    )


def test_a_worker_runs_neither_the_callers_script_nor_one_in_their_folder(tmp_path):
    (tmp_path / "random.py").write_text("print('my lesson')")
    done = run(tmp_path, "print(workers.pool.submit(os.getpid).result() != os.getpid())")
    assert (done.stdout, done.stderr) == ("True\n", "")


@pytest.mark.parametrize("ending", ["raise SystemExit(7)", "os._exit(7)"])
def test_a_busy_worker_ends_with_the_main_process(tmp_path, ending):
    busy = "workers.pool.submit(functools.partial(time.sleep, 600))"
    assert run(tmp_path, "workers.pool.submit(int).result()", busy, ending).returncode == 7
