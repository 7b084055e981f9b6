"""Random sequences of imports, marks, undos and kills; and verdicts that outlast an upgrade."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigenpaper.classroom import marking
from eigenpaper.errors import UserError
from eigenpaper.gradebook import store, verdicts
from eigenpaper.gradebook.book import entries_of
from eigenpaper.grader import Status, Verdict
from eigenpaper.version import VERSION
from tests.school import ROSTER, School, quiz

ROLLS = st.sampled_from([student.roll for student in ROSTER])
PARTS = ["Q1", "Q2(b)", "Q2(d)", "Q3A"]
SCRIPT = st.fixed_dictionaries({k: st.sampled_from(["right", "right", "999", ""]) for k in PARTS})
ANSWERS = st.tuples(
    st.just("answers"), st.lists(st.tuples(ROLLS, SCRIPT), min_size=1, max_size=4), st.booleans()
)
LABEL, VALUE = st.sampled_from(["Q1", "Q4", "Q2", "Total"]), st.sampled_from(["0", "0.5", "1"])
MARKS = st.tuples(st.just("marks"), st.dictionaries(ROLLS, VALUE, min_size=1), LABEL)
TYPED = st.tuples(st.just("typed"), ROLLS, LABEL, VALUE | st.just(""))
KILLED = st.tuples(st.just("killed"), ANSWERS, st.integers(0, 12))
STEPS = st.lists(ANSWERS | MARKS | TYPED | KILLED | st.just(("undo",)), min_size=3, max_size=8)


def file_for(school, step):
    """The rows of a step's file, and how to mark it."""
    if step[0] == "marks":
        return [{"Roll": roll, step[2]: value} for roll, value in step[1].items()], {"marks": True}
    rows = []
    for minute, (roll, script) in enumerate(step[1]):
        right = school.row(roll)
        row = {label: right[label] if text == "right" else text for label, text in script.items()}
        rows.append(
            {"Roll": roll, **row} | ({"Timestamp": f"2026-09-04 10:0{minute}"} if step[2] else {})
        )
    return rows, {}


# Writing the results takes most of a run's time, and only a kill can disturb it.
without_results = patch.object(marking, "print_results", lambda *_: None)


@without_results
def take(school, step):
    """Import a file, and check that a second time changes nothing and that an undo restores."""
    rows, wishes = file_for(school, step)
    before, count = school.totals(), len(entries_of(school.folder))
    try:
        after = school.mark(rows, **wishes)
    except UserError:
        assert (school.totals(), len(entries_of(school.folder))) == (before, count)
        return
    told = {change.roll: change.after for change in school.run.changes}
    assert {r: total for r, total in (before | told).items() if total is not None} == after
    entries = entries_of(school.folder)
    assert school.mark(rows, "another name.csv", **wishes) == after
    assert entries_of(school.folder) == entries
    if len(entries) > count:
        assert school.mark(undo=marking.LAST) == before
        assert school.mark(undo=entries_of(school.folder)[-1].id) == after


def kill_during(school, step, survived):
    """Stop at some write to the gradebook or to a file. The import is then whole or absent."""
    rows, _ = file_for(school, step)
    before, writes = school.totals(), iter(range(survived))

    def failing(function):
        def write(*arguments):
            if next(writes, None) is None:
                raise KeyboardInterrupt
            return function(*arguments)

        return write

    with (
        patch.object(store, "_json", failing(store._json)),
        patch.object(Path, "replace", failing(Path.replace)),
        suppress(KeyboardInterrupt, UserError),
    ):
        school.mark(rows)
    left = school.totals()
    with suppress(UserError):
        assert left in (before, school.mark(rows))


def connect_without_waiting(*arguments, connect=sqlite3.connect, **options):
    """Waiting for the disk guards against a power cut, which these kills are not."""
    database = connect(*arguments, **options)
    database.execute("PRAGMA synchronous = OFF")
    return database


@patch.object(sqlite3, "connect", connect_without_waiting)
@settings(max_examples=20)
@given(STEPS)
def test_no_entry_is_lost_a_file_counts_once_and_undo_restores(steps):
    with tempfile.TemporaryDirectory() as folder:
        school = School(Path(folder), quiz(sets=1))
        for step in steps:
            entries = entries_of(school.folder)
            if step[0] == "typed":
                school.give(*step[1:])
                assert entries_of(school.folder)[-1].value == step[3]
            elif step[0] == "undo":
                with without_results, suppress(UserError):
                    school.mark(undo=marking.LAST)
            elif step[0] == "killed":
                kill_during(school, *step[1:])
            else:
                take(school, step)
            assert entries_of(school.folder)[: len(entries)] == entries
        assert not [*school.results.glob("*journal"), *school.results.glob("*edited*")]


KILLED_MIDWAY = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM entries;")
database.execute("INSERT INTO entries (entry) VALUES (zeroblob(1000000))")
os._exit(1)
"""


def test_a_process_that_dies_in_a_write_leaves_the_gradebook_as_it_was(school):
    school.mark([school.row("1")])
    subprocess.run([sys.executable, "-c", KILLED_MIDWAY, store.gradebook_file(school.folder)])
    assert list(school.results.glob("*journal"))
    assert school.mark() == {"01": 10}
    assert not list(school.results.glob("*journal"))


@pytest.fixture
def upgrade(monkeypatch):
    """To a grader that finds every answer wrong."""

    def harsh(question, answers, lang="en"):
        return {part.label: Verdict(Status.WRONG) for part in question.parts}

    return lambda: monkeypatch.setattr(verdicts, "mark_question", harsh)


def test_an_upgrade_changes_no_mark_until_the_teacher_asks(school, upgrade):
    school.mark([school.row("1")])
    school.give("01", "Q1", "1")
    upgrade()
    assert school.mark() == {"01": 10}
    assert school.mark(regrade=True) == {"01": 1}
    assert "01 Asha Rao: from 10 to 1 (Q2(a), Q2(b), Q2(c), Q2(d), Q3A)." in school.run.messages
    assert school.mark(undo=marking.LAST) == {"01": 10}


def test_a_part_is_judged_again_with_an_answer_that_it_rests_on(school, upgrade):
    row = school.row("1")
    school.mark([row])
    upgrade()
    school.mark([{"Roll": "1", "Q2(b)": f"{row['Q2(b)']}."}], "fix.csv")
    assert school.run.changes[0].parts == ("Q2(b)", "Q2(c)", "Q2(d)")


def test_a_verdict_is_stored_with_its_release_and_a_newer_format_is_refused(school):
    school.mark([school.row("1")])
    with closing(sqlite3.connect(store.gradebook_file(school.folder))) as database:
        releases = {release for (release,) in database.execute("SELECT release FROM verdicts")}
        database.execute("PRAGMA user_version = 99")
    assert releases == {VERSION}
    with pytest.raises(UserError, match="newer format 99"):
        school.mark()
