import os
import subprocess
import sys
from functools import partial

import pytest

from eigenpaper.classroom.workers import hired
from eigenpaper.errors import UserError
from eigenpaper.question_bank.wording import codes


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_results_keep_the_order_of_their_jobs():
    with hired("math", long_job=True) as workers:
        results = list(workers.results(partial(str, number) for number in range(200)))
    assert results == [str(number) for number in range(200)]


@pytest.mark.parametrize(("long_job", "processes"), [(False, 1), (True, 2)])
def test_this_process_works_too_and_starts_no_other_for_a_short_job(long_job, processes):
    with hired("math", long_job) as workers:
        ids = set(workers.results([os.getpid] * 20))
    assert len(ids) == processes
    assert os.getpid() in ids


def test_a_workers_error_reaches_the_user_as_it_was():
    with hired("math", long_job=True) as workers, pytest.raises(UserError, match='"xx"'):
        list(workers.results([partial(codes, "xx")]))


def test_the_callers_script_is_not_run_again(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import os\n"
        "from eigenpaper.classroom.workers import hired\n"
        "os.cpu_count = lambda: 2\n"
        "with hired('math', True) as workers:\n"
        "    print(list(workers.results([os.getpid])) != [os.getpid()])\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
