"""A question as one of Moodle's Embedded answers (Cloze) questions, with its parts' blanks."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np
from markupsafe import Markup

from eigenpaper.boxes import Boxes
from eigenpaper.documents import frame
from eigenpaper.documents.bilingual import STROKE, in_each_language, in_language
from eigenpaper.exports import moodle_html
from eigenpaper.exports.blanks import Blank, blanks_of, roots_to_print
from eigenpaper.exports.moodle_html import HtmlField
from eigenpaper.intake.moodle_layout import boxes_for
from eigenpaper.notation.blocks import Blocks, Booklet, Paragraph, Spans, Strong
from eigenpaper.notation.build import halves
from eigenpaper.paper import Part, Phrase, Question
from eigenpaper.pca import Kind
from eigenpaper.pca.mistakes import phrase_key
from eigenpaper.wording.words import Words, codes

# How Moodle writes the share of its marks that an answer earns.
_RIGHT, _NOTHING, _THIRD_OFF = "=", "%0%", "%-33.33333%"


def add_in(lang: str, field: HtmlField, compose: Callable[[Words], Blocks]) -> None:
    field.add(in_language(lang, lambda words: Booklet(compose(words))).blocks)


def add_part(field: HtmlField, part: Part, lang: str) -> None:
    if part.letter:
        field.add((Paragraph((Strong(frame.part_label(part)), f" [{halves(part.marks)}]")),))
    add_in(lang, field, lambda words: words.stored(part.text))


def add_cloze(field: HtmlField, question: Question, parts: list[Part], lang: str) -> None:
    typed = [part for part in parts if not part.options]
    blanks = {part.label: blanks_of(question, part) for part in typed}
    counts = [1 if part.options else len(blanks[part.label].entries) for part in parts]
    for part, weight in zip(parts, _weights(parts, counts), strict=True):
        add_part(field, part, lang)
        if part.options:
            field.html += _choice(part, weight, lang)
            continue
        if rule := blanks[part.label].rule:
            field.html += _note(in_each_language(lang, f"online.moodle.rules.{rule}"))
        boxes = [_numerical(blank, weight, lang) for blank in blanks[part.label].entries]
        field.html += _laid_out(boxes_for(question, part), boxes)
    if typed:
        places = max(one.places for one in blanks.values())
        field.html += _note(in_each_language(lang, "online.moodle.decimals", places=places))
    if roots := roots_to_print(question, typed):
        field.html += _note(", ".join(f"√{n}\xa0≈\xa0{math.sqrt(n):.4f}" for n in roots))


def _weights(parts: list[Part], counts: list[int]) -> list[int]:
    """Of each part's blanks. Moodle takes only whole weights, so the marks are scaled up."""
    shares = [Fraction(part.marks) / count for part, count in zip(parts, counts, strict=True)]
    scale = math.lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]


def _note(plain: str) -> Markup:
    return Markup("<p><small>{}</small></p>").format(moodle_html.text(plain))


def _choice(part: Part, weight: int, lang: str) -> Markup:
    """In the printed order, since an option or its reason may speak of another by its letter."""
    wrong = _THIRD_OFF if part.third_off else _NOTHING
    options = [
        _alternative(
            _RIGHT if option.right else wrong,
            Markup(f"{label} ") + _in_each(lang, option.text),
            _in_each(lang, option.why),
        )
        for label, option in zip(part.option_labels, part.options, strict=True)
    ]
    return Markup(f"<div>{{{weight}:MULTICHOICE_V:{'~'.join(options)}}}</div>")


def _in_each(lang: str, phrase: Phrase) -> Markup:
    versions: dict[Spans, None] = dict.fromkeys(Words(code).stored(phrase) for code in codes(lang))
    return Markup(STROKE).join(map(moodle_html.spans, versions))


def _numerical(blank: Blank, weight: int, lang: str) -> str:
    alternatives = [_alternative(_RIGHT, f"{_decimal(blank.value)}:{_decimal(blank.tolerance)}")]
    for mistake, value in blank.mistakes.items():
        answer = f"{_decimal(value)}:{_decimal(blank.reach)}"
        alternatives.append(_alternative(_NOTHING, answer, _mistake_feedback(mistake, lang)))
    return f"{{{weight}:NUMERICAL:{'~'.join(alternatives)}}}"


@cache
def _mistake_feedback(mistake: str, lang: str) -> str:
    name = in_each_language(lang, f"{phrase_key(mistake)}.name")
    advice = in_each_language(lang, f"{phrase_key(mistake)}.advice")
    return moodle_html.spans((Strong(f"{name}."), " ", advice))


def _decimal(value: float) -> str:
    return np.format_float_positional(round(value, 8) + 0.0, trim="-")  # + 0.0 turns −0 into 0


def _alternative(worth: str, answer: str, feedback: str = "") -> str:
    return worth + "#".join(_quoted(text) for text in (answer, feedback) if text)


@lru_cache(maxsize=4096)
def _quoted(html: str) -> str:
    """Moodle decodes entities once it has split a blank at ~, # and }. Then it turns \\} into }."""
    kept = str(html).replace("\\}", "\\\\}")
    return re.sub(r"[&~#{}\\]", lambda found: f"&#{ord(found[0])};", kept)


def _laid_out(boxes: Boxes, blanks: list[str]) -> Markup:
    if boxes.kind is Kind.SHARE:
        blanks = [f"{blank} %" for blank in blanks]
    if len(boxes.shape) == 2:
        rows = ("</td><td>".join(row) for row in np.reshape(blanks, boxes.shape))
        cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
        return Markup(f'<table class="table table-borderless table-sm w-auto">{cells}</table>')
    if boxes.kind is Kind.POLYNOMIAL:
        powers = [f"λ<sup>{power}</sup>" for power in range(len(blanks), 1, -1)] + ["λ", ""]
        terms = (f"{blank} {power}" for blank, power in zip(["", *blanks], powers, strict=True))
        return Markup(f"<p>{' + '.join(terms)} = 0</p>")
    is_vector = boxes.shape and boxes.kind is not Kind.VALUES
    return Markup(
        f"<p>( {' , '.join(blanks)} )</p>" if is_vector else f"<p>{' , '.join(blanks)}</p>"
    )
