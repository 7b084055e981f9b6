"""Wording in one language: a template and its values become spans or blocks.

A template has `{{ placeholders }}`, Jinja2's `{% if %}`, and three marks: `$maths$`, `**strong**`
and `` `code` ``. A value is never searched for those marks, so a name or an answer stays text,
whatever it holds. Jinja2 and the parser load only for a text that needs them, to start quickly.
"""

import gettext
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import (
    Block,
    Blocks,
    Code,
    Literal,
    Paragraph,
    Span,
    Spans,
    Strong,
    as_text,
)
from eigenpaper.notation.tree import MINUS, Node, Text
from eigenpaper.wording.marks import marked_pieces, outside_maths_and_code

T = TypeVar("T")

BOTH = ("hi", "en")  # in the order of a board paper
PHRASES = Path(__file__).parent / "phrases"
LOCALES = Path(__file__).parent / "locales"

# English, which the catalogues translate, or a teacher's own text for each language.
Source = str | Mapping[str, str]

_SLOT = re.compile("\ue000([0-9]+)\ue001")
_PLACEHOLDER = re.compile(r"{{ *([A-Za-z_]\w*) *}}")
_JINJA = re.compile("{[{%#]")
_LATEX = re.compile(r"\\|[_^]\{|[∈∉⊂⊆ℝℂ]")  # any other formula is in plain notation
# In plain notation a run of letters is one name, but Ax and AB are products. "Quoted words" stay.
_MATRIX_PRODUCT = re.compile(r'("[^"]*")|(?<![A-Za-z_])(?!PC|SD|Tr|Rs)[A-Z][A-Za-z](?![A-Za-z])')
_FENCED = re.compile(r"```\n(.*?)\n```", re.DOTALL)


@dataclass(frozen=True)
class Words:
    lang: str = "en"

    def say(self, key: str, /, **values: Any) -> Spans:
        """A phrase by its key: `sheets.title` is the entry `title` in `phrases/sheets.toml`."""
        return self.spans(phrase(key), values)

    def text(self, key: str, /, **values: Any) -> str:
        return as_text(self.say(key, **values))

    def spans(self, source: Source, values: Mapping[str, Any]) -> Spans:
        if not values:
            return _fixed_spans(self.translate(source))
        return _spans(*_render(self.translate(source), values))

    def blocks(self, source: Source, values: Mapping[str, Any]) -> Blocks:
        """Paragraphs, parted by blank lines. A table or a figure among the values stands alone."""
        text, slots = _render(self.translate(source), values)
        blocks: list[Block] = []
        for index, piece in enumerate(_FENCED.split(text)):
            blocks += [Code(_filled_text(piece, slots))] if index % 2 else _paragraphs(piece, slots)
        return tuple(blocks)

    def stored(self, versions: Mapping[str, tuple[T, ...]]) -> tuple[T, ...]:
        """A paper's wording in this language, or else in English."""
        return versions.get(self.lang) or versions.get("en", ())

    def translate(self, source: Source) -> str:
        if isinstance(source, str):
            return source and catalogue(self.lang).gettext(source)
        return source.get(self.lang, source["en"])

    def has(self, source: Source) -> bool:
        """Whether the text reads in this language, rather than falling back on English."""
        if not isinstance(source, str):
            return self.lang in source
        return self.lang == "en" or self.translate(source) != source or not has_prose(source)


@lru_cache(maxsize=4096)
def has_prose(text: str) -> bool:
    """A text of placeholders, maths and code alone is the same in every language."""
    bare = re.sub(r"{{.*?}}", "", outside_maths_and_code(_FENCED.sub("", text)))
    return re.search("[a-z]", bare) is not None


@lru_cache(maxsize=4096)
def placeholders(text: str) -> tuple[str, ...]:
    """The names of the values that a template needs."""
    if _has_only_placeholders(text):
        return tuple(dict.fromkeys(_PLACEHOLDER.findall(text)))
    from eigenpaper.wording import sandbox

    return sandbox.names(text)


@cache
def languages() -> tuple[str, ...]:
    return ("en", *sorted(path.parts[-3] for path in LOCALES.glob("*/LC_MESSAGES/*.mo")))


def codes(lang: str) -> tuple[str, ...]:
    """The languages that `--lang` stands for, the leading one first: hi, both, or mr+en."""
    wanted = BOTH if lang == "both" else tuple(lang.split("+", 1))
    if not set(wanted) <= set(languages()):
        raise UserError(f'There is no language "{lang}"; choose {", ".join(languages())} or both.')
    return wanted


@cache
def catalogue(lang: str) -> gettext.NullTranslations:
    return gettext.translation("eigenpaper", LOCALES, [lang], fallback=True)


@cache
def phrase(key: str) -> str:
    file, *path = key.split(".")
    entry: Any = _phrase_file(file)
    for name in path:
        entry = entry[name]
    return str(entry)


@cache
def _phrase_file(name: str) -> dict[str, Any]:
    return tomllib.loads((PHRASES / f"{name}.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=4096)
def _has_only_placeholders(text: str) -> bool:
    return not _JINJA.search(_PLACEHOLDER.sub("", text))


def _render(source: str, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """The text with a numbered slot for each value, which goes in after the marks are read."""
    slots: list[Any] = []

    def set_aside(value: Any) -> str:
        slots.append(value)
        return f"\ue000{len(slots) - 1}\ue001"

    if _has_only_placeholders(source):
        return _PLACEHOLDER.sub(lambda name: set_aside(values[name[1]]), source), slots
    from eigenpaper.wording import sandbox

    return sandbox.render(source, values, set_aside), slots


@lru_cache(maxsize=4096)
def _fixed_spans(source: str) -> Spans:
    """A text with no values is the same each time."""
    return _spans(*_render(source, {}))


def _paragraphs(text: str, slots: list[Any]) -> Iterator[Block]:
    def apart(slot: re.Match[str]) -> str:
        return f"\n\n{slot[0]}\n\n" if isinstance(slots[int(slot[1])], Block) else slot[0]

    for piece in filter(None, map(str.strip, re.split(r"\n\s*\n", _SLOT.sub(apart, text)))):
        slot = _SLOT.fullmatch(piece)
        if slot and isinstance(value := slots[int(slot[1])], Block):
            yield value
        else:
            yield Paragraph(_spans(piece, slots))


def _spans(text: str, slots: list[Any]) -> Spans:
    spans: list[Span] = []
    for mark, piece in marked_pieces(" ".join(text.split())):
        if not mark:
            for place, bit in enumerate(_SLOT.split(piece)):
                spans += _as_spans(slots[int(bit)]) if place % 2 else [bit]
        elif mark == "$":
            spans.append(
                _latex(piece, slots) if _LATEX.search(piece) else _maths(_filled_text(piece, slots))
            )
        elif mark == "`":
            spans.append(Literal(_filled_text(piece, slots)))
        else:
            spans.append(Strong(_filled_text(piece, slots)))
    return tuple(span for span in spans if span != "")


@lru_cache(maxsize=4096)
def _maths(text: str) -> Node:
    from eigenpaper.notation.parser import parse

    return parse(_MATRIX_PRODUCT.sub(lambda found: found[1] or " ".join(found[0]), text))


def _latex(text: str, slots: list[Any]) -> Node:
    from eigenpaper.notation.parser.typeset import typeset

    def inserted(slot: str) -> Node:
        value = slots[int(slot[1:-1])]
        return value if isinstance(value, Node) else Text(_filled_text(slot, slots))

    return typeset(text, inserted)


def _filled_text(text: str, slots: list[Any]) -> str:
    return _SLOT.sub(lambda slot: as_text(_as_spans(slots[int(slot[1])])), text)


def _as_spans(value: Any) -> Spans:
    if isinstance(value, tuple):
        return tuple(span for item in value for span in _as_spans(item))
    if isinstance(value, Span):
        return (value,)
    return (str(value).replace("-", MINUS) if isinstance(value, int | float) else str(value),)
