from lxml import html as dom

from eigenpaper.notation.blocks import Literal
from eigenpaper.notation.tree import Symbol
from eigenpaper.templates import html, write
from tests.templates.samples import AWKWARD, awkward, everything, say


def test_a_page_needs_no_other_file_and_no_script():
    page = dom.fromstring(write(everything(), "html"))
    assert not page.xpath("//script | //link | //*[@src]")
    assert page.xpath("//details/summary/text()") == ["Hint"]
    assert "pages" not in page.find("body").text_content()


def test_markup_in_text_stays_text():
    page = dom.fromstring(write(awkward("<b>'\"&amp;"), "html"))
    assert not page.xpath("//b")
    assert page.findtext(".//title") == page.xpath("//svg/@aria-label")[0] == "<b>'\"&amp;"


def test_blocks_and_spans_can_go_into_another_page():
    assert dom.fromstring(html.blocks((say(AWKWARD),))).get("class") == "eigenpaper"
    assert html.spans(("a < ", Literal("b"))) == "a &lt; <code>b</code>"


def test_a_formula_keeps_its_punctuation_on_its_line():
    line = dom.fromstring(html.spans(("height (", Symbol("x"), "), or ", Symbol("y"), " alone")))
    assert [tied.text_content() for tied in line.find_class("ep-tied")] == ["(x),"]


def test_on_a_phone_nothing_overflows_and_marks_line_up(browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.set_content(write(everything(), "html").decode())
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts][0].status)") == "loaded"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    edges = "marks => marks.map(mark => mark.getBoundingClientRect().right)"
    assert len(set(page.locator(".ep-marks").evaluate_all(edges))) == 1
