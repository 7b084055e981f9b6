"""An Apps Script that makes a Google Form for a paper's answers. It holds no question or answer.

Each field is titled as `intake/columns.py` expects, so the Form's export is marked as it is.
"""

import json
import textwrap
from collections.abc import Iterator, Sequence

from eigenpaper.documents import frame
from eigenpaper.documents.bilingual import in_each_language
from eigenpaper.gradebook.rolls import MAX_LENGTH
from eigenpaper.gradebook.stamp import stamp_header
from eigenpaper.notation.writers.characters import printable
from eigenpaper.paper import Paper, Part, Student, parts_of
from eigenpaper.wording.words import Words, codes

STEPS = (
    "Open script.google.com, and choose New project.",
    "Delete what is in the editor, paste the whole script there, and save it.",
    "Press Run, and allow the script to make forms in your account.",
    "The log shows two links. Open the second, and press Publish if it asks you to. Give the "
    "first to the class.",
    "After the test, open the second link. Under Responses, choose Download responses (.csv), and "
    "mark that file as it is.",
)


def script(paper: Paper, lang: str) -> str:
    title = frame.title(paper, Words(codes(lang)[0]))
    description = " ".join(
        in_each_language(lang, key) for key in ("online.form.about", "practice.precision")
    )
    statements = [
        f"const form = FormApp.create({_text(title)});",
        "// A new form may start unpublished. Google's published types do not list this method.",
        'if ("setPublished" in form && typeof form.setPublished === "function") {',
        "  form.setPublished(true);",
        "}",
        f"form.setDescription({_text(description)});",
        "form.setPublishingSummary(false); // or students could read each other's answers",
        *_who_fields(paper, lang),
        *_answer_fields(paper, lang),
        # Its title is how `mark` notices the responses to another paper.
        _field(
            "Checkbox", stamp_header(paper), choices=[in_each_language(lang, "online.form.own")]
        ),
        'Logger.log("For the class: " + form.getPublishedUrl());',
        'Logger.log("For you: " + form.getEditUrl());',
    ]
    steps = (
        textwrap.fill(f"{number}. {step}", 96, initial_indent="// ", subsequent_indent="//    ")
        for number, step in enumerate(STEPS, 1)
    )
    lines = [
        "// Makes a Google Form for the class's answers. Run it once: each run makes a new Form.",
        *steps,
        "",
        "function createForm() {",
        *(textwrap.indent(statement, "  ") for statement in statements),
        "}",
    ]
    return "\n".join(lines) + "\n"


def _who_fields(paper: Paper, lang: str) -> Iterator[str]:
    if paper.students:
        choices = list(map(_choice_of, paper.students))
        yield _field("List", "Roll", in_each_language(lang, "online.form.choose_roll"), choices)
    else:
        yield _field("Text", "Roll", in_each_language(lang, "online.form.roll"))
        yield _field("Text", "Name", in_each_language(lang, "online.paper.name"))
    # Shared sets get swapped in handing out. A paper with a name on it does not.
    if len(paper.sets) > 1 and len(paper.sets) != len(paper.students):
        names = [set_.name for set_ in paper.sets]
        yield _field("List", "Set", in_each_language(lang, "online.form.set"), names)


def _choice_of(student: Student) -> str:
    """The dot keeps a spreadsheet from taking roll 3, whose name is May, for a date."""
    both = f"{student.roll} · {student.name}"
    return both if student.name and len(both) <= MAX_LENGTH else student.roll


def _answer_fields(paper: Paper, lang: str) -> Iterator[str]:
    versions: dict[str, list[Part]] = {}  # in a retry, one label may ask for different things
    for set_ in paper.sets:
        for _, part in set_.parts():
            versions.setdefault(part.label, []).append(part)
    for label in (part.label for part in parts_of(paper)):
        parts = versions[label]
        advice = " ".join(dict.fromkeys(in_each_language(lang, _advice(part)) for part in parts))
        if all(part.options for part in parts):
            letters = max((part.option_labels for part in parts), key=len)
            kind = "Checkbox" if any(part.multiple for part in parts) else "MultipleChoice"
            yield _field(kind, label, advice, letters, required=False)
        else:
            kind = "ParagraphText" if any(part.written for part in parts) else "Text"
            yield _field(kind, label, advice, required=False)


def _advice(part: Part) -> str:
    if part.options:
        return "questions.multiple" if part.multiple else "practice.choose"
    return "online.form.written" if part.written else f"practice.typing.{part.typed_kind}"


def _field(
    kind: str, title: str, advice: str = "", choices: Sequence[str] = (), required: bool = True
) -> str:
    calls = [f"form.add{kind}Item().setTitle({_text(title)})"]
    if advice:
        calls.append(f".setHelpText({_text(advice)})")
    if choices:
        calls.append(f".setChoiceValues([{', '.join(map(_text, choices))}])")
    if required:
        calls.append(".setRequired(true)")
    return "\n  ".join(calls) + ";"


def _text(text: str) -> str:
    """A JSON string is a JavaScript string."""
    return json.dumps(printable(text), ensure_ascii=False)
