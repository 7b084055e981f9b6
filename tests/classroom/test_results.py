import re

import numpy as np
import openpyxl
import pytest
from pypdf import PdfReader

from eigenpaper.classroom import marking
from eigenpaper.classroom.making import Order, draw
from eigenpaper.gradebook.analysis import distribution, part_figures
from eigenpaper.gradebook.store import ResultsEdition
from eigenpaper.paper import key_of
from eigenpaper.pca import FLOATING
from eigenpaper.pca.mistakes import phrase_key
from eigenpaper.wording.words import Words
from tests.school import ROSTER, School, quiz


def not_normalised(school, roll):
    name = next(s.set for s in school.paper.students if s.roll == roll)
    question = next(s for s in school.paper.sets if s.name == name).questions[1]
    x, y = question.chain(FLOATING)["whole_eigenvector1"]
    return school.row(roll, changes={"Q2(c)": f"({x}, {y})"})


def test_the_register_holds_names_as_text(school):
    school.mark([school.row("3")])
    sheet = openpyxl.load_workbook(school.results / "marks.xlsx").worksheets[0]
    assert [cell.value for cell in sheet[1][:3]] == ["Roll", "Name", "Total"]
    assert [(c.value, c.data_type) for c in sheet[4][:3]] == [
        ("03", "s"),
        ("=Chitra", "s"),
        (10, "n"),
    ]


def test_an_edited_register_is_kept(school):
    school.mark([school.row("3")])
    school.mark([school.row("1")])
    assert not list(school.results.glob("*edited*"))
    book = openpyxl.load_workbook(school.results / "marks.xlsx")
    book.active["G2"] = "well done"
    book.save(school.results / "marks.xlsx")
    school.mark()
    assert school.cells("marks-edited-1.xlsx")[0]["Remarks"] == "well done"
    assert "kept as marks-edited-1.xlsx" in school.run.remarks[0]


def test_a_slip_quotes_the_student_and_names_the_mistake_but_not_the_key(school):
    right, row = school.row("1"), not_normalised(school, "01")
    school.mark(
        [{**row, "Q2(d)": "", "Q4": "**{{ 7*7 }}** $x$"}, not_normalised(school, "10")],
        separate=True,
    )
    slip = school.text("slips/roll-01-Asha-Rao.txt")
    assert row["Q2(c)"] in slip
    assert "Not answered: Q2(d)" in slip
    assert slip.index("Q2(c)") < slip.index("Not answered") < slip.index("Full marks: Q1")
    assert "7*7" in slip
    assert right["Q2(c)"] not in slip
    assert "Dev" not in slip
    [mistake] = school.students["01"]["parts"]["Q2(c)"]["mistakes"]

    name = Words().text(f"{phrase_key(mistake)}.name")
    assert name.split()[0] in slip
    assert "01 Asha Rao, 10 Dev" in school.text("report.txt")


def test_slips_share_a_page_and_stale_ones_go(school):
    school.mark([school.row(entry.roll) for entry in ROSTER], separate=True)
    marking.mark(school.folder, edition=ResultsEdition(("pdf",)))
    assert len(PdfReader(school.results / "slips.pdf").pages) == 1
    assert not list(school.results.rglob("*.txt"))


def test_difficulty_and_discrimination(tmp_path):
    school = School(tmp_path, quiz((), 1))
    lost = [(), (), ("Q1",), ("Q2(d)",), ("Q1", "Q3A"), ("Q1", "Q3A", "Q2(d)")]
    rows = [school.row(str(n), "A", dict.fromkeys(labels, "")) for n, labels in enumerate(lost, 1)]
    totals = np.array([*school.mark(rows).values()])
    right = np.array(["Q1" not in labels for labels in lost])
    figures = {f.part.label: f for f in part_figures(school.run.work)}
    assert figures["Q1"].difficulty == 0.5
    assert figures["Q1"].discrimination == pytest.approx(np.corrcoef(right, totals - right)[0, 1])
    assert (figures["Q2(a)"].discrimination, figures["Q4"].difficulty) == (None, None)
    assert distribution(school.run.work) == [0, 0, 0, 0, 0, 2, 0, 2, 2, 0]


def test_an_edited_document_is_kept_and_an_unedited_one_is_replaced(school):
    school.mark([school.row("1")])
    (school.results / "report.txt").write_text("My own words.", encoding="utf-8")
    school.mark([school.row("2")])
    assert school.text("report-edited-1.txt") == "My own words."
    assert "Class report" in school.text("report.txt")
    assert [path.name for path in school.results.glob("*edited*")] == ["report-edited-1.txt"]


def test_an_edited_slip_is_not_removed_with_the_stale_ones(school):
    school.mark([school.row("1"), school.row("10")], separate=True)
    (school.results / "slips/roll-10-Dev.txt").write_text("See me.", encoding="utf-8")
    school.mark()
    assert [path.name for path in school.results.glob("slips/*")] == ["roll-10-Dev.txt"]


def test_the_report_totals_each_topic_under_its_name(tmp_path):
    school = School(tmp_path, draw(Order(blueprint="drill", roster=ROSTER[:1], seed=1)))
    key = key_of(school.paper.sets[0])
    school.mark([{"Roll": "1", **{k: v if k.startswith("Q1(") else "" for k, v in key.items()}}])
    assert re.search(r"PCA from start to finish\W+\S+\W+\S+\W+10%", school.text("report.txt"))


def test_a_slip_in_hindi_has_its_feedback_in_hindi(school):
    school.mark([not_normalised(school, "01")], lang="hi")
    [mistake] = school.students["01"]["parts"]["Q2(c)"]["mistakes"]
    assert Words("hi").text(f"{phrase_key(mistake)}.advice")[:20] in school.text("slips.txt")
