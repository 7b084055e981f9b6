"""The form in which a teacher writes a question, and sees it as it will be printed."""

from collections import Counter
from pathlib import Path

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from eigenpaper.classroom import own_questions
from eigenpaper.classroom.bank_check import solved
from eigenpaper.classroom.own_questions import TypedQuestion
from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Blocks
from eigenpaper.question_bank import load_bank
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.rules import MOST_OPTIONS
from eigenpaper.web.site import site
from eigenpaper.wording.words import Words

pages = Blueprint("own_questions", __name__)


@pages.get("/questions")
def write() -> str:
    bank = load_bank(site().all_banks)
    if id := request.args.get("edit"):
        return _page(bank, _editable(bank).get(id) or abort(404))
    return _page(bank, TypedQuestion())


@pages.post("/questions")
def submit() -> ResponseReturnValue:
    bank, typed = load_bank(site().all_banks), _typed()
    folder = site().own_questions
    id = request.args.get("edit", "")
    try:
        if id not in _editable(bank):  # it is new, or was removed while it was being changed
            id = own_questions.id_for(typed, bank, folder)
        entry = own_questions.entry_of(typed, id)
        question = own_questions.validated(entry)
    except UserError as error:
        return _page(bank, typed, problem=error.in_browser), 400
    if "save" not in request.form:
        return _page(bank, typed, preview=solved(question, Words()).booklets[0].blocks)
    own_questions.save_question(entry, folder)
    return redirect(url_for(".write", saved=id), 303)


@pages.post("/questions/remove")
def remove() -> ResponseReturnValue:
    bank, id = load_bank(site().all_banks), request.form["id"]
    if id in _editable(bank):
        own_questions.move_to_removed(bank.files[id])
    return redirect(url_for(".write", removed=1), 303)


def _typed() -> TypedQuestion:
    def tidied(text: str) -> str:
        return "\n".join(text.strip().splitlines())

    boxes: dict[str, object] = {name: tidied(text) for name, text in request.form.items()}
    boxes["options"] = list(map(tidied, request.form.getlist("options")[:MOST_OPTIONS]))
    boxes["right"] = request.form.getlist("right", type=int)
    try:
        return msgspec.convert(boxes, TypedQuestion)
    except msgspec.ValidationError:
        abort(400)


def _editable(bank: Bank) -> dict[str, TypedQuestion]:
    """By id, the questions that the form wrote, and that still have their files to themselves."""
    questions_in: Counter[Path] = Counter(bank.files.values())
    found = {}
    for id in sorted(bank.own):
        path = site().own_questions / f"{id}.toml"
        is_alone = bank.files[id] == path and questions_in[path] == 1
        if is_alone and (typed := own_questions.typed_from(bank.questions[id])):
            found[id] = typed
    return found


def _page(bank: Bank, typed: TypedQuestion, problem: str = "", preview: Blocks = ()) -> str:
    editable = _editable(bank)
    empty_options = [""] * (MOST_OPTIONS - len(typed.options))
    return render_template(
        "teacher/questions.html",
        typed=typed,
        options=[*typed.options, *empty_options],
        topics=bank.topics,
        written={id: (one, Words().blocks(one.text, {})) for id, one in editable.items()},
        problem=problem,
        preview=preview,
    )
