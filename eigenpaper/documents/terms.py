"""The English of a translated sheet's rare terms, given once, under its masthead."""

import msgspec
from msgspec.structs import replace

from eigenpaper.notation.blocks import Booklet, Masthead, Paragraph
from eigenpaper.wording.glossary import glossary
from eigenpaper.wording.words import Words


def glossed(booklet: Booklet, words: Words) -> Booklet:
    rare = glossary(words.lang).rare
    if not (rare and booklet.blocks and isinstance(booklet.blocks[0], Masthead)):
        return booklet
    printed = msgspec.json.encode(booklet).decode()  # every text, however deeply it is nested
    used = [f"{term} ({english})" for english, term in rare.items() if term in printed]
    if not used:
        return booklet
    line = Paragraph(words.say("language.terms", terms=", ".join(used)), aside=True)
    return replace(booklet, blocks=(booklet.blocks[0], line, *booklet.blocks[1:]))
