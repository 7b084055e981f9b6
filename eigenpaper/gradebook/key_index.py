"""A quick guess at which sets a script's answers come from, made without the grader."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from eigenpaper.paper import Paper, Part, Question, key_text

Figures = frozenset[str]


def matching_answers(paper: Paper, answers: Mapping[str, str]) -> Counter[str]:
    """For each set, how many of the answers hold all the figures of its key."""
    index = _index(_HashablePaper(id(paper), paper))
    matches: Counter[str] = Counter()
    for label, text in answers.items():
        figures = _figures(text)
        matching = (names for key, names in index.get(label, {}).items() if key <= figures)
        matches.update(set().union(*matching))
    return matches


@dataclass(frozen=True)
class _HashablePaper:
    """A paper holds dictionaries, so a cache must know it by its identity."""

    identity: int
    paper: Paper = field(compare=False)


@lru_cache(maxsize=2)  # the browser marks the same paper on every click
def _index(hashable: _HashablePaper) -> dict[str, dict[Figures, list[str]]]:
    """By label and by the figures of a right answer: the sets that have that answer."""
    index: dict[str, dict[Figures, list[str]]] = {}
    for set_ in hashable.paper.sets:
        for question, part in set_.parts():
            if not part.written:
                for figures in _figures_of_key(question, part):
                    index.setdefault(part.label, {}).setdefault(figures, []).append(set_.name)
    return index


def _figures_of_key(question: Question, part: Part) -> set[Figures]:
    """A value may be written exactly, or in decimals."""
    texts = [key_text(part)]
    if part.ask and not part.options:
        texts.append(" ".join(f"{entry:.6f}" for entry in np.ravel(question.value_of(part))))
    return set(map(_figures, texts))


def _figures(answer: str) -> Figures:
    """An answer's numbers, unsigned and cut off at one decimal place; or else its letter."""
    numbers = re.findall(r"([0-9]+)(?:\.([0-9]))?[0-9]*", answer[:400])
    figures = [f"{whole}.{tenths or 0}" for whole, tenths in numbers]
    return frozenset(figures or [answer[:8].strip("() ").casefold()])
