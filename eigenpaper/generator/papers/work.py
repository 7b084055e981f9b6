"""Whether a question's marks follow its work, and its words fit what it prints."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.notation.blocks import Paragraph, as_text
from eigenpaper.paper import Question
from eigenpaper.pca import FLOATING
from eigenpaper.pca.quantities import split
from eigenpaper.pca.scheme import steps_to

# The marks that a step is worth with two variables, and with more. Any other step is worth 1.
_WORTH = {
    "centred": (0.5, 1),
    "covariance": (1.5, 2),
    "covariance_xy": (0.5, 0.5),
    "standard_deviations": (0.5, 0.5),
    "correlation_matrix": (0.5, 0.5),
    "correlation_eigenvalues": (2, 2),
    "rescaled_covariance": (1.5, 2),
    "determinant": (1, 2),
    "charpoly": (1, 2),
    "eigenvalues": (1, 2),
    "eigenvalue": (0, 0),
    "eigenvector": (1, 2),
    "rebuilt_matrix": (3, 3),
    "pc_slope": (0.5, 0.5),
    "scores": (1.5, 2.5),
    "length": (0.5, 0.5),
    "unit_vector": (0.5, 0.5),
    "offset": (0.5, 0.5),
    "point_score": (0.5, 1),
    "point_rebuilt": (1.5, 2),
    "point_error": (1.5, 2),
    "k_by_threshold": (1.5, 1.5),
    "k_by_elbow": (1.5, 1.5),
    "rectangle_singular_values": (0.5, 0.5),
}
# With these spectra some steps are quick: roots are read off, or the equations are all one.
_QUICK_STEPS: dict[str, dict[str, float]] = {
    "diagonal": {"charpoly": 0, "eigenvalues": 1, "eigenvector": 0.5, "pc": 0.5},
    "repeated": {"eigenvector": 1},
}
LEEWAY = 0.5  # marks, between a part and its work or between two alternatives
LEEWAY_SHARE = 0.4  # of the marks, where that is more


def worth(steps: Iterable[str], recipe: Recipe) -> float:
    """The marks that these steps of a question should earn."""
    usual = {family: two if recipe.size == 2 else more for family, (two, more) in _WORTH.items()}
    marks = usual | _QUICK_STEPS.get(recipe.entry.draw.spectrum, {})
    return sum(marks.get(split(step)[0], 1) for step in steps)


def steps_by_part(question: Question) -> dict[str, list[str]]:
    """By label, the steps of each part that earns its marks by its working."""
    if question.kind == "numerical":
        return {}
    chain = question.chain(FLOATING)
    shown = question.shown_before(chain)
    worked = (part for part in question.parts if part.ask and not part.options)
    return {part.label: steps_to(chain, [part.ask], shown[part.label]) for part in worked}


def unfair_marks(recipe: Recipe, question: Question) -> Iterator[str]:
    """Parts that earn too little or too much, and alternatives of unequal work."""
    if recipe.entry.retired:
        return
    work = {part.label: part.marks for part in question.parts}
    work |= {label: worth(steps, recipe) for label, steps in steps_by_part(question).items()}
    mispaid = [
        f"part {number} earns {part.marks:g}, but its work is worth {work[part.label]:g}"
        for number, part in enumerate(question.parts, 1)
        if _is_mispaid(part.marks, work[part.label])
    ]
    total = sum(work[part.label] for part in question.parts if part.alternative != "B")
    if not mispaid and _is_mispaid(recipe.entry.marks, total):
        yield f"it earns {recipe.entry.marks:g} in all, but its work is worth {total:g}"
    yield from mispaid
    for number, (first, second) in enumerate(pairwise(question.parts), 1):
        if second.alternative == "B" and abs(work[first.label] - work[second.label]) > LEEWAY:
            yield f"parts {number} and {number + 1} are alternatives, but their work is unequal"


def _is_mispaid(marks: float, work: float) -> bool:
    return abs(marks - work) > max(LEEWAY, LEEWAY_SHARE * marks)


def misnamed_rows(question: Question) -> Iterator[str]:
    """A paper prints each variable in a row, so each observation is a column."""
    texts = (question.text, *(part.text for part in question.parts))
    blocks = (block for text in texts for block in text.get("en", ()))
    words = " ".join(as_text(block.spans) for block in blocks if isinstance(block, Paragraph))
    if re.search(r"table of \d+ rows", words):
        yield 'it counts "rows", but a printed table has a column for each observation'
