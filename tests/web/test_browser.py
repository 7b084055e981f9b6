"""The flows in a real Chromium. With AXE_CORE naming an axe.min.js, every page is audited too."""

import os
import re
import threading
import zipfile
from pathlib import Path

import pytest
from werkzeug.serving import make_server

from eigenpaper.classroom.making import Order, make
from eigenpaper.paper import key_of, key_text, read_paper
from tests.school import LABELS, QUIZ
from tests.web.pages import MARKUP, PRACTICE, PRACTICE_QUESTION

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

SERIOUS = """axe.run().then(found => found.violations
    .filter(v => ["serious", "critical"].includes(v.impact)).map(v => [v.id, v.nodes[0].html]))"""


@pytest.fixture
def visit(browser, app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    home, faults, pages = f"http://127.0.0.1:{server.port}", [], []

    def visit(address, width=360, **options):
        viewport = {"width": width, "height": 740}
        pages.append(page := browser.new_page(base_url=home, viewport=viewport, **options))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.goto(address)
        return page

    yield visit
    for page in pages:
        page.context.close()
    server.shutdown()
    server.server_close()
    assert faults == []


def audit(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    if axe := os.environ.get("AXE_CORE"):
        page.evaluate(Path(axe).read_text(encoding="utf-8"))
        assert page.evaluate(SERIOUS) == []


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).last.click()


def enter(page, text=""):
    page.keyboard.type(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def practice_keys():
    return [key_text(part) for part in PRACTICE_QUESTION.parts]


def test_a_student_practises_on_a_phone(visit):
    page = visit("/", has_touch=True, is_mobile=True)
    audit(page)
    page.get_by_label("Eigenvalues").check()
    follow(page, "Start practising")
    expect(page.locator(".over")).to_have_text("Eigenvalues · Easy")
    page.goto(PRACTICE)
    answer = page.get_by_label("Your answer")
    answer.press_sequentially("12")
    answer.press("ArrowLeft")
    for key in "/√":
        page.get_by_role("button", name=key).tap()
    expect(answer).to_be_focused()
    expect(page.locator(".echo")).to_contain_text("Read as: 1/√2")
    answer.fill(MARKUP)
    follow(page, "Check")
    expect(page.get_by_role("status")).not_to_contain_text("Correct")
    expect(answer).to_have_value(MARKUP)
    follow(page, "Hint")
    follow(page, "Next hint")
    expect(page.locator(".hint")).to_have_count(2)
    audit(page)
    answer.fill(practice_keys()[0])
    follow(page, "Check")
    expect(page.get_by_role("status")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_contain_text("Correct")
    for _ in practice_keys()[1:]:
        follow(page, "Show the working")
    expect(page.locator(".working svg")).to_be_visible()
    audit(page)
    follow(page, "हिन्दी")
    expect(page.locator(".working svg")).to_be_visible()
    assert page.evaluate("document.fonts.ready.then(f => f.check('1em Devanagari', 'क'))")
    audit(page)


def test_a_whole_question_by_keyboard_alone(visit):
    page = visit(PRACTICE, 1280)
    while not page.evaluate("document.activeElement.matches('.typing input')"):
        page.keyboard.press("Tab")
    for key in practice_keys():
        expect(page.get_by_label("Your answer")).to_be_focused()
        enter(page, key)
    expect(page.get_by_role("link", name="Next question")).to_be_focused()
    enter(page)
    expect(page.locator("h1")).to_have_text("Question 2")


def test_back_shows_the_latest_answers_and_none_after_the_sheet_is_closed(visit, site, school):
    site.share(school.folder)
    page = visit("/sheet?which=1")
    answer = page.get_by_label("Your answer").first
    for text in ("[1, 2; 2, 1]", "[3, 2; 2, 3]"):
        answer.fill(text)
        enter(page)
    page.go_back(wait_until="commit")
    expect(answer).to_have_value("[3, 2; 2, 3]")
    follow(page, "Close my paper")
    page.go_back(wait_until="commit")
    expect(answer).to_have_value("")


def test_a_sheet_and_an_own_problem_without_scripts(visit, site, school):
    site.share(school.folder, solutions=True)
    page = visit("/", java_script_enabled=False)
    page.get_by_label("Your roll number").focus()
    enter(page, "2")
    page.get_by_label(f"({key_of(school.paper.sets[1])['Q1']})").check()
    follow(page, "Check")
    expect(page.get_by_role("status")).to_contain_text("Correct")
    page.goto("/own")
    page.get_by_label("A covariance matrix").check()
    page.get_by_label("Its numbers").fill("5 4\n4 5")
    follow(page, "Check my answers")
    page.get_by_label("Your answer").nth(1).focus()
    enter(page, "5, 5")
    expect(page.get_by_role("status")).to_contain_text("Left out bc")
    expect(page.locator(".keys:visible")).to_have_count(0)


def test_work_is_kept_through_other_questions_languages_and_back(visit, site, school):
    site.share(school.folder)
    page = visit("/sheet/A/2")
    first, second = (page.get_by_label("Your answer").nth(place) for place in (0, 1))
    first.fill("[1, 2; 2, 1]")
    second.focus()
    enter(page, "4, 7")
    expect(page.locator(".part").nth(1).get_by_role("status")).to_be_visible()
    expect(page.get_by_role("status")).to_have_count(1)
    second.fill("4, 8")
    expect(page.get_by_role("status")).to_have_count(0)
    follow(page, "Next question")
    follow(page, re.compile("^2$"))
    expect(first).to_have_value("[1, 2; 2, 1]")
    expect(second).to_have_value("4, 8")
    audit(page)

    site.share(None)
    page.goto("/own")
    page.get_by_label("Its numbers").fill("5 4")
    follow(page, "English")
    follow(page, "हिन्दी")
    expect(page.locator("textarea")).to_have_value("5 4")
    page.go_back()
    page.goto("/lesson/direction")
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    expect(page.get_by_role("slider")).to_be_visible()
    audit(page)


@pytest.mark.parametrize("lang", ["en", "both"])
def test_the_other_pages_fit_a_phone(visit, site, school, lang):
    site.share(school.folder, solutions=True)
    site.lang = lang
    page, own = visit("/"), "/own?rows=2.5+2.4;0.5+0.7;2.2+2.9;1.9+2.2;3.1+3&view="
    for address in (
        "/",
        "/sheet/A/1",
        "/sheet/A/2",
        own,
        own + "check",
        own + "working",
        "/lesson/formulas",
    ):
        page.goto(address)
        audit(page)


@pytest.mark.parametrize("width", [360, 1280])
def test_a_teacher_sets_and_marks_a_paper(visit, site, tmp_path, width):
    site.banks = [QUIZ]
    page = visit("/teacher/", width)
    audit(page)
    follow(page, "New paper")
    page.get_by_label("Quiz").check()
    page.get_by_label("Roster, to print").fill("1\tAsha\n2\tबाला")
    follow(page, "Preview")
    expect(page.get_by_label("The first set", exact=True)).to_contain_text("Asha")
    audit(page)
    follow(page, "Make the papers")
    audit(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the papers").click()
    with zipfile.ZipFile(download.value.path()) as handed:
        assert handed.namelist() == [
            f"pdf/{n}.pdf" for n in ("print", "roll-1-Asha", "roll-2-बाला")
        ]
    letter = key_of(read_paper(tmp_path / "papers-quiz").sets[0])["Q1"]
    form = f"Roll,{','.join(LABELS)}\n1,{letter},,,,,,,To centre it\n"
    (tmp_path / "form.csv").write_text(form, encoding="utf-8")
    follow(page, "Responses")
    page.get_by_label("An Excel, CSV or zip file").set_input_files(tmp_path / "form.csv")
    follow(page, re.compile("^Mark$"))
    expect(page.get_by_role("status")).to_contain_text("Absent: 2 बाला")
    audit(page)
    follow(page, "Review 1 answer")
    audit(page)
    page.get_by_label("Out of 2").focus()
    page.keyboard.type("1.5\n")
    enter(page)
    follow(page, "See the results")
    expect(page.locator(".listing")).to_contain_text("2½ / 12")
    audit(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="slips.pdf").click()
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")


def test_a_typed_mark_outlasts_the_wheel_and_leaving_the_page(visit, school):
    school.mark([school.row(roll, changes={"Q4": f"Answer {roll}"}) for roll in "12"])
    page = visit("/teacher/papers/quiz/review", 1280)
    first, second = page.get_by_label("Out of 2").all()
    first.click()
    page.keyboard.type("2")
    page.mouse.wheel(0, 300)
    expect(page.get_by_role("status")).to_have_text("Every mark is saved.")
    assert school.totals() == {"01": 12, "02": 10}
    second.fill("1")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.evaluate("dispatchEvent(new Event('pagehide'))")  # as leaving it does
    assert school.totals() == {"01": 12, "02": 11}


@pytest.mark.parametrize("width", [360, 1280])
def test_the_grid_by_keyboard_alone(visit, school, width):
    page = visit("/teacher/papers/quiz/marks", width)
    key = page.locator(".keys-in-view:visible")
    expect(key).to_contain_text("01 Asha Rao, set A")
    page.keyboard.type("1\n2\n1.5")
    page.keyboard.press("ArrowDown")
    expect(key).to_contain_text("02 बाला, set B")
    expect(key.locator(".now")).to_contain_text("Q2(b)")
    expect(key.locator(".now")).to_be_in_viewport()
    page.keyboard.type("2")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("0")
    expect(page.locator("[data-total='02']")).to_have_text("2 / 12")
    expect(page.get_by_role("status")).to_have_text("Every mark is saved.")
    assert school.totals() == {"01": 4.5, "02": 2}
    audit(page)
    for address in ("review?roll=03", "responses", "../../progress?paper=quiz"):
        page.goto(f"/teacher/papers/quiz/{address}")
        audit(page)


def test_the_sheet_for_home_unfolds_without_scripts(visit, tmp_path):
    order = Order(blueprint=str(QUIZ), seed=1, formats=["html"], practice=True)
    options = make(order, tmp_path / "home").sets[0].questions[0].parts[0].options
    address = (tmp_path / "home" / "practice" / "set-A.html").as_uri()
    page = visit(address, java_script_enabled=False)
    for place, option in enumerate(options):
        fold = page.locator("details").nth(place)
        expect(fold.locator("p").first).to_be_hidden()
        fold.locator("summary").click()
        expect(fold.locator("p").first).to_contain_text("Right" if option.right else "Not this")
    expect(page.get_by_text("Hint 2").first).to_be_hidden()
    page.get_by_text("Hint 1").first.click()
    expect(page.get_by_text("Hint 2").first).to_be_visible()
    expect(page.locator("input:visible")).to_have_count(0)
    page = visit(address)
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    audit(page)


def open_own_paper(visit, site, school, **options):
    page = visit("/", **options)
    seat = site.desks.of(school.folder).collected.collection.seats[0]
    page.get_by_label("The code on your paper").fill(seat.code.lower())
    follow(page, "Open my paper")
    return page


@pytest.mark.parametrize("scripts", [True, False])
def test_a_student_hands_in_on_a_phone(visit, site, school, scripts):
    def check(page):
        if scripts:
            audit(page)

    teacher = visit("/teacher/papers/quiz/online", java_script_enabled=scripts)
    follow(teacher, "Start collecting")
    page = open_own_paper(visit, site, school, java_script_enabled=scripts, is_mobile=True)
    key = school.row("01")
    page.locator(f'[name="answer Q1"][value="({key["Q1"]})"]').check()
    for label in LABELS[1:6]:
        page.get_by_label(f"{label}: Your answer").fill(key[label])
    page.get_by_label("Q4: Your answer").fill(f"Two\nlines {MARKUP}")
    if scripts:
        expect(page.locator("#banner")).to_contain_text("Everything is saved.")
        expect(page.get_by_role("button", name="Save", exact=True)).to_have_count(0)
    else:
        follow(page, "Save")
    expect(page.locator('[data-part="Q3A"] .echo')).to_contain_text("Read as:")
    expect(page.locator('[data-part="Q3A"] .kept')).to_have_text(f"Saved: {key['Q3A']}")
    page.reload()
    expect(page.get_by_label("Q4: Your answer")).to_have_value(f"Two\nlines {MARKUP}")
    check(page)
    follow(page, "Check and hand in")
    expect(page.locator("main")).to_contain_text("Every question has an answer.")
    check(page)
    follow(page, "Hand in")
    expect(page.get_by_label("Q3A: Your answer")).to_be_disabled()

    teacher.reload()
    expect(teacher.locator("#class h2")).to_have_text("1 of 4 started · 1 handed in")
    check(teacher)
    follow(teacher, "Close for everyone")
    follow(teacher, "Release marks and feedback")
    follow(page, "Load the page again")
    expect(page.locator("main")).to_contain_text("Marks: 10 out of 12")
    check(page)
    follow(page, "Close my paper on this device")
    page.go_back()
    expect(page.locator("main")).not_to_contain_text("Asha")


def test_the_page_tells_the_truth_when_saves_do_not_arrive(visit, site, school):
    desk = site.desks.of(school.folder)
    desk.start()
    page = open_own_paper(visit, site, school)
    field, kept = page.get_by_label("Q3A: Your answer"), page.locator('[data-part="Q3A"] .kept')
    field.fill("1, 2")
    expect(kept).to_have_text("Saved: 1, 2")

    def lose_the_reply(route):
        route.fetch()
        route.fulfill(body="The network has dropped.")

    # The server has taken "3, 4", so going back to "1, 2" is a change as well.
    page.route("**/save", lose_the_reply)
    field.fill("3, 4")
    expect(page.locator("#banner")).to_contain_text("Some answers are not saved yet.")
    page.route("**/save", lambda route: route.fulfill(body="The network is down."))
    field.fill("1, 2")
    expect(kept).to_have_text("Not saved yet…")
    page.reload()
    expect(field).to_have_value("1, 2")
    expect(kept).to_have_text("Not saved yet…")
    page.unroute_all()
    expect(kept).to_have_text("Saved: 1, 2")
    assert desk.collected.answers == {"01": {"Q3A": "1, 2"}}

    desk.switch("closed")
    field.fill("5, 6")
    expect(page.locator("#banner")).to_contain_text("Your teacher has closed this paper.")
    expect(kept).not_to_contain_text("Saved: 5, 6")


def test_a_teacher_swaps_a_question_and_adds_another(visit):
    page = visit("/teacher/new", 1280)
    follow(page, "Preview")
    follow(page, "Swap question 3 for another")
    assert page.locator("#changed").inner_text().startswith("3.")
    page.get_by_label("Words to search").fill("dot-product")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    audit(page)
    follow(page, "Add dot-product")
    assert "dot product" in page.locator("#changed").inner_text()
