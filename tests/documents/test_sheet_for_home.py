"""The sheet for home checks answers in a real Chromium, as the grader would."""

import random
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from eigenpaper.boxes import boxes_of
from eigenpaper.classroom.making import Order, make
from eigenpaper.documents.checkers import answer_boxes, verdict_title
from eigenpaper.generator.papers import draw_question
from eigenpaper.grader import mark_question
from eigenpaper.notation.blocks import Booklet, Document
from eigenpaper.pca import FLOATING, Kind
from eigenpaper.pca.mistakes import mistaken_values
from eigenpaper.question_bank import load_bank
from eigenpaper.templates import write
from eigenpaper.wording.words import Words

ENGLISH = Words()
ANSWERS_TO_A_PART = 20

# Fills each form's boxes with each of its answers, and reads the verdict off the page.
VERDICTS = """cases => [...document.forms].flatMap((form, n) => cases[n].map(filled => {
    for (const box of form.querySelectorAll("input")) box.value = filled[box.name] ?? "";
    form.dispatchEvent(new Event("submit", {cancelable: true}));
    const verdict = form.querySelector(".ep-verdict");
    return [verdict.dataset.status, verdict.firstChild.textContent];
}))"""


def typed_parts(rng):
    bank = load_bank()
    for id in bank.questions:
        question = draw_question(bank, id, rng, divisor=rng.choice(["n", "n-1"]))
        yield from ((question, part) for part in question.parts if part.ask and not part.options)


def simulated(question, part, rng):
    """What a student might type: right or mistaken, exact or rounded, or slightly off."""
    chain = question.chain(FLOATING)
    truth = np.asarray(chain[part.ask], dtype=float)
    boxes = boxes_of(part.ask, truth.shape)
    mistaken = [value for _, value in mistaken_values(chain, part.ask)]
    mistaken = [np.asarray(v, dtype=float) for v in mistaken if np.shape(v) == truth.shape]
    for _ in range(ANSWERS_TO_A_PART):
        value = (rng.choice(mistaken) if mistaken and rng.random() < 0.3 else truth).ravel()
        value = value * rng.choice([1, 1, 1, 1, -1, 100 if boxes.kind is Kind.SHARE else 3])
        if rng.random() < 0.15 and boxes.kind is not Kind.POLYNOMIAL:
            value = value[::-1]
        if rng.random() < 0.25:
            filled = boxes.fill(value)
        else:
            entries = value[1:] / value[0] if boxes.kind is Kind.POLYNOMIAL else value
            filled = in_decimals(entries, boxes, rng)
        yield boxes, filled


def in_decimals(entries, boxes, rng):
    filled, places = {}, rng.choice([0, 1, 2, 2, 2, 3, 4, 6])
    if boxes.shared and rng.random() < 0.25:
        filled["divisor"] = rng.choice(["2", "7", "1.5"])
        entries = entries * float(filled["divisor"])
    to_whole = rng.choice([np.round, np.round, np.trunc])
    steps = to_whole(entries * 10**places)
    if rng.random() < 0.25:
        steps[rng.randrange(len(steps))] += rng.choice([-2, -1, 1, 2])
    return filled | {f"entry{n}": f"{s / 10**places:.{places}f}" for n, s in enumerate(steps, 1)}


def test_its_verdicts_are_the_graders_on_thousands_of_answers(browser):
    rng = random.Random(19)
    parts = [(q, p, blocks) for q, p in typed_parts(rng) if (blocks := answer_boxes(q, p, ENGLISH))]
    cases = [list(simulated(question, part, rng)) for question, part, _ in parts]
    sheet = Booklet(tuple(blocks[0] for _, _, blocks in parts))
    page = browser.new_page()
    page.set_content(write(Document("", "en", (sheet,)), "html").decode())
    shown = iter(page.evaluate(VERDICTS, [[filled for _, filled in some] for some in cases]))
    page.context.close()

    tally, differences = Counter(), []
    for (question, part, _), some in zip(parts, cases, strict=True):
        for boxes, filled in some:
            status, title = next(shown)
            text = boxes.text(filled)
            verdict = mark_question(question, {part.label: text})[part.label]
            names_a_mistake = "·" in title
            tally[status, names_a_mistake] += 1
            graders = verdict_title(verdict.status, verdict.mistakes, ENGLISH)
            if status != verdict.status or (names_a_mistake and title != graders):
                differences.append((question.id, part.ask, text, title, graders))
    assert differences == []
    assert tally.total() > 2000
    assert min(tally["correct", False], tally["wrong", False], tally["wrong", True]) > 150


def test_a_repeated_eigenvalues_vectors_only_unfold():
    question = draw_question(load_bank(), "eigenvector-of-3", random.Random(1))
    part = question.parts[-1]
    assert answer_boxes(question, part, ENGLISH)
    round_cloud = replace(question, givens={"covariance": np.eye(3).tolist()}, told=())
    assert answer_boxes(round_cloud, part, ENGLISH) == ()


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home") / "test"
    make(Order(blueprint="unit-test", seed=1, lang="both", formats=["txt"], practice=True), folder)
    return next((folder / "practice").iterdir())


def test_a_unit_test_in_both_languages_is_one_small_file(sheet):
    assert sheet.stat().st_size < 300_000
    assert " src=" not in sheet.read_text(encoding="utf-8")


def test_a_verdict_goes_when_its_answer_changes_and_empty_boxes_get_a_prompt(browser, sheet):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.goto(sheet.as_uri())
    form = page.locator("form").first
    form.get_by_role("button").click()
    assert "Type one number in each box" in form.get_by_role("status").inner_text()
    for box in form.locator("[name^=entry]").all():
        box.fill("-977")
    assert form.locator(".ep-verdict").inner_text() == ""
    page.keyboard.press("Enter")
    assert "Not yet" in form.get_by_role("status").inner_text()
    assert "of the lesson" in form.get_by_role("status").inner_text()
    page.context.close()
