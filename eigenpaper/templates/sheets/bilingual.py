"""One sheet in two languages: each sentence twice, and each formula, table and figure once."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import zip_longest
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Block, Blocks, Booklet, Code, Formulas, Paragraph, Span
from eigenpaper.question_bank.wording import Words, languages

BOTH = ("hi", "en")  # in the order of a board paper


def codes(lang: str) -> tuple[str, ...]:
    """The languages that `--lang` stands for, the leading one first."""
    wanted = BOTH if lang == "both" else (lang,)
    if not set(wanted) <= set(languages()):
        raise UserError(f'There is no language "{lang}"; choose {", ".join(languages())} or both.')
    return wanted


def in_language(lang: str, compose: Callable[[Words], Booklet]) -> Booklet:
    def pair(first: Booklet, second: Booklet) -> Booklet:
        return Booklet(tuple(_blocks(first.blocks, second.blocks)), first.footer)

    return reduce(pair, (compose(Words(code)) for code in codes(lang)))


def _blocks(firsts: Blocks, seconds: Blocks) -> Iterator[Block]:
    for first, second in zip_longest(firsts, seconds):
        if first == second:
            yield first
        elif type(first) is type(second) and not isinstance(first, Paragraph | Formulas | Code):
            yield _merged(first, second)
        else:
            yield from filter(None, (first, second))


def _merged(first: Any, second: Any) -> Any:
    """Two versions of one structure, with a stroke between them wherever their words differ."""
    if first == second:
        return first
    if isinstance(first, str):
        return f"{first} / {second}"
    if isinstance(first, Struct):
        return type(first)(*map(_merged, astuple(first), astuple(second)))
    if not isinstance(first, tuple):
        return first
    if all(isinstance(item, Block) for item in first):
        return tuple(_blocks(first, second))
    if all(isinstance(item, Span) for item in first):
        return (*first, " / ", *second)
    return tuple(map(_merged, first, second))
