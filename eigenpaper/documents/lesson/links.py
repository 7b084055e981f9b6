"""Which section of the lesson explains a wrong answer."""

from collections.abc import Iterable

from eigenpaper.documents.lesson.sections import SECTIONS
from eigenpaper.notation.blocks import Spans
from eigenpaper.paper import Part, Question
from eigenpaper.pca.mistakes import MISTAKES
from eigenpaper.pca.quantities import split
from eigenpaper.wording.words import Words

# The steps that each section teaches.
_TEACHES = {
    "spread": (
        "divisor",
        "means",
        "centred",
        "prepared",
        "variances",
        "standard_deviations",
        "covariance",
        "covariance_xy",
        "sample_eigenvalues",
    ),
    "direction": (
        "dot_product",
        "length",
        "unit_vector",
        "image",
        "eigenvector_image",
        "stretch",
        "variance_along",
        "eigenvalue",
    ),
    "example": (
        "charpoly",
        "eigenvalues",
        "eigenvector",
        "pc",
        "perpendicular",
        "trace",
        "determinant",
    ),
    "scores": (
        "scores",
        "score_variance",
        "loadings",
        "reconstruction",
        "reconstruction_error",
        "offset",
        "point_score",
        "point_rebuilt",
        "point_error",
    ),
    "choosing": ("explained", "cumulative", "k_by_threshold", "k_by_elbow", "k_by_kaiser"),
    "scaling": (
        "standardised",
        "z_scores",
        "correlation",
        "correlation_matrix",
        "correlation_eigenvalues",
        "correlation_explained",
        "rescaled_covariance",
        "rescaled_eigenvalues",
    ),
    "regression": ("regression_slope", "pc_slope"),
    "formulas": ("singular_values", "svd_eigenvalues"),
}
_OF_STEP = {step: section for section, steps in _TEACHES.items() for step in steps}
# A mistake that is made in one step, but explained elsewhere.
_OF_MISTAKE = {
    "regression-line": "regression",
    "correlation": "scaling",
    "not-standardised": "scaling",
    "scores-not-centred": "scores",
}
# Concept questions that their topic's section does not answer.
CONCEPTS = {
    "spread": ("why-centre", "what-the-divisor-changes", "hand-against-library"),
    "direction": ("scatter-and-pc1", "what-pc1-is", "why-length-one", "no-direction-beats-pc1"),
    "example": ("order-of-steps", "trace-and-determinant", "singular-means"),
    "scores": ("components-are-blends", "read-loadings", "iris-loadings"),
    "choosing": ("how-many-components",),
    "regression": ("what-pc1-minimises", "closer-to-every-point"),
    "limits": (
        "curved-data",
        "when-nothing-is-gained",
        "supervised-goal",
        "labels-are-ignored",
        "round-cloud",
        "zero-covariance-and-curves",
        "uncorrelated-but-compressible",
    ),
}
_OF_QUESTION = {id: section for section, ids in CONCEPTS.items() for id in ids}
_OF_TOPIC = {
    "statistics": "spread",
    "matrices": "direction",
    "eigenvalues": "example",
    "eigenvectors": "example",
    "projection": "scores",
    "explained-variance": "choosing",
    "scaling": "scaling",
    "concepts": "why",
    "pca": "example",
}


def section_for(question: Question, part: Part, mistakes: Iterable[str] = ()) -> str:
    """The section for the mistake, or else for the step that was asked, or else for the question.

    It is empty for a question on a topic of the teacher's own, unless a step is asked.
    """
    known = [id for id in mistakes if id in MISTAKES]
    steps = [*(step for id in known for step in MISTAKES[id].swaps), split(part.ask)[0]]
    found = (
        *map(_OF_MISTAKE.get, known),
        *map(_OF_STEP.get, steps),
        _OF_QUESTION.get(question.id),
        _OF_TOPIC.get(question.topic),
    )
    return next(filter(None, found), "")


def reference(section: str, words: Words) -> Spans:
    """The sentence that sends a student there."""
    title = words.text(f"lesson.{section}.title")
    if section not in SECTIONS:
        return words.say("lesson.see_page", title=title)
    return words.say("lesson.see", number=list(SECTIONS).index(section) + 1, title=title)
