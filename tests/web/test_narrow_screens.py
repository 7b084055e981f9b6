"""At 360 pixels, nothing scrolls sideways and nothing is cut off."""

import random
import re

import pytest

from eigenpaper.documents.lesson import lesson
from eigenpaper.documents.practice import practice_item
from eigenpaper.generator.papers import draw_question
from eigenpaper.notation.blocks import Booklet, Document
from eigenpaper.question_bank import load_bank
from eigenpaper.templates import html, write
from eigenpaper.web.app import create_app
from eigenpaper.web.site import Site
from eigenpaper.wording.words import Words

# Whatever scrolls, and any formula, table or box that reaches past the block that holds it.
TOO_WIDE = """async () => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    document.body.offsetWidth;
    await document.fonts.ready;
    const scrolls = [document.documentElement, ...document.querySelectorAll(".ep-table")]
        .filter(box => box.scrollWidth > box.clientWidth + 1);
    const juts = [...document.querySelectorAll("math, .ep-wide, input")].filter(one => {
        const holder = one.closest("p, td, .ep-formulas, form, .ep-choices, summary, body");
        return one.getBoundingClientRect().right > holder.getBoundingClientRect().right + 2;
    });
    return [...scrolls, ...juts].map(box => box.textContent.trim().slice(0, 80));
}"""


@pytest.fixture(scope="module")
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    yield page
    page.context.close()


def too_wide(phone, markup):
    phone.set_content(markup)
    return phone.evaluate(TOO_WIDE)


def test_the_whole_bank_with_every_hint_and_working_open(phone):
    bank, rng = load_bank(), random.Random(4)
    items = (practice_item(draw_question(bank, id, rng), Words()) for id in bank.questions)
    sheet = Document("", "en", (Booklet(tuple(items)),))
    assert too_wide(phone, write(sheet, "html").decode()) == []


def test_the_lesson(phone):
    assert too_wide(phone, write(lesson(2, "n-1", "both", on_screen=True), "html").decode()) == []


@pytest.mark.parametrize(
    ("rows", "columns", "places", "scale"),
    [(6, 2, 0, False), (10, 2, 1, False), (8, 3, 0, True), (12, 3, 2, False), (30, 4, 2, True)],
)
def test_an_own_table(phone, tmp_path, rows, columns, places, scale):
    rng, client = random.Random(rows), create_app(Site(tmp_path)).test_client()
    table = "\n".join(
        " ".join(f"{rng.uniform(20, 400):.{places}f}" for _ in range(columns)) for _ in range(rows)
    )
    styles = (
        f"<style>{html.stylesheet()}{client.get('/static/site.css', buffered=True).text}</style>"
    )
    for view in ("check", "working"):
        query = {"rows": table, "view": view} | ({"scale": "on"} if scale else {})
        page = client.get("/own", query_string=query)
        assert page.status_code == 200
        markup = re.sub(r"<(link|script|img)[^>]*>", "", page.text).replace("</head>", styles)
        assert too_wide(phone, markup) == []


def test_the_check_finds_what_is_too_wide(phone):
    wide = f"<p><math><mn>{'1' * 60}</mn></math></p>"
    assert len(too_wide(phone, wide)) == 2
