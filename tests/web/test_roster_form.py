import html
import io
import re

ORDER = {"blueprint": "homework", "formats": "html", "seed": "1"}
UNCLEAR = b"Name,Library,Exam\nAsha,L101,2101\nBala,L102,2107\n"


def test_an_unclear_roster_is_kept_while_the_teacher_chooses_its_columns(client):
    file = (io.BytesIO(UNCLEAR), "class.csv")
    asked = client.post("/teacher/new", data={**ORDER, "roster_file": file})
    assert asked.status_code == 400
    assert '<option value="C">Exam</option>' in asked.text
    kept = re.search(r"(?s)<textarea.*?>(.*)</textarea>", asked.text)[1]
    shown = client.post("/teacher/new", data={**ORDER, "roster": kept, "roll_column": "C"})
    assert 'Read 2 students, from 2101 Asha to 2107 Bala (rolls from "Exam"' in html.unescape(
        shown.text
    )


def test_a_paper_made_without_a_preview_shows_how_its_roster_was_read(client):
    order = {**ORDER, "roster": "Class XII\nAsha\nBala", "make": ""}
    page = client.post("/teacher/new", data=order, follow_redirects=True)
    assert "Read 2 students, from 1 Asha to 2 Bala" in page.text


def test_the_teacher_may_say_which_column_of_responses_is_which(client, school):
    def upload(**columns):
        file = (io.BytesIO(b"Token,First,Q3A\n1,a,4\n"), "form.csv")
        return client.post("/teacher/papers/quiz/responses", data={"responses": file, **columns})

    assert "<details open>" in upload().text
    assert "Marked 1 script" in upload(roll="Token", parts="Q1=B").text
