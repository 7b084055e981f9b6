import re

import pytest

from eigenpaper.documents.lesson.sections import SECTIONS
from tests.web.pages import words


def test_the_pages_lead_from_home_through_every_section_with_the_same_numbers(client):
    assert 'href="/lesson/"' in client.get("/").text
    page, titles = client.get("/lesson/?seed=7&divisor=n-1"), []
    while onward := re.search(r'rel="next" href="(.*?)"', page.text):
        assert "Try it." in words(page)
        titles.append(re.search("<h1>(.*?)</h1>", page.text)[1])
        page = client.get(onward[1].replace("&amp;", "&"))
    assert len(set(titles)) == len(SECTIONS)
    assert page.request.full_path == "/lesson/formulas?seed=7&divisor=n-1"


def test_the_picture_its_script_and_the_pdf_are_served(client):
    assert "ep-turning" in client.get("/lesson/picture?lang=hi").text
    assert client.get("/lesson/turning.js", buffered=True).mimetype == "text/javascript"
    assert client.get("/lesson/lesson.pdf").data.startswith(b"%PDF")


@pytest.mark.parametrize(("address", "status"), [("cooking", 404), ("why?divisor=2", 400)])
def test_a_bad_address_gets_a_sentence(client, address, status):
    page = client.get(f"/lesson/{address}")
    assert page.status_code == status
    assert "Go back" in page.text
