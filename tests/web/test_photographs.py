"""Uploading a pile and reviewing it by picture, in Chromium and without scripts."""

import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from eigenpaper.web.guards import TEACHER_BYTES
from tests.scanning.sheets import SheetSchool
from tests.school import School, quiz
from tests.web.test_browser import audit, enter, expect, follow, visit  # noqa: F401

ADDRESS = "/teacher/papers/quiz/photographs"


@pytest.fixture
def school(tmp_path):
    return SheetSchool(tmp_path / "quiz", quiz())


def test_a_pile_is_uploaded_and_checked_from_the_keyboard(school, visit):  # noqa: F811
    right = school.key()["Q2(a) entry1"]
    all_wrong = {id: "77" for id in school.key() if "entry" in id}
    photos = [
        school.photograph(school.picture(0, {"Q2(a) entry1": "987"}), "asha.png"),
        school.photograph(school.picture(1, all_wrong), "bala.png"),
        school.photograph(school.picture(1, all_wrong), "bala <b>again.jpg"),
    ]
    page = visit(ADDRESS, 800)
    page.set_viewport_size({"width": 800, "height": 480})
    page.get_by_label("JPEG, PNG").set_input_files(photos)
    follow(page, "Read and mark")
    expect(page.get_by_role("heading", name="Pages to settle")).to_be_visible(timeout=60_000)
    audit(page)
    follow(page, "Save")
    assert school.work().pile.loose == []

    follow(page, "Check the readings")
    audit(page)
    inputs = page.locator(".entry input")
    expect(inputs.first).to_be_focused()
    expect(inputs.last).to_be_in_viewport(ratio=1)
    shown, waiting = inputs.count(), int(page.locator(".badge").inner_text().split()[0])
    assert 5 <= shown < waiting
    page.keyboard.press("ArrowRight")
    expect(inputs.nth(1)).to_be_focused()
    page.keyboard.press("ArrowLeft")
    enter(page, right)
    assert school.totals()["01"] == 12
    expect(page.locator(".badge")).to_have_text(f"{waiting - shown} left")
    while inputs.count():
        expect(inputs.first).to_be_focused()
        enter(page)
        page.wait_for_load_state()
    expect(page.get_by_role("heading", name="No reading is waiting")).to_be_visible()

    follow(page, "Skim the credited")
    expect(inputs.first).to_have_value(school.key()["Q1 option"])
    follow(page, "01 Asha Rao")
    audit(page)
    assert page.get_by_alt_text("The photographed page").evaluate("img => img.naturalWidth") == 1260


def test_a_slip_is_refused_and_an_old_screen_undoes_no_correction(school, client):
    school.mark(school.photograph(school.picture(0, {"Q2(d) entry1": "987"})))
    (page_id,) = school.work().pile.pages
    name = f"{page_id}|Q2(d) entry1|987"
    refused = client.post(f"{ADDRESS}/check", data={name: "<b>"})
    assert refused.status_code == 400 and "&lt;b&gt;&#34; in Q2(d) is not a number" in refused.text
    client.post(f"{ADDRESS}/check", data={name: school.key()["Q2(d) entry1"]})
    client.post(f"{ADDRESS}/check", data={name: "987"})
    assert school.totals() == {"01": 12}
    unknown = client.post(f"{ADDRESS}/assign", data={f"roll {page_id}": "99"})
    assert unknown.status_code == 400 and school.totals() == {"01": 12}


def test_sheets_are_made_for_an_earlier_paper(tmp_path, client):
    School(tmp_path / "quiz", quiz())
    assert "Make the answer sheets" in client.get(ADDRESS).text
    assert "answer-sheets-key.pdf" in client.post(f"{ADDRESS}/print", follow_redirects=True).text


def test_the_real_server_takes_a_pile_that_is_larger_than_any_spreadsheet(school):
    command = [sys.executable, "-m", "eigenpaper", "serve", "--port=0", "--no-browser"]
    start = b'--x\r\nContent-Disposition: form-data; name="photographs"; filename="a.jpg"\r\n\r\n'
    body = start + bytes(2 * TEACHER_BYTES) + b"\r\n--x--\r\n"
    scratch = {**os.environ, "TMPDIR": str(school.photos)}
    with subprocess.Popen([*command, school.folder], stdout=subprocess.PIPE, env=scratch) as server:
        try:
            address = urlsplit(server.stdout.readline().split()[-1].decode())
            with closing(HTTPConnection(address.netloc, timeout=60)) as connection:
                headers = {"Content-Type": "multipart/form-data; boundary=x"}
                connection.request("POST", ADDRESS, body, headers)
                assert connection.getresponse().status == 303
        finally:
            server.terminate()


def test_sheets_are_made_with_a_new_paper(client):
    form = {"blueprint": "homework", "formats": "html", "answer_sheets": "on", "make": ""}
    made = client.post("/teacher/new", data=form, follow_redirects=True)
    assert "answer-sheets.pdf" in made.text
