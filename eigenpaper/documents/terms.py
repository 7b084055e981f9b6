"""The English of a translated sheet's rare terms, given once, under its masthead."""

import msgspec
from msgspec.structs import replace

from eigenpaper.notation.blocks import Blocks, Booklet, Masthead, Paragraph
from eigenpaper.wording.glossary import glossary
from eigenpaper.wording.words import Words


def glossed(booklet: Booklet, words: Words) -> Booklet:
    terms = glossary(words.lang)
    if not (terms.rare and booklet.blocks and isinstance(booklet.blocks[0], Masthead)):
        return booklet
    names = {
        term: f"{terms.also[english]}, {english}" if english in terms.also else english
        for english, term in terms.rare.items()
    }
    masthead, *rest = booklet.blocks
    return replace(booklet, blocks=(masthead, *_line(names, booklet.blocks, words), *rest))


def other_names(blocks: Blocks, words: Words) -> Blocks:
    """For a web page, which can be switched to English: only what other books call a term."""
    terms = glossary(words.lang)
    return _line({terms.rare[english]: name for english, name in terms.also.items()}, blocks, words)


def _line(names: dict[str, str], blocks: Blocks, words: Words) -> Blocks:
    """The terms that these blocks use, each with its names. Nothing, if they use none."""
    printed = msgspec.json.encode(blocks).decode()  # every text, however deeply it is nested
    used = ", ".join(f"{term} ({name})" for term, name in names.items() if term in printed)
    return (Paragraph(words.say("language.terms", terms=used), aside=True),) if used else ()
