"""The value of a numerical answer that a question states."""

import math

from eigenpaper.errors import UserError
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.parser import NotationError, parse
from eigenpaper.notation.tree import Node
from eigenpaper.question_bank.schema import Wording


def stated_number(right: Wording) -> tuple[Node, float]:
    """As it is printed, and its value. It may be a fraction or a root, with or without $ signs."""
    text = right if isinstance(right, str) else right["en"]
    try:
        formula = parse(text)
        value = evaluate(formula)
        if isinstance(value, int | float) and math.isfinite(value):
            return formula, float(value)
    except NotationError:
        pass
    raise UserError(
        f'"{text[:30]}" is not one number; write one such as 55, 2.5 or 1/3, or add `wrong` '
        "options to go with it."
    )
