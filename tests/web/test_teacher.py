import io
import zipfile

import pytest

from eigenpaper.paper import paper_file, read_paper
from eigenpaper.templates import html
from tests.school import QUIZ, School, quiz
from tests.web.pages import MARKUP, bare, fields, words

ORDER = {"blueprint": "homework", "formats": "html", "language": "en", "seed": "7"}
PAPER = "/teacher/papers/quiz"


def upload(client, school, rows):
    content = io.BytesIO(school.save(rows).read_bytes())
    return client.post(f"{PAPER}/responses", data={"responses": (content, "form.csv")})


def test_the_preview_is_what_gets_made(client, tmp_path):
    order = {**ORDER, "roster": "1\tAsha\n2\tBala\n3\tChitra", "title": f"../{MARKUP}"}
    preview = client.post("/teacher/new", data=order)
    assert list(tmp_path.iterdir()) == []
    made = client.post("/teacher/new", data={**order, "make": ""}, follow_redirects=True)
    [folder] = tmp_path.iterdir()
    paper = read_paper(folder)
    assert [student.name for student in paper.students] == ["Asha", "Bala", "Chitra"]
    for question in paper.sets[0].questions:
        for block in question.text.get("en", ()):
            assert bare(html.blocks((block,))) in words(preview)
    for page in (preview, made, client.get("/teacher/")):
        assert MARKUP in words(page)
        assert "<script>" not in page.text
    handed = zipfile.ZipFile(io.BytesIO(client.get(f"{made.request.path}/files/students.zip").data))
    assert sorted(handed.namelist()) == sorted(
        f"html/{p.name}" for p in (folder / "students").iterdir()
    )


def test_making_twice_loses_nothing(client, tmp_path):
    for _ in range(2):
        client.post("/teacher/new", data={**ORDER, "make": ""})
    assert sorted(p.name for p in tmp_path.iterdir()) == ["papers-homework", "papers-homework-2"]


def test_a_roster_file_outlives_the_preview(client):
    file = io.BytesIO('Class XII\nRoll No.;Name\n07;"Rao, Zoë"\n8;Dev\n'.encode("cp1252"))
    page = client.post("/teacher/new", data={**ORDER, "roster_file": (file, "class.csv")})
    assert ">Roll No.\tName\r\n07\tRao, Zoë\r\n8\tDev\r\n</textarea>" in page.text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"blueprint": str(QUIZ)}, "no such kind"),
        ({"sets": "two"}, "not a whole number"),
        ({"sets": "0"}, "from 1 to 2000"),
        ({"formats": []}, "No format"),
        ({"level": "brutal"}, "brutal"),
        ({"roster": "1 Asha\n1 Bala"}, "repeats the roll"),
    ],
)
def test_a_bad_order_keeps_the_form(client, tmp_path, change, message):
    page = client.post("/teacher/new", data={**ORDER, "school": "Vidya", "make": "", **change})
    assert page.status_code == 400
    assert message in page.text
    assert fields(page)["school"] == "Vidya"
    assert list(tmp_path.iterdir()) == []


def test_own_blueprints_are_offered(client, site):
    site.banks = [QUIZ]
    page = client.post("/teacher/new", data={**ORDER, "blueprint": "quiz.toml"})
    assert "Why is the table centred first?" in page.text


def test_printing_again_and_a_second_try(client, site, school, tmp_path):
    client.post(PAPER, data={"formats": "html", "language": "en", "practice": "on"})
    assert (school.folder / "practice" / "set-A.html").exists()
    site.banks = [QUIZ]
    upload(client, school, [school.row("01"), school.row("02", changes={"Q3A": "0, 0"})])
    assert client.post(f"{PAPER}/retry").location == f"{PAPER}-retry"
    assert "02" in [student.roll for student in read_paper(tmp_path / "quiz-retry").students]


def test_the_teacher_opens_and_closes_a_paper(client, school):
    for wish, sheet, own in (("check", 200, 403), ("solutions", 200, 200), ("off", 404, 200)):
        client.post(f"{PAPER}/share", data={"share": wish})
        assert client.get("/sheet/A/1").status_code == sheet
        assert client.get("/own").status_code == own


def test_an_open_paper_can_be_closed_after_its_folder_is_renamed(client, school):
    client.post(f"{PAPER}/share", data={"share": "solutions"})
    school.folder.rename(school.folder.with_name("quiz-1"))
    assert "Open to students" in client.get("/teacher/").text
    client.post(f"{PAPER}-1/share", data={"share": "off"})
    assert client.get("/sheet/A/1").status_code == 404


def test_a_new_paper_in_an_open_papers_folder_is_not_taken_for_it(client, site, school):
    client.post(f"{PAPER}/share", data={"share": "check"})
    remade = School(school.folder, quiz((), 1))
    assert "Open to students" not in client.get("/teacher/").text
    client.post(f"{PAPER}/share", data={"share": "check"})
    assert site.self_check.paper == read_paper(remade.folder)


def test_a_damaged_paper_does_not_hide_the_list(client, school):
    paper_file(school.folder).write_bytes(b"{")
    assert "cannot be read" in client.get("/teacher/").text
    assert "is damaged" in client.get(PAPER).text


def test_a_click_works_out_the_solutions_that_were_left(client, tmp_path):
    order = {**ORDER, "sets": "2", "first_only": "on", "make": ""}
    page = client.post("/teacher/new", data=order, follow_redirects=True)
    assert "Work out the other sets" in page.text
    page = client.post(page.request.path, data={"formats": "html"})
    assert (tmp_path / "papers-homework/teacher/solution-set-B.html").exists()
    assert "Work out the other sets" not in page.text


def test_printing_again_with_no_format_asks_for_one(client, school):
    assert "No format is ticked" in client.post(PAPER, data={"language": "en"}).text


@pytest.mark.parametrize("address", ["/teacher/papers/renamed", f"{PAPER}/undo"])
def test_an_old_address_leads_back_to_the_teachers_list(client, school, address):
    assert 'href="/teacher/">Your papers' in client.get(address).text
