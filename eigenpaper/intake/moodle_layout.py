"""How our questions stand in Moodle: the export and the reader of a quiz's download share this."""

import re

import numpy as np

from eigenpaper.boxes import Boxes, boxes_of
from eigenpaper.paper import Part, Question, Set
from eigenpaper.pca import FLOATING, kind_of
from eigenpaper.pca.sameness import DIRECTIONS, eigenspace

# It opens each question's text, in English whatever the paper's language.
HEADING = re.compile(r"\s*(?P<label>Q\S+) · Set (?P<set>\S+) · (?P<stamp>Paper \w+)")


def heading(label: str, set_name: str, stamp: str) -> str:
    return f"{label} · Set {set_name} · {stamp}"


def label_of(question: Question) -> str:
    return f"Q{question.number}{question.alternative}"


def exported_parts(question: Question) -> list[Part]:
    """Moodle has no choice within a question, so of two alternative parts it gets the first."""
    return Set(name="", questions=(question,)).counted({})


def cloze_parts(question: Question) -> list[Part]:
    """Those that Moodle can mark, in the order of their blanks. The others become essays."""
    return [
        part
        for part in exported_parts(question)
        if part.is_mcq or part.number or (part.ask and _has_one_value(question, part))
    ]


def _has_one_value(question: Question, part: Part) -> bool:
    """With a repeated eigenvalue, no rule about signs picks out one eigenvector."""
    chain = question.chain(FLOATING)
    directions = (name for name in chain.route(part.ask) if kind_of(name) in DIRECTIONS)
    return all(len(eigenspace(chain, name)) == 1 for name in directions)


def boxes_for(question: Question, part: Part) -> Boxes:
    """Only the entries become blanks: with a divisor or a root, many fillings would be right."""
    return boxes_of(part.ask, np.shape(question.value_of(part)))
