"""One sheet in two languages: each sentence twice, and each formula, table and figure once."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import groupby, takewhile, zip_longest
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from eigenpaper.documents.terms import glossed
from eigenpaper.notation.blocks import (
    Block,
    Blocks,
    Booklet,
    Code,
    Formulas,
    Item,
    Masthead,
    Paragraph,
    Span,
    Spans,
    Table,
    as_text,
)
from eigenpaper.notation.tree import Node
from eigenpaper.wording.words import Words, codes

STROKE = " / "

_Pair = tuple[Block | None, Block | None]


def in_language(lang: str, compose: Callable[[Words], Booklet]) -> Booklet:
    spoken = [Words(code) for code in codes(lang)]
    if len(spoken) == 1:
        return glossed(compose(spoken[0]), spoken[0])
    first, second = map(compose, spoken)
    return Booklet(_blocks(first.blocks, second.blocks), second.footer)


def in_each_language(lang: str, key: str, /, **values: object) -> str:
    """A phrase as plain text, in one language or in both."""
    return STROKE.join(dict.fromkeys(Words(code).text(key, **values) for code in codes(lang)))


def _blocks(firsts: Blocks, seconds: Blocks) -> Blocks:
    """A passage is read through in one language and then in the other."""
    blocks: list[Block] = []
    for twice, pairs in groupby(_aligned(firsts, seconds), _is_said_twice):
        if twice:
            blocks += (block for version in zip(*pairs, strict=True) for block in version if block)
        else:
            blocks += (_merged(*pair) for pair in pairs)
    return tuple(blocks)


def _aligned(firsts: Blocks, seconds: Blocks) -> Iterator[_Pair]:
    """A teacher's translation may have more paragraphs, and only one version has a notice."""
    ours, theirs = [
        [(type(block), block.label if isinstance(block, Item) else "") for block in version]
        for version in (firsts, seconds)
    ]
    for _, i, i_end, j, j_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        yield from zip_longest(firsts[i:i_end], seconds[j:j_end])


def _is_said_twice(pair: _Pair) -> bool:
    match pair:
        case Paragraph() as first, Paragraph() as second:
            return first != second and not _shared(first.spans, second.spans)
        case Table() as first, Table() as second:
            return _shape(first) != _shape(second)
        case first, second:
            return type(first) is not type(second) or (isinstance(first, Code) and first != second)


def _shape(table: Table) -> list[int]:
    return [len(row) for row in (table.header, *table.rows)]


def _merged(first: Any, second: Any) -> Any:
    """Two versions of one structure, with a stroke between them wherever their words differ."""
    if first == second:
        return first
    if isinstance(first, str):
        return first + STROKE + second
    if isinstance(first, Masthead):
        return _masthead(first, second)
    if isinstance(first, Formulas):
        return Formulas(tuple(map(_merged, first.items, second.items)))
    if isinstance(first, Struct):
        return type(first)(*map(_merged, astuple(first), astuple(second)))
    if not isinstance(first, tuple):
        return first
    if all(isinstance(item, Block) for item in first):
        return _blocks(first, second)
    if all(isinstance(item, Span) for item in first):
        return _shared(first, second) or (*first, STROKE, *second)
    return tuple(map(_merged, first, second))


def _masthead(first: Masthead, second: Masthead) -> Masthead:
    """A title or a row of facts fills the line, so each language has its own."""
    under = (
        "" if second.title == first.title else second.title,
        _merged(first.below, second.below),
    )
    rows = (row for pair in zip(first.facts, second.facts, strict=True) for row in pair)
    return replace(
        first,
        below=" · ".join(filter(None, under)),
        facts=tuple(dict.fromkeys(rows)),
        fields=tuple(
            (_merged(caption, other), value)
            for (caption, value), (other, _) in zip(first.fields, second.fields, strict=True)
        ),
    )


def _shared(first: Spans, second: Spans) -> Spans:
    """A line that differs only in a label or a remark, with the rest once; or else nothing.

    Words that stand round maths are a sentence, whose order is its language's own.
    """
    start = _agreeing(first, second)
    end = _agreeing(first[start:][::-1], second[start:][::-1])
    ours, theirs = (spans[start : len(spans) - end] for spans in (first, second))
    if not start + end or any(isinstance(span, Node) for span in ours + theirs):
        return ()
    stroke = STROKE.lstrip() if as_text(ours).endswith(" ") else STROKE
    return (*first[:start], *ours, stroke, *second[start:])


def _agreeing(first: Spans, second: Spans) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))
