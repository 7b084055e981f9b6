"""The picture whose line turns, in a real Chromium."""

import math

import pytest

from eigenpaper.documents.lesson import lesson
from eigenpaper.documents.lesson.examples import draw_examples
from eigenpaper.templates import write

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def lesson_page():
    return write(lesson(1, "n-1", "en", on_screen=True), "html").decode()


def readings(page):
    return [float(text) for text in page.locator(".ep-readings b").all_inner_texts()]


def test_the_line_turns_by_keyboard_and_touch_and_peaks_at_pc1(browser, lesson_page):
    marks = draw_examples(1, "n-1").marks
    (variance_x, _), (_, variance_y) = marks["covariance"].astype(float)
    page = browser.new_page(viewport=PHONE, has_touch=True)
    page.set_content(lesson_page)
    page.get_by_role("slider").press("Home")
    assert readings(page) == [variance_x, variance_y]
    page.keyboard.press("ArrowRight")
    assert page.locator(".ep-angle").inner_text() == "1°"

    cloud = page.locator(".ep-cloud")
    cloud.tap(position={"x": cloud.bounding_box()["width"] / 2 - 1, "y": 5})
    assert readings(page) == [variance_y, variance_x]

    page.get_by_role("button", name="Turn to PC1").tap()
    angle = math.degrees(math.atan(marks["pc_slope"]))
    assert page.locator(".ep-angle").inner_text() == f"{angle:.0f}° (PC1)"
    assert readings(page) == list(marks["eigenvalues"].astype(float))
    assert page.locator(".ep-turning + .ep-figure").is_hidden()
    page.context.close()


def test_without_scripts_a_still_figure_stands_in_its_place(browser, lesson_page):
    page = browser.new_page(viewport=PHONE, java_script_enabled=False)
    page.set_content(lesson_page)
    assert page.locator(".ep-turning").is_hidden()
    assert page.locator(".ep-turning + .ep-figure").is_visible()
    page.context.close()
