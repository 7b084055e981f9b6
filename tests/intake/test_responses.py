import datetime
import zipfile

import pytest

from eigenpaper.classroom import marking
from eigenpaper.classroom.making import Order, draw
from eigenpaper.documents.entry_sheets import key_sheet
from eigenpaper.errors import UserError
from eigenpaper.intake.responses import Upload
from eigenpaper.pca import FLOATING
from eigenpaper.question_bank import blueprint_names
from tests.school import AS_TEXT, LABELS, ROSTER, School, quiz

WRONG = {"Q3A": "1000, 2000"}


@pytest.mark.parametrize("blueprint", blueprint_names())
def test_the_key_earns_every_mark_that_a_machine_gives(blueprint, tmp_path):
    roster = ROSTER[:2] if blueprint != "homework" else ()
    school = School(tmp_path, draw(Order(blueprint=blueprint, roster=roster, sets=2, seed=3)))
    key = Upload("key.xlsx", key_sheet(school.paper))
    results = marking.mark(tmp_path, [key], edition=AS_TEXT).work.results
    assert len(results) == 2
    for result in results:
        assert result.total + result.pending == result.set.marks
        for part in result.parts.values():
            expected = (0, True) if part.part.written else (part.part.marks, False)
            assert (part.marks, part.pending) == expected, part.part.label


def google(row, minute):
    cells = {"Timestamp": f"2026/09/04 7:{minute}:43 PM GMT+5:30", "Total score": "0.00 / 12"}
    for label, text in row.items():
        header = f"{label} Find it, with 2 decimals " if label in LABELS else "roll number"
        cells |= {header: text, f"{header} [Score]": "-- / 0", f"{header} [Feedback]": ""}
    return cells


def microsoft(row, number):
    time = datetime.datetime(2026, 9, 4, 19, number)
    cells = {
        "ID": number,
        "Start time": time,
        "Completion time": time,
        "Email": "anonymous",
        "Name": "",
    }
    for label, text in {**row, "Roll": int(row["Roll"])}.items():
        cells |= {label: text, f"Points - {label}": 0, f"Feedback - {label}": ""}
    return cells


def test_every_kind_of_export_gives_the_same_marks(tmp_path):
    found = []
    for name in ("by hand.csv", "google.csv", "microsoft.xlsx", "google.zip"):
        school = School(tmp_path / name, quiz())
        rows = [school.row("2", changes=WRONG), school.row("1"), school.row("10")]
        if export := {"g": google, "m": microsoft}.get(name[0]):
            rows = [export(row, 20 + number) for number, row in enumerate(rows)]
        path = school.save(rows, name.replace(".zip", ".csv"))
        if name.endswith(".zip"):
            with zipfile.ZipFile(path.with_suffix(".zip"), "w") as archive:
                archive.write(path, path.name)
        found.append(
            marking.mark(school.folder, [school.folder / name], edition=AS_TEXT).work.to_dict()
        )
    assert [(s["roll"], s["total"]) for s in found[0]["students"]] == [
        ("01", 10),
        ("02", 8),
        ("10", 10),
    ]
    assert found[0]["absent"] == ["03"]
    assert found == [found[0]] * 4


def test_ignored_columns_and_missing_parts_are_told_and_never_a_silent_zero(school):
    row = school.row("1", changes={"Mood": "fine"})
    del row["Q2(d)"], row["Q3B"]
    assert school.mark([row]) == {"01": 9}
    assert school.run.remarks == [
        'Ignored columns: "Mood".',
        "Parts with no column in responses.csv: Q2(d), Q3B.",
    ]
    assert set(school.listed()) == {("01", "Q2(d)"), ("01", "Q4")}
    assert school.students["01"]["pending"] == 3


@pytest.mark.parametrize(
    ("cell", "name", "why"),
    [
        (datetime.date(2026, 3, 5), "r.xlsx", "date"),
        ("05-Mar", "r.csv", "date"),
        ("3/5/2026", "r.csv", "date"),
        (46086, "r.xlsx", "date"),
        ("#NAME?", "r.xlsx", "formula"),
        ("#ERROR!", "r.csv", "formula"),
        ("1/?2", "r.csv", "symbol"),
        ("(((", "r.csv", "Not read"),
    ],
)
def test_a_spoilt_cell_waits_for_the_teacher(school, cell, name, why):
    school.mark([school.row("1", changes={"Q2(d)": cell})], name)
    assert why in school.listed()["01", "Q2(d)"]["Why"]
    assert school.students["01"]["parts"]["Q2(d)"]["pending"]


def test_a_formula_is_marked_as_it_was_typed(school):
    [_, question, *_] = school.paper.sets[0].questions
    first, second = map(round, question.chain(FLOATING)["eigenvalues"])
    row = school.row("1", changes={"Q2(d)": f"={first}/({first}+{second})"})
    assert school.mark([row], "r.xlsx") == {"01": 10}


def test_two_columns_for_one_part(school):
    moved, twice = school.row("1"), school.row("2", changes={"Q3A again": "1, 2"})
    moved["Q3A again"] = moved.pop("Q3A")
    assert school.mark([twice, moved]) == {"01": 10, "02": 8}
    assert "Two columns" in school.listed()["02", "Q3A"]["Why"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Q1\nAsha,a\n", "no column of rolls"),
        ("Roll,Answer\n1,a\n", "No column .* part"),
        ("Roll,Q3A\n1,9\n2,9,1\n", "Row 3 .* quotation marks"),
    ],
)
def test_a_file_that_cannot_be_marked_changes_nothing(school, text, cause):
    with pytest.raises(UserError, match=cause):
        marking.mark(school.folder, [Upload("r.csv", text.encode())])
    assert not school.results.exists()


@pytest.mark.parametrize("unread", ["5-Mar", "#NAME?", "1/2√2"])
def test_a_part_that_may_follow_from_an_unread_one_waits_with_it(school, unread):
    school.mark([school.row("1", changes={"Q2(b)": unread, "Q2(d)": "1%", "Q3A": "0, 0"})])
    parts = school.students["01"]["parts"]
    waiting = [parts[label]["pending"] for label in ("Q2(b)", "Q2(c)", "Q2(d)", "Q3A")]
    assert waiting == [True, False, True, False]
    school.type_mark("01", "Q2(b)", 2)  # it was right, so there was no error to follow
    school.mark()
    assert not school.students["01"]["parts"]["Q2(d)"]["pending"]


def test_a_dash_is_a_blank_and_ab_an_absentee(school):
    dashes = school.row("1", changes={"Q1": "-", "Q2(d)": "Not attempted", "Q3B": "N/A"})
    assert school.mark([dashes, {"Roll": "2", "Q1": "Ab."}]) == {"01": 8}
    parts = school.students["01"]["parts"]
    assert {parts[label]["status"] for label in ("Q1", "Q2(d)", "Q3B")} == {"blank"}


def test_a_roll_may_come_with_its_owners_name_or_class(school):
    rows = [
        school.row("1", changes={"Roll": "1 Asha Rao"}),
        school.row("10", changes={"Roll": "XII-A 10", "Name": "dev"}),
        school.row("2", changes={"Roll": "XII-A 2"}),
    ]
    assert school.mark(rows) == {"01": 10, "10": 10}
    assert school.found["unknown"] == ["XII-A 2"]


def test_a_quizs_own_columns_do_not_bury_the_other_ignored_ones(school):
    row = school.row("1")
    school.mark([row | {f"{label} [Score]": "0" for label in row} | {"Q9": "4"}])
    assert school.run.remarks[0] == (
        'Ignored columns: "Roll [Score]", "Q1 [Score]", "Q9", '
        "and 7 more of the quiz's own scores and feedback."
    )


def test_a_totals_row_is_nobodys_script(school):
    rows = [{"Timestamp": "2026-09-04 10:00", **school.row(roll)} for roll in "12"]
    assert school.mark([*rows, {"Timestamp": "Total", "Roll": "3", "Q1": "2"}]).keys() == {
        "01",
        "02",
    }


def test_a_folder_is_read_without_what_windows_leaves_in_it(school):
    (school.folder / "sent").mkdir()
    school.save([school.row("1")], "sent/responses.csv")
    (school.folder / "sent" / "desktop.ini").write_text("[.ShellClassInfo]")
    assert school.mark(school.folder / "sent") == {"01": 10}
