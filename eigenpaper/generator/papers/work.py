"""Whether a question's marks follow its work, and its words fit what it prints."""

import re
from collections.abc import Iterator

from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.notation.blocks import Paragraph, as_text
from eigenpaper.paper import Question
from eigenpaper.pca import FLOATING
from eigenpaper.pca.quantities import split
from eigenpaper.pca.scheme import steps_to

# The least that the long steps should earn, by the number of variables.
_LEAST_MARKS = {
    2: {"covariance": 1.5, "charpoly": 0.5, "eigenvalues": 0.5, "eigenvector": 0.5},
    3: {"covariance": 2.5, "charpoly": 2, "eigenvalues": 2, "eigenvector": 1},
}


def underpaid_parts(recipe: Recipe, question: Question) -> Iterator[str]:
    """An MCQ is let off, since its options can be tested, and so is a diagonal matrix."""
    least = {} if recipe.entry.draw.spectrum == "diagonal" else _LEAST_MARKS.get(recipe.size, {})
    chain = question.chain(FLOATING)
    shown = question.shown_before(chain)
    for number, part in enumerate(question.parts, 1):
        if part.ask and not part.options:
            steps = steps_to(chain, [part.ask], shown[part.label])
            if (due := sum(least.get(split(step)[0], 0) for step in steps)) > part.marks:
                yield f"part {number} earns {part.marks:g}, but its work is worth {due:g} or more"


def misnamed_rows(question: Question) -> Iterator[str]:
    """A paper prints each variable in a row, so each observation is a column."""
    texts = (question.text, *(part.text for part in question.parts))
    blocks = (block for text in texts for block in text.get("en", ()))
    words = " ".join(as_text(block.spans) for block in blocks if isinstance(block, Paragraph))
    if re.search(r"table of \d+ rows", words):
        yield 'it counts "rows", but a printed table has a column for each observation'
