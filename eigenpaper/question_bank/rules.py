"""What the schema cannot say: the fields of a teacher's file must make sense together."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import isfinite
from pathlib import Path

from msgspec import Struct

from eigenpaper.errors import UserError
from eigenpaper.question_bank.numbers import stated_number
from eigenpaper.question_bank.reading import SINGLE_QUOTES
from eigenpaper.question_bank.schema import BankFile, BankQuestion, Blueprint, Part, Story
from eigenpaper.wording.marks import outside_maths_and_code
from eigenpaper.wording.words import Source, Words, placeholders

MOST_OPTIONS = 6

# The fields that a student reads, in any record of the schema.
_WORDED = {"text", "title", "right", "wrong", "why", "assertion", "reason", "answer", "hints"}


@contextmanager
def located(*places: str) -> Iterator[None]:
    """Say where a fault is. Places nest, from the file down to the field."""
    place = ", ".join(places)
    try:
        yield
    except UserError as error:
        if isinstance(error, _LocatedError):
            raise _LocatedError(f"{place}, {error}") from None
        message = str(error)
        raise _LocatedError(f"{place}: {message[0].lower()}{message[1:]}") from None


class _LocatedError(UserError):
    pass


def wordings(record: Struct) -> Iterator[tuple[str, Source]]:
    """Every text within a record, with the way to its field."""
    for name in record.__struct_fields__:
        value = getattr(record, name)
        is_column_name = name == "columns" or (name == "name" and hasattr(record, "range"))
        worded = name in _WORDED or is_column_name
        many = isinstance(value, tuple)
        for number, item in enumerate(value if many else [value], 1):
            place = f"{name.removesuffix('s')} {number}" if many else name
            if isinstance(item, BankQuestion | Story):
                place = f'{name} "{item.id}"'
            if isinstance(item, Struct):
                yield from ((f"{place}, {inner}", text) for inner, text in wordings(item))
            elif worded and item:
                yield place, item


def check_file(file: BankFile, path: Path) -> None:
    with located(str(path)):
        for place, source in wordings(file):
            with located(place):
                asks = place.startswith('question "') and not re.search(r", column \d+$", place)
                _check_wording(source, filled=asks)
        for entry in file.question:
            with located(f'question "{entry.id}"'):
                _check_entry(entry)
        for story in file.story:
            with located(f'story "{story.id}", range'):
                if any(low >= high for low, high in (column.range for column in story.columns)):
                    raise UserError("It is empty; write the smaller number first.")
        if isinstance(file, Blueprint):
            _check_blueprint(file)


def _check_wording(source: Source, filled: bool) -> None:
    if not isinstance(source, str) and "en" not in source:
        raise UserError("The English is missing; add it under `en`.")
    for text in [source] if isinstance(source, str) else source.values():
        # TOML reads the start of \frac, \times, \bar and \neq as a control character.
        if re.search(r"[\b\f\r]|\$[^$\n]*(\t[a-z]|\n(eq?|u|abla|otin)\b)", text):
            raise UserError(f"Double quotes have swallowed a backslash; {SINGLE_QUOTES}.")
        if lone := re.search(r"(?<!{){ *([a-z]\w*) *}(?!})", outside_maths_and_code(text)):
            raise UserError(f"{lone[0]} would print as it stands; write {{{{ {lone[1]} }}}}.")
        if placeholders(text) and not filled:
            raise UserError("Only a question's texts have {{ placeholders }}; use plain words.")
        if not filled:
            Words().spans(text, {})


def _check_entry(entry: BankQuestion) -> None:
    for number, part in enumerate(entry.parts, 1):
        with located(f"part {number}"):
            _check_part(part)
            before = set(entry.letters[:number]) - {entry.letters[number - 1]}
            if not before.issuperset(part.rests_on or ()):
                raise UserError('`rests_on` lists earlier parts by their letters, such as ["a"].')
    try:
        placeholders(entry.condition)
    except UserError:
        with located("only_if"):
            raise UserError(
                "It cannot be read; write a comparison with <, <=, == or !=, such as "
                '"explained >= 0.8".'
            ) from None
    if entry.parts[0].alternative or any(
        part.alternative and (before.alternative or before.marks != part.marks)
        for before, part in pairwise(entry.parts)
    ):
        with located("alternative"):
            raise UserError("An OR joins two parts; put it after one part of the same marks.")
    has_fixed_numbers = entry.givens.keys() & {"data", "covariance", "eigenvalues"}
    if entry.draw.given != "nothing" and has_fixed_numbers:
        with located("givens"):
            raise UserError("The numbers are both drawn and fixed; remove `draw` or `givens`.")


def _check_part(part: Part) -> None:
    statement = (part.assertion, part.reason, part.outcome)
    kinds = [bool(part.ask), bool(part.right or part.wrong), any(statement)]
    if kinds.count(True) > 1:
        raise UserError("It is of two kinds; keep one of `ask`, `right` and `assertion`.")
    if part.mcq and not part.ask:
        raise UserError("`mcq` makes options for a quantity; add `ask`, or use `right` instead.")
    if (part.wrong or part.multiple) and not part.rights:
        raise UserError("Options need both `right` and `wrong`; add the one that is missing.")
    if part.multiple and not 2 <= len(part.rights) + len(part.wrong) <= MOST_OPTIONS:
        raise UserError(f"Multiple select takes 2 to {MOST_OPTIONS} options; add or remove some.")
    if part.range or part.numerical:
        _check_number(part)
    if any(statement) and not all(statement):
        raise UserError("It needs `assertion`, `reason` and `outcome`; add what is missing.")
    if part.written and not part.answer:
        raise UserError("It has no answer; add `ask`, `right` and `wrong`, or a model `answer`.")
    if part.rubric and (total := sum(line.marks for line in part.rubric)) != part.marks:
        raise UserError(f"The rubric adds up to {total:g}; make it add up to {part.marks:g}.")


def _check_number(part: Part) -> None:
    if not part.numerical:
        raise UserError("A range belongs to a numerical answer; give `right` alone beside it.")
    _, value = stated_number(part.rights[0])
    if part.range and not (part.range[0] <= value <= part.range[1] and isfinite(sum(part.range))):
        raise UserError(f"The range must hold the answer, {value:g}; put its smaller end first.")


def _check_blueprint(blueprint: Blueprint) -> None:
    if not blueprint.title:
        with located("title"):
            raise UserError("It is empty; give the paper a title.")
    for number, section in enumerate(blueprint.section, 1):
        with located(f"section {number}, questions"):
            if any(slot.choices > slot.count for slot in section.questions):
                raise UserError("There are more `choices` than questions; raise `count`.")
    if not 0 < sum(slot.count for s in blueprint.section for slot in s.questions) <= 200:
        raise UserError("A paper holds 1 to 200 questions; change `count`.")
