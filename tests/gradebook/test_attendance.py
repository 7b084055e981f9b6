import pytest

from eigenpaper.pca import FLOATING
from tests.school import LABELS, ROSTER, School, quiz

WRONG = {"Q3A": "1000, 2000"}
BLANK = dict.fromkeys(LABELS, "")


def test_an_empty_row_is_absent_and_not_zero(school):
    rows = [school.row("1"), {"Roll": "2", **BLANK}, {"Roll": "3", "Q1": "Absent"}]
    assert school.mark(rows) == {"01": 10}
    assert school.found["absent"] == ["02", "03", "10"]
    assert [row["Total"] for row in school.cells("marks.xlsx")] == [
        10,
        "Absent",
        "Absent",
        "Absent",
    ]


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [
        ("2026/09/04 1:00:00 PM GMT+5:30", "2026/09/04 11:00:00 AM GMT+5:30", 10),
        ("1/10/2026 9:00", "30/9/2026 9:00", 10),
        ("10/1/2026 9:00", "9/30/2026 9:00", 10),
        ("2/9/2026 9:00", "1/10/2026 9:00", 8),  # either order: the later row counts
        ("", "", 8),
    ],
)
def test_the_latest_repeat_counts(school, first, second, total):
    rows = [
        school.row("1", changes={"Timestamp": first}),
        school.row("1", changes={"Timestamp": second, "Roll": "Roll no. 1", **WRONG}),
    ]
    assert school.mark(rows) == {"01": total}
    assert school.found["duplicates"] == ["01"]


def test_a_form_sent_empty_wipes_nothing(school):
    rows = [
        school.row("1", changes={"Timestamp": "2026-09-04 10:00"}),
        {"Roll": "1", "Timestamp": "2026-09-04 11:00"},
    ]
    assert school.mark(rows) == {"01": 10}


def test_two_files_may_hold_the_two_halves_of_a_paper(school):
    row = school.row("1")
    school.mark([{**row, "Q3A": ""}], "form.csv")
    assert school.mark([{"Roll": "1", **BLANK, "Q3A": row["Q3A"]}], "paper.csv") == {"01": 10}
    assert school.found["duplicates"] == []


def test_strays_are_listed_and_displace_nobody(school):
    rows = [
        school.row("1", changes={"Name": "asha rao"}),
        school.row("10", changes={"Roll": "1", "Name": "Dev"}),
        school.row("2", changes={"Roll": "99"}),
        school.row("3", changes={"Roll": ""}),
    ]
    assert school.mark(rows) == {"01": 10}
    assert school.found["unknown"] == ["1", "99", "(row 5)"]
    assert "Dev is roll 10" in school.text("report.txt")
    rows[2]["Roll"] = "2"
    assert school.mark(rows, "mended.csv") == {"01": 10, "02": 10}
    assert school.found["unknown"] == ["1", "(row 5)"]


def test_sets_alone(tmp_path):
    school = School(tmp_path, quiz((), 3))
    rows = [
        school.row("10", "B", {"Set": "set b"}),
        school.row("9.0", "C", {"Set": ""}),
        school.row("11", "C", {"Set": "A"}),
    ]
    totals = school.mark(rows)
    assert list(totals) == ["9", "10", "11"]
    assert (totals["9"], totals["10"]) == (10, 10)
    assert school.found["doubtful_sets"] == ["9", "11"]
    assert "fit set C" in school.listed()["11", "Set"]["Why"]
    school.type_mark("11", "Set", "c")
    assert school.mark()["11"] == 10
    assert school.found["doubtful_sets"] == ["9"]


def test_a_copied_script_is_found_among_many_sets(tmp_path):
    roster = tuple(ROSTER[0]._replace(roll=str(roll), name="") for roll in range(1, 13))
    school = School(tmp_path, quiz(roster))
    weak = school.row("3", changes={"Q2(a)": "1", "Q2(b)": "1", "Q2(c)": "1", **WRONG})
    totals = school.mark([school.row("1", "K"), school.row("2", "L", {"Set": "L"}), weak])
    assert max(totals.values()) < 5
    assert school.found["doubtful_sets"] == ["1", "2"]
    assert "fit set K" in school.listed()["1", "Set"]["Why"]


def test_another_set_is_recognised_in_decimals_too(tmp_path):
    school = School(tmp_path, quiz((), 12))
    chain = school.paper.sets[7].questions[1].chain(FLOATING)
    x, y = chain["pc1"]
    answers = {"Q2(c)": f"({x:.3f}, {y:.3f})", "Q2(d)": f"{chain['explained']:.3f}"}
    school.mark([{"Roll": "1", "Set": "A", **answers}])
    assert "fit set H" in school.listed()["1", "Set"]["Why"]
