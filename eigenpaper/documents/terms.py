"""The English of a translated sheet's rare terms, given once, under its masthead."""

import msgspec
from msgspec.structs import replace

from eigenpaper.notation.blocks import Blocks, Booklet, Masthead, Paragraph
from eigenpaper.wording.glossary import glossary
from eigenpaper.wording.words import Words


def glossed(booklet: Booklet, words: Words) -> Booklet:
    if not (booklet.blocks and isinstance(booklet.blocks[0], Masthead)):
        return booklet
    masthead, *rest = booklet.blocks
    return replace(booklet, blocks=(masthead, *terms_line(booklet.blocks, words), *rest))


def terms_line(blocks: Blocks, words: Words) -> Blocks:
    """The rare terms that these blocks use, each with its other names. Empty if there are none."""
    terms = glossary(words.lang)
    if not terms.rare:
        return ()
    printed = msgspec.json.encode(blocks).decode()  # every text, however deeply it is nested
    used = []
    for english, term in terms.rare.items():
        if term in printed:
            other_names = [terms.also[english], english] if english in terms.also else [english]
            used.append(f"{term} ({', '.join(other_names)})")
    line = Paragraph(words.say("language.terms", terms=", ".join(used)), aside=True)
    return (line,) if used else ()
