"""Refusing an entry that names something unknown, or asks for what its text does not settle."""

import re
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from eigenpaper.errors import UserError
from eigenpaper.generator.papers.givens import EXTRAS
from eigenpaper.generator.papers.recipe import Recipe, names_in
from eigenpaper.generator.papers.values import DISPLAYS, SLIPPED
from eigenpaper.pca import FLOATING, STEPS, Chain, Problem, kind_of
from eigenpaper.pca.mistakes import MISTAKES
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.question_bank.reading import suggestion
from eigenpaper.question_bank.rules import located, wordings

LARGEST_GIVEN = 10**9
_TABLES = ("data", "covariance")
_VECTORS = ("means", "point", "direction", "other_direction")
_LENGTHS = {"polynomial": 3, "weights": 2}  # whatever the number of variables
_OF_TWO = ("singular_entry", "rebuilt_matrix", "perpendicular", "pc_slope")
_FIGURES = ("data", "scatter", "scree", "numpy_output", "sklearn_output")
_FORMS = ('3 or "9/10"', "[3, 4]", "[[5, 4], [4, 5]]")


def validate(recipe: Recipe) -> None:
    entry = recipe.entry
    if entry.draw.given in ("data", "matrix") and entry.draw.size > 3:
        with located("draw, size"):
            raise UserError("A drawn table or matrix has 2 or 3 variables; write one of these.")
    if entry.draw.given == "rectangle" and entry.draw.size != 2:
        with located("draw, size"):
            raise UserError("A drawn rectangle has 3 rows and 2 columns; remove `size`.")
    with located("givens"):
        _check_givens(entry.givens)
    for number, part in enumerate(entry.parts, 1):
        if part.ask and not kind_of(part.ask):
            with located(f"part {number}, ask"):
                askable = list(filter(kind_of, {*STEPS, part.ask.lower()}))
                _check_known([part.ask], askable, "cannot be asked for")
    with located("draw, pick"):
        _check_known(entry.draw.pick, EXTRAS, "cannot be picked")
    picks = [(name, value) for name, some in entry.draw.pick.items() for value in some]
    for field, values in (("givens", entry.givens.items()), ("draw, pick", picks)):
        with located(field):
            for name, value in values:
                _check_size(recipe, name, value)
    with located("columns"):
        if entry.columns and len(entry.columns) != recipe.size:
            raise UserError(f"There are {recipe.size} columns; give a name for each.")
    for field, ids in (("catches", entry.catches), ("slip", filter(None, [entry.slip]))):
        with located(field):
            _check_known(ids, MISTAKES, "is no known mistake")
    for place, source in wordings(entry):
        with located(place):
            for name in names_in(source):
                _check_placeholder(recipe, name)
                if name in _FIGURES and not re.fullmatch(r"(part \d+, )?text", place):
                    raise UserError(f"{{{{ {name} }}}} cannot stand here; move it to `text`.")
    with located("only_if"):
        for name in names_in(recipe.entry.condition):
            _check_known([name], [*STEPS, *EXTRAS, *filter(kind_of, [name])], "is no quantity")
            _check_quantity(recipe, name)
    for number, part in enumerate(entry.parts, 1):
        if part.ask:
            with located(f"part {number}, ask"):
                _check_ask(recipe, part.ask)


def _check_known(names: Iterable[str], known: Collection[str], fault: str) -> None:
    for name in names:
        if name not in known:
            raise UserError(f'"{name}" {fault}; {suggestion(name, known)}.')


def _check_givens(fixed: dict[str, Any]) -> None:
    _check_known(fixed, (*_TABLES, "eigenvalues", "standardize", *EXTRAS), "cannot be fixed")
    for name, value in fixed.items():
        _numbers(name, value)
    if "standardize" in fixed and "data" not in fixed:
        raise UserError("Only a fixed table can be standardised; add `data`.")
    if fixed.keys() & _TABLES:
        Problem(fixed.get("data"), fixed.get("covariance"))
    if "eigenvalues" in fixed:
        values = _numbers("eigenvalues", fixed["eigenvalues"]).tolist()
        if fixed.keys() & _TABLES or len(values) < 2 or values != sorted(values, reverse=True):
            raise UserError("These eigenvalues will not do; give them alone, largest first.")


def _numbers(name: str, value: Any) -> Any:
    depth = 2 if name in _TABLES else int(name in (*_VECTORS, *_LENGTHS, "eigenvalues"))
    try:
        numbers = FLOATING.numbers(value)
        if numbers.ndim == depth and numbers.size and np.abs(numbers).max() <= LARGEST_GIVEN:
            return numbers
    except (ValueError, TypeError, ArithmeticError):
        pass
    form = "true" if name == "standardize" else _FORMS[depth]
    raise UserError(f"`{name}` is not of the right form; write it like {form}.")


def _check_size(recipe: Recipe, name: str, value: Any) -> None:
    numbers = _numbers(name, value)
    length = recipe.size if name in _VECTORS else _LENGTHS.get(name)
    if length and len(numbers) != length:
        raise UserError(f"`{name}` is of the wrong length; give it {length} entries.")
    if name == "count" and (numbers < 2 or numbers % 1):
        raise UserError("The count is a number of rows; make it a whole number above 1.")
    if name == "threshold" and not 0 < numbers <= 1:
        raise UserError("The threshold is a share; write 90% as 0.9.")


def _check_placeholder(recipe: Recipe, name: str) -> None:
    if name in DISPLAYS:
        if name in ("x", "y", "z") and "xyz".index(name) >= len(recipe.columns):
            raise UserError(f"There is no column for {{{{ {name} }}}}; remove it.")
        for need in (*DISPLAYS[name].needs, *DISPLAYS[name].tells):
            _check_quantity(recipe, need)
    elif name.startswith(SLIPPED) and not recipe.entry.slip:
        raise UserError(f"{{{{ {name} }}}} needs a mistake; name one in `slip`.")
    elif name != "k":
        quantity = name.removeprefix(SLIPPED)
        if not kind_of(quantity):
            printable = [*filter(kind_of, STEPS), "divisor", "rectangle", *DISPLAYS, *EXTRAS]
            _check_known([quantity], printable, "is nothing that a text can print")
        _check_quantity(recipe, quantity)


def _check_quantity(recipe: Recipe, name: str) -> None:
    family, k = split(name)
    if k > recipe.size or (name != family and not k):
        raise UserError(f"There is no {name}; number it from 1 to {recipe.size}.")
    if missing := _missing(name, recipe.given):
        mend = f"print {{{{ {missing} }}}}" if missing in EXTRAS else "change `draw` or `givens`"
        if not recipe.start and missing not in EXTRAS:
            mend = 'add draw = { given = "matrix" } or "data", or put your own numbers in `givens`'
        raise UserError(f'The question has too little to work out "{name}"; {mend}.')
    if family in _OF_TWO and recipe.size != 2:
        raise UserError(f'"{name}" is for two variables only; set `size = 2`.')


def _check_ask(recipe: Recipe, ask: str) -> None:
    _check_quantity(recipe, ask)
    if full_name(ask) in recipe.seen:
        raise UserError(f"The text prints {ask}, which gives it away; remove one of them.")
    # The step for the eigenvalues leans on the matrix, but a person needs only the equation.
    solvable = ["eigenvalues"] if "charpoly" in recipe.seen else []
    if missing := _missing(ask, [*recipe.seen, *solvable, "divide_by"]):
        if missing == "data" and "data" not in recipe.start:
            needs_means = not _missing(ask, [*recipe.seen, "means"])
            missing = "means" if needs_means else min(recipe.start, default="means")
        raise UserError(f"A student cannot find {ask} from the text; print {{{{ {missing} }}}}.")


def _missing(quantity: str, known: Iterable[str]) -> str:
    try:
        Chain(FLOATING, dict.fromkeys(known)).route(quantity)
    except KeyError as absent:
        return str(absent.args[0])
    return ""
