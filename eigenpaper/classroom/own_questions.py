"""A question that the teacher writes in a form, kept as a file of their own bank."""

import random
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eigenpaper.classroom.bank_check import check_question
from eigenpaper.classroom.folders import Stems
from eigenpaper.classroom.names import numbered_names
from eigenpaper.errors import UserError
from eigenpaper.files import save
from eigenpaper.generator.papers import draw_question
from eigenpaper.paper import Question
from eigenpaper.question_bank.bank import Bank
from eigenpaper.question_bank.numbers import stated_number
from eigenpaper.question_bank.rules import check_file
from eigenpaper.question_bank.schema import BankFile, BankQuestion, Level, Marks, Part
from eigenpaper.wording.words import Words, placeholders

LONGEST_TEXT = 5000
WORDS_IN_ID = 5


class TypedQuestion(Struct, frozen=True, kw_only=True):
    """What the form's boxes hold."""

    kind: Literal["mcq", "multiple", "numerical", "written"] = "mcq"
    text: str = ""
    options: tuple[str, ...] = ()
    right: tuple[int, ...] = ()  # the places of the ticked options
    number: str = ""
    low: str = ""
    high: str = ""
    answer: str = ""
    marks: str = "1"
    topic: str = ""
    level: Level = "medium"


def entry_of(typed: TypedQuestion, id: str) -> BankQuestion:
    """The bank's record of the question. An error names the box of the form that is wrong."""
    if not typed.text:
        raise UserError("The question is empty; type it in.")
    boxes = {"the question": typed.text, "the solution": typed.answer}
    if typed.kind in ("mcq", "multiple"):
        boxes |= {f"option {place}": text for place, text in enumerate(typed.options, 1)}
    for box, text in boxes.items():
        _check_text(box, text)
    part = Part(marks=typed_marks(typed.marks), text=typed.text, answer=typed.answer)
    if typed.kind == "numerical":
        part = _with_number(part, typed)
    elif typed.kind != "written":
        part = _with_options(part, typed)
    elif not typed.answer:
        raise UserError("A written question needs a model answer; type it under Solution.")
    topic = typed.topic[:80] or "general"
    return BankQuestion(id=id, topic=topic, level=typed.level, parts=(part,))


def _check_text(box: str, text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise UserError(f"The text of {box} is over {LONGEST_TEXT} characters; shorten it.")
    try:
        if placeholders(text):
            raise UserError("Double braces cannot be printed; put a space between them.")
        Words().blocks(text, {})
    except UserError as error:
        raise UserError(f"Look again at {box}. {error}") from None


def typed_marks(text: str) -> float:
    try:
        marks: float = msgspec.convert(float(text), Marks)
    except (ValueError, msgspec.ValidationError):
        raise UserError("Give whole or half marks, such as 2 or 1.5, up to 100.") from None
    return marks


def _with_number(part: Part, typed: TypedQuestion) -> Part:
    def value(box: str, text: str) -> float:
        try:
            return stated_number(text)[1]
        except UserError:
            raise UserError(f"{box} needs one number, such as 55, 2.5 or 1/3.") from None

    answer = value("The right answer", typed.number)
    if not (typed.low or typed.high):
        return replace(part, right=typed.number)
    low, high = (value("Each end of the range", end) for end in (typed.low, typed.high))
    if not low <= answer <= high:
        raise UserError("The right answer lies outside the range; correct one of them.")
    return replace(part, right=typed.number, range=(low, high))


def _with_options(part: Part, typed: TypedQuestion) -> Part:
    filled = {place: text for place, text in enumerate(typed.options) if text}
    right = tuple(text for place, text in filled.items() if place in typed.right)
    wrong = tuple(text for place, text in filled.items() if place not in typed.right)
    if len(filled) < 2 or len(set(filled.values())) < len(filled):
        raise UserError("Type at least two options, all different.")
    if not right or not filled.keys() >= set(typed.right):
        raise UserError("Tick the box beside each right option, and beside no empty one.")
    if typed.kind == "multiple":
        return replace(part, right=right, wrong=wrong)
    if len(right) > 1:
        raise UserError("An MCQ has one right option; tick only that, or choose Multiple select.")
    return replace(part, right=right[0], wrong=wrong)


def typed_from(entry: BankQuestion) -> TypedQuestion | None:
    """The form's boxes for this question, or None if the form cannot hold all of it."""
    part = entry.parts[0]
    options = () if part.numerical else (*part.rights, *part.wrong)
    low, high = (str(end).removesuffix(".0") for end in part.range) if part.range else ("", "")
    boxes = {
        "kind": entry.kind,
        "text": part.text,
        "options": options,
        "right": tuple(range(len(part.rights))) if options else (),
        "number": part.right if part.numerical else "",
        "low": low,
        "high": high,
        "answer": part.answer,
        "marks": f"{part.marks:g}",
        "topic": entry.topic,
        "level": entry.level,
    }
    try:
        typed = msgspec.convert(boxes, TypedQuestion)
        return typed if entry_of(typed, entry.id) == entry else None
    except (msgspec.ValidationError, UserError):
        return None


def validated(entry: BankQuestion) -> Question:
    """The question as a paper would set it, once it has passed what `bank check` asks."""
    file, path = BankFile(question=(entry,)), Path("form")
    bank = Bank({}, {}, {}).adding(file, path)
    try:
        check_file(file, path)
        fault = check_question(bank, entry.id, draws=1)
    except UserError as error:
        fault = str(error)
    if fault:
        raise UserError(f"This cannot be set: {fault.partition(': ')[2]}")
    return draw_question(bank, entry.id, random.Random(0))


def id_for(typed: TypedQuestion, bank: Bank, folder: Path) -> str:
    """An id from its first words. The same question gets the same id, so it is kept once."""
    words = [word for word in typed.text.split() if word.isalpha()][:WORDS_IN_ID]
    stem = Stems().of(" ".join(["my", *words]).lower())[:60]

    def is_free(id: str) -> bool:
        if id in bank.questions:
            return bank.questions[id] == entry_of(typed, id)
        return not (folder / f"{id}.toml").exists()

    return next(filter(is_free, numbered_names(stem)))


def save_question(entry: BankQuestion, folder: Path) -> None:
    save(folder / f"{entry.id}.toml", msgspec.toml.encode(BankFile(question=(entry,))))


def move_to_removed(path: Path) -> None:
    """No bank reads that folder, and a question that was removed by mistake is still there."""
    folder = path.parent / "removed"
    folder.mkdir(exist_ok=True)
    paths = (folder / name for name in numbered_names(path.stem, ".toml"))
    path.rename(next(new for new in paths if not new.exists()))
