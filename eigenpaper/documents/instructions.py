"""The few sentences at the head of a paper. Each is printed only where it applies."""

from collections.abc import Iterator

from eigenpaper.generator.papers.fairness import LARGEST_EASY
from eigenpaper.notation.blocks import Paragraph, Span, Spans, Strong
from eigenpaper.notation.build import is_rounded
from eigenpaper.notation.tree import Node, Number, Root
from eigenpaper.notation.walk import walk
from eigenpaper.paper import Header, Part, Question, Set
from eigenpaper.pca import Kind, kind_of
from eigenpaper.pca.quantities import split
from eigenpaper.wording.words import Words


def instructions(header: Header, set_: Set, words: Words, divisor_note: Spans = ()) -> Paragraph:
    spans: list[Span] = [Strong(words.text("sheets.instructions.heading"))]
    for sentence in _sentences(header, set_):
        spans += " ", *words.say(f"sheets.instructions.{sentence}")
    if divisor_note:
        spans += " ", *divisor_note
    return Paragraph(tuple(spans))


def _sentences(header: Header, set_: Set) -> Iterator[str]:
    parts = [part for _, part in set_.parts()]
    typed = [part for part in parts if not (part.options or part.written)]
    # A retry paper may hold one alternative alone, which is no choice.
    has_a_choice = len(set_.counted({})) < len(parts)
    if has_a_choice:
        yield "choice"
    elif not any(part.third_off for part in parts):  # with a third off, a blank may be wise
        yield "compulsory"
    if any(part.is_mcq for part in parts):
        yield "options"
    if any(part.multiple for part in parts):
        yield "multiple"
    if any(part.third_off for part in parts):
        yield "third_off"
    if typed:
        yield "precision"
    if asks_for_directions(set_):
        yield "signs"
    if header.calculator:
        yield "calculator_allowed"
    elif not any(_needs_calculator(question, part) for question, part in set_.parts()):
        yield "calculator_forbidden" if header.minutes else "calculator_unneeded"


def asks_for_directions(set_: Set) -> bool:
    """Whether a student writes an eigenvector, or scores along one, whose sign is their choice."""
    asked = (split(part.ask)[0] for _, part in set_.parts() if not part.options)
    return any(family in ("pc", "eigenvector", "loadings", "scores") for family in asked)


def _needs_calculator(question: Question, part: Part) -> bool:
    """Whether the answer holds a large root, or a decimal that no printed root leads to."""
    if not part.ask or part.options or question.roots:
        return False
    formulas = [span for span in part.key["en"] if isinstance(span, Node)]
    is_share = kind_of(part.ask) is Kind.SHARE  # a percentage takes only a long division
    if not is_share and any(map(is_rounded, formulas)):
        return True
    roots = (node for formula in formulas for node in walk(formula) if type(node) is Root)
    return any(map(_is_large_root, roots))


def _is_large_root(node: Node) -> bool:
    match node:
        case Root(Number(digits)):
            return float(digits) > LARGEST_EASY
    return False
